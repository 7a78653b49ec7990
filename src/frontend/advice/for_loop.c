// Spells out the `while` that does the work of a `for`, in the student's own words:
//
//   for (i = 0; i < n; i++)    becomes    i = 0; while (i < n) { ... i = i + 1; }
#include "frontend/advice.h"
#include "parser.h"

// A longer head would not read well in a message.
enum { MOST_TOKENS = 60 };

static const char *text_between(const Parser *parser, const Token *first, const Token *end) {
  return first < end ? span_text(parser, (Span){first->span.begin, end[-1].span.end}) : "";
}

static bool is_double_sign(const Token *token) {
  return (token->kind == '+' || token->kind == '-') && token[1].kind == token->kind;
}

static const char *step_text(const Parser *parser, const Token *first, const Token *end) {
  enum { LENGTH = 3 }; // of `i++`, `++i` and `i += 2`
  if (end - first != LENGTH) return text_between(parser, first, end);
  const Token *name = is_double_sign(first) ? first + 2 : first;
  // The scanner has made `+=` into `=`, so the sign is read from the source.
  char sign = parser->diagnostics->source->text[first[1].span.begin];
  if (name->kind != TOKEN_NAME || !strchr("+-*/%", sign)) return text_between(parser, first, end);
  return arena_format(parser->arena, "%s = %s %c %s", name->name->text, name->name->text, sign,
                      first[1].kind == '=' ? text_between(parser, first + 2, end) : "1");
}

const char *while_for_for(const Parser *parser, const Token *opener) {
  const Token *ends[3], *token = opener;
  size_t count = 0;
  for (int depth = 0; count < ARRAY_LENGTH(ends); token++) {
    depth += (token->kind == '(') - (token->kind == ')');
    bool is_last = count == ARRAY_LENGTH(ends) - 1;
    if (token->kind == TOKEN_END || token - opener > MOST_TOKENS || (!depth && !is_last))
      return "write a 'while' loop";
    if (is_last ? !depth : token->kind == ';') ends[count++] = token;
  }
  const char *start = text_between(parser, opener + 1, ends[0]);
  const char *condition = text_between(parser, ends[0] + 1, ends[1]);
  const char *step = step_text(parser, ends[1] + 1, ends[2]);
  return arena_format(parser->arena, "write '%s%swhile (%s) { ... %s%s}'", start,
                      *start ? "; " : "", *condition ? condition : "1", step, *step ? "; " : "");
}
