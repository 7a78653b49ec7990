// A sample is a program with its input. Examining one checks it and runs it, in this process, and
// so tells whether it is a fair test of a compiler, and what it must print.
#ifndef SYSYC_GRADE_SAMPLE_SAMPLE_H
#define SYSYC_GRADE_SAMPLE_SAMPLE_H

#include "grade/sample/traits.h"

typedef struct {
  const char *source, *input;
} Sample;

// What sysyc takes and defines, and another correct compiler may not. X(enumerator, how to say it)
#define LIBERTIES(X)                                                                               \
  X(GRAMMAR, "leaves the official grammar")                                                        \
  X(NO_PROTOTYPE, "calls the library without its header")                                          \
  X(WRAPPING, "overflows an int or runs past a row")                                               \
  X(ORDER, "may depend on the order of operands")                                                  \
  X(PRECISION, "rounds a float where C would keep more digits")                                    \
  X(ODD_FLOAT, "has an infinite, undefined or subnormal float")                                    \
  X(CHAR_SIGN, "depends on the sign of char")                                                      \
  X(END_OF_INPUT, "reads past the end of its input")                                               \
  X(STACK, "has over 1 MiB of local arrays")                                                       \
  X(DOUBTFUL_CODE, "has code that is undefined if it runs, or an empty array")                     \
  X(UNPRINTABLE, "prints bytes that are not text")

typedef enum {
#define X(id, text) LIBERTY_##id,
  LIBERTIES(X)
#undef X
      LIBERTY_COUNT
} Liberty;

// A bit for each.
typedef uint32_t Liberties;

const char *liberty_text(Liberty liberty);

// In steps of the interpreter, of which it takes some 500 million a second.
typedef struct {
  uint64_t steps;
  uint64_t watched_steps; // for the second, slower run that looks at every value
} Patience;

// Values are looked at for long enough to see all of a functional test.
#define USUAL_WATCHED_STEPS UINT64_C(3000000)

typedef struct {
  // Null if it is legal, has no undefined behaviour and comes to an end. Otherwise one line that
  // says why not, and the fields below tell only as much as was seen.
  const char *fault;
  bool is_too_long; // that is the fault
  Liberties liberties;
  Traits traits;
  const char *output;
  size_t output_length;
  int status;
  uint64_t steps;
} Findings;

typedef struct {
  Sample sample;
  Findings findings;
} Specimen;

// Recurses as deeply as the source nests. An interruption ends the run, with a fault.
Specimen examine(Arena *arena, const Dialect *dialect, Sample sample, Patience patience);

// Of the name that the scope declares, or 0. Scopes are numbered as in BUAA's symbol.txt.
uint32_t offset_of_declaration(Arena *arena, const Dialect *dialect, const char *source, long scope,
                               const char *name);

#endif
