// A variable is an array of ints, in which a float is held as its bits.
#include "opt/concrete.h"

// Setting this many scalars at once counts as one step.
enum { SCALARS_PER_STEP = 16 };

int32_t *track_variable(Interpreter *interpreter, const Inst *root) {
  Concrete *concrete = interpreter->state;
  const Variable *variable = root->variable;
  const IrType *scalar = ir_innermost_type(variable->type);
  if ((scalar != &ir_int && scalar != &ir_float) || scalar_count(variable->type) > LARGEST_TABLE)
    return NULL;
  interpreter->steps_left -= scalar_count(variable->type) / SCALARS_PER_STEP;
  int32_t *scalars = ARENA_ARRAY(concrete->contents.arena, int32_t, scalar_count(variable->type));
  VECTOR_EACH (InitialValue, initial, variable->initial) scalars[initial->index] = initial->bits;
  map_put(&concrete->contents, root, scalars);
  return scalars;
}

static Value pass_over(Interpreter *interpreter, const Inst *inst) {
  const Concrete *concrete = interpreter->state;
  if (!concrete->table || concrete->call_depth) return get_stuck(interpreter);
  if (ir_has_trait(inst, IS_PURE)) return UNKNOWN_VALUE;
  Footprint footprint = footprint_of(concrete->memory, inst);
  objects_add(&footprint.reads, footprint.writes);
  return objects_overlap(footprint.reads, objects_of(concrete->memory, concrete->table))
             ? get_stuck(interpreter)
             : UNKNOWN_VALUE;
}

// A stretch of a tracked variable.
typedef struct {
  int32_t *scalars; // NULL if it is not one
  bool *was_read;   // NULL outside the table
} Span;

static Span find_span(Interpreter *interpreter, const Inst *inst, uint32_t position,
                      int64_t count) {
  const Concrete *concrete = interpreter->state;
  Value address = operand_value(interpreter, inst, position);
  if (address.kind != VALUE_ADDRESS) return (Span){0};
  const Inst *root = address.symbol;
  int32_t *scalars = map_get(&concrete->contents, root);
  if (!scalars && root->op == OP_GLOBAL && root->variable->is_constant && position)
    scalars = track_variable(interpreter, root);
  if (!scalars || address.number < 0 || address.number + count > scalar_count(root->variable->type))
    return (Span){0};
  return (Span){scalars + address.number,
                root == concrete->table ? concrete->was_read + address.number : NULL};
}

static int32_t read_scalar(Span span, int64_t index) {
  if (span.was_read) span.was_read[index] = true;
  return span.scalars[index];
}

static void write_scalar(Interpreter *interpreter, Span span, int64_t index, int32_t bits) {
  interpreter->is_stuck |= span.was_read && span.was_read[index] && span.scalars[index] != bits;
  span.scalars[index] = bits;
}

static Value access_scalar(Interpreter *interpreter, const Inst *inst) {
  Span span = find_span(interpreter, inst, 0, 1);
  if (!span.scalars || inst->type->kind == IR_VECTOR) return pass_over(interpreter, inst);
  if (inst->op == OP_LOAD) return known_number(read_scalar(span, 0));
  Value value = operand_value(interpreter, inst, 1);
  if (value.kind != VALUE_NUMBER) return get_stuck(interpreter);
  write_scalar(interpreter, span, 0, (int32_t)value.number);
  return UNKNOWN_VALUE;
}

static Value clear_or_copy(Interpreter *interpreter, const Inst *inst) {
  Value bytes = operand_value(interpreter, inst, inst->operand_count - 1);
  int64_t count = bytes.number / (int64_t)sizeof(int32_t);
  Span to = find_span(interpreter, inst, 0, count), from = {0};
  if (!to.scalars) return pass_over(interpreter, inst);
  if (inst->op == OP_COPY) from = find_span(interpreter, inst, 1, count);
  if (bytes.kind != VALUE_NUMBER || (inst->op == OP_COPY && !from.scalars))
    return get_stuck(interpreter);
  interpreter->steps_left -= count / SCALARS_PER_STEP;
  for (int64_t i = 0; i < count; i++)
    write_scalar(interpreter, to, i, from.scalars ? read_scalar(from, i) : 0);
  return UNKNOWN_VALUE;
}

static Value call(Interpreter *interpreter, const Inst *inst) {
  Concrete *concrete = interpreter->state;
  bool is_known = !inst->callee->is_external;
  for (uint32_t i = 0; i < inst->operand_count; i++)
    is_known &= operand_value(interpreter, inst, i).kind != VALUE_UNKNOWN;
  if (!is_known) return pass_over(interpreter, inst);
  if (!concrete->call_depth && concrete->table) {
    Footprint footprint = footprint_of(concrete->memory, inst);
    if (has_side_effects(&footprint)) return pass_over(interpreter, inst);
  }
  concrete->call_depth++;
  Value result = run_call(interpreter, inst);
  concrete->call_depth--;
  return result;
}

// Each declaration that is run makes a new variable, so the frames of a recursion stay apart.
static Value declare(Interpreter *interpreter, const Inst *alloca) {
  Concrete *concrete = interpreter->state;
  if (concrete->table && !concrete->call_depth) return (Value){VALUE_ADDRESS, 0, alloca};
  Inst *instance = ARENA_NEW(concrete->contents.arena, Inst);
  *instance = *alloca;
  track_variable(interpreter, instance);
  return (Value){VALUE_ADDRESS, 0, instance};
}

static Value concrete_domain(Interpreter *interpreter, const Inst *inst) {
  switch (inst->op) {
  case OP_ALLOCA: return declare(interpreter, inst);
  case OP_LOAD:
  case OP_STORE: return access_scalar(interpreter, inst);
  case OP_CLEAR:
  case OP_COPY: return clear_or_copy(interpreter, inst);
  case OP_CALL: return call(interpreter, inst);
  default: return pass_over(interpreter, inst);
  }
}

Interpreter start_concrete_run(PassContext *context, Concrete *concrete, int64_t steps) {
  Map empty = {.arena = context->scratch};
  *concrete = (Concrete){.memory = get_memory(context), .contents = empty};
  return new_interpreter(context->module, context->scratch, concrete_domain, concrete, steps);
}
