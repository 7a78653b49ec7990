// Loop interchange, for two ends: to walk memory along its rows in the innermost loop, and to
// bring a loop that threads can share outside one that they cannot.
//
//   for j: { s[j] = 0; for i: a[i][j] = ... }   becomes   for j: s[j] = 0;  for i: for j: a[i][j] =
//   ...
//
// A nest that is not perfect is first distributed: what comes before and after the inner loop
// gets loops of its own. That is legal when the outer loop's rounds are independent.
#include "opt/nest.h"

// What the accesses in `body` cost in cache misses when `loop` is the innermost.
static int walking_cost(const Inst *loop, const Region *body) {
  int cost = 0;
  EACH_NESTED_INST (inst, body) {
    if (inst->op != OP_LOAD && inst->op != OP_STORE) continue;
    Movement movement = movement_in(loop, ir_operand(inst, 0));
    cost += movement == STAYS ? 0 : movement < STRIDES ? 1 : NEW_LINE_COST;
  }
  return cost;
}

static bool walks_better_swapped(const Inst *outer, const Inst *inner) {
  return !contains_loop(ir_body(inner)) && likely_rounds(outer) > FEW_ROUNDS &&
         walking_cost(outer, ir_body(inner)) * 3 < walking_cost(inner, ir_body(inner)) * 2 &&
         walking_cost(inner, ir_body(inner)) >= NEW_LINE_COST;
}

// ---- Distribution.

// Which of the three parts of the outer body a top-level instruction is in, from 1.
static Map number_parts(PassContext *context, const Inst *outer, const Inst *inner) {
  Map parts = {.arena = context->scratch};
  intptr_t part = 1;
  EACH_NESTED_INST (inst, ir_body(outer)) {
    part += inst == inner || inst == inner->next;
    map_put_number(&parts, inst, part);
  }
  return parts;
}

// Each part may use what another computes only if it can compute that again: from no memory.
static bool parts_are_separable(PassContext *context, const Inst *outer, const Inst *inner) {
  Map parts = number_parts(context, outer, inner), is_bound = {.arena = context->scratch};
  EACH_NESTED_INST (inst, ir_body(outer)) {
    bool is_free = ir_has_trait(inst, IS_PURE);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      const Inst *operand = ir_operand(inst, i);
      if (operand->op == OP_RESULT) operand = operand->owner;
      if (!map_get(&is_bound, operand)) continue;
      if (map_get_number(&parts, operand) != map_get_number(&parts, inst)) return false;
      is_free = false;
    }
    if (!is_free) map_put(&is_bound, inst, inst);
  }
  return true;
}

// Leaves a loop only what lies from `first` to just before `end`, and what that may need.
static void keep_part(PassContext *context, Inst *loop, const Inst *first, const Inst *end) {
  Map is_gone = {.arena = context->scratch};
  bool is_in_part = false, is_past = false;
  EACH_INST (inst, ir_body(loop)) {
    is_past |= inst == end;
    is_in_part = (is_in_part || inst == first) && !is_past;
    bool can_stay = ir_has_trait(inst, IS_PURE) && !is_past;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      const Inst *operand = ir_operand(inst, i);
      can_stay &= !map_get(&is_gone, operand->op == OP_RESULT ? operand->owner : operand);
    }
    if (is_in_part || can_stay || !inst->next) continue;
    map_put(&is_gone, inst, inst);
    ir_remove(inst);
  }
}

static void distribute(PassContext *context, Inst *outer, Inst *inner) {
  Builder before = builder_before(context->module, outer),
          after = builder_after(context->module, outer);
  Cloner cloner = new_cloner(context);
  Inst *front = clone_inst(&cloner, &before, outer);
  keep_part(context, front, ir_body(front)->first, clone_of(&cloner, inner));
  Inst *back = clone_inst(&cloner, &after, outer);
  keep_part(context, back, clone_of(&cloner, inner)->next, NULL);
  keep_part(context, outer, inner, inner->next);
}

static bool interchange_imperfect(PassContext *context, Inst *outer, Inst *inner) {
  if (carried_count(outer) || carried_count(inner) || !parts_are_separable(context, outer, inner))
    return remark_missed(context, outer, "not interchanged: its statements share values");
  Independence test = ask_independence(context, outer, outer, 0);
  if (test.obstacle || !may_copy_loop(context, outer, 1) ||
      !assume_test_passes(context, &test, outer))
    return remark_missed(context, outer, "not interchanged: its rounds depend on each other");
  remark_done(context, outer, "distributed this loop and moved it inside, to walk along rows");
  distribute(context, outer, inner);
  swap_loops(context->module, outer, inner);
  return true;
}

// ---- The pass.

static bool shares_better_swapped(PassContext *context, Inst *outer, Inst *inner) {
  // Time steps stay outside: the outer index must have a part in the addresses.
  return contains_loop(ir_body(inner)) && walking_cost(outer, ir_body(inner)) &&
         ask_independence(context, outer, outer, 0).obstacle;
}

bool interchange(PassContext *context, Inst *outer) {
  Inst *inner = only_inner_loop(outer);
  if (!inner) return false;
  bool walks_better = walks_better_swapped(outer, inner);
  if (!is_perfect_nest(context, outer, inner))
    return walks_better && interchange_imperfect(context, outer, inner);
  if (!walks_better && !shares_better_swapped(context, outer, inner)) return false;

  Independence test = ask_permutable(context, outer, inner);
  if (test.obstacle || !assume_test_passes(context, &test, outer))
    return remark_missed(context, outer, "not interchanged: the order of its rounds matters");
  remark_done(context, outer, "moved this loop inside the next, %s",
              walks_better ? "to walk along rows" : "whose rounds are independent");
  swap_loops(context->module, outer, inner);
  return true;
}
