// Splitting the index set: a loop's rounds are cut where something about them changes, so that each
// piece is simpler than the whole. What changes is one of these:
//
//   a test of the index   for j: if (j <= i) f(j)            only the piece up to i is left
//   a stencil's border    for j: if (j > 0 && j < n - 1)     the middle needs no tests
//   a carried value       for r: while (j < n) fill(j++)     it is fixed after the first round
//   a result              for r: x = f(r)                    only the last round's is used
//   a dependence          for j: d[j] = min(d[j], d[k] + w)  round k writes what the others read
#include "opt/nest.h"

// Gives the rounds below the cut, which may be a long, to a copy in front of the loop. `cloner`
// then knows the copy.
static Inst *cut_at(Module *module, Cloner *cloner, Inst *loop, Inst *cut) {
  Builder builder = builder_before(module, loop);
  cut = build_with_constant(&builder, OP_MAX, build_with_constant(&builder, OP_MIN, cut, INT32_MAX),
                            INT32_MIN);
  cut = build_narrowed(&builder, cut);
  Inst *limit = build_binary(&builder, OP_MIN, for_limit(loop), cut),
       *first = build_binary(&builder, OP_MAX, for_first(loop), cut);
  Inst *front = clone_rounds(cloner, &builder, loop, for_first(loop), limit, carried_starts(loop));
  set_bounds(loop, first, for_limit(loop));
  return front;
}

// ---- Tests of the index.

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

static bool split_off_borders(Context *context, Inst *loop) {
  typedef struct {
    IndexTest test;
    bool is_low, value;
  } Border;
  VECTOR(Border) borders = {};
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
  mark_as_cold(cut_at(context->module, &cloner, loop, low));
  cut_at(context->module, &cloner, loop, high);
  mark_as_cold(loop);
  VECTOR_EACH (Border, border, borders)
    settle(context->module, clone_of(&cloner, border->test.inst), border->value);
  return remark_done(context, loop, "split off the borders, so that the middle needs no tests");
}

// The comparison means what it says only if index + shift does not wrap.
static bool split_at_guard(Context *context, Inst *loop) {
  for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next) {
    Conjuncts conjuncts = {};
    if (inst->op == OP_IF && !ir_is_cold(inst))
      list_conjuncts(context->scratch, loop, ir_operand(inst, 0), !is_empty_arm(ir_body(inst)),
                     &conjuncts);
    VECTOR_EACH (Conjunct, conjunct, conjuncts) {
      IndexTest test;
      if (!conjunct->condition || !match_index_test(loop, conjunct->condition, &test) ||
          test.is_equality || !polynomial_is_constant(&test.shift) ||
          (test.shift.constant &&
           !range_cannot_wrap(OP_ADD, range_of(get_ranges(context), for_index(loop)),
                              range_of_constant(test.shift.constant))))
        continue;
      if (!may_copy_loop(context, loop, 1)) return false;
      Builder builder = builder_before(context->module, loop);
      Inst *cut = test.shift.constant || test.is_inclusive
                      ? build_crossing(&builder, &test, test.bound, test.is_inclusive)
                      : test.bound;
      Cloner cloner = new_cloner(context);
      cut_at(context->module, &cloner, loop, cut);
      settle(context->module, clone_of(&cloner, test.inst), test.value_below);
      settle(context->module, test.inst, !test.value_below);
      return remark_done(context, inst, "turned this test of the index into loop bounds");
    }
  }
  return false;
}

// ---- The first and the last round.

static bool settles_after_one_round(const Inst *loop, uint32_t place) {
  const Inst *next = carried_next(loop, place), *param = carried_param(loop, place);
  if (!is_inside(next, loop)) return true;
  if (next->op != OP_MIN && next->op != OP_MAX && next->op != OP_AND && next->op != OP_OR)
    return false;
  uint32_t other = ir_operand(next, 0) == param;
  return ir_operand(next, !other) == param && !is_inside(ir_operand(next, other), loop);
}

static bool peel(Context *context, Inst *loop) {
  Map uses = carried_count(loop) ? count_uses(context->scratch, ir_body(loop)) : new_map(context);
  bool has_settling = false, has_unread = false;
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    if (carried_param(loop, i)->op == OP_REPLACED) continue;
    if (map_get(&uses, carried_param(loop, i)))
      has_settling |= settles_after_one_round(loop, i);
    else
      has_unread = true;
  }
  if ((!has_settling && !has_unread) || !may_copy_loop(context, loop, 1)) return false;
  if (!has_settling) {
    peel_last_round(context, loop);
    return remark_done(context, loop, "peeled the last round, the only one whose result is used");
  }
  Builder builder = builder_before(context->module, loop);
  wrap_in_if(context->module, loop, build_has_rounds(&builder, loop));
  builder = builder_before(context->module, loop);
  Cloner cloner = new_cloner(context);
  clone_round(&cloner, &builder, loop, for_first(loop), carried_starts(loop));
  set_bounds(loop, build_with_constant(&builder, OP_ADD, for_first(loop), 1), for_limit(loop));
  for (uint32_t i = 0; i < carried_count(loop); i++)
    if (settles_after_one_round(loop, i)) ir_body(loop)->last->operands[i] = carried_start(loop, i);
  return remark_done(context, loop, "peeled the first round, after which a variable settles");
}

// ---- A dependence. Later passes test each piece, so the pieces can be rounds of one new loop.

static bool split_at_pivot(Context *context, Inst *loop) {
  enum { PIECES = 3 };
  if (likely_rounds(loop) < PIVOT_ROUNDS || !carries_only_reductions(context, loop)) return false;
  DependenceTest *test = test_independence(context, loop, 0);
  if (!test->pivot) return false;
  place_test(test, loop);
  Builder builder = builder_before(context->module, loop);
  Inst *after = build_with_constant(
      &builder, OP_ADD, build_with_constant(&builder, OP_MIN, test->pivot, INT32_MAX - 1), 1);
  Inst *cuts[PIECES + 1] = {for_first(loop), test->pivot, after, for_limit(loop)}, *ends[2];
  Inst *piece = for_index(
      wrap_in_for(context->module, loop, build_int(&builder, 0), build_int(&builder, PIECES)));
  builder = builder_before(context->module, loop);
  for (int i = 0; i < 2; i++) {
    Inst *later = build_select(&builder, build_with_constant(&builder, OP_EQ, piece, 1),
                               cuts[i + 1], cuts[i + 2]);
    ends[i] =
        build_select(&builder, build_with_constant(&builder, OP_EQ, piece, 0), cuts[i], later);
  }
  Inst *first = build_binary(&builder, OP_MAX, for_first(loop), ends[0]);
  set_bounds(loop, first, build_binary(&builder, OP_MIN, for_limit(loop), ends[1]));
  return remark_done(context, loop, "split this loop round the one round that the others read");
}

bool split_index_set(Context *context, Inst *loop) {
  if (loop->op != OP_FOR || get_footprint(context, loop).has_io) return false;
  return peel(context, loop) || split_off_borders(context, loop) || split_at_guard(context, loop) ||
         (has_reached(context, PHASE_NESTS) && split_at_pivot(context, loop));
}
