// Checks a `switch`. Its value and its labels have one type, and are then widened to ints.
#include "frontend/checker.h"

typedef struct {
  const Type *type;
  Map cases[2]; // by value, the even and the odd apart: a key's lowest bit is always set
  const Stmt *default_case;
} Labels;

static Span case_span(const Stmt *stmt) {
  return stmt->condition ? (Span){stmt->offset, stmt->condition->span.end}
                         : keyword_span(stmt, "default");
}

static void report_repeat(Checker *checker, const Stmt *stmt, const Stmt *earlier) {
  Diagnostic *error =
      diagnose(checker->diagnostics, ERROR_REPEATED_CASE, case_span(stmt),
               "this 'switch' already has %s", stmt->condition ? "this value" : "a 'default'");
  diagnostic_note(checker->diagnostics, error, case_span(earlier), "the first is here");
}

static void check_default(Checker *checker, const Stmt *stmt, Labels *labels) {
  if (labels->default_case)
    report_repeat(checker, stmt, labels->default_case);
  else
    labels->default_case = stmt;
}

static void check_label(Checker *checker, Stmt *stmt, Labels *labels) {
  Expr *label = stmt->condition;
  if (label->kind != EXPR_NUMBER || label->is_parenthesised) {
    if (label->kind != EXPR_ERROR)
      diagnose(checker->diagnostics, ERROR_BAD_CASE, label->span,
               "a label is one number or character, with no sign; test anything else with 'if'");
    return;
  }
  if (labels->type != &type_error && label->type != labels->type) {
    diagnose(checker->diagnostics, ERROR_TYPE_MISMATCH, label->span,
             "this label is %s, but the value of its 'switch' is %s",
             type_text(checker->arena, label->type), type_text(checker->arena, labels->type));
    return;
  }
  stmt->condition = widen(checker, label);
  uint32_t value = (uint32_t)label->value.integer;
  Map *cases = &labels->cases[value % 2];
  const Stmt *earlier = map_get(cases, map_key_of_hash(value));
  if (earlier)
    report_repeat(checker, stmt, earlier);
  else
    map_put(cases, map_key_of_hash(value), stmt);
}

static void refuse_declarations(Checker *checker, const Stmt *first) {
  for (const Stmt *stmt = first; stmt; stmt = stmt->next)
    if (stmt->kind == STMT_DECLARE)
      diagnose(checker->diagnostics, ERROR_BAD_CASE, symbol_span(stmt->symbol),
               "only statements follow a label; put braces round the declaration and its uses");
}

// As in an else-if chain, each case lies one level deeper than the next.
static void check_cases(Checker *checker, Stmt *first, Labels *labels) {
  uint32_t nesting = checker->nesting;
  bool is_entered = checker->is_reachable;
  for (Stmt *stmt = first; stmt && descend(checker, stmt->offset); stmt = stmt->next) {
    if (stmt->condition)
      check_label(checker, stmt, labels);
    else
      check_default(checker, stmt, labels);
    refuse_declarations(checker, stmt->body);
    checker->is_reachable = is_entered;
    check_statements(checker, stmt->body);
  }
  checker->nesting = nesting;
  checker->is_reachable |= is_entered && !labels->default_case;
}

void check_switch(Checker *checker, Stmt *stmt) {
  Expr *value = check_scalar(checker, stmt->condition);
  Map empty = {.arena = checker->arena};
  Labels labels = {.type = value->type, .cases = {empty, empty}};
  stmt->condition = widen(checker, value);

  bool has_break = false, *outer_break = checker->has_break;
  checker->has_break = &has_break;
  checker->guard_depth++;
  open_scope(checker);
  check_cases(checker, stmt->body, &labels);
  close_scope(checker);
  checker->guard_depth--;
  checker->has_break = outer_break;
  checker->is_reachable |= has_break;
}
