// Inside the front end: the checker, which completes the tree in one walk.
//
// Names are found through the scope stack (scope.c). The constant table is the symbols themselves:
// a constant's flattened initialiser holds its values, and fold.c reads them from there.
//
// Whatever has been reported gets type_error, and nothing is said about an operation on that type,
// so one fault gives one message.
#ifndef SYSYC_FRONTEND_CHECKER_H
#define SYSYC_FRONTEND_CHECKER_H

#include "frontend/tree.h"

// A variable in scope.
typedef struct Binding {
  Symbol *symbol;
  struct Binding *hidden; // the outer variable of the same name
  struct Binding *older;  // the variable declared before this one, in any open scope
  uint32_t scope_depth;
  // For flow.c.
  uint32_t loop_depth;
  bool may_be_set, is_read, is_read_guarded;
  uint32_t read_guard_depth;
  uint32_t read_loop;     // the outermost loop round the unset read, inside the variable's scope
  const Expr *unset_read; // the first read that no assignment comes before
} Binding;

// All that one name means at present.
typedef struct {
  Binding *variable;
  Symbol *function;
  Symbol *definition;     // the function of this name, even if it comes later
  uint32_t reported_line; // where it was last reported as undeclared
} Meaning;

typedef struct {
  uint32_t id;
  uint32_t guard_depth; // inside it
  bool has_continue;
} OpenLoop;

typedef struct {
  Arena *arena;
  Language language;
  Diagnostics *diagnostics;
  Parser *parser;
  Program *program;
  bool had_syntax_errors; // then the tree is a guess, and warnings about its flow would be too

  Meaning *meanings; // by name id
  Binding *newest;
  uint32_t scope_depth;

  Symbol *function;
  uint32_t nesting;
  bool is_too_deep;
  const Symbol *initialised; // the variable whose initialiser is being checked
  bool needs_constant;
  bool is_in_condition;
  uint32_t operand_depth; // inside subscripts and arguments
  uint32_t skipped_depth; // inside the right operand of `0 && x` or `1 || x`
  const Expr *input_call; // the value of the assignment being checked

  bool *has_break; // of the innermost loop or switch; null outside them all

  uint32_t statement_start; // of the latest statement that is an expression
  struct Slips *slips;

  // For flow.c.
  bool is_reachable, is_dead_code_reported;
  uint32_t guard_depth; // the number of conditions that decide whether this code runs
  VECTOR(OpenLoop) loops;
  uint32_t loop_count;

  VECTOR(Element) elements; // of the initialiser being flattened
} Checker;

static inline bool has_feature(const Checker *checker, Feature feature) {
  return dialect_has(checker->language.dialect, feature);
}

static inline bool is_faulty(const Expr *expr) {
  return expr->type == &type_error;
}

static inline Expr *mark_faulty(Expr *expr) {
  expr->type = &type_error;
  expr->is_constant = false;
  return expr;
}

// Where types must match exactly, the course counts every misuse of a type as one kind of error.
static inline DiagnosticKind type_fault(const Checker *checker, DiagnosticKind usual) {
  return has_feature(checker, FEATURE_EXACT_TYPES) ? ERROR_TYPE_MISMATCH : usual;
}

static inline bool is_comparison(const Expr *expr) {
  return expr->kind == EXPR_BINARY && expr->operation >= ARITH_EQ && expr->operation <= ARITH_GE;
}

// Whether a condition can have this truth. A missing one is true.
static inline bool can_be(const Expr *condition, bool truth) {
  if (!condition) return truth;
  return !condition->is_constant || is_true(condition) == truth;
}

static inline Span keyword_span(const Stmt *stmt, const char *keyword) {
  return (Span){stmt->offset, stmt->offset + strlen(keyword)};
}

static inline Span symbol_span(const Symbol *symbol) {
  return (Span){symbol->offset, symbol->offset + symbol->name->length};
}

// The name under any subscripts.
static inline const Expr *root_of(const Expr *expr) {
  while (expr->kind == EXPR_INDEX || expr->kind == EXPR_DECAY || expr->kind == EXPR_ADVANCE)
    expr = expr->left;
  return expr;
}

// Enters one level of nesting, or reports the limit and returns false. Leave with `nesting--`.
static inline bool descend(Checker *checker, uint32_t offset) {
  if (checker->nesting < NESTING_LIMIT) {
    checker->nesting++;
    checker->program->operation_count++;
    return true;
  }
  if (!checker->is_too_deep) report_deep_nesting(checker->diagnostics, (Span){offset, offset});
  checker->is_too_deep = true;
  return false;
}

// ---- check_declaration.c ----

Program *check_program(Parser *parser);
void check_variable(Checker *checker, Symbol *variable);

// ---- check_initialiser.c ----

void check_initialiser(Checker *checker, Symbol *variable);

// ---- check_statement.c ----

void check_statement(Checker *checker, Stmt *stmt);

// Checks a list in the current scope.
void check_statements(Checker *checker, Stmt *first);

// ---- check_switch.c ----

void check_switch(Checker *checker, Stmt *stmt);

// ---- check_expression.c: each returns the node to put in place of the one that it was given ----

// Of any type, void and arrays included.
Expr *check_expression(Checker *checker, Expr *expr);

// A char, an int or a float.
Expr *check_scalar(Checker *checker, Expr *expr);
Expr *check_value_as(Checker *checker, Expr *expr, const Type *type);

// An int or a float.
Expr *check_value(Checker *checker, Expr *expr);
Expr *check_condition(Checker *checker, Expr *expr);

// A name with any subscripts, which does not count as read.
Expr *check_place(Checker *checker, Expr *expr);

// ---- convert.c: each takes a checked expression, and returns the node to put in its place ----

Expr *require_scalar(Checker *checker, Expr *expr);
Expr *convert(Checker *checker, Expr *expr, const Type *type);

// An error where the dialect has no such conversion.
Expr *convert_implicitly(Checker *checker, Expr *expr, const Type *type);
void suggest_cast(Checker *checker, Diagnostic *error, const Expr *expr, const Type *type);

// Widens a char, as every operator does.
static inline Expr *widen(Checker *checker, Expr *expr) {
  return expr->type == &type_char ? convert(checker, expr, &type_int) : expr;
}

// An array as a condition.
Expr *array_truth(Checker *checker, Expr *array);

// With no `pointer`, an array decays to its own elements.
Expr *decay(Checker *checker, Expr *array, const Type *pointer);

// ---- check_call.c and check_format.c ----

Expr *check_call(Checker *checker, Expr *expr);
Expr *check_print(Checker *checker, Expr *expr, Symbol *callee);

// Refuses, or under --pedantic reports, what the dialect's strings may not hold.
bool check_string(Checker *checker, const Expr *string);

// Looks for faults inside arguments that cannot be matched with parameters.
void check_loose_arguments(Checker *checker, ExprList arguments);

// ---- fold.c: each takes a node whose operands are checked, and makes it constant if it can ----

void fold_unary(Expr *expr);
void fold_binary(Checker *checker, Expr *expr);
void fold_conversion(Checker *checker, Expr *expr);
void fold_place(Checker *checker, Expr *expr);

// Checks a value that must be constant. `what` is its role, such as "an array's length". It is
// converted to `type`; if that is null, it stays an int or a float.
Expr *check_constant(Checker *checker, Expr *expr, const Type *type, const char *what);

// ---- scope.c ----

void open_scopes(Checker *checker);
void open_scope(Checker *checker);
void close_scope(Checker *checker);
void bind_variable(Checker *checker, Symbol *variable);
void bind_function(Checker *checker, Symbol *function);

static inline Binding *binding_of(const Checker *checker, const Name *name) {
  return checker->meanings[name->id].variable;
}

// Adds "declared here", unless the symbol is the runtime's.
void note_declaration(Checker *checker, Diagnostic *diagnostic, const Symbol *symbol);

// ---- advice/undeclared.c ----

void report_undeclared(Checker *checker, const Name *name, uint32_t offset, bool is_call);

// ---- advice/flow.c ----

void flow_declare(Checker *checker, Binding *binding);
void flow_unset_read(Checker *checker, Binding *binding, const Expr *name);

// `statement` spans the assignment, or is empty where an array is handed to a function.
void flow_write(Checker *checker, Binding *binding, Span statement);
void flow_end_of_scope(Checker *checker, const Binding *binding);
void flow_statement(Checker *checker, const Stmt *stmt);
void flow_end_of_function(Checker *checker, const Symbol *function);
void flow_end_of_program(Checker *checker);

// ---- slips/: warnings about what is legal, but most likely not what was meant ----

void open_slips(Checker *checker);

// Each takes something that has been checked; the first, a statement of a function's own block.
void look_at_outermost(Checker *checker, const Stmt *stmt);
void look_at_function(Checker *checker, const Symbol *function);
void look_at_signs(Checker *checker, const Expr *statement);
void look_at_comparison(Checker *checker, const Expr *comparison);
void look_at_logical(Checker *checker, const Expr *logical);
void look_at_negation(Checker *checker, const Expr *negation);
void look_at_constant(Checker *checker, const Expr *operation);
void look_at_conversion(Checker *checker, const Expr *conversion);

#endif
