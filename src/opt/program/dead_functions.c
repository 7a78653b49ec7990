// Removes the functions that main never reaches, and the globals that only they mention.
#include "opt/pass.h"

bool remove_dead_functions(Context *context) {
  Module *module = context->module;
  CallGraph *graph = get_call_graph(context);
  Map is_mentioned = new_map(context);
  uint32_t function_count = 0, global_count = 0;

  VECTOR_EACH (Function *, function, module->functions) {
    if (!call_node(graph, *function)->is_reachable) continue;
    module->functions.items[function_count++] = *function;
    EACH_NESTED_INST (inst, &(*function)->body)
      for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i)->op == OP_GLOBAL) map_put(&is_mentioned, ir_operand(inst, i), inst);
  }
  VECTOR_EACH (Variable *, global, module->globals)
    if (map_get(&is_mentioned, (*global)->address)) module->globals.items[global_count++] = *global;

  bool changed = function_count != module->functions.count || global_count != module->globals.count;
  module->functions.count = function_count;
  module->globals.count = global_count;
  return changed;
}
