// Evaluation: a call or loop that depends on nothing but constants is run by the compiler.
//
//   power(3, 10)   becomes   59049
//
// The run gives up at the first thing that is unknown or could be observed, which for most calls
// and loops is their first step. All runs share one budget.
#include "opt/concrete.h"

typedef struct {
  PassContext *context;
  int64_t steps_left;
  bool changed;
} Evaluator;

static bool has_constant_operands(const Inst *inst) {
  for (uint32_t i = 0; i < inst->operand_count; i++)
    if (!is_constant(ir_operand(inst, i)) && ir_operand(inst, i)->type->kind != IR_POINTER)
      return false;
  return true;
}

static Inst *constant_of(Interpreter *interpreter, const Inst *inst) {
  Value value = value_of(interpreter, inst);
  if (value.kind != VALUE_NUMBER) return NULL;
  return inst->type == &ir_float
             ? ir_float_constant(interpreter->module, inst->type,
                                 float_of_bits((uint32_t)value.number))
             : ir_integer_constant(interpreter->module, inst->type, value.number);
}

static bool try_to_evaluate(Evaluator *evaluator, Inst *inst) {
  bool is_call = inst->op == OP_CALL;
  InstList results =
      is_call ? (InstList){&inst, inst->type != &ir_void, 1} : inst->construct->results;
  if (!results.count || !has_constant_operands(inst)) return false;

  Concrete concrete;
  int64_t steps =
      evaluator->steps_left < EVALUATION_STEPS ? evaluator->steps_left : EVALUATION_STEPS;
  Interpreter interpreter = start_concrete_run(evaluator->context, &concrete, steps);
  bool has_left = run_inst(&interpreter, inst);
  evaluator->steps_left -= steps - interpreter.steps_left;
  if (has_left || interpreter.is_stuck) return false;

  Inst **values = ARENA_ARRAY(evaluator->context->scratch, Inst *, results.count);
  for (uint32_t i = 0; i < results.count; i++) {
    values[i] = constant_of(&interpreter, results.items[i]);
    if (!values[i]) return false;
  }
  remark_done(evaluator->context, inst, "ran this %s at compile time", is_call ? "call" : "loop");
  if (is_call)
    ir_replace(inst, values[0]);
  else
    replace_construct(inst, values);
  return evaluator->changed = true;
}

static void evaluate_in(Evaluator *evaluator, Region *region) {
  EACH_INST (inst, region) {
    bool is_candidate = ir_is_loop(inst) || (inst->op == OP_CALL && !inst->callee->is_external);
    if (is_candidate && evaluator->steps_left > 0 && try_to_evaluate(evaluator, inst)) continue;
    EACH_REGION (inner, inst) evaluate_in(evaluator, inner);
  }
}

bool evaluate_constants(PassContext *context) {
  Evaluator evaluator = {context, 2 * (int64_t)EVALUATION_STEPS + context->module->inst_count,
                         false};
  VECTOR_EACH (Function *, function, context->module->functions)
    evaluate_in(&evaluator, &(*function)->body);
  return evaluator.changed;
}
