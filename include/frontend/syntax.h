// Inside the front end: what the scanner and the parser share.
//
// A file is first parsed straight from the scanner, with no thought of errors. Only if that fails
// is it scanned again into a list of tokens, which habits.c and repair.c mend, reporting as they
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
  bool has_given_up;

  void *scanner;
  const char *text;
  uint32_t comment_start; // of the comment being skipped
  uint32_t stray_end;     // of the last run of stray bytes
  const Token *mended;    // if not NULL, the parser reads these in place of the scanner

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

// The source text of a token, as a C string.
const char *span_text(const Parser *parser, Span span);

// ---- literals.c: each takes the token's text, which ends in a NUL unless it is an integer ----

Expr *integer_literal(Parser *parser, const char *text, Span span);
Expr *float_literal(Parser *parser, const char *text, Span span);
Expr *malformed_number(Parser *parser, const char *text, Span span);
Expr *character_literal(Parser *parser, const char *text, Span span);
Expr *curly_string(Parser *parser, const char *text, Span span);
Expr *string_literal(Parser *parser, const char *text, Span span);

// ---- strays.c: text that makes no token ----

// Reports a file that is UTF-16 or UTF-32, and then returns false.
bool check_encoding(Parser *parser);

// Reports one character. If it looks like a token, such as a full-width `;`, returns that; else 0.
int report_stray(Parser *parser, Span span);

void report_foreign_name(Parser *parser, const Name *name, Span span);
void report_directive(Parser *parser, const char *text, Span span);

// ---- habits.c: C that SysY lacks ----

// Reports C's keywords and `i++`, and puts the nearest SysY in their place.
TokenList rewrite_habits(Parser *parser, TokenList tokens);

// Reports that the dialect lacks `what`, which comes with `feature`.
Diagnostic *report_other_dialect(Diagnostics *diagnostics, const Dialect *dialect, Span span,
                                 const char *what, Feature feature);

// `advice` says what to write instead.
void report_not_in_sysy(Parser *parser, Span span, const char *what, const char *advice);
void report_compound_assignment(Parser *parser, const char *text, Span span);
void report_single_logical(Parser *parser, Span span);
void report_cast(Parser *parser, Span span, TypeKind type);
void report_bit_operator(Parser *parser, Span span, bool is_prefix);

// ---- repair.c ----

// Reports each syntax error, and returns tokens that parse.
TokenList repair_syntax(Parser *parser, TokenList tokens);

// Whether the offset is on a line where a repair had to guess.
bool is_guessed_line(const Parser *parser, uint32_t offset);

// ---- parser.y ----

// The LALR automaton without its actions, so that repair.c can try tokens out. The start state is
// 0. A step either shifts into `state`, or reduces `length` symbols by `rule`.
typedef struct {
  enum { STEP_REJECT, STEP_SHIFT, STEP_REDUCE } kind;
  int state, rule, length;
} AutomatonStep;

AutomatonStep automaton_step(int state, int token);
int automaton_after_reduction(int uncovered_state, int rule);

// As a message shows it: `';'`, `'while'`, `a name`.
const char *token_description(int token);

static inline void doubt_name(Parser *parser, const Name *name) {
  map_put(&parser->doubtful_names, name, name);
}

#endif
