// Toolchains: the commands that take a case from its source to a running program.
#ifndef SYSYC_GRADE_TOOLCHAIN_H
#define SYSYC_GRADE_TOOLCHAIN_H

#include "grade/command.h"
#include "grade/result.h"

// The files of a case's scratch folder have fixed names, whatever the case is called.
typedef struct {
  const char *name, *summary;
  const char *source_file, *output_file, *runtime_file;
  const char *compile;         // the template for a student's compiler
  const char *sysyc_flags;     // that make sysyc write the same kind of output
  const char *compile_runtime; // a template that makes the runtime file of LLVM IR, or NULL
  const char *link;            // a template, or NULL
  const char *run;             // a template
  Verdict for_bad_output;      // when the linker or the runner refuses the compiler's output
} Preset;

// NULL past the last. The first is the default for sysyc, and the second for other compilers.
const Preset *preset_at(size_t position);

// In its templates, only {flags} is left to fill in.
typedef struct {
  const Preset *preset;
  Words compile, link, run;             // `link` may be empty
  Words write_runtime, compile_runtime; // each is empty where it is not needed
  bool is_sysyc;     // so it understands FLAGS files, and its messages have a known form
  bool needs_output; // the file {output} is linked or run
  Words flags;
} Toolchain;

// What the user asked for. Each but `sysyc` may be NULL.
typedef struct {
  const char *sysyc;
  const Preset *preset;
  const char *compiler, *compile, *link, *run, *runtime;
} ToolchainChoice;

// Stops the process with a message if a program is missing.
Toolchain make_toolchain(Arena *arena, ToolchainChoice choice, Words flags);

#endif
