// The interpreter walks the region tree as the program would. A jump is handed up from region to
// region until it reaches the construct that it names.
#include "opt/interpreter.h"

#include "analysis/polynomial.h"

// How deep an expression that was never run is worked out on demand.
enum { DEMAND_DEPTH = 6, FEW_VALUES = 8 };

Interpreter new_interpreter(Module *module, Arena *arena, Domain *domain, void *state,
                            int64_t steps) {
  return (Interpreter){module, domain, state, {.arena = arena}, steps, false};
}

void bind_value(Interpreter *interpreter, const Inst *inst, Value value) {
  Value *slot = map_get(&interpreter->values, inst);
  if (!slot)
    map_put(&interpreter->values, inst, slot = ARENA_NEW(interpreter->values.arena, Value));
  *slot = value;
}

// ---- Arithmetic.

static Value value_of_constant(const Inst *constant) {
  bool is_scalar_integer = ir_is_integer(constant->type) && constant->type->kind != IR_VECTOR;
  return is_scalar_integer ? known_number(constant->integer) : UNKNOWN_VALUE;
}

static Value compute_binary(const Inst *inst, int64_t left, int64_t right) {
  Arithmetic arithmetic = opcode_info[inst->op].arithmetic;
  int64_t result;
  return arithmetic && evaluate_integers(arithmetic, ir_bit_width(ir_operand(inst, 0)->type), left,
                                         right, &result)
             ? known_number(result)
             : UNKNOWN_VALUE;
}

static Value find_value(Interpreter *interpreter, const Inst *inst, int depth);

static Value compute(Interpreter *interpreter, const Inst *inst, int depth) {
  if (inst->type->kind == IR_VECTOR) return UNKNOWN_VALUE;
  Value left = find_value(interpreter, ir_operand(inst, 0), depth);
  if (inst->op == OP_SELECT)
    return left.kind == VALUE_NUMBER
               ? find_value(interpreter, ir_operand(inst, left.number ? 1 : 2), depth)
               : UNKNOWN_VALUE;
  if (inst->operand_count == 1)
    return inst->op == OP_ZEXT && ir_operand(inst, 0)->type == &ir_bool ? left : UNKNOWN_VALUE;

  Value right = find_value(interpreter, ir_operand(inst, 1), depth);
  if (right.kind != VALUE_NUMBER) return UNKNOWN_VALUE;
  if (left.kind == VALUE_ADDRESS && (is_subscript(inst))) {
    left.number += right.number * scalar_count(inst->type->element);
    return left;
  }
  return left.kind == VALUE_NUMBER ? compute_binary(inst, left.number, right.number)
                                   : UNKNOWN_VALUE;
}

static Value find_value(Interpreter *interpreter, const Inst *inst, int depth) {
  if (is_constant(inst)) return value_of_constant(inst);
  if (inst->op == OP_GLOBAL) return (Value){VALUE_ADDRESS, 0, inst};
  const Value *bound = map_get(&interpreter->values, inst);
  if (bound) return *bound;
  return depth && ir_has_trait(inst, IS_PURE) ? compute(interpreter, inst, depth - 1)
                                              : UNKNOWN_VALUE;
}

Value value_of(Interpreter *interpreter, const Inst *inst) {
  return find_value(interpreter, inst, DEMAND_DEPTH);
}

static Value load_constant(Interpreter *interpreter, const Inst *load) {
  Value address = operand_value(interpreter, load, 0);
  const Inst *root = address.symbol;
  if (address.kind != VALUE_ADDRESS || !root->variable->is_constant || address.number < 0 ||
      address.number >= scalar_count(root->variable->type) ||
      load->type != ir_innermost_type(root->variable->type))
    return UNKNOWN_VALUE;
  return value_of_constant(
      initial_element(interpreter->module, root->variable, (uint32_t)address.number));
}

// ---- Control.

// All at once, as a loop's params need.
static void pass_values(Interpreter *interpreter, const Inst *inst) {
  uint32_t count = inst->operand_count;
  Value few[FEW_VALUES];
  Value *values = count <= FEW_VALUES ? few : ARENA_ARRAY(interpreter->values.arena, Value, count);
  for (uint32_t i = 0; i < count; i++) values[i] = operand_value(interpreter, inst, i);
  for (uint32_t i = 0; i < count; i++)
    bind_value(interpreter, receivers_of(inst).items[i], values[i]);
  interpreter->steps_left -= count / FEW_VALUES;
}

static int64_t needed_number(Interpreter *interpreter, const Inst *inst) {
  Value value = value_of(interpreter, inst);
  interpreter->is_stuck |= value.kind != VALUE_NUMBER;
  return value.number;
}

static const Inst *run_construct(Interpreter *interpreter, const Inst *inst) {
  const Region *region = ir_body(inst);
  if (inst->op == OP_IF && !needed_number(interpreter, ir_operand(inst, 0))) region = ir_else(inst);
  const Inst *jump = inst;
  do {
    if (inst->op == OP_LOOP) pass_values(interpreter, jump);
    jump = run_region(interpreter, region);
    if (!jump || jump->target != inst) return jump;
  } while (jump->op == OP_REPEAT);
  pass_values(interpreter, jump);
  return nullptr;
}

static const Inst *run_inst(Interpreter *interpreter, const Inst *inst) {
  interpreter->is_stuck |=
      --interpreter->steps_left < 0 || inst->op == OP_UNREACHABLE || inst->op == OP_FOR;
  if (interpreter->is_stuck) return nullptr;
  if (ir_has_trait(inst, IS_TERMINATOR)) return inst;
  if (ir_has_trait(inst, IS_CONSTRUCT)) return run_construct(interpreter, inst);

  Value value = ir_has_trait(inst, IS_PURE) ? compute(interpreter, inst, DEMAND_DEPTH)
                : inst->op == OP_LOAD       ? load_constant(interpreter, inst)
                                            : UNKNOWN_VALUE;
  if (value.kind == VALUE_UNKNOWN) value = interpreter->domain(interpreter, inst);
  bind_value(interpreter, inst, value);
  return nullptr;
}

const Inst *run_region(Interpreter *interpreter, const Region *region) {
  const Inst *jump = nullptr;
  for (const Inst *inst = region->first; !jump && !interpreter->is_stuck; inst = inst->next)
    jump = run_inst(interpreter, inst);
  return jump;
}
