// The decoder makes a jump of each `exit` and `repeat`, and most of them lead nowhere new.
//
//   top:  unless c -> else                   unless c -> end
//         jump body                    body: ...
//   else: jump end           becomes         unless not c -> body
//   body: ...                          end:
//         jump top
//   end:
#include "run/code.h"

// A loop that does nothing is a circle of jumps.
enum { MOST_HOPS = 8 };

static StepKind opposite_of(StepKind branch) {
#define X(comparison, opposite) [STEP_UNLESS_##comparison] = STEP_UNLESS_##opposite,
  static const StepKind opposites[] = {BRANCH_STEPS(X)};
#undef X
  return opposites[branch];
}

static bool is_branch(const Step *step) {
  return is_jump(step) && step->kind != STEP_JUMP;
}

static bool falls_through(const Step *step) {
  return step->kind != STEP_JUMP && step->kind != STEP_RETURN && step->kind != STEP_UNREACHABLE;
}

// From the end, so that a chain of forward jumps is followed once.
static void skip_jumps_to_jumps(Steps *steps) {
  for (uint32_t i = steps->count; i-- > 0;) {
    Step *step = &steps->items[i];
    for (int hops = 0; is_jump(step) && hops < MOST_HOPS; hops++) {
      if (steps->items[step->target].kind != STEP_JUMP) break;
      step->target = steps->items[step->target].target;
    }
  }
}

// Drops what nothing leads to, a jump to the next step, and a jump that a branch only hops over.
static void drop_steps(Arena *scratch, Steps *steps) {
  Step *all = steps->items;
  bool *is_target = ARENA_ARRAY(scratch, bool, steps->count);
  int32_t *new_index = ARENA_ARRAY(scratch, int32_t, steps->count), kept = 0;
  VECTOR_EACH (const Step, step, *steps)
    if (is_jump(step)) is_target[step->target] = true;

  bool is_reached = true;
  for (int32_t i = 0; i < (int32_t)steps->count; i++) {
    new_index[i] = kept;
    is_reached |= is_target[i];
    if (!is_reached || (is_jump(&all[i]) && all[i].target == i + 1)) continue;
    Step *before = kept ? &all[kept - 1] : nullptr;
    if (all[i].kind == STEP_JUMP && !is_target[i] && before && is_branch(before) &&
        before->target == i + 1 && new_index[i - 1] < kept) {
      before->kind = opposite_of(before->kind);
      before->target = all[i].target;
      continue;
    }
    is_reached = falls_through(&all[i]);
    all[kept++] = all[i];
  }
  steps->count = (uint32_t)kept;
  VECTOR_EACH (Step, step, *steps)
    if (is_jump(step)) step->target = new_index[step->target];
}

static void test_loops_at_their_ends(Steps *steps) {
  for (int32_t i = 0; i < (int32_t)steps->count; i++) {
    Step *jump = &steps->items[i];
    if (jump->kind != STEP_JUMP) continue;
    Step test = steps->items[jump->target];
    if (!is_branch(&test) || test.target != i + 1) continue;
    test.kind = opposite_of(test.kind);
    test.target = jump->target + 1;
    *jump = test;
  }
}

void tidy_jumps(Arena *scratch, Steps *steps) {
  skip_jumps_to_jumps(steps);
  drop_steps(scratch, steps);
  drop_steps(scratch, steps); // what was dropped has brought jumps and their targets together
  test_loops_at_their_ends(steps);
  for (int32_t i = 0; i < (int32_t)steps->count; i++)
    if (is_jump(&steps->items[i])) steps->items[i].target -= i;
}
