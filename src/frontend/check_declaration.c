// Checks the program from the top: its variables with their dimensions, and its functions.
#include "frontend/checker.h"

enum { BAD_LENGTH = -1 };

static int32_t check_length(Checker *checker, const Symbol *variable, uint32_t dimension) {
  Expr **slot = &variable->dimensions.items[dimension];
  if (!*slot) {
    diagnose(checker->diagnostics, ERROR_ARRAY_LENGTH, symbol_span(variable),
             "dimension %u of '%s' needs a length", dimension + 1, variable->name->text);
    return BAD_LENGTH;
  }
  const Expr *length = *slot = check_constant(checker, *slot, nullptr, "an array's length");
  if (length->type == &type_int && length->value.integer >= 0) return length->value.integer;
  if (length->type == &type_int)
    diagnose(checker->diagnostics, ERROR_ARRAY_LENGTH, length->span,
             "an array's length cannot be negative, but this is %d", length->value.integer);
  else if (length->type == &type_float)
    diagnose(checker->diagnostics, ERROR_ARRAY_LENGTH, length->span,
             "an array's length must be an int, not a float");
  return BAD_LENGTH;
}

// The variable's scalar type with its dimensions from `first` on.
static const Type *array_type(Checker *checker, const Symbol *variable, uint32_t first) {
  const Type *type = variable->type;
  for (uint32_t dimension = variable->dimensions.count; dimension-- > first;) {
    int32_t length = check_length(checker, variable, dimension);
    if (length == BAD_LENGTH || type == &type_error) {
      type = &type_error;
    } else if (type_size(type) * length > ARRAY_SIZE_LIMIT) {
      diagnose(checker->diagnostics, ERROR_LIMIT, symbol_span(variable),
               "'%s' is larger than 2 GiB, the limit for an array", variable->name->text);
      type = &type_error;
    } else {
      type = type_array(checker->arena, type, length);
    }
  }
  return type;
}

static const Type *declared_type(Checker *checker, const Symbol *variable) {
  uint32_t rank = variable->dimensions.count, official = checker->language.dialect->official_rank;
  if (variable->type == &type_void) {
    diagnose(checker->diagnostics, ERROR_BAD_SPECIFIER, symbol_span(variable),
             "'%s' cannot be void; only a function's result can", variable->name->text);
    return &type_error;
  }
  if (!rank) return variable->type;
  if (rank > RANK_LIMIT) {
    diagnose(checker->diagnostics, ERROR_LIMIT, symbol_span(variable),
             "'%s' has more than %d dimensions", variable->name->text, RANK_LIMIT);
    return &type_error;
  }
  if (official && rank > official)
    report_unofficial(checker->diagnostics, checker->language, symbol_span(variable),
                      arena_format(checker->arena, "an array of %u dimensions", rank));
  if (variable->kind != SYMBOL_PARAMETER) return array_type(checker, variable, 0);

  if (variable->dimensions.items[0])
    diagnose(checker->diagnostics, ERROR_ARRAY_LENGTH, variable->dimensions.items[0]->span,
             "the first dimension of a parameter has no length; write '%s[]'",
             variable->name->text);
  const Type *element = array_type(checker, variable, 1);
  return element == &type_error ? element : type_pointer(checker->arena, element);
}

// A name is visible from its declarator on: after its dimensions, and inside its initialiser.
void check_variable(Checker *checker, Symbol *variable) {
  variable->type = declared_type(checker, variable);
  if (variable->kind == SYMBOL_LOCAL && variable->type->rank)
    checker->program->local_array_bytes += type_size(variable->type);
  bind_variable(checker, variable);
  if (variable->initialiser) {
    check_initialiser(checker, variable);
    binding_of(checker, variable->name)->may_be_set = true;
  } else if (variable->is_const) {
    diagnose(checker->diagnostics, ERROR_CONST_WITHOUT_VALUE, symbol_span(variable),
             "the constant '%s' needs a value", variable->name->text);
    variable->type = &type_error;
  }
}

static void check_global(Checker *checker, Symbol *variable) {
  if (variable->is_static && has_feature(checker, FEATURE_STATIC_GLOBALS))
    report_unofficial(checker->diagnostics, checker->language, symbol_span(variable),
                      "'static' on a global");
  else if (variable->is_static)
    diagnose(checker->diagnostics, ERROR_BAD_SPECIFIER, symbol_span(variable),
             "only a local variable can be 'static'");
  variable->kind = SYMBOL_GLOBAL;
  check_variable(checker, variable);
}

static void check_main(Checker *checker, Symbol *function) {
  checker->program->main = function;
  if ((function->type != &type_int && function->type != &type_error) || function->parameter_count)
    diagnose(checker->diagnostics, ERROR_MAIN_SIGNATURE, symbol_span(function),
             "'main' must be defined as 'int main()'");
}

static void check_function(Checker *checker, Symbol *function) {
  if (strcmp(function->name->text, "main") == 0) check_main(checker, function);
  bind_function(checker, function);
  checker->function = function;
  checker->is_reachable = true;
  open_scope(checker);
  for (uint32_t i = 0; i < function->parameter_count; i++)
    check_variable(checker, function->parameters[i]);
  for (Stmt *stmt = function->body->first; stmt; stmt = stmt->next) {
    check_statement(checker, stmt);
    look_at_outermost(checker, stmt);
  }
  close_scope(checker);
  flow_end_of_function(checker, function);
  look_at_function(checker, function);
}

static void check_order(Checker *checker, const Symbol *symbol) {
  if (!has_feature(checker, FEATURE_FIXED_ORDER)) return;
  if (checker->program->main)
    report_unofficial(checker->diagnostics, checker->language, symbol_span(symbol),
                      "anything after 'main'");
  else if (checker->function && symbol->kind != SYMBOL_FUNCTION)
    report_unofficial(checker->diagnostics, checker->language, symbol_span(symbol),
                      "a global after a function");
}

// After a syntax error, `main` may be in the text that was lost.
static void report_no_main(Checker *checker) {
  if (checker->had_syntax_errors) return;
  uint32_t start = source_start(checker->diagnostics->source);
  diagnose(checker->diagnostics, ERROR_NO_MAIN, (Span){start, start},
           "the program has no 'int main()'");
}

Program *check_program(Parser *parser) {
  Program *program = ARENA_NEW(parser->arena, Program);
  Checker checker = {.arena = parser->arena,
                     .language = parser->language,
                     .diagnostics = parser->diagnostics,
                     .parser = parser,
                     .program = program,
                     .had_syntax_errors = parser->diagnostics->has_true_error};
  open_slips(&checker);
  open_scopes(&checker);
  open_scope(&checker);
  for (const Stmt *stmt = parser->declarations; stmt; stmt = stmt->next) {
    check_order(&checker, stmt->symbol);
    if (stmt->symbol->kind == SYMBOL_FUNCTION)
      check_function(&checker, stmt->symbol);
    else
      check_global(&checker, stmt->symbol);
  }
  close_scope(&checker);
  flow_end_of_program(&checker);
  if (!program->main) report_no_main(&checker);

  program->source = parser->diagnostics->source;
  program->dialect = parser->language.dialect;
  program->names = ARENA_NEW(parser->arena, Interner);
  *program->names = parser->names;
  program->declarations = parser->declarations;
  program->symbol_count = parser->symbol_count;
  return program;
}
