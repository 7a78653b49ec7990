// Peeling: take the first or the last round out of a loop, where that makes the others simpler.
//
// First: a carried value that is the same after every round is invariant from the second on.
//   for r: { while (j < n) fill(j++); ... }   runs its inner loop in the first round alone
// Last: a carried value that no round reads matters only in the last, so the rest need not
// compute it. If they do nothing else, they go altogether.
#include "opt/rounds.h"

static bool settles_after_one_round(const Inst *loop, uint32_t position) {
  const Inst *next = carried_next(loop, position), *param = carried_param(loop, position);
  if (!is_inside(next, loop)) return true;
  if (next->op != OP_MIN && next->op != OP_MAX && next->op != OP_AND && next->op != OP_OR)
    return false;
  uint32_t other = ir_operand(next, 0) == param;
  return ir_operand(next, !other) == param && !is_inside(ir_operand(next, other), loop);
}

static void peel_first_round(PassContext *context, Inst *loop) {
  guard_against_no_rounds(context->module, loop);
  Builder builder = builder_before(context->module, loop);
  Cloner cloner = new_cloner(context);
  clone_round(&cloner, &builder, loop, for_first(loop), loop->operands + 2);
  loop->operands[0] = build_with_constant(&builder, OP_ADD, for_first(loop), 1);
  for (uint32_t i = 0; i < carried_count(loop); i++)
    if (settles_after_one_round(loop, i)) ir_body(loop)->last->operands[i] = carried_start(loop, i);
}

// An unread value that every round sets alike needs no peeling.
static bool take_fixed_result(Module *module, Inst *loop, uint32_t position) {
  Inst *next = carried_next(loop, position);
  if (is_inside(next, loop) || result_of(loop, position)->op == OP_REPLACED) return false;
  Builder builder = builder_before(module, loop);
  Inst *has_rounds = build_binary(&builder, OP_LT, for_first(loop), for_limit(loop));
  ir_replace(result_of(loop, position),
             build_select(&builder, has_rounds, next, carried_start(loop, position)));
  return true;
}

bool peel(PassContext *context, Inst *loop) {
  if (loop->op != OP_FOR || !carried_count(loop)) return false;
  Map uses = count_uses(context->scratch, ir_body(loop));
  bool changed = false, has_settling = false, has_unread = false;
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    if (carried_param(loop, i)->op == OP_REPLACED) continue;
    if (map_get(&uses, carried_param(loop, i)))
      has_settling |= settles_after_one_round(loop, i);
    else if (take_fixed_result(context->module, loop, i))
      changed = true;
    else
      has_unread = true;
  }
  if ((!has_settling && !has_unread) || footprint_of(get_memory(context), loop).has_io ||
      !may_copy_loop(context, loop, 1))
    return changed;
  if (has_settling) {
    peel_first_round(context, loop);
    return remark_done(context, loop, "peeled the first round, after which a variable settles");
  }
  peel_last_round(context, loop);
  return remark_done(context, loop, "peeled the last round, the only one whose result is used");
}
