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
    if (!is_load_or_store(inst)) continue;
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

bool tile(Context *context, Inst *outer) {
  Inst *inner = only_inner_loop(outer);
  if (!inner || likely_rounds(inner) <= TILE_LENGTH || likely_rounds(outer) <= FEW_ROUNDS ||
      !has_reuse_across_rounds(outer, inner) || !is_perfect_nest(context, outer, inner))
    return false;
  DependenceTest *test = start_test(context, outer);
  require_permutable(test, outer, inner);
  Columns columns = require_columns(test, outer, inner);
  if (!assume_test_passes(test, outer))
    return remark_missed(context, outer, "not tiled: the order of its rounds matters");

  Strip strip = wrap_in_strips(context->module, outer, columns.first, columns.limit, TILE_LENGTH);
  strip.loop->origin = inner->origin;
  Builder builder = builder_before(context->module, outer);
  keep_rows_with(context->module, outer, &columns, strip.first,
                 build_with_constant(&builder, OP_SUB, strip.limit, 1));
  builder = builder_before(context->module, inner);
  Inst *first = is_inside(for_first(inner), outer)
                    ? build_binary(&builder, OP_MAX, for_first(inner), strip.first)
                    : strip.first;
  set_bounds(inner, first,
             is_inside(for_limit(inner), outer)
                 ? build_binary(&builder, OP_MIN, for_limit(inner), strip.limit)
                 : strip.limit);
  return remark_done(context, inner, "tiled this loop in strips of %d", TILE_LENGTH);
}
