// The pass manager: looks a pass up in the table and calls it in the way that its shape asks.
#include "opt/manager.h"

#include "ir/pack.h"
#include "support/clock.h"

typedef struct {
  PassDescription description;
  Kept kept;
  ModulePass *on_module;
  FunctionPass *on_function;
  LoopPass *on_loop, *on_nest;
} Pass;

#define FIELD_ON_MODULE on_module
#define FIELD_ON_FUNCTIONS on_function
#define FIELD_ON_LOOPS on_loop
#define FIELD_ON_NESTS on_nest

static const Pass passes[] = {
#define PASS(name, shape, function, kept, summary)                                                 \
  {{name, summary}, kept, .FIELD_##shape = (function)},
#include "opt/passes.def"
#undef PASS
};

const PassDescription *pass_description(uint32_t position) {
  return position < ARRAY_LENGTH(passes) ? &passes[position].description : nullptr;
}

// An earlier call of the pass may have removed the loop, or one round it.
static bool is_still_in(const Function *function, const Inst *inst) {
  while (inst->region && inst->region->owner) inst = inst->region->owner;
  return inst->region == &function->body;
}

static bool run_on_loops(PassManager *manager, const Pass *pass, Function *function) {
  LoopList found = get_loops(&manager->context, function);
  bool changed = false;
  for (uint32_t i = 0; i < found.count; i++) {
    ListedLoop next = found.items[pass->on_nest ? found.count - 1 - i : i];
    if (!ir_is_loop(next.loop) || ir_is_cold(next.loop) || !is_still_in(function, next.loop))
      continue;
    if ((pass->on_nest ? pass->on_nest : pass->on_loop)(&manager->context, next.loop)) {
      changed = true;
      forget_plans(&manager->context);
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

bool run_pass(PassManager *manager, PassId id) {
  const Pass *pass = &passes[manager->pass = id];
  const OptimiserSettings *settings = manager->settings;
  if (manager->is_stopped || (settings->is_disabled && settings->is_disabled[id])) return false;
  double start = seconds_now();
  bool changed =
      pass->on_module ? pass->on_module(&manager->context) : run_on_functions(manager, pass);
  manager->context.function = nullptr;
  manager->is_settled &= !changed;
  if (changed && pass->on_module) manager->quiet_passes = (Map){.arena = &manager->lasting};
  arena_reset(&manager->scratch);
  arena_reset(&manager->sweep);
  if (changed) forget_analyses(&manager->context, pass->kept);
  if (settings->after_pass)
    manager->is_stopped = !settings->after_pass(settings->observer, pass->description.name, changed,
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
  if (has_moved) forget_analyses(&manager->context, KEEPS_NOTHING);
}

static bool is_all_tidy(const PassManager *manager) {
  VECTOR_EACH (Function *, function, manager->context.module->functions)
    if (!is_tidy(manager, *function)) return false;
  return true;
}

void run_until_tidy(PassManager *manager, const PassId *tidying, uint32_t count) {
  if (manager->is_settled) return;
  manager->tidying_count = count;
  for (uint32_t step = 0; step < TIDY_ROUNDS * count && !is_all_tidy(manager); step++) {
    // The last pass follows operands backwards, and so gains most from packing.
    if (step % count == count - 1) pack_if_large(manager);
    run_pass(manager, tidying[step % count]);
  }
  manager->is_settled = is_all_tidy(manager);
  // A function that ran out of rounds starts afresh next time.
  VECTOR_EACH (Function *, function, manager->context.module->functions)
    if (!is_tidy(manager, *function)) map_put_number(&manager->quiet_passes, *function, 0);
  manager->tidying_count = 0;
}

void start_manager(PassManager *manager, Module *module, const OptimiserSettings *settings) {
  *manager = (PassManager){
      .context = {.module = module,
                  .scratch = &manager->scratch,
                  .vector_bytes = settings->vector_bytes,
                  .manager = manager},
      .settings = settings,
      .growth_left = (uint64_t)GROWTH_ALLOWANCE + module->inst_count / GROWTH_DIVISOR,
      .stack_left = STACK_ALLOWANCE,
      .memory_left = MEMORY_ALLOWANCE,
      .answers = {.arena = &manager->lasting},
      .quiet_passes = {.arena = &manager->lasting},
  };
  forget_analyses(&manager->context, KEEPS_NOTHING);
}

void finish_manager(PassManager *manager) {
  VECTOR_EACH (Remark *, remark, manager->remarks)
    manager->settings->on_remark(manager->settings->observer, *remark);
  free_analyses(&manager->context);
  arena_free(&manager->lasting);
  arena_free(&manager->sweep);
  arena_free(&manager->scratch);
}
