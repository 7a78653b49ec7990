// Only the ends of lexemes are looked for. What they mean is the scanner's business.
#include "grade/sample/lexemes.h"

#include "grade/text.h"

#include <ctype.h>

static const char *const KEYWORDS[] = {"int",      "float",  "char",   "void", "const", "static",
                                       "if",       "else",   "while",  "for",  "break", "default",
                                       "continue", "return", "switch", "case"};
static const char *const DOUBLE_SIGNS[] = {"&&", "||", "==", "!=", "<=", ">="};

static bool is_name_byte(char byte) {
  return isalnum((unsigned char)byte) || byte == '_';
}

static const char *end_of_number(const char *start) {
  char exponent = start[0] == '0' && tolower((unsigned char)start[1]) == 'x' ? 'p' : 'e';
  const char *end = start + 1;
  while (is_name_byte(*end) || *end == '.' ||
         ((*end == '+' || *end == '-') && tolower((unsigned char)end[-1]) == exponent))
    end++;
  return end;
}

static const char *end_of_quoted(const char *start) {
  const char *end = start + 1;
  while (*end && *end != *start && *end != '\n') end += end[0] == '\\' && end[1] ? 2 : 1;
  return end + (*end == *start);
}

static const char *end_of_sign(const char *start) {
  for (size_t i = 0; i < ARRAY_LENGTH(DOUBLE_SIGNS); i++)
    if (starts_with(start, DOUBLE_SIGNS[i])) return start + 2;
  const char *end = start + 1;
  while (*start & 0x80 && *end & 0x80) end++; // a character of several bytes stays whole
  return end;
}

// Sets *end, and takes every word for a name.
static LexemeKind scan(const char *start, const char **end) {
  if (*start == '#' || starts_with(start, "//")) {
    *end = start + strcspn(start, "\r\n");
    return LEXEME_REMARK;
  }
  if (starts_with(start, BYTE_ORDER_MARK)) {
    *end = start + strlen(BYTE_ORDER_MARK);
    return LEXEME_REMARK;
  }
  if (starts_with(start, "/*")) {
    const char *close = strstr(start + 2, "*/");
    *end = close ? close + 2 : strchr(start, '\0');
    return LEXEME_REMARK;
  }
  if (isdigit((unsigned char)start[*start == '.'])) {
    *end = end_of_number(start);
    return LEXEME_NUMBER;
  }
  if (*start == '"' || *start == '\'') {
    *end = end_of_quoted(start);
    return LEXEME_QUOTED;
  }
  for (*end = start; is_name_byte(**end);) ++*end;
  if (*end > start) return LEXEME_NAME;
  *end = end_of_sign(start);
  return LEXEME_SIGN;
}

static void pair_brackets(Arena *arena, Lexeme *first) {
  VECTOR(Lexeme *) open = {};
  for (Lexeme *lexeme = first; lexeme->kind != LEXEME_END; lexeme++) {
    if (is_sign_among(lexeme, "([{")) VECTOR_PUSH(arena, open, lexeme);
    if (!is_sign_among(lexeme, ")]}") || !open.count) continue;
    Lexeme *opener = VECTOR_POP(open);
    opener->partner = lexeme;
    lexeme->partner = opener;
  }
}

static Lexemes split(Arena *arena, const char *source, bool keeps_remarks) {
  VECTOR(Lexeme) lexemes = {};
  VECTOR_PUSH(arena, lexemes, (Lexeme){.text = ""});
  const char *start = source, *end = nullptr;
  for (; *(start += strspn(start, " \t\r\n\f\v")); start = end) {
    Lexeme lexeme = {.kind = scan(start, &end)};
    if (lexeme.kind == LEXEME_REMARK && !keeps_remarks) continue;
    lexeme.span = (Span){start - source, end - source};
    lexeme.text = arena_copy_text(arena, start, (size_t)(end - start));
    for (size_t i = 0; i < ARRAY_LENGTH(KEYWORDS) && lexeme.kind == LEXEME_NAME; i++)
      if (is_spelt(&lexeme, KEYWORDS[i])) lexeme.kind = LEXEME_KEYWORD;
    VECTOR_PUSH(arena, lexemes, lexeme);
  }
  VECTOR_PUSH(arena, lexemes, (Lexeme){.span = {start - source, start - source}, .text = ""});
  pair_brackets(arena, lexemes.items + 1);
  return (Lexemes){lexemes.items + 1, lexemes.count - 2};
}

Lexemes split_code(Arena *arena, const char *source) {
  return split(arena, source, false);
}

Lexemes split_code_and_remarks(Arena *arena, const char *source) {
  return split(arena, source, true);
}

const Lexeme *lexeme_from(Lexemes lexemes, uint32_t offset) {
  uint32_t low = 0, high = lexemes.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (lexemes.items[middle].span.begin < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return &lexemes.items[low];
}

Span with_a_comma(const Lexeme *first, const Lexeme *follower) {
  if (is_spelt(first - 1, ",")) return (Span){first[-1].span.begin, follower[-1].span.end};
  return (Span){first->span.begin, follower[is_spelt(follower, ",") ? 0 : -1].span.end};
}

bool is_spelt(const Lexeme *lexeme, const char *text) {
  return lexeme->text[0] == text[0] && strcmp(lexeme->text, text) == 0;
}

bool is_type(const Lexeme *lexeme) {
  return is_spelt(lexeme, "int") || is_spelt(lexeme, "float") || is_spelt(lexeme, "char") ||
         is_spelt(lexeme, "void");
}

bool is_sign_among(const Lexeme *lexeme, const char *signs) {
  return lexeme->kind == LEXEME_SIGN && !lexeme->text[1] && strchr(signs, lexeme->text[0]);
}
