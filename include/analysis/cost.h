// The cost model for scalar code. Costs are in issue slots, of about a third of a cycle each.
#ifndef SYSYC_ANALYSIS_COST_H
#define SYSYC_ANALYSIS_COST_H

#include "analysis/context.h"
#include "ir/clone.h"

// How far an address moves from one round to the next.
typedef enum { STAYS, STEPS_UP, STEPS_DOWN, STRIDES, JUMPS_ABOUT } Movement;

static inline Movement movement_of_step(const Polynomial *step) {
  return polynomial_equals(step, 0)    ? STAYS
         : polynomial_equals(step, 1)  ? STEPS_UP
         : polynomial_equals(step, -1) ? STEPS_DOWN
                                       : STRIDES;
}

// Inner indices are taken to stand still, other values of the loop to be unpredictable.
Movement movement_in(const Inst *loop, Inst *pointer);

// How many bytes each round of the innermost loop moves a load or store by, if it strides: 0 if it
// does not, and a cache line if by an unknown amount.
uint64_t stride_of(const Inst *inst);

// One instruction by itself, and the extra for walking down a column.
double instruction_cost(const Inst *inst);
double miss_cost(const Inst *inst);

// The least time that a round takes because it waits for the last; 0 if that is no limit.
double latency_floor(Context *context, const Inst *loop);

// A loop's trip count, or a guess.
double likely_rounds(const Inst *loop);

// The most rounds that a `for` is likely to have, going by ranges and by the arrays that it walks.
double most_rounds(Context *context, const Inst *loop);

// Estimates as code, which can stand in front of the nest. They are floats, which do not overflow.
// An inner loop's trip count is taken at the middle round of those round it.
Inst *build_amount(Builder *builder, double amount);

// The cost of a whole `for`, with guesses for what cannot be worked out.
Inst *build_work(Context *context, Builder *builder, const Inst *loop);

typedef enum { AT_LEAST, AT_MOST } Estimate;

// How often an instruction runs in a nest, without any guess; or null.
Inst *build_frequency(Context *context, Builder *builder, const Inst *nest, const Inst *inst,
                      Estimate estimate);

// The rounds that a nest is sure to make, in the busiest of its loops.
Inst *build_sure_rounds(Context *context, Builder *builder, const Inst *nest);

#endif
