// The source as a list of tokens, for repair and for --emit=tokens.
#include "frontend/syntax.h"
#include "parser.h"

#include <ctype.h>

static const Keyword keywords[] = {
    {"int", TOKEN_INT, 0},
    {"void", TOKEN_VOID, 0},
    {"const", TOKEN_CONST, 0},
    {"if", TOKEN_IF, 0},
    {"else", TOKEN_ELSE, 0},
    {"break", TOKEN_BREAK, 0},
    {"continue", TOKEN_CONTINUE, 0},
    {"return", TOKEN_RETURN, 0},
    {"float", TOKEN_FLOAT, FEATURE_FLOAT},
    {"char", TOKEN_CHAR, FEATURE_CHAR},
    {"static", TOKEN_STATIC, FEATURE_STATIC},
    {"while", TOKEN_WHILE, FEATURE_WHILE},
    {"for", TOKEN_FOR, FEATURE_FOR},
    {"switch", TOKEN_SWITCH, FEATURE_SWITCH},
    {"case", TOKEN_CASE, FEATURE_SWITCH},
    {"default", TOKEN_DEFAULT, FEATURE_SWITCH},
    {"printf", TOKEN_PRINTF, FEATURE_PRINTF},
};

const Keyword *next_keyword(const Dialect *dialect, const Keyword *previous) {
  const Keyword *keyword = previous ? previous + 1 : keywords;
  for (; keyword < keywords + ARRAY_LENGTH(keywords); keyword++)
    if (!keyword->feature || dialect_has(dialect, keyword->feature)) return keyword;
  return nullptr;
}

const Keyword *keyword_named(const Dialect *dialect, const char *word) {
  const Keyword *keyword = next_keyword(dialect, nullptr);
  while (keyword && strcmp(keyword->word, word) != 0) keyword = next_keyword(dialect, keyword);
  return keyword;
}

uint32_t word_length(const char *text) {
  uint32_t length = 0;
  while (isalnum((unsigned char)text[length]) || text[length] == '_') length++;
  return length;
}

bool is_type_token(int kind) {
  return (kind >= TOKEN_INT && kind <= TOKEN_VOID) || kind == TOKEN_LOST_TYPE;
}

bool can_start_operand(int kind) {
  return kind == TOKEN_NAME || kind == TOKEN_NUMBER || kind == TOKEN_STRING || kind == '(' ||
         kind == '+' || kind == '-' || kind == '!';
}

const char *span_text(const Parser *parser, Span span) {
  return arena_copy_text(parser->arena, parser->diagnostics->source->text + span.begin,
                         span.end - span.begin);
}

TokenList scan_all_tokens(Parser *parser) {
  TokenList tokens = {};
  Token token;
  scanner_open(parser);
  do {
    uint32_t error_count = parser->diagnostics->error_count;
    Lexeme lexeme = {};
    token = (Token){.kind = scan_token(&lexeme, parser->scanner)};
    token.span = lexeme.span;
    token.name = lexeme.name;
    token.is_reported = parser->diagnostics->error_count > error_count;
    if (token.is_reported && is_hopeless(parser)) token.kind = TOKEN_END;
    VECTOR_PUSH(parser->arena, tokens, token);
  } while (token.kind != TOKEN_END);
  scanner_close(parser);
  return tokens;
}
