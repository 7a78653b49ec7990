// Checks statements, and follows which of them can be reached.
#include "frontend/checker.h"

static const Type *check_target(Checker *checker, Expr *target, Span statement) {
  check_place(checker, target);
  const Expr *name = root_of(target);
  Symbol *symbol = name->symbol;
  if (!symbol) return &type_error;
  symbol->is_written = true;
  flow_write(checker, binding_of(checker, name->name), statement);

  Diagnostic *error;
  if (symbol->is_const)
    error = diagnose(checker->diagnostics, ERROR_ASSIGN_TO_CONST, target->span,
                     "'%s' is a constant, and cannot be assigned to", symbol->name->text);
  else if (target->type->rank)
    error = diagnose(checker->diagnostics, type_fault(checker, ERROR_NOT_ASSIGNABLE), target->span,
                     "an array (%s) cannot be assigned to; assign its elements one by one",
                     type_text(checker->arena, target->type));
  else
    return target->type;
  note_declaration(checker, error, symbol);
  return &type_error;
}

static void check_assignment(Checker *checker, Stmt *stmt) {
  checker->input_call = stmt->value->is_parenthesised ? nullptr : stmt->value;
  Expr *value = check_expression(checker, stmt->value);
  const Type *type =
      check_target(checker, stmt->target, (Span){stmt->target->span.begin, value->span.end});
  bool is_ready = type == value->type || type == &type_error;
  stmt->value =
      is_ready ? value : convert_implicitly(checker, require_scalar(checker, value), type);
}

static void check_expression_statement(Checker *checker, Stmt *stmt) {
  checker->statement_start = stmt->offset;
  stmt->value = check_expression(checker, stmt->value);
  if (stmt->value->type != &type_void) look_at_signs(checker, stmt->value);
}

// Returns whether control can leave the statement at its end.
static bool check_guarded(Checker *checker, Stmt *stmt, bool is_reachable) {
  checker->is_reachable = is_reachable;
  checker->guard_depth++;
  if (stmt) check_statement(checker, stmt);
  checker->guard_depth--;
  return checker->is_reachable;
}

static void check_if(Checker *checker, Stmt *stmt) {
  const Expr *condition = stmt->condition = check_condition(checker, stmt->condition);
  bool is_entered = checker->is_reachable;
  bool then_ends = check_guarded(checker, stmt->then, is_entered && can_be(condition, true));
  bool else_ends = check_guarded(checker, stmt->otherwise, is_entered && can_be(condition, false));
  checker->is_reachable = then_ends || else_ends;
}

// The first or third part of a `for`.
static void check_clauses(Checker *checker, Stmt *first) {
  if (first && first->next && !has_feature(checker, FEATURE_FOR_LISTS))
    report_unofficial(checker->diagnostics, checker->language, keyword_span(first->next, "="),
                      "a list of assignments in a 'for'");
  for (Stmt *clause = first; clause; clause = clause->next) {
    checker->is_dead_code_reported = true;
    if (clause->kind == STMT_ASSIGN) {
      check_assignment(checker, clause);
      continue;
    }
    check_statement(checker, clause);
    // Where there is no `for` at all, that has been said.
    if (!has_feature(checker, FEATURE_FOR)) continue;
    if (clause->kind == STMT_DECLARE && clause == first)
      diagnose(checker->diagnostics, ERROR_NOT_IN_SYSY, symbol_span(clause->symbol),
               "a 'for' cannot declare a variable; declare '%s' before the loop",
               clause->symbol->name->text);
    else if (clause->kind == STMT_EXPRESSION && !is_faulty(clause->value))
      diagnose(checker->diagnostics, ERROR_SYNTAX, clause->value->span,
               "this part of a 'for' must be an assignment");
  }
}

static void check_loop(Checker *checker, Stmt *stmt) {
  open_scope(checker);
  check_clauses(checker, stmt->start);
  VECTOR_PUSH(checker->arena, checker->loops,
              (OpenLoop){.id = ++checker->loop_count, .guard_depth = ++checker->guard_depth});
  if (stmt->condition) stmt->condition = check_condition(checker, stmt->condition);
  bool is_entered = checker->is_reachable;
  bool has_break = false, *outer_break = checker->has_break;
  checker->has_break = &has_break;
  checker->is_reachable = is_entered && can_be(stmt->condition, true);
  check_statement(checker, stmt->body);
  checker->has_break = outer_break;
  checker->is_reachable |= VECTOR_LAST(checker->loops).has_continue;
  check_clauses(checker, stmt->step);
  checker->guard_depth--;
  checker->loops.count--;
  checker->is_reachable = has_break || (is_entered && can_be(stmt->condition, false));
  close_scope(checker);
}

// `is_taken` belongs to the statement that the jump leaves or repeats, and is null if there is
// none.
static void check_jump(Checker *checker, const Stmt *stmt, const char *keyword, bool *is_taken) {
  if (!is_taken) {
    bool may_leave_switch = stmt->kind == STMT_BREAK && has_feature(checker, FEATURE_SWITCH);
    diagnose(checker->diagnostics, ERROR_OUTSIDE_LOOP, keyword_span(stmt, keyword),
             "'%s' is not inside a loop%s", keyword, may_leave_switch ? " or a 'switch'" : "");
    return;
  }
  *is_taken |= checker->is_reachable;
  checker->is_reachable = false;
}

static void check_return(Checker *checker, Stmt *stmt) {
  const Symbol *function = checker->function;
  Diagnostic *error = nullptr;
  if (stmt->value && function->type != &type_void) {
    stmt->value = check_value_as(checker, stmt->value, function->type);
  } else if (stmt->value) {
    check_expression(checker, stmt->value);
    error =
        diagnose_at(checker->diagnostics, ERROR_RETURN_WITH_VALUE, stmt->offset, stmt->value->span,
                    "'%s' is void, and cannot return a value", function->name->text);
  } else if (type_is_scalar(function->type)) {
    error = diagnose(checker->diagnostics, type_fault(checker, ERROR_RETURN_WITHOUT_VALUE),
                     keyword_span(stmt, "return"), "'%s' must return a value of type %s",
                     function->name->text, type_text(checker->arena, function->type));
  }
  if (error) note_declaration(checker, error, function);
  checker->is_reachable = false;
}

static void check_block(Checker *checker, Stmt *block) {
  open_scope(checker);
  check_statements(checker, block->first);
  close_scope(checker);
}

void check_statement(Checker *checker, Stmt *stmt) {
  if (!descend(checker, stmt->offset)) return;
  flow_statement(checker, stmt);
  switch (stmt->kind) {
  case STMT_DECLARE: check_variable(checker, stmt->symbol); break;
  case STMT_ASSIGN: check_assignment(checker, stmt); break;
  case STMT_EXPRESSION: check_expression_statement(checker, stmt); break;
  case STMT_BLOCK: check_block(checker, stmt); break;
  case STMT_IF: check_if(checker, stmt); break;
  case STMT_WHILE:
  case STMT_FOR: check_loop(checker, stmt); break;
  case STMT_SWITCH: check_switch(checker, stmt); break;
  case STMT_BREAK: check_jump(checker, stmt, "break", checker->has_break); break;
  case STMT_CONTINUE:
    check_jump(checker, stmt, "continue",
               checker->loops.count ? &VECTOR_LAST(checker->loops).has_continue : nullptr);
    break;
  case STMT_RETURN: check_return(checker, stmt); break;
  default: break;
  }
  checker->nesting--;
}

void check_statements(Checker *checker, Stmt *first) {
  for (Stmt *stmt = first; stmt; stmt = stmt->next) check_statement(checker, stmt);
}
