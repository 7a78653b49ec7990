// Shifts: division by a power of two whose exponent is known only at run time.
//
//   x / (1 << k)        becomes   (x + bias) >> k,   where the bias rounds a negative x towards
//   zero x / (1 << k) % 16   becomes   |x| >> k & 15,     with the sign of x
//
// Such divisors come from tables of powers and from closed forms. 1 << 31 is a negative one.
#include "opt/formulas.h"
#include "opt/pass.h"

// The exponent, or NULL. A choice of zero can be left out, since dividing by that is undefined.
static Inst *exponent_of_divisor(const Inst *inst) {
  if (!ir_has_trait(inst, MAY_TRAP) || inst->type != &ir_int) return NULL;
  const Inst *divisor = ir_operand(inst, 1);
  if (divisor->op == OP_SELECT && is_integer(ir_operand(divisor, 2), 0))
    divisor = ir_operand(divisor, 1);
  return divisor->op == OP_SHL && is_integer(ir_operand(divisor, 0), 1) ? ir_operand(divisor, 1)
                                                                        : NULL;
}

static bool gives_positive_power(PassContext *context, const Inst *exponent) {
  return range_is_within(range_of(get_ranges(context), exponent), 0, INT_BITS - 2);
}

static Inst *build_negated_if_negative(Builder *builder, Inst *value, Inst *model) {
  return build_select(builder, build_with_constant(builder, OP_LT, model, 0),
                      build_negated(builder, value), value);
}

static Inst *divide_by_power(PassContext *context, const Inst *inst, Builder *builder) {
  Inst *exponent = exponent_of_divisor(inst);
  if (!exponent) return NULL;
  Inst *dividend = ir_operand(inst, 0);
  bool gives_quotient = inst->op == OP_DIV || inst->op == OP_UDIV;
  Inst *power = build_binary(builder, OP_SHL, build_int(builder, 1), exponent);
  Inst *mask = build_with_constant(builder, OP_SUB, power, 1);
  if (inst->op == OP_UDIV || inst->op == OP_UREM ||
      range_is_not_negative(range_of_operand(get_ranges(context), inst, 0)))
    return gives_quotient ? build_binary(builder, OP_USHR, dividend, exponent)
                          : build_binary(builder, OP_AND, dividend, mask);

  Inst *sign = build_with_constant(builder, OP_SHR, dividend, INT_BITS - 1);
  Inst *bias = build_binary(builder, OP_AND, sign, mask);
  Inst *biased = build_binary(builder, OP_ADD, dividend, bias);
  if (!gives_quotient)
    return build_binary(builder, OP_SUB, build_binary(builder, OP_AND, biased, mask), bias);
  Inst *quotient = build_binary(builder, OP_SHR, biased, exponent);
  return gives_positive_power(context, exponent)
             ? quotient
             : build_negated_if_negative(builder, quotient, power);
}

// Also takes the last bit of a quotient, which is how `% 2 == 0` is tested.
static Inst *take_digit(PassContext *context, const Inst *inst, Builder *builder) {
  Inst *quotient;
  int64_t constant;
  bool is_digit =
      match_with_constant(inst, OP_REM, &quotient, &constant) && is_power_of_two(constant);
  bool is_bit = match_with_constant(inst, OP_AND, &quotient, &constant) && constant == 1;
  if ((!is_digit && !is_bit) || quotient->op != OP_DIV) return NULL;
  Inst *dividend = ir_operand(quotient, 0), *exponent = exponent_of_divisor(quotient);
  if (!exponent || !gives_positive_power(context, exponent)) return NULL;
  Inst *shifted = build_binary(builder, OP_USHR, build_magnitude(builder, dividend), exponent);
  Inst *digit = build_with_constant(builder, OP_AND, shifted, is_bit ? 1 : constant - 1);
  return is_bit ? digit : build_negated_if_negative(builder, digit, dividend);
}

static bool is_even_multiple(const Inst *value, Opcode op) {
  Inst *left;
  int64_t constant;
  return match_with_constant(value, op, &left, &constant) && constant % 2 == 0;
}

// An earlier value that is odd just when this one is.
static Inst *source_of_parity(Inst *value) {
  for (int depth = 0; depth < INT_BITS; depth++) {
    if (is_even_multiple(value, OP_REM) ||
        (value->op == OP_ADD && is_even_multiple(ir_operand(value, 1), OP_MUL)))
      value = ir_operand(value, 0);
    else if (value->op == OP_ADD && is_even_multiple(ir_operand(value, 0), OP_MUL))
      value = ir_operand(value, 1);
    else
      break;
  }
  return value;
}

// The same, and from before a loop whose rounds keep the parity.
static Inst *earliest_source_of_parity(Inst *value) {
  Inst *source = source_of_parity(value);
  if (source->op != OP_PARAM || !source->owner || source->owner->op != OP_FOR ||
      is_for_index(source))
    return source;
  uint32_t place = source->position - 1;
  bool is_kept = source_of_parity(carried_next(source->owner, place)) == source;
  return is_kept ? carried_start(source->owner, place) : source;
}

// In `y + x % 2`, as rotations are spelled, only the sign may have to wait for x.
static Inst *add_last_digit(const Inst *inst, Builder *builder) {
  for (uint32_t side = 0; side < 2 && inst->op == OP_ADD && inst->type == &ir_int; side++) {
    Inst *dividend;
    int64_t base;
    if (!match_with_constant(ir_operand(inst, side), OP_REM, &dividend, &base) || base != 2)
      continue;
    Inst *bit = build_with_constant(builder, OP_AND, earliest_source_of_parity(dividend), 1);
    return build_binary(builder, OP_ADD, ir_operand(inst, !side),
                        build_negated_if_negative(builder, bit, dividend));
  }
  return NULL;
}

// Backwards, so that a digit is met before its quotient is taken apart.
static bool shift_in(PassContext *context, Region *region) {
  bool changed = false;
  EACH_INST_BACKWARDS (inst, region) {
    EACH_REGION (inner, inst) changed |= shift_in(context, inner);
    Builder builder = builder_before(context->module, inst);
    Inst *shifted = take_digit(context, inst, &builder);
    if (!shifted) shifted = divide_by_power(context, inst, &builder);
    if (!shifted) shifted = add_last_digit(inst, &builder);
    if (!shifted) continue;
    changed = remark_done(context, inst, "replaced a division by a power of two with shifts");
    ir_replace(inst, shifted);
  }
  return changed;
}

bool divide_by_shifting(PassContext *context, Function *function) {
  return shift_in(context, &function->body);
}
