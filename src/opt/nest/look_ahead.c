// Looking ahead: where rounds depend on each other, but their long inner sums mostly do not, those
// are worked out for a strip of rounds beforehand, in a loop that vectors can take.
//
//   for j: { s = b[j]; for k in 0 .. j: s -= a[j][k] * x[k]; x[j] = s; }
//   becomes   for each strip from J: {
//               for j in strip: { s = b[j]; for k in 0 .. J: s -= ...; ahead[j] = s; }
//               for j in strip: { s = ahead[j]; for k in J .. j: s -= ...; x[j] = s; }
//             }
//
// Each sum keeps its order. This is the heart of triangular solves and of LU and Cholesky.
#include "opt/lanes.h"

typedef struct {
  PassContext *context;
  Inst *loop, *inner;
  Map is_early;       // what would be worked out ahead of its round
  Map is_predictable; // what follows from the index alone
  Opcode *reductions; // for each value that the inner loop carries
} Lookahead;

// ---- Legality.

// Whether the value follows from the index and, if `may_load`, from memory.
static bool can_be_early(Lookahead *ahead, const Inst *value, bool may_load, int depth) {
  Map *known = may_load ? &ahead->is_early : &ahead->is_predictable;
  if (!is_inside(value, ahead->loop) || value == for_index(ahead->loop) || map_get(known, value))
    return true;
  bool is_allowed = is_speculatable(value) || (may_load && value->op == OP_LOAD);
  if (!is_allowed || !depth || value->type->kind == IR_VECTOR) return false;
  for (uint32_t i = 0; i < value->operand_count; i++)
    if (!can_be_early(ahead, ir_operand(value, i), may_load, depth - 1)) return false;
  map_put(known, value, value);
  return true;
}

// The inner loop may lie inside `if`s, such as run-time tests. A strip then needs them all to pass.
static bool is_reached_predictably(Lookahead *ahead) {
  for (const Inst *step = ahead->inner; step != ahead->loop; step = step->region->owner) {
    const Inst *owner = step->region->owner;
    if (owner != ahead->loop &&
        (owner->op != OP_IF || !can_be_early(ahead, ir_operand(owner, 0), false, EARLY_DEPTH)))
      return false;
    for (const Inst *before = step->previous; before; before = before->previous)
      if (may_jump_out(before)) return false;
  }
  return true;
}

static bool can_start_early(Lookahead *ahead) {
  const Inst *inner = ahead->inner;
  if (is_inside(for_first(inner), ahead->loop) || !is_reached_predictably(ahead) ||
      !can_be_early(ahead, for_limit(inner), false, EARLY_DEPTH))
    return false;
  ahead->reductions = ARENA_ARRAY(ahead->context->scratch, Opcode, carried_count(inner));
  for (uint32_t i = 0; i < carried_count(inner); i++) {
    ahead->reductions[i] = find_reduction(ahead->context->scratch, inner, i);
    if (carried_param(inner, i)->type->kind == IR_POINTER ||
        (ahead->reductions[i] == NOT_A_REDUCTION &&
         !can_be_early(ahead, carried_start(inner, i), true, EARLY_DEPTH)))
      return false;
  }
  EACH_NESTED_INST (inst, ir_body(inner)) {
    if (inst->op == OP_LOAD) map_put(&ahead->is_early, inst, inst);
    if (inst->op != OP_LOAD && !ir_has_trait(inst, IS_PURE | IS_TERMINATOR) && inst->op != OP_IF)
      return false;
    for (uint32_t i = 0; i < inst->operand_count; i++)
      if (!is_inside(ir_operand(inst, i), inner) &&
          !can_be_early(ahead, ir_operand(inst, i), true, EARLY_DEPTH))
        return false;
  }
  return true;
}

// ---- Cost.

static bool is_slow_by_itself(const Inst *inner) {
  return carried_count(inner) && carried_count(inner) <= MOST_WAITING_VALUES &&
         likely_rounds(inner) >= LOOKAHEAD_ROUNDS && !contains_loop(ir_body(inner)) &&
         (latency_floor(inner) > 0 || walks_down_column(inner));
}

// The first inner loop that is worth starting early, and can be.
static bool find_inner_loop(Lookahead *ahead, const Region *region) {
  for (Inst *inst = region->first; inst; inst = inst->next) {
    if (inst->op == OP_IF)
      EACH_REGION (arm, inst)
        if (find_inner_loop(ahead, arm)) return true;
    if (inst->op != OP_FOR || ir_is_cold(inst) || !is_slow_by_itself(inst)) continue;
    ahead->inner = inst;
    ahead->is_early = ahead->is_predictable = (Map){.arena = ahead->context->scratch};
    if (can_start_early(ahead)) return true;
  }
  return false;
}

// ---- The rewrite. The loop is by now one strip, and `early_limit` is where the inner loop ends in
// its first round.

static Inst *recompute(const Lookahead *ahead, Cloner *cloner, Builder *builder, Inst *value) {
  if (!is_inside(value, ahead->loop) || map_get(&cloner->copies, value))
    return clone_of(cloner, value);
  for (uint32_t i = 0; i < value->operand_count; i++)
    recompute(ahead, cloner, builder, ir_operand(value, i));
  Inst *copy = clone_unfolded(cloner, builder, value);
  copy->flags &= ~NO_SIGNED_WRAP; // it may now stand outside the `if` that proved that
  return copy;
}

// Whether every round of a whole strip comes to the inner loop, and runs it at least to
// `early_limit`.
static Inst *build_all_reach(const Lookahead *ahead, Builder *outside, Inst *early_limit) {
  Cloner cloner = new_cloner(ahead->context);
  Builder builder = open_whole_strip(outside, &cloner, ahead->loop, LOOKAHEAD_ROUNDS);
  Inst *reaches = build_binary(&builder, OP_LE, early_limit,
                               recompute(ahead, &cloner, &builder, for_limit(ahead->inner)));
  for (const Region *arm = ahead->inner->region; arm->owner != ahead->loop;
       arm = arm->owner->region) {
    Inst *condition = recompute(ahead, &cloner, &builder, ir_operand(arm->owner, 0));
    reaches = build_binary(&builder, OP_AND, reaches,
                           arm == ir_body(arm->owner) ? condition : build_not(&builder, condition));
  }
  return build_not(outside, close_strip_with_any(outside, &builder, build_not(&builder, reaches)));
}

// Fills `sums`, an array for each carried value.
static void build_early_sums(const Lookahead *ahead, Builder *outside, Inst *early_limit,
                             Inst **sums) {
  const Inst *inner = ahead->inner;
  Cloner cloner = new_cloner(ahead->context);
  Builder builder = open_whole_strip(outside, &cloner, ahead->loop, LOOKAHEAD_ROUNDS);
  EACH_NESTED_INST (inst, ir_body(inner))
    for (uint32_t i = 0; i < inst->operand_count; i++)
      if (!is_inside(ir_operand(inst, i), inner))
        recompute(ahead, &cloner, &builder, ir_operand(inst, i));
  Inst **starts = operands_from(ahead->context, inner, 2);
  for (uint32_t i = 0; i < carried_count(inner); i++)
    starts[i] = ahead->reductions[i] == NOT_A_REDUCTION
                    ? recompute(ahead, &cloner, &builder, starts[i])
                    : reduction_identity(builder.module, ahead->reductions[i], &ir_int);

  Inst *front = clone_inst(&cloner, &builder, inner);
  front->operands[1] = early_limit;
  for (uint32_t i = 0; i < carried_count(inner); i++) {
    front->operands[i + 2] = starts[i];
    build_store(&builder, build_element(&builder, sums[i], for_index(builder.region->owner)),
                result_of(front, i));
  }
}

static void resume_from_sums(const Lookahead *ahead, Inst *is_ahead, Inst *early_limit,
                             Inst **sums) {
  Inst *inner = ahead->inner;
  Builder builder = builder_before(ahead->context->module, inner);
  Inst *place = build_binary(&builder, OP_SUB, for_index(ahead->loop), for_first(ahead->loop));
  for (uint32_t i = 0; i < carried_count(inner); i++) {
    Inst *sum = build_load(&builder, build_element(&builder, sums[i], place));
    if (ahead->reductions[i] != NOT_A_REDUCTION)
      sum = build_binary(&builder, ahead->reductions[i], carried_start(inner, i), sum);
    inner->operands[i + 2] = build_select(&builder, is_ahead, sum, carried_start(inner, i));
  }
  inner->operands[0] = build_select(&builder, is_ahead, early_limit, for_first(inner));
  mark_as_cold(inner);
}

// The inner loop is cut short for the question, since only that part of it runs early.
static Independence ask_early_loads(Lookahead *ahead, Inst *early_limit) {
  DependenceQuery query = dependence_query(ahead->context, ahead->loop);
  query.early_loads = &ahead->is_early;
  Inst *own_limit = ahead->inner->operands[1];
  ahead->inner->operands[1] = early_limit;
  Independence test = test_independence(&query);
  ahead->inner->operands[1] = own_limit;
  return test;
}

static bool start_sums_early(Lookahead *ahead) {
  Module *module = ahead->context->module;
  Inst *loop = ahead->loop, *inner = ahead->inner;
  Builder builder = builder_before(module, loop);
  Cloner cloner = new_cloner(ahead->context);
  clone_bind(&cloner, for_index(loop), for_first(loop));
  Inst *early_limit = recompute(ahead, &cloner, &builder, for_limit(inner));
  Independence test = ask_early_loads(ahead, early_limit);
  if (test.obstacle) return false;

  Inst *conditions[] = {place_test(module, &test, loop),
                        build_all_reach(ahead, &builder, early_limit),
                        build_binary(&builder, OP_LT, for_first(inner), early_limit)};
  Inst *is_ahead = build_is_whole_strip(&builder, loop, LOOKAHEAD_ROUNDS);
  for (size_t i = 0; i < ARRAY_LENGTH(conditions); i++)
    is_ahead = build_binary(&builder, OP_AND, is_ahead, conditions[i]);

  Inst *sums[MOST_WAITING_VALUES];
  for (uint32_t i = 0; i < carried_count(inner); i++) {
    const IrType *type = carried_param(inner, i)->type;
    type = ir_array_type(&module->types, type, LOOKAHEAD_ROUNDS);
    sums[i] = build_alloca(&builder, ir_new_variable(module, ir_name(module, "ahead."), type));
  }
  Builder guarded = open_guard(&builder, is_ahead);
  build_early_sums(ahead, &guarded, early_limit, sums);
  resume_from_sums(ahead, is_ahead, early_limit, sums);
  return true;
}

bool look_ahead(PassContext *context, Inst *loop) {
  Lookahead ahead = {.context = context, .loop = loop};
  if (loop->op != OP_FOR || region_size(ir_body(loop), VERSIONING_SIZE) > VERSIONING_SIZE ||
      !find_inner_loop(&ahead, ir_body(loop)) || most_rounds(context, loop) < LOOKAHEAD_ROUNDS ||
      is_recursive(context) || loop_to_be_vectorised(context, loop) ||
      (!carried_count(loop) && !ask_independence(context, loop, loop, JAM_COPIES).obstacle) ||
      !may_copy_body(context, loop, 1))
    return false;

  // Only a strip can be tested, so that is done on a copy, which may then be dropped.
  Builder builder = builder_before(context->module, loop);
  Cloner cloner = new_cloner(context);
  ahead.loop = clone_unfolded(&cloner, &builder, loop);
  Inst *strips = wrap_in_strips(context->module, ahead.loop, LOOKAHEAD_ROUNDS);
  if (!find_inner_loop(&ahead, ir_body(ahead.loop)) || !start_sums_early(&ahead)) {
    ir_remove(strips);
    return remark_missed(context, loop, "no looking ahead: its sums need the last rounds' results");
  }
  replace_construct(loop, strips->construct->results.items);
  return remark_done(context, strips, "started the inner sums of %d rounds ahead of time",
                     LOOKAHEAD_ROUNDS);
}
