/* The scanner. It works in place over the whole source, and a token's place is two offsets.
 *
 * The common tokens take the blanks after them along, which saves a third of all matches.
 * No pattern matches a NUL among other bytes, because flex starts its match again at each one.
 * The tables are `full` and not `fast`, which are no quicker and are read past their end after a NUL. */

%option reentrant full 8bit never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree
%option extra-type="Parser *"

%top{
#include "frontend/tree.h"
}

%{
#include "parser.h"

#define YY_DECL int scan_token(Lexeme *lexeme, void *yyscanner)

#define OFFSET ((uint32_t)(yytext - yyextra->text))
#define FIRST(length) place(lexeme, (Span){OFFSET, OFFSET + (uint32_t)(length)})
#define HERE FIRST(yyleng)
#define HAS(feature) dialect_has(yyextra->language.dialect, feature)
#define BEGIN_TOKENS() BEGIN(HAS(FEATURE_PLAIN_FORMATS) ? PLAIN : INITIAL)

// bison copies the span as one word at once. If that had been stored in halves, the copy would have
// to wait until both have reached the cache, so the store is made volatile to keep it whole.
static inline Span place(Lexeme *lexeme, Span span) {
  typedef uint64_t __attribute__((may_alias)) Word;
  Word word;
  memcpy(&word, &span, sizeof word);
  *(volatile Word *)&lexeme->span = word;
  return span;
}

// A match of a token and the blanks after it.
static inline uint32_t token_length(const char *text, uint32_t length) {
  while ((unsigned char)text[length - 1] <= ' ') length--;
  return length;
}

#define TOKEN(kind, length) return FIRST(length), (kind)
#define KEYWORD(kind) TOKEN(kind, token_length(yytext, yyleng))
#define KEYWORD_WITH(feature, kind) if (HAS(feature)) KEYWORD(kind); NAME()
#define NAME() \
  uint32_t length = token_length(yytext, yyleng); \
  lexeme->name = intern(&yyextra->names, yytext, length); \
  TOKEN(TOKEN_NAME, length)
#define LITERAL(kind, make, span) return lexeme->literal = make(yyextra, yytext, span), (kind)

// Follows each report, since a file that is not text at all would get one for every few bytes.
#define GIVE_UP_IF_HOPELESS() if (is_hopeless(yyextra)) TOKEN(TOKEN_END, 0)
%}

/* PLAIN is for the dialects in whose strings a backslash cannot hide a quote. */
%s PLAIN
%x BLOCK_COMMENT LINE_COMMENT

BLANK     [ \t\r\n\f\v]
GAP       {BLANK}*
LETTER    [A-Za-z_]
DIGIT     [0-9]
HEX       [0-9A-Fa-f]
EXPONENT  [+-]?{DIGIT}+
INTEGER   {DIGIT}+|0[xX]{HEX}+
DECIMAL   ({DIGIT}+"."{DIGIT}*|"."{DIGIT}+)([eE]{EXPONENT})?|{DIGIT}+[eE]{EXPONENT}
BINARY    0[xX]({HEX}+"."?{HEX}*|"."{HEX}+)[pP]{EXPONENT}
ESCAPE    \\[^\r\n\0]
TAIL      [\x80-\xBF]
UTF8      [\xC2-\xDF]{TAIL}|[\xE0-\xEF]{TAIL}{2}|[\xF0-\xF4]{TAIL}{3}
CURLY     \xE2\x80[\x9C\x9D]
/* The letters of other scripts, but not their punctuation. */
FOREIGN   [\xC3-\xDF]{TAIL}|[\xE4-\xED]{TAIL}{2}

%%

{BLANK}+  ;

"//"                         BEGIN LINE_COMMENT;
<LINE_COMMENT>[^\r\n\0]+|\0  ;
<LINE_COMMENT>[\r\n]         BEGIN_TOKENS();

"/*"                           { yyextra->comment_start = OFFSET; BEGIN BLOCK_COMMENT; }
<BLOCK_COMMENT>[^*\0]+|"*"|\0  ;
<BLOCK_COMMENT>"*/"            BEGIN_TOKENS();
<BLOCK_COMMENT><<EOF>> {
  Span opener = {yyextra->comment_start, yyextra->comment_start + 2};
  diagnose(yyextra->diagnostics, ERROR_UNCLOSED_COMMENT, opener, "this comment has no closing '*/'");
  lexeme->span = opener;
  return TOKEN_END;
}

"int"{GAP}       KEYWORD(TOKEN_INT);
"void"{GAP}      KEYWORD(TOKEN_VOID);
"const"{GAP}     KEYWORD(TOKEN_CONST);
"if"{GAP}        KEYWORD(TOKEN_IF);
"else"{GAP}      KEYWORD(TOKEN_ELSE);
"break"{GAP}     KEYWORD(TOKEN_BREAK);
"continue"{GAP}  KEYWORD(TOKEN_CONTINUE);
"return"{GAP}    KEYWORD(TOKEN_RETURN);
"float"{GAP}     { KEYWORD_WITH(FEATURE_FLOAT, TOKEN_FLOAT); }
"char"{GAP}      { KEYWORD_WITH(FEATURE_CHAR, TOKEN_CHAR); }
"static"{GAP}    { KEYWORD_WITH(FEATURE_STATIC, TOKEN_STATIC); }
"while"{GAP}     { KEYWORD_WITH(FEATURE_WHILE, TOKEN_WHILE); }
"for"{GAP}       { KEYWORD_WITH(FEATURE_FOR, TOKEN_FOR); }
"printf"{GAP}    { KEYWORD_WITH(FEATURE_PRINTF, TOKEN_PRINTF); }

{LETTER}({LETTER}|{DIGIT})*{GAP}  { NAME(); }

{INTEGER}{GAP}      LITERAL(TOKEN_NUMBER, integer_literal, FIRST(token_length(yytext, yyleng)));
{DECIMAL}|{BINARY}  LITERAL(TOKEN_NUMBER, float_literal, HERE);

'([^'\\\r\n\0]|{ESCAPE})*'?             LITERAL(TOKEN_NUMBER, character_literal, HERE);
<INITIAL>\"([^"\\\r\n\0]|{ESCAPE})*\"?  LITERAL(TOKEN_STRING, string_literal, HERE);
<PLAIN>\"[^"\r\n\0]*\"?                 LITERAL(TOKEN_STRING, string_literal, HERE);

[-+*/%<>=!(){}\[\],;?:]{GAP}  TOKEN(yytext[0], 1);
"&&"{GAP}                     TOKEN(TOKEN_AND, 2);
"||"{GAP}                     TOKEN(TOKEN_OR, 2);
"=="{GAP}                     TOKEN(TOKEN_EQUAL, 2);
"!="{GAP}                     TOKEN(TOKEN_UNEQUAL, 2);
"<="{GAP}                     TOKEN(TOKEN_AT_MOST, 2);
">="{GAP}                     TOKEN(TOKEN_AT_LEAST, 2);

<<EOF>> {
  uint32_t end = yyextra->diagnostics->source->length;
  lexeme->span = (Span){end, end};
  return TOKEN_END;
}

  /* What follows is not SysY. Each rule says so, and goes on with what was most likely meant. */

({INTEGER}|{DECIMAL}|{BINARY})({LETTER}|{DIGIT}|".")+  LITERAL(TOKEN_NUMBER, malformed_number, HERE);

([-+*/%&|^]|"<<"|">>")"="  { report_compound_assignment(yyextra, yytext, HERE); return '='; }
[~^]|"<<"|">>"             TOKEN(TOKEN_BIT_OPERATOR, yyleng);

[&|] {
  if (!HAS(FEATURE_SINGLE_LOGICAL)) TOKEN(TOKEN_BIT_OPERATOR, yyleng);
  report_single_logical(yyextra, HERE);
  return *yytext == '&' ? TOKEN_AND : TOKEN_OR;
}

{CURLY}[^"\xE2\r\n\0]*({CURLY}|\")  LITERAL(TOKEN_STRING, curly_string, HERE);

"#"[^\r\n\0]*  { report_directive(yyextra, yytext, HERE); GIVE_UP_IF_HOPELESS(); }

({LETTER}({LETTER}|{DIGIT})*)?{FOREIGN}({LETTER}|{DIGIT}|{FOREIGN})* {
  lexeme->name = intern(&yyextra->names, yytext, yyleng);
  report_foreign_name(yyextra, lexeme->name, HERE);
  return TOKEN_NAME;
}

{UTF8}|[\xA1\xA3][\xA1-\xFE]|.|\0 {
  int meant = report_stray(yyextra, HERE);
  if (meant) return meant;
  GIVE_UP_IF_HOPELESS();
}

%%

// flex only allocates its own few structures, and never grows a buffer that it scans in place.

void *yyalloc(yy_size_t size, yyscan_t scanner) {
  return arena_allocate(yyget_extra(scanner)->arena, size);
}

void *yyrealloc(void *memory, yy_size_t size, yyscan_t scanner) {
  (void)memory, (void)size, (void)scanner;
  out_of_memory();
}

void yyfree(void *memory, yyscan_t scanner) {
  (void)memory, (void)scanner;
}

void scanner_open(Parser *parser) {
  Source *source = parser->diagnostics->source;
  uint32_t start = source_start(source);
  parser->text = source->text;
  yylex_init_extra(parser, &parser->scanner);
  yy_scan_buffer(source->text + start, source->length - start + SOURCE_PADDING, parser->scanner);
  struct yyguts_t *yyg = parser->scanner;
  BEGIN_TOKENS();
  parser->stray_end = UINT32_MAX;
}

void scanner_close(Parser *parser) {
  // flex keeps a NUL in the source after the current token, in place of one byte.
  struct yyguts_t *yyg = parser->scanner;
  *yyg->yy_c_buf_p = yyg->yy_hold_char;
}
