// Makes the nodes of the syntax tree, and reports the few faults that show in a node's own shape.
#include "frontend/tree.h"

static void *take_pending(Parser *parser, uint32_t count) {
  if (!count) return nullptr;
  parser->pending.count -= count;
  return memcpy(ARENA_ARRAY(parser->arena, void *, count),
                parser->pending.items + parser->pending.count, count * sizeof(void *));
}

Expr *new_call(Parser *parser, const Name *name, Span span, uint32_t argument_count) {
  Expr *expr = new_expr(parser->arena, EXPR_CALL, span, span.begin);
  expr->call = ARENA_NEW(parser->arena, Call);
  expr->call->name = name;
  expr->call->arguments = (ExprList){take_pending(parser, argument_count), argument_count};
  return expr;
}

Expr *new_list(Parser *parser, Span span, uint32_t count) {
  Expr *expr = new_expr(parser->arena, EXPR_LIST, span, span.begin);
  expr->list = (ExprList){take_pending(parser, count), count};
  return expr;
}

static const Type *named_type(TypeKind kind) {
  switch (kind) {
  case TYPE_VOID: return &type_void;
  case TYPE_CHAR: return &type_char;
  case TYPE_INT: return &type_int;
  case TYPE_FLOAT: return &type_float;
  default: return &type_error;
  }
}

Expr *new_cast(Parser *parser, Span head, TypeKind type, Expr *operand) {
  bool has_casts = dialect_has(parser->language.dialect, FEATURE_CASTS);
  if (!has_casts)
    report_cast(parser, head, type);
  else if (type == TYPE_VOID)
    diagnose(parser->diagnostics, ERROR_BAD_SPECIFIER, head, "a cast is to 'int' or 'char'");
  bool is_valid = has_casts && type_is_scalar(named_type(type));
  Expr *cast = new_prefix(parser, is_valid ? EXPR_CAST : EXPR_ERROR, head, operand);
  cast->type = named_type(type);
  return cast;
}

Stmt *new_stmt(Parser *parser, StmtKind kind, Span place) {
  Stmt *stmt = ARENA_NEW(parser->arena, Stmt);
  stmt->kind = kind;
  stmt->offset = place.begin;
  return stmt;
}

Stmt *new_value_stmt(Parser *parser, StmtKind kind, Span place, Expr *target, Expr *value) {
  Stmt *stmt = new_stmt(parser, kind, place);
  stmt->target = target;
  stmt->value = value;
  return stmt;
}

Stmt *new_block(Parser *parser, Span span, Stmt *first) {
  Stmt *stmt = new_stmt(parser, STMT_BLOCK, span);
  stmt->first = first;
  stmt->end_offset = span.end - 1;
  return stmt;
}

Stmt *new_if(Parser *parser, Span keyword, Expr *condition, Stmt *then, Stmt *otherwise) {
  Stmt *stmt = new_stmt(parser, STMT_IF, keyword);
  stmt->condition = condition;
  stmt->then = then;
  stmt->otherwise = otherwise;
  return stmt;
}

Stmt *new_headed(Parser *parser, StmtKind kind, Span keyword, Expr *condition, Stmt *body) {
  Stmt *stmt = new_stmt(parser, kind, keyword);
  stmt->condition = condition;
  stmt->body = body;
  return stmt;
}

static Symbol *new_symbol(Parser *parser, Lexeme name) {
  Symbol *symbol = ARENA_NEW(parser->arena, Symbol);
  symbol->id = parser->symbol_count++;
  symbol->name = name.name;
  symbol->offset = name.span.begin;
  return symbol;
}

static Stmt *declare(Parser *parser, Symbol *symbol, SymbolKind kind, const Type *type,
                     bool is_const) {
  symbol->kind = kind;
  symbol->type = type;
  symbol->is_const = is_const;
  Stmt *stmt = new_stmt(parser, STMT_DECLARE, (Span){symbol->offset, symbol->offset});
  stmt->symbol = symbol;
  return stmt;
}

Symbol *new_variable(Parser *parser, Lexeme name, uint32_t dimension_count, Expr *initialiser) {
  Symbol *symbol = new_symbol(parser, name);
  symbol->dimensions = (ExprList){take_pending(parser, dimension_count), dimension_count};
  symbol->initialiser = initialiser;
  return symbol;
}

// Whether a variable is global is for the checker to say.
Stmt *declare_first(Parser *parser, Specifiers specifiers, Symbol *variable) {
  variable->is_static = specifiers.is_static;
  return declare(parser, variable, specifiers.is_static ? SYMBOL_STATIC : SYMBOL_LOCAL,
                 named_type(specifiers.type), specifiers.is_const);
}

Stmt *declare_next(Parser *parser, const Stmt *previous, Symbol *variable) {
  const Symbol *model = previous->symbol;
  variable->is_static = model->is_static;
  return declare(parser, variable, model->kind, model->type, model->is_const);
}

static void refuse_qualifiers(Parser *parser, Specifiers specifiers, const char *what) {
  if (specifiers.is_const || specifiers.is_static)
    diagnose(parser->diagnostics, ERROR_BAD_SPECIFIER, specifiers.span, "%s cannot be '%s'", what,
             specifiers.is_const ? "const" : "static");
}

Symbol *new_parameter(Parser *parser, Specifiers specifiers, Lexeme name,
                      uint32_t dimension_count) {
  refuse_qualifiers(parser, specifiers, "a parameter");
  Symbol *symbol = new_variable(parser, name, dimension_count, nullptr);
  symbol->kind = SYMBOL_PARAMETER;
  symbol->type = named_type(specifiers.type);
  return symbol;
}

Stmt *new_function(Parser *parser, Specifiers specifiers, Lexeme name, uint32_t parameter_count,
                   Span closer, Stmt *body) {
  refuse_qualifiers(parser, specifiers, "a function");
  Symbol *function = new_symbol(parser, name);
  Symbol **parameters = take_pending(parser, parameter_count);
  function->parameters = parameters;
  for (uint32_t i = 0; i < parameter_count; i++)
    if (parameters[i]) parameters[function->parameter_count++] = parameters[i];
  // `f( {` may have lost more than its parenthesis, which is empty when repair put it there.
  function->is_damaged = function->parameter_count < parameter_count ||
                         (parameter_count == 0 && closer.begin == closer.end);
  function->body = body;
  return declare(parser, function, SYMBOL_FUNCTION, named_type(specifiers.type), false);
}

static bool matches_library(const RuntimeName *function, TypeKind result, Symbol *const *parameters,
                            uint32_t count) {
  const BuiltinSignature *signature = builtin_signature(function->builtin);
  bool matches = signature->result->kind == result && runtime_parameter_count(function) == count;
  for (uint32_t i = 0; i < count && i < MOST_BUILTIN_PARAMETERS && matches; i++)
    matches = parameters[i] && parameters[i]->type == signature->parameters[i]->scalar &&
              parameters[i]->dimensions.count == signature->parameters[i]->rank;
  return matches;
}

void skip_prototype(Parser *parser, Specifiers specifiers, Lexeme name, uint32_t parameter_count) {
  const Dialect *dialect = parser->language.dialect;
  Symbol **parameters = take_pending(parser, parameter_count);
  const RuntimeName *function = dialect_function(dialect, name.name->text);
  if (function && dialect_has(dialect, FEATURE_DIRECTIVES)) {
    if (!matches_library(function, specifiers.type, parameters, parameter_count))
      diagnose(parser->diagnostics, ERROR_REDEFINITION, name.span,
               "the library's '%s' has other types", name.name->text);
    return;
  }
  doubt_name(parser, name.name);
  report_not_in_sysy(parser, name.span, "function prototypes",
                     "define each of your own functions above its first call");
}

void report_unofficial(Diagnostics *diagnostics, Language language, Span span, const char *what) {
  if (language.pedantic)
    diagnose(diagnostics, ERROR_PEDANTIC, span, "official %s does not allow %s",
             language.dialect->name, what);
}

bool ends_in_return(const Stmt *block) {
  const Stmt *last = block->first;
  while (last && last->next) last = last->next;
  return last && (last->kind == STMT_RETURN || last->kind == STMT_ERROR);
}
