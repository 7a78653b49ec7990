// Dependences: whether different rounds of a `for` keep to different memory.
//
// The tests reason about addresses and not subscripts, because a subscript may run past its row
// and many programs flatten their arrays by hand. Carried values are the caller's business.
#ifndef SYSYC_IR_DEPENDENCE_H
#define SYSYC_IR_DEPENDENCE_H

#include "ir/extent.h"

typedef struct {
  Module *module;
  MemoryAnalysis *memory;
  const RangeAnalysis *ranges;
  Arena *scratch;
  Inst *loop;
  // The loop itself, or a `for` round it in whose rounds the loop's bounds are the same. Then
  // rounds of the loop are compared whichever rounds of the scope they belong to.
  Inst *scope;
  // 0 to let rounds run in any order. Otherwise this many at a time run in lockstep.
  uint32_t lanes;
  InstList private_roots; // arrays that the caller takes care of
  // If not NULL, the question is instead whether all other addresses keep clear of this fixed one.
  const Address *cell;
  // If not NULL, the question is instead whether these loads may be made before the first round.
  const Map *early_loads;
} DependenceQuery;

typedef struct {
  const char *obstacle; // why the rounds depend on each other; NULL if they need not
  Inst *condition;      // under which they do not: true, or computed by `code`
  Region *code;         // in no function until place_test
  // With an obstacle: where one round alone writes what all others read, its index; or NULL.
  Inst *pivot;
  Inst *culprit; // with an obstacle: the root of the array that causes it, or NULL
} Independence;

Independence test_independence(const DependenceQuery *query);

// Moves the code of the test in front of an instruction, and returns the condition.
Inst *place_test(Module *module, const Independence *independence, Inst *before);

// How far an address moves from one round to the next.
typedef enum { STAYS, STEPS_UP, STEPS_DOWN, STRIDES, JUMPS_ABOUT } Movement;

// Inner indices are taken to stand still, other values of the loop to be unpredictable.
Movement movement_in(const Inst *loop, Inst *pointer);

#endif
