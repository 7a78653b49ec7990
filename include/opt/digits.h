// The binary digits of a few ints, as `/ 2` and `% 2` see them: those of a negative int are the
// digits of its magnitude, each 0 or -1.
//
// A case says what each of the ints holds at one position. A set of cases is a truth table, and
// build_case_mask evaluates it at all 32 positions at once.
#ifndef SYSYC_OPT_DIGITS_H
#define SYSYC_OPT_DIGITS_H

#include "opt/formulas.h"

enum { MOST_SOURCES = 3, MOST_CASES = 32 };

// The last two are told apart from the first only where `knows_rest` is set. It then means that
// no other digit follows.
typedef enum { ZERO_DIGIT, ONE_DIGIT, MINUS_DIGIT, POSITIVE_REST, NEGATIVE_REST } DigitState;

typedef struct {
  Inst *sources[MOST_SOURCES];
  uint32_t source_count;
  bool knows_rest;
  bool are_natural; // none is negative, so there are fewer cases
} Digits;

// A bit for each case. In case 0 all digits are zero.
typedef uint32_t Cases;

// May be above MOST_CASES, and then nothing else here can be used.
uint32_t case_count(const Digits *digits);
DigitState state_in_case(const Digits *digits, uint32_t number, uint32_t source);

// An int with a 1 at each position whose case is wanted, and a 0 at those in other cases that
// matter.
Inst *build_case_mask(Builder *builder, Arena *scratch, const Digits *digits, Cases wanted,
                      Cases matter);

#endif
