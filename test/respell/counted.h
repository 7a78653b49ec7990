// Finds the plainly counted loops of a program:
//
//   while (i < bound) { ...; i = i + step; }
//
// The comparison may be any of < <= > >=, with the counter on either side. The bound is made of
// int scalars that the loop leaves alone, and stands on one line. The step is a constant towards
// the bound, nothing else assigns the counter, and no `continue` skips the step.
#ifndef SYSYC_RESPELL_COUNTED_H
#define SYSYC_RESPELL_COUNTED_H

#include "frontend/ast.h"

typedef struct {
  const Stmt *loop;
  const Symbol *counter;
  const Expr *bound, *step;
  bool counts_up, includes_bound;
  int32_t start;      // a constant that the statement before the loop gives the counter, or -1
  bool has_side_exit; // a `break` of its own, or a `return`
  bool is_watched;    // the counter is a global that a callee reads, or that a `return` leaves
  VECTOR(uint32_t) counter_reads; // offsets in the body, outside its last statement
} CountedLoop;

typedef VECTOR(CountedLoop) CountedLoops;

CountedLoops find_counted_loops(Arena *arena, const Program *program);

#endif
