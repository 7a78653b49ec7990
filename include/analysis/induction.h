// Induction variables, and the tests of them that end a loop.
#ifndef SYSYC_ANALYSIS_INDUCTION_H
#define SYSYC_ANALYSIS_INDUCTION_H

#include "analysis/polynomial.h"

// Whether each round adds the same to this param of a loop, which must end in its only `repeat`. If
// so, gives what it adds.
bool find_step(const Inst *param, Polynomial *step);

// A condition that has the value `stays` in every round that does not leave the loop.
typedef struct {
  Inst *branch; // the `if` that acts on it, at the top level of the body
  Inst *condition;
  bool stays;
  bool is_fixed;    // the loop does not change it, and the rest of this means nothing
  bool is_trailing; // the round's work is done when it is tested

  // It says `counter <comparison> bound`, where that is lt, le, gt, ge or ne.
  Opcode comparison;
  Polynomial counter, start, step;
  Polynomial bound;      // in the first round
  Polynomial bound_step; // 0, or towards the counter
  bool is_squared;       // what is compared is the counter's square
} LoopTest;

typedef struct {
  VECTOR(LoopTest) tests; // in the order of the text
  bool has_side_exit;     // it can end in some other way too
  const char *problem;    // unless null, why no test counts its rounds
} LoopTests;

LoopTests find_loop_tests(Arena *arena, Inst *loop);

bool counts_up(const LoopTest *test);

// If the instruction is an `if` of which one arm leaves the loop for good, gives that arm.
Region *leaving_arm(const Inst *inst, const Inst *loop);

// Adds the parts of a condition that must each have their value, for it to have the value `stays`.
// An entry without a condition stands for one that was taken apart. A short circuit outside the
// loop stays whole, as its second part cannot be seen from there.
typedef struct {
  Inst *condition;
  bool stays;
} Conjunct;
typedef VECTOR(Conjunct) Conjuncts;
void list_conjuncts(Arena *arena, const Inst *loop, Inst *condition, bool stays,
                    Conjuncts *conjuncts);

// A bound of an inner loop as the least (`clamp` is min) or the greatest of a few terms, each of
// them slope * index + offset for the index of an outer loop, with a slope of -1, 0 or 1.
enum { MOST_BOUND_TERMS = 3 };
typedef struct {
  uint32_t count;
  int32_t slopes[MOST_BOUND_TERMS];
  Polynomial offsets[MOST_BOUND_TERMS];
} BoundTerms;

bool find_bound_terms(Inst *bound, Opcode clamp, const Inst *outer, BoundTerms *terms);

// Whether both bounds are of that form, as in a rectangle, a triangle or a band.
bool has_steady_bounds(const Inst *inner, const Inst *outer);

#endif
