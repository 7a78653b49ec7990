// Induction variables, and the test that ends a loop.
#ifndef SYSYC_IR_INDUCTION_H
#define SYSYC_IR_INDUCTION_H

#include "ir/polynomial.h"

// Whether each round adds the same to this param of a loop. If so, gives what it adds.
// `repeat` is the loop's only one.
bool find_step(const Inst *param, const Inst *repeat, Polynomial *step);

// A loop that goes on while `counter <comparison> bound`, and has no other way out.
typedef struct {
  Inst *test;        // the `if`, at the top level of the body
  Region *exit_arm;  // the arm of it that leaves the loop
  Inst *param;       // the induction variable
  Polynomial offset; // counter = param + offset
  Polynomial step;
  Opcode comparison; // lt, le, gt, ge or ne
  Inst *bound;
} LoopTest;

// Brings a `loop` with one way out to the form `header; if (c) {} else exit; rest; repeat`.
// Returns whether it changed anything.
bool normalise_loop(Module *module, Arena *scratch, Inst *loop);

// For a normalised `loop`. Both return NULL, or why its rounds cannot be counted.
const char *find_loop_test(Inst *loop, LoopTest *found);
const char *find_direction(const LoopTest *test, bool *rises);

#endif
