// Lowering a program: each global and function in the order of the source, which already has
// every function after those that it calls.
#include "irgen/checks.h"

Module *generate_ir(Arena *arena, const Program *program, const IrgenSettings *settings) {
  Module *module = ir_new_module(arena, program->names);
  Lowering lowering = {.program = program,
                       .settings = settings,
                       .module = module,
                       .builder = {.module = module},
                       .bindings = ARENA_ARRAY(arena, Binding, program->symbol_count),
                       .visible_names = {.arena = arena}};
  if (settings->sanitize != SANITIZE_NONE) checks_start(&lowering);

  for (const Stmt *item = program->declarations; item; item = item->next) {
    if (item->kind != STMT_DECLARE) continue;
    const Symbol *symbol = item->symbol;
    if (symbol->kind == SYMBOL_FUNCTION) {
      lower_function(&lowering, symbol);
      continue;
    }
    if (settings->has_debug_info) scope_declare(&lowering, symbol, ANY_SCOPE);
    lower_declaration(&lowering, symbol);
  }

  module->main = lowering.bindings[program->main->id].function;
  if (lowering.checks) checks_finish(&lowering);
  return module;
}
