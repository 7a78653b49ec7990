// Warnings about how control and values flow, gathered during the checker's one walk.
//
// A warning here is never a guess. A read is reported only if no assignment can come before it:
// none stands earlier in the text, and no later one can reach it round a loop.
#include "frontend/checker.h"

void flow_declare(Checker *checker, Binding *binding) {
  binding->loop_depth = checker->loops.count;
  binding->may_be_set = binding->symbol->kind != SYMBOL_LOCAL;
}

// The outermost open loop that the variable outlives, or null.
static const OpenLoop *carrying_loop(const Checker *checker, const Binding *binding) {
  return binding->loop_depth < checker->loops.count ? &checker->loops.items[binding->loop_depth]
                                                    : nullptr;
}

void flow_unset_read(Checker *checker, Binding *binding, const Expr *name) {
  if (binding->unset_read || !checker->is_reachable || checker->skipped_depth) return;
  const OpenLoop *loop = carrying_loop(checker, binding);
  binding->unset_read = name;
  binding->read_guard_depth = checker->guard_depth;
  binding->read_loop = loop ? loop->id : 0;
  // A read that is not guarded happens in the first round, before any later assignment.
  binding->is_read_guarded =
      loop && (checker->guard_depth > loop->guard_depth || loop->has_continue);
}

void flow_write(Checker *checker, Binding *binding, Span statement) {
  binding->may_be_set = true;
  if (!binding->unset_read || !binding->is_read_guarded) return;
  const OpenLoop *loop = carrying_loop(checker, binding);
  uint32_t read = binding->unset_read->offset;
  // `sum = sum + 1` cannot be what gives sum its first value.
  bool needs_the_read = read >= statement.begin && read < statement.end &&
                        binding->read_guard_depth == checker->guard_depth &&
                        !binding->symbol->type->rank;
  if (loop && loop->id == binding->read_loop && !needs_the_read) binding->unset_read = nullptr;
}

void flow_end_of_scope(Checker *checker, const Binding *binding) {
  const Symbol *symbol = binding->symbol;
  if (checker->had_syntax_errors || symbol->type == &type_error) return;
  if (binding->unset_read) {
    Diagnostic *warning =
        diagnose(checker->diagnostics, WARN_UNINITIALISED, binding->unset_read->span,
                 "'%s' is read before anything is assigned to it", symbol->name->text);
    note_declaration(checker, warning, symbol);
  }
  if (binding->is_read) return;
  if (symbol->kind == SYMBOL_PARAMETER && !symbol->is_used)
    diagnose(checker->diagnostics, WARN_UNUSED_PARAMETER, symbol_span(symbol),
             "the parameter '%s' is never used; use it, or remove it here and in each call",
             symbol->name->text);
  else if (!symbol->is_used)
    diagnose(checker->diagnostics, WARN_UNUSED_VARIABLE, symbol_span(symbol), "'%s' is never used",
             symbol->name->text);
  else if (symbol->type->kind != TYPE_POINTER) // the caller may read that
    diagnose(checker->diagnostics, WARN_UNREAD_VARIABLE, symbol_span(symbol),
             "'%s' is assigned to, but never read; use its value, or remove it",
             symbol->name->text);
}

void flow_statement(Checker *checker, const Stmt *stmt) {
  if (checker->is_reachable) checker->is_dead_code_reported = false;
  if (checker->is_reachable || checker->is_dead_code_reported || checker->had_syntax_errors) return;
  if (stmt->kind == STMT_EMPTY || stmt->kind == STMT_BLOCK) return;
  // Such a dialect demands its last `return`, reachable or not.
  if (stmt->kind == STMT_RETURN && !stmt->next && has_feature(checker, FEATURE_FINAL_RETURN))
    return;
  checker->is_dead_code_reported = true;
  uint32_t offset = stmt->kind == STMT_ASSIGN ? stmt->target->span.begin : stmt->offset;
  diagnose(checker->diagnostics, WARN_UNREACHABLE_CODE, (Span){offset, offset},
           "this code can never run");
}

void flow_end_of_function(Checker *checker, const Symbol *function) {
  if (!type_is_scalar(function->type) || checker->is_too_deep) return;
  Span brace = {function->body->end_offset, function->body->end_offset + 1};
  if (has_feature(checker, FEATURE_FINAL_RETURN)) {
    if (!ends_in_return(function->body))
      diagnose(checker->diagnostics, ERROR_FINAL_RETURN, brace,
               "the last statement of '%s' must be a 'return'", function->name->text);
  } else if (checker->is_reachable && !checker->had_syntax_errors) {
    diagnose(checker->diagnostics, WARN_MISSING_RETURN, brace,
             "a path through '%s' ends without a 'return'; its result is then 0",
             function->name->text);
  }
}

// After an error, a call may be among what was lost or misspelt.
void flow_end_of_program(Checker *checker) {
  Diagnostics *diagnostics = checker->diagnostics;
  if (diagnostics->has_true_error || !diagnostic_is_enabled(diagnostics, WARN_UNUSED_FUNCTION))
    return;
  for (const Stmt *stmt = checker->parser->declarations; stmt; stmt = stmt->next) {
    const Symbol *symbol = stmt->symbol;
    if (symbol->kind == SYMBOL_FUNCTION && !symbol->is_used && symbol != checker->program->main)
      diagnose(diagnostics, WARN_UNUSED_FUNCTION, symbol_span(symbol),
               "'%s' is %s; call it, or remove it", symbol->name->text,
               symbol->is_recursive ? "called only by itself" : "never called");
  }
}
