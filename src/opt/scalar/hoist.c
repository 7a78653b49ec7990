// Loop-invariant code motion, for arithmetic, loads, pure calls and whole inner loops.
//
//   while (i < n) { s = s + dot(a, b); ... }   becomes   d = if (i < n) dot(a, b); while (...)
//
// What cannot fault moves from anywhere in the loop. The rest moves only if the first round is
// sure to reach it, and out of a counted loop under a test that there is a first round.
#include "opt/pass.h"

typedef struct {
  PassContext *context;
  Inst *loop;
  Objects written;
  bool moves_loads; // under a guard, which would only be in the way of the passes on loop nests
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
  Footprint footprint = footprint_of(get_memory(hoister->context), inst);
  return !has_side_effects(&footprint) && !objects_overlap(footprint.reads, hoister->written) &&
         !may_jump_out(inst);
}

static bool cannot_fault(const Inst *inst) {
  if (inst->op != OP_LOAD || inst->type->kind == IR_VECTOR) return is_speculatable(inst);
  Address address = address_of(ir_operand(inst, 0));
  return is_always_valid(&address);
}

static bool is_costly(const Inst *inst) {
  if (inst->op == OP_CALL || ir_is_loop(inst) || ir_has_trait(inst, MAY_TRAP)) return true;
  EACH_REGION (region, inst)
    for (const Inst *nested = region->first; nested; nested = nested->next)
      if (is_costly(nested)) return true;
  return false;
}

// Moves `inst` to `if (first < limit) inst else 0` in front of the loop.
static void hoist_under_guard(PassContext *context, Inst *inst, Inst *loop) {
  Module *module = context->module;
  Builder builder = builder_before(module, loop);
  Inst *has_rounds = build_binary(&builder, OP_LT, for_first(loop), for_limit(loop));
  Inst *guard;
  if (ir_has_trait(inst, IS_CONSTRUCT)) {
    move_inst(&builder, inst);
    guard = wrap_in_if(module, inst, has_rounds);
  } else {
    guard = build_if(&builder, has_rounds, ROLE_PLAIN);
    builder = builder_at_end(module, ir_body(guard));
    Cloner cloner = new_cloner(context);
    Inst *copy = clone_inst(&cloner, &builder, inst);
    build_exit(&builder, guard, &copy, 1);
    ir_replace(inst, ir_add_result(module, guard, inst->type));
  }
  builder = builder_at_end(module, ir_else(guard));
  Inst *skip = build_exit(&builder, guard, NULL, 0);
  VECTOR_EACH (Inst *, result, guard->construct->results)
    ir_add_operand(module, skip, ir_zero(module, (*result)->type));
}

// Such a test can become a bound of the loop, once the value is outside.
static bool is_compared_with_index(const Inst *value, const Inst *loop) {
  const Inst *user = value->next;
  if (user->op != OP_LT && user->op != OP_LE) return false;
  uint32_t side = ir_operand(user, 1) == value;
  return ir_operand(user, side) == value && ir_operand(user, !side) == for_index(loop);
}

static bool try_to_hoist(Hoister *hoister, Inst *inst, bool is_always_reached) {
  Inst *loop = hoister->loop;
  bool is_safe = cannot_fault(inst);
  if ((!is_safe && !is_always_reached) || !is_invariant(hoister, inst)) return false;
  if (inst->op == OP_CALL && inst->type == &ir_void) return false;

  bool needs_guard = !is_safe && loop->op == OP_FOR && constant_trip_count(loop) <= 0;
  if (needs_guard && !hoister->moves_loads && !is_costly(inst) &&
      !is_compared_with_index(inst, loop))
    return false;
  if (inst->op == OP_CALL || ir_is_loop(inst))
    remark_done(hoister->context, inst, "moved this unchanging %s out of the loop round it",
                inst->op == OP_CALL ? "call" : "loop");
  Builder builder = builder_before(hoister->context->module, loop);
  if (needs_guard)
    hoist_under_guard(hoister->context, inst, loop);
  else
    move_inst(&builder, inst);
  return hoister->changed = true;
}

static void hoist_from(Hoister *hoister, Region *region, bool is_always_reached) {
  EACH_INST (inst, region) {
    if (try_to_hoist(hoister, inst, is_always_reached)) continue;
    if (!ir_is_loop(inst))
      EACH_REGION (inner, inst) hoist_from(hoister, inner, false);
    if (is_always_reached && !ir_has_trait(inst, IS_PURE))
      is_always_reached =
          !may_jump_out(inst) && !footprint_of(get_memory(hoister->context), inst).has_io;
  }
}

static bool hoist(PassContext *context, Inst *loop, bool moves_loads) {
  Hoister hoister = {context, loop, footprint_of(get_memory(context), loop).writes, moves_loads,
                     false};
  hoist_from(&hoister, ir_body(loop), true);
  return hoister.changed;
}

bool hoist_invariants(PassContext *context, Inst *loop) {
  return hoist(context, loop, false);
}

bool hoist_loads(PassContext *context, Inst *loop) {
  return hoist(context, loop, true);
}
