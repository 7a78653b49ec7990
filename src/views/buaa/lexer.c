// --emit=buaa-lexer: the scanner's tokens under the course's codes.
#include "parser.h"
#include "views/buaa.h"
#include "views/token_lines.h"

static const Spelling codes[] = {
    [TOKEN_NAME] = SPELLING("IDENFR"),
    [TOKEN_NUMBER] = SPELLING("INTCON"),
    [TOKEN_STRING] = SPELLING("STRCON"),
    [TOKEN_INT] = SPELLING("INTTK"),
    [TOKEN_CHAR] = SPELLING("CHARTK"),
    [TOKEN_VOID] = SPELLING("VOIDTK"),
    [TOKEN_CONST] = SPELLING("CONSTTK"),
    [TOKEN_STATIC] = SPELLING("STATICTK"),
    [TOKEN_IF] = SPELLING("IFTK"),
    [TOKEN_ELSE] = SPELLING("ELSETK"),
    [TOKEN_WHILE] = SPELLING("WHILETK"),
    [TOKEN_FOR] = SPELLING("FORTK"),
    [TOKEN_BREAK] = SPELLING("BREAKTK"),
    [TOKEN_CONTINUE] = SPELLING("CONTINUETK"),
    [TOKEN_SWITCH] = SPELLING("SWITCHTK"),
    [TOKEN_CASE] = SPELLING("CASETK"),
    [TOKEN_DEFAULT] = SPELLING("DEFAULTTK"),
    [TOKEN_RETURN] = SPELLING("RETURNTK"),
    [TOKEN_PRINTF] = SPELLING("PRINTFTK"),
    [TOKEN_AND] = SPELLING("AND"),
    [TOKEN_OR] = SPELLING("OR"),
    [TOKEN_EQUAL] = SPELLING("EQL"),
    [TOKEN_UNEQUAL] = SPELLING("NEQ"),
    [TOKEN_AT_MOST] = SPELLING("LEQ"),
    [TOKEN_AT_LEAST] = SPELLING("GEQ"),
    ['!'] = SPELLING("NOT"),
    ['+'] = SPELLING("PLUS"),
    ['-'] = SPELLING("MINU"),
    ['*'] = SPELLING("MULT"),
    ['/'] = SPELLING("DIV"),
    ['%'] = SPELLING("MOD"),
    ['<'] = SPELLING("LSS"),
    ['>'] = SPELLING("GRE"),
    ['='] = SPELLING("ASSIGN"),
    [';'] = SPELLING("SEMICN"),
    [','] = SPELLING("COMMA"),
    [':'] = SPELLING("COLON"),
    ['('] = SPELLING("LPARENT"),
    [')'] = SPELLING("RPARENT"),
    ['['] = SPELLING("LBRACK"),
    [']'] = SPELLING("RBRACK"),
    ['{'] = SPELLING("LBRACE"),
    ['}'] = SPELLING("RBRACE"),
};

// Some of the course's keywords are names to our scanner.
static Spelling code_of_name(const Dialect *dialect, const Name *name) {
  if (strcmp(name->text, "main") == 0) return (Spelling)SPELLING("MAINTK");
  if (*name->text != 'g' || !dialect_has(dialect, FEATURE_INPUT_STATEMENT) ||
      !dialect_function(dialect, name->text))
    return codes[TOKEN_NAME];
  return strcmp(name->text, "getint") == 0 ? (Spelling)SPELLING("GETINTTK")
                                           : (Spelling)SPELLING("GETCHARTK");
}

static Spelling code_of_next(const TokenLines *lines) {
  const Dialect *dialect = lines->parser.language.dialect;
  if (lines->kind == TOKEN_NAME) return code_of_name(dialect, lines->next.name);
  if (lines->kind != TOKEN_NUMBER || lines->next.literal->type != &type_char)
    return codes[lines->kind];
  return dialect_has(dialect, FEATURE_CHRCON) ? (Spelling)SPELLING("CHRCON")
                                              : (Spelling)SPELLING("CHARCON");
}

void write_next_token(TokenLines *lines) {
  Span span = lines->next.span;
  buffer_spelling(lines->out, code_of_next(lines));
  buffer_char(lines->out, ' ');
  buffer_bytes(lines->out, lines->parser.text + span.begin, span.end - span.begin);
  buffer_char(lines->out, '\n');
  lines->kind = scan_token(&lines->next, lines->parser.scanner);
}

// The program has been scanned before, and whatever there was to say has been said.
void open_token_lines(TokenLines *lines, const Program *program, Buffer *out) {
  *lines = (TokenLines){.out = out};
  lines->diagnostics = (Diagnostics){.arena = &lines->arena, .source = program->source};
  lines->parser =
      new_parser(&lines->arena, (Language){.dialect = program->dialect}, &lines->diagnostics);
  scanner_open(&lines->parser);
  lines->kind = scan_token(&lines->next, lines->parser.scanner);
}

void close_token_lines(TokenLines *lines) {
  while (lines->kind != TOKEN_END) write_next_token(lines);
  scanner_close(&lines->parser);
  arena_free(&lines->arena);
}

void write_buaa_lexer(const Program *program, Buffer *out) {
  TokenLines lines;
  open_token_lines(&lines, program, out);
  close_token_lines(&lines);
}
