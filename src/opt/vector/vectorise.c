// Vectorisation of any loop with independent rounds, outer loops too, in the manner of ISPC.
//
//   for j: { s = 0; for k: s += a[k] * b[k][j]; c[j] = s; }
//   becomes   for j by 32: { S = 0; for k: S += a[k] * b[k][j .. j + 32]; c[j .. j + 32] = S; }
//
// Each lane does just what its round did, in the same order, so floats come out bit for bit.
// The rounds go through stages: a wide one, one of a single register, and last the original loop,
// which also takes all rounds if the run-time test for independence fails.
#include "opt/lanes.h"

// What a stage does about rounds that do not fill a vector.
typedef enum {
  WHOLE_VECTORS, // leaves them
  MASKED,        // turns the spare lanes off
  OVERLAPPED,    // steps back and does some rounds twice, where that is harmless
} Ending;

typedef struct {
  const Lanes *lanes;
  Builder builder; // in front of the loop
  Inst *next;      // the first index that no stage has taken
  Inst *left;      // how many rounds the stages may still take
  Inst **carried;  // locals that hold the loop's carried values
} Stages;

static Inst *build_one_lane(Widener *widener, Builder *builder, Inst *value, uint32_t lane) {
  if (!is_varying(widener->lanes, value)) return clone_of(&widener->scalars, value);
  // A subscript stays a sum, so that one lane's load can find the last lane's store.
  Polynomial offset = polynomial_of(value), step;
  Inst *first = map_get(&widener->scalars.copies, value);
  if (first && movement_of_offset(widener->lanes, &offset, &step) != JUMPS_ABOUT &&
      polynomial_is_constant(&step))
    return build_with_constant(builder, OP_ADD, first, (int64_t)step.constant * lane);
  return build_convert(builder, OP_TRUNC,
                       build_extract(builder, vector_of(widener, builder, value), lane),
                       value->type);
}

// The serial part, for one lane after another.
static void run_serial_part(Widener *widener, Builder *builder, Inst **carried) {
  const Lanes *lanes = widener->lanes;
  const Inst *loop = lanes->loop;
  for (uint32_t lane = 0; lane < widener->width; lane++) {
    Cloner cloner = new_cloner(lanes->context);
    for (uint32_t i = 0; i < carried_count(loop); i++)
      if (lanes->reductions[i] == NOT_A_REDUCTION)
        clone_bind(&cloner, carried_param(loop, i), build_load(builder, carried[i]));
    for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next) {
      if (inst->next && !is_serial(lanes, inst)) continue;
      for (uint32_t i = 0; i < inst->operand_count; i++) {
        Inst *operand = ir_operand(inst, i);
        if (is_serial(lanes, operand)) continue;
        clone_bind(&cloner, operand, build_one_lane(widener, builder, operand, lane));
      }
      if (inst->next) clone_inst(&cloner, builder, inst);
    }
    for (uint32_t i = 0; i < carried_count(loop); i++)
      if (lanes->reductions[i] == NOT_A_REDUCTION)
        build_store(builder, carried[i], clone_of(&cloner, carried_next(loop, i)));
  }
}

// One vector's worth of rounds. `sums` are the locals of the reductions.
static void build_step(Stages *stages, Widener *widener, Inst *steps, Inst **sums, Ending ending) {
  const Inst *loop = stages->lanes->loop;
  Builder builder = builder_at_end(widener->module, ir_body(steps));
  builder.before = build_repeat(&builder, steps, NULL, 0);
  Inst *done = build_exact(&builder, OP_MUL, for_index(steps), build_int(&builder, widener->width));
  Inst *index = build_exact(&builder, OP_ADD, done, stages->next),
       *numbers = build_lane_numbers(widener);
  if (ending == OVERLAPPED)
    index = build_binary(&builder, OP_MIN, index,
                         build_with_constant(&builder, OP_SUB, for_limit(loop), widener->width));
  clone_bind(&widener->scalars, for_index(loop), index);
  map_put(&widener->vectors, for_index(loop),
          build_binary(&builder, OP_ADD, build_splat(widener, &builder, index), numbers));
  Inst *rest = build_splat(widener, &builder, build_binary(&builder, OP_SUB, stages->left, done));
  Inst *mask =
      ending == MASKED ? build_mask(&builder, build_binary(&builder, OP_LT, numbers, rest)) : NULL;

  for (uint32_t i = 0; i < carried_count(loop); i++)
    if (sums[i]) map_put(&widener->vectors, carried_param(loop, i), build_load(&builder, sums[i]));
  widen_body(widener, builder, mask);
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    if (!sums[i]) continue;
    Inst *sum = vector_of(widener, &builder, carried_next(loop, i));
    build_store(&builder, sums[i],
                mask ? build_blend(&builder, mask, sum, build_load(&builder, sums[i])) : sum);
  }
  if (stages->lanes->has_serial_part) run_serial_part(widener, &builder, stages->carried);
}

static void add_stage(Stages *stages, uint32_t width, Ending ending) {
  const Lanes *lanes = stages->lanes;
  Builder *outside = &stages->builder;
  Inst *count = build_with_constant(
      outside, OP_UDIV,
      build_with_constant(outside, OP_ADD, stages->left, ending != WHOLE_VECTORS ? width - 1 : 0),
      width);
  if (is_integer(count, 0)) return;

  Widener widener = start_widener(lanes, width);
  Builder builder = open_guard(outside, build_with_constant(outside, OP_GT, count, 0));
  uint32_t carried = carried_count(lanes->loop);
  Inst **sums = ARENA_ARRAY(lanes->context->scratch, Inst *, carried);
  for (uint32_t i = 0; i < carried; i++)
    if (lanes->reductions[i] != NOT_A_REDUCTION)
      sums[i] = build_local(&builder, reduction_identity(widener.module, lanes->reductions[i],
                                                         wide_type(&widener, &ir_int)));
  Inst *steps = build_for(&builder, build_int(&builder, 0), count);
  steps->flags |= IS_WIDE_ENOUGH;
  build_step(stages, &widener, steps, sums, ending);
  for (uint32_t i = 0; i < carried; i++) {
    if (!sums[i]) continue;
    Inst *total = build_reduce(&builder, lanes->reductions[i], build_load(&builder, sums[i]));
    build_store(&builder, stages->carried[i],
                build_binary(&builder, lanes->reductions[i],
                             build_load(&builder, stages->carried[i]), total));
  }

  Inst *taken = ending != WHOLE_VECTORS
                    ? stages->left
                    : build_with_constant(outside, OP_AND, stages->left, -(int64_t)width);
  stages->next = build_binary(outside, OP_ADD, stages->next, taken);
  stages->left = ending != WHOLE_VECTORS
                     ? build_int(outside, 0)
                     : build_with_constant(outside, OP_AND, stages->left, width - 1);
}

static Ending choose_ending(const Lanes *lanes) {
  Footprint footprint = footprint_of(get_memory(lanes->context), lanes->loop);
  if (!carried_count(lanes->loop) && !objects_overlap(footprint.reads, footprint.writes))
    return OVERLAPPED;
  // Where a round holds loops, even a few left over are too slow one by one.
  return contains_loop(ir_body(lanes->loop)) && !lanes->has_serial_part ? MASKED : WHOLE_VECTORS;
}

static void rewrite(const Lanes *lanes, uint32_t width, Inst *is_independent) {
  Inst *loop = lanes->loop;
  PassContext *context = lanes->context;
  Stages stages = {lanes, builder_before(context->module, loop), for_first(loop), NULL,
                   operands_from(context, loop, 2)};
  Builder *builder = &stages.builder;
  uint32_t narrow = context->settings->vector_bytes / (uint32_t)ir_int.size;
  if (lanes->int_lane == &ir_byte && width > 2 * narrow) narrow *= 2;
  Ending ending = choose_ending(lanes);
  // More rounds than an int counts are left to the original loop too.
  Inst *rounds = build_with_constant(builder, OP_MAX, build_trip_count(builder, loop), 0);
  if (ending == OVERLAPPED)
    is_independent = build_binary(builder, OP_AND, is_independent,
                                  build_with_constant(builder, OP_GE, rounds, narrow));
  stages.left = build_select(builder, is_independent, rounds, build_int(builder, 0));
  for (uint32_t i = 0; i < carried_count(loop); i++)
    stages.carried[i] = build_local(builder, stages.carried[i]);

  add_stage(&stages, width, WHOLE_VECTORS);
  if (ending != WHOLE_VECTORS || width > narrow) add_stage(&stages, narrow, ending);

  loop->operands[0] = stages.next;
  for (uint32_t i = 0; i < carried_count(loop); i++)
    loop->operands[i + 2] = build_load(builder, stages.carried[i]);
  mark_as_cold(loop);
  if (ending == MASKED && is_integer(is_independent, 1) &&
      range_is_not_negative(range_of(get_ranges(context), for_index(loop))))
    replace_construct(loop, loop->operands + 2);
}

bool vectorise(PassContext *context, Inst *loop) {
  if (loop->op != OP_FOR) return false;
  Lanes lanes;
  Independence test;
  uint32_t width, size = region_size(ir_body(loop), LARGEST_VECTOR_BODY);
  const char *obstacle = plan_vectors(context, loop, &lanes, &width, &test);
  if (!obstacle && !may_grow_by(context, 2 * size + VECTOR_OVERHEAD_SIZE))
    obstacle = "the program is big enough";
  // LLVM's own vectoriser does not count cache misses, and would go ahead.
  if (obstacle && walks_down_column(loop)) loop->flags |= IS_WIDE_ENOUGH;
  if (obstacle)
    return remark_missed(context, loop,
                         arena_format(context->scratch, "not vectorised: %s", obstacle));
  remark_done(context, loop, "vectorised this loop with %u lanes", width);
  rewrite(&lanes, width, place_test(context->module, &test, loop));
  return true;
}
