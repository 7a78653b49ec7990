/* The scanner. It works in place over the whole source, and a token's place is two offsets.
 *
 * No pattern matches a NUL among other bytes, because flex starts its match again at each one. */

%option reentrant full 8bit never-interactive nodefault warn
%option noyywrap noinput nounput
%option extra-type="Parser *"

%top{
#include "frontend/tree.h"
}

%{
#include "parser.h"

#define YY_DECL int scan_token(Lexeme *lexeme, void *yyscanner)

#define OFFSET ((uint32_t)(yytext - yyextra->text))
#define HERE (lexeme->span)
#define YY_USER_ACTION HERE = (Span){OFFSET, OFFSET + (uint32_t)yyleng};

#define HAS(feature) dialect_has(yyextra->language.dialect, feature)
#define BEGIN_TOKENS() BEGIN(HAS(FEATURE_PLAIN_FORMATS) ? PLAIN : INITIAL)
#define YY_USER_INIT BEGIN_TOKENS()

#define NAME() \
  (lexeme->name = intern(&yyextra->names, yytext, yyleng), \
   yyextra->macros.count ? expand_macro(yyextra, lexeme) : TOKEN_NAME)
#define LITERAL(kind, make) (lexeme->literal = make(yyextra, yytext, HERE), (kind))

// Follows each report, since a file that is not text at all would get one for every few bytes.
#define GIVE_UP_IF_HOPELESS() if (is_hopeless(yyextra)) return TOKEN_END
%}

/* PLAIN is for the dialects in whose strings a backslash cannot hide a quote. */
%s PLAIN
%x BLOCK_COMMENT LINE_COMMENT

BLANK     [ \t\r\n\f\v]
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

"int"       return TOKEN_INT;
"void"      return TOKEN_VOID;
"const"     return TOKEN_CONST;
"if"        return TOKEN_IF;
"else"      return TOKEN_ELSE;
"break"     return TOKEN_BREAK;
"continue"  return TOKEN_CONTINUE;
"return"    return TOKEN_RETURN;
"float"     return HAS(FEATURE_FLOAT) ? TOKEN_FLOAT : NAME();
"char"      return HAS(FEATURE_CHAR) ? TOKEN_CHAR : NAME();
"static"    return HAS(FEATURE_STATIC) ? TOKEN_STATIC : NAME();
"while"     return HAS(FEATURE_WHILE) ? TOKEN_WHILE : NAME();
"for"       return HAS(FEATURE_FOR) ? TOKEN_FOR : NAME();
"switch"    return HAS(FEATURE_SWITCH) ? TOKEN_SWITCH : NAME();
"case"      return HAS(FEATURE_SWITCH) ? TOKEN_CASE : NAME();
"default"   return HAS(FEATURE_SWITCH) ? TOKEN_DEFAULT : NAME();
"printf"    return HAS(FEATURE_PRINTF) ? TOKEN_PRINTF : NAME();

{LETTER}({LETTER}|{DIGIT})*  return NAME();

{INTEGER}           return LITERAL(TOKEN_NUMBER, integer_literal);
{DECIMAL}|{BINARY}  return LITERAL(TOKEN_NUMBER, float_literal);

'([^'\\\r\n\0]|{ESCAPE})*'?             return LITERAL(TOKEN_NUMBER, character_literal);
<INITIAL>\"([^"\\\r\n\0]|{ESCAPE})*\"?  return LITERAL(TOKEN_STRING, string_literal);
<PLAIN>\"[^"\r\n\0]*\"?                 return LITERAL(TOKEN_STRING, string_literal);

[-+*/%<>=!(){}\[\],;?:]  return yytext[0];
"&&"                     return TOKEN_AND;
"||"                     return TOKEN_OR;
"=="                     return TOKEN_EQUAL;
"!="                     return TOKEN_UNEQUAL;
"<="                     return TOKEN_AT_MOST;
">="                     return TOKEN_AT_LEAST;

"#"[^\r\n\0]* {
  int length = yyleng;
  if (HAS(FEATURE_DIRECTIVES))
    length = (int)read_directive(yyextra, yytext, HERE);
  else
    report_directive(yyextra, yytext, HERE);
  yyless(length);
  GIVE_UP_IF_HOPELESS();
}

<<EOF>> {
  uint32_t end = yyextra->diagnostics->source->length;
  lexeme->span = (Span){end, end};
  return TOKEN_END;
}

  /* What follows is not SysY. Each rule says so, and goes on with what was most likely meant. */

({INTEGER}|{DECIMAL}|{BINARY})({LETTER}|{DIGIT}|".")+  return LITERAL(TOKEN_NUMBER, malformed_number);

([-+*/%&|^]|"<<"|">>")"="  { report_compound_assignment(yyextra, yytext, HERE); return '='; }
[~^]|"<<"|">>"             return TOKEN_BIT_OPERATOR;

[&|] {
  if (!HAS(FEATURE_SINGLE_LOGICAL)) return TOKEN_BIT_OPERATOR;
  report_single_logical(yyextra, HERE);
  return *yytext == '&' ? TOKEN_AND : TOKEN_OR;
}

{CURLY}[^"\xE2\r\n\0]*({CURLY}|\")  return LITERAL(TOKEN_STRING, curly_string);

({LETTER}({LETTER}|{DIGIT})*)?{FOREIGN}({LETTER}|{DIGIT}|{FOREIGN})* {
  report_foreign_name(yyextra, intern(&yyextra->names, yytext, yyleng), HERE);
  return NAME();
}

{UTF8}|[\xA1\xA3][\xA1-\xFE]|.|\0 {
  int meant = report_stray(yyextra, HERE);
  if (meant) return meant;
  GIVE_UP_IF_HOPELESS();
}

%%

void scanner_open(Parser *parser) {
  Source *source = parser->diagnostics->source;
  uint32_t start = source_start(source);
  parser->text = source->text;
  if (yylex_init_extra(parser, &parser->scanner) != 0) out_of_memory();
  parser->scanned =
      yy_scan_buffer(source->text + start, source->length - start + SOURCE_PADDING, parser->scanner);
  parser->stray_end = UINT32_MAX;
}

// flex keeps a NUL in the source after the current token, until it moves on to another buffer.
void scanner_close(Parser *parser) {
  yy_scan_string("", parser->scanner);
  yy_delete_buffer(parser->scanned, parser->scanner);
  yylex_destroy(parser->scanner);
}
