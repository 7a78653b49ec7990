// Skips the rounds of a search in which nothing happens, a vector's worth at a time.
//
//   for k: if (a[k] < best) { best = a[k]; place = k; }
//   becomes   for each strip: if (any a[k] < best in the strip) for k in strip: ...
//
// A loop that searches until it finds, as trial division does, often ends within a few rounds. It
// therefore runs a strip's worth one by one before each attempt to skip.
#include "ir/induction.h"
#include "opt/probe.h"

// ---- Counted loops.

static void skip_strips(PassContext *context, Inst *loop) {
  wrap_in_strips(context->module, loop, PROBED_ROUNDS);
  Builder builder = builder_before(context->module, loop);
  Inst *is_busy = build_local(&builder, build_bool(&builder, true));
  Builder guarded = open_guard(&builder, build_is_whole_strip(&builder, loop, PROBED_ROUNDS));
  build_store(&guarded, is_busy, probe_for(context, &guarded, loop));
  loop->operands[1] =
      build_select(&builder, build_load(&builder, is_busy), for_limit(loop), for_first(loop));
  mark_as_cold(loop);
}

// ---- Loops that search until they find.

// NULL unless every carried value moves by a constant.
static Inst **find_steps(PassContext *context, const Inst *loop) {
  const Inst *repeat = ir_body(loop)->last;
  InstList params = loop->construct->params;
  if (repeat->op != OP_REPEAT || repeat->target != loop || !params.count) return NULL;
  EACH_NESTED_INST (inst, ir_body(loop))
    if (inst->op == OP_REPEAT && inst->target == loop && inst != repeat) return NULL;
  Inst **steps = ARENA_ARRAY(context->scratch, Inst *, params.count);
  for (uint32_t i = 0; i < params.count; i++) {
    Polynomial step;
    if (!find_step(params.items[i], repeat, &step) || !polynomial_is_constant(&step)) return NULL;
    steps[i] = ir_integer_constant(context->module, &ir_int, step.constant);
  }
  return steps;
}

// Moves the locals on by whole strips, for as long as those are idle.
static void build_skipping(PassContext *context, Builder *builder, const Inst *loop,
                           Inst *const *locals, Inst *const *steps) {
  uint32_t count = loop->construct->params.count;
  Inst *skipping = build_loop(builder, ROLE_PLAIN);
  skipping->flags |= IS_WIDE_ENOUGH;
  Builder inside = builder_at_end(context->module, ir_body(skipping));
  Inst **values = ARENA_ARRAY(context->scratch, Inst *, count);
  for (uint32_t i = 0; i < count; i++) values[i] = build_load(&inside, locals[i]);
  Builder busy = open_guard(&inside, probe_loop(context, &inside, loop, values, steps));
  busy.before->target = skipping;
  for (uint32_t i = 0; i < count; i++)
    build_store(&inside, locals[i],
                build_with_constant(&inside, OP_ADD, values[i], steps[i]->integer * PROBED_ROUNDS));
  build_repeat(&inside, skipping, NULL, 0);
}

static void skip_now_and_then(PassContext *context, Inst *loop, Inst *const *steps) {
  uint32_t count = loop->construct->params.count;
  Builder builder = builder_before(context->module, loop);
  Inst *patience = build_local(&builder, build_int(&builder, PROBED_ROUNDS));
  Inst **locals = operands_from(context, loop, 0);
  for (uint32_t i = 0; i < count; i++) locals[i] = build_local(&builder, locals[i]);

  // The probe copies the body, so it is built elsewhere and moved in.
  builder = builder_apart(context, loop);
  Region *code = builder.region;
  Inst *is_due = build_with_constant(&builder, OP_EQ, build_load(&builder, patience), 0);
  Builder due = open_guard(&builder, is_due);
  build_skipping(context, &due, loop, locals, steps);
  build_store(&due, patience, build_int(&due, PROBED_ROUNDS));

  builder = builder_before(context->module, ir_body(loop)->first);
  move_contents(&builder, code);
  Builder end = builder_at_end(context->module, ir_body(loop));
  build_store(&end, patience, build_with_constant(&end, OP_ADD, build_load(&end, patience), -1));
  for (uint32_t i = 0; i < count; i++) {
    build_store(&end, locals[i], ir_operand(ir_body(loop)->last, i));
    ir_replace(loop->construct->params.items[i], build_load(&builder, locals[i]));
  }
  loop->flags |= IS_COLD;
}

// ---- The pass.

static bool has_quick_probe(PassContext *context, const Inst *loop, Inst *const *steps) {
  Builder builder = builder_apart(context, loop);
  Inst *is_busy = steps
                      ? probe_loop(context, &builder, loop, operands_from(context, loop, 0), steps)
                      : probe_for(context, &builder, loop);
  return !is_constant(is_busy) && runs_wholly_in_lanes(context, builder.region->first);
}

bool skip_idle_rounds(PassContext *context, Inst *loop) {
  if (region_size(ir_body(loop), UNSWITCHING_SIZE) > UNSWITCHING_SIZE) return false;
  Inst **steps = loop->op == OP_LOOP ? find_steps(context, loop) : NULL;
  if ((!steps && likely_rounds(loop) < 4 * PROBED_ROUNDS) ||
      !has_quick_probe(context, loop, steps) || runs_wholly_in_lanes(context, loop) ||
      loop_to_be_vectorised(context, loop->region->owner))
    return false;
  if (!steps && most_rounds(context, loop) < 4 * PROBED_ROUNDS)
    return remark_missed(context, loop, "no rounds skipped: its arrays allow too few of them");
  if (!may_copy_body(context, loop, 2))
    return remark_missed(context, loop, "no rounds skipped: the program would grow too much");
  if (steps)
    skip_now_and_then(context, loop, steps);
  else
    skip_strips(context, loop);
  return remark_done(context, loop, "skipped idle rounds of this loop, %d at a time",
                     PROBED_ROUNDS);
}
