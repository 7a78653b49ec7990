// The walk over a function's statements, and the warnings about those that do nothing.
#include "frontend/slips.h"

enum { LONGEST_QUOTE = 60 };

bool can_quote(const Checker *checker, Span span) {
  const char *text = checker->diagnostics->source->text + span.begin;
  uint32_t length = span.end - span.begin;
  return length <= LONGEST_QUOTE && !memchr(text, '\n', length) && !memchr(text, '\r', length);
}

const char *quote(const Checker *checker, Span span) {
  return can_quote(checker, span) ? span_text(checker->parser, span) : "...";
}

// ---- Statements that do nothing.

// Whether two expressions without calls are written alike.
static bool are_alike(const Expr *left, const Expr *right) {
  if (!left || !right) return left == right;
  if (left->kind != right->kind || left->kind == EXPR_CALL) return false;
  if (left->kind == EXPR_NAME) return left->symbol == right->symbol;
  if (left->kind == EXPR_NUMBER)
    return left->type == right->type && left->value.integer == right->value.integer;
  return left->operation == right->operation && are_alike(left->right, right->right) &&
         are_alike(left->left, right->left);
}

static void look_at_assignment(const Checker *checker, const Stmt *stmt) {
  if (stmt->target->kind != stmt->value->kind || !are_alike(stmt->target, stmt->value)) return;
  diagnose_at(checker->diagnostics, WARN_SELF_ASSIGNMENT, stmt->offset,
              spanning(stmt->target->span, stmt->value->span),
              "'%s' is assigned to itself; name another variable on one side, or remove this",
              quote(checker, stmt->target->span));
}

static const Expr *as_written(const Expr *expr) {
  while (expr->kind == EXPR_CONVERT) expr = expr->operand;
  return expr;
}

static bool is_assignable(const Expr *expr) {
  expr = as_written(expr);
  return (expr->kind == EXPR_NAME || expr->kind == EXPR_INDEX) && !expr->is_parenthesised &&
         !root_of(expr)->symbol->is_const;
}

static bool is_double_sign(const Expr *expr) {
  if (expr->kind != EXPR_PLUS && expr->kind != EXPR_NEGATE) return false;
  const Expr *inner = as_written(expr->operand);
  return inner->kind == expr->kind && inner->offset == expr->offset + 1;
}

// `++i;` is legal, and surely not what was meant. It is reported even among errors, since it comes
// with C's other habits.
void look_at_signs(Checker *checker, const Expr *statement) {
  const Expr *expr = as_written(statement);
  if (is_faulty(expr) || !is_double_sign(expr)) return;
  char sign = expr->kind == EXPR_PLUS ? '+' : '-';
  Diagnostic *warning = diagnose(checker->diagnostics, WARN_DOUBLE_SIGN, expr->span,
                                 "'%c%c' is two signs, and changes nothing", sign, sign);
  const Expr *operand = as_written(expr->operand)->operand;
  const char *name = is_assignable(operand) ? quote(checker, operand->span) : "x";
  diagnostic_advise(checker->diagnostics, warning, "write '%s = %s %c 1'", name, name, sign);
}

// A call may be made for what else it does, also as the end of `a && f()`.
static bool is_for_effect(Slips *slips, const Expr *expr) {
  if (expr->kind == EXPR_AND || expr->kind == EXPR_OR)
    expr = expr->right;
  else if (expr->kind != EXPR_CALL)
    return false;
  return !is_empty_set(footprint_of_expr(slips, expr).writes);
}

static void look_at_dropped_value(Slips *slips, const Expr *expr) {
  const Checker *checker = slips->checker;
  if (expr->type == &type_void) return;
  expr = as_written(expr);
  if (is_for_effect(slips, expr) || is_double_sign(expr)) return;
  bool has_target = expr->kind == EXPR_BINARY && is_assignable(expr->left);
  Diagnostics *diagnostics = checker->diagnostics;
  if (has_target && expr->operation == ARITH_EQ) {
    Diagnostic *warning =
        diagnose_at(diagnostics, WARN_UNUSED_VALUE, expr->offset, expr->span,
                    "the result of this comparison is dropped; to assign, write '='");
    diagnostic_fix(warning, (Span){expr->offset, expr->offset + strlen("==")}, "=");
  } else if (has_target && !is_comparison(expr)) {
    diagnose_at(diagnostics, WARN_UNUSED_VALUE, expr->offset, expr->span,
                "this result is dropped; to keep it, write '%s = %s'",
                quote(checker, expr->left->span), quote(checker, expr->span));
  } else {
    diagnose_at(diagnostics, WARN_UNUSED_VALUE, expr->offset, expr->span,
                "this result is dropped%s; assign it, return it or remove it",
                expr->kind == EXPR_CALL ? ", and the call changes nothing" : "");
  }
}

// ---- The walk. Each function returns whether it has met a `continue` of the loop around.

static bool look_at_statement(Slips *slips, const Stmt *stmt, const Stmt *following);

static bool look_at_list(Slips *slips, const Stmt *first) {
  bool has_continue = false;
  for (; first; first = first->next) has_continue |= look_at_statement(slips, first, first->next);
  return has_continue;
}

static bool look_at_if(Slips *slips, const Stmt *stmt, const Stmt *following) {
  const Stmt *last = stmt->otherwise ? stmt->otherwise : stmt->then;
  bool is_chain = stmt->otherwise && last->kind == STMT_IF;
  if (last->kind != STMT_BLOCK && !is_chain) look_at_layout(slips, stmt, last, following);
  if (!stmt->otherwise && last->kind != STMT_BLOCK) look_for_dangling_else(slips, stmt);
  bool has_continue = stmt->otherwise && look_at_statement(slips, stmt->then, nullptr);
  return look_at_statement(slips, last, following) || has_continue;
}

static void look_into_loop(Slips *slips, const Stmt *loop, const Stmt *following) {
  look_at_list(slips, loop->start);
  look_at_list(slips, loop->step);
  if (loop->body->kind != STMT_BLOCK && look_at_layout(slips, loop, loop->body, following)) return;
  look_at_loop(slips, loop, look_at_statement(slips, loop->body, following));
}

static bool look_at_statement(Slips *slips, const Stmt *stmt, const Stmt *following) {
  switch (stmt->kind) {
  case STMT_ASSIGN: look_at_assignment(slips->checker, stmt); return false;
  case STMT_EXPRESSION: look_at_dropped_value(slips, stmt->value); return false;
  case STMT_BLOCK: return look_at_list(slips, stmt->first);
  case STMT_IF: return look_at_if(slips, stmt, following);
  case STMT_WHILE:
  case STMT_FOR: look_into_loop(slips, stmt, following); return false;
  case STMT_SWITCH:
  case STMT_CASE: return look_at_list(slips, stmt->body);
  default: return stmt->kind == STMT_CONTINUE;
  }
}

// After an error the tree has holes.
static bool is_worth_a_look(const Checker *checker) {
  return !checker->diagnostics->has_true_error && !checker->diagnostics->settings.no_warnings;
}

void open_slips(Checker *checker) {
  checker->slips = ARENA_NEW(checker->arena, Slips);
  *checker->slips = (Slips){.checker = checker, .calls = {.arena = checker->arena}};
}

// A statement is looked at while it is still in the cache. But what a call of the function itself
// does is known only at its end, so from the first such call on, the statements wait.
void look_at_outermost(Checker *checker, const Stmt *stmt) {
  Slips *slips = checker->slips;
  if (!is_worth_a_look(checker)) return;
  if (!checker->function->is_recursive)
    look_at_statement(slips, stmt, stmt->next);
  else if (!slips->waiting)
    slips->waiting = stmt;
}

void look_at_function(Checker *checker, const Symbol *function) {
  Slips *slips = checker->slips;
  if (!is_worth_a_look(checker) || !function->is_recursive) return;
  look_at_list(slips, slips->waiting);
  slips->waiting = nullptr;
  look_at_recursion(slips, function);
}
