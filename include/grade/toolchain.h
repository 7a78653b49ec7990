// Toolchains: the commands that take a case from its source to a running program.
#ifndef SYSYC_GRADE_TOOLCHAIN_H
#define SYSYC_GRADE_TOOLCHAIN_H

#include "grade/llvm.h"
#include "grade/presets.h"

// What the user asked for. Each but `sysyc` may be null.
typedef struct {
  const char *sysyc;
  const Preset *preset;
  const Stage *stage; // then nothing is linked or run
  const char *compiler, *compile, *link, *run, *runtime;
  bool is_timed;
} ToolchainChoice;

// In its templates, {flags}, {runtime} and {library} are left to fill in.
typedef struct {
  Preset preset;                    // with the machine that the user's own link command is for
  Words compile;                    // {here} is left too, until place_compiler
  Words link[MOST_LINK_STEPS], run; // steps that are not needed are empty
  Words flags;
  const char *home; // the folder of a student's compiler, which is confined; null for a trusted one
  bool is_sysyc;    // so it understands FLAGS files, and its messages have a known form
  bool needs_output;
  bool has_own_link;
  bool runs_source;   // its run command reads the source, so it gets the compiler's {flags}
  bool loads_library; // its run command is the preset's `load`
  // Its link and run commands would take what sysyc writes, as far as can be told by their words.
  bool suits_sysyc;
} Toolchain;

// Stops the process with a message if a program other than the compiler is missing.
Toolchain make_toolchain(Arena *arena, ToolchainChoice choice, Llvm llvm, Words flags);

// The same link and run commands after another compiler, given as a command, or as a template if it
// mentions {source}; or after sysyc, if that is null.
Toolchain with_compiler(Arena *arena, ToolchainChoice choice, Llvm llvm, const char *command,
                        Words flags);

// Settles {here} and relative paths in the compile command as lying in the folder. In a submission,
// any word that names one of its files is such a path; elsewhere, only the first word.
void place_compiler(Arena *arena, Toolchain *toolchain, const char *folder, bool is_submission);

// Why the file at a path cannot be started, or null. `name` is what the message calls it.
const char *fault_of_program(Arena *arena, const char *path, const char *name);

// The absolute path of a program, or gives up with a message that says where to get it.
const char *require_program(Arena *arena, const char *name);

// Whether a link or run command mentions the placeholder.
bool links_with(const Toolchain *toolchain, const char *placeholder);

// The same, for the compile command too.
bool uses_placeholder(const Toolchain *toolchain, const char *placeholder);

// Whether it links with {runtime} or {library}.
bool links_runtime(const Toolchain *toolchain);

#endif
