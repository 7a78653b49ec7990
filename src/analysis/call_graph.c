// One walk from main down to the leaves finds both reachability and call sites.
#include "analysis/call_graph.h"

CallNode *call_node(CallGraph *graph, const Function *function) {
  CallNode *node = map_get(&graph->nodes, function);
  if (!node) map_put(&graph->nodes, function, node = ARENA_NEW(graph->nodes.arena, CallNode));
  return node;
}

Function *function_run_by(const Inst *call) {
  if (!call->callee->is_external) return call->callee;
  bool hands_over = call->operand_count && ir_operand(call, 0)->op == OP_FUNCTION;
  return hands_over ? ir_operand(call, 0)->callee : nullptr;
}

CallGraph *build_call_graph(const Module *module, Arena *arena) {
  CallGraph *graph = ARENA_NEW(arena, CallGraph);
  graph->nodes.arena = arena;
  call_node(graph, module->main)->is_reachable = true;
  for (uint32_t i = module->functions.count; i--;) {
    const Function *caller = module->functions.items[i];
    if (!call_node(graph, caller)->is_reachable) continue;
    EACH_NESTED_INST (inst, &caller->body) {
      const Function *callee = inst->op == OP_CALL ? function_run_by(inst) : nullptr;
      if (!callee) continue;
      CallNode *node = call_node(graph, callee);
      node->is_reachable = true;
      if (callee != inst->callee)
        node->is_address_taken = true;
      else if (callee == caller)
        VECTOR_PUSH(arena, node->own_calls, inst);
      else
        VECTOR_PUSH(arena, node->calls, inst);
    }
  }
  return graph;
}

void insert_function_before(Module *module, Function *function, const Function *next) {
  VECTOR_PUSH(module->arena, module->functions, function);
  Function **place = &VECTOR_LAST(module->functions);
  do {
    place[0] = place[-1];
    place--;
  } while (place[1] != next);
  *place = function;
}
