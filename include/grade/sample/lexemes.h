// A source cut into lexemes, for editing and laying out its text.
//
// Unlike the scanner, this knows no dialect, keeps comments, and takes any text at all.
#ifndef SYSYC_GRADE_SAMPLE_LEXEMES_H
#define SYSYC_GRADE_SAMPLE_LEXEMES_H

#include "support/source.h"

typedef enum {
  LEXEME_END,
  LEXEME_NAME,
  LEXEME_KEYWORD, // of any dialect
  LEXEME_NUMBER,
  LEXEME_QUOTED,
  LEXEME_SIGN,
  LEXEME_REMARK, // a comment, a line for the preprocessor, or a byte order mark
} LexemeKind;

typedef struct Lexeme {
  LexemeKind kind;
  Span span;
  const char *text;
  const struct Lexeme *partner; // of a bracket that has one
} Lexeme;

// A LEXEME_END with an empty text lies before the first, and another after the last.
typedef struct {
  const Lexeme *items;
  uint32_t count;
} Lexemes;

Lexemes split_code(Arena *arena, const char *source);
Lexemes split_code_and_remarks(Arena *arena, const char *source);

// The first that starts at the offset or later.
const Lexeme *lexeme_from(Lexemes lexemes, uint32_t offset);

// The text of an item in a list, with the comma before it, or else with that after it.
Span with_a_comma(const Lexeme *first, const Lexeme *follower);

bool is_type(const Lexeme *lexeme);
bool is_spelt(const Lexeme *lexeme, const char *text);

// Whether it is one of these signs of one character.
bool is_sign_among(const Lexeme *lexeme, const char *signs);

// The same lexemes, indented, with a statement to a line.
const char *lay_out(Arena *arena, const char *source);

#endif
