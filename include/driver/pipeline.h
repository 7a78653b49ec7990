// The whole compiler as one function, from a source in memory to its result in memory.
//
//   Options options = default_options();
//   Compilation compilation = {.arena = arena, .options = &options, .source = source};
//   if (compile(&compilation) == OUTCOME_DONE) ... compilation.output ...
//   buffer_free(&compilation.output);
#ifndef SYSYC_DRIVER_PIPELINE_H
#define SYSYC_DRIVER_PIPELINE_H

#include "codegen/llvm.h"
#include "driver/options.h"

#include <stdio.h>

typedef enum {
  OUTCOME_DONE,
  OUTCOME_REFUSED, // the program has errors
  OUTCOME_FAILED,  // a tool is missing or failed, or a dump could not be written
  OUTCOME_BUG,     // the verifier found that sysyc itself went wrong
} Outcome;

typedef struct {
  Arena *arena;
  const Options *options;
  Source *source;
  FILE *log; // for diagnostics, remarks and the like; null to drop them
  // Unless it is null, called after lowering and after each pass that has changed the module.
  void (*on_change)(void *observer, const Module *module, const char *stage);
  void *observer;

  // Filled in by compile.
  Diagnostics diagnostics;
  Buffer output;
  const Module *module; // for EMIT_MODULE
} Compilation;

// Recurses as deeply as the source nests; see driver/stack.h.
Outcome compile(Compilation *compilation);

// ---- by_functions.c

// Whether nothing is to be done with the IR but to write it.
bool can_go_by_functions(const Options *options);
void lower_and_write_by_functions(Compilation *compilation, const Program *program,
                                  const LlvmSettings *llvm);

#endif
