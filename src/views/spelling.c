// How operators, floats and strings are spelled in the views.
#include "views/spelling.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void write_indent(Buffer *out, uint32_t depth) {
  for (uint32_t i = 0; i < depth && i < DEEPEST_INDENT; i++) buffer_string(out, "  ");
}

const char *operator_text(const Expr *expr) {
  static const char *const binary[] = {
      [ARITH_ADD] = "+", [ARITH_SUB] = "-", [ARITH_MUL] = "*", [ARITH_DIV] = "/",
      [ARITH_REM] = "%", [ARITH_EQ] = "==", [ARITH_NE] = "!=", [ARITH_LT] = "<",
      [ARITH_LE] = "<=", [ARITH_GT] = ">",  [ARITH_GE] = ">="};
  static const char *const others[] = {[EXPR_PLUS] = "+", [EXPR_NEGATE] = "-",
                                       [EXPR_NOT] = "!",  [EXPR_AND] = "&&",
                                       [EXPR_OR] = "||",  [EXPR_ADVANCE] = "+"};
  return expr->kind == EXPR_BINARY ? binary[expr->operation] : others[expr->kind];
}

void write_float(Buffer *out, float value) {
  char text[32];
  for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, value);
    if (strtof(text, nullptr) == value) break;
  }
  buffer_string(out, text);
  if (isfinite(value) && !strpbrk(text, ".e")) buffer_string(out, ".0");
}

void write_escaped(Buffer *out, Text text) {
  for (uint32_t i = 0; i < text.length; i++) {
    unsigned char byte = text.bytes[i];
    bool could_make_trigraph = byte == '?' && i && text.bytes[i - 1] == '?';
    if (byte == '\n')
      buffer_string(out, "\\n");
    else if (byte == '"' || byte == '\\' || could_make_trigraph)
      buffer_format(out, "\\%c", byte);
    else if (byte < ' ' || byte > '~')
      buffer_format(out, "\\%03o", byte);
    else
      buffer_char(out, (char)byte);
  }
}
