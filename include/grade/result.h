// What became of one case, or of a submission's build.
#ifndef SYSYC_GRADE_RESULT_H
#define SYSYC_GRADE_RESULT_H

#include "grade/text.h"

#define VERDICTS(X)                                                                                \
  X(VERDICT_UNFINISHED, "unfinished")                                                              \
  X(VERDICT_PASSED, "passed")                                                                      \
  X(VERDICT_SKIPPED, "skipped")                                                                    \
  X(VERDICT_BROKEN_CASE, "broken case")                                                            \
  X(VERDICT_NOT_RUN, "not run")                                                                    \
  X(VERDICT_NO_COMPILER, "no compiler")                                                            \
  X(VERDICT_CUT_SHORT, "cut short")                                                                \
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
typedef enum { VERDICTS(AS_ENUMERATOR) VERDICT_COUNT } Verdict;
#undef AS_ENUMERATOR

// One that is all zeros is unfinished.
typedef struct {
  Verdict verdict;
  double seconds;          // for the whole case
  double program_seconds;  // by the program's timers, or else its whole run
  double baseline_seconds; // the same for the baseline's program, in timing mode
  const char *detail;      // printable lines, of which the first stands alone; or null
} Result;

const char *verdict_name(Verdict verdict);
Result make_result(Verdict verdict, const char *detail);

bool has_passed(const Result *result);
bool has_failed(const Result *result);

// Whether the failure is the student's, and not the assistant's or the grader's.
bool is_students_fault(const Result *result);

// "verdict: detail", with each further line indented; or with just the first line.
const char *describe_result(Arena *arena, const Result *result);
const char *headline_of(Arena *arena, const Result *result);

// The same for failures that probably have one cause: the headline without what varies with the
// case, such as numbers and names.
const char *cause_of(Arena *arena, const Result *result);

// Whether a word of a message holds a number, a quoted name or a name of the IR.
bool varies_with_case(Text word);

// The contest's score for speed, from 0 to 1: the baseline's time over the program's, if it passed.
double speed_score(const Result *result);

// Shorter times than this, in seconds, are noise.
#define TIME_FLOOR 0.001

// A result as text, for another process or a later run. Reading takes it off the text, and fails
// if it is not all there.
void write_result(Buffer *out, const Result *result);
bool read_result(Arena *arena, Text *text, Result *result);

#endif
