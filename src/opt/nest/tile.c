// Tiling: where each round of an outer loop sweeps more memory than the cache holds, and the next
// round sweeps the same lines, the inner loop is cut into strips and the strips go outermost.
//
//   for i: for j: b[i][j] = a[j][i]   becomes   for strip: for i: for j in strip: ...
//
// The same holds for the second factor of a matrix product, of which one strip then
// serves all rows.
#include "opt/nest.h"

static bool moves_in_deeper_loop(const Inst *access, const Inst *inner, Movement movement) {
  for (const Inst *owner = access->region->owner; owner != inner; owner = owner->region->owner)
    if (owner->op == OP_FOR && likely_rounds(owner) >= TILE_LENGTH &&
        movement_in(owner, ir_operand(access, 0)) == movement)
      return true;
  return false;
}

static bool has_reuse_across_rounds(const Inst *outer, const Inst *inner) {
  EACH_NESTED_INST (inst, ir_body(inner)) {
    if (inst->op != OP_LOAD && inst->op != OP_STORE) continue;
    Movement across = movement_in(outer, ir_operand(inst, 0));
    Movement along = movement_in(inner, ir_operand(inst, 0));
    if ((across == STEPS_UP || across == STEPS_DOWN) && along == STRIDES &&
        !contains_loop(ir_body(inner)))
      return true;
    if (across == STAYS && (along == STEPS_UP || along == STRIDES) &&
        moves_in_deeper_loop(inst, inner, along == STRIDES ? STEPS_UP : STRIDES))
      return true;
  }
  return false;
}

bool tile(PassContext *context, Inst *outer) {
  Inst *inner = only_inner_loop(outer);
  if (!inner || likely_rounds(inner) <= TILE_LENGTH || likely_rounds(outer) <= FEW_ROUNDS ||
      !has_reuse_across_rounds(outer, inner) || !is_perfect_nest(context, outer, inner))
    return false;
  Independence test = ask_permutable(context, outer, inner);
  if (test.obstacle || !assume_test_passes(context, &test, outer))
    return remark_missed(context, outer, "not tiled: the order of its rounds matters");

  Module *module = context->module;
  Builder builder = builder_before(module, ir_body(inner)->first);
  while (ir_body(outer)->first != inner) move_inst(&builder, ir_body(outer)->first);
  Inst *strips = wrap_in_strips(module, inner, TILE_LENGTH);

  // The count of strips is fixed, and the bounds of one depend on nothing but its number.
  builder = builder_before(module, outer);
  while (ir_body(outer)->first != strips) move_inst(&builder, ir_body(outer)->first);
  swap_loops(module, outer, strips);
  builder = builder_before(module, strips);
  while (ir_body(strips)->first != inner) move_inst(&builder, ir_body(strips)->first);
  return remark_done(context, inner, "tiled this loop in strips of %d", TILE_LENGTH);
}
