// A grammar of random programs, read from rules. test/random/README.md gives their notation.
#ifndef SYSYC_GRADE_GENERATOR_GRAMMAR_H
#define SYSYC_GRADE_GENERATOR_GRAMMAR_H

#include "support/vector.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyz_"

typedef VECTOR(const char *) Texts;

typedef struct {
  uint32_t weight;
  Texts needs; // names that must be set or, after a `!`, must not be
  const char *text;
} Alternative;

typedef struct {
  const char *name;
  Texts parameters;
  bool takes_block; // its last parameter was `body`, which is not among `parameters`
  VECTOR(Alternative) alternatives;
} Rule;

typedef struct {
  Arena *arena;
  VECTOR(Rule) rules;
} Grammar;

// Adds the rules in the text.
void grammar_read(Grammar *grammar, const char *text);

// Null if there is no such rule.
const Rule *grammar_find(const Grammar *grammar, const char *name);

// The bracket that closes the one at `open`.
const char *closing_bracket(const char *open);

// Splits the text inside the bracket at `open`, at each lone separator outside further brackets,
// and trims the pieces.
Texts split_bracketed(Arena *arena, const char *open, char separator);

// A fault in the rules ends the process.
[[noreturn]] void grammar_fault(const char *problem, const char *text);

#endif
