// Carries a stored value to the next round in a register, where that round would load it again.
//
//   for j: d[j] = f(d[j - 1])   becomes   t = d[first - 1]; for j: d[j] = t = f(t)
//
// In dynamic programming this load is on the critical path, and waits for the store before it.
#include "opt/pass.h"

static bool may_touch_neighbour(PassContext *context, const Inst *loop, const Inst *store,
                                const Address *stored, const Address *loaded) {
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (inst->op == OP_CALL || ir_is_loop(inst)) return true;
    if (inst == store || !ir_has_trait(inst, WRITES_MEMORY)) continue;
    Address other = address_of(ir_operand(inst, 0));
    bool is_scalar =
        inst->op == OP_STORE && ir_operand(inst, 1)->type == ir_operand(store, 1)->type;
    if (is_scalar ? may_overlap(get_memory(context), &other, stored) ||
                        may_overlap(get_memory(context), &other, loaded)
                  : roots_may_overlap(get_memory(context), other.root, loaded->root))
      return true;
  }
  return false;
}

// Whether the load is of what the store wrote one round earlier.
static bool reads_last_store(const Inst *loop, const Address *stored, const Address *loaded) {
  Polynomial slope, rest;
  polynomial_split(&stored->offset, for_index(loop), &slope, &rest);
  int32_t distance;
  return stored->root == loaded->root && !is_inside(stored->root, loop) &&
         polynomial_is_invariant(&rest, loop) &&
         polynomial_distance(&stored->offset, &loaded->offset, &distance) &&
         (distance == 1 || distance == -1) && polynomial_equals(&slope, distance);
}

// The first round need not load the value; then its address may be just outside the variable, and
// is moved in.
static Inst *build_first_value(Builder *builder, const Inst *loop, const Address *loaded,
                               bool is_certain) {
  Polynomial slope, rest;
  polynomial_split(&loaded->offset, for_index(loop), &slope, &rest);
  Inst *index = build_binary(builder, slope.constant > 0 ? OP_ADD : OP_SUB,
                             build_polynomial(builder, &rest), for_first(loop));
  if (!is_certain)
    index = build_with_constant(builder, OP_MIN, build_with_constant(builder, OP_MAX, index, 0),
                                scalar_count(loaded->root->variable->type) - 1);
  return build_load(builder,
                    build_offset(builder, build_first_scalar(builder, loaded->root), index));
}

static bool carry_store(PassContext *context, Inst *loop, const Inst *store) {
  Address stored = address_of(ir_operand(store, 0)), loaded;
  InstList loads = {0};
  bool is_certain = false;
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (inst->op != OP_LOAD || inst->type != ir_operand(store, 1)->type) continue;
    Address address = address_of(ir_operand(inst, 0));
    if (!reads_last_store(loop, &stored, &address)) continue;
    loaded = address;
    is_certain |= inst->region == ir_body(loop);
    VECTOR_PUSH(context->scratch, loads, inst);
  }
  if (!loads.count || (!is_certain && !is_variable(stored.root)) ||
      may_touch_neighbour(context, loop, store, &stored, &loaded))
    return false;

  Module *module = context->module;
  guard_against_no_rounds(module, loop);
  Builder builder = builder_before(module, loop);
  Inst *previous =
      add_carried(module, loop, build_first_value(&builder, loop, &loaded, is_certain));
  ir_add_operand(module, ir_body(loop)->last, ir_operand(store, 1));
  remark_done(context, loads.items[0], "took this value from the last round's store");
  VECTOR_EACH (Inst *, load, loads) ir_replace(*load, previous);
  return true;
}

bool carry_stores(PassContext *context, Inst *loop) {
  if (loop->op != OP_FOR || region_size(ir_body(loop), VERSIONING_SIZE) > VERSIONING_SIZE)
    return false;
  bool changed = false;
  for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next)
    if (inst->op == OP_STORE && ir_operand(inst, 1)->type->kind != IR_VECTOR)
      changed |= carry_store(context, loop, inst);
  return changed;
}
