// Makes a store that data decides on happen in every round, of the old value if need be.
//
//   if (d[j - 1] > d[j]) d[j] = d[j - 1];   becomes   d[j] = d[j - 1] > d[j] ? d[j - 1] : d[j];
//
// In a recurrence that vectors cannot take, the branch would be mispredicted time and again. The
// round must touch the element anyway, which shows that it exists; and `globals` has seen to it
// that an array which any store can reach is not a constant.
#include "opt/nest.h"

static bool is_touched_in_every_round(const Inst *loop, const Inst *pointer) {
  for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next)
    if ((inst->op == OP_LOAD || inst->op == OP_STORE) && ir_operand(inst, 0) == pointer)
      return true;
  return false;
}

// The one store of an arm that otherwise only computes, if it comes last. Sets `has_more` if the
// arm is not that simple.
static Inst *final_store(const Region *arm, bool *has_more) {
  Inst *store = NULL;
  for (Inst *inst = arm->first; inst != arm->last; inst = inst->next) {
    if (ir_has_trait(inst, IS_PURE)) continue;
    *has_more |= store || (inst->op != OP_STORE && inst->op != OP_LOAD);
    if (inst->op == OP_STORE) store = inst;
  }
  *has_more |= !ends_normally(arm);
  return store;
}

static bool even_out(PassContext *context, const Inst *loop, Inst *branch) {
  bool has_more = false;
  Inst *stores[] = {final_store(ir_body(branch), &has_more),
                    final_store(ir_else(branch), &has_more)};
  if (has_more || !stores[0] == !stores[1]) return false;
  Inst *store = stores[0] ? stores[0] : stores[1], *pointer = ir_operand(store, 0);
  Movement movement = movement_in(loop, pointer);
  if ((movement != STEPS_UP && movement != STEPS_DOWN) ||
      ir_operand(store, 1)->type != pointer->type->element)
    return false;
  if (!is_touched_in_every_round(loop, pointer) || may_be_constant(get_memory(context), pointer))
    return remark_missed(
        context, branch,
        "still a branch: nothing shows that the element exists in the other rounds");

  Builder builder = builder_before(context->module, branch);
  Inst *old = build_load(&builder, pointer);
  EACH_REGION (arm, branch)
    ir_add_operand(context->module, arm->last, arm == store->region ? ir_operand(store, 1) : old);
  store->operands[1] = ir_add_result(context->module, branch, old->type);
  builder = builder_after(context->module, branch);
  move_inst(&builder, store);
  return remark_done(context, branch, "stored in every round, so as not to branch on data");
}

bool even_out_stores(PassContext *context, Inst *loop) {
  if (loop->op != OP_FOR || loop->flags & IS_WIDE_ENOUGH ||
      region_size(ir_body(loop), WAVEFRONT_SIZE) > WAVEFRONT_SIZE || contains_loop(ir_body(loop)))
    return false;
  bool changed = false;
  EACH_NESTED_INST (inst, ir_body(loop))
    if (inst->op == OP_IF) changed |= even_out(context, loop, inst);
  return changed;
}
