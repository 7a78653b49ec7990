// The source as a list of tokens, for repair and for --emit=tokens.
#include "frontend/syntax.h"
#include "parser.h"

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
  TokenList tokens = {0};
  Token token;
  scanner_open(parser);
  do {
    uint32_t error_count = parser->diagnostics->error_count;
    Lexeme lexeme = {0};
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
