// The order of the passes at each level. After each step, the tidying passes run on the
// functions that it changed.
#include "opt/manager.h"

static const char *const tidying[] = {"simplify", "forward", "structure", "dead-code"};

// clang-format off
static const char *const level_1[] = {
    "dead-functions,promote", "tail-recursion", "inline", "globals,promote", "unread",
    "registers,promote", "hoist-loads", "ranges", NULL};

static const char *const level_2[] = {
    // Each function by itself, while it is small and its loops are whole.
    "dead-functions,promote", "accumulators", "tail-recursion", "straighten", "globals,promote",
    "hoist", "registers,promote", "count-loops",
    "tables", "bit-loops", "lookups", "closed-forms", "product-loops", "evaluate",

    // The whole program.
    "inline", "product-calls", "inline", "static-arrays", "specialise", "globals,promote", "unread",
    "hoist", "registers,promote", "count-loops",
    "tables", "evaluate", "bit-loops", "lookups", "product-loops", "memoise", "base-cases",

    // Repeated work.
    "unroll", "split-arrays,promote", "peel", "partial-sums", "hoist", "count-loops",
    "last-round", "closed-forms", "ranges", "shifts",
    "split-range", "hoist", "split-range", "unswitch", "hoist", "closed-forms",

    // Loop nests.
    "fuse", "interchange", "hoist", "registers-tested,promote", "modular-sum", "privatise",
    "pivot", "ranges", "reshape", "transpose", "parallelise", "tile", "look-ahead", "mirror",
    "hoist", "skip-idle,promote", "jam", "hoist", "vectorise,promote", "even-stores", "speculate",
    "wavefront",

    // What is left of division.
    "small-quotients", "remainders", "division",

    // For LLVM.
    "carry", "ranges", "addresses", "hoist-loads", "dispatch", "place-arrays", NULL};
// clang-format on

static void run_list(PassManager *manager, const char *list) {
  char *names = arena_copy_text(&manager->lasting, list, strlen(list)), *rest;
  for (char *name = strtok_r(names, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
    run_pass(manager, name);
}

static void run_steps(PassManager *manager, const char *const *steps) {
  for (; *steps; steps++) {
    run_list(manager, *steps);
    run_until_tidy(manager, tidying, ARRAY_LENGTH(tidying));
  }
}

void optimise(Module *module, const OptimiserSettings *settings) {
  if (!settings->passes && !settings->level) return;
  PassManager manager;
  start_manager(&manager, module, settings);
  if (settings->passes) {
    run_list(&manager, settings->passes);
  } else {
    run_steps(&manager, settings->level == 1 ? level_1 : level_2);
    run_list(&manager, "dead-functions,cut-chains,annotate");
  }
  finish_manager(&manager);
}
