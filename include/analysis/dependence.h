// The dependence test. A transformation names the accesses that it would swap, and by how many
// rounds. The test gives the run-time condition under which no two of them meet.
//
// It reasons about addresses and not subscripts, because a subscript may run past its row and many
// programs flatten their arrays by hand. Carried values are the caller's business.
#ifndef SYSYC_ANALYSIS_DEPENDENCE_H
#define SYSYC_ANALYSIS_DEPENDENCE_H

#include "analysis/extent.h"

typedef struct {
  Context *context;
  Builder builder; // of the test's code, which is in no function until place_test
  Extents extents;
  Inst *condition;
  const char *obstacle; // unless null, why there is no such condition
  Inst *pivot;          // with an obstacle: the index of the one round that causes it, or null
  Objects only;         // unless none, other memory and all input and output are ignored
  Map is_private;       // roots of arrays that the caller takes care of
  uint32_t pair_count;
} DependenceTest;

// The condition will hold for all of the scope, and can be tested in front of it.
DependenceTest *start_test(Context *context, const Inst *scope);

// Adds a condition of the caller's own.
void require(DependenceTest *test, Inst *condition);

// Moves the code of the test in front of an instruction, and returns the whole condition.
Inst *place_test(DependenceTest *test, Inst *before);
// The same, but the test is made only if `is_worth_it`, and otherwise fails.
Inst *place_test_if(DependenceTest *test, Inst *before, Inst *is_worth_it);

// All the loads, or all the stores, of one address.
typedef struct {
  Address address;
  uint32_t first, last; // their places in the text
  bool is_write, is_in_inner_loop;
  bool only_adds;      // each is half of `*p = *p + x` on ints, where nothing else sees the value
  Polynomial *column;  // unless null, it counts as made in this round of the inner loop
  Polynomial *skipped; // unless null, the index of a round in which it is not made
} Access;

typedef VECTOR(Access) Accesses;

// The accesses to what `loop` writes, by its statements from `first` to just before `end`.
Accesses list_accesses(DependenceTest *test, const Inst *loop, const Inst *first, const Inst *end);

// The loads and stores of the loop that only add, in the sense of Access.
Map find_additions(Context *context, const Inst *loop);

// By how much an index is greater at the second of two accesses.
typedef struct {
  const Inst *loop;
  Span distance;
} Lag;

// The distances to the later rounds of a loop, up to `most` if that is not 0; and to the earlier.
Lag later_rounds(DependenceTest *test, const Inst *loop, int64_t most);
Lag earlier_rounds(DependenceTest *test, const Inst *loop);

// The loops round `outer` are in the same round at both accesses, and all others in any.
typedef struct {
  Lag outer, inner;   // the latter's loop may be null
  int32_t skew;       // the inner distance is less by this for each round of the outer one
  bool is_concurrent; // so that not even additions may meet
  bool is_lockstep;   // one statement runs for all rounds before the next does
} Reordering;

// Requires that no access of `first` meets one of `second` at such a distance.
void require_apart(DependenceTest *test, Accesses first, Accesses second,
                   const Reordering *reordering);

// Requires that the rounds of the test's scope may run all at once, or `lanes` at a time in
// lockstep.
void require_independent(DependenceTest *test, uint32_t lanes);

// A whole test of that.
DependenceTest *test_independence(Context *context, const Inst *loop, uint32_t lanes);

#endif
