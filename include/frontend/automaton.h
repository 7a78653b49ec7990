// The grammar's LALR automaton without its actions, so that repair.c can try tokens out.
// scripts/automaton.awk makes the tables at build time.
#ifndef SYSYC_FRONTEND_AUTOMATON_H
#define SYSYC_FRONTEND_AUTOMATON_H

#include <stdint.h>

enum { MOST_GRAMMAR_SYMBOLS = 96 }; // the tables do not compile if there are more

typedef struct {
  int symbol;
  const char *description; // as a message shows it: `';'`, `'while'`, `a name`
} GrammarToken;

typedef struct {
  // By symbol: the state to go to if positive, a rule to reduce by if negative, or else 0.
  int16_t moves[MOST_GRAMMAR_SYMBOLS];
  int16_t default_rule; // for a token without a move; 0 to refuse it
} GrammarState;

typedef struct {
  int result, length; // the symbol on its left, and how many stand on its right
} GrammarRule;

extern const GrammarToken grammar_tokens[]; // by the scanner's kind of token
extern const GrammarState grammar_states[]; // it starts in the first
extern const GrammarRule grammar_rules[];

#endif
