// Inside the front end: making the nodes of the syntax tree. The parser's actions are calls of
// these, so that parser.y reads as a grammar.
#ifndef SYSYC_FRONTEND_TREE_H
#define SYSYC_FRONTEND_TREE_H

#include "frontend/advice.h"

static inline Expr *new_expr(Arena *arena, ExprKind kind, Span span, uint32_t offset) {
  Expr *expr = ARENA_NEW(arena, Expr);
  expr->kind = kind;
  expr->span = span;
  expr->offset = offset;
  return expr;
}

static inline Expr *new_number(Arena *arena, const Type *type, Scalar value, Span span) {
  Expr *expr = new_expr(arena, EXPR_NUMBER, span, span.begin);
  expr->type = type;
  expr->is_constant = true;
  expr->value = value;
  return expr;
}

static inline Span spanning(Span first, Span last) {
  return (Span){first.begin, last.end};
}

// `sign` is where the operator stands.
static inline Expr *new_prefix(Parser *parser, ExprKind kind, Span sign, Expr *operand) {
  Expr *expr = new_expr(parser->arena, kind, spanning(sign, operand->span), sign.begin);
  expr->operand = operand;
  return expr;
}

static inline Expr *new_infix(Parser *parser, ExprKind kind, Arithmetic operation, Expr *left,
                              Span sign, Expr *right) {
  Expr *expr = new_expr(parser->arena, kind, spanning(left->span, right->span), sign.begin);
  expr->operation = operation;
  expr->left = left;
  expr->right = right;
  return expr;
}

static inline Expr *new_index(Parser *parser, Expr *array, Span opener, Expr *subscript,
                              Span closer) {
  Expr *expr = new_infix(parser, EXPR_INDEX, ARITH_NONE, array, opener, subscript);
  expr->span.end = closer.end;
  return expr;
}

static inline Expr *new_name(Parser *parser, Lexeme name) {
  Expr *expr = new_expr(parser->arena, EXPR_NAME, name.span, name.span.begin);
  expr->name = name.name;
  return expr;
}

static inline Expr *parenthesise(Expr *expr, Span span) {
  expr->is_parenthesised = true;
  expr->span = span;
  return expr;
}

// The items of a list wait on a stack until it is complete. This adds one to a list of `count`, and
// returns the new count; the functions below that take a count take that many off the stack.
static inline uint32_t add_pending(Parser *parser, uint32_t count, void *item) {
  VECTOR_PUSH(parser->arena, parser->pending, item);
  return count + 1;
}

// A call with no name is printf.
Expr *new_call(Parser *parser, const Name *name, Span span, uint32_t argument_count);
Expr *new_list(Parser *parser, Span span, uint32_t count);

// `head` spans the type and its parentheses.
Expr *new_cast(Parser *parser, Span head, TypeKind type, Expr *operand);

typedef struct {
  Stmt *first, *last;
} StmtList;

static inline StmtList join_statements(StmtList front, StmtList back) {
  if (!front.first) return back;
  if (!back.first) return front;
  front.last->next = back.first;
  return (StmtList){front.first, back.last};
}

static inline StmtList one_statement(Stmt *stmt) {
  return (StmtList){stmt, stmt};
}

Stmt *new_stmt(Parser *parser, StmtKind kind, Span place);
Stmt *new_value_stmt(Parser *parser, StmtKind kind, Span place, Expr *target, Expr *value);
Stmt *new_block(Parser *parser, Span span, Stmt *first);
Stmt *new_if(Parser *parser, Span keyword, Expr *condition, Stmt *then, Stmt *otherwise);
// A loop, a switch or a case.
Stmt *new_headed(Parser *parser, StmtKind kind, Span keyword, Expr *condition, Stmt *body);

// What stands before the names of a declaration.
typedef struct {
  TypeKind type : 8;
  bool is_const, is_static;
  Span span;
} Specifiers;

// The symbol's type is filled in from the specifiers, and completed by the checker.
Symbol *new_variable(Parser *parser, Lexeme name, uint32_t dimension_count, Expr *initialiser);
Stmt *declare_first(Parser *parser, Specifiers specifiers, Symbol *variable);
Stmt *declare_next(Parser *parser, const Stmt *previous, Symbol *variable);
Symbol *new_parameter(Parser *parser, Specifiers specifiers, Lexeme name, uint32_t dimension_count);

// `closer` is the `)` after the parameters; a parameter that was lost to an error is null.
Stmt *new_function(Parser *parser, Specifiers specifiers, Lexeme name, uint32_t parameter_count,
                   Span closer, Stmt *body);

// An error, unless it is one that SYSU's header has.
void skip_prototype(Parser *parser, Specifiers specifiers, Lexeme name, uint32_t parameter_count);

// Under --pedantic, reports that the official grammar has no `what`.
void report_unofficial(Diagnostics *diagnostics, Language language, Span span, const char *what);

#endif
