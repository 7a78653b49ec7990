// Gives each expression its type, and makes each implicit conversion a node.
#include "frontend/checker.h"

Expr *check_scalar(Checker *checker, Expr *expr) {
  expr = check_expression(checker, expr);
  return type_is_scalar(expr->type) ? expr : require_scalar(checker, expr);
}

Expr *check_value_as(Checker *checker, Expr *expr, const Type *type) {
  expr = check_scalar(checker, expr);
  return expr->type == type ? expr : convert_implicitly(checker, expr, type);
}

Expr *check_value(Checker *checker, Expr *expr) {
  expr = check_scalar(checker, expr);
  return expr->type == &type_char ? convert_implicitly(checker, expr, &type_int) : expr;
}

static Expr *check_truth(Checker *checker, Expr *expr) {
  expr = check_expression(checker, expr);
  if (expr->type->rank && has_feature(checker, FEATURE_ARRAY_ARITHMETIC))
    return array_truth(checker, expr);
  return widen(checker, require_scalar(checker, expr));
}

// ---- What --pedantic refuses ----

// The official grammar has comparisons, && and || only at the top of a condition. An operator of
// lower precedence can be under a higher one only in parentheses, or in a subscript or an argument.
static void check_official_use(Checker *checker, const Expr *expr) {
  const char *what = nullptr;
  if (!checker->is_in_condition)
    what = "this operator outside a condition";
  else if (expr->kind != EXPR_NOT && (expr->is_parenthesised || checker->operand_depth))
    what = "a condition in parentheses, a subscript or an argument";
  if (what)
    report_unofficial(checker->diagnostics, checker->language,
                      (Span){expr->offset, expr->offset + 1}, what);
}

Expr *check_condition(Checker *checker, Expr *expr) {
  checker->is_in_condition = true;
  expr = check_truth(checker, expr);
  checker->is_in_condition = false;
  return expr;
}

// ---- Names and subscripts ----

static Expr *check_name(Checker *checker, Expr *expr) {
  const Binding *binding = binding_of(checker, expr->name);
  if (!binding) {
    report_undeclared(checker, expr->name, expr->offset, false);
    return mark_faulty(expr);
  }
  expr->symbol = binding->symbol;
  expr->symbol->is_used = true;
  expr->type = expr->symbol->type;
  return expr;
}

static void report_extra_subscript(Checker *checker, const Expr *expr) {
  const Symbol *symbol = root_of(expr)->symbol;
  Diagnostic *error = diagnose_at(checker->diagnostics, type_fault(checker, ERROR_NOT_AN_ARRAY),
                                  expr->offset, expr->span,
                                  symbol->type->rank ? "too many subscripts for '%s' (%s)"
                                                     : "'%s' is not an array; its type is %s",
                                  symbol->name->text, type_text(checker->arena, symbol->type));
  note_declaration(checker, error, symbol);
}

static Expr *check_subscripts(Checker *checker, Expr *expr) {
  if (expr->kind == EXPR_NAME) return check_name(checker, expr);
  if (!descend(checker, expr->offset)) return mark_faulty(expr);
  const Expr *array = check_subscripts(checker, expr->left);
  checker->operand_depth++;
  const Expr *subscript = expr->right = check_value(checker, expr->right);
  checker->operand_depth--;
  checker->nesting--;
  if (is_faulty(array)) return mark_faulty(expr);
  if (!array->type->rank) {
    report_extra_subscript(checker, expr);
    return mark_faulty(expr);
  }
  if (subscript->type == &type_float)
    diagnose(checker->diagnostics, ERROR_FLOAT_SUBSCRIPT, subscript->span,
             "a subscript must be an int, not a float");
  expr->type = subscript->type == &type_int ? array->type->element : &type_error;
  return expr;
}

Expr *check_place(Checker *checker, Expr *expr) {
  check_subscripts(checker, expr);
  if (!is_faulty(expr) && (expr->kind == EXPR_INDEX || expr->symbol->is_const))
    fold_place(checker, expr);
  return expr;
}

static Expr *check_read(Checker *checker, Expr *expr) {
  if (is_faulty(check_place(checker, expr))) return expr;
  const Expr *name = root_of(expr);
  Binding *binding = binding_of(checker, name->name);
  binding->is_read = true;
  // Whoever gets an array's address may fill it.
  if (expr->type->rank)
    flow_write(checker, binding, (Span){0, 0});
  else if (!binding->may_be_set)
    flow_unset_read(checker, binding, name);
  return expr;
}

// ---- Operators ----

// Chars are computed with as ints. Where nothing converts implicitly, the result is a char again.
static Expr *narrow_result(Checker *checker, Expr *result, const Type *operands) {
  bool is_char = operands == &type_char && has_feature(checker, FEATURE_EXACT_TYPES);
  return is_char ? convert(checker, result, &type_char) : result;
}

static Expr *finish_unary(Expr *expr, Expr *operand, const Type *type) {
  expr->operand = operand;
  if (is_faulty(operand)) return mark_faulty(expr);
  expr->type = type;
  fold_unary(expr);
  return expr;
}

static Expr *check_sign(Checker *checker, Expr *expr) {
  Expr *operand = check_scalar(checker, expr->operand), *wide = widen(checker, operand);
  finish_unary(expr, wide, wide->type);
  if (expr->is_constant && expr->kind == EXPR_NEGATE) look_at_negation(checker, expr);
  return narrow_result(checker, expr, operand->type);
}

static Expr *check_not(Checker *checker, Expr *expr) {
  check_official_use(checker, expr);
  return finish_unary(expr, check_truth(checker, expr->operand), &type_int);
}

static Expr *check_cast(Checker *checker, Expr *expr) {
  Expr *operand = convert(checker, check_scalar(checker, expr->operand), expr->type);
  return finish_unary(expr, operand, expr->type);
}

// SysYF's `array + int`.
static Expr *check_advance(Checker *checker, Expr *expr) {
  expr->kind = EXPR_ADVANCE;
  expr->left = decay(checker, expr->left, nullptr);
  expr->right = check_value(checker, expr->right);
  if (expr->right->type == &type_float)
    diagnose(checker->diagnostics, ERROR_FLOAT_SUBSCRIPT, expr->right->span,
             "only an int can be added to an array");
  expr->type = expr->right->type == &type_int ? expr->left->type : &type_error;
  return expr;
}

static Expr *report_mixed_operands(Checker *checker, Expr *expr) {
  Diagnostic *error = diagnose_at(checker->diagnostics, ERROR_TYPE_MISMATCH, expr->offset,
                                  expr->span, "the two sides must have one type, but are %s and %s",
                                  type_text(checker->arena, expr->left->type),
                                  type_text(checker->arena, expr->right->type));
  suggest_cast(checker, error, expr->left->type == &type_char ? expr->left : expr->right,
               &type_int);
  return mark_faulty(expr);
}

static Expr *check_binary(Checker *checker, Expr *expr) {
  if (is_comparison(expr)) check_official_use(checker, expr);
  expr->left = check_expression(checker, expr->left);
  if (expr->left->type->rank && expr->operation == ARITH_ADD &&
      has_feature(checker, FEATURE_ARRAY_ARITHMETIC))
    return check_advance(checker, expr);
  expr->left = require_scalar(checker, expr->left);
  expr->right = check_scalar(checker, expr->right);
  if (is_faulty(expr->left) || is_faulty(expr->right)) return mark_faulty(expr);
  if (is_comparison(expr->left) && is_comparison(expr)) look_at_comparison(checker, expr);
  const Type *operands = expr->left->type;
  if (expr->right->type != operands && has_feature(checker, FEATURE_EXACT_TYPES))
    return report_mixed_operands(checker, expr);

  expr->left = widen(checker, expr->left);
  expr->right = widen(checker, expr->right);
  expr->type = &type_int;
  if (expr->left->type == &type_float || expr->right->type == &type_float) {
    if (expr->operation == ARITH_REM) {
      diagnose_at(checker->diagnostics, ERROR_FLOAT_REMAINDER, expr->offset, expr->span,
                  "'%%' takes ints, but its %s operand is a float",
                  expr->left->type == &type_float ? "left" : "right");
      return mark_faulty(expr);
    }
    expr->left = convert(checker, expr->left, &type_float);
    expr->right = convert(checker, expr->right, &type_float);
    if (!is_comparison(expr)) expr->type = &type_float;
  }
  fold_binary(checker, expr);
  return is_comparison(expr) ? expr : narrow_result(checker, expr, operands);
}

static Expr *check_logical(Checker *checker, Expr *expr) {
  check_official_use(checker, expr);
  const Expr *left = expr->left = check_truth(checker, expr->left);
  bool is_decided = left->is_constant && is_true(left) == (expr->kind == EXPR_OR);
  checker->skipped_depth += is_decided;
  checker->guard_depth++;
  const Expr *right = expr->right = check_truth(checker, expr->right);
  checker->guard_depth--;
  checker->skipped_depth -= is_decided;
  if (is_faulty(left) || is_faulty(right)) return mark_faulty(expr);
  if (right->is_constant) look_at_logical(checker, expr);

  expr->type = &type_int;
  expr->is_constant = is_decided || (left->is_constant && right->is_constant);
  if (expr->is_constant) expr->value.integer = is_true(is_decided ? left : right);
  return expr;
}

static Expr *check_misplaced_string(Checker *checker, Expr *expr) {
  const char *places = "as the format of 'putf'";
  if (has_feature(checker, FEATURE_PRINTF))
    places = has_feature(checker, FEATURE_CHAR)
                 ? "as the format of 'printf' or the initialiser of a char array"
                 : "as the format of 'printf'";
  diagnose(checker->diagnostics, type_fault(checker, ERROR_MISPLACED_STRING), expr->span,
           "a string can stand only %s", places);
  return mark_faulty(expr);
}

// What remains of a reported expression may have faults of its own.
static Expr *check_remains(Checker *checker, Expr *expr) {
  if (expr->left) check_expression(checker, expr->left);
  if (expr->right) check_expression(checker, expr->right);
  return mark_faulty(expr);
}

static Expr *check_operation(Checker *checker, Expr *expr) {
  switch (expr->kind) {
  case EXPR_BINARY: return check_binary(checker, expr);
  case EXPR_AND:
  case EXPR_OR: return check_logical(checker, expr);
  case EXPR_PLUS:
  case EXPR_NEGATE: return check_sign(checker, expr);
  case EXPR_NOT: return check_not(checker, expr);
  case EXPR_CAST: return check_cast(checker, expr);
  case EXPR_CALL: return check_call(checker, expr);
  case EXPR_STRING: return check_misplaced_string(checker, expr);
  default: return check_remains(checker, expr);
  }
}

Expr *check_expression(Checker *checker, Expr *expr) {
  if (expr->kind == EXPR_NUMBER) return expr;
  if (expr->kind == EXPR_NAME || expr->kind == EXPR_INDEX) return check_read(checker, expr);
  if (!descend(checker, expr->offset)) return mark_faulty(expr);
  expr = check_operation(checker, expr);
  checker->nesting--;
  return expr;
}
