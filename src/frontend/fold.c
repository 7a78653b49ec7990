// Constant expressions. A node is folded as soon as its operands are, with the evaluator that the
// optimiser uses; the operands stay in the tree for the views.
//
// An undefined operation is an error where a constant is needed, and elsewhere a warning, since the
// program may never execute it.
#include "frontend/checker.h"

#include <stdckdint.h>

static void set_integer(Expr *expr, int64_t value) {
  expr->is_constant = true;
  expr->value.integer = (int32_t)value;
}

static void set_real(Expr *expr, float value) {
  expr->is_constant = true;
  expr->value.real = value;
}

static Diagnostic *report_undefined(Checker *checker, Expr *expr, DiagnosticKind warning,
                                    const char *what) {
  if (checker->skipped_depth) return nullptr;
  if (!checker->needs_constant)
    return diagnose_at(checker->diagnostics, warning, expr->offset, expr->span, "%s", what);
  mark_faulty(expr);
  return diagnose_at(checker->diagnostics, ERROR_UNDEFINED_CONSTANT, expr->offset, expr->span,
                     "%s in a constant expression", what);
}

void fold_unary(Expr *expr) {
  const Expr *operand = expr->operand;
  if (!operand->is_constant) return;
  expr->is_constant = true;
  if (expr->kind == EXPR_PLUS || expr->kind == EXPR_CAST)
    expr->value = operand->value;
  else if (expr->kind == EXPR_NOT)
    set_integer(expr, !is_true(operand));
  else if (expr->type == &type_float)
    set_real(expr, -operand->value.real);
  else
    set_integer(expr, wrap_integer(-(uint64_t)operand->value.integer, 32));
}

static void evaluate_binary(Checker *checker, Expr *expr) {
  const Expr *left = expr->left, *right = expr->right;
  if (left->type == &type_float) {
    if (!left->is_constant) return;
    float result = evaluate_floats(expr->operation, left->value.real, right->value.real);
    if (expr->type == &type_float)
      set_real(expr, result);
    else
      set_integer(expr, result != 0);
    return;
  }
  int64_t result;
  if ((expr->operation == ARITH_DIV || expr->operation == ARITH_REM) && !right->value.integer)
    report_undefined(checker, expr, WARN_DIVISION_BY_ZERO, "division by zero");
  else if (!left->is_constant)
    return;
  else if (evaluate_integers(expr->operation, 32, left->value.integer, right->value.integer,
                             &result))
    set_integer(expr, result);
  else
    report_undefined(checker, expr, WARN_OVERFLOW, "-2147483648 divided by -1 overflows");
}

void fold_binary(Checker *checker, Expr *expr) {
  if (!expr->right->is_constant) return;
  evaluate_binary(checker, expr);
  if (expr->is_constant) look_at_constant(checker, expr);
}

void fold_conversion(Checker *checker, Expr *expr) {
  const Expr *operand = expr->operand;
  if (!operand->is_constant) return;
  int32_t integer = operand->value.integer;
  if (expr->type == &type_float)
    set_real(expr, (float)integer);
  else if (operand->type == &type_float && !float_to_int(operand->value.real, &integer))
    report_undefined(checker, expr, WARN_OVERFLOW, "this float does not fit an int");
  else if (expr->type == &type_char)
    set_integer(expr, dialect_char_value(checker->language.dialect, integer));
  else
    set_integer(expr, integer);
}

// Looks an element up in the constant table. One that the initialiser left out is zero.
static void read_constant(Expr *expr, const Symbol *constant, uint32_t index) {
  uint32_t low = 0, high = constant->element_count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (constant->elements[middle].index < index)
      low = middle + 1;
    else
      high = middle;
  }
  expr->is_constant = true;
  if (low == constant->element_count || constant->elements[low].index != index) return;
  const Expr *value = constant->elements[low].value;
  expr->value = value->value;
  if (is_faulty(value)) mark_faulty(expr);
}

// The place of an element among the array's scalars, if all its subscripts are constant.
static bool flat_index(const Expr *expr, int64_t *index) {
  for (*index = 0; expr->kind == EXPR_INDEX; expr = expr->left) {
    if (!expr->right->is_constant) return false;
    int64_t step = (int64_t)expr->right->value.integer * expr->left->type->element->scalar_count;
    if (ckd_add(index, *index, step)) *index = INT64_MAX;
  }
  return true;
}

// The first constant subscript that is outside its own dimension, or null.
static const Expr *stray_subscript(const Expr *expr) {
  const Expr *stray = nullptr;
  for (; expr->kind == EXPR_INDEX; expr = expr->left)
    if (expr->right->is_constant && expr->left->type->kind == TYPE_ARRAY &&
        (uint32_t)expr->right->value.integer >= expr->left->type->length)
      stray = expr;
  return stray;
}

static void report_subscript(Checker *checker, Expr *expr, const Expr *stray, const Symbol *array,
                             bool is_inside_array) {
  uint32_t length = stray->left->type->length;
  const char *range = length ? arena_format(checker->arena, "the range 0 to %u", length - 1)
                             : "an array of length 0";
  const char *what = arena_format(checker->arena, "subscript %d is outside %s",
                                  stray->right->value.integer, range);
  Diagnostic *diagnostic = nullptr;
  // Running past a row is defined as long as it stays inside the array.
  if (!is_inside_array)
    diagnostic = report_undefined(checker, expr, WARN_ARRAY_BOUNDS, what);
  else if (!checker->skipped_depth)
    diagnostic = diagnose(checker->diagnostics, WARN_ARRAY_BOUNDS, expr->span,
                          "%s, and reaches into another row", what);
  if (diagnostic) diagnostic->caret = stray->right->span.begin;
  note_declaration(checker, diagnostic, array);
}

void fold_place(Checker *checker, Expr *expr) {
  const Symbol *symbol = root_of(expr)->symbol;
  const Expr *stray = stray_subscript(expr);
  if (!stray && !symbol->is_const) return;
  int64_t index;
  bool is_inside = flat_index(expr, &index) && index >= 0 && index < symbol->type->scalar_count;
  if (stray) report_subscript(checker, expr, stray, symbol, is_inside);
  if (is_inside && symbol->is_const && type_is_scalar(expr->type) && symbol != checker->initialised)
    read_constant(expr, symbol, (uint32_t)index);
}

// Goes down to the name or call that keeps an expression from being constant.
static const Expr *variable_part(const Expr *expr) {
  for (;;) {
    if (expr->kind == EXPR_NAME || expr->kind == EXPR_CALL) return expr;
    bool blames_right = expr->kind == EXPR_INDEX
                            ? root_of(expr)->symbol->is_const && !expr->right->is_constant
                            : expr->left->is_constant;
    expr = blames_right ? expr->right : expr->left;
  }
}

static void report_not_constant(Checker *checker, const Expr *expr, const char *what) {
  const Expr *part = variable_part(expr);
  if (part->kind == EXPR_CALL) {
    diagnose(checker->diagnostics, ERROR_NOT_CONSTANT, part->span,
             "%s must be constant, and a call is not", what);
  } else if (part->symbol == checker->initialised) {
    diagnose(checker->diagnostics, ERROR_NOT_CONSTANT, part->span,
             "'%s' is used in its own initialiser", part->name->text);
  } else {
    Diagnostic *error = diagnose(checker->diagnostics, ERROR_NOT_CONSTANT, part->span,
                                 "%s must be constant, and '%s' is %s", what, part->name->text,
                                 part->symbol->is_const ? "an array" : "not 'const'");
    note_declaration(checker, error, part->symbol);
  }
}

Expr *check_constant(Checker *checker, Expr *expr, const Type *type, const char *what) {
  checker->needs_constant = true;
  expr = type ? check_value_as(checker, expr, type) : check_value(checker, expr);
  checker->needs_constant = false;
  if (expr->is_constant || is_faulty(expr)) return expr;
  report_not_constant(checker, expr, what);
  return mark_faulty(expr);
}
