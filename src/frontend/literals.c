// Turns the text of a literal into its node. A faulty literal becomes EXPR_ERROR.
#include "frontend/tree.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_OCTAL_DIGITS = 3, LARGEST_BYTE = 255, LOWER_CASE_BIT = 'a' - 'A' };

static Expr *faulty(Parser *parser, Span span) {
  return new_expr(parser->arena, EXPR_ERROR, span, span.begin);
}

static unsigned digit_value(char digit) {
  return digit <= '9' ? digit - '0' : (digit | LOWER_CASE_BIT) - 'a' + 10;
}

// 2147483648 is right after a minus. Other bases are for those who mean the bits.
static void look_at_large_literal(Parser *parser, uint32_t value, Span span) {
  const char *text = parser->diagnostics->source->text;
  uint32_t start = span.begin;
  while (start && (isspace((unsigned char)text[start - 1]) || text[start - 1] == '(')) start--;
  if (value == (uint32_t)INT32_MIN && start && text[start - 1] == '-') return;
  Diagnostic *warning =
      diagnose(parser->diagnostics, WARN_OVERFLOW, span,
               "this number is too large for an int, and wraps to %d", (int32_t)value);
  diagnostic_advise(parser->diagnostics, warning, "write at most 2147483647");
}

Expr *integer_literal(Parser *parser, const char *text, Span span) {
  unsigned base = 10;
  const char *end = text + (span.end - span.begin);
  if (text[0] == '0' && end > text + 1) {
    base = tolower(text[1]) == 'x' ? 16 : 8;
    if (!dialect_has(parser->language.dialect, FEATURE_OCTAL_AND_HEX))
      report_unofficial(parser->diagnostics, parser->language, span,
                        "octal or hexadecimal literals");
  }
  uint64_t value = 0;
  for (const char *digit = base == 16 ? text + 2 : text; digit < end; digit++) {
    if (digit_value(*digit) >= base) {
      Diagnostic *error =
          diagnose_at(parser->diagnostics, ERROR_BAD_NUMBER, span.begin + (digit - text), span,
                      "'%c' is not an octal digit", *digit);
      diagnostic_advise(parser->diagnostics, error, "an integer that starts with 0 is octal");
      return faulty(parser, span);
    }
    value = value * base + digit_value(*digit);
    if (value > UINT32_MAX) {
      diagnose(parser->diagnostics, ERROR_INTEGER_TOO_LARGE, span,
               "this integer does not fit in 32 bits");
      return faulty(parser, span);
    }
  }
  if (value > INT32_MAX && base == 10) look_at_large_literal(parser, (uint32_t)value, span);
  return new_number(parser->arena, &type_int, (Scalar){.integer = (int32_t)(uint32_t)value}, span);
}

Expr *float_literal(Parser *parser, const char *text, Span span) {
  if (!dialect_has(parser->language.dialect, FEATURE_FLOAT)) {
    report_other_dialect(parser, span, "float literals", "use an int, scaled if need be");
    return faulty(parser, span);
  }
  float value = strtof(text, nullptr);
  if (isinf(value))
    diagnose(parser->diagnostics, WARN_OVERFLOW, span,
             "this number is too large for a float, and becomes infinity");
  return new_number(parser->arena, &type_float, (Scalar){.real = value}, span);
}

Expr *malformed_number(Parser *parser, const char *text, Span span) {
  char *rest;
  (void)strtof(text, &rest);
  if (*rest && !rest[strspn(rest, "fFlLuU")]) {
    Span suffix = {span.begin + (rest - text), span.end};
    report_not_in_sysy(parser, suffix, "suffixes on numbers",
                       arena_format(parser->arena, "write '%.*s'", (int)(rest - text), text));
  } else {
    diagnose(parser->diagnostics, ERROR_BAD_NUMBER, span, "'%s' is neither a number nor a name",
             text);
  }
  return faulty(parser, span);
}

// Reads the digits of `\101` or `\x41`. A value past a byte stays past it.
static unsigned read_code(const char **next, unsigned base) {
  const char *first = *next;
  unsigned code = 0;
  for (; isxdigit((unsigned char)**next) && digit_value(**next) < base; (*next)++) {
    if (base == 8 && *next - first == MOST_OCTAL_DIGITS) break;
    if (code <= LARGEST_BYTE) code = code * base + digit_value(**next);
  }
  return code;
}

// Reads what follows the backslash at `offset`.
static char read_escape(Parser *parser, const char **next, uint32_t offset) {
  static const char letters[] = "abfnrtv\\'\"?", meanings[] = "\a\b\f\n\r\t\v\\'\"?";
  const char *first = *next, *letter = strchr(letters, *first);
  bool is_octal = *first >= '0' && *first <= '7', is_hex = *first == 'x';
  if (!is_octal) (*next)++;
  if (letter) return meanings[letter - letters];
  if (!is_octal && !is_hex) {
    diagnose(parser->diagnostics, WARN_UNKNOWN_ESCAPE, (Span){offset, offset + 2},
             "unknown escape; the backslash is dropped");
    return *first;
  }
  unsigned code = read_code(next, is_hex ? 16 : 8);
  if (code > LARGEST_BYTE || (is_hex && *next == first + 1))
    diagnose(parser->diagnostics, ERROR_BAD_ESCAPE, (Span){offset, offset + 1 + (*next - first)},
             "this escape must give a value from 0 to 255");
  return (char)code;
}

// Decodes what stands between the quotes. Returns false if the closing one is missing.
static bool unquote(Parser *parser, const char *text, Span span, Text *result) {
  // In a plain format only \n is an escape; the checker reports any other backslash.
  bool is_plain = *text == '"' && dialect_has(parser->language.dialect, FEATURE_PLAIN_FORMATS);
  char *bytes = arena_allocate(parser->arena, span.end - span.begin);
  uint32_t length = 0;
  const char *next = text + 1;
  while (*next && *next != *text) {
    char byte = *next++;
    if (byte == '\\' && (!is_plain || *next == 'n'))
      byte = read_escape(parser, &next, span.begin + (next - 1 - text));
    bytes[length++] = byte;
  }
  *result = (Text){bytes, length};
  if (!*next)
    diagnose(parser->diagnostics, ERROR_UNCLOSED_QUOTE, span, "this %s has no closing quote",
             *text == '"' ? "string" : "character literal");
  return *next;
}

static bool is_plain_character(const char *literal) {
  if (literal[1] == '\\') return strchr("ntr0\\'", literal[2]) && literal[3] == '\'';
  return literal[1] >= ' ' && literal[1] <= '~';
}

Expr *character_literal(Parser *parser, const char *text, Span span) {
  Text content;
  if (!unquote(parser, text, span, &content)) return faulty(parser, span);
  if (content.length != 1) {
    diagnose(parser->diagnostics, ERROR_BAD_CHARACTER, span,
             "a character literal holds exactly one byte");
    return faulty(parser, span);
  }
  if (dialect_has(parser->language.dialect, FEATURE_PLAIN_LITERALS) && !is_plain_character(text))
    report_unofficial(parser->diagnostics, parser->language, span,
                      "a character other than ASCII 32 to 126, \\n, \\t, \\r, \\0, \\\\ and \\'");
  Scalar value = {.integer = dialect_char_value(parser->language.dialect, *content.bytes)};
  if (dialect_has(parser->language.dialect, FEATURE_CHAR))
    return new_number(parser->arena, &type_char, value, span);
  Diagnostic *error =
      report_other_dialect(parser, span, "character literals",
                           arena_format(parser->arena, "write its number, %d", value.integer));
  diagnostic_fix(error, span, arena_format(parser->arena, "%d", value.integer));
  return faulty(parser, span);
}

Expr *curly_string(Parser *parser, const char *text, Span span) {
  (void)text;
  diagnose(parser->diagnostics, ERROR_FULL_WIDTH, span,
           "this string has curly quotes; write the ASCII '\"'");
  return faulty(parser, span);
}

Expr *string_literal(Parser *parser, const char *text, Span span) {
  Text content;
  if (!unquote(parser, text, span, &content)) return faulty(parser, span);
  Expr *expr = new_expr(parser->arena, EXPR_STRING, span, span.begin);
  expr->string = content;
  return expr;
}
