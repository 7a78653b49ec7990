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
  Map loops;   // function -> its loops
  Map is_tidy; // functions that the tidying passes have nothing more to do in
  const char *pass_name;
  uint64_t growth_left;
  bool is_stopped;
} PassManager;

void start_manager(PassManager *manager, Module *module, const OptimiserSettings *settings);
void finish_manager(PassManager *manager);

// Runs one pass over the whole module, and returns whether it changed anything.
bool run_pass(PassManager *manager, const char *name);

// Runs these passes in turn, again and again, on each function that has changed since the last
// time, until they find no more to do.
void run_until_tidy(PassManager *manager, const char *const *names, size_t count);

#endif
