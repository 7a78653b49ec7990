// One walk finds each loop's depth on the way down, and its height on the way up.
#include "analysis/loop_list.h"

typedef struct {
  uint32_t constructs, loops;
} Height;

static Height find_loops(Arena *arena, const Region *region, uint32_t depth, LoopList *found) {
  Height highest = {0, 0};
  for (Inst *inst = region->first; inst; inst = inst->next) {
    uint32_t count_before = found->count;
    EACH_REGION (inner, inst) {
      Height height = find_loops(arena, inner, depth + 1, found);
      height = (Height){height.constructs + 1, height.loops + ir_is_loop(inst)};
      if (ir_is_loop(inst) && depth + height.constructs <= DEEPEST_NESTING &&
          height.loops <= HIGHEST_LOOP_NEST)
        VECTOR_PUSH(arena, *found, (ListedLoop){inst, found->count - count_before});
      if (height.constructs > highest.constructs) highest.constructs = height.constructs;
      if (height.loops > highest.loops) highest.loops = height.loops;
    }
  }
  return highest;
}

LoopList list_loops(Arena *arena, const Function *function) {
  LoopList found = {};
  find_loops(arena, &function->body, 0, &found);
  return found;
}
