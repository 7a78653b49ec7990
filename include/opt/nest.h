// What the passes on loop nests share.
#ifndef SYSYC_OPT_NEST_H
#define SYSYC_OPT_NEST_H

#include "ir/dependence.h"
#include "ir/reduction.h"
#include "opt/rounds.h"

// See DependenceQuery.
DependenceQuery dependence_query(PassContext *context, Inst *loop);
Independence ask_independence(PassContext *context, Inst *loop, Inst *scope, uint32_t lanes);

// Whether every carried value is an int reduction, so that the order of rounds is free.
bool carries_only_reductions(PassContext *context, const Inst *loop);

// The one `for` at the top level of a `for`'s body, if its bounds are the same in every round.
Inst *only_inner_loop(const Inst *loop);

// Whether the outer loop does nothing but run the inner one, and gather its reductions.
bool is_perfect_nest(PassContext *context, const Inst *outer, const Inst *inner);

// Whether the rounds of a perfect nest may run column by column in place of row by row.
Independence ask_permutable(PassContext *context, Inst *outer, Inst *inner);

// Puts the test in front of the nest and, unless it is sure to pass, a copy of the nest behind
// its failure. Returns false, with nothing changed, if the nest is too big to copy.
bool assume_test_passes(PassContext *context, const Independence *test, Inst *nest);

// Exchanges the two loops of a perfect nest.
void swap_loops(Module *module, Inst *outer, Inst *inner);

// Turns a `for` into a loop over strips round a loop over one strip, and returns the former.
Inst *wrap_in_strips(Module *module, Inst *loop, int64_t length);

Inst *build_is_whole_strip(Builder *builder, const Inst *loop, int64_t length);

// Builds an empty `for` from 0 to `count`, and returns a builder for its body.
Builder open_rounds(Builder *outside, Inst *count);

// The same for the first `length` rounds of a loop, whose index `cloner` then knows.
Builder open_whole_strip(Builder *outside, Cloner *cloner, const Inst *loop, int64_t length);

// Returns whether the condition held in any round of such a strip.
Inst *close_strip_with_any(Builder *outside, Builder *inside, Inst *condition);

// Puts a new `for` round this one, which passes its carried values through.
Inst *wrap_in_for(Module *module, Inst *loop, Inst *first, Inst *limit);

// If `is_legal`, gives all whole groups of JAM_COPIES rounds to a new loop in front of this one,
// with no carried values. Returns a builder for the new body, and the group's first index.
Builder take_groups_of_rounds(Module *module, Inst *loop, Inst *is_legal, Inst **index);

// The time of one instruction by itself, in issue slots of about a third of a cycle.
double instruction_cost(const Inst *inst);

// The most rounds that a `for` is likely to have, going by ranges and by the arrays that it walks.
double most_rounds(PassContext *context, const Inst *loop);

// A loop's trip count, or a guess.
double likely_rounds(const Inst *loop);

#endif
