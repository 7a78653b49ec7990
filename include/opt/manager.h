// The pass manager runs passes over a module, and keeps the analyses between them.
#ifndef SYSYC_OPT_MANAGER_H
#define SYSYC_OPT_MANAGER_H

#include "opt/pass.h"

typedef struct PassManager {
  PassContext context;
  Arena lasting, analyses, sweep, scratch; // by falling lifetime
  MemoryAnalysis *memory;
  RangeAnalysis *ranges;
  CallGraph *call_graph;
  Map loops;              // function -> its loops
  Map quiet_passes;       // function -> how many tidying passes have run since it last changed
  uint32_t tidying_count; // how many there are, while they run; otherwise 0
  const char *pass_name;
  uint64_t growth_left, stack_left, memory_left;
  bool is_settled; // every function is tidy
  bool is_stopped;
} PassManager;

void start_manager(PassManager *manager, Module *module, const OptimiserSettings *settings);
void finish_manager(PassManager *manager);

// Runs one pass over the whole module, and returns whether it changed anything.
bool run_pass(PassManager *manager, const char *name);

// Runs these passes in turn, again and again, on each function that has changed since the last
// time, until they find no more to do.
void run_until_tidy(PassManager *manager, const char *const *names, uint32_t count);

#endif
