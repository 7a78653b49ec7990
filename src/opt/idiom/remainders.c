// Remainders: takes the division out of a chain of `(s + t) % m` that runs from round to round.
//
//   s = (s + t) % m   becomes   x = s + t % m;  s = x < m ? x : x - m
//
// `t % m` need not wait for the round before, and is left out where t is a remainder already. This
// holds if s is from 0 to m - 1, t is not negative and the sum does not wrap. What ranges do not
// prove of that is tested, with the division as the fallback.
#include "opt/formulas.h"
#include "opt/pass.h"

enum { MOST_COPIES = 4 };

static bool is_remainder(const Inst *value) {
  return (value->op == OP_REM || value->op == OP_UREM) && value->type == &ir_int;
}

// Whether the value is a remainder by this modulus, from this round or an earlier one.
static bool is_reduced(const Inst *value, const Inst *modulus, const Inst *loop) {
  const Inst *repeat = ir_body(loop)->last;
  for (int copies = 0; copies < MOST_COPIES && value->op == OP_PARAM; copies++) {
    if (value->owner != loop || is_for_index(value)) return false;
    value = ir_operand(repeat, value->position - (loop->op == OP_FOR));
  }
  return is_remainder(value) && ir_operand(value, 1) == modulus;
}

// The side of the sum that is carried, or -1.
static int find_running_side(const Inst *remainder, const Inst *loop) {
  const Inst *sum = ir_operand(remainder, 0), *modulus = ir_operand(remainder, 1);
  if (sum->op != OP_ADD || is_inside(modulus, loop) ||
      (is_constant(modulus) && (modulus->integer < 0 || is_power_of_two(modulus->integer))))
    return -1;
  for (int side = 0; side < 2; side++) {
    const Inst *value = ir_operand(sum, (uint32_t)side);
    if (value->op == OP_PARAM && is_reduced(value, modulus, loop)) return side;
  }
  return -1;
}

typedef struct {
  Inst *remainder, *running, *term;
  Range running_range, term_range, modulus_range;
  bool is_term_reduced;
} Sum;

static Inst *build_test(Builder *builder, const Sum *sum) {
  Inst *modulus = ir_operand(sum->remainder, 1), *fails = build_bool(builder, false);
  Inst *bound = build_with_constant(builder, OP_MAX, modulus, 0);
  Inst *values[] = {sum->running, sum->term};
  const Range *ranges[] = {&sum->running_range, &sum->term_range};
  for (int i = 0; i <= sum->is_term_reduced; i++)
    if (!range_is_within(*ranges[i], 0, (int64_t)sum->modulus_range.low - 1))
      fails = build_binary(builder, OP_OR, fails,
                           build_not(builder, build_binary(builder, OP_ULT, values[i], bound)));
  Inst *signs = build_int(builder, 0);
  if (!sum->is_term_reduced && !range_is_not_negative(sum->term_range)) signs = sum->term;
  int64_t highest_term = sum->is_term_reduced ? sum->modulus_range.high : sum->term_range.high;
  if (sum->modulus_range.high + highest_term > INT32_MAX)
    signs = build_binary(builder, OP_OR, signs, ir_operand(sum->remainder, 0));
  return build_binary(builder, OP_OR, fails, build_with_constant(builder, OP_LT, signs, 0));
}

static void rewrite(Module *module, const Sum *sum, Inst *loop) {
  Inst *remainder = sum->remainder, *modulus = ir_operand(remainder, 1), *term = sum->term;
  Builder builder = builder_before(module, remainder);
  Inst *branch = build_if(&builder, build_test(&builder, sum), ROLE_PLAIN);
  branch->flags |= IS_COLD;
  builder = builder_at_end(module, ir_body(branch));
  Inst *slow = build_binary(&builder, remainder->op, ir_operand(remainder, 0), modulus);
  build_exit(&builder, branch, &slow, 1);

  builder = builder_at_end(module, ir_else(branch));
  Builder outside = builder_before(module, loop);
  if (!sum->is_term_reduced && is_inside(term, loop))
    term = build_binary(&builder, OP_UREM, build_with_constant(&builder, OP_AND, term, INT32_MAX),
                        modulus);
  else if (!sum->is_term_reduced)
    term = build_binary(&outside, OP_UREM, term, build_with_constant(&outside, OP_MAX, modulus, 1));
  Inst *total = build_binary(&builder, OP_ADD, sum->running, term);
  Inst *fast = build_select(&builder, build_binary(&builder, OP_LT, total, modulus), total,
                            build_binary(&builder, OP_SUB, total, modulus));
  build_exit(&builder, branch, &fast, 1);
  ir_replace(remainder, ir_add_result(module, branch, &ir_int));
}

bool shorten_remainders(PassContext *context, Inst *loop) {
  const Inst *repeat = ir_body(loop)->last;
  if (repeat->op != OP_REPEAT || repeat->target != loop) return false;
  VECTOR(Sum) sums = {0};
  for (Inst *inst = ir_body(loop)->first; inst; inst = inst->next) {
    int side = is_remainder(inst) ? find_running_side(inst, loop) : -1;
    if (side < 0) continue;
    const RangeAnalysis *ranges = get_ranges(context);
    const Inst *addition = ir_operand(inst, 0);
    Sum sum = {inst,
               ir_operand(addition, (uint32_t)side),
               ir_operand(addition, !side),
               range_of_operand(ranges, addition, (uint32_t)side),
               range_of_operand(ranges, addition, !side),
               range_of_operand(ranges, inst, 1),
               false};
    sum.is_term_reduced = is_reduced(sum.term, ir_operand(inst, 1), loop) ||
                          range_is_within(sum.term_range, 0, (int64_t)sum.modulus_range.low - 1);
    if (sum.term_range.high > 0) VECTOR_PUSH(context->scratch, sums, sum);
  }
  VECTOR_EACH (Sum, sum, sums) {
    remark_done(context, sum->remainder, "replaced a remainder by a conditional subtraction");
    sum->term = ir_current(sum->term);
    rewrite(context->module, sum, loop);
  }
  return sums.count;
}
