// The scopes that a debugger sees, recorded as stretches of the source.
//
// A nested block gets a scope from its first declaration on. A declaration that hides another
// starts one more, so that above it the debugger still finds the variable that the program does.
#include "irgen/lowering.h"

static void add_stretch(Lowering *lowering, uint32_t offset, uint32_t scope, uint32_t parent) {
  Module *module = lowering->module;
  VECTOR_PUSH(module->arena, module->scopes, (ScopeStretch){offset, scope, parent});
  lowering->scope = scope;
}

void scope_declare(Lowering *lowering, const Symbol *symbol, uint32_t outer) {
  intptr_t hidden = map_get_number(&lowering->visible_names, symbol->name);
  map_put_number(&lowering->visible_names, symbol->name, hidden + 1);
  if (symbol->kind == SYMBOL_PARAMETER || (!hidden && lowering->scope != outer)) return;
  add_stretch(lowering, symbol->offset, lowering->module->scopes.count + 1, lowering->scope);
}

void scope_forget(Lowering *lowering, const Symbol *symbol) {
  intptr_t count = map_get_number(&lowering->visible_names, symbol->name);
  map_put_number(&lowering->visible_names, symbol->name, count - 1);
}

void scope_return_to(Lowering *lowering, uint32_t outer, uint32_t offset) {
  if (lowering->scope != outer) add_stretch(lowering, offset, outer, 0);
}
