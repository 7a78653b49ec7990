// A function that calls itself on every path. The search follows the paths on which it has not yet
// done so, and the function is at fault if none of them returns or loops for ever.
#include "frontend/slips.h"

typedef struct {
  const Symbol *function;
  const Expr *call; // the first at which a path has ended
  bool escapes, breaks, continues;
} Search;

static bool passes_expr(Search *search, const Expr *expr) {
  if (!expr || expr->is_constant || expr->kind == EXPR_NAME) return true;
  bool passes = true;
  if (expr->kind == EXPR_PRINT) {
    for (uint32_t i = 0; i < expr->format->piece_count && passes; i++)
      passes = passes_expr(search, expr->format->pieces[i].argument);
    return passes;
  }
  if (expr->kind != EXPR_CALL)
    return passes_expr(search, expr->left) &&
           (expr->kind == EXPR_AND || expr->kind == EXPR_OR || passes_expr(search, expr->right));
  for (uint32_t i = 0; i < expr->call->arguments.count && passes; i++)
    passes = passes_expr(search, expr->call->arguments.items[i]);
  if (expr->call->callee != search->function) return passes;
  if (!search->call) search->call = expr;
  return false;
}

static bool passes_list(Search *search, const Stmt *first);

static bool passes_loop(Search *search, const Stmt *loop) {
  if (!passes_list(search, loop->start) || !passes_expr(search, loop->condition)) return false;
  Search outer = *search;
  search->breaks = search->continues = false;
  bool repeats = can_be(loop->condition, true) &&
                 (passes_list(search, loop->body) || search->continues) &&
                 passes_list(search, loop->step);
  bool passes = search->breaks || can_be(loop->condition, false);
  search->escapes |= repeats && !passes;
  search->breaks = outer.breaks;
  search->continues = outer.continues;
  return passes;
}

static bool passes_switch(Search *search, const Stmt *stmt) {
  if (!passes_expr(search, stmt->condition)) return false;
  bool outer_breaks = search->breaks, has_default = false, falls_out = false;
  search->breaks = false;
  for (const Stmt *each = stmt->body; each; each = each->next) {
    falls_out = passes_list(search, each->body);
    has_default |= !each->condition;
  }
  bool passes = falls_out || search->breaks || !has_default;
  search->breaks = outer_breaks;
  return passes;
}

static bool passes_stmt(Search *search, const Stmt *stmt) {
  bool passes = true;
  switch (stmt->kind) {
  case STMT_DECLARE:
    for (uint32_t i = 0; i < stmt->symbol->element_count && passes; i++)
      passes = passes_expr(search, stmt->symbol->elements[i].value);
    return passes;
  case STMT_BLOCK: return passes_list(search, stmt->first);
  case STMT_IF:
    if (!passes_expr(search, stmt->condition)) return false;
    passes = can_be(stmt->condition, true) && passes_list(search, stmt->then);
    return (can_be(stmt->condition, false) && passes_list(search, stmt->otherwise)) || passes;
  case STMT_WHILE:
  case STMT_FOR: return passes_loop(search, stmt);
  case STMT_SWITCH: return passes_switch(search, stmt);
  case STMT_BREAK: search->breaks = true; return false;
  case STMT_CONTINUE: search->continues = true; return false;
  case STMT_RETURN: search->escapes |= passes_expr(search, stmt->value); return false;
  default: return passes_expr(search, stmt->value) && passes_expr(search, stmt->target);
  }
}

// Whether a path can get through without the call.
static bool passes_list(Search *search, const Stmt *first) {
  while (first && passes_stmt(search, first)) first = first->next;
  return !first;
}

void look_at_recursion(Slips *slips, const Symbol *function) {
  Search search = {.function = function};
  if (passes_stmt(&search, function->body) || search.escapes || !search.call) return;
  Diagnostics *diagnostics = slips->checker->diagnostics;
  Diagnostic *warning =
      diagnose(diagnostics, WARN_INFINITE_RECURSION, symbol_span(function),
               "'%s' calls itself on every path, so it never returns", function->name->text);
  diagnostic_note(diagnostics, warning, search.call->span,
                  "before this call, add an 'if' that returns in the simplest case");
}
