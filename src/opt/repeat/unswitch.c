// Unswitching: a test that a loop does not change is made once, in front of two copies.
//
//   for i: { if (mode) a(i); else b(i); }   becomes   if (mode) for i: a(i); else for i: b(i);
//
// A whole nest is copied for two other tests: one with a fallback behind it, which hides the nest's
// form, and whether a step that is known only at run time is 1, as it mostly is.
#include "analysis/induction.h"
#include "opt/pass.h"

static bool is_fixed_branch(const Inst *inst, const Inst *loop) {
  return inst->op == OP_IF && !is_constant(ir_operand(inst, 0)) &&
         !is_inside(ir_operand(inst, 0), loop);
}

static bool unswitch_branch(Context *context, Inst *loop) {
  if (region_size(ir_body(loop), UNSWITCHING_SIZE) > UNSWITCHING_SIZE ||
      contains_loop(ir_body(loop)))
    return false;
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (!is_fixed_branch(inst, loop) || ir_is_cold(inst)) continue;
    if (!may_copy_body(context, loop, 1)) return false;
    Cloner cloner = new_cloner(context);
    fork_construct(&cloner, context->module, loop, ir_operand(inst, 0));
    return remark_done(context, inst, "moved this unchanging test out of the loop");
  }
  return false;
}

static bool unswitch_fallbacks(Context *context, Inst *nest) {
  InstList tests = {};
  EACH_NESTED_INST (inst, ir_body(nest))
    if (is_fixed_branch(inst, nest) && ir_is_cold(inst) && contains_loop(ir_else(inst)))
      VECTOR_PUSH(context->scratch, tests, inst);
  if (!tests.count || !may_copy_loop(context, nest, 1)) return false;
  Builder builder = builder_before(context->module, nest);
  Inst *all_pass = build_bool(&builder, true);
  VECTOR_EACH (Inst *, test, tests)
    all_pass = build_and(&builder, all_pass, build_not(&builder, ir_operand(*test, 0)));
  version_construct(context->module, context->scratch, nest, all_pass);
  VECTOR_EACH (Inst *, test, tests) (*test)->operands[0] = build_bool(&builder, false);
  return true;
}

static void list_steps(Context *context, Inst *loop, const Inst *nest, InstList *steps) {
  LoopTests found = loop->op == OP_LOOP && !ir_is_cold(loop)
                        ? find_loop_tests(context->scratch, loop)
                        : (LoopTests){};
  VECTOR_EACH (LoopTest, test, found.tests) {
    const Term *term = test->step.terms;
    if (!test->is_fixed && test->step.count == 1 && !test->step.constant && term->degree == 1 &&
        !is_inside(term->factors[0], nest) && !is_for_index(term->factors[0]) &&
        range_of(get_ranges(context), term->factors[0]).low <= 1)
      VECTOR_PUSH(context->scratch, *steps, term->factors[0]);
  }
}

static bool unswitch_steps(Context *context, Inst *nest) {
  InstList steps = {};
  if (region_size(ir_body(nest), VERSIONING_SIZE) > VERSIONING_SIZE) return false;
  list_steps(context, nest, nest, &steps);
  EACH_NESTED_INST (inst, ir_body(nest)) list_steps(context, inst, nest, &steps);
  if (!steps.count || !may_copy_body(context, nest, 1)) return false;
  Builder builder = builder_before(context->module, nest);
  Cloner cloner = new_cloner(context);
  Inst *is_other = build_bool(&builder, false);
  VECTOR_EACH (Inst *, step, steps) {
    is_other =
        build_binary(&builder, OP_OR, is_other, build_with_constant(&builder, OP_NE, *step, 1));
    clone_bind(&cloner, *step, build_int(&builder, 1));
  }
  fork_construct(&cloner, context->module, nest, is_other);
  return remark_done(context, nest, "made a copy of this loop for a step of 1");
}

bool unswitch(Context *context, Inst *loop) {
  return unswitch_steps(context, loop) ||
         (has_reached(context, PHASE_LOOPS) &&
          (unswitch_fallbacks(context, loop) || unswitch_branch(context, loop)));
}
