// Straightens a loop whose `repeat` lies deep in its tests, as tail recursion leaves it, so that
// the passes on loops find the usual shape.
//
//   loop { r = if (done) a else { work; repeat }; exit r }
//   becomes   loop { if (done) exit a; work; repeat }
#include "opt/pass.h"

static Inst *find_only_repeat(const Inst *loop) {
  Inst *repeat = NULL;
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (inst->op != OP_REPEAT || inst->target != loop) continue;
    if (repeat) return NULL;
    repeat = inst;
  }
  return repeat;
}

// Puts a copy of what follows the `if` in the place of each of its exits.
static bool thread_exits(PassContext *context, Inst *branch) {
  InstList exits = {0};
  EACH_REGION (arm, branch)
    EACH_NESTED_INST (inst, arm)
      if (inst->op == OP_EXIT && inst->target == branch) VECTOR_PUSH(context->scratch, exits, inst);
  uint32_t size = 0;
  for (const Inst *inst = branch->next; inst; inst = inst->next)
    if (++size > SPECULATION_LIMIT || ir_has_trait(inst, IS_CONSTRUCT)) return false;

  VECTOR_EACH (Inst *, jump, exits) {
    Cloner cloner = new_cloner(context);
    for (uint32_t i = 0; i < (*jump)->operand_count; i++)
      clone_bind(&cloner, result_of(branch, i), ir_operand(*jump, i));
    Builder builder = builder_before(context->module, *jump);
    for (const Inst *inst = branch->next; inst; inst = inst->next)
      clone_inst(&cloner, &builder, inst);
    ir_remove(*jump);
  }
  while (branch->next) ir_remove(branch->next);
  branch->construct->results.count = 0;
  return true;
}

bool straighten_loop(PassContext *context, Inst *loop) {
  const Inst *repeat = ir_body(loop)->last->op == OP_REPEAT ? NULL : find_only_repeat(loop);
  bool changed = false;
  for (int level = 0; repeat && repeat->region != ir_body(loop) && level < HIGHEST_LOOP_NEST;
       level++) {
    Region *arm = repeat->region;
    while (arm->owner->region != ir_body(loop)) arm = arm->owner->region;
    Inst *branch = arm->owner;
    if (branch->op != OP_IF || !thread_exits(context, branch)) break;
    Builder builder = builder_after(context->module, branch);
    EACH_INST (inst, arm) move_inst(&builder, inst);
    exit_with_results(context->module, arm, branch);
    changed = true;
  }
  return changed;
}
