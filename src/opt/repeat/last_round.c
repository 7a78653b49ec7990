// Runs only the last round of a loop whose other rounds leave no trace.
//
//   for r: { copy(b, c); solve(a, b); }   becomes   copy(b, c); solve(a, b);
//
// That is so if no round uses a value carried from another, and each array that is written is
// either refilled before use or, where all rounds do the very same, not read at all.
#include "analysis/coverage.h"
#include "opt/pass.h"

static bool is_local_to_round(const Inst *inst, const Inst *loop) {
  const Inst *root = root_of(ir_operand(inst, 0));
  return root->op == OP_ALLOCA && is_inside(root, loop);
}

// Returns the condition, or null.
static Inst *build_leaves_no_trace(Context *context, Builder *builder, const Inst *loop,
                                   bool rounds_are_alike) {
  MemoryAnalysis *memory = get_memory(context);
  Footprint whole = footprint_of(memory, loop);
  if (whole.has_io || objects_are_none(whole.writes)) return nullptr;
  Extents extents = start_extents(context, builder, loop);
  Map is_settled = new_map(context);
  Inst *condition = build_bool(builder, true);
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (inst->op != OP_CALL &&
        (!ir_has_trait(inst, WRITES_MEMORY) || is_local_to_round(inst, loop)))
      continue;
    Objects written = footprint_of(memory, inst).writes;
    if (objects_are_none(written) || (rounds_are_alike && !objects_overlap(written, whole.reads)))
      continue;
    Inst *root = inst->op == OP_STORE ? root_of(ir_operand(inst, 0)) : nullptr;
    if (!root || is_inside(root, loop) || is_settled.count == MOST_REFILLED_ARRAYS) return nullptr;
    if (map_get(&is_settled, root)) continue;
    map_put(&is_settled, root, root);
    Inst *is_refilled = build_is_refilled(&extents, memory, root, false);
    if (!is_refilled) return nullptr;
    condition = build_and(builder, condition, is_refilled);
  }
  condition = build_and(builder, condition, extents.is_sound);
  return is_plausible(&extents, condition) ? condition : nullptr;
}

bool run_last_round_only(Context *context, Inst *loop) {
  if (loop->op != OP_FOR || may_jump_out(loop)) return false;
  Map uses = count_uses(context->scratch, ir_body(loop));
  for (uint32_t i = 0; i < carried_count(loop); i++)
    if (map_get(&uses, carried_param(loop, i)) || carried_param(loop, i)->op == OP_REPLACED)
      return false;

  Builder builder = builder_apart(context, loop);
  Region *test = builder.region;
  Inst *leaves_no_trace =
      build_leaves_no_trace(context, &builder, loop, !map_get(&uses, for_index(loop)));
  if (!leaves_no_trace) return false;

  builder = builder_before(context->module, loop);
  move_contents(&builder, test);
  Inst *skips = build_and(&builder, leaves_no_trace, build_has_rounds(&builder, loop));
  Inst *last = build_with_constant(&builder, OP_SUB, for_limit(loop), 1);
  set_bounds(loop, build_select(&builder, skips, last, for_first(loop)), for_limit(loop));
  return remark_done(context, loop,
                     "ran only the last round of this loop, which redoes all that the others do");
}
