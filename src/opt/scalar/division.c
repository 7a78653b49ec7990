// Lowering of division and remainder. What ranges say of the operands chooses the cheapest form:
//
//   by 1 << k                 (x + bias) >> k, where the bias rounds a negative x towards zero
//   the same, and % 16        |x| >> k & 15, with the sign of x
//   seldom past the modulus   x < m ? x : x % m, as a branch
//   few quotients             x - (x < m ? 0 : x < 2m ? m : 2m)
//   fixed in a loop           p = x * M; (p >> s) + (p < 0), with M and s worked out beforehand
//
// The third and fourth only shorten the wait, and so are for what the next round waits for.
#include "opt/formulas.h"
#include "opt/pass.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
  Context *context;
  InstList loops; // round the point reached
  bool changed;
} Divider;

static bool gives_quotient(const Inst *inst) {
  return inst->op == OP_DIV || inst->op == OP_UDIV;
}

static Range operand_range(Divider *divider, const Inst *inst, uint32_t position) {
  return range_of_operand(get_ranges(divider->context), inst, position);
}

// ---- Shifts. 1 << 31 is a negative divisor, and is left out.

static bool divides_by_power(Divider *divider, const Inst *inst) {
  const Inst *power = ir_operand(inst, 1);
  return power->op == OP_SHL && is_integer(ir_operand(power, 0), 1) &&
         range_is_not_negative(operand_range(divider, inst, 1));
}

static void take_digit(Divider *divider, Inst *inst) {
  Inst *quotient;
  int64_t base;
  if (inst->type != &ir_int || !match_with_constant(inst, OP_REM, &quotient, &base) || base <= 0 ||
      !is_power_of_two(base) || quotient->op != OP_DIV || !divides_by_power(divider, quotient))
    return;
  Builder builder = builder_before(divider->context->module, inst);
  Inst *number = ir_operand(quotient, 0), *exponent = ir_operand(ir_operand(quotient, 1), 1);
  Inst *digit = build_with_constant(
      &builder, OP_AND,
      build_binary(&builder, OP_USHR, build_magnitude(&builder, number), exponent), base - 1);
  Inst *is_negative = build_with_constant(&builder, OP_LT, number, 0);
  ir_replace(inst, build_select(&builder, is_negative, build_negated(&builder, digit), digit));
  divider->changed = true;
}

static Inst *divide_by_shifting(Divider *divider, Builder *builder, const Inst *inst) {
  if (!divides_by_power(divider, inst)) return nullptr;
  Inst *dividend = ir_operand(inst, 0), *power = ir_operand(inst, 1);
  Inst *exponent = ir_operand(power, 1), *mask = build_with_constant(builder, OP_SUB, power, 1);
  if (inst->op == OP_UDIV || inst->op == OP_UREM ||
      range_is_not_negative(operand_range(divider, inst, 0)))
    return gives_quotient(inst) ? build_binary(builder, OP_USHR, dividend, exponent)
                                : build_and(builder, dividend, mask);
  Inst *bias =
      build_and(builder, build_with_constant(builder, OP_SHR, dividend, INT_BITS - 1), mask);
  Inst *biased = build_binary(builder, OP_ADD, dividend, bias);
  return gives_quotient(inst)
             ? build_binary(builder, OP_SHR, biased, exponent)
             : build_binary(builder, OP_SUB, build_and(builder, biased, mask), bias);
}

// ---- Comparisons.

typedef struct {
  Inst *dividend;
  int64_t modulus;
  bool rounds_down; // and not towards zero
} Comparer;

static int64_t quotient_of(const Comparer *comparer, int64_t dividend) {
  return dividend / comparer->modulus - (comparer->rounds_down && dividend % comparer->modulus < 0);
}

// The multiple of the modulus, by a binary search among these quotients.
static Inst *build_multiple(Builder *builder, const Comparer *comparer, int64_t low, int64_t high) {
  if (low == high) return build_int(builder, low * comparer->modulus);
  int64_t middle = low + (high - low + 1) / 2, lowest_dividend = middle * comparer->modulus;
  if (!comparer->rounds_down && middle <= 0) lowest_dividend -= comparer->modulus - 1;
  Inst *below = build_multiple(builder, comparer, low, middle - 1),
       *above = build_multiple(builder, comparer, middle, high);
  return build_select(builder,
                      build_with_constant(builder, OP_LT, comparer->dividend, lowest_dividend),
                      below, above);
}

// The remainder r, if the value is `r < 0 ? r + m : r`; otherwise the value.
static const Inst *before_mending(const Inst *value) {
  Inst *tested, *raised;
  int64_t zero, modulus;
  bool is_mended = value->op == OP_SELECT &&
                   match_with_constant(ir_operand(value, 0), OP_LT, &tested, &zero) && !zero &&
                   match_with_constant(ir_operand(value, 1), OP_ADD, &raised, &modulus) &&
                   tested == raised && tested == ir_operand(value, 2) && tested->op == OP_REM &&
                   is_integer(ir_operand(tested, 1), modulus);
  return is_mended ? tested : value;
}

static Inst *divide_by_comparing(Divider *divider, Builder *builder, const Inst *value) {
  const Inst *division = before_mending(value);
  Comparer comparer = {.rounds_down = division != value};
  if ((division->op != OP_REM && division->op != OP_UREM) ||
      !match_with_constant(division, division->op, &comparer.dividend, &comparer.modulus) ||
      comparer.modulus <= 0 || is_power_of_two(comparer.modulus))
    return nullptr;
  Range range = operand_range(divider, division, 0);
  int64_t low = quotient_of(&comparer, range.low), high = quotient_of(&comparer, range.high);
  if (low > high || high - low >= MOST_COMPARED_QUOTIENTS ||
      (division->op == OP_UREM && range.low < 0))
    return nullptr;
  return build_binary(builder, OP_SUB, comparer.dividend,
                      build_multiple(builder, &comparer, low, high));
}

// For `(s + t) % m`, where s is carried and t is much smaller than m can be.
static Inst *divide_seldom(Divider *divider, Builder *builder, const Inst *inst) {
  Inst *sum = ir_operand(inst, 0), *modulus = ir_operand(inst, 1);
  if ((inst->op != OP_REM && inst->op != OP_UREM) || sum->op != OP_ADD ||
      (is_constant(modulus) && is_power_of_two(modulus->integer)))
    return nullptr;
  Polynomial term = polynomial_of(sum);
  double largest_term = llabs(term.constant);
  uint32_t carried = 0;
  for (const Term *part = term.terms; part < term.terms + term.count; part++) {
    Range range = range_of(get_ranges(divider->context), part->factors[0]);
    bool is_carried = part->degree == 1 && part->coefficient == 1 &&
                      part->factors[0]->op == OP_PARAM && !is_for_index(part->factors[0]);
    carried += is_carried;
    if (!is_carried)
      largest_term += part->degree > 1
                          ? INT32_MAX
                          : fmax(-(double)range.low, range.high) * (double)llabs(part->coefficient);
  }
  Range range = operand_range(divider, inst, 1);
  if (carried != 1 || (largest_term > 1 && largest_term * SMALL_TERM_RATIO > range.low))
    return nullptr;
  Inst *bound = build_with_constant(builder, OP_MAX, modulus, 0), *tested = sum;
  if (inst->op == OP_REM && range_is_within(range, 1, INT32_MAX / 2)) {
    Inst *largest = build_with_constant(builder, OP_SUB, modulus, 1);
    tested = build_binary(builder, OP_ADD, sum, largest);
    bound = build_binary(builder, OP_ADD, modulus, largest);
  }
  Branch branch =
      build_branch(builder, build_not(builder, build_binary(builder, OP_ULT, tested, bound)));
  branch.inst->flags |= IS_COLD;
  return join_branch(&branch, build_binary(&branch.then, inst->op, sum, modulus), sum);
}

// ---- Reciprocals.

// The outermost loop in which the divisor is fixed, if that is likely to divide often enough. A
// lone `while` that can end at any time may be as short as `while (n % p == 0)`.
static Inst *find_fixing_loop(const Divider *divider, const Inst *inst) {
  InstList loops = divider->loops;
  uint32_t first = loops.count;
  while (first && !is_inside(ir_operand(inst, 1), loops.items[first - 1])) first--;
  if (first == loops.count) return nullptr;
  Inst *loop = loops.items[first];
  if (ir_is_cold(loop)) return nullptr;
  if (first + 1 < loops.count) return loop;
  if (loop->op != OP_FOR)
    return !first && divider->context->function == divider->context->module->main ? loop : nullptr;
  int64_t rounds = constant_trip_count(loop);
  return rounds < 0 || rounds >= FEWEST_DIVISIONS ? loop : nullptr;
}

// With l = ceil(log2 |d|), s is 31 + l and M is 2^s / |d| + 1 with the sign of d. M is below 2^32,
// so the product fits a long, and its error is too small to reach the next quotient. A divisor of
// zero is taken as 1 here, which may be before the program would have divided.
static Inst *divide_by_reciprocal(Divider *divider, Builder *builder, const Inst *inst) {
  Inst *dividend = ir_operand(inst, 0), *divisor = ir_operand(inst, 1),
       *loop = find_fixing_loop(divider, inst);
  if (!loop || is_constant(divisor)) return nullptr;
  bool is_positive = range_is_not_negative(operand_range(divider, inst, 1));
  bool is_unsigned = is_positive && range_is_not_negative(operand_range(divider, inst, 0));
  if (!is_unsigned && (inst->op == OP_UDIV || inst->op == OP_UREM)) return nullptr;

  Builder before = builder_before(builder->module, loop), *outside = &before;
  Inst *size = build_with_constant(outside, OP_MAX,
                                   build_magnitude(outside, build_widened(outside, divisor)), 1);
  Inst *zeros =
      build_unary(outside, OP_LEADING_ZEROS, build_with_constant(outside, OP_SUB, size, 1));
  Inst *shift =
      build_with_constant(outside, OP_ADD, build_negated(outside, zeros), 3 * INT_BITS - 1);
  Inst *power = build_binary(outside, OP_SHL, build_long(outside, 1), shift);
  Inst *multiplier =
      build_with_constant(outside, OP_ADD, build_binary(outside, OP_UDIV, power, size), 1);
  if (!is_positive) {
    Inst *is_negative = build_with_constant(outside, OP_LT, divisor, 0);
    multiplier = build_select(outside, is_negative, build_negated(outside, multiplier), multiplier);
  }

  Inst *wide = build_convert(builder, is_unsigned ? OP_ZEXT : OP_SEXT, dividend, &ir_long);
  Inst *product = build_binary(builder, OP_MUL, wide, multiplier);
  Inst *quotient = build_binary(builder, is_unsigned ? OP_USHR : OP_SHR, product, shift);
  if (!is_unsigned)
    quotient = build_binary(builder, OP_ADD, quotient,
                            build_with_constant(builder, OP_USHR, product, 2 * INT_BITS - 1));
  quotient = build_narrowed(builder, quotient);
  return gives_quotient(inst) ? quotient
                              : build_binary(builder, OP_SUB, dividend,
                                             build_binary(builder, OP_MUL, quotient, divisor));
}

// Vectors divide ints as doubles, and truncate. The reciprocal is a little too large, so that
// rounding never leaves a quotient just short of a whole number. Times any int, the excess is still
// far below the 1 / d that would reach the next.
static Inst *divide_vector(Divider *divider, Builder *builder, const Inst *inst) {
  static const double EXCESS = 0x1p-40;
  const Inst *quotient = ir_operand(inst, 0);
  if (quotient->op != OP_FDIV || ir_lane_type(quotient->type) != &ir_double ||
      !divider->loops.count)
    return nullptr;
  Inst *dividend = ir_operand(quotient, 0), *divisor = ir_operand(quotient, 1);
  if (dividend->op != OP_TO_FLOAT || divisor->op != OP_TO_FLOAT ||
      !lift_value(divisor, VECTOR_LAST(divider->loops)))
    return nullptr;
  Builder outside = builder_before(builder->module, VECTOR_LAST(divider->loops));
  Inst *reciprocal = build_binary(
      &outside, OP_FDIV, ir_float_constant(builder->module, quotient->type, 1 + EXCESS), divisor);
  return build_convert(builder, OP_TO_INT, build_binary(builder, OP_FMUL, dividend, reciprocal),
                       inst->type);
}

// ---- The walk.

static Inst *cheaper_form(Divider *divider, Inst *inst, bool is_awaited) {
  Builder builder = builder_before(divider->context->module, inst);
  bool divides = ir_has_trait(inst, MAY_TRAP) && inst->type == &ir_int;
  Inst *cheaper = divides ? divide_by_shifting(divider, &builder, inst) : nullptr;
  if (cheaper || !has_reached(divider->context, PHASE_LOWERING)) return cheaper;
  if (inst->op == OP_TO_INT) return divide_vector(divider, &builder, inst);
  if (divides && is_awaited) cheaper = divide_seldom(divider, &builder, inst);
  if (!cheaper && is_awaited && inst->type == &ir_int)
    cheaper = divide_by_comparing(divider, &builder, inst);
  return cheaper || !divides ? cheaper : divide_by_reciprocal(divider, &builder, inst);
}

// The values of a loop's body that are worked out from a carried one, and its `repeat`.
static Map find_late_values(Context *context, const Region *region) {
  Map is_late = new_map(context);
  if (!region->owner || !ir_is_loop(region->owner) || !ends_in_repeat(region->owner))
    return is_late;
  InstList params = carried_params(region->owner);
  VECTOR_EACH (Inst *, param, params) map_put(&is_late, *param, *param);
  for (const Inst *inst = region->first; inst; inst = inst->next)
    if (!inst->next || (ir_has_trait(inst, IS_PURE) && has_operand_in(&is_late, inst)))
      map_put(&is_late, inst, inst);
  return is_late;
}

// Backwards, so that a remainder is met together with its mending.
static void divide_in(Divider *divider, Region *region, uint32_t depth) {
  Map is_late = find_late_values(divider->context, region), is_needed = new_map(divider->context);
  EACH_INST_BACKWARDS (inst, region) {
    if (ir_is_loop(inst)) VECTOR_PUSH(divider->context->scratch, divider->loops, inst);
    if (depth < DEEPEST_NESTING && divider->loops.count <= HIGHEST_LOOP_NEST)
      EACH_REGION (inner, inst)
        if (!is_cold_arm(inner)) divide_in(divider, inner, depth + 1);
    divider->loops.count -= ir_is_loop(inst);

    bool is_awaited = map_get(&is_late, inst) && (!inst->next || map_get(&is_needed, inst));
    Inst *cheaper = cheaper_form(divider, inst, is_awaited);
    const Inst *user = cheaper ? before_mending(inst) : inst;
    for (uint32_t i = 0; is_awaited && i < user->operand_count; i++)
      map_put(&is_needed, ir_operand(user, i), user);
    if (!cheaper) continue;
    divider->changed = remark_done(divider->context, inst, "found a cheaper form of this division");
    ir_replace(inst, cheaper);
  }
}

bool lower_divisions(Context *context, Function *function) {
  Divider divider = {.context = context};
  for (Inst *inst = function->body.first, *next; inst; inst = next) {
    next = ir_next_nested(inst, &function->body);
    take_digit(&divider, inst); // before its quotient is taken apart
  }
  divide_in(&divider, &function->body, 0);
  return divider.changed;
}
