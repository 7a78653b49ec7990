// Frees a sum modulo m from its order.
//
//   for i: s = (s + t(i)) % m   becomes   s = (s + the total of all t(i), in 64 bits) % m
//
// That is right if the terms have one sign and no step would wrap, which the least and the
// greatest tell afterwards. If not, the original loop runs after all, so it must have no effects.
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
  return (Terms){add_total(module, copy, OP_ADD, build_long(&end, 0), build_widened(&end, term)),
                 add_total(module, copy, OP_MIN, zero, term), result_of(copy, place)};
}

static Inst *build_is_order_free(Builder *builder, Inst *start, const Carried *sum, Terms terms,
                                 Inst **modulus) {
  Inst *none_is_negative = build_with_constant(builder, OP_EQ, terms.least, 0);
  Inst *is_natural =
      build_and(builder, none_is_negative, build_with_constant(builder, OP_GE, start, 0));
  Inst *is_free = build_binary(builder, OP_OR, none_is_negative,
                               build_with_constant(builder, OP_EQ, terms.greatest, 0));
  VECTOR_EACH (Inst *, inst, sum->remainders) {
    Remainder remainder;
    match_remainder(builder->module, *inst, &remainder);
    *modulus = remainder.modulus;
    if ((*inst)->op != OP_REM) is_free = build_and(builder, is_free, is_natural);
    if (remainder.is_subtraction)
      is_free = build_and(builder, is_free, build_binary(builder, OP_LE, terms.greatest, *modulus));
  }
  Inst *bound = build_with_constant(builder, OP_MAX, *modulus, 0);
  Inst *room = build_binary(builder, OP_SUB, build_int(builder, INT32_MAX), bound);
  is_free = build_and(builder, is_free, build_binary(builder, OP_LE, terms.greatest, room));
  is_free = build_and(builder, is_free,
                      build_binary(builder, OP_GE, terms.least, build_negated(builder, room)));
  return build_and(builder, is_free,
                   build_binary(builder, OP_ULT, build_magnitude(builder, start), bound));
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
  double share = get_lane_plan(context, loop)->scalar_cost / SURVEY_GAIN;
  if (!carries_only_reductions(context, copy) ||
      get_lane_plan(context, copy)->best_cost >
          (share > COSTLIEST_SURVEY ? share : COSTLIEST_SURVEY) ||
      !may_copy_body(context, loop, 1))
    return remark_missed(context, loop,
                         "modular sum kept in order: its terms are not quick to survey");

  Branch branch = build_branch(
      &builder, build_not(&builder, build_is_order_free(&builder, start, &sum, terms, &modulus)));
  Builder *fast = &branch.otherwise;
  Inst *total = build_binary(fast, OP_ADD, terms.total, build_widened(fast, start));
  total = build_narrowed(fast, build_binary(fast, OP_REM, total, build_widened(fast, modulus)));
  Builder before = builder_before(context->module, loop);
  move_contents(&before, builder.region);
  Inst **results = passed_values(context, loop);
  for (uint32_t i = 0; i < carried_count(loop); i++)
    results[i] = i == place ? total : result_of(copy, i);
  move_into_arm(&branch, true, loop, results);
  loop->flags |= IS_COLD;
  return remark_done(context, loop, "added up this modular sum in any order");
}
