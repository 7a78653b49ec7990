// What became of one case.
#ifndef SYSYC_GRADE_RESULT_H
#define SYSYC_GRADE_RESULT_H

#include <stdbool.h>
#include <stddef.h>

#define VERDICTS(X)                                                                                \
  X(VERDICT_NOT_RUN, "not run")                                                                    \
  X(VERDICT_PASSED, "passed")                                                                      \
  X(VERDICT_SKIPPED, "skipped")                                                                    \
  X(VERDICT_BROKEN_CASE, "broken case")                                                            \
  X(VERDICT_COMPILE_ERROR, "compile error")                                                        \
  X(VERDICT_COMPILER_CRASH, "compiler crash")                                                      \
  X(VERDICT_INVALID_IR, "invalid IR")                                                              \
  X(VERDICT_INVALID_ASSEMBLY, "invalid assembly")                                                  \
  X(VERDICT_CRASH, "crash")                                                                        \
  X(VERDICT_TIME_OUT, "time-out")                                                                  \
  X(VERDICT_MEMORY_LIMIT, "out of memory")                                                         \
  X(VERDICT_OUTPUT_LIMIT, "too much output")                                                       \
  X(VERDICT_WRONG_OUTPUT, "wrong output")                                                          \
  X(VERDICT_WRONG_EXIT_STATUS, "wrong exit status")                                                \
  X(VERDICT_NOT_REFUSED, "not refused")                                                            \
  X(VERDICT_WRONG_ERRORS, "wrong errors")                                                          \
  X(VERDICT_UNDEFINED, "undefined behaviour")

#define AS_ENUMERATOR(verdict, name) verdict,
typedef enum { VERDICTS(AS_ENUMERATOR) } Verdict;
#undef AS_ENUMERATOR

enum { DETAIL_SIZE = 1024 };

// It holds no pointers, because it passes from one process to another.
typedef struct {
  Verdict verdict;
  double seconds;           // for the whole case
  double program_seconds;   // the program's TOTAL line, or else its whole run
  double reference_seconds; // the same for sysyc's program, in timing mode
  char detail[DETAIL_SIZE]; // one line
} Result;

const char *verdict_name(Verdict verdict);
bool has_failed(const Result *result);

// Records a verdict other than a pass. Returns false, for `return give_verdict(...)`.
bool give_verdict(Result *result, Verdict verdict, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// The contest's score for speed, from 0 to 1: the reference's time over the program's, if it
// passed.
double speed_score(const Result *result);

// Shorter times than this, in seconds, are noise.
#define TIME_FLOOR 0.001

#endif
