// What happens between the stages of the pipeline when an option asks for it: --verify-each,
// --print-after, --remarks, --time-passes, --dump-all, and the snapshots of --emit=html.
#ifndef SYSYC_DRIVER_WATCHER_H
#define SYSYC_DRIVER_WATCHER_H

#include "driver/pipeline.h"
#include "opt/optimiser.h"
#include "views/html.h"

typedef struct {
  const char *name;
  uint32_t runs, changes;
  double seconds;
} StageTime;

typedef struct {
  Compilation *compilation;
  LlvmSettings llvm;
  const Module *module;
  Outcome outcome; // OUTCOME_DONE until something goes wrong

  Page page;
  VECTOR(Remark) remarks;
  VECTOR(StageTime) times;
  double stage_start;
  uint32_t dump_count;
} Watcher;

Watcher start_watching(Compilation *compilation, LlvmSettings llvm);

// Each is called when its stage has ended.
void watch_front_end(Watcher *watcher, const Program *program);
void watch_lowering(Watcher *watcher, const Module *module);
void watch_stage(Watcher *watcher, const char *name);

// Sets the hooks of the settings.
void watch_optimiser(Watcher *watcher, OptimiserSettings *settings);

// Prints what was collected, and returns the outcome.
Outcome finish_watching(Watcher *watcher);

// Writes the text to the compilation's log, and frees it.
void log_text(const Compilation *compilation, Buffer *text);

#endif
