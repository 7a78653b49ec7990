// What the passes on loop nests share.
#ifndef SYSYC_OPT_NEST_H
#define SYSYC_OPT_NEST_H

#include "analysis/carried.h"
#include "analysis/induction.h"
#include "analysis/lanes.h"
#include "opt/rounds.h"

// Puts the test in front of its scope and, unless it is sure to pass, a copy of the scope behind
// its failure. A test that the loops further out do not change goes in front of those. Returns
// false, with nothing changed, if there is an obstacle or the nest is too big to copy.
bool assume_test_passes(DependenceTest *test, Inst *scope);

// The one loop at the top level of a `for`'s body, if that is a `for` with steady bounds.
Inst *only_inner_loop(const Inst *loop);

// Whether the outer loop does nothing but run the inner one, and gather its reductions.
bool is_perfect_nest(Context *context, const Inst *outer, const Inst *inner);

// Requires that the rounds of such a nest may run column by column in place of row by row.
void require_permutable(DependenceTest *test, const Inst *outer, const Inst *inner);

// The columns of a nest: all indices that the inner loop has in any row. Requires that there are
// rows, and that the bounds are too small to wrap.
typedef struct {
  Inst *first, *limit;
  BoundTerms lower, upper; // of the inner loop
} Columns;

Columns require_columns(DependenceTest *test, const Inst *outer, const Inst *inner);

// Leaves the loop over rows only those that have a column from `first` to `last`.
void keep_rows_with(Module *module, Inst *rows, const Columns *columns, Inst *first, Inst *last);

#endif
