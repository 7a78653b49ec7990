// The call graph. The module's order already has callees first, so this adds only who calls whom.
#ifndef SYSYC_ANALYSIS_CALL_GRAPH_H
#define SYSYC_ANALYSIS_CALL_GRAPH_H

#include "ir/ir.h"

typedef struct {
  InstList calls;        // of this function by other reachable ones
  InstList own_calls;    // of this function by itself
  bool is_reachable;     // from main
  bool is_address_taken; // the runtime calls it too, with arguments that we do not see
} CallNode;

typedef struct {
  Map nodes;
} CallGraph;

CallGraph *build_call_graph(const Module *module, Arena *arena);
CallNode *call_node(CallGraph *graph, const Function *function);

// The function of this module that a call runs: its callee, or one that it hands to the runtime.
// Null for a plain call of the runtime.
Function *function_run_by(const Inst *call);

// Puts a new function in the module's order, just in front of `next`. Takes linear time.
void insert_function_before(Module *module, Function *function, const Function *next);

#endif
