// The pass manager: looks a pass up in the table and calls it in the way that its shape asks.
#include "opt/manager.h"

#include "ir/pack.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LONGEST_REMARK = 256 };

typedef struct {
  PassDescription description;
  ModulePass *on_module;
  FunctionPass *on_function;
  LoopPass *on_loop, *on_nest;
} Pass;

#define FIELD_ON_MODULE on_module
#define FIELD_ON_FUNCTIONS on_function
#define FIELD_ON_LOOPS on_loop
#define FIELD_ON_NESTS on_nest

static const Pass passes[] = {
#define PASS(name, shape, function, summary) {{name, summary}, .FIELD_##shape = (function)},
#include "opt/passes.def"
#undef PASS
};

const PassDescription *pass_description(uint32_t position) {
  return position < ARRAY_LENGTH(passes) ? &passes[position].description : NULL;
}

static const Pass *find_pass(const char *name) {
  for (const Pass *pass = passes; pass < passes + ARRAY_LENGTH(passes); pass++)
    if (!strcmp(pass->description.name, name)) return pass;
  abort();
}

// ---- Services for passes.

MemoryAnalysis *get_memory(PassContext *context) {
  PassManager *manager = context->manager;
  if (!manager->memory) manager->memory = analyse_memory(context->module, &manager->analyses);
  return manager->memory;
}

RangeAnalysis *get_ranges(PassContext *context) {
  PassManager *manager = context->manager;
  if (!manager->ranges)
    manager->ranges = analyse_ranges(context->module, get_memory(context), &manager->analyses);
  return manager->ranges;
}

CallGraph *get_call_graph(PassContext *context) {
  PassManager *manager = context->manager;
  if (!manager->call_graph)
    manager->call_graph = build_call_graph(context->module, &manager->analyses);
  return manager->call_graph;
}

static void forget_analyses(PassManager *manager) {
  manager->memory = NULL;
  manager->ranges = NULL;
  manager->call_graph = NULL;
  manager->loops = (Map){.arena = &manager->analyses};
  arena_reset(&manager->analyses);
}

bool may_grow_by(PassContext *context, uint32_t size) {
  if (size > context->manager->growth_left) return false;
  context->manager->growth_left -= size;
  return true;
}

bool may_take_memory(PassContext *context, uint64_t bytes) {
  if (bytes > context->manager->memory_left) return false;
  context->manager->memory_left -= bytes;
  return true;
}

bool is_recursive(PassContext *context) {
  return call_node(get_call_graph(context), context->function)->own_calls.count;
}

bool may_enlarge_frame(PassContext *context, const Function *function, uint64_t bytes) {
  if (!bytes) return true;
  if (bytes > context->manager->stack_left ||
      call_node(get_call_graph(context), function)->own_calls.count)
    return false;
  context->manager->stack_left -= bytes;
  return true;
}

bool may_copy_body(PassContext *context, const Inst *loop, uint32_t copies) {
  uint64_t size = (uint64_t)region_size(ir_body(loop), UINT32_MAX) * copies;
  return size <= context->manager->growth_left &&
         may_enlarge_frame(context, context->function, array_bytes(ir_body(loop)) * copies) &&
         may_grow_by(context, (uint32_t)size);
}

static void report(PassContext *context, const Inst *at, bool is_done, const char *text) {
  Remark remark = {context->manager->pass_name, at->origin, is_done, text};
  context->settings->on_remark(context->settings->observer, &remark);
}

bool remark_done(PassContext *context, const Inst *at, const char *format, ...) {
  if (!context->settings->on_remark) return true;
  char text[LONGEST_REMARK];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  report(context, at, true, text);
  return true;
}

bool remark_missed(PassContext *context, const Inst *at, const char *reason) {
  if (context->settings->on_remark) report(context, at, false, reason);
  return false;
}

Inst **operands_from(PassContext *context, const Inst *inst, uint32_t first) {
  Inst **operands = ARENA_ARRAY(context->scratch, Inst *, inst->operand_count - first);
  for (uint32_t i = first; i < inst->operand_count; i++) operands[i - first] = ir_operand(inst, i);
  return operands;
}

// ---- Running passes.

// An earlier call of the pass may have removed the loop, or one round it.
static bool is_still_in(const Function *function, const Inst *inst) {
  while (inst->region && inst->region->owner) inst = inst->region->owner;
  return inst->region == &function->body;
}

static LoopList loops_of(PassManager *manager, const Function *function) {
  LoopList *found = map_get(&manager->loops, function);
  if (!found) {
    map_put(&manager->loops, function, found = ARENA_NEW(&manager->analyses, LoopList));
    *found = list_loops(&manager->analyses, function);
  }
  return *found;
}

static bool run_on_loops(PassManager *manager, const Pass *pass, Function *function) {
  LoopList found = loops_of(manager, function);
  bool changed = false;
  for (uint32_t i = 0; i < found.count; i++) {
    ListedLoop next = found.items[pass->on_nest ? found.count - 1 - i : i];
    if (!ir_is_loop(next.loop) || ir_is_cold(next.loop) || !is_still_in(function, next.loop))
      continue;
    if ((pass->on_nest ? pass->on_nest : pass->on_loop)(&manager->context, next.loop)) {
      changed = true;
      if (pass->on_nest) i += next.inner_count;
    }
    arena_reset(&manager->scratch);
  }
  return changed;
}

// A function is tidy once every tidying pass in a row has left it as it was.
static bool is_tidy(const PassManager *manager, const Function *function) {
  return map_get_number(&manager->quiet_passes, function) >= manager->tidying_count;
}

static bool run_on_functions(PassManager *manager, const Pass *pass) {
  // A pass may add functions, which it is not then given.
  const Module *module = manager->context.module;
  uint32_t count = module->functions.count;
  Function **functions = ARENA_ARRAY(&manager->sweep, Function *, count);
  memcpy(functions, module->functions.items, count * sizeof(Function *));

  bool changed = false;
  for (uint32_t i = 0; i < count; i++) {
    Function *function = functions[pass->on_nest ? count - 1 - i : i];
    if (manager->tidying_count && is_tidy(manager, function)) continue;
    manager->context.function = function;
    if (pass->on_function ? pass->on_function(&manager->context, function)
                          : run_on_loops(manager, pass, function)) {
      changed = true;
      map_put_number(&manager->quiet_passes, function, 0);
    } else if (manager->tidying_count) {
      map_put_number(&manager->quiet_passes, function,
                     map_get_number(&manager->quiet_passes, function) + 1);
    }
    arena_reset(&manager->scratch);
  }
  return changed;
}

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool run_and_report(PassManager *manager, const char *name) {
  if (manager->is_stopped) return false;
  const Pass *pass = find_pass(name);
  const OptimiserSettings *settings = manager->context.settings;
  manager->pass_name = pass->description.name;
  double start = seconds_now();
  bool changed =
      pass->on_module ? pass->on_module(&manager->context) : run_on_functions(manager, pass);
  manager->context.function = NULL;
  manager->is_settled &= !changed;
  if (changed && pass->on_module) manager->quiet_passes = (Map){.arena = &manager->lasting};
  arena_reset(&manager->scratch);
  arena_reset(&manager->sweep);
  if (settings->after_pass)
    manager->is_stopped = !settings->after_pass(settings->observer, manager->pass_name, changed,
                                                seconds_now() - start);
  return changed;
}

// Packing changes no meaning, so it is no reason to tidy again.
static void pack_if_large(PassManager *manager) {
  Module *module = manager->context.module;
  if (module->inst_count <= PACKING_SIZE) return;
  bool has_moved = false;
  VECTOR_EACH (Function *, function, module->functions)
    if (!is_tidy(manager, *function) && is_scattered(*function)) {
      pack_function(module, *function);
      has_moved = true;
    }
  if (has_moved) forget_analyses(manager);
}

bool run_pass(PassManager *manager, const char *name) {
  bool changed = run_and_report(manager, name);
  if (changed) forget_analyses(manager);
  return changed;
}

static bool is_all_tidy(const PassManager *manager) {
  VECTOR_EACH (Function *, function, manager->context.module->functions)
    if (!is_tidy(manager, *function)) return false;
  return true;
}

// The tidying passes add no accesses and no calls, so what is known about memory stays true.
void run_until_tidy(PassManager *manager, const char *const *names, uint32_t count) {
  if (manager->is_settled) return;
  bool has_changed = false;
  manager->tidying_count = count;
  for (uint32_t step = 0; step < TIDY_ROUNDS * count && !is_all_tidy(manager); step++) {
    // The last pass follows operands backwards, and so gains most from packing.
    if (step % count == count - 1) pack_if_large(manager);
    has_changed |= run_and_report(manager, names[step % count]);
  }
  manager->is_settled = is_all_tidy(manager);
  // A function that ran out of rounds starts afresh next time.
  VECTOR_EACH (Function *, function, manager->context.module->functions)
    if (!is_tidy(manager, *function)) map_put_number(&manager->quiet_passes, *function, 0);
  manager->tidying_count = 0;
  if (has_changed) forget_analyses(manager);
}

void start_manager(PassManager *manager, Module *module, const OptimiserSettings *settings) {
  *manager = (PassManager){
      .context = {.module = module,
                  .settings = settings,
                  .scratch = &manager->scratch,
                  .manager = manager},
      .loops = {.arena = &manager->analyses},
      .quiet_passes = {.arena = &manager->lasting},
      .growth_left = (uint64_t)GROWTH_ALLOWANCE + module->inst_count / GROWTH_DIVISOR,
      .stack_left = STACK_ALLOWANCE,
      .memory_left = MEMORY_ALLOWANCE,
  };
}

void finish_manager(PassManager *manager) {
  arena_free(&manager->lasting);
  arena_free(&manager->analyses);
  arena_free(&manager->sweep);
  arena_free(&manager->scratch);
}
