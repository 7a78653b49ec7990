// Lays a source out by its lexemes alone, so that nothing but white space can change.
#include "grade/sample/lexemes.h"

#include "support/buffer.h"

// Deeper lines are indented no further, which keeps the text linear in the size of the source.
enum { DEEPEST_INDENT = 32 };

typedef struct {
  Buffer out;
  uint32_t depth;
  const Lexeme *inline_until; // the bracket that ends the parentheses or the initialiser we are in
  bool wants_new_line;
} Layout;

// As in `if (x)` and `(int)`, after which no operand has ended.
static bool closes_header(const Lexeme *lexeme) {
  return is_spelt(lexeme, ")") && lexeme->partner && lexeme->partner[-1].kind == LEXEME_KEYWORD &&
         !is_spelt(lexeme->partner - 1, "return") && !is_spelt(lexeme->partner - 1, "else");
}

static bool closes_cast(const Lexeme *lexeme) {
  return is_spelt(lexeme, ")") && lexeme[-1].kind == LEXEME_KEYWORD &&
         !is_spelt(lexeme - 1, "void");
}

static bool is_prefix(const Lexeme *lexeme) {
  const Lexeme *before = lexeme - 1;
  if (!is_sign_among(lexeme, "+-!")) return false;
  if (is_sign_among(before, ")]")) return closes_header(before) || closes_cast(before);
  return before->kind == LEXEME_SIGN || before->kind == LEXEME_KEYWORD;
}

static bool has_space_before(const Layout *layout, const Lexeme *lexeme) {
  const Lexeme *before = lexeme - 1;
  if (is_sign_among(lexeme, ",;:)[]}") || is_sign_among(before, "([") || closes_cast(before))
    return false;
  if (is_spelt(before, "{")) return !layout->inline_until;
  if (is_spelt(lexeme, "(") && before->kind == LEXEME_NAME) return false;
  return !is_prefix(before) || (is_spelt(lexeme, before->text) && !is_spelt(lexeme, "!"));
}

static void start_line(Layout *layout) {
  if (layout->out.length) buffer_char(&layout->out, '\n');
  for (uint32_t i = 0; i < layout->depth && i < DEEPEST_INDENT; i++)
    buffer_string(&layout->out, "  ");
}

static void write_lexeme(Layout *layout, const Lexeme *lexeme) {
  bool is_inline = layout->inline_until != nullptr;
  if (!is_inline && is_spelt(lexeme, "}") && layout->depth) {
    layout->depth--;
    layout->wants_new_line = !is_spelt(lexeme - 1, "{");
  }
  if (is_spelt(lexeme, "else") && is_spelt(lexeme - 1, "}")) layout->wants_new_line = false;
  bool starts_line = layout->wants_new_line || lexeme->text[0] == '#';
  if (starts_line)
    start_line(layout);
  else if (has_space_before(layout, lexeme))
    buffer_char(&layout->out, ' ');
  buffer_string(&layout->out, lexeme->text);

  bool opens_inline = is_spelt(lexeme, "(") || (is_spelt(lexeme, "{") && is_spelt(lexeme - 1, "="));
  if (!is_inline && opens_inline) layout->inline_until = lexeme->partner;
  if (!layout->inline_until && is_spelt(lexeme, "{")) layout->depth++;
  layout->wants_new_line = lexeme->kind == LEXEME_REMARK
                               ? starts_line || lexeme->text[1] == '/'
                               : !layout->inline_until && is_sign_among(lexeme, ";{}");
  if (lexeme == layout->inline_until) layout->inline_until = nullptr;
}

const char *lay_out(Arena *arena, const char *source) {
  Lexemes lexemes = split_code_and_remarks(arena, source);
  Layout layout = {.wants_new_line = true};
  for (uint32_t i = 0; i < lexemes.count; i++) write_lexeme(&layout, &lexemes.items[i]);
  buffer_char(&layout.out, '\n');
  const char *text = arena_copy_text(arena, layout.out.bytes, layout.out.length);
  buffer_free(&layout.out);
  return text;
}
