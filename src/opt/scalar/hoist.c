// Loop-invariant code motion, for arithmetic, loads, pure calls and whole inner loops.
//
//   while (i < n) { s = s + dot(a, b); ... }   becomes   d = if (i < n) dot(a, b); while (...)
//
// What cannot fault moves from anywhere in the loop. The rest moves only if the first round is
// sure to reach it, and out of a counted loop under a test that there is a first round.
#include "analysis/safety.h"
#include "opt/pass.h"

typedef struct {
  Context *context;
  Inst *loop;
  Objects written;
  bool changed;
} Hoister;

static bool operands_are_invariant(const Inst *inst, const Inst *whole, const Inst *loop) {
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    const Inst *operand = ir_operand(inst, i);
    if (is_inside(operand, loop) && (inst == whole || !is_inside(operand, whole))) return false;
  }
  return true;
}

static bool is_invariant(const Hoister *hoister, const Inst *inst) {
  if (ir_has_trait(inst, IS_TERMINATOR) || inst->op == OP_ALLOCA ||
      !operands_are_invariant(inst, inst, hoister->loop))
    return false;
  if (ir_has_trait(inst, IS_PURE)) return true;
  EACH_REGION (region, inst)
    EACH_NESTED_INST (nested, region)
      if (nested->op == OP_UNREACHABLE || !operands_are_invariant(nested, inst, hoister->loop))
        return false;
  Footprint footprint = get_footprint(hoister->context, inst);
  return !has_side_effects(&footprint) && !objects_overlap(footprint.reads, hoister->written) &&
         !may_jump_out(inst);
}

static bool is_costly(const Inst *inst) {
  if (inst->op == OP_CALL || ir_is_loop(inst) || ir_has_trait(inst, MAY_TRAP)) return true;
  EACH_REGION (region, inst)
    for (const Inst *nested = region->first; nested; nested = nested->next)
      if (is_costly(nested)) return true;
  return false;
}

// Such a test can become a bound of the loop, once the value is outside.
static bool is_compared_with_index(const Inst *value, const Inst *loop) {
  const Inst *user = value->next;
  if (user->op != OP_LT && user->op != OP_LE) return false;
  uint32_t side = ir_operand(user, 1) == value;
  return ir_operand(user, side) == value && ir_operand(user, !side) == for_index(loop);
}

static bool try_to_hoist(Hoister *hoister, Inst *inst, bool is_always_reached) {
  Context *context = hoister->context;
  Inst *loop = hoister->loop;
  bool is_scalar_load = inst->op == OP_LOAD && inst->type->kind != IR_VECTOR;
  if ((!is_always_reached && !is_scalar_load && !is_speculatable(inst)) ||
      !is_invariant(hoister, inst) || (inst->op == OP_CALL && inst->type == &ir_void))
    return false;
  // Floats are slow to work out on a guess, and no analysis needs them outside.
  if (!is_always_reached && ir_has_trait(inst, ON_FLOATS)) return false;
  bool is_sure = is_always_reached && (loop->op != OP_FOR || constant_trip_count(loop) > 0);
  bool needs_guard = !is_sure && !(is_scalar_load ? may_read_at(context, ir_operand(inst, 0), loop)
                                                  : is_speculatable(inst));
  // A guard for the sake of a load would be in the way of the passes on loop nests.
  if (needs_guard &&
      (!is_always_reached || (!has_reached(context, PHASE_LOWERING) && !is_costly(inst) &&
                              !is_compared_with_index(inst, loop))))
    return false;
  if (inst->op == OP_CALL || ir_is_loop(inst))
    remark_done(context, inst, "moved this unchanging %s out of the loop round it",
                inst->op == OP_CALL ? "call" : "loop");
  Builder builder = builder_before(context->module, loop);
  Inst *has_rounds = needs_guard ? build_has_rounds(&builder, loop) : nullptr;
  move_inst(&builder, inst);
  if (needs_guard) wrap_in_if(context->module, inst, has_rounds);
  return hoister->changed = true;
}

static void hoist_from(Hoister *hoister, Region *region, bool is_always_reached) {
  EACH_INST (inst, region) {
    if (try_to_hoist(hoister, inst, is_always_reached)) continue;
    if (!ir_is_loop(inst))
      EACH_REGION (inner, inst) hoist_from(hoister, inner, false);
    if (is_always_reached && !ir_has_trait(inst, IS_PURE))
      is_always_reached = !may_jump_out(inst) && !get_footprint(hoister->context, inst).has_io;
  }
}

bool hoist_invariants(Context *context, Inst *loop) {
  Hoister hoister = {context, loop, get_footprint(context, loop).writes, false};
  hoist_from(&hoister, ir_body(loop), true);
  return hoister.changed;
}
