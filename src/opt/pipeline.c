// The order of the passes at each level. After each pass that changes something, the tidying
// passes run on the functions that it touched.
#include "opt/manager.h"

static const char *const tidying[] = {"simplify", "forward", "structure", "dead-code"};

// clang-format off
static const char *const level_1[] = {
    "dead-functions", "promote", "tail-recursion", "inline", "globals", "promote", "unread",
    "hoist-loads", "ranges", "dead-functions", NULL};

static const char *const level_2[] = {
    // Each function by itself, while it is small and its loops are whole.
    "dead-functions", "promote", "tail-recursion", "globals", "hoist", "count-loops",
    "bit-loops", "closed-forms", "product-loops", "product-calls",
    // The whole program.
    "inline", "globals", "promote", "unread", "hoist", "count-loops",
    "bit-loops", "closed-forms", "product-loops", "memoise",
    // For LLVM.
    "ranges", "addresses", "hoist-loads", "dead-functions", NULL};
// clang-format on

static void run_and_tidy(PassManager *manager, const char *const *names) {
  for (; *names; names++) {
    // Before SSA construction there is little that tidying could do.
    bool is_too_early = !strcmp(*names, "dead-functions");
    run_pass(manager, *names);
    if (!is_too_early) run_until_tidy(manager, tidying, ARRAY_LENGTH(tidying));
  }
}

static void run_list(PassManager *manager, const char *list) {
  char *names = arena_copy_text(&manager->lasting, list, strlen(list)), *rest;
  for (char *name = strtok_r(names, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
    run_pass(manager, name);
}

void optimise(Module *module, const OptimiserSettings *settings) {
  if (!settings->passes && !settings->level) return;
  PassManager manager;
  start_manager(&manager, module, settings);
  if (settings->passes) {
    run_list(&manager, settings->passes);
  } else {
    run_and_tidy(&manager, settings->level == 1 ? level_1 : level_2);
    run_pass(&manager, "annotate");
  }
  finish_manager(&manager);
}

LoopReports report_loops(Module *module) {
  (void)module;
  return (LoopReports){0};
}
