// Loop fusion: two neighbouring loops over the same range and the same array become one, which
// makes one pass through memory.
//
//   for i: a[i] = f(i);  for i: s += a[i];   becomes   for i: { a[i] = f(i); s += a[i]; }
//
// It is legal if the second never meets what a later round of the first touches.
#include "opt/nest.h"

static bool is_small_and_innermost(const Inst *loop) {
  return loop->op == OP_FOR && !ir_is_cold(loop) &&
         region_size(ir_body(loop), FUSION_SIZE) <= FUSION_SIZE && !contains_loop(ir_body(loop));
}

static Inst *previous_loop(const Inst *loop) {
  Inst *first = loop->previous;
  for (int between = 0; first && ir_has_trait(first, IS_PURE) && between < FUSION_SIZE; between++)
    first = first->previous;
  return first && is_small_and_innermost(first) && for_first(first) == for_first(loop) &&
                 for_limit(first) == for_limit(loop)
             ? first
             : nullptr;
}

// Whether anything from behind the first loop to the end of the second uses a result of the first.
static bool uses_results(const Inst *first, const Inst *second) {
  for (const Inst *inst = first->next; inst != second->next;
       inst = ir_next_nested(inst, first->region))
    for (uint32_t i = 0; i < inst->operand_count; i++)
      if (ir_operand(inst, i)->op == OP_RESULT && ir_operand(inst, i)->owner == first) return true;
  return false;
}

static Inst **copy_round_into(Context *context, Builder *body, const Inst *loop) {
  Inst *fused = body->region->owner, **carried = passed_values(context, loop),
       **results = passed_values(context, loop);
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    carried[i] = add_carried(context->module, fused, carried[i]);
    results[i] = VECTOR_LAST(fused->construct->results);
  }
  Cloner cloner = new_cloner(context);
  clone_round(&cloner, body, loop, for_index(fused), carried);
  for (uint32_t i = 0; i < carried_count(loop); i++)
    ir_add_operand(context->module, body->before, carried[i]);
  return results;
}

bool fuse(Context *context, Inst *second) {
  Inst *first = is_small_and_innermost(second) ? previous_loop(second) : nullptr;
  if (!first || uses_results(first, second)) return false;
  Footprint early = get_footprint(context, first), late = get_footprint(context, second);
  if (!footprints_conflict(&early, &late) && !objects_overlap(early.reads, late.reads))
    return false;
  if (!get_lane_plan(context, first)->obstacle != !get_lane_plan(context, second)->obstacle)
    return remark_missed(context, second, "not fused: only one of the two loops can be vectorised");

  Builder apart = builder_apart(context, first),
          body = open_for(&apart, for_first(first), for_limit(first));
  Inst *fused = body.region->owner, **first_results = copy_round_into(context, &body, first),
       *middle = body.before->previous;
  Inst **second_results = copy_round_into(context, &body, second);
  middle = middle ? middle->next : body.region->first;
  DependenceTest *test = start_test(context, fused);
  Accesses ahead = list_accesses(test, fused, body.region->first, middle),
           behind = list_accesses(test, fused, middle, nullptr);
  require_apart(test, behind, ahead, &(Reordering){.outer = later_rounds(test, fused, 0)});
  if (test->obstacle ||
      (!get_lane_plan(context, first)->obstacle && get_lane_plan(context, fused)->obstacle) ||
      !may_copy_body(context, fused, 1))
    return remark_missed(context, second,
                         "not fused: it needs what a later round of the loop before does");

  Inst *applies = place_test(test, second);
  Builder builder = builder_before(context->module, second);
  Branch branch = build_branch(&builder, build_not(&builder, applies));
  branch.inst->flags |= IS_COLD;
  move_inst(&branch.otherwise, fused);
  move_into_arm(&branch, true, first, first_results);
  move_into_arm(&branch, true, second, second_results);
  first->flags |= IS_COLD;
  second->flags |= IS_COLD;
  return remark_done(context, second, "fused this loop with the one before");
}
