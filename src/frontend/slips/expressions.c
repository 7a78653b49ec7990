// Expressions that mean something else than they do in mathematics.
#include "frontend/slips.h"

#include <math.h>

static bool is_equality(const Expr *comparison) {
  return comparison->operation == ARITH_EQ || comparison->operation == ARITH_NE;
}

// `a < b == c < d` compares two truths, and may well be meant.
void look_at_comparison(Checker *checker, const Expr *comparison) {
  const Expr *first = comparison->left;
  if (first->is_parenthesised || is_equality(first) != is_equality(comparison)) return;
  if (is_comparison(first->left) && !first->left->is_parenthesised &&
      is_equality(first->left) == is_equality(first))
    return; // said already
  Diagnostic *warning = diagnose_at(
      checker->diagnostics, WARN_CHAINED_COMPARISON, comparison->offset, comparison->span,
      "comparisons do not chain: this one gets the 0 or 1 of '%s'", quote(checker, first->span));
  diagnostic_advise(checker->diagnostics, warning, "write '%s && %s'", quote(checker, first->span),
                    quote(checker, (Span){first->right->span.begin, comparison->right->span.end}));
  if (first->right->kind == EXPR_NAME)
    diagnostic_fix(warning, (Span){first->span.end, first->span.end},
                   arena_format(checker->arena, " && %s", first->right->name->text));
}

// `x == 1 || 2` and `x != 1 && 2`
void look_at_logical(Checker *checker, const Expr *logical) {
  const Expr *left = logical->left, *right = logical->right;
  const Expr *test = left->kind == logical->kind ? left->right : left;
  const Expr *value = right->kind == EXPR_CONVERT ? right->operand : right;
  bool is_or = logical->kind == EXPR_OR;
  if (value->kind != EXPR_NUMBER || !is_true(value) || !is_comparison(test) ||
      test->operation != (is_or ? ARITH_EQ : ARITH_NE) || test->is_constant)
    return;
  diagnose(checker->diagnostics, WARN_BARE_OPERAND, value->span,
           "'%s' alone is always true; write '%s %s %s'", quote(checker, value->span),
           quote(checker, test->left->span), is_or ? "==" : "!=", quote(checker, value->span));
}

// Such a literal has wrapped already, or is meant for its bits.
static bool is_wrapped_literal(const Expr *expr) {
  return expr->kind == EXPR_NUMBER && expr->value.integer < 0;
}

static void report_wrap(Checker *checker, const Expr *operation, int64_t exact) {
  Diagnostic *warning = diagnose_at(checker->diagnostics, WARN_OVERFLOW, operation->offset,
                                    operation->span, "%lld does not fit an int, and wraps to %d",
                                    (long long)exact, operation->value.integer);
  diagnostic_advise(checker->diagnostics, warning,
                    "use smaller numbers, or write %d if that is meant", operation->value.integer);
}

void look_at_negation(Checker *checker, const Expr *negation) {
  if (negation->type == &type_int && negation->value.integer == INT32_MIN &&
      !is_wrapped_literal(negation->operand) && !checker->skipped_depth)
    report_wrap(checker, negation, -(int64_t)INT32_MIN);
}

void look_at_constant(Checker *checker, const Expr *operation) {
  const Expr *left = operation->left, *right = operation->right;
  if (checker->skipped_depth || operation->operation > ARITH_MUL) return;
  if (operation->type == &type_float) {
    if (isinf(operation->value.real) && isfinite(left->value.real) && isfinite(right->value.real))
      diagnose_at(checker->diagnostics, WARN_OVERFLOW, operation->offset, operation->span,
                  "this result is too large for a float, and becomes infinity");
    return;
  }
  int64_t exact =
      (int64_t)evaluate_words(operation->operation, 64, left->value.integer, right->value.integer);
  if (exact != operation->value.integer && !is_wrapped_literal(left) && !is_wrapped_literal(right))
    report_wrap(checker, operation, exact);
}

void look_at_conversion(Checker *checker, const Expr *conversion) {
  const Expr *operand = conversion->operand;
  int32_t result = conversion->value.integer;
  if (checker->skipped_depth) return;
  if (operand->type == &type_float && (float)result != operand->value.real) {
    Diagnostic *warning = diagnose(checker->diagnostics, WARN_FLOAT_TRUNCATION, conversion->span,
                                   "this float is cut to the int %d", result);
    diagnostic_advise(checker->diagnostics, warning, "write %d, or keep the value in a 'float'",
                      result);
  } else if (conversion->type == &type_char &&
             (operand->value.integer < INT8_MIN || operand->value.integer > UINT8_MAX)) {
    diagnose(checker->diagnostics, WARN_OVERFLOW, conversion->span,
             "%d does not fit a char, and wraps to %d; keep it in an 'int'", operand->value.integer,
             result);
  }
}
