// What analyses and passes are given: the module, and all that is known about it.
//
// Each analysis is computed when it is first asked for, and kept until a change spoils it.
#ifndef SYSYC_ANALYSIS_CONTEXT_H
#define SYSYC_ANALYSIS_CONTEXT_H

#include "analysis/call_graph.h"
#include "analysis/loop_list.h"
#include "analysis/ranges.h"
#include "analysis/tuning.h"
#include "ir/edit.h"

// The parts of what is known. A change drops the ranges and the loops in any case.
typedef enum {
  KEEPS_NOTHING = 0,
  KEEPS_MEMORY = 1 << 0, // it copies no variable, and no function comes to touch more of them
  KEEPS_CALLS = 1 << 1,  // it neither copies nor removes a call
  KEEPS_BOTH = KEEPS_MEMORY | KEEPS_CALLS,
} Kept;

typedef struct {
  Module *module;
  Function *function;    // being worked on, or null
  Arena *scratch;        // emptied after each call of a pass
  unsigned vector_bytes; // the width of the target's vector registers; 0 if it has none
  struct PassManager *manager;

  Arena memory_arena, call_arena, arena, plan_arena;
  MemoryAnalysis *memory;
  CallGraph *call_graph;
  RangeAnalysis *ranges;
  Map loops; // function -> LoopList
  Map plans; // loop -> LanePlan
} Context;

MemoryAnalysis *get_memory(Context *context);
RangeAnalysis *get_ranges(Context *context);
CallGraph *get_call_graph(Context *context);
LoopList get_loops(Context *context, const Function *function);

static inline Footprint get_footprint(Context *context, const Inst *inst) {
  return footprint_of(get_memory(context), inst);
}

bool is_recursive(Context *context, const Function *function);

// After any change to a loop.
void forget_plans(Context *context);

// After a pass that changed something, and when all have run.
void forget_analyses(Context *context, Kept kept);
void free_analyses(Context *context);

static inline Map new_map(Context *context) {
  return (Map){.arena = context->scratch};
}

// A builder for code that is in no function until move_contents puts it there.
static inline Builder builder_apart(Context *context, const Inst *origin) {
  return (Builder){context->module, ARENA_NEW(context->scratch, Region), nullptr, origin->origin,
                   true};
}

#endif
