// Each analysis has an arena, so that it can be dropped by itself.
#include "analysis/context.h"

#include "analysis/tuning.h"

MemoryAnalysis *get_memory(Context *context) {
  if (!context->memory) context->memory = analyse_memory(context->module, &context->memory_arena);
  return context->memory;
}

RangeAnalysis *get_ranges(Context *context) {
  if (!context->ranges)
    context->ranges = analyse_ranges(context->module, get_memory(context), &context->arena);
  return context->ranges;
}

CallGraph *get_call_graph(Context *context) {
  if (!context->call_graph)
    context->call_graph = build_call_graph(context->module, &context->call_arena);
  return context->call_graph;
}

LoopList get_loops(Context *context, const Function *function) {
  LoopList *found = map_get(&context->loops, function);
  if (!found) {
    map_put(&context->loops, function, found = ARENA_NEW(&context->arena, LoopList));
    if (region_size(&function->body, LONGEST_FUNCTION) <= LONGEST_FUNCTION)
      *found = list_loops(&context->arena, function);
  }
  return *found;
}

bool is_recursive(Context *context, const Function *function) {
  return call_node(get_call_graph(context), function)->own_calls.count;
}

void forget_plans(Context *context) {
  context->plans = (Map){.arena = &context->plan_arena};
  arena_reset(&context->plan_arena);
}

void forget_analyses(Context *context, Kept kept) {
  if (!(kept & KEEPS_MEMORY)) {
    context->memory = nullptr;
    arena_reset(&context->memory_arena);
  }
  if (!(kept & KEEPS_CALLS)) {
    context->call_graph = nullptr;
    arena_reset(&context->call_arena);
  }
  context->ranges = nullptr;
  context->loops = (Map){.arena = &context->arena};
  arena_reset(&context->arena);
  forget_plans(context);
}

void free_analyses(Context *context) {
  arena_free(&context->memory_arena);
  arena_free(&context->call_arena);
  arena_free(&context->arena);
  arena_free(&context->plan_arena);
}
