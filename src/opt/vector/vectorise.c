// Vectorisation of any loop with independent rounds, outer loops too, in the manner of ISPC.
//
//   for j: { s = 0; for k: s += a[k] * b[k][j]; c[j] = s; }
//   becomes   for j by 32: { S = 0; for k: S += a[k] * b[k][j .. j + 32]; c[j .. j + 32] = S; }
//
// Each lane does just what its round did, in the same order, so floats come out bit for bit.
// The rounds go through stages: a wide one, one of a single register, and last the original loop,
// which also takes all rounds if the run-time test for independence fails.
#include "opt/widening.h"

// What a stage does about rounds that do not fill a vector.
typedef enum {
  WHOLE_VECTORS, // leaves them
  MASKED,        // turns the spare lanes off
  OVERLAPPED,    // steps back and does some rounds twice, where that is harmless
} Ending;

typedef struct {
  const LanePlan *plan;
  Builder builder; // in front of the loop
  Inst *next;      // the first index that no stage has taken
  Inst *left;      // how many rounds the stages may still take
  Inst **carried;  // locals that hold the loop's carried values
  Opcode *combines;
} Stages;

// Lanes that run out of credit leave their rounds to a scalar copy of the loop.
static Builder open_attempt(const Stages *stages, Widener *widener, Builder *builder, Inst *first,
                            Inst *count) {
  const Inst *loop = stages->plan->loop;
  Inst *credit =
      build_with_constant(builder, OP_MIN, build_load(builder, widener->credit), MOST_LANE_CREDIT);
  build_store(builder, widener->credit,
              build_with_constant(builder, OP_MAX, credit, FIRST_LANE_CREDIT));
  Inst *step = build_block(builder, ROLE_PLAIN);
  Builder fallback = builder_at_end(widener->module, ir_body(step));
  widener->attempt = build_block(&fallback, ROLE_PLAIN);
  Inst **carried = passed_values(stages->plan->context, loop);
  for (uint32_t i = 0; i < carried_count(loop); i++)
    carried[i] = build_load(&fallback, stages->carried[i]);
  Cloner cloner = new_cloner(stages->plan->context);
  mark_as_cold(clone_rounds(&cloner, &fallback, loop, first,
                            build_binary(&fallback, OP_ADD, first, count), carried));
  for (uint32_t i = 0; i < carried_count(loop); i++)
    build_store(&fallback, stages->carried[i], carried[i]);
  build_exit(&fallback, step, nullptr, 0);
  Builder inside = builder_at_end(widener->module, ir_body(widener->attempt));
  inside.before = build_exit(&inside, step, nullptr, 0);
  return inside;
}

// One vector's worth of rounds. `sums` are the locals of the reductions.
static void build_step(const Stages *stages, Widener *widener, Builder builder, Inst **sums,
                       Ending ending) {
  const Inst *loop = stages->plan->loop;
  Inst *done = build_exact(&builder, OP_MUL, for_index(builder.region->owner),
                           build_int(&builder, widener->width));
  Inst *index = build_exact(&builder, OP_ADD, done, stages->next),
       *numbers = build_lane_numbers(widener, &builder);
  Inst *fresh = nullptr; // the lanes whose terms count
  if (ending == OVERLAPPED) {
    Inst *due = index;
    index = build_binary(&builder, OP_MIN, due,
                         build_with_constant(&builder, OP_SUB, for_limit(loop), widener->width));
    Inst *repeated = build_splat(widener, &builder, build_binary(&builder, OP_SUB, due, index));
    if (carried_count(loop))
      fresh = build_mask(widener, &builder, build_binary(&builder, OP_LE, repeated, numbers));
  }
  clone_bind(&widener->scalars, for_index(loop), index);
  map_put(&widener->vectors, for_index(loop),
          build_binary(&builder, OP_ADD, build_splat(widener, &builder, index), numbers));
  Inst *count = build_int(&builder, widener->width), *mask = nullptr;
  if (ending == MASKED) {
    count =
        build_binary(&builder, OP_MIN, build_binary(&builder, OP_SUB, stages->left, done), count);
    fresh = mask =
        build_mask(widener, &builder,
                   build_binary(&builder, OP_LT, numbers, build_splat(widener, &builder, count)));
  }
  if (widener->credit) builder = open_attempt(stages, widener, &builder, index, count);

  for (uint32_t i = 0; i < carried_count(loop); i++)
    map_put(&widener->vectors, carried_param(loop, i), build_load(&builder, sums[i]));
  widen_body(widener, builder, mask);
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    Inst *sum = vector_of(widener, &builder, carried_next(loop, i));
    build_store(&builder, sums[i],
                fresh ? build_blend(&builder, fresh, sum, build_load(&builder, sums[i])) : sum);
  }
}

// A last vector that would be no more than a quarter full is not worth a mask.
static void add_stage(Stages *stages, uint32_t width, Ending ending) {
  const Inst *loop = stages->plan->loop;
  Builder *outside = &stages->builder;
  Inst *taken = ending == OVERLAPPED
                    ? stages->left
                    : build_with_constant(outside, OP_AND, stages->left, -(int64_t)width);
  if (ending == MASKED) {
    Inst *is_full_enough = build_with_constant(
        outside, OP_GT, build_binary(outside, OP_SUB, stages->left, taken), width / 4);
    taken = build_select(outside, is_full_enough, stages->left, taken);
  }
  Inst *count = build_with_constant(
      outside, OP_UDIV,
      build_with_constant(outside, OP_ADD, ending == WHOLE_VECTORS ? stages->left : taken,
                          ending == WHOLE_VECTORS ? 0 : width - 1),
      width);
  if (is_integer(count, 0)) return;

  Widener widener = start_widener(stages->plan, width);
  widener.has_idle_lanes = ending == MASKED;
  Builder builder = build_branch(outside, build_with_constant(outside, OP_GT, count, 0)).then;
  if (stages->plan->fewest_lanes.count)
    widener.credit = build_local(&builder, build_long(&builder, 0));
  Inst **sums = passed_values(stages->plan->context, loop);
  for (uint32_t i = 0; i < carried_count(loop); i++)
    sums[i] = build_local(&builder, reduction_identity(widener.module, stages->combines[i],
                                                       wide_type(&widener, sums[i]->type)));
  Builder steps = open_for(&builder, build_int(&builder, 0), count);
  steps.region->owner->flags |= IS_WIDE_ENOUGH;
  build_step(stages, &widener, steps, sums, ending);
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    Inst *total = build_reduce(&builder, stages->combines[i], build_load(&builder, sums[i]));
    build_store(&builder, stages->carried[i],
                build_binary(&builder, stages->combines[i],
                             build_load(&builder, stages->carried[i]), total));
  }
  stages->next = build_binary(outside, OP_ADD, stages->next, taken);
  stages->left = ending == WHOLE_VECTORS
                     ? build_with_constant(outside, OP_AND, stages->left, width - 1)
                     : build_int(outside, 0);
}

static Ending choose_ending(const LanePlan *plan) {
  Footprint footprint = get_footprint(plan->context, plan->loop);
  bool has_loops = contains_loop(ir_body(plan->loop));
  if (!(carried_count(plan->loop) && has_loops) &&
      !objects_overlap(footprint.reads, footprint.writes))
    return OVERLAPPED;
  // Where a round holds loops, even a few left over are too slow one by one.
  bool has_cheap_masks = has_mask_registers(plan->context) && plan->int_lane == &ir_int;
  return has_loops || has_cheap_masks ? MASKED : WHOLE_VECTORS;
}

// A loop that is too short for a vector does not pay for the test.
static Inst *build_vector_rounds(const LanePlan *plan, Builder *builder, uint32_t fewest) {
  Inst *rounds = build_trip_count(builder, plan->loop);
  Inst *is_legal =
      place_test_if(plan->test, plan->loop, build_with_constant(builder, OP_GE, rounds, fewest));
  return build_with_constant(builder, OP_MAX,
                             build_select(builder, is_legal, rounds, build_int(builder, 0)), 0);
}

static void rewrite(const LanePlan *plan) {
  Inst *loop = plan->loop;
  Context *context = plan->context;
  Stages stages = {plan,
                   builder_before(context->module, loop),
                   for_first(loop),
                   nullptr,
                   passed_values(context, loop),
                   ARENA_ARRAY(context->scratch, Opcode, carried_count(loop))};
  Builder *builder = &stages.builder;
  uint32_t narrow = native_width(context) *
                    (plan->int_lane == &ir_byte && plan->width > 2 * native_width(context) ? 2 : 1);
  Ending ending = choose_ending(plan);
  stages.left = build_vector_rounds(plan, builder, ending == MASKED ? narrow / 4 + 1 : narrow);
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    stages.carried[i] = build_local(builder, stages.carried[i]);
    stages.combines[i] = classify_carried(context, loop, i).combine;
  }
  add_stage(&stages, plan->width, WHOLE_VECTORS);
  if (ending != WHOLE_VECTORS || plan->width > narrow) add_stage(&stages, narrow, ending);

  set_bounds(loop, stages.next, for_limit(loop));
  for (uint32_t i = 0; i < carried_count(loop); i++)
    carried_starts(loop)[i] = build_load(builder, stages.carried[i]);
  mark_as_cold(loop);
}

bool vectorise(Context *context, Inst *loop) {
  if (!context->vector_bytes)
    return remark_missed(context, context->module->main->body.last,
                         "nothing is vectorised: the target has no vectors");
  if (loop->op != OP_FOR) return false;
  const LanePlan *plan = get_lane_plan(context, loop);
  if (plan->obstacle) return remark_missed(context, loop, "not vectorised: %s", plan->obstacle);
  if (!may_copy_body(context, loop, plan->fewest_lanes.count ? 4 : 2) ||
      !may_grow_by(context, VECTOR_OVERHEAD_SIZE))
    return remark_missed(context, loop, "not vectorised: the program is big enough");
  remark_done(context, loop, "vectorised this loop with %u lanes", plan->width);
  EACH_NESTED_INST (inst, ir_body(loop))
    if (ir_is_loop(inst))
      remark_done(context, inst, "ran this loop inside the lanes of an outer loop");
  rewrite(plan);
  return true;
}
