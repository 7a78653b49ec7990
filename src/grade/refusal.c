// A refusal is checked as closely as the case allows: by its whole list of errors, by their lines,
// or just for having happened.
#include "grade/refusal.h"

#include "grade/compare.h"
#include "grade/complaint.h"
#include "grade/files.h"

#include <stdlib.h>

// A half-finished compiler may refuse some valid programs, so a few are tried.
enum { VALID_CASES_TRIED = 3 };

static const char SYSYC_ERROR_LINE[] = "^[^:]*:([0-9]+):[0-9]+: error: ";

// ---- Whether the compiler accepts anything.

static bool accepts(const Trial *refusal, const Case *test) {
  Trial trial = trial_open(refusal->arena, refusal->course, refusal->toolchain, test);
  bool is_accepted = trial_compile(&trial, nullptr) && !was_refused(&trial);
  trial_close(&trial);
  return is_accepted;
}

static const Case *smallest_valid_case_above(Cases cases, size_t size) {
  const Case *smallest = nullptr;
  VECTOR_EACH (Case, test, cases)
    if (!test->must_be_refused && test->size > size && (!smallest || test->size < smallest->size))
      smallest = test;
  return smallest;
}

static Acceptance find_acceptance(const Trial *trial) {
  Case simplest =
      make_up_case(trial->arena, trial->test->flags, "int main() {\n  return 0;\n}\n", "", "0\n");
  bool has_accepted = accepts(trial, &simplest);
  remove_tree(simplest.root);
  const Case *test = nullptr;
  for (int i = 0; i < VALID_CASES_TRIED && !has_accepted; i++) {
    test = smallest_valid_case_above(trial->course->cases, test ? test->size : 0);
    if (!test) break;
    has_accepted = accepts(trial, test);
  }
  return has_accepted ? ACCEPTS_SOME : ACCEPTS_NONE;
}

bool check_refused(Trial *trial, Acceptance *acceptance) {
  if (!was_refused(trial))
    return give_verdict(trial, VERDICT_NOT_REFUSED, "the compiler accepted it");
  if (*acceptance == ACCEPTANCE_UNKNOWN)
    *acceptance = trial->toolchain->is_sysyc ? ACCEPTS_SOME : find_acceptance(trial);
  if (*acceptance == ACCEPTS_SOME) return true;
  return give_verdict(trial, VERDICT_COMPILE_ERROR,
                      "the compiler refuses valid programs too, so this does not count\n%s",
                      useful_lines(trial->arena, &trial->run));
}

// ---- The lines of its errors.

typedef VECTOR(long) Lines;

// The first number in the pattern's first group, or in all that it matches.
static void add_matching_lines(Arena *arena, Lines *lines, Text messages, const regex_t *pattern) {
  Buffer line = {};
  while (messages.length) {
    Text next = take_line(&messages);
    line.length = 0;
    buffer_bytes(&line, next.bytes, next.length);
    regmatch_t matches[2];
    if (regexec(pattern, buffer_text(&line), ARRAY_LENGTH(matches), matches, 0) != 0) continue;
    for (int group = matches[1].rm_so >= 0; group >= 0; group--) {
      regoff_t start = matches[group].rm_so;
      start += (regoff_t)strcspn(line.bytes + start, "0123456789");
      if (start >= matches[group].rm_eo) continue;
      VECTOR_PUSH(arena, *lines, strtol(line.bytes + start, nullptr, 10));
      break;
    }
  }
  buffer_free(&line);
}

static int compare_lines(const void *left, const void *right) {
  long a = *(const long *)left, b = *(const long *)right;
  return (a > b) - (a < b);
}

// In order and without repeats, each after a space.
static const char *spell_lines(Arena *arena, Lines lines) {
  Buffer text = {};
  if (lines.count) qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
  for (uint32_t i = 0; i < lines.count; i++)
    if (i == 0 || lines.items[i] != lines.items[i - 1])
      buffer_format(&text, " %ld", lines.items[i]);
  return finish_text(arena, &text);
}

// The source's marks; without any, the lines that the pattern finds in NAME.errors, or else the
// numbers that start its lines.
static const char *expected_lines(const Trial *trial, const regex_t *pattern) {
  Arena *arena = trial->arena;
  Buffer source = {}, errors = {};
  load_file(trial->test->source, &source);
  load_file(trial->test->errors, &errors);
  Lines lines = {};
  Text rest = text_of(&source);
  for (long number = 1; rest.length; number++)
    if (text_contains(take_line(&rest), ERROR_MARK)) VECTOR_PUSH(arena, lines, number);
  rest = significant_part(text_of(&errors));
  if (!lines.count) add_matching_lines(arena, &lines, rest, pattern);
  for (bool is_list = !lines.count; is_list && rest.length;) {
    Text line = take_line(&rest);
    long number = take_number(&line);
    if (number >= 0) VECTOR_PUSH(arena, lines, number);
  }
  buffer_free(&source);
  buffer_free(&errors);
  return spell_lines(arena, lines);
}

static bool check_error_lines(Trial *trial, const regex_t *pattern) {
  Arena *arena = trial->arena;
  Lines lines = {};
  add_matching_lines(arena, &lines, text_of(&trial->error_file), pattern);
  add_matching_lines(arena, &lines, text_of(&trial->run.errors), pattern);
  add_matching_lines(arena, &lines, text_of(&trial->run.output), pattern);
  const char *expected = expected_lines(trial, pattern), *reported = spell_lines(arena, lines);
  if (!*reported)
    return give_verdict(trial, VERDICT_WRONG_ERRORS, "no error in the source was reported: %s",
                        useful_lines(arena, &trial->run));
  return !*expected || strcmp(expected, reported) == 0 ||
         give_verdict(trial, VERDICT_WRONG_ERRORS, "expected on lines%s, got on lines%s", expected,
                      reported);
}

static bool check_error_list(Trial *trial) {
  Buffer expected = {};
  load_file(trial->test->errors, &expected);
  const char *difference = first_difference(trial->arena, text_of(&expected), reasons_given(trial));
  buffer_free(&expected);
  return !difference || give_verdict(trial, VERDICT_WRONG_ERRORS, "%s", difference);
}

static bool check_reasons(Trial *trial) {
  const regex_t *pattern = trial->course->options->error_line;
  if (pattern) return check_error_lines(trial, pattern);
  if (trial->test->has_errors) return check_error_list(trial);
  if (!trial->toolchain->is_sysyc) return true;
  regex_t for_sysyc;
  regcomp(&for_sysyc, SYSYC_ERROR_LINE, REG_EXTENDED);
  bool is_right = check_error_lines(trial, &for_sysyc);
  regfree(&for_sysyc);
  return is_right;
}

void check_refusal(Trial *trial, Acceptance *acceptance) {
  if (trial_compile(trial, trial->test->has_errors ? "--error-format=buaa" : nullptr) &&
      check_refused(trial, acceptance) && check_reasons(trial))
    trial->result = make_result(VERDICT_PASSED, nullptr);
}
