// The order of the passes. After each step, the tidying passes run on the functions that it
// changed.
#include "opt/manager.h"

typedef struct {
  Phase phase;
  int level; // the lowest that takes the step
  PassId pass;
  bool is_sequel; // it is taken only if the step before such ones changed something
} Step;

static const PassId tidying[] = {PASS_promote_variables, PASS_simplify, PASS_forward_memory,
                                 PASS_structure, PASS_remove_dead_code};

#define STEP(phase, level, function) {PHASE_##phase, level, PASS_##function, false}
#define THEN(phase, level, function) {PHASE_##phase, level, PASS_##function, true}

// clang-format off
static const Step steps[] = {
    STEP(FUNCTIONS, 1, remove_dead_functions),  // before any time is spent on them
    STEP(FUNCTIONS, 1, remove_tail_recursion),  // makes loops, and functions that can be inlined
    STEP(FUNCTIONS, 2, choose_storage),         // constant globals are bounds and moduli
    STEP(FUNCTIONS, 2, straighten_loop),        // brings the tests to where the next three look
    STEP(FUNCTIONS, 2, hoist_invariants),       // a bound must be outside its loop
    STEP(FUNCTIONS, 2, keep_in_registers),      // a global may be the counter
    STEP(FUNCTIONS, 2, count_loop),             // the normal form
    STEP(FUNCTIONS, 2, recover_bit_operations), // three idioms shrink functions for the inliner
    STEP(FUNCTIONS, 2, find_closed_forms),
    STEP(FUNCTIONS, 2, shorten_products),

    STEP(PROGRAM,   1, inline_calls),           // loop passes do not look into calls
    STEP(PROGRAM,   2, shorten_products),       // a recursion may have had helpers
    STEP(PROGRAM,   2, inline_calls),           // of the wrappers that this leaves
    STEP(PROGRAM,   2, unroll),                 // only what sets up a table, for the idioms to read
    STEP(PROGRAM,   1, choose_storage),         // fewer functions share each global now
    STEP(PROGRAM,   2, specialise),             // on the arrays that just became global
    STEP(PROGRAM,   2, choose_storage),         // an array that is no longer passed may be constant
    STEP(PROGRAM,   2, straighten_loop),        // the normal form again, of loops that had calls
    STEP(PROGRAM,   2, hoist_invariants),
    STEP(PROGRAM,   1, keep_in_registers),
    STEP(PROGRAM,   2, unswitch),               // for a step of 1, before a count hides the step
    STEP(PROGRAM,   2, count_loop),
    STEP(PROGRAM,   2, recover_bit_operations), // before unrolling takes such loops apart
    STEP(PROGRAM,   2, memoise),                // needs the recursive calls as they were written
    STEP(PROGRAM,   2, test_base_cases_first),  // in the cached and the plain variant alike

    STEP(LOOPS,     2, count_loop),             // those with side exits, which no idiom took
    STEP(LOOPS,     2, unroll),                 // makes subscripts constants
    STEP(LOOPS,     2, split_arrays),           // needs that
    STEP(LOOPS,     2, take_partial_sums),      // frees an inner loop from the outer one's total
    STEP(LOOPS,     2, split_index_set),        // after a first round, an inner loop may be fixed
    STEP(LOOPS,     2, hoist_invariants),       // of inner loops that those two have freed
    STEP(LOOPS,     2, count_loop),             // their totals are induction variables now
    STEP(LOOPS,     2, run_last_round_only),    // needs those to be gone
    STEP(LOOPS,     2, find_closed_forms),      // before ranges change its divisions
    STEP(LOOPS,     2, use_ranges),             // settles run-time tests, so fewer are unswitched
    STEP(LOOPS,     2, lower_divisions),        // to shifts only, which lanes do well
    STEP(LOOPS,     2, split_index_set),        // the next level of a stencil's borders
    STEP(LOOPS,     2, hoist_invariants),       // of what a guard had kept inside
    STEP(LOOPS,     2, split_index_set),        // and the third
    STEP(LOOPS,     2, unswitch),               // takes the run-time tests out of nests
    STEP(LOOPS,     2, hoist_invariants),       // what was under the test is now always reached
    STEP(LOOPS,     2, find_closed_forms),      // of loops that have just lost their branches

    STEP(NESTS,     2, fuse),                   // while neighbours still have the same bounds
    STEP(NESTS,     2, interchange),            // decides which loop is the innermost
    STEP(NESTS,     2, localise),               // frees globals from the calls that used them
  THEN(NESTS,     2, remove_dead_functions),  // which it has copied
  THEN(NESTS,     2, choose_storage),         // and those can now be locals
  STEP(NESTS,     2, hoist_invariants),       // out of the innermost loop
    STEP(NESTS,     2, keep_in_registers),      // with run-time tests, for that loop
    STEP(NESTS,     2, reorder_modular_sum),    // whole, so that threads can share it
  STEP(NESTS,     2, distribute),             // makes independent loops for all that follow
    STEP(NESTS,     2, reorder_modular_sum),    // of what has stayed in order
    STEP(NESTS,     2, privatise),              // two more ways to independent rounds
    STEP(NESTS,     2, split_index_set),
    STEP(NESTS,     2, use_ranges),             // settles their tests
    STEP(NESTS,     2, lay_out_arrays),         // needs plain subscripts, and tells lanes their type
    STEP(NESTS,     2, transpose),              // one copy then serves all threads
    STEP(NESTS,     2, place_arrays),           // needs whole sweeps, and takes what memory is left
    STEP(NESTS,     2, parallelise),            // takes the outermost loop; the rest shape its pieces
    STEP(NESTS,     2, tile),                   // within the piece of one thread
    STEP(NESTS,     2, hoist_invariants),       // out of the new loops
    STEP(NESTS,     2, skip_idle_rounds),       // makes probes for the vectoriser
    STEP(NESTS,     2, unroll_and_jam),         // rows that share loads, which lanes then widen
    STEP(NESTS,     2, hoist_invariants),       // of what the rows share
    STEP(NESTS,     2, vectorise),              // last, as no analysis reads vectors

    STEP(LOWERING,  2, convert_ifs),            // in the loops that lanes did not take
    STEP(LOWERING,  2, keep_in_registers),      // from round to round, now that each one stores
    STEP(LOWERING,  2, unroll_and_jam),         // rows that wait for those registers
    STEP(LOWERING,  2, lower_divisions),        // hides divisions from all other passes
    STEP(LOWERING,  1, use_ranges),             // tidies up after that
    STEP(LOWERING,  2, split_addresses),        // makes subscripts that no analysis reads
    STEP(LOWERING,  1, hoist_invariants),       // of their fixed parts, and loads under a guard
    STEP(LOWERING,  1, remove_dead_functions),  // whose calls have all been folded away
};
// clang-format on

static bool is_named(const char *list, size_t length, PassId pass) {
  const char *name = pass_description(pass)->name;
  return strlen(name) == length && !memcmp(name, list, length);
}

// What `annotate` says holds only for the code as it stands, so it runs last wherever it is named.
static void run_list(PassManager *manager, const char *list) {
  bool annotates = false;
  manager->phase = PHASE_LOWERING;
  for (size_t length; (length = strcspn(list, ",")); list += length + (list[length] == ',')) {
    PassId pass = 0;
    while (!is_named(list, length, pass)) pass++;
    annotates |= pass == PASS_annotate;
    if (pass != PASS_annotate) run_pass(manager, pass);
  }
  if (annotates) run_pass(manager, PASS_annotate);
}

static void run_level(PassManager *manager, int level) {
  bool has_changed = false;
  for (const Step *step = steps; step < steps + ARRAY_LENGTH(steps); step++) {
    if (step->level > level || (step->is_sequel && !has_changed)) continue;
    manager->phase = step->phase;
    has_changed = run_pass(manager, step->pass) || step->is_sequel;
    run_until_tidy(manager, tidying, ARRAY_LENGTH(tidying));
  }
  run_pass(manager, PASS_cut_chains); // tidying would join them again
  run_pass(manager, PASS_annotate);
}

void optimise(Module *module, const OptimiserSettings *settings) {
  PassManager manager;
  start_manager(&manager, module, settings);
  if (settings->passes)
    run_list(&manager, settings->passes);
  else if (settings->level)
    run_level(&manager, settings->level);
  finish_manager(&manager);
}
