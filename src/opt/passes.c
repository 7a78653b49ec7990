// The table of passes.
#include "opt/optimiser.h"

const PassDescription *pass_description(uint32_t position) {
  (void)position;
  return NULL;
}

void optimise(Module *module, const OptimiserSettings *settings) {
  (void)module;
  (void)settings;
}

LoopReports report_loops(Module *module) {
  (void)module;
  return (LoopReports){0};
}
