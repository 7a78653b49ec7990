// Inside the front end: what is there only for a source with mistakes, in src/frontend/advice. It
// says what was most likely meant, and lets the rest of the file still be checked.
//
// The checker's share, undeclared.c and flow.c, is declared in checker.h, and the warnings about
// programs that are legal but most likely wrong in slips.h.
#ifndef SYSYC_FRONTEND_ADVICE_H
#define SYSYC_FRONTEND_ADVICE_H

#include "frontend/syntax.h"

static inline void doubt_name(Parser *parser, const Name *name) {
  map_put(&parser->doubtful_names, name, name);
}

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

// `advice` says what to write instead. The first is for what some other dialect has.
Diagnostic *report_other_dialect(Parser *parser, Span span, const char *what, const char *advice);
void report_not_in_sysy(Parser *parser, Span span, const char *what, const char *advice);
const char *printing_advice(const Parser *parser);
const char *reading_advice(const Parser *parser);
void report_compound_assignment(Parser *parser, const char *text, Span span);
void report_single_logical(Parser *parser, Span span);
void report_cast(Parser *parser, Span span, TypeKind type);
void report_bit_operator(Parser *parser, Span span, bool is_prefix);

// ---- for_loop.c ----

// The advice for a `for`, given the `(` after it.
const char *while_for_for(const Parser *parser, const Token *opener);

// ---- dialects.c ----

// After errors: if the program compiles in other dialects, adds a note that names them.
void suggest_dialects(Language language, Diagnostics *diagnostics);

// ---- spelling.c: names that are nearly right ----

// The fewest insertions, deletions, replacements and swaps of neighbours, ignoring case. Words of
// more than LONGEST_SUGGESTION letters are far from all.
enum { LONGEST_SUGGESTION = 40 };
uint32_t edit_distance(const char *from, const char *to);

// Whether `word` is a likely slip for the keyword.
bool is_misspelt(const char *word, const Keyword *keyword);
void report_misspelt(Parser *parser, DiagnosticKind kind, Span span, const Keyword *keyword);

// ---- braces.c ----

// Adds notes to a missing `}`, given its function's tokens up to where it was missed.
void note_open_block(Parser *parser, Diagnostic *error, const Token *first, const Token *end);

// ---- repair.c ----

// Reports each syntax error, and returns tokens that parse.
TokenList repair_syntax(Parser *parser, TokenList tokens);

// Whether the offset is on a line where a repair had to guess.
bool is_guessed_line(const Parser *parser, uint32_t offset);

#endif
