// Conversions, each of which becomes a node, and the errors where there is none.
#include "frontend/checker.h"

static Expr *wrap(Checker *checker, ExprKind kind, Expr *operand, const Type *type) {
  Expr *expr = new_expr(checker->arena, kind, operand->span, operand->offset);
  expr->operand = operand;
  expr->type = type;
  return expr;
}

Expr *convert(Checker *checker, Expr *expr, const Type *type) {
  if (expr->type == type || is_faulty(expr)) return expr;
  if (type == &type_error) return mark_faulty(expr);
  Expr *conversion = wrap(checker, EXPR_CONVERT, expr, type);
  fold_conversion(checker, conversion);
  return conversion;
}

Expr *convert_implicitly(Checker *checker, Expr *expr, const Type *type) {
  if (expr->type == type || is_faulty(expr)) return expr;
  if (type == &type_error || !has_feature(checker, FEATURE_EXACT_TYPES)) {
    expr = convert(checker, expr, type);
    if (expr->is_constant) look_at_conversion(checker, expr);
    return expr;
  }
  Diagnostic *error =
      diagnose(checker->diagnostics, ERROR_TYPE_MISMATCH, expr->span, "this must be %s, but is %s",
               type_text(checker->arena, type), type_text(checker->arena, expr->type));
  suggest_cast(checker, error, expr, type);
  return mark_faulty(expr);
}

void suggest_cast(Checker *checker, Diagnostic *error, const Expr *expr, const Type *type) {
  if (!error) return;
  const Expr *written = expr->kind == EXPR_CONVERT ? expr->operand : expr;
  bool is_loose =
      written->kind == EXPR_BINARY || written->kind == EXPR_AND || written->kind == EXPR_OR;
  const char *cast =
      arena_format(checker->arena, is_loose && !written->is_parenthesised ? "(%s)(%s)" : "(%s)%s",
                   type_text(checker->arena, type), span_text(checker->parser, expr->span));
  diagnostic_fix(error, expr->span, cast);
  diagnostic_advise(checker->diagnostics, error, "nothing converts implicitly; write a cast");
}

Expr *array_truth(Checker *checker, Expr *array) {
  return wrap(checker, EXPR_CONVERT, decay(checker, array, nullptr), &type_int);
}

Expr *decay(Checker *checker, Expr *array, const Type *pointer) {
  if (!pointer && array->type->kind == TYPE_POINTER) return array;
  if (!pointer) pointer = type_pointer(checker->arena, array->type->element);
  return type_equals(array->type, pointer) ? array : wrap(checker, EXPR_DECAY, array, pointer);
}

static Expr *report_not_a_value(Checker *checker, Expr *expr) {
  if (expr->type == &type_void) {
    const Symbol *callee = expr->kind == EXPR_CALL ? expr->call->callee : expr->format->callee;
    Diagnostic *error =
        diagnose(checker->diagnostics, type_fault(checker, ERROR_VOID_VALUE), expr->span,
                 "'%s' returns nothing, but its value is used", callee->name->text);
    note_declaration(checker, error, callee);
  } else {
    Diagnostic *error = diagnose(checker->diagnostics, type_fault(checker, ERROR_ARRAY_AS_VALUE),
                                 expr->span, "a number is needed here, but this is an array (%s)",
                                 type_text(checker->arena, expr->type));
    diagnostic_advise(checker->diagnostics, error, "an element needs %u more subscript%s",
                      expr->type->rank, expr->type->rank == 1 ? "" : "s");
  }
  return mark_faulty(expr);
}

Expr *require_scalar(Checker *checker, Expr *expr) {
  return type_is_scalar(expr->type) || is_faulty(expr) ? expr : report_not_a_value(checker, expr);
}
