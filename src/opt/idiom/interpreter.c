// The interpreter walks the region tree as the program would. A jump is handed up from region to
// region until it reaches the construct that it names.
#include "opt/interpreter.h"

#include "ir/polynomial.h"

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

static Value value_of_float(float real) {
  return known_number((int32_t)bits_of_float(real));
}

static Value value_of_constant(const Inst *constant) {
  if (constant->type == &ir_float) return value_of_float((float)constant->real);
  bool is_scalar_integer = ir_is_integer(constant->type) && constant->type->kind != IR_VECTOR;
  return is_scalar_integer ? known_number(constant->integer) : UNKNOWN_VALUE;
}

static Value compute_unary(const Inst *inst, int64_t operand) {
  const IrType *from = ir_operand(inst, 0)->type;
  unsigned bits = ir_bit_width(from);
  uint64_t word = unsigned_integer(operand, bits);
  int32_t truncated;
  switch (inst->op) {
  case OP_ZEXT: return known_number((int64_t)word);
  case OP_SEXT: return known_number(from == &ir_bool ? -operand : operand);
  case OP_TRUNC: return known_number(wrap_integer(word, ir_bit_width(inst->type)));
  case OP_BITCAST:
  case OP_FREEZE: return known_number(operand);
  case OP_COUNT_ONES: return known_number(__builtin_popcountll(word));
  case OP_LEADING_ZEROS: return known_number(word ? __builtin_clzll(word) - (64 - bits) : bits);
  case OP_FNEG: return value_of_float(-float_of_bits((uint32_t)operand));
  case OP_TO_FLOAT: return inst->type == &ir_float ? value_of_float((float)operand) : UNKNOWN_VALUE;
  case OP_TO_INT:
    return float_to_int(float_of_bits((uint32_t)operand), &truncated) ? known_number(truncated)
                                                                      : UNKNOWN_VALUE;
  default: return UNKNOWN_VALUE;
  }
}

static Value compute_binary(const Inst *inst, int64_t left, int64_t right) {
  Arithmetic arithmetic = opcode_info[inst->op].arithmetic;
  if (!arithmetic) return UNKNOWN_VALUE;
  if (ir_has_trait(inst, ON_FLOATS)) {
    float real =
        evaluate_floats(arithmetic, float_of_bits((uint32_t)left), float_of_bits((uint32_t)right));
    if (inst->type == &ir_bool) return known_number(real != 0);
    return __builtin_isnan(real) ? UNKNOWN_VALUE : value_of_float(real); // targets differ in NaNs
  }
  int64_t result;
  unsigned bits = ir_bit_width(ir_operand(inst, 0)->type);
  return evaluate_integers(arithmetic, bits, left, right, &result) ? known_number(result)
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
  if (inst->op == OP_BITCAST && left.kind == VALUE_ADDRESS && !left.number) return left;
  if (inst->operand_count == 1)
    return left.kind == VALUE_NUMBER ? compute_unary(inst, left.number) : UNKNOWN_VALUE;

  Value right = find_value(interpreter, ir_operand(inst, 1), depth);
  if (right.kind != VALUE_NUMBER) return UNKNOWN_VALUE;
  if (left.kind == VALUE_ADDRESS && (inst->op == OP_ELEMENT || inst->op == OP_OFFSET)) {
    left.number += right.number * scalar_count(inst->type->element);
    return left;
  }
  return left.kind == VALUE_NUMBER ? compute_binary(inst, left.number, right.number)
                                   : UNKNOWN_VALUE;
}

static Value find_value(Interpreter *interpreter, const Inst *inst, int depth) {
  if (is_constant(inst)) return value_of_constant(inst);
  const Value *bound = map_get(&interpreter->values, inst);
  if (bound) return *bound;
  if (is_variable(inst)) return (Value){VALUE_ADDRESS, 0, inst};
  return depth && ir_has_trait(inst, IS_PURE) ? compute(interpreter, inst, depth - 1)
                                              : UNKNOWN_VALUE;
}

Value value_of(Interpreter *interpreter, const Inst *inst) {
  return find_value(interpreter, inst, DEMAND_DEPTH);
}

static Value load_constant(Interpreter *interpreter, const Inst *load) {
  Value address = operand_value(interpreter, load, 0);
  const Inst *root = address.symbol;
  if (address.kind != VALUE_ADDRESS || root->op != OP_GLOBAL || !root->variable->is_constant ||
      address.number < 0 || address.number >= scalar_count(root->variable->type) ||
      load->type != ir_innermost_type(root->variable->type))
    return UNKNOWN_VALUE;
  return value_of_constant(
      initial_element(interpreter->module, root->variable, (uint32_t)address.number));
}

// ---- Control.

// Binds `targets` to the operands from `first` on, all at once as a loop's params need.
static void pass_values(Interpreter *interpreter, const Inst *inst, uint32_t first,
                        Inst *const *targets) {
  uint32_t count = inst->operand_count - first;
  Value few[FEW_VALUES];
  Value *values = count <= FEW_VALUES ? few : ARENA_ARRAY(interpreter->values.arena, Value, count);
  for (uint32_t i = 0; i < count; i++) values[i] = operand_value(interpreter, inst, first + i);
  for (uint32_t i = 0; i < count; i++) bind_value(interpreter, targets[i], values[i]);
  interpreter->steps_left -= count / FEW_VALUES;
}

static int64_t needed_number(Interpreter *interpreter, const Inst *inst) {
  Value value = value_of(interpreter, inst);
  interpreter->is_stuck |= value.kind != VALUE_NUMBER;
  return value.number;
}

static void run_for(Interpreter *interpreter, const Inst *loop) {
  int64_t index = needed_number(interpreter, for_first(loop));
  int64_t limit = needed_number(interpreter, for_limit(loop));
  interpreter->is_stuck |= limit - index > interpreter->steps_left;
  Inst *const *carried = loop->construct->params.items + 1;
  pass_values(interpreter, loop, 2, carried);
  for (; index < limit && !interpreter->is_stuck; index++) {
    bind_value(interpreter, for_index(loop), known_number(index));
    const Inst *repeat = run_region(interpreter, ir_body(loop));
    if (repeat) pass_values(interpreter, repeat, 0, carried);
  }
  for (uint32_t i = 0; i < carried_count(loop); i++)
    bind_value(interpreter, result_of(loop, i), value_of(interpreter, carried[i]));
}

static const Inst *run_construct(Interpreter *interpreter, const Inst *inst) {
  const Region *region = ir_body(inst);
  if (inst->op == OP_IF && !needed_number(interpreter, ir_operand(inst, 0))) region = ir_else(inst);
  const Inst *jump = inst;
  do {
    if (inst->op == OP_LOOP) pass_values(interpreter, jump, 0, inst->construct->params.items);
    jump = run_region(interpreter, region);
    if (!jump || jump->target != inst) return jump;
  } while (jump->op == OP_REPEAT);
  pass_values(interpreter, jump, 0, inst->construct->results.items);
  return NULL;
}

const Inst *run_inst(Interpreter *interpreter, const Inst *inst) {
  interpreter->is_stuck |= --interpreter->steps_left < 0 || inst->op == OP_UNREACHABLE;
  if (interpreter->is_stuck) return NULL;
  if (ir_has_trait(inst, IS_TERMINATOR)) return inst;
  if (inst->op == OP_FOR) {
    run_for(interpreter, inst);
    return NULL;
  }
  if (ir_has_trait(inst, IS_CONSTRUCT)) return run_construct(interpreter, inst);

  Value value = ir_has_trait(inst, IS_PURE) ? compute(interpreter, inst, DEMAND_DEPTH)
                : inst->op == OP_LOAD       ? load_constant(interpreter, inst)
                                            : UNKNOWN_VALUE;
  if (value.kind == VALUE_UNKNOWN) value = interpreter->domain(interpreter, inst);
  bind_value(interpreter, inst, value);
  return NULL;
}

const Inst *run_region(Interpreter *interpreter, const Region *region) {
  const Inst *jump = NULL;
  for (const Inst *inst = region->first; !jump && !interpreter->is_stuck; inst = inst->next)
    jump = run_inst(interpreter, inst);
  return jump;
}

Value run_call(Interpreter *interpreter, const Inst *call) {
  Interpreter callee = *interpreter;
  callee.values = (Map){.arena = interpreter->values.arena};
  for (uint32_t i = 0; i < call->operand_count; i++)
    bind_value(&callee, call->callee->params.items[i], operand_value(interpreter, call, i));
  const Inst *end = run_region(&callee, &call->callee->body);
  interpreter->steps_left = callee.steps_left;
  interpreter->is_stuck = callee.is_stuck;
  return end && end->operand_count ? operand_value(&callee, end, 0) : UNKNOWN_VALUE;
}
