// Presets: the ways in which courses call a compiler, and link and run what it writes.
#ifndef SYSYC_GRADE_PRESETS_H
#define SYSYC_GRADE_PRESETS_H

#include "grade/command.h"

typedef enum { OUTPUT_IR, OUTPUT_ASSEMBLY, OUTPUT_EXECUTABLE, OUTPUT_STAGE } OutputKind;

enum { MOST_LINK_STEPS = 3 };

// The files of a case's scratch folder have fixed names, whatever the case is called. The commands
// are templates.
typedef struct {
  const char *name, *summary;
  const char *source_file, *output_file;
  OutputKind kind;
  const char *target; // a triple, or null for this machine
  const char *compile;
  const char *link[MOST_LINK_STEPS]; // the steps that are not needed are null
  const char *run;
  // Each links and runs in one step, given the runtime as a shared library; or is null. The second
  // starts sooner, and makes slower code.
  const char *load, *load_quickly;
} Preset;

// Null past the last. The first is the default for sysyc, and the second for other compilers.
const Preset *preset_at(size_t position);

// Gives up if there is none.
const Preset *find_preset(const char *name);

// The preset for the machine whose name starts the text, as in a triple; or null.
const Preset *preset_for_machine_in(const char *text);

// One of BUAA's assignments before code generation.
typedef struct {
  const char *name, *file;
  const char *last_line; // a pattern, by which such a file is known
  const char *letters;   // of the errors that it can find; null for all
  bool lists_tokens;
} Stage;

// Gives up if there is none.
const Stage *find_stage(const char *name);

#endif
