// Induction variables are read off the polynomial of each param's next value.
#include "ir/induction.h"

#include "ir/edit.h"

// Whether `value` is the param plus something that the loop does not change.
static bool is_offset_of(Inst *value, const Inst *param, Polynomial *offset) {
  Polynomial whole = polynomial_within(value, param->owner), slope;
  polynomial_split(&whole, param, &slope, offset);
  return polynomial_equals(&slope, 1) && polynomial_is_invariant(offset, param->owner);
}

bool find_step(const Inst *param, const Inst *repeat, Polynomial *step) {
  return param->op == OP_PARAM && param->type == &ir_int &&
         is_offset_of(ir_operand(repeat, param->position - (param->owner->op == OP_FOR)), param,
                      step);
}

static const char *find_only_exit(Inst *loop, LoopTest *found) {
  const Inst *last = ir_body(loop)->last;
  if (last->op != OP_REPEAT || last->target != loop)
    return "a `break` or `return` can end it early";
  Inst *exit = NULL;
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (!is_jump(inst) || inst == ir_body(loop)->last || is_inside(inst->target, loop)) continue;
    if (exit || inst->op != OP_EXIT || inst->target != loop)
      return "a `break` or `return` can end it early";
    exit = inst;
  }
  if (!exit) return "it never ends";
  found->exit_arm = exit->region;
  found->test = exit->region->owner;
  if (found->test->op != OP_IF || found->test->region != ir_body(loop))
    return "it is not tested in every round";
  EACH_NESTED_INST (inst, found->exit_arm)
    if (is_jump(inst) && inst->target == found->test) return "it is not tested in every round";
  return NULL;
}

static Opcode negated(Opcode comparison) {
  return comparison == OP_LT   ? OP_GE
         : comparison == OP_LE ? OP_GT
         : comparison == OP_EQ ? OP_NE
                               : OP_EQ;
}

static Opcode mirrored(Opcode comparison) {
  switch (comparison) {
  case OP_LT: return OP_GT;
  case OP_LE: return OP_GE;
  case OP_GT: return OP_LT;
  case OP_GE: return OP_LE;
  default: return comparison;
  }
}

const char *find_loop_test(Inst *loop, LoopTest *found) {
  const char *problem = find_only_exit(loop, found);
  if (problem) return problem;

  const Inst *condition = ir_operand(found->test, 0);
  Opcode comparison = condition->op;
  if (comparison != OP_LT && comparison != OP_LE && comparison != OP_EQ && comparison != OP_NE)
    return "its condition is not one comparison of ints";
  if (found->exit_arm == ir_body(found->test)) comparison = negated(comparison);
  if (comparison == OP_EQ) return "it goes on only while two values are equal";

  uint32_t counter_side = is_inside(ir_operand(condition, 1), loop);
  found->bound = ir_operand(condition, !counter_side);
  found->comparison = counter_side ? mirrored(comparison) : comparison;
  if (is_inside(found->bound, loop)) return "both sides of its condition change";
  VECTOR_EACH (Inst *, param, loop->construct->params) {
    found->param = *param;
    if (find_step(*param, ir_body(loop)->last, &found->step) &&
        is_offset_of(ir_operand(condition, counter_side), *param, &found->offset))
      return NULL;
  }
  return "what its condition tests does not change by a fixed step";
}

const char *find_direction(const LoopTest *test, bool *rises) {
  const Polynomial *step = &test->step;
  if (test->comparison == OP_NE) {
    *rises = step->constant > 0;
    bool is_single = polynomial_equals(step, 1) || polynomial_equals(step, -1);
    return is_single ? NULL : "its counter could step over the value that it must equal";
  }
  *rises = test->comparison == OP_LT || test->comparison == OP_LE;
  bool approaches = *rises ? step->constant > 0 : step->constant < 0 && step->constant != INT32_MIN;
  return approaches || !polynomial_is_constant(step) ? NULL
                                                     : "its counter does not approach its bound";
}
