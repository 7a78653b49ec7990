// Raises a loop whose tests give it a trip count to a `for`, and writes every induction variable in
// terms of its index. Other ways out stay, as side exits.
//
//   i = n; while (i > 0 && i > m) { body(i); i = i - 1; }
//   becomes   for k in max(0, m) .. n: body(n + max(0, m) - k)
//
// Ints wrap, so `i <= n` never fails for the highest n, and `i += 3` can jump over its bound and
// come round again. Where the loop would then be endless and do no input or output, we assume as C
// does that it does not happen. Otherwise it is ruled out by ranges or by a test.
#include "analysis/induction.h"
#include "opt/pass.h"

enum { LARGEST_ROOT = 46340 };

// ---- The rounds that one test allows.

typedef struct {
  Context *context;
  Inst *loop;
  LoopTests found;
  Builder builder;
  Map is_used_up; // fixed tests that the bounds take care of
  bool has_one_way_out;
  Inst *is_exact; // the condition under which the bounds give the loop's rounds
} Counter;

typedef struct {
  Inst *first, *limit;
} Bounds;

static Range range_of_bound(Context *context, const Inst *value) {
  if (is_constant(value)) return range_of_constant(value->integer);
  return range_intersection(range_of(get_ranges(context), value),
                            range_anywhere(get_ranges(context), value));
}

static void require_order(Counter *counter, Inst *a, Inst *b) {
  if (is_integer(b, INT32_MAX) || is_integer(a, INT32_MIN) ||
      range_of_bound(counter->context, a).high <= range_of_bound(counter->context, b).low)
    return;
  counter->is_exact =
      build_and(&counter->builder, counter->is_exact, build_binary(&counter->builder, OP_LE, a, b));
}

// That a step of this length from the value does not wrap.
static void require_room(Counter *counter, Inst *value, Inst *length, bool rises) {
  Builder *builder = &counter->builder;
  Inst *edge = build_binary(builder, rises ? OP_SUB : OP_ADD,
                            build_int(builder, rises ? INT32_MAX : INT32_MIN), length);
  require_order(counter, rises ? value : edge, rises ? edge : value);
}

// A loop that walks an array from a constant start leaves it long before its counter comes round.
static bool ends_with_array(const Counter *counter, const LoopTest *test) {
  if (!counter->has_one_way_out || !polynomial_is_constant(&test->start) ||
      test->start.constant < INT16_MIN || test->start.constant > INT16_MAX ||
      test->counter.count != 1)
    return false;
  for (const Inst *inst = ir_body(counter->loop)->first; inst; inst = inst->next) {
    if (!is_load_or_store(inst) || may_be_huge(get_memory(counter->context), ir_operand(inst, 0)))
      continue;
    Address address = address_of(ir_operand(inst, 0));
    Polynomial slope, rest;
    polynomial_split(&address.offset, test->counter.terms[0].factors[0], &slope, &rest);
    if (polynomial_is_constant(&slope) && slope.constant &&
        polynomial_is_invariant(&rest, counter->loop) && !is_inside(address.root, counter->loop))
      return true;
  }
  return false;
}

// `c * c <= n` is `c <= sqrt(n)`, until the square wraps.
static Inst *build_root(Counter *counter, LoopTest *test, Inst *start, Inst *square) {
  Builder *builder = &counter->builder;
  int64_t highest = LARGEST_ROOT - test->step.constant, is_strict = test->comparison == OP_LT;
  require_order(counter, build_int(builder, 0), start);
  require_order(counter, start, build_int(builder, highest));
  require_order(counter, build_int(builder, is_strict), square);
  require_order(counter, square, build_int(builder, highest * highest));
  square = build_with_constant(builder, OP_MAX,
                               build_with_constant(builder, OP_SUB, square, is_strict), 0);
  test->comparison = OP_LE;
  Inst *root =
      build_unary(builder, OP_SQUARE_ROOT, build_convert(builder, OP_TO_FLOAT, square, &ir_double));
  return build_with_constant(builder, OP_MIN, build_convert(builder, OP_TO_INT, root, &ir_int),
                             highest);
}

// The counter moves between `low` and `high`, one of them its start, by `stride` at a time.
static Bounds find_bounds(Counter *counter, LoopTest *test, Inst *start, Inst *bound) {
  Builder *builder = &counter->builder;
  bool rises = counts_up(test), is_closing = !polynomial_equals(&test->bound_step, 0);
  if (test->is_squared) bound = build_root(counter, test, start, bound);
  Polynomial closing = polynomial_add(&test->step, &test->bound_step, -1);
  Inst *step = build_polynomial(builder, &closing),
       *stride = rises ? step : build_negated(builder, step);
  bool is_walk = is_integer(stride, 1) && ends_with_array(counter, test);
  if (test->comparison == OP_NE) {
    Bounds bounds = {rises ? start : bound, rises ? bound : start};
    if (!is_walk) require_order(counter, bounds.first, bounds.limit);
    return bounds;
  }

  bool is_inclusive = test->comparison == OP_LE || test->comparison == OP_GE;
  bool would_be_endless = counter->has_one_way_out && !is_closing && is_constant(stride) &&
                          is_power_of_two(stride->integer) &&
                          !get_footprint(counter->context, counter->loop).has_io;
  if (!would_be_endless && !is_walk) {
    require_order(counter, build_int(builder, 1), stride);
    require_room(counter, bound, build_with_constant(builder, OP_ADD, stride, is_inclusive - 1),
                 rises);
    if (is_closing) require_room(counter, start, stride, !rises);
  }
  // 1 to n is 0 to n - 1.
  if (is_inclusive && rises && is_integer(start, 1) && is_integer(stride, 1))
    return (Bounds){build_int(builder, 0), bound};
  bound = build_with_constant(builder, rises ? OP_ADD : OP_SUB, bound, is_inclusive);
  Inst *low = rises ? start : bound, *high = rises ? bound : start;
  if (is_integer(stride, 1)) return (Bounds){low, high};

  Inst *span = build_with_constant(builder, OP_SUB, build_binary(builder, OP_SUB, high, low), 1);
  Inst *rounds =
      build_binary(builder, OP_UDIV, span, build_with_constant(builder, OP_MAX, stride, 1));
  Inst *has_rounds = build_binary(builder, OP_LT, low, high);
  Inst *count = build_select(builder, has_rounds, build_with_constant(builder, OP_ADD, rounds, 1),
                             build_int(builder, 0));
  // A stride of 1 could make more rounds than an int counts.
  if (!is_constant(stride)) require_order(counter, build_int(builder, 0), count);
  return (Bounds){build_int(builder, 0), count};
}

// ---- The rounds that all tests allow.

static Inst *build_count(Builder *builder, Bounds bounds) {
  return build_binary(builder, OP_SUB, build_binary(builder, OP_MAX, bounds.limit, bounds.first),
                      bounds.first);
}

static Bounds build_fewer(Builder *builder, Bounds a, Bounds b) {
  if (!a.first) return b;
  if (a.first == b.first) return (Bounds){a.first, build_binary(builder, OP_MIN, a.limit, b.limit)};
  if (a.limit == b.limit) return (Bounds){build_binary(builder, OP_MAX, a.first, b.first), a.limit};
  Inst *count = build_count(builder, b),
       *is_fewer = build_binary(builder, OP_ULT, count, build_count(builder, a));
  Inst *limit =
      build_select(builder, is_fewer, build_binary(builder, OP_ADD, a.first, count), a.limit);
  return (Bounds){a.first, build_binary(builder, OP_MIN, a.limit, limit)};
}

static bool differ_in_bound(const LoopTest *a, const LoopTest *b) {
  return !b->is_fixed && a->comparison == b->comparison && a->comparison != OP_NE &&
         a->is_trailing == b->is_trailing && !a->is_squared && !b->is_squared &&
         polynomials_are_equal(&a->counter, &b->counter) && polynomial_equals(&a->bound_step, 0) &&
         polynomial_equals(&b->bound_step, 0);
}

static bool is_same_comparison(const Inst *a, const Inst *b) {
  return a == b || (a->op == b->op && ir_has_trait(a, IS_COMPARISON) &&
                    ir_operand(a, 0) == ir_operand(b, 0) && ir_operand(a, 1) == ir_operand(b, 1));
}

// Whether the loop is entered only under this condition. A fixed test that shows it is then used
// up.
static bool is_known_on_entry(Counter *counter, const Inst *condition) {
  VECTOR_EACH (LoopTest, test, counter->found.tests) {
    if (!test->is_fixed) continue;
    if (!is_same_comparison(test->stays ? test->condition
                                        : build_not(&counter->builder, test->condition),
                            condition))
      continue;
    map_put(&counter->is_used_up, test, test);
    return true;
  }
  const Inst *guard = counter->loop->region->owner;
  return is_integer(condition, 1) ||
         (guard && guard->op == OP_IF && counter->loop->region == ir_body(guard) &&
          is_same_comparison(ir_operand(guard, 0), condition));
}

// A test after each round is one before the next, and so one before each round but the first.
static Bounds find_trailing_bounds(Counter *counter, LoopTest *test, Inst *bound) {
  Builder *builder = &counter->builder;
  Polynomial earlier = polynomial_add(&test->start, &test->step, -1), bound_step = test->bound_step;
  Inst *start = build_polynomial(builder, &earlier), *step = build_polynomial(builder, &test->step);
  bound = build_binary(builder, OP_SUB, bound, build_polynomial(builder, &bound_step));
  test->start = earlier;
  bool is_tested =
      is_known_on_entry(counter, build_binary(builder, test->comparison, start, bound));
  Bounds bounds = find_bounds(counter, test, start, bound);
  if (is_tested) return bounds;
  bool rises = counts_up(test);
  require_room(counter, start, rises ? step : build_negated(builder, step), rises);
  require_room(counter, bounds.first, build_int(builder, 1), true);
  Inst *second = build_with_constant(builder, OP_ADD, bounds.first, 1);
  if (test->comparison == OP_NE || !polynomial_equals(&bound_step, 0))
    require_order(counter, second, bounds.limit);
  return (Bounds){bounds.first, build_binary(builder, OP_MAX, bounds.limit, second)};
}

// Gives the bounds by all tests, and those by the trailing ones.
static Bounds find_all_bounds(Counter *counter, Bounds *trailing) {
  Builder *builder = &counter->builder;
  LoopTest *tests = counter->found.tests.items;
  uint32_t count = counter->found.tests.count, kinds = 0;
  Inst **bounds_of = ARENA_ARRAY(counter->context->scratch, Inst *, count);
  for (uint32_t i = 0, twin; i < count; i++) {
    if (tests[i].is_fixed) continue;
    for (twin = 0; twin < i && !differ_in_bound(&tests[i], &tests[twin]);) twin++;
    Inst *bound = build_polynomial(builder, &tests[i].bound);
    bounds_of[twin] = twin == i ? bound
                                : build_binary(builder, counts_up(&tests[i]) ? OP_MIN : OP_MAX,
                                               bounds_of[twin], bound);
    kinds += twin == i;
  }
  counter->has_one_way_out = kinds == 1 && !counter->found.has_side_exit;

  Bounds all = {};
  for (uint32_t i = 0; i < count; i++) {
    if (!bounds_of[i]) continue;
    Bounds own = tests[i].is_trailing
                     ? find_trailing_bounds(counter, &tests[i], bounds_of[i])
                     : find_bounds(counter, &tests[i], build_polynomial(builder, &tests[i].start),
                                   bounds_of[i]);
    all = build_fewer(builder, all, own);
    if (tests[i].is_trailing) *trailing = build_fewer(builder, *trailing, own);
  }
  VECTOR_EACH (LoopTest, test, counter->found.tests)
    if (test->is_fixed && !map_get(&counter->is_used_up, test))
      all.limit = build_select(builder, test->condition, test->stays ? all.limit : all.first,
                               test->stays ? all.first : all.limit);
  return all;
}

// ---- The rewrite.

// Copies the round in which a test fails, as far as the last test that can.
static void build_last_round(Counter *counter, Builder *builder, const Inst *counted,
                             const Inst *last_test) {
  Cloner cloner = new_cloner(counter->context);
  for (uint32_t i = 0; i < carried_count(counter->loop); i++)
    clone_bind(&cloner, carried_param(counter->loop, i), result_of(counted, i));
  for (const Inst *inst = ir_body(counter->loop)->first; inst != last_test; inst = inst->next)
    clone_inst(&cloner, builder, inst);
  for (const Inst *inst = leaving_arm(last_test, counter->loop)->first; inst; inst = inst->next)
    clone_inst(&cloner, builder, inst);
}

// The `for` carries out what the exit of a trailing test passes.
static void build_trailing_exit(Builder *builder, Inst *counted, const Inst *exit, Inst *repeat) {
  Inst *copy = ir_copy_inst(builder->module, exit);
  for (uint32_t i = 0, place; i < copy->operand_count; i++) {
    for (place = 0;
         place < repeat->operand_count && ir_operand(repeat, place) != ir_operand(exit, i);)
      place++;
    if (place == repeat->operand_count) {
      add_carried(builder->module, counted, ir_zero(builder->module, ir_operand(exit, i)->type));
      ir_add_operand(builder->module, repeat, ir_operand(exit, i));
    }
    copy->operands[i] = result_of(counted, place);
  }
  ir_insert(builder->region, builder->before, copy);
  if (builder->before) ir_remove(builder->before);
}

// The loop turns into a block that holds the `for`, which makes all whole rounds, and its ending.
static Inst *raise_loop(Counter *counter, Bounds bounds, Bounds trailing) {
  Module *module = counter->context->module;
  Inst *loop = counter->loop, *repeat = ir_body(loop)->last, *last_leading = nullptr,
       *last_trailing = nullptr;
  VECTOR_EACH (LoopTest, test, counter->found.tests)
    *(test->is_trailing ? &last_trailing : &last_leading) = test->branch;
  Builder builder = builder_apart(counter->context, loop);
  Inst *counted = build_for(&builder, bounds.first, bounds.limit);
  for (uint32_t i = 0; i < carried_count(loop); i++)
    add_carried(module, counted, carried_start(loop, i));
  if (last_trailing) {
    Builder exit_builder = builder;
    if (last_leading) {
      Inst *count = build_count(&builder, bounds);
      Inst *is_first = build_binary(&builder, OP_EQ, count, build_count(&builder, trailing));
      exit_builder =
          build_branch(&builder, build_and(&builder, is_first, build_has_rounds(&builder, counted)))
              .then;
    }
    build_trailing_exit(&exit_builder, counted, leaving_arm(last_trailing, loop)->last, repeat);
  }
  if (last_leading) build_last_round(counter, &builder, counted, last_leading);

  // The condition of a trailing test fails in the last round, and others may look at it.
  VECTOR_EACH (LoopTest, test, counter->found.tests)
    if (!test->is_trailing)
      replace_uses(ir_body(loop), test->condition, build_bool(&builder, test->stays));
  if (last_trailing)
    last_trailing->operands[0] =
        build_bool(&builder, leaving_arm(last_trailing, loop) != ir_body(last_trailing));
  repeat->target = counted;
  Builder inside = builder_at_end(module, ir_body(counted)),
          block = {.module = module, .region = ir_body(loop)};
  EACH_INST (inst, ir_body(loop)) move_inst(&inside, inst);
  EACH_INST (inst, builder.region) move_inst(&block, inst);
  for (uint32_t i = 0; i < carried_count(loop); i++)
    if (carried_param(loop, i)->op != OP_REPLACED)
      ir_replace(carried_param(loop, i), carried_param(counted, i));
  turn_into_block(loop);
  return counted;
}

// start + step * (end - first), in the form that ranges understand best.
static Inst *build_progress(Builder *builder, const Inst *loop, Inst *start, Inst *step,
                            Inst *end) {
  Inst *first = for_first(loop);
  if (is_integer(step, 1))
    return build_binary(builder, OP_ADD, end, build_binary(builder, OP_SUB, start, first));
  if (is_integer(step, -1))
    return build_binary(builder, OP_ADD, build_binary(builder, OP_SUB, start, end), first);
  Inst *rounds = build_binary(builder, OP_SUB, end, first);
  return build_binary(builder, OP_ADD, start, build_binary(builder, OP_MUL, rounds, step));
}

static bool express_by_index(Module *module, Inst *loop) {
  bool changed = false;
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    Polynomial increment;
    if (!find_step(carried_param(loop, i), &increment)) continue;
    Builder outside = builder_before(module, loop),
            inside = builder_before(module, ir_body(loop)->first);
    inside.origin = loop->origin;
    Inst *start = carried_start(loop, i), *step = build_polynomial(&outside, &increment);
    Inst *end = build_binary(&outside, OP_MAX, for_limit(loop), for_first(loop));
    if (result_of(loop, i)->op != OP_REPLACED)
      ir_replace(result_of(loop, i), build_progress(&outside, loop, start, step, end));
    ir_replace(carried_param(loop, i), build_progress(&inside, loop, start, step, for_index(loop)));
    changed = true;
  }
  return changed;
}

static bool has_inner_work(const Inst *loop) {
  EACH_NESTED_INST (inst, ir_body(loop))
    if (ir_is_loop(inst) || (inst->op == OP_CALL && !inst->callee->is_external)) return true;
  return false;
}

static const char *try_to_count(Context *context, Inst *loop) {
  Counter counter = {context, loop, find_loop_tests(context->scratch, loop),
                     builder_apart(context, loop), .is_used_up = new_map(context)};
  if (counter.found.problem) return counter.found.problem;
  // Idioms read side exits in a plain loop, and `unswitch` reads steps there.
  if (counter.found.has_side_exit && !has_reached(context, PHASE_LOOPS)) return "it can end early";
  // Counting by such a step takes a division, and a search is often over sooner than that.
  bool is_search = counter.found.has_side_exit && !has_inner_work(loop);
  VECTOR_EACH (LoopTest, test, counter.found.tests)
    if (!test->is_fixed && test->step.count && (is_search || !has_reached(context, PHASE_LOOPS)))
      return "its step is not a constant";

  counter.is_exact = build_bool(&counter.builder, true);
  Bounds trailing = {}, bounds = find_all_bounds(&counter, &trailing);
  bool is_sure = is_integer(counter.is_exact, 1);
  if (!is_sure && (is_constant(counter.is_exact) ||
                   (get_footprint(context, loop).has_io && !has_inner_work(loop)) ||
                   !may_copy_loop(context, loop, 1)))
    return "its counter could wrap round";
  Builder builder = builder_before(context->module, loop);
  move_contents(&builder, counter.builder.region);
  if (!is_sure) version_construct(context->module, context->scratch, loop, counter.is_exact);
  express_by_index(context->module, raise_loop(&counter, bounds, trailing));
  return nullptr;
}

// ---- Loops that are counted already.

// An `if` round a `for` that only tests for rounds hides the nest.
static bool drop_guard(Module *module, const Inst *loop) {
  Inst *guard = loop->region->owner;
  if (!guard || guard->op != OP_IF || loop->region != ir_body(guard) ||
      !ends_normally(loop->region) || !is_empty_arm(ir_else(guard)))
    return false;
  Builder apart = {module, &(Region){}, nullptr, loop->origin, true};
  bool is_needless = is_same_comparison(ir_operand(guard, 0), build_has_rounds(&apart, loop));
  for (const Inst *inst = loop->region->first; inst->next; inst = inst->next)
    is_needless &= inst == loop || is_speculatable(inst);
  for (uint32_t i = 0; i < guard->construct->results.count; i++) {
    const Inst *value = ir_operand(loop->region->last, i);
    if (value->op == OP_RESULT && value->owner == loop)
      value = carried_start(loop, value->position);
    is_needless &= value == ir_operand(ir_else(guard)->last, i);
  }
  if (is_needless) guard->operands[0] = build_bool(&apart, true);
  return is_needless;
}

static bool counts_from(const Inst *loop, const Inst *origin) {
  for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next)
    if (inst->op == OP_ADD && ir_operand(inst, 0) == for_index(loop) &&
        ir_operand(inst, 1) == origin)
      return true;
  return false;
}

// The index runs from 0 where the bounds then stay as simple, and `0 .. n - o` is `o .. n`.
static bool choose_origin(Context *context, Inst *loop) {
  Inst *first = for_first(loop), *limit = for_limit(loop), *end;
  Builder outside = builder_before(context->module, loop),
          inside = builder_before(context->module, ir_body(loop)->first);
  int64_t added;
  bool is_difference =
      is_integer(first, 0) && limit->op == OP_SUB && counts_from(loop, ir_operand(limit, 1));
  bool is_shifted = !is_integer(first, 0) && match_with_constant(limit, OP_ADD, &end, &added) &&
                    is_integer(first, added);
  if ((!is_difference && !is_shifted) ||
      !range_cannot_wrap(limit->op, range_of_operand(get_ranges(context), limit, 0),
                         range_of_operand(get_ranges(context), limit, 1)))
    return false;
  Inst *origin = is_shifted ? build_int(&outside, 0) : ir_operand(limit, 1),
       *index = for_index(loop);
  Inst *old_index = build_inst(&inside, is_shifted ? OP_ADD : OP_SUB, &ir_int,
                               (Inst *[]){index, ir_operand(limit, 1)}, 2);
  replace_uses(ir_body(loop), index, old_index);
  old_index->operands[0] = index;
  set_bounds(loop, origin, ir_operand(limit, 0));
  return true;
}

bool count_loop(Context *context, Inst *loop) {
  if (loop->op == OP_FOR)
    return express_by_index(context->module, loop) || drop_guard(context->module, loop) ||
           choose_origin(context, loop);
  const char *problem = try_to_count(context, loop);
  return problem ? remark_missed(context, loop, "not counted: %s", problem)
                 : remark_done(context, loop, "counted this loop");
}
