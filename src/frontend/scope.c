// The scope stack.
//
// Each name points straight at its innermost variable, so a look-up is one load however deep the
// scopes are. The variables of all open scopes form one stack; closing a scope pops its own and
// uncovers what they hid.
#include "frontend/checker.h"

static Symbol *runtime_symbol(Checker *checker, const RuntimeName *runtime, const Name *name) {
  Symbol *symbol = ARENA_NEW(checker->arena, Symbol);
  symbol->kind = SYMBOL_RUNTIME;
  symbol->id = checker->parser->symbol_count++;
  symbol->name = name;
  symbol->type = builtin_signature(runtime->builtin)->result;
  symbol->runtime = runtime;
  return symbol;
}

// Makes the table of names, with the runtime's functions in it.
void open_scopes(Checker *checker) {
  const Dialect *dialect = checker->language.dialect;
  checker->meanings =
      ARENA_ARRAY(checker->arena, Meaning, checker->parser->names.count + dialect->runtime_count);
  for (uint32_t i = 0; i < dialect->runtime_count; i++) {
    const RuntimeName *runtime = &dialect->runtime[i];
    if (!runtime->name) continue;
    const Name *name = intern(&checker->parser->names, runtime->name, strlen(runtime->name));
    checker->meanings[name->id].function = runtime_symbol(checker, runtime, name);
  }
  for (const Stmt *stmt = checker->parser->declarations; stmt; stmt = stmt->next)
    if (stmt->symbol->kind == SYMBOL_FUNCTION)
      checker->meanings[stmt->symbol->name->id].definition = stmt->symbol;
}

void open_scope(Checker *checker) {
  checker->scope_depth++;
}

void close_scope(Checker *checker) {
  while (checker->newest && checker->newest->scope_depth == checker->scope_depth) {
    const Binding *binding = checker->newest;
    flow_end_of_scope(checker, binding);
    checker->meanings[binding->symbol->name->id].variable = binding->hidden;
    checker->newest = binding->older;
  }
  checker->scope_depth--;
}

void note_declaration(Checker *checker, Diagnostic *diagnostic, const Symbol *symbol) {
  if (symbol->kind != SYMBOL_RUNTIME)
    diagnostic_note(checker->diagnostics, diagnostic, symbol_span(symbol), "'%s' is declared here",
                    symbol->name->text);
}

static void report_redefinition(Checker *checker, const Symbol *symbol, const Symbol *earlier) {
  Diagnostic *error = diagnose(checker->diagnostics, ERROR_REDEFINITION, symbol_span(symbol),
                               "'%s' is already defined in this scope", symbol->name->text);
  diagnostic_note(checker->diagnostics, error, symbol_span(earlier), "%s",
                  earlier->kind == SYMBOL_PARAMETER
                      ? "this parameter shares the scope of the function's outermost block"
                      : "the first definition is here");
}

// A global and a function have one name. Both stay usable, since they are looked up apart.
static void check_shared_name(Checker *checker, const Symbol *symbol, const Symbol *earlier) {
  if (has_feature(checker, FEATURE_ONE_NAME_SPACE))
    report_redefinition(checker, symbol, earlier);
  else
    report_unofficial(checker->diagnostics, checker->language, symbol_span(symbol),
                      "a global and a function of the same name");
}

static bool is_defined(const Symbol *function) {
  return function && function->kind == SYMBOL_FUNCTION;
}

// After a redefinition the name keeps its first meaning.
void bind_variable(Checker *checker, Symbol *variable) {
  Meaning *meaning = &checker->meanings[variable->name->id];
  if (meaning->variable && meaning->variable->scope_depth == checker->scope_depth) {
    report_redefinition(checker, variable, meaning->variable->symbol);
    return;
  }
  if (variable->kind == SYMBOL_GLOBAL && is_defined(meaning->function))
    check_shared_name(checker, variable, meaning->function);
  Binding *binding = ARENA_NEW(checker->arena, Binding);
  binding->symbol = variable;
  binding->hidden = meaning->variable;
  binding->older = checker->newest;
  binding->scope_depth = checker->scope_depth;
  meaning->variable = checker->newest = binding;
  flow_declare(checker, binding);
}

void bind_function(Checker *checker, Symbol *function) {
  Meaning *meaning = &checker->meanings[function->name->id];
  if (is_defined(meaning->function)) {
    report_redefinition(checker, function, meaning->function);
    return;
  }
  if (meaning->variable) check_shared_name(checker, function, meaning->variable->symbol);
  meaning->function = function;
}
