// The passes over expressions: each may become a value that it had, or one of its operands.
#include "grade/reducer/edits.h"

#include "views/spelling.h"

#include <ctype.h>

// Not the place that is assigned to, nor an array, nor what the checker has put in.
static bool is_replaceable(const Term *term) {
  const Expr *expr = term->expr;
  return expr->kind != EXPR_LIST && expr->kind != EXPR_STRING && type_is_scalar(expr->type) &&
         !is_implicit(expr) && !(term->use == USE_TARGET && !term->parent);
}

// Under exact types, an operator on chars gives a char, by a conversion that is not written.
static const Type *written_type(const Editor *editor, const Term *term) {
  const Expr *parent = term->parent ? term->parent->expr : nullptr;
  bool is_narrowed = parent && is_implicit(parent) && parent->type == &type_char &&
                     dialect_has(editor->study->program->dialect, FEATURE_EXACT_TYPES);
  return is_narrowed ? &type_char : term->expr->type;
}

static void write_value(Buffer *out, const Dialect *dialect, const Type *type, Scalar value) {
  int code = value.integer & UINT8_MAX;
  if (type == &type_float)
    write_float(out, value.real);
  else if (type == &type_char && isalnum(code))
    buffer_format(out, "'%c'", code);
  else if (type == &type_char && dialect_has(dialect, FEATURE_CASTS))
    buffer_format(out, "(char)%d", code);
  else if (value.integer == INT32_MIN)
    buffer_string(out, "(-2147483647 - 1)");
  else
    buffer_integer(out, value.integer);
}

static void replace_by_value(Editor *editor, const Term *term, Scalar value) {
  Buffer text = {};
  write_value(&text, editor->study->program->dialect, written_type(editor, term), value);
  propose(editor, term->expr->span, arena_copy_text(editor->study->arena, text.bytes, text.length));
  buffer_free(&text);
}

// The last first, so that the others still read what they did.
void replace_reads(Editor *editor) {
  for (uint32_t i = editor->study->terms.count; i-- > 0;) {
    const Term *term = editor->study->terms.items[i];
    if (term->times && is_input(builtin_of(term->expr)))
      replace_by_value(editor, term, term->first);
  }
}

static bool is_literal(const Study *study, const Expr *expr) {
  if (expr->kind == EXPR_NEGATE) expr = expr->operand;
  return expr->kind == EXPR_NUMBER && !is_macro(study, expr);
}

// These keep the program's meaning, and so most of them succeed.
void replace_invariants(Editor *editor) {
  VECTOR_EACH (Term *, each, editor->study->terms) {
    const Term *term = *each;
    if (is_replaceable(term) && term->times && !term->has_call &&
        !is_literal(editor->study, term->expr) && term->lowest.integer == term->highest.integer)
      replace_by_value(editor, term, term->first);
  }
}

static void replace_by_operands(Editor *editor, const Term *term) {
  const Expr *expr = term->expr, *operand = nullptr;
  for (uint32_t i = 0; (operand = operand_of(expr, i)); i++) {
    if (!type_is_scalar(operand->type)) continue;
    const Expr *written = as_written(operand);
    bool is_enclosed =
        expr->is_parenthesised || expr->kind == EXPR_CALL || expr->kind == EXPR_INDEX;
    bool needs_parentheses =
        is_enclosed && term->parent && written->kind == EXPR_BINARY && !written->is_parenthesised;
    start_edit(editor);
    change(editor, (Span){expr->span.begin, operand->span.begin}, needs_parentheses ? "(" : "");
    change(editor, (Span){operand->span.end, expr->span.end}, needs_parentheses ? ")" : "");
  }
}

static void replace_by_values(Editor *editor, const Term *term) {
  bool is_float = term->expr->type == &type_float;
  const Scalar values[] = {{},
                           is_float ? (Scalar){.real = 1} : (Scalar){.integer = 1},
                           term->first,
                           term->lowest,
                           term->highest,
                           term->last};
  for (size_t i = 0; i < ARRAY_LENGTH(values); i++) {
    size_t same = 0;
    while (values[same].integer != values[i].integer) same++;
    if (same == i) replace_by_value(editor, term, values[i]);
  }
}

void simplify_expressions(Editor *editor) {
  VECTOR_EACH (Term *, each, editor->study->terms) {
    const Expr *expr = (*each)->expr;
    if (!is_replaceable(*each)) continue;
    if (expr->kind != EXPR_NUMBER || is_macro(editor->study, expr)) {
      replace_by_operands(editor, *each);
      replace_by_values(editor, *each);
    }
    if (!expr->is_parenthesised) continue;
    start_edit(editor);
    keep_only(editor, expr->span, (Span){expr->span.begin + 1, expr->span.end - 1});
  }
}
