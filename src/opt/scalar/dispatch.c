// Keeps the jumps of an interpreted program as branches.
//
//   while (1) { op = code[pc]; if (op == 0) ...; else if (op == 5) pc = r[a] < r[b] ? c : pc + 1; }
//
// As a select, the choice makes the next fetch wait for the interpreted program's data. A branch is
// predicted as well as that program's own would be, and lets the fetch run ahead.
#include "opt/pass.h"

static const Inst *tested_value(const Inst *inst) {
  const Inst *condition = inst->op == OP_IF ? ir_operand(inst, 0) : NULL;
  bool is_case = condition && condition->op == OP_EQ && is_constant(ir_operand(condition, 1));
  return is_case ? ir_operand(condition, 0) : NULL;
}

// Whether this heads a chain of tests of one value from memory.
static bool is_dispatch(const Inst *branch) {
  const Inst *subject = tested_value(branch);
  if (!subject || subject->op != OP_LOAD) return false;
  int cases = 1;
  EACH_NESTED_INST (inst, ir_else(branch)) cases += tested_value(inst) == subject;
  return cases >= SHORTEST_CHAIN;
}

// Follows a value back through the results of the chain.
static bool mark_choices(Inst *value, const Inst *dispatch) {
  if (value->op == OP_SELECT && is_inside(value, dispatch)) {
    bool is_new = !(value->flags & IS_PREDICTABLE);
    value->flags |= IS_PREDICTABLE;
    return is_new;
  }
  if (value->op != OP_RESULT || value->owner->op != OP_IF ||
      (value->owner != dispatch && !is_inside(value->owner, dispatch)))
    return false;
  bool changed = false;
  EACH_REGION (arm, value->owner)
    if (ends_normally(arm) && ir_operand(arm->last, value->position)->region == arm)
      changed |= mark_choices(ir_operand(arm->last, value->position), dispatch);
  return changed;
}

bool predict_dispatch(PassContext *context, Inst *loop) {
  bool changed = false;
  for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next)
    if (is_dispatch(inst))
      VECTOR_EACH (Inst *, result, inst->construct->results) changed |= mark_choices(*result, inst);
  return changed && remark_done(context, loop, "kept the jumps of this interpreter as branches");
}
