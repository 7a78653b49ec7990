// Verdicts' names, and the score for speed.
#include "grade/result.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

const char *verdict_name(Verdict verdict) {
#define AS_NAME(verdict, name) name,
  static const char *const NAMES[] = {VERDICTS(AS_NAME)};
  return NAMES[verdict];
}

bool has_failed(const Result *result) {
  return result->verdict != VERDICT_PASSED && result->verdict != VERDICT_SKIPPED;
}

bool give_verdict(Result *result, Verdict verdict, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  result->verdict = verdict;
  vsnprintf(result->detail, sizeof result->detail, format, arguments);
  va_end(arguments);
  return false;
}

double speed_score(const Result *result) {
  if (result->verdict != VERDICT_PASSED) return 0;
  double reference = fmax(result->reference_seconds, TIME_FLOOR);
  return fmin(1, reference / fmax(result->program_seconds, TIME_FLOOR));
}
