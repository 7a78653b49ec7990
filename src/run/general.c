// Any instruction that has no step of its own, done lane by lane from its opcode and its types.
// These are the rare ones, and those that only the optimiser makes.
#include "run/machine.h"

#include <math.h>

typedef struct {
  Machine *machine;
  const Inst *inst;
  const Word *operands[3];
  Word *result;
} Operation;

static const IrType *operand_type(const Operation *operation, uint32_t position) {
  return ir_operand(operation->inst, position)->type;
}

// A scalar stands for itself in every lane.
static Word operand(const Operation *operation, uint32_t position, uint32_t lane) {
  return operation
      ->operands[position][operand_type(operation, position)->kind == IR_VECTOR ? lane : 0];
}

// ---- Arithmetic.

static double real_of(const IrType *type, Word word) {
  return ir_lane_type(type) == &ir_float ? float_of_word(word) : double_of_word(word);
}

static Word word_of_real(const IrType *type, double real) {
  return ir_lane_type(type) == &ir_float ? word_of_float((float)real) : word_of_double(real);
}

// A double has over twice the digits of a float, so rounding twice gives what rounding once does.
static Word on_reals(const Inst *inst, double left, double right) {
  switch (inst->op) {
  case OP_FADD: return word_of_real(inst->type, left + right);
  case OP_FSUB: return word_of_real(inst->type, left - right);
  case OP_FMUL: return word_of_real(inst->type, left * right);
  case OP_FDIV: return word_of_real(inst->type, left / right);
  case OP_FNEG: return word_of_real(inst->type, -left);
  case OP_SQUARE_ROOT: return word_of_real(inst->type, sqrt(left));
  case OP_FEQ: return left == right;
  case OP_FNE: return left != right;
  case OP_FLT: return left < right;
  case OP_FLE: return left <= right;
  case OP_FGT: return left > right;
  case OP_FGE: return left >= right;
  default: abort();
  }
}

static bool on_integers(Machine *machine, Opcode op, const IrType *type, Word left, Word right,
                        Word *result) {
  if (evaluate_integers(opcode_info[op].arithmetic, ir_bit_width(type), left, right, result))
    return true;
  *result = 0;
  return !(opcode_info[op].traits & MAY_TRAP) || crash_in_division(machine, right);
}

static Word converted(const Inst *inst, const IrType *from, Word word) {
  unsigned bits = ir_bit_width(from);
  uint64_t pattern = unsigned_integer(word, bits);
  Word number = bits == 1 ? -word : word;
  switch (inst->op) {
  case OP_ZEXT: return (Word)pattern;
  case OP_SEXT:
  case OP_TRUNC: return wrap_integer((uint64_t)number, ir_bit_width(inst->type));
  case OP_TO_FLOAT:
    return ir_lane_type(inst->type) == &ir_float ? word_of_float((float)number)
                                                 : word_of_double((double)number);
  case OP_TO_INT: return truncated(real_of(from, word), ir_bit_width(inst->type));
  case OP_TO_DOUBLE: return word_of_double(real_of(from, word));
  case OP_COUNT_ONES: return __builtin_popcountll(pattern);
  case OP_LEADING_ZEROS: return pattern ? __builtin_clzll(pattern) - (64 - bits) : bits;
  default: abort();
  }
}

// The lanes of both types lie end to end, the first in the lowest bits.
static Word recast_lane(const Operation *operation, uint32_t lane) {
  unsigned from = ir_bit_width(operand_type(operation, 0)),
           to = ir_bit_width(operation->inst->type);
  uint64_t pattern = 0;
  for (unsigned done = 0; done < to; done += from) {
    unsigned bit = lane * to + done;
    pattern |= unsigned_integer(operation->operands[0][bit / from], from) >> bit % from << done;
  }
  return wrap_integer(pattern, to);
}

// ---- Lanes.

static Word shuffled_lane(const Operation *operation, uint32_t lane) {
  uint32_t length = operand_type(operation, 0)->length,
           from = (uint32_t)operation->inst->lanes[lane];
  return from < 2 * length ? operand(operation, from / length, from % length) : 0;
}

static Word reduced(const Operation *operation) {
  const Inst *inst = operation->inst;
  Word total = operand(operation, 0, 0);
  for (uint32_t lane = 1; lane < operand_type(operation, 0)->length; lane++)
    on_integers(operation->machine, inst->op == OP_REDUCE ? inst->combine : OP_ADD, inst->type,
                total, operand(operation, 0, lane), &total);
  return total;
}

static bool compute_lane(const Operation *operation, uint32_t lane) {
  const Inst *inst = operation->inst;
  const IrType *type = operand_type(operation, 0);
  Word first = operand(operation, 0, lane);
  Word second = inst->operand_count > 1 ? operand(operation, 1, lane) : 0;
  Word *result = &operation->result[lane];
  switch (inst->op) {
  case OP_FREEZE:
  case OP_OPAQUE:
  case OP_SPLAT: *result = first; break;
  case OP_SELECT: *result = first ? second : operand(operation, 2, lane); break;
  case OP_INSERT: *result = operand(operation, 2, 0) == lane ? second : first; break;
  case OP_EXTRACT: *result = operand(operation, 0, (uint32_t)second % type->length); break;
  case OP_SHUFFLE: *result = shuffled_lane(operation, lane); break;
  case OP_BITCAST: *result = recast_lane(operation, lane); break;
  case OP_COUNT_LANES:
  case OP_REDUCE: *result = reduced(operation); break;
  default:
    if (ir_has_trait(inst, ON_FLOATS))
      *result = on_reals(inst, real_of(type, first), real_of(type, second));
    else if (inst->operand_count == 1)
      *result = converted(inst, type, first);
    else
      return on_integers(operation->machine, inst->op, type, first, second, result);
  }
  return true;
}

// ---- Memory.

static bool access_lane(const Operation *operation, const IrType *type, uint32_t lane) {
  const Inst *inst = operation->inst;
  bool is_masked = inst->op != OP_LOAD && inst->op != OP_STORE;
  bool is_on = !is_masked || operand(operation, inst->operand_count - 1, lane);
  uint64_t index = inst->op == OP_GATHER ? (uint64_t)operand(operation, 1, lane) : lane;
  Word address = (Word)((uint64_t)operand(operation, 0, 0) + index * type->size);
  if (ir_has_trait(inst, WRITES_MEMORY))
    return !is_on || store_word(operation->machine, address, type, operand(operation, 1, lane));
  operation->result[lane] = 0;
  return !is_on || load_word(operation->machine, address, type, &operation->result[lane]);
}

static bool combine_in_memory(const Operation *operation) {
  Machine *machine = operation->machine;
  const IrType *type = operand_type(operation, 1);
  Word address = operand(operation, 0, 0), word;
  return load_word(machine, address, type, &word) &&
         on_integers(machine, operation->inst->combine, type, word, operand(operation, 1, 0),
                     &word) &&
         store_word(machine, address, type, word);
}

static bool clear_or_copy(const Operation *operation) {
  Machine *machine = operation->machine;
  uint64_t size = (uint64_t)operand(operation, operation->inst->operand_count - 1, 0);
  if (!size) return true;
  char *to = writable(machine, operand(operation, 0, 0), size);
  if (!to || !spend_steps(machine, size / BYTES_PER_STEP)) return false;
  if (operation->inst->op == OP_CLEAR) return memset(to, 0, (size_t)size);
  const char *from = readable(machine, operand(operation, 1, 0), size);
  return from && memmove(to, from, (size_t)size);
}

bool do_general_step(Machine *machine, Word *registers) {
  const Step *step = machine->step;
  const Inst *inst = step->inst;
  Word *result = registers + step->result;
  Operation operation = {machine,
                         inst,
                         {registers + step->left, registers + step->right, registers + step->third},
                         result};
  if (inst->op == OP_CLEAR || inst->op == OP_COPY) return clear_or_copy(&operation);
  if (inst->op == OP_ATOMIC) return combine_in_memory(&operation);

  const IrType *type = ir_has_trait(inst, WRITES_MEMORY) ? operand_type(&operation, 1) : inst->type;
  bool is_access = ir_has_trait(inst, READS_MEMORY | WRITES_MEMORY);
  for (uint32_t lane = 0; lane < lane_count(type); lane++)
    if (!(is_access ? access_lane(&operation, ir_lane_type(type), lane)
                    : compute_lane(&operation, lane)))
      return false;
  return spend_steps(machine, (uint64_t)lane_count(type) * STEPS_PER_LANE);
}
