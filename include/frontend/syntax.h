// Inside the front end: what the scanner and the parser share.
//
// A file is first parsed straight from the scanner, with no thought of errors. Only if that fails
// is it scanned again into a list of tokens, which src/frontend/advice mends, reporting as they
// go, until it is a sentence of the grammar. So a correct file pays nothing for good messages, and
// the checker always gets a whole tree.
#ifndef SYSYC_FRONTEND_SYNTAX_H
#define SYSYC_FRONTEND_SYNTAX_H

#include "frontend/frontend.h"
#include "support/map.h"

// After this many errors the file is plainly not SysY, and reading stops.
enum { MOST_SYNTAX_ERRORS = 1000 };

// What the parser keeps of a token.
typedef struct {
  Span span;
  union {
    const Name *name; // of TOKEN_NAME
    Expr *literal;    // of TOKEN_NUMBER and TOKEN_STRING
  };
} Lexeme;

typedef struct {
  int kind;         // a character such as ';', or one of parser.y's TOKEN_ constants
  bool is_reported; // an error was reported here, so another would only follow from it
  Span span;
  union {
    const Name *name;
    Expr *literal;
  };
} Token;

typedef VECTOR(Token) TokenList;

typedef struct {
  Arena *arena;
  Language language;
  Diagnostics *diagnostics;
  Interner names;
  Map doubtful_names; // those whose declaration may have been lost to an error
  Map guessed_lines;  // those where a repair may have got the meaning wrong
  Map macros;         // name -> its number, an Expr
  bool has_given_up;

  void *scanner, *scanned; // flex's state, and its buffer
  const char *text;
  uint32_t comment_start; // of the comment being skipped
  uint32_t stray_end;     // of the last run of stray bytes
  const Token *mended;    // if not null, the parser reads these in place of the scanner

  Span stop;              // the token at which the parser failed
  VECTOR(void *) pending; // the items of the lists that are being parsed
  uint32_t symbol_count;
  Stmt *declarations;
} Parser;

// ---- frontend.c ----

Parser new_parser(Arena *arena, Language language, Diagnostics *diagnostics);

// Stops reading, and says so. is_hopeless does that after too many errors, and tells if it was
// done.
void give_up(Parser *parser);
bool is_hopeless(Parser *parser);

// Whether the source compiles, without any try at mending it.
bool is_correct(Arena *arena, Language language, Diagnostics *diagnostics);

void report_deep_nesting(Diagnostics *diagnostics, Span span);

// ---- scanner.l ----

void scanner_open(Parser *parser);
void scanner_close(Parser *parser);
int scan_token(Lexeme *lexeme, void *scanner);

// ---- tokens.c ----

// The last is TOKEN_END.
TokenList scan_all_tokens(Parser *parser);

bool is_type_token(int kind);
bool can_start_operand(int kind);

typedef struct {
  const char *word;
  int token;
  Feature feature; // with which a dialect has it; 0 if all do
} Keyword;

// The dialect's keywords in turn, from null to null.
const Keyword *next_keyword(const Dialect *dialect, const Keyword *previous);
const Keyword *keyword_named(const Dialect *dialect, const char *word);

// How many letters, digits and underscores the text starts with.
uint32_t word_length(const char *text);

// The source text of a token, as a C string.
const char *span_text(const Parser *parser, Span span);

// ---- directives.c: the little of C's preprocessor that SYSU's sources use ----

// Takes a line from its `#` on. Returns how much of it was read: a comment may go on beyond it.
uint32_t read_directive(Parser *parser, const char *text, Span span);

// Makes the lexeme of a macro's name into that of its number. Returns the kind of token.
int expand_macro(Parser *parser, Lexeme *lexeme);

// Whether this is how a source of SYSU's begins, before or after `clang -E`.
bool is_sysu_directive(const char *text);

// ---- literals.c: each takes the token's text, which ends in a NUL ----

Expr *integer_literal(Parser *parser, const char *text, Span span);
Expr *float_literal(Parser *parser, const char *text, Span span);
Expr *malformed_number(Parser *parser, const char *text, Span span);
Expr *character_literal(Parser *parser, const char *text, Span span);
Expr *curly_string(Parser *parser, const char *text, Span span);
Expr *string_literal(Parser *parser, const char *text, Span span);

#endif
