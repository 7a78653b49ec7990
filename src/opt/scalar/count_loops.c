// Raises a loop whose trip count is known on entry to a `for`, and writes every induction
// variable in terms of its index.
//
//   i = n; while (i > 0) { body(i); i = i - 1; }   becomes   for k in 0 .. n: body(n - k)
//
// Ints wrap, so `i <= n` never fails for the highest n, and `i += 3` can jump over its bound and
// come round again. Where that would make the loop endless, and it does no input or output, we
// assume as C does that it does not happen. Otherwise it is ruled out by ranges or by a test.
#include "ir/induction.h"
#include "opt/pass.h"

// ---- Bounds.

typedef struct {
  Inst *first, *limit;
  Inst *is_exact; // the condition under which these give the loop's rounds
} Bounds;

static Range range_of_bound(PassContext *context, const Inst *value) {
  return is_constant(value) ? range_of_constant(value->integer)
                            : range_of(get_ranges(context), value);
}

// Builds `a <= b`, unless ranges prove it.
static Inst *build_order(PassContext *context, Builder *builder, Inst *a, Inst *b) {
  bool is_proved = range_of_bound(context, a).high <= range_of_bound(context, b).low;
  return is_proved ? build_bool(builder, true) : build_binary(builder, OP_LE, a, b);
}

// The counter moves between `low` and `high`, one of them its start, by `stride` at a time.
static Bounds find_bounds(PassContext *context, Builder *builder, Inst *loop, const LoopTest *test,
                          bool rises) {
  Inst *start = build_binary(builder, OP_ADD, ir_operand(loop, test->param->position),
                             build_polynomial(builder, &test->offset));
  Inst *bound = test->bound, *step = build_polynomial(builder, &test->step);
  Inst *stride = rises ? step : build_binary(builder, OP_SUB, build_int(builder, 0), step);
  if (test->comparison == OP_NE) {
    Inst *low = rises ? start : bound, *high = rises ? bound : start;
    return (Bounds){low, high, build_order(context, builder, low, high)};
  }

  // The counter does not wrap if the bound is this far from the end of the ints.
  bool is_inclusive = test->comparison == OP_LE || test->comparison == OP_GE;
  Inst *margin = build_with_constant(builder, OP_ADD, stride, is_inclusive - 1);
  Inst *is_exact = build_bool(builder, true);
  if (!is_constant(stride) || !is_power_of_two(stride->integer) ||
      footprint_of(get_memory(context), loop).has_io) {
    Inst *edge = build_binary(builder, rises ? OP_SUB : OP_ADD,
                              build_int(builder, rises ? INT32_MAX : INT32_MIN), margin);
    is_exact =
        build_binary(builder, OP_AND, build_with_constant(builder, OP_GT, stride, 0),
                     build_order(context, builder, rises ? bound : edge, rises ? edge : bound));
  }

  bound = build_with_constant(builder, rises ? OP_ADD : OP_SUB, bound, is_inclusive);
  Inst *low = rises ? start : bound, *high = rises ? bound : start;
  if (is_integer(stride, 1)) return (Bounds){low, high, is_exact};

  Inst *span = build_with_constant(builder, OP_SUB, build_binary(builder, OP_SUB, high, low), 1);
  Inst *rounds =
      build_binary(builder, OP_UDIV, span, build_with_constant(builder, OP_MAX, stride, 1));
  Inst *count =
      build_select(builder, build_binary(builder, OP_LT, low, high),
                   build_with_constant(builder, OP_ADD, rounds, 1), build_int(builder, 0));
  if (!is_constant(stride)) // a stride of 1 could make more rounds than an int counts
    is_exact =
        build_binary(builder, OP_AND, is_exact, build_with_constant(builder, OP_GE, count, 0));
  return (Bounds){build_int(builder, 0), count, is_exact};
}

// ---- The rewrite.

// The `for` makes all the whole rounds. A copy of the header and the exit arm follows it.
static Inst *raise_loop(PassContext *context, Inst *loop, const LoopTest *test, Bounds bounds) {
  Module *module = context->module;
  Builder builder = builder_before(module, loop);
  Inst *counted = build_for(&builder, bounds.first, bounds.limit);
  InstList params = loop->construct->params;
  Cloner cloner = new_cloner(context);
  for (uint32_t i = 0; i < params.count; i++) {
    add_carried(module, counted, ir_operand(loop, i));
    clone_bind(&cloner, params.items[i], result_of(counted, i));
  }
  for (const Inst *inst = ir_body(loop)->first; inst != test->test; inst = inst->next)
    clone_inst(&cloner, &builder, inst);
  clone_contents(&cloner, &builder, test->exit_arm);
  Inst *exit = test->exit_arm->last;
  for (uint32_t i = 0; i < exit->operand_count; i++)
    exit->operands[i] = clone_operand(&cloner, exit, i);

  ir_remove(test->test);
  ir_body(loop)->last->target = counted;
  builder = builder_at_end(module, ir_body(counted));
  EACH_INST (inst, ir_body(loop)) move_inst(&builder, inst);
  for (uint32_t i = 0; i < params.count; i++)
    if (params.items[i]->op != OP_REPLACED) ir_replace(params.items[i], carried_param(counted, i));
  replace_construct(loop, exit->operands);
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
    if (!find_step(carried_param(loop, i), ir_body(loop)->last, &increment)) continue;
    Builder outside = builder_before(module, loop);
    Builder inside = builder_before(module, ir_body(loop)->first);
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

static const char *try_to_count(PassContext *context, Inst *loop) {
  LoopTest test;
  const char *problem = find_loop_test(loop, &test);
  if (problem) return problem;
  const Region *staying =
      test.exit_arm == ir_body(test.test) ? ir_else(test.test) : ir_body(test.test);
  if (staying->first != staying->last || !ends_normally(staying) || staying->last->operand_count)
    return "it is not tested in every round";
  bool rises;
  problem = find_direction(&test, &rises);
  if (problem) return problem;
  // Counting takes a division, which a sieve's many short loops would not win back.
  if (!polynomial_is_constant(&test.step) &&
      !objects_are_none(footprint_of(get_memory(context), loop).writes))
    return "its step is not a constant";

  uint32_t header_size = 0;
  for (const Inst *inst = ir_body(loop)->first; inst != test.test;
       inst = ir_next_nested(inst, ir_body(loop)))
    header_size++;
  if (header_size > VERSIONING_SIZE || !may_grow_by(context, header_size / 8))
    return "too much comes before its test";

  Builder builder = builder_before(context->module, loop);
  Bounds bounds = find_bounds(context, &builder, loop, &test, rises);
  if (!is_integer(bounds.is_exact, 1)) {
    uint32_t size = region_size(ir_body(loop), VERSIONING_SIZE);
    if (is_constant(bounds.is_exact) || context->settings->level < 2 || size > VERSIONING_SIZE ||
        footprint_of(get_memory(context), loop).has_io || !may_copy_body(context, loop, 1))
      return "its counter could wrap round";
    version_construct(context->module, context->scratch, loop, bounds.is_exact);
  }
  express_by_index(context->module, raise_loop(context, loop, &test, bounds));
  return NULL;
}

bool count_loop(PassContext *context, Inst *loop) {
  if (loop->op == OP_FOR) return express_by_index(context->module, loop);
  bool changed = normalise_loop(context->module, context->scratch, loop);
  const char *problem = try_to_count(context, loop);
  if (!problem) return true;
  remark_missed(context, loop, arena_format(context->scratch, "not counted: %s", problem));
  return changed;
}
