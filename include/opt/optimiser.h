// The optimiser as the driver sees it: a table of named passes, and a way to run them.
#ifndef SYSYC_OPT_OPTIMISER_H
#define SYSYC_OPT_OPTIMISER_H

#include "ir/ir.h"
#include "support/buffer.h"

typedef struct {
  const char *name;
  const char *summary; // one line
} PassDescription;

// Null past the last pass.
const PassDescription *pass_description(uint32_t position);

// What a pass did to a loop or call, or why it could not.
typedef struct {
  const char *pass;
  Origin origin;
  bool is_done;
  const char *text;
} Remark;

typedef struct {
  int level;               // 0, 1 or 2
  const char *passes;      // names with commas between, run instead of the level's; or null
  const bool *is_disabled; // for each pass, whether it is left out; or null
  unsigned vector_bytes;   // the width of the target's vector registers; 0 if it has none
  bool uses_threads;

  // Each may be null. Returning false from after_pass stops the optimiser.
  void *observer;
  bool (*after_pass)(void *observer, const char *pass, bool changed, double seconds);
  void (*on_remark)(void *observer, const Remark *remark);
} OptimiserSettings;

// Every name in settings->passes must be that of a pass.
void optimise(Module *module, const OptimiserSettings *settings);

#endif
