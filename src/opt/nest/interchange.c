// Loop interchange, for two ends: to walk memory along its rows in the innermost loop, and to
// bring a loop that threads can share outside one that they cannot.
//
//   for j: for i in j .. n: a[i][j] = 0   becomes   for i: for j in 0 .. i + 1: a[i][j] = 0
//
// A nest that is not perfect is first distributed: what comes before and after the inner loop
// gets loops of its own. That is legal when the outer loop's rounds are independent.
#include "opt/nest.h"

// What the accesses in `body` cost in cache misses when `loop` is the innermost.
static int walking_cost(const Inst *loop, const Region *body) {
  int cost = 0;
  EACH_NESTED_INST (inst, body) {
    if (!is_load_or_store(inst)) continue;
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
static Map number_parts(Context *context, const Inst *outer, const Inst *inner) {
  Map parts = new_map(context);
  intptr_t part = 1;
  EACH_NESTED_INST (inst, ir_body(outer)) {
    part += inst == inner || inst == inner->next;
    map_put_number(&parts, inst, part);
  }
  return parts;
}

// Each part may use what another computes only if it can compute that again: from no memory.
static bool parts_are_separable(Context *context, const Inst *outer, const Inst *inner) {
  Map parts = number_parts(context, outer, inner), is_bound = new_map(context);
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
static void keep_part(Context *context, Inst *loop, const Inst *first, const Inst *end) {
  Map is_gone = new_map(context);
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

static void make_perfect(Context *context, Inst *outer, Inst *inner) {
  Builder before = builder_before(context->module, outer),
          after = builder_after(context->module, outer);
  Cloner cloner = new_cloner(context);
  Inst *front = clone_inst(&cloner, &before, outer);
  keep_part(context, front, ir_body(front)->first, clone_of(&cloner, inner));
  Inst *back = clone_inst(&cloner, &after, outer);
  keep_part(context, back, clone_of(&cloner, inner)->next, nullptr);
  keep_part(context, outer, inner, inner->next);
}

// ---- The swap.

// What comes before the inner loop moves into it, so that only the indices need change places.
static void swap_loops(Module *module, Inst *outer, Inst *inner, const Columns *columns) {
  Builder builder = builder_before(module, ir_body(inner)->first);
  while (ir_body(outer)->first != inner) move_inst(&builder, ir_body(outer)->first);
  set_bounds(inner, for_first(outer), for_limit(outer));
  set_bounds(outer, columns->first, columns->limit);
  Inst *indices[] = {for_index(inner), for_index(outer)}, *loops[] = {outer, inner};
  Origin origins[] = {inner->origin, outer->origin};
  for (int i = 0; i < 2; i++) {
    loops[i]->construct->params.items[0] = indices[i];
    loops[i]->origin = origins[i];
    indices[i]->owner = loops[i];
    indices[i]->region = ir_body(loops[i]);
  }
  keep_rows_with(module, inner, columns, for_index(outer), for_index(outer));
}

static bool shares_better_swapped(Context *context, Inst *outer, Inst *inner) {
  // Time steps stay outside: the outer index must have a part in the addresses.
  return contains_loop(ir_body(inner)) && walking_cost(outer, ir_body(inner)) &&
         test_independence(context, outer, 0)->obstacle &&
         !test_independence(context, inner, 0)->obstacle;
}

bool interchange(Context *context, Inst *outer) {
  Inst *inner = only_inner_loop(outer);
  if (!inner) return false;
  bool walks_better = walks_better_swapped(outer, inner),
       is_perfect = is_perfect_nest(context, outer, inner);
  if (!walks_better && !(is_perfect && shares_better_swapped(context, outer, inner))) return false;
  if (!is_perfect &&
      (carried_count(outer) || carried_count(inner) || !parts_are_separable(context, outer, inner)))
    return remark_missed(context, outer, "not interchanged: its statements share values");

  DependenceTest *test = start_test(context, outer);
  if (is_perfect)
    require_permutable(test, outer, inner);
  else
    require_independent(test, 0);
  Columns columns = require_columns(test, outer, inner);
  if (test->obstacle || (!is_perfect && !may_copy_loop(context, outer, 1)) ||
      !assume_test_passes(test, outer))
    return remark_missed(context, outer, "not interchanged: the order of its rounds matters");
  remark_done(context, outer, "moved this loop inside the next, %s",
              walks_better ? "to walk along rows" : "whose rounds are independent");
  if (!is_perfect) make_perfect(context, outer, inner);
  swap_loops(context->module, outer, inner, &columns);
  return true;
}
