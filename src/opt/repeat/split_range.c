// Turns tests of a loop's index into loop bounds.
//
// A guard splits the rounds in two, and a half with nothing left to do then goes:
//   for j in 0 .. n: if (j <= i) f(j)   becomes   for j in 0 .. min(n, i + 1): f(j)
// The border tests of a stencil are settled for all the rounds in the middle:
//   for j in 0 .. n: if (j - 1 >= 0 && j + 1 < n) f(j)   becomes   border; middle; border
#include "opt/rounds.h"

// A comparison of `index + shift` with `bound`, neither of which the loop changes.
typedef struct {
  Inst *inst;
  Inst *bound;
  Polynomial shift;
  bool is_equality;
  // Otherwise it tells whether index + shift < bound + inclusive, and gives this if so.
  bool is_inclusive, value_below;
} IndexTest;

static bool match_index_test(const Inst *loop, Inst *inst, IndexTest *test) {
  Opcode op = inst->op;
  if ((op != OP_LT && op != OP_LE && op != OP_EQ && op != OP_NE) ||
      ir_operand(inst, 0)->type != &ir_int)
    return false;
  uint32_t side = !is_inside(ir_operand(inst, 0), loop);
  Polynomial counter = polynomial_within(ir_operand(inst, side), loop), slope;
  polynomial_split(&counter, for_index(loop), &slope, &test->shift);
  test->inst = inst;
  test->bound = ir_operand(inst, !side);
  test->is_equality = op == OP_EQ || op == OP_NE;
  test->is_inclusive = (op == OP_LE) != side;
  test->value_below = !side;
  return polynomial_equals(&slope, 1) && polynomial_is_invariant(&test->shift, loop) &&
         !is_inside(test->bound, loop);
}

// The index, as a long, at which index + shift reaches `bound` + `extra`.
static Inst *build_crossing(Builder *builder, const IndexTest *test, Inst *bound, int extra) {
  Inst *shift = build_widened(builder, build_polynomial(builder, &test->shift));
  return build_with_constant(
      builder, OP_ADD, build_binary(builder, OP_SUB, build_widened(builder, bound), shift), extra);
}

static void settle(Module *module, Inst *comparison, bool value) {
  if (comparison->op != OP_REPLACED && !is_constant(comparison))
    ir_replace(comparison, ir_integer_constant(module, &ir_bool, value));
}

// ---- Borders.

// Whether the test changes within a few rounds of this bound of the loop.
static bool is_near(const IndexTest *test, Inst *edge) {
  Polynomial bound = polynomial_of(test->bound), at_edge = polynomial_of(edge);
  at_edge = polynomial_add(&at_edge, &test->shift, 1);
  int32_t distance;
  return polynomial_distance(&bound, &at_edge, &distance) && distance >= -WIDEST_BORDER &&
         distance <= WIDEST_BORDER;
}

// Narrows [*low, *high) to where the test has its value for the middle, which it returns. There
// index + shift does not wrap, so the comparison means what it says.
static bool narrow_to_middle(Builder *builder, const IndexTest *test, bool is_low_border,
                             Inst **low, Inst **high) {
  int extra = test->is_equality ? is_low_border : test->is_inclusive;
  Inst *crossing = build_crossing(builder, test, test->bound, extra);
  Inst *wrap = build_crossing(
      builder, test, build_int(builder, is_low_border ? INT32_MAX : INT32_MIN), is_low_border);
  *low = build_binary(builder, OP_MAX, *low, is_low_border ? crossing : wrap);
  *high = build_binary(builder, OP_MIN, *high, is_low_border ? wrap : crossing);
  return test->is_equality ? test->inst->op == OP_NE : test->value_below != is_low_border;
}

static bool split_off_borders(PassContext *context, Inst *loop) {
  typedef struct {
    IndexTest test;
    bool is_low, value;
  } Border;
  VECTOR(Border) borders = {0};
  EACH_NESTED_INST (inst, ir_body(loop)) {
    Border border;
    if (!match_index_test(loop, inst, &border.test)) continue;
    border.is_low = is_near(&border.test, for_first(loop));
    if (!border.is_low && !is_near(&border.test, for_limit(loop))) continue;
    VECTOR_PUSH(context->scratch, borders, border);
  }
  int64_t rounds = constant_trip_count(loop);
  if (!borders.count || (rounds >= 0 && rounds <= 2 * WIDEST_BORDER) ||
      !may_copy_loop(context, loop, 2))
    return false;

  Builder builder = builder_before(context->module, loop);
  Inst *low = build_widened(&builder, for_first(loop)),
       *high = build_widened(&builder, for_limit(loop));
  VECTOR_EACH (Border, border, borders)
    border->value = narrow_to_middle(&builder, &border->test, border->is_low, &low, &high);

  Cloner cloner = new_cloner(context);
  mark_as_cold(split_loop_at(context->module, &cloner, loop, build_clamped(&builder, loop, low)));
  split_loop_at(context->module, &cloner, loop, build_clamped(&builder, loop, high));
  mark_as_cold(loop);
  VECTOR_EACH (Border, border, borders)
    settle(context->module, clone_of(&cloner, border->test.inst), border->value);
  return remark_done(context, loop, "split off the borders, so that the middle needs no tests");
}

// ---- Guards.

static bool split_at_guard(PassContext *context, Inst *loop) {
  for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next) {
    IndexTest test;
    if (inst->op != OP_IF || ir_is_cold(inst) ||
        !match_index_test(loop, ir_operand(inst, 0), &test) || test.is_equality ||
        !polynomial_equals(&test.shift, 0))
      continue;
    if (!may_copy_loop(context, loop, 1)) return false;

    Builder builder = builder_before(context->module, loop);
    Inst *middle = test.is_inclusive ? build_crossing(&builder, &test, test.bound, 1) : test.bound;
    Cloner cloner = new_cloner(context);
    split_loop_at(context->module, &cloner, loop, build_clamped(&builder, loop, middle));
    settle(context->module, clone_of(&cloner, test.inst), test.value_below);
    settle(context->module, test.inst, !test.value_below);
    return remark_done(context, inst, "turned this test of the index into loop bounds");
  }
  return false;
}

bool split_range(PassContext *context, Inst *loop) {
  if (loop->op != OP_FOR || footprint_of(get_memory(context), loop).has_io) return false;
  return split_off_borders(context, loop) || split_at_guard(context, loop);
}
