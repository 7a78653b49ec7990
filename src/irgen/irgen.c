// Lowering a program: each global and function in the order of the source, which already has
// every function after those that it calls.
#include "irgen/checks.h"

Lowering *start_lowering(Module *module, const Program *program, const IrgenSettings *settings) {
  Lowering *lowering = ARENA_NEW(module->arena, Lowering);
  *lowering = (Lowering){.program = program,
                         .settings = settings,
                         .module = module,
                         .next_declaration = program->declarations,
                         .builder = {.module = module},
                         .bindings = ARENA_ARRAY(module->arena, Binding, program->symbol_count),
                         .visible_names = {.arena = module->arena}};
  if (settings->sanitize != SANITIZE_NONE) checks_start(lowering);
  return lowering;
}

Function *lower_next_function(Lowering *lowering) {
  while (lowering->next_declaration) {
    const Symbol *symbol = lowering->next_declaration->symbol;
    lowering->next_declaration = lowering->next_declaration->next;
    if (symbol->kind == SYMBOL_FUNCTION) {
      lower_function(lowering, symbol);
      if (symbol == lowering->program->main) lowering->module->main = lowering->function;
      return lowering->function;
    }
    if (lowering->settings->has_debug_info) scope_declare(lowering, symbol, ANY_SCOPE);
    lower_declaration(lowering, symbol);
  }
  if (lowering->checks) checks_finish(lowering);
  return nullptr;
}

Module *generate_ir(Arena *arena, const Program *program, const IrgenSettings *settings) {
  Module *module = ir_new_module(arena, program->names);
  Lowering *lowering = start_lowering(module, program, settings);
  while (lower_next_function(lowering)) continue;
  return module;
}
