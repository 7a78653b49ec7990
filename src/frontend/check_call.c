// Matches a call's arguments with its callee's parameters.
#include "frontend/checker.h"

static uint32_t parameter_count(const Symbol *callee) {
  return callee->kind == SYMBOL_RUNTIME ? runtime_parameter_count(callee->runtime)
                                        : callee->parameter_count;
}

static const Type *parameter_type(const Symbol *callee, uint32_t index) {
  return callee->kind == SYMBOL_RUNTIME
             ? builtin_signature(callee->runtime->builtin)->parameters[index]
             : callee->parameters[index]->type;
}

void check_loose_arguments(Checker *checker, ExprList arguments) {
  for (uint32_t i = 0; i < arguments.count; i++)
    if (arguments.items[i]->kind != EXPR_STRING) check_expression(checker, arguments.items[i]);
}

static void report_count(Checker *checker, const Expr *expr) {
  const Symbol *callee = expr->call->callee;
  uint32_t wanted = parameter_count(callee);
  Diagnostic *error = diagnose(checker->diagnostics, ERROR_ARGUMENT_COUNT, expr->span,
                               "'%s' takes %u argument%s, but is given %u", callee->name->text,
                               wanted, wanted == 1 ? "" : "s", expr->call->arguments.count);
  note_declaration(checker, error, callee);
}

static Expr *report_mismatch(Checker *checker, const Expr *expr, uint32_t index, Expr *argument) {
  const Symbol *callee = expr->call->callee;
  Diagnostic *error =
      diagnose(checker->diagnostics, ERROR_ARGUMENT_TYPE, argument->span,
               "argument %u of '%s' must be %s, but this is %s", index + 1, callee->name->text,
               type_text(checker->arena, parameter_type(callee, index)),
               type_text(checker->arena, argument->type));
  if (error) error->anchor = expr->offset;
  if (type_is_scalar(argument->type) && type_is_scalar(parameter_type(callee, index)))
    suggest_cast(checker, error, argument, parameter_type(callee, index));
  if (callee->kind == SYMBOL_FUNCTION) note_declaration(checker, error, callee->parameters[index]);
  return mark_faulty(argument);
}

// What other compilers may refuse is a warning, or an error under --pedantic.
static void tolerate(Checker *checker, DiagnosticKind warning, const Expr *argument,
                     const char *what, const char *consequence) {
  if (checker->language.pedantic)
    report_unofficial(checker->diagnostics, checker->language, argument->span, what);
  else
    diagnose(checker->diagnostics, warning, argument->span, "%s; %s", what, consequence);
}

static Expr *pass_array(Checker *checker, const Expr *expr, uint32_t index, Expr *argument) {
  const Type *wanted = parameter_type(expr->call->callee, index), *given = argument->type;
  if (!given->rank) return report_mismatch(checker, expr, index, argument);
  if (!type_equals(wanted->element, given->element)) {
    if (wanted->element != given->scalar || has_feature(checker, FEATURE_STRICT_ARRAYS))
      return report_mismatch(checker, expr, index, argument);
    tolerate(checker, WARN_MATRIX_AS_ROW, argument, "passing a matrix as a row",
             "the function sees its rows end to end");
  }
  const Symbol *callee = expr->call->callee;
  bool only_reads = callee->kind == SYMBOL_RUNTIME && callee->runtime->builtin >= BUILTIN_PUT_INT;
  if (root_of(argument)->symbol->is_const && (!only_reads || checker->language.pedantic))
    tolerate(checker, WARN_CONST_ARGUMENT, argument, "passing a constant array",
             "a write to it would be undefined");
  return decay(checker, argument, wanted);
}

static Expr *check_argument(Checker *checker, const Expr *expr, uint32_t index) {
  Expr *argument = check_expression(checker, expr->call->arguments.items[index]);
  const Type *wanted = parameter_type(expr->call->callee, index);
  if (is_faulty(argument) || wanted == &type_error) return argument;
  if (wanted->rank) return pass_array(checker, expr, index, argument);
  if (argument->type == wanted) return argument;
  if (!type_is_scalar(argument->type) || has_feature(checker, FEATURE_EXACT_TYPES))
    return report_mismatch(checker, expr, index, argument);
  return convert_implicitly(checker, argument, wanted);
}

// Where functions have types like any other name, a local variable hides one.
static Symbol *find_function(const Checker *checker, const Name *name) {
  const Meaning *meaning = &checker->meanings[name->id];
  bool is_hidden = meaning->variable && meaning->variable->symbol->kind != SYMBOL_GLOBAL &&
                   has_feature(checker, FEATURE_EXACT_TYPES);
  return is_hidden ? nullptr : meaning->function;
}

static Expr *check_callee_and_arguments(Checker *checker, Expr *expr) {
  Call *call = expr->call;
  if (!call->name) return check_print(checker, expr, nullptr);
  Symbol *callee = call->callee = find_function(checker, call->name);
  if (!callee) {
    report_undeclared(checker, call->name, expr->offset, true);
    check_loose_arguments(checker, call->arguments);
    return mark_faulty(expr);
  }
  if (callee == checker->function)
    callee->is_recursive = checker->program->has_recursion = true;
  else
    callee->is_used = true;
  expr->type = callee->type;
  if (callee->kind == SYMBOL_RUNTIME) {
    if (callee->runtime->builtin == BUILTIN_PUT_FORMAT) return check_print(checker, expr, callee);
    if (has_feature(checker, FEATURE_INPUT_STATEMENT) && expr != checker->input_call)
      report_unofficial(checker->diagnostics, checker->language, expr->span,
                        "input except as a whole statement, such as 'x = getint();'");
  }
  if (callee->is_damaged || call->arguments.count != parameter_count(callee)) {
    if (!callee->is_damaged && !is_guessed_line(checker->parser, expr->offset))
      report_count(checker, expr);
    check_loose_arguments(checker, call->arguments);
    return expr;
  }
  for (uint32_t i = 0; i < call->arguments.count; i++)
    call->arguments.items[i] = check_argument(checker, expr, i);
  return expr;
}

Expr *check_call(Checker *checker, Expr *expr) {
  checker->operand_depth++;
  expr = check_callee_and_arguments(checker, expr);
  checker->operand_depth--;
  return expr;
}
