// Bit loops: SysY has no bit operators, so programs take ints apart with `% 2` and `/ 2`.
//
//   while (a || b) { if (a % 2 != b % 2) r = r + w; a = a / 2; b = b / 2; w = w * 2; }
//   becomes   r = r + (a ^ b)      where a and b are not negative, and a little more where they are
//
// Nothing is matched by shape. Each round is interpreted once for each case of the digits that it
// looks at, which shows whether it ends the loop and what it adds to each carried value. If all
// rounds do the same but for a doubling weight, one mask does the work of them all.
#include "opt/digits.h"
#include "opt/interpreter.h"
#include "opt/pass.h"

enum { MOST_CARRIED = 8, NO_POSITION = -1 };

typedef enum {
  IS_CLOCK,  // the same in every case: a counter or a weight
  IS_SOURCE, // divided by a power of two in each round
  IS_SUM,    // scale * itself + a term that depends on the case
} Part;

// How the terms of the rounds add up.
typedef enum {
  COUNTED, // as they are
  RISING,  // each counts twice as much as the one before
  FALLING, // half as much
} Weighting;

typedef struct {
  Inst *param, *start;
  Part part;
  uint32_t source; // which it is
  int64_t divisor; // of a source
  uint32_t scale;
  uint32_t clock[INT_BITS + 2];
  uint32_t terms[INT_BITS + 1][MOST_CASES];
  Weighting weighting;
  const uint32_t *unit_terms; // those of the round that counts least
} Carried;

typedef struct {
  Context *context;
  Inst *loop;
  Digits digits;
  Carried *carried;
  uint32_t carried_count;
  bool must_restart; // a guess was wrong, and has been mended

  uint32_t rounds; // at most this many are made in full
  Cases leaving;   // the cases that end the loop sooner
  bool may_go_on;  // for more rounds, if none of those cases comes up
  int positions[INT_BITS + 1];
  uint32_t current_case;
} BitLoop;

// ---- The domain: the total of some sources, each divided by 2^shift; and scale * sum + term.

typedef struct {
  const Carried *sum;      // null for sources
  uint32_t sources, shift; // a bit for each
  uint32_t scale, term;
} Form;

static Value symbolic(const BitLoop *bits, Form form) {
  Form *kept = ARENA_NEW(bits->context->scratch, Form);
  *kept = form;
  return (Value){VALUE_SYMBOLIC, 0, kept};
}

static DigitState state_at(Interpreter *interpreter, const Form *form, uint32_t further) {
  BitLoop *bits = interpreter->state;
  int position = (int)(form->shift + further), *asked = &bits->positions[bits->rounds];
  interpreter->is_stuck |= *asked != NO_POSITION && *asked != position;
  *asked = position;
  DigitState total = ZERO_DIGIT;
  for (uint32_t i = 0; i < bits->digits.source_count && position < INT_BITS; i++) {
    DigitState state = state_in_case(&bits->digits, bits->current_case, i);
    if (!(form->sources >> i & 1) || state == ZERO_DIGIT) continue;
    bool is_odd = (total == ONE_DIGIT) != (state == ONE_DIGIT);
    total = total == ZERO_DIGIT ? state : is_odd ? ONE_DIGIT : POSITIVE_REST;
  }
  return total;
}

static Value restart_with(Interpreter *interpreter, bool *assumption) {
  BitLoop *bits = interpreter->state;
  *assumption = bits->must_restart = true;
  return get_stuck(interpreter);
}

// The last digit and the sign of a total follow from its parts', if none is negative or huge.
static Value add_sources(Interpreter *interpreter, Form a, Form b) {
  BitLoop *bits = interpreter->state;
  if (a.sources & b.sources || a.shift != b.shift) return UNKNOWN_VALUE;
  if (!bits->digits.are_natural) return restart_with(interpreter, &bits->digits.are_natural);
  return symbolic(bits, (Form){.sources = a.sources | b.sources, .shift = a.shift});
}

// The sign of the source, after this many more halvings.
static int sign_at(Interpreter *interpreter, const Form *form, uint32_t further) {
  static const int signs[] = {0, 1, -1, 1, -1};
  BitLoop *bits = interpreter->state;
  if (!bits->digits.knows_rest) restart_with(interpreter, &bits->digits.knows_rest);
  return signs[state_at(interpreter, form, further)];
}

static uint32_t exponent_of(int64_t power) {
  return (uint32_t)__builtin_ctzll((uint64_t)power);
}

// `source < bound`, where the bound is 0 or a power of two.
static Value is_below(Interpreter *interpreter, const Form *form, int64_t bound, bool holds) {
  if (!bound) return known_number((sign_at(interpreter, form, 0) < 0) == holds);
  if (!is_power_of_two(bound) || (bound > 1 && !is_power_of_two(form->sources)))
    return UNKNOWN_VALUE;
  return known_number((sign_at(interpreter, form, exponent_of(bound)) <= 0) == holds);
}

static Value apply_to_source(Interpreter *interpreter, Opcode op, Form form, int64_t constant) {
  static const int digits[] = {0, 1, -1, 0, 0};
  if (op == OP_DIV && is_power_of_two(constant) && is_power_of_two(form.sources)) {
    form.shift += exponent_of(constant);
    return symbolic(interpreter->state, form);
  }
  if (op == OP_REM && constant == 2) return known_number(digits[state_at(interpreter, &form, 0)]);
  if (op == OP_AND && constant == 1)
    return known_number(digits[state_at(interpreter, &form, 0)] != 0);
  if ((op == OP_EQ || op == OP_NE) && !constant)
    return known_number((sign_at(interpreter, &form, 0) == 0) == (op == OP_EQ));
  return op == OP_LT ? is_below(interpreter, &form, constant, true) : UNKNOWN_VALUE;
}

static Value apply_to_sums(Interpreter *interpreter, Opcode op, Form a, Form b) {
  const Carried *sum = a.sum ? a.sum : b.sum;
  uint32_t sign = op == OP_SUB ? UINT32_MAX : 1;
  if (a.sum && b.sum && (a.sum != b.sum || op == OP_MUL)) return UNKNOWN_VALUE;
  if (op == OP_ADD || op == OP_SUB)
    return symbolic(
        interpreter->state,
        (Form){.sum = sum, .scale = a.scale + sign * b.scale, .term = a.term + sign * b.term});
  if (op != OP_MUL) return UNKNOWN_VALUE;
  return symbolic(
      interpreter->state,
      (Form){.sum = sum, .scale = a.scale * b.term + b.scale * a.term, .term = a.term * b.term});
}

static Form form_of(Value value) {
  return value.kind == VALUE_SYMBOLIC ? *(const Form *)value.symbol
                                      : (Form){.term = (uint32_t)value.number};
}

static bool is_source(Value value) {
  return value.kind == VALUE_SYMBOLIC && !form_of(value).sum;
}

static Value digit_domain(Interpreter *interpreter, const Inst *inst) {
  if (!opcode_info[inst->op].arithmetic || ir_operand(inst, 0)->type != &ir_int)
    return UNKNOWN_VALUE;
  Value left = operand_value(interpreter, inst, 0), right = operand_value(interpreter, inst, 1);
  Form a = form_of(left), b = form_of(right);
  if (is_source(left) && right.kind == VALUE_NUMBER)
    return apply_to_source(interpreter, inst->op, a, right.number);
  if (is_source(right) && left.kind == VALUE_NUMBER && inst->op == OP_LT)
    return is_below(interpreter, &b, left.number + 1, false);
  if (is_source(left) && is_source(right) && inst->op == OP_ADD)
    return add_sources(interpreter, a, b);
  bool are_sums = (a.sum || left.kind == VALUE_NUMBER) && (b.sum || right.kind == VALUE_NUMBER);
  return are_sums && (a.sum || b.sum) ? apply_to_sums(interpreter, inst->op, a, b) : UNKNOWN_VALUE;
}

// ---- Legality: interpreting the rounds.

static Value value_before_round(const BitLoop *bits, const Carried *carried) {
  if (carried->part == IS_CLOCK) return known_number((int32_t)carried->clock[bits->rounds]);
  if (carried->part == IS_SUM) return symbolic(bits, (Form){.sum = carried, .scale = 1});
  return symbolic(bits, (Form){.sources = 1U << carried->source,
                               .shift = bits->rounds * exponent_of(carried->divisor)});
}

static bool record_next(BitLoop *bits, Carried *carried, Value value, bool is_first_case) {
  uint32_t round = bits->rounds, *term = &carried->terms[round][bits->current_case];
  Form next = form_of(value);
  if (carried->part == IS_SOURCE)
    return is_source(value) && next.sources == 1U << carried->source &&
           next.shift == (round + 1) * exponent_of(carried->divisor);
  if (carried->part == IS_SUM) {
    if (!round && is_first_case) carried->scale = next.scale;
    *term = next.term;
    return next.sum == carried && next.scale == carried->scale;
  }
  if (is_first_case) carried->clock[round + 1] = next.term;
  *term = next.term - carried->clock[round];
  if (value.kind == VALUE_NUMBER && next.term == carried->clock[round + 1]) return true;
  carried->part = IS_SUM;
  bits->must_restart = true;
  return false;
}

// Interprets the round in every case, and gives the cases in which it leaves the loop.
static bool run_round(BitLoop *bits, Interpreter *interpreter, Cases *leaving) {
  const Inst *loop = bits->loop;
  bits->positions[bits->rounds] = NO_POSITION;
  for (uint32_t i = 0; i < bits->carried_count; i++)
    bind_value(interpreter, bits->carried[i].param, value_before_round(bits, &bits->carried[i]));
  if (loop->op == OP_FOR && is_constant(for_first(loop)))
    bind_value(interpreter, for_index(loop),
               known_number(wrap_integer(for_first(loop)->integer + bits->rounds, INT_BITS)));

  *leaving = 0;
  for (uint32_t number = 0; number < case_count(&bits->digits); number++) {
    bits->current_case = number;
    const Inst *jump = run_region(interpreter, ir_body(loop));
    if (!jump) return false;
    if (jump->op != OP_REPEAT || jump->target != loop) {
      *leaving |= 1U << number;
      continue;
    }
    bool is_first_case = *leaving == (1U << number) - 1;
    for (uint32_t i = 0; i < bits->carried_count; i++)
      if (!record_next(bits, &bits->carried[i], operand_value(interpreter, jump, i), is_first_case))
        return false;
  }
  return true;
}

static bool has_open_count(const BitLoop *bits) {
  return bits->loop->op == OP_FOR && constant_trip_count(bits->loop) < 0;
}

// A `for` whose count is not a constant is covered as far as it could be followed.
static bool run_rounds(BitLoop *bits) {
  Interpreter interpreter = new_interpreter(bits->context->module, bits->context->scratch,
                                            digit_domain, bits, BIT_LOOP_STEPS);
  for (uint32_t i = 0; i < bits->digits.source_count; i++)
    bind_value(&interpreter, bits->digits.sources[i], symbolic(bits, (Form){.sources = 1U << i}));
  Cases all = (Cases)((1ULL << case_count(&bits->digits)) - 1), leaving;
  for (bits->rounds = 0; bits->rounds <= INT_BITS; bits->rounds++) {
    if (bits->loop->op == OP_FOR &&
        bits->rounds == (has_open_count(bits) ? INT_BITS : constant_trip_count(bits->loop)))
      return true;
    if (!run_round(bits, &interpreter, &leaving)) return has_open_count(bits);
    if (leaving == all) return true;
    bits->may_go_on = bits->rounds == INT_BITS;
    if (bits->may_go_on) return bits->leaving;
    if (bits->rounds && leaving != bits->leaving) return false;
    bits->leaving = leaving;
  }
  return false;
}

// ---- Legality: the sources, and the pattern of the rounds.

static bool add_source(Digits *digits, Inst *value) {
  if (digits->source_count == MOST_SOURCES) return false;
  digits->sources[digits->source_count++] = value;
  return true;
}

static int64_t divisor_of(const Inst *loop, const Inst *param) {
  Inst *dividend;
  int64_t divisor;
  return ends_in_repeat(loop) &&
                 match_with_constant(carried_next(loop, carried_place(param)), OP_DIV, &dividend,
                                     &divisor) &&
                 dividend == param && divisor > 1 && is_power_of_two(divisor)
             ? divisor
             : 0;
}

// A constant that is halved may be a weight or a source: `halves_weights` says which to guess.
static bool guess_parts(BitLoop *bits, bool halves_weights) {
  const Inst *loop = bits->loop;
  bits->digits = (Digits){};
  for (uint32_t i = 0; i < bits->carried_count; i++) {
    Carried *carried = &bits->carried[i];
    carried->param = carried_param(loop, i);
    carried->start = carried_start(loop, i);
    if (carried->param->op != OP_PARAM || carried->param->type != &ir_int) return false;
    carried->divisor = divisor_of(loop, carried->param);
    carried->source = bits->digits.source_count;
    carried->scale = 1;
    carried->part = is_constant(carried->start) ? IS_CLOCK : IS_SUM;
    carried->clock[0] = is_constant(carried->start) ? (uint32_t)carried->start->integer : 0;
    if (!carried->divisor || (halves_weights && carried->part == IS_CLOCK)) continue;
    carried->part = IS_SOURCE;
    if (!add_source(&bits->digits, carried->start)) return false;
  }
  // The other way to reach a digit is `value / weight % 2`.
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (inst->op != OP_DIV || is_inside(ir_operand(inst, 0), loop)) continue;
    bool is_new = !is_constant(ir_operand(inst, 0));
    for (uint32_t i = 0; i < bits->digits.source_count; i++)
      is_new &= bits->digits.sources[i] != ir_operand(inst, 0);
    if (is_new && !add_source(&bits->digits, ir_operand(inst, 0))) return false;
  }
  return bits->digits.source_count;
}

static bool has_fixed_count(const BitLoop *bits) {
  return !bits->leaving && !has_open_count(bits);
}

static bool reads_downwards(const BitLoop *bits) {
  return bits->positions[1] < bits->positions[0];
}

static bool reads_digits_in_turn(const BitLoop *bits) {
  int step = reads_downwards(bits) ? -1 : 1;
  for (int round = 0; round < (int)bits->rounds; round++) {
    int position = bits->positions[round];
    if (position < 0 || position >= INT_BITS || position != bits->positions[0] + step * round)
      return false;
  }
  return step > 0 || has_fixed_count(bits);
}

static bool try_weighting(const BitLoop *bits, Carried *carried, Weighting weighting) {
  uint32_t last = bits->rounds - 1;
  carried->weighting = weighting;
  carried->unit_terms = carried->terms[weighting == FALLING ? last : 0];
  for (uint32_t round = 0; round <= last; round++) {
    uint32_t shift = weighting == COUNTED ? 0 : weighting == RISING ? round : last - round;
    for (uint32_t number = 0; number < case_count(&bits->digits); number++)
      if (!(bits->leaving >> number & 1) &&
          carried->terms[round][number] != carried->unit_terms[number] << shift)
        return false;
  }
  return true;
}

static bool find_weighting(const BitLoop *bits, Carried *carried) {
  if (carried->part == IS_SOURCE || (carried->part == IS_CLOCK && has_fixed_count(bits)))
    return true;
  bool is_counted = try_weighting(bits, carried, COUNTED);
  if (carried->scale == 2) carried->weighting = FALLING; // Horner's rule
  if (carried->scale != 1) return is_counted && carried->scale == 2;
  return is_counted || try_weighting(bits, carried, RISING) ||
         (has_fixed_count(bits) && try_weighting(bits, carried, FALLING));
}

static bool is_legal(BitLoop *bits, bool halves_weights) {
  if (!guess_parts(bits, halves_weights)) return false;
  bool has_run;
  do {
    bits->must_restart = bits->may_go_on = false;
    bits->leaving = 0;
    has_run = case_count(&bits->digits) <= MOST_CASES && run_rounds(bits);
  } while (bits->must_restart);
  if ((bits->digits.are_natural || bits->may_go_on) && may_jump_out(bits->loop)) return false;
  if (!has_run || bits->rounds < FEWEST_BIT_ROUNDS || !reads_digits_in_turn(bits)) return false;
  for (uint32_t i = 0; i < bits->carried_count; i++)
    if (!find_weighting(bits, &bits->carried[i])) return false;
  return true;
}

// ---- The rewrite.

typedef struct {
  Builder builder;
  const BitLoop *bits;
  Inst *count; // of the whole rounds
  Inst *made;  // a 1 for each of them
} Rewriter;

// A bit for each round in these cases, counted from the first round, or from the last if the
// loop reads downwards.
static Inst *build_rounds_in(Rewriter *rewriter, Cases wanted, Cases matter) {
  const BitLoop *bits = rewriter->bits;
  Inst *mask =
      build_case_mask(&rewriter->builder, bits->context->scratch, &bits->digits, wanted, matter);
  return build_with_constant(&rewriter->builder, OP_USHR, mask,
                             bits->positions[reads_downwards(bits) ? bits->rounds - 1 : 0]);
}

static void count_rounds(Rewriter *rewriter, Inst *most) {
  Builder *builder = &rewriter->builder;
  Inst *one = build_unsigned_long(builder, build_int(builder, 1));
  Inst *end = build_narrowed(
      builder, build_binary(builder, OP_SHL, one, build_unsigned_long(builder, most)));
  if (rewriter->bits->leaving) {
    end = build_binary(builder, OP_OR,
                       build_rounds_in(rewriter, rewriter->bits->leaving, UINT32_MAX), end);
    end = build_and(builder, end, build_negated(builder, end));
  }
  rewriter->made = build_with_constant(builder, OP_SUB, end, 1);
  rewriter->count =
      rewriter->bits->leaving ? build_unary(builder, OP_COUNT_ONES, rewriter->made) : most;
}

// The lowest `count` bits, which are all that are set, in the opposite order.
static Inst *build_reversal(Builder *builder, Inst *value, Inst *count) {
  for (uint32_t width = 1; width < INT_BITS; width *= 2) {
    uint32_t lower = UINT32_MAX / ((1U << width) + 1);
    Inst *down = build_with_constant(builder, OP_USHR, value, width);
    down = build_with_constant(builder, OP_AND, down, lower);
    Inst *up = build_with_constant(builder, OP_AND, value, lower);
    value = build_binary(builder, OP_OR, build_with_constant(builder, OP_SHL, up, width), down);
  }
  Inst *unused = build_with_constant(builder, OP_AND, build_negated(builder, count), INT_BITS - 1);
  return build_binary(builder, OP_USHR, value, unused);
}

// What the rounds in these cases add up to, if the term of each is 1.
static Inst *build_total(Rewriter *rewriter, Cases wanted, Weighting weighting) {
  const BitLoop *bits = rewriter->bits;
  Builder *builder = &rewriter->builder;
  // A loop that only ends when no digits are left skips nothing but zeros.
  bool reads_all = bits->leaving == 1 && bits->digits.knows_rest && bits->rounds == INT_BITS;
  Inst *mask = build_rounds_in(rewriter, wanted, reads_all ? UINT32_MAX : ~bits->leaving);
  if (!reads_all) mask = build_and(builder, mask, rewriter->made);
  if (weighting == COUNTED) return build_unary(builder, OP_COUNT_ONES, mask);
  return (weighting == FALLING) == reads_downwards(bits)
             ? mask
             : build_reversal(builder, mask, rewriter->count);
}

static Inst *build_final_value(Rewriter *rewriter, const Carried *carried) {
  const BitLoop *bits = rewriter->bits;
  Builder *builder = &rewriter->builder;
  if (carried->part == IS_SOURCE)
    return build_repeated_quotient(builder, carried->start, carried->divisor, rewriter->count);
  if (carried->part == IS_CLOCK && has_fixed_count(bits))
    return build_int(builder, carried->clock[bits->rounds]);

  Inst *value = carried->start;
  if (carried->scale == 2)
    value = build_binary(builder, OP_MUL, value,
                         build_with_constant(builder, OP_ADD, rewriter->made, 1));
  Cases done = bits->leaving;
  for (uint32_t first = 0; first < case_count(&bits->digits); first++) {
    uint32_t term = carried->unit_terms[first];
    if (!term || done >> first & 1) continue;
    Cases alike = 0;
    for (uint32_t number = first; number < case_count(&bits->digits); number++)
      alike |= (Cases)(carried->unit_terms[number] == term) << number;
    Inst *total = build_total(rewriter, alike & ~done, carried->weighting);
    value = build_binary(builder, OP_ADD, value, build_with_constant(builder, OP_MUL, total, term));
    done |= alike;
  }
  return value;
}

// The loop starts at the round that leaves it, so the last test that can do so is sure to.
static void keep_last_round(Module *module, Inst *loop, Inst *const *values) {
  memcpy(loop->operands, values, loop->operand_count * sizeof(Inst *));
  Inst *last = nullptr, *before_last = nullptr;
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (!is_jump(inst) || is_inside(inst->target, loop)) continue;
    if (inst->op == OP_REPEAT && inst->target == loop) {
      inst->op = OP_UNREACHABLE;
      inst->operand_count = 0;
    } else {
      before_last = last;
      last = inst;
    }
  }
  if (!last) return;
  Inst *test = last->region->owner;
  if (test->op == OP_IF && test->region == ir_body(loop) &&
      !(before_last && is_inside(before_last, test)))
    test->operands[0] = ir_integer_constant(module, &ir_bool, last->region == ir_body(test));
}

static void rewrite(const BitLoop *bits) {
  Context *context = bits->context;
  Inst *loop = bits->loop, *values[MOST_CARRIED];
  Builder builder = builder_before(context->module, loop);
  Inst *most =
      has_open_count(bits) ? build_trip_count(&builder, loop) : build_int(&builder, bits->rounds);
  Inst *applies = build_with_constant(&builder, OP_ULT, most, bits->rounds + 1);
  for (uint32_t i = 0; i < bits->digits.source_count && bits->digits.are_natural; i++) {
    Inst *is_natural = build_with_constant(&builder, OP_ULT, bits->digits.sources[i],
                                           INT32_MAX / bits->digits.source_count + 1);
    applies = build_and(&builder, applies, is_natural);
  }
  if (bits->may_go_on) {
    Inst *ends =
        build_rounds_in(&(Rewriter){.builder = builder, .bits = bits}, bits->leaving, UINT32_MAX);
    applies = build_and(&builder, applies, build_with_constant(&builder, OP_NE, ends, 0));
  }
  if (!is_integer(applies, 1)) version_construct(context->module, context->scratch, loop, applies);
  Rewriter rewriter = {.builder = builder_before(context->module, loop), .bits = bits};
  count_rounds(&rewriter, most);
  for (uint32_t i = 0; i < bits->carried_count; i++)
    values[i] = build_final_value(&rewriter, &bits->carried[i]);
  if (loop->op == OP_FOR)
    replace_construct(loop, values);
  else
    keep_last_round(context->module, loop, values);
}

// A quick look, which spares other loops the interpreter.
static bool may_be_bit_loop(const Inst *loop) {
  bool halves = false;
  if (region_size(ir_body(loop), BIT_LOOP_SIZE) > BIT_LOOP_SIZE) return false;
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (ir_has_trait(inst, WRITES_MEMORY) || inst->op == OP_CALL || ir_is_loop(inst)) return false;
    bool divides = inst->op == OP_DIV || inst->op == OP_REM;
    halves |= (divides && is_integer(ir_operand(inst, 1), 2)) ||
              (inst->op == OP_AND && inst->type == &ir_int && is_integer(ir_operand(inst, 1), 1));
  }
  return halves;
}

bool recover_bit_operations(Context *context, Inst *loop) {
  uint32_t count = carried_count(loop);
  if (count > MOST_CARRIED || !may_be_bit_loop(loop) || (loop->op == OP_FOR && may_jump_out(loop)))
    return false;
  BitLoop bits = {.context = context, .loop = loop, .carried_count = count};
  bits.carried = ARENA_ARRAY(context->scratch, Carried, count);
  if (!is_legal(&bits, true) && !is_legal(&bits, false))
    return remark_missed(context, loop,
                         "not a bit operation: its rounds do not treat each bit alike");
  remark_done(context, loop, "replaced up to %u rounds by bit operations", bits.rounds);
  rewrite(&bits);
  return true;
}
