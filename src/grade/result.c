// As text, a result is a line of numbers (the verdict, three times in nanoseconds and the length of
// the detail), and then the detail.
#include "grade/result.h"

#include "support/vector.h"

#include <ctype.h>
#include <math.h>

static const double NANOSECONDS = 1e9;

const char *verdict_name(Verdict verdict) {
#define AS_NAME(verdict, name) name,
  static const char *const NAMES[] = {VERDICTS(AS_NAME)};
  return NAMES[verdict];
}

Result make_result(Verdict verdict, const char *detail) {
  return (Result){.verdict = verdict, .detail = detail};
}

bool has_passed(const Result *result) {
  return result->verdict == VERDICT_PASSED;
}

bool has_failed(const Result *result) {
  return !has_passed(result) && result->verdict != VERDICT_SKIPPED;
}

bool is_students_fault(const Result *result) {
  return result->verdict >= VERDICT_NO_COMPILER;
}

static Text detail_of(const Result *result) {
  return text_from(result->detail ? result->detail : "");
}

const char *describe_result(Arena *arena, const Result *result) {
  Buffer text = {};
  buffer_string(&text, verdict_name(result->verdict));
  const char *separator = ": ";
  for (Text rest = detail_of(result); rest.length; separator = "\n    ") {
    Text line = take_line(&rest);
    buffer_format(&text, "%s%.*s", separator, (int)line.length, line.bytes);
  }
  return finish_text(arena, &text);
}

const char *headline_of(Arena *arena, const Result *result) {
  Text whole = text_from(describe_result(arena, result));
  return text_copy(arena, take_line(&whole));
}

bool varies_with_case(Text word) {
  for (size_t i = 0; i < word.length; i++)
    if (isdigit((unsigned char)word.bytes[i]) || strchr("'\"`%@", word.bytes[i])) return true;
  return false;
}

const char *cause_of(Arena *arena, const Result *result) {
  Verdict verdict = result->verdict;
  if (verdict == VERDICT_WRONG_OUTPUT || verdict == VERDICT_WRONG_EXIT_STATUS ||
      verdict == VERDICT_WRONG_ERRORS)
    return verdict_name(verdict);
  const char *headline = headline_of(arena, result);
  // A compiler's crash names a place in the compiler, which is the very thing that tells them
  // apart.
  if (verdict != VERDICT_COMPILE_ERROR && verdict != VERDICT_INVALID_IR &&
      verdict != VERDICT_INVALID_ASSEMBLY && verdict != VERDICT_UNDEFINED)
    return headline;
  Buffer cause = {};
  while (*headline) {
    Text word = {headline, strcspn(headline, " ")};
    headline += word.length + strspn(headline + word.length, " ");
    if (varies_with_case(word)) word = text_from("_");
    buffer_format(&cause, "%s%.*s", cause.length ? " " : "", (int)word.length, word.bytes);
  }
  return finish_text(arena, &cause);
}

double speed_score(const Result *result) {
  if (!has_passed(result)) return 0;
  double baseline = fmax(result->baseline_seconds, TIME_FLOOR);
  return fmin(1, baseline / fmax(result->program_seconds, TIME_FLOOR));
}

void write_result(Buffer *out, const Result *result) {
  Text detail = detail_of(result);
  buffer_format(out, "%d %.0f %.0f %.0f %zu\n%s\n", result->verdict, result->seconds * NANOSECONDS,
                result->program_seconds * NANOSECONDS, result->baseline_seconds * NANOSECONDS,
                detail.length, detail.bytes);
}

bool read_result(Arena *arena, Text *text, Result *result) {
  enum { VERDICT, SECONDS, PROGRAM, BASELINE, LENGTH, FIELD_COUNT };
  long fields[FIELD_COUNT];
  Text rest = *text;
  for (int i = 0; i < FIELD_COUNT; i++) {
    fields[i] = take_number(&rest);
    if (fields[i] < 0 || !take_prefix(&rest, i == LENGTH ? "\n" : " ")) return false;
  }
  size_t length = (size_t)fields[LENGTH];
  if (fields[VERDICT] >= VERDICT_COUNT || length >= rest.length) return false;
  *result = (Result){.verdict = (Verdict)fields[VERDICT],
                     .seconds = (double)fields[SECONDS] / NANOSECONDS,
                     .program_seconds = (double)fields[PROGRAM] / NANOSECONDS,
                     .baseline_seconds = (double)fields[BASELINE] / NANOSECONDS,
                     .detail = length ? arena_copy_text(arena, rest.bytes, length) : nullptr};
  *text = text_after(rest, length + 1);
  return true;
}
