// The lines `CODE spelling` that BUAA's lexer.txt and parser.txt share, written as they are
// scanned.
#ifndef SYSYC_VIEWS_TOKEN_LINES_H
#define SYSYC_VIEWS_TOKEN_LINES_H

#include "frontend/syntax.h"

typedef struct {
  Buffer *out;
  int kind; // of the next token, the first that has not been written
  Lexeme next;
  Arena arena;
  Diagnostics diagnostics;
  Parser parser;
} TokenLines;

// It must stay in its place until it is closed, which writes all the tokens that are left.
void open_token_lines(TokenLines *lines, const Program *program, Buffer *out);
void close_token_lines(TokenLines *lines);

void write_next_token(TokenLines *lines);

static inline void write_tokens_before(TokenLines *lines, uint32_t offset) {
  while (lines->next.span.begin < offset) write_next_token(lines);
}

#endif
