// The pass manager runs passes over a module, and keeps their budgets and remarks.
#ifndef SYSYC_OPT_MANAGER_H
#define SYSYC_OPT_MANAGER_H

#include "opt/pass.h"

typedef enum {
#define PASS(name, shape, function, kept, summary) PASS_##function,
#include "opt/passes.def"
#undef PASS
  PASS_COUNT
} PassId;

typedef struct {
  Inst *value;
  const char *name;
} NamedValue;

typedef VECTOR(NamedValue) NamedValues;

typedef struct PassManager {
  Context context;
  const OptimiserSettings *settings;
  Arena lasting, sweep, scratch; // by falling lifetime
  Phase phase;
  PassId pass;
  uint64_t growth_left, stack_left, memory_left;
  VECTOR(Remark *) remarks;
  Map answers;               // place and pass -> Remark
  NamedValues *named_values; // unless null, SSA construction notes the variables here
  Map quiet_passes;          // function -> how many tidying passes have run since it last changed
  uint32_t tidying_count;    // how many there are, while they run; otherwise 0
  bool is_settled;           // every function is tidy
  bool is_stopped;
} PassManager;

void start_manager(PassManager *manager, Module *module, const OptimiserSettings *settings);
void finish_manager(PassManager *manager);

// Runs one pass over the whole module, and returns whether it changed anything.
bool run_pass(PassManager *manager, PassId id);

// Runs these passes in turn, again and again, on each function that has changed since the last
// time, until they find no more to do.
void run_until_tidy(PassManager *manager, const PassId *tidying, uint32_t count);

#endif
