// --emit=tokens: the place, the class and the spelling of each token.
#include "frontend/advice.h"
#include "parser.h"
#include "support/excerpt.h"
#include "views/source.h"

static const char *token_class(const Token *token) {
  switch (token->kind) {
  case TOKEN_NAME: return "name";
  case TOKEN_STRING: return "string";
  case TOKEN_NUMBER: return token->literal->type == &type_float ? "float" : "integer";
  default: return token->kind >= TOKEN_INT && token->kind <= TOKEN_PRINTF ? "keyword" : "symbol";
  }
}

bool write_tokens(Arena *arena, Language language, Diagnostics *diagnostics, Buffer *out) {
  Parser parser = new_parser(arena, language, diagnostics);
  if (!check_encoding(&parser)) return false;
  TokenList tokens = scan_all_tokens(&parser);
  for (const Token *token = tokens.items; token->kind != TOKEN_END; token++) {
    Position position = source_position(diagnostics->source, token->span.begin);
    buffer_integer(out, position.line);
    buffer_char(out, ':');
    buffer_integer(out, position.column);
    buffer_char(out, '\t');
    buffer_string(out, token_class(token));
    buffer_char(out, '\t');
    write_visible_text(out, diagnostics->source->text + token->span.begin,
                       token->span.end - token->span.begin);
    buffer_char(out, '\n');
  }
  return diagnostics->error_count == 0;
}
