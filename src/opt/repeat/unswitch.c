// Unswitching: a test that a loop does not change is made once, in front of two loops.
//
//   for i: { if (mode) a(i); else b(i); }   becomes   if (mode) for i: a(i); else for i: b(i);
#include "opt/pass.h"

static Inst *find_fixed_branch(Inst *loop) {
  EACH_NESTED_INST (inst, ir_body(loop))
    if (inst->op == OP_IF && !ir_is_cold(inst) && !is_constant(ir_operand(inst, 0)) &&
        !is_inside(ir_operand(inst, 0), loop))
      return inst;
  return NULL;
}

bool unswitch(PassContext *context, Inst *loop) {
  uint32_t size = region_size(ir_body(loop), UNSWITCHING_SIZE);
  if (size > UNSWITCHING_SIZE || contains_loop(ir_body(loop))) return false;
  const Inst *branch = find_fixed_branch(loop);
  if (!branch || may_jump_out(loop) || !may_copy_body(context, loop, 1)) return false;

  // Simplification then finds the condition known on either side.
  version_construct(context->module, context->scratch, loop, ir_operand(branch, 0))->flags =
      loop->flags;
  return remark_done(context, branch, "moved this unchanging test out of the loop");
}
