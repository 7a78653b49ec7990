// Frees a sum modulo m from its order.
//
//   for i: s = (s + t(i)) % m   becomes   s = (s + the total of all t(i), in 64 bits) % m
//
// That is right if no term is negative and no step would wrap, which the least and the greatest
// term tell afterwards. If not, the original loop runs after all, so it must have no effects.
// `distribute` takes those away, and the terms too if they are costly.
#include "opt/nest.h"

typedef struct {
  Inst *total, *least, *greatest;
} Terms;

// With 0 for the sum and each remainder left out, the copy's next value is the round's term.
static Terms survey_terms(Context *context, Inst *copy, uint32_t place) {
  Module *module = context->module;
  Carried sum = classify_carried(context, copy, place);
  VECTOR_EACH (Inst *, inst, sum.remainders) {
    Remainder remainder;
    match_remainder(module, *inst, &remainder);
    ir_replace(*inst, remainder.dividend);
  }
  Builder end = builder_at_end(module, ir_body(copy));
  Inst *term = carried_next(copy, place), *zero = build_int(&end, 0);
  replace_uses(ir_body(copy), carried_param(copy, place), zero);
  end.before->operands[place] = build_binary(&end, OP_MAX, carried_param(copy, place), term);
  carried_starts(copy)[place] = zero;
  return (Terms){
      add_total(module, copy, OP_ADD, build_long(&end, 0), build_unsigned_long(&end, term)),
      add_total(module, copy, OP_MIN, zero, term), result_of(copy, place)};
}

static Inst *build_is_order_free(Builder *builder, Inst *start, const Carried *sum, Terms terms,
                                 Inst **modulus) {
  Inst *is_free = build_with_constant(builder, OP_EQ, terms.least, 0);
  VECTOR_EACH (Inst *, inst, sum->remainders) {
    Remainder remainder;
    match_remainder(builder->module, *inst, &remainder);
    *modulus = remainder.modulus;
    if (remainder.is_subtraction)
      is_free = build_and(builder, is_free, build_binary(builder, OP_LE, terms.greatest, *modulus));
  }
  Inst *room = build_binary(builder, OP_SUB, build_int(builder, INT32_MAX), *modulus);
  is_free = build_and(builder, is_free, build_binary(builder, OP_LE, terms.greatest, room));
  return build_and(
      builder, is_free,
      build_binary(builder, OP_ULT, start, build_with_constant(builder, OP_MAX, *modulus, 0)));
}

bool reorder_modular_sum(Context *context, Inst *loop) {
  if (loop->op != OP_FOR || likely_rounds(loop) < FEWEST_SURVEYED_ROUNDS ||
      contains_loop(ir_body(loop)))
    return false;
  Carried sum = {};
  uint32_t place = 0;
  while (place < carried_count(loop) &&
         (sum = classify_carried(context, loop, place)).kind != CARRIES_MODULAR_SUM)
    place++;
  Footprint footprint = get_footprint(context, loop);
  if (place == carried_count(loop) || has_side_effects(&footprint) || lane_loop_of(context, loop))
    return false;

  Builder builder = builder_apart(context, loop);
  Cloner cloner = new_cloner(context);
  Inst *copy = clone_unfolded(&cloner, &builder, loop), *start = carried_start(loop, place),
       *modulus = nullptr;
  Terms terms = survey_terms(context, copy, place);
  if (!carries_only_reductions(context, copy) ||
      get_lane_plan(context, copy)->best_cost > COSTLIEST_SURVEY ||
      !may_copy_body(context, loop, 1))
    return remark_missed(context, loop,
                         "modular sum kept in order: its terms are not quick to survey");

  Branch branch = build_branch(
      &builder, build_not(&builder, build_is_order_free(&builder, start, &sum, terms, &modulus)));
  Builder *fast = &branch.otherwise;
  Inst *total = build_binary(fast, OP_ADD, terms.total, build_unsigned_long(fast, start));
  total =
      build_narrowed(fast, build_binary(fast, OP_UREM, total, build_unsigned_long(fast, modulus)));
  Builder before = builder_before(context->module, loop);
  move_contents(&before, builder.region);
  Inst **results = passed_values(context, loop);
  for (uint32_t i = 0; i < carried_count(loop); i++)
    results[i] = i == place ? total : result_of(copy, i);
  move_into_arm(&branch, true, loop, results);
  loop->flags |= IS_COLD;
  return remark_done(context, loop, "added up this modular sum in any order");
}
