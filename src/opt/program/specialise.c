// Specialisation: a function learns the arguments that are always the same constant or the same
// global array, and is copied where a few calls disagree about them.
//
//   sort(a, 0, n); sort(b, 0, m);   becomes   sort.1(0, n) working on a; sort.2(0, m) on b
//
// Knowing the arrays is what matters most: it settles which accesses can overlap.
#include "opt/pass.h"

typedef struct {
  Context *context;
  CallGraph *graph;
  VECTOR(Function *) functions; // the new order, backwards
  bool changed;
} Specialiser;

static bool is_fixed(Inst *argument) {
  while (argument->op == OP_ELEMENT && is_constant(ir_operand(argument, 1)))
    argument = ir_operand(argument, 0);
  return is_constant(argument) || argument->op == OP_GLOBAL;
}

static bool are_same_fixed_value(Inst *a, Inst *b) {
  while (a->op == OP_ELEMENT && b->op == OP_ELEMENT && ir_operand(a, 1) == ir_operand(b, 1) &&
         is_constant(ir_operand(a, 1))) {
    a = ir_operand(a, 0);
    b = ir_operand(b, 0);
  }
  return a == b && is_fixed(a);
}

static Inst *rebuild(Builder *builder, Inst *fixed) {
  if (fixed->op != OP_ELEMENT) return fixed;
  return build_element(builder, rebuild(builder, ir_operand(fixed, 0)), ir_operand(fixed, 1));
}

static bool survives_recursion(const CallNode *node, const Inst *param, Inst *argument) {
  VECTOR_EACH (Inst *, call, node->own_calls) {
    Inst *passed = ir_operand(*call, param->position);
    if (passed != param && !are_same_fixed_value(passed, argument)) return false;
  }
  return true;
}

static void drop_bound_params(const CallNode *node, Function *function) {
  uint32_t kept = 0;
  const InstList *lists[] = {&node->calls, &node->own_calls};
  for (uint32_t i = 0; i < function->params.count; i++) {
    Inst *param = function->params.items[i];
    if (param->op == OP_REPLACED) continue;
    for (int list = 0; list < 2; list++)
      VECTOR_EACH (Inst *, call, *lists[list]) (*call)->operands[kept] = (*call)->operands[i];
    if (function->param_names) function->param_names[kept] = function->param_names[i];
    param->position = kept;
    function->params.items[kept++] = param;
  }
  function->params.count = kept;
  for (int list = 0; list < 2; list++)
    VECTOR_EACH (Inst *, call, *lists[list]) (*call)->operand_count = kept;
}

static void bind_agreed_arguments(Specialiser *specialiser, Function *function) {
  const CallNode *node = call_node(specialiser->graph, function);
  VECTOR_EACH (Inst *, each, function->params) {
    Inst *param = *each;
    Inst *argument = ir_operand(node->calls.items[0], param->position);
    bool is_agreed = survives_recursion(node, param, argument);
    VECTOR_EACH (Inst *, call, node->calls)
      is_agreed &= are_same_fixed_value(ir_operand(*call, param->position), argument);
    if (!is_agreed) continue;
    remark_done(specialiser->context, node->calls.items[0],
                "specialised '%s' on its constant arguments", function->name);
    Builder builder = builder_before(specialiser->context->module, function->body.first);
    ir_replace(param, rebuild(&builder, argument));
    specialiser->changed = true;
  }
  drop_bound_params(node, function);
}

// Whether a copy made for the first call would suit the second as well. Numbers count only in a
// function with no arrays to tell apart, or every call would ask for a copy of its own.
static bool want_same_copy(const CallNode *node, const Inst *first, const Inst *second) {
  bool has_arrays = false;
  VECTOR_EACH (Inst *, param, first->callee->params)
    has_arrays |= (*param)->type->kind == IR_POINTER;
  VECTOR_EACH (Inst *, param, first->callee->params) {
    if (has_arrays && (*param)->type->kind != IR_POINTER) continue;
    Inst *a = ir_operand(first, (*param)->position), *b = ir_operand(second, (*param)->position);
    if (is_fixed(a) && survives_recursion(node, *param, a) && !are_same_fixed_value(a, b))
      return false;
  }
  return true;
}

static Function *copy_function(Specialiser *specialiser, const Function *function) {
  Context *context = specialiser->context;
  const char *name =
      arena_format(context->module->arena, "%s.%u", function->name, specialiser->functions.count);
  Function *copy = clone_function(context->module, context->scratch, function, name);
  EACH_NESTED_INST (inst, &copy->body) {
    if (inst->op != OP_CALL) continue;
    CallNode *node = call_node(specialiser->graph, inst->callee);
    InstList *calls = inst->callee == copy ? &node->own_calls : &node->calls;
    VECTOR_PUSH(specialiser->graph->nodes.arena, *calls, inst);
  }
  VECTOR_PUSH(context->scratch, specialiser->functions, copy);
  return copy;
}

// Gives a copy to the calls that are like the first, as long as there are others.
static void separate_calls(Specialiser *specialiser, Function *function) {
  CallNode *node = call_node(specialiser->graph, function);
  uint32_t size = region_size(&function->body, SPECIALISATION_SIZE);
  if (node->calls.count > SPECIALISATION_CALLS || size > SPECIALISATION_SIZE ||
      !(node->own_calls.count || contains_loop(&function->body)))
    return;
  for (;;) {
    InstList alike = {}, others = {};
    VECTOR_EACH (Inst *, call, node->calls) {
      InstList *list = want_same_copy(node, node->calls.items[0], *call) ? &alike : &others;
      VECTOR_PUSH(specialiser->graph->nodes.arena, *list, *call);
    }
    if (!others.count || !may_grow_by(specialiser->context, size)) return;
    Function *copy = copy_function(specialiser, function);
    VECTOR_EACH (Inst *, call, alike) (*call)->callee = copy;
    call_node(specialiser->graph, copy)->calls = alike;
    node->calls = others;
    bind_agreed_arguments(specialiser, copy);
    specialiser->changed = true;
  }
}

bool specialise(Context *context) {
  Module *module = context->module;
  Specialiser specialiser = {.context = context, .graph = get_call_graph(context)};
  for (uint32_t i = module->functions.count; i--;) {
    Function *function = module->functions.items[i];
    const CallNode *node = call_node(specialiser.graph, function);
    if (!node->is_reachable) continue;
    if (node->calls.count && !node->is_address_taken && function != module->main) {
      separate_calls(&specialiser, function);
      bind_agreed_arguments(&specialiser, function);
    }
    VECTOR_PUSH(context->scratch, specialiser.functions, function);
  }
  if (!specialiser.changed) return false;
  module->functions.count = 0;
  while (specialiser.functions.count)
    VECTOR_PUSH(module->arena, module->functions, VECTOR_POP(specialiser.functions));
  return true;
}
