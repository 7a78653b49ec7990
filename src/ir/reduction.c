// Follows the running value through the loop. Wherever paths meet, it must arrive on all of them.
#include "ir/reduction.h"

#include "ir/edit.h"

enum { UNSEEN, IS_RUNNING, IS_OTHER };

typedef struct {
  Map state;
  Opcode combine;
} Chain;

static bool is_running(const Chain *chain, const Inst *value) {
  return map_get_number(&chain->state, value) == IS_RUNNING;
}

// The operands from `skipped` on flow into the values from `first` on.
static bool flow_into(Chain *chain, const Inst *inst, uint32_t skipped, InstList values,
                      uint32_t first) {
  for (uint32_t i = first; i < values.count; i++) {
    intptr_t state =
        is_running(chain, ir_operand(inst, i - first + skipped)) ? IS_RUNNING : IS_OTHER;
    intptr_t known = map_get_number(&chain->state, values.items[i]);
    if (known != UNSEEN && known != state) return false;
    map_put_number(&chain->state, values.items[i], state);
  }
  return true;
}

static bool extends_chain(Chain *chain, const Inst *inst) {
  uint32_t running = 0; // a bit for each of the first operands
  for (uint32_t i = 0; i < inst->operand_count; i++)
    if (is_running(chain, ir_operand(inst, i))) running |= 1U << (i < 3 ? i : 3);
  if (!running) return true;
  map_put_number(&chain->state, inst, IS_RUNNING);
  if (inst->op == OP_SELECT) return running == 6;

  Opcode op = inst->op == OP_SUB && running == 1 ? OP_ADD : inst->op;
  if (!(opcode_info[op].traits & IS_COMMUTATIVE) || ir_has_trait(inst, IS_COMPARISON) ||
      running == 3 || (chain->combine != NOT_A_REDUCTION && chain->combine != op))
    return false;
  chain->combine = op;
  return true;
}

static bool follows_chain(Chain *chain, const Inst *inst) {
  switch (inst->op) {
  case OP_EXIT: return flow_into(chain, inst, 0, inst->target->construct->results, 0);
  case OP_REPEAT:
    return flow_into(chain, inst, 0, inst->target->construct->params, inst->target->op == OP_FOR);
  case OP_LOOP: return flow_into(chain, inst, 0, inst->construct->params, 0);
  case OP_FOR:
    return !is_running(chain, for_first(inst)) && !is_running(chain, for_limit(inst)) &&
           flow_into(chain, inst, 2, inst->construct->params, 1) &&
           flow_into(chain, inst, 2, inst->construct->results, 0);
  default: return extends_chain(chain, inst);
  }
}

Opcode find_reduction(Arena *scratch, const Inst *loop, uint32_t position) {
  if (carried_param(loop, position)->type != &ir_int) return NOT_A_REDUCTION;
  Chain chain = {{.arena = scratch}, NOT_A_REDUCTION};
  for (uint32_t i = 0; i < carried_count(loop); i++)
    map_put_number(&chain.state, carried_param(loop, i), i == position ? IS_RUNNING : IS_OTHER);
  EACH_NESTED_INST (inst, ir_body(loop))
    if (!follows_chain(&chain, inst)) return NOT_A_REDUCTION;
  return chain.combine;
}

Inst *reduction_identity(Module *module, Opcode combine, const IrType *type) {
  switch (combine) {
  case OP_MUL: return ir_integer_constant(module, type, 1);
  case OP_AND: return ir_integer_constant(module, type, -1);
  case OP_MIN: return ir_integer_constant(module, type, INT32_MAX);
  case OP_MAX: return ir_integer_constant(module, type, INT32_MIN);
  default: return ir_zero(module, type);
  }
}
