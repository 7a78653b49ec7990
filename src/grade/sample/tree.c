// Small questions about a study and its tree.
#include "grade/sample/study.h"

const char *text_in(const Study *study, Span span) {
  return arena_copy_text(study->arena, study->sample.source + span.begin, span.end - span.begin);
}

static const Expr *item_at(ExprList list, uint32_t position) {
  return position < list.count ? list.items[position] : nullptr;
}

static const Expr *printed_at(const Format *format, uint32_t position) {
  for (uint32_t i = 0; i < format->piece_count; i++)
    if (format->pieces[i].argument && position-- == 0) return format->pieces[i].argument;
  return nullptr;
}

const Expr *operand_of(const Expr *expr, uint32_t position) {
  switch (expr->kind) {
  case EXPR_NUMBER:
  case EXPR_NAME:
  case EXPR_STRING: return nullptr;
  case EXPR_CALL: return item_at(expr->call->arguments, position);
  case EXPR_LIST: return item_at(expr->list, position);
  case EXPR_PRINT: return printed_at(expr->format, position);
  default: break;
  }
  if (position > 1) return nullptr;
  return position ? expr->right : expr->left;
}

bool is_implicit(const Expr *expr) {
  return expr->kind == EXPR_CONVERT || expr->kind == EXPR_DECAY;
}

const Expr *as_written(const Expr *expr) {
  while (is_implicit(expr)) expr = expr->operand;
  return expr;
}

bool is_macro(const Study *study, const Expr *expr) {
  return expr->kind == EXPR_NUMBER &&
         lexeme_from(study->lexemes, expr->offset)->kind == LEXEME_NAME;
}

const Symbol *variable_of(const Expr *expr) {
  while (expr->kind == EXPR_INDEX || expr->kind == EXPR_DECAY || expr->kind == EXPR_ADVANCE)
    expr = expr->left;
  return expr->kind == EXPR_NAME ? expr->symbol : nullptr;
}

Builtin builtin_of(const Expr *expr) {
  if (expr->kind == EXPR_PRINT) return BUILTIN_PUT_FORMAT;
  bool is_builtin = expr->kind == EXPR_CALL && expr->call->callee->kind == SYMBOL_RUNTIME;
  return is_builtin ? expr->call->callee->runtime->builtin : BUILTIN_COUNT;
}

const char *library_name(const Study *study, Builtin builtin) {
  const Dialect *dialect = study->program->dialect;
  const char *link_name = dialect_link_name(dialect, builtin);
  bool is_in_use = link_name && strstr(study->sample.source, link_name);
  return is_in_use ? link_name : dialect_source_name(dialect, builtin);
}

bool is_input(Builtin builtin) {
  return builtin < BUILTIN_PUT_INT;
}

bool is_comparing(const Expr *expr) {
  return expr->kind == EXPR_BINARY && expr->operation >= ARITH_EQ && expr->operation <= ARITH_GE;
}

bool declares(const Node *node, SymbolKind kind) {
  return node->stmt->kind == STMT_DECLARE && node->stmt->symbol->kind == kind;
}

bool is_loop(const Node *node) {
  return node->stmt->kind == STMT_WHILE || node->stmt->kind == STMT_FOR;
}

bool is_jump(const Stmt *stmt) {
  return stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE || stmt->kind == STMT_RETURN;
}

uint32_t offset_of_declaration(Arena *arena, const Dialect *dialect, const char *source, long scope,
                               const char *name) {
  const Study *study = study_sample(arena, dialect, (Sample){source, ""}, (Patience){});
  const Node *block = nullptr;
  VECTOR_EACH (Node *, each, study->nodes)
    if ((*each)->stmt->kind == STMT_BLOCK && --scope == 1) block = *each;
  VECTOR_EACH (Node *, each, study->nodes) {
    const Node *node = *each;
    const Node *owner = block && node->seat == SEAT_AS_PARAMETER ? block->parent : block;
    if (node->stmt->kind == STMT_DECLARE && node->parent == owner &&
        strcmp(node->stmt->symbol->name->text, name) == 0)
      return node->stmt->symbol->offset;
  }
  return 0;
}
