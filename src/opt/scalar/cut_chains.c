// Cuts very long chains of int arithmetic, as unrolling makes of a hash function.
//
// LLVM's scalar evolution takes time exponential in the depth of a chain whose links use their
// inputs twice. It does not look through a freeze, which costs nothing at run time.
#include "opt/pass.h"

static bool cut_in(Context *context, SideTable *depths, Region *region, bool is_in_loop) {
  bool changed = false;
  EACH_INST (inst, region) {
    EACH_REGION (inner, inst)
      changed |= cut_in(context, depths, inner, is_in_loop || ir_is_loop(inst));
    if (inst->type != &ir_int || !ir_has_trait(inst, IS_PURE) || inst->op == OP_FREEZE) continue;

    intptr_t depth = 0;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      intptr_t below = side_entry(depths, ir_operand(inst, i))->number;
      if (below > depth) depth = below;
    }
    side_entry(depths, inst)->number = depth + 1;
    if (depth < (is_in_loop ? DEEPEST_ARITHMETIC : LONGEST_ARITHMETIC)) continue;
    Builder builder = builder_before(context->module, inst);
    builder.folds = false;
    Cloner cloner = new_cloner(context);
    ir_replace(inst, build_unary(&builder, OP_FREEZE, clone_inst(&cloner, &builder, inst)));
    changed = true;
  }
  return changed;
}

bool cut_chains(Context *context, Function *function) {
  if (!contains_loop(&function->body)) return false;
  SideTable depths = new_side_table(context);
  return cut_in(context, &depths, &function->body, false);
}
