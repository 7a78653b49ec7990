// One run from start to end.
#include "run/machine.h"

// The steps count only the first instruction of each stretch that runs straight through.
static void spread_counts(const Module *module, uint64_t *counts) {
  VECTOR_EACH (Function *, function, module->functions)
    EACH_NESTED_INST (inst, &(*function)->body)
      if (inst->previous && !ir_has_trait(inst->previous, IS_CONSTRUCT))
        counts[inst->id] = counts[inst->previous->id];
}

RunResult interpret(const Module *module, const RunSettings *settings) {
  Machine machine = {.module = module,
                     .settings = settings,
                     .arena.lender = module->arena,
                     .scratch.lender = module->arena,
                     .steps_left = (int64_t)settings->steps};
  machine.values = calloc(module->inst_count, sizeof *machine.values);
  if (!machine.values) out_of_memory();
  machine.routines = ARENA_ARRAY(&machine.arena, Routine, module->function_count + 1);
  open_library(settings);
  if (set_up_memory(&machine)) execute(&machine);
  close_library();
  if (settings->counts) spread_counts(module, settings->counts);

  free_memory(&machine);
  free(machine.values);
  arena_free(&machine.arena);
  arena_free(&machine.scratch);
  return machine.result;
}
