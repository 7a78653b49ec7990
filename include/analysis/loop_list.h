// The loops of a function that analyses can afford to look at.
//
// An analysis of a loop walks all of it, and climbs from values to it. With a bound on the depth
// and height of a nest, doing so for every loop still takes linear time.
#ifndef SYSYC_ANALYSIS_LOOP_LIST_H
#define SYSYC_ANALYSIS_LOOP_LIST_H

#include "ir/ir.h"

// Both are far above real code.
enum { DEEPEST_NESTING = 160, HIGHEST_LOOP_NEST = 12 };

typedef struct {
  Inst *loop;
  uint32_t inner_count; // the loops inside it, which come just before it in the list
} ListedLoop;

typedef VECTOR(ListedLoop) LoopList;

LoopList list_loops(Arena *arena, const Function *function);

#endif
