// Results go to standard output, and the progress line, which is redrawn in place, to standard
// error.
#include "grade/report.h"

#include "support/interner.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { CASES_NAMED_FOR_CAUSE = 3 };

void write_case(Arena *arena, Buffer *out, const Course *course, const Case *test,
                const Result *result) {
  const Options *options = course->options;
  const char *name = printable_name(arena, test->source);
  if (result->verdict == VERDICT_NO_COMPILER || result->verdict == VERDICT_CUT_SHORT) return;
  if (has_passed(result) && options->mode == MODE_TIMING)
    buffer_format(out, "%s: %.1f ms, %s %.1f ms, score %.1f\n", name, result->program_seconds * 1e3,
                  options->baseline ? "baseline" : "sysyc", result->baseline_seconds * 1e3,
                  speed_score(result) * 100);
  else if (has_passed(result) && options->mode == MODE_WRITE_EXPECTED)
    buffer_format(out, "%s: written\n", result->detail);
  else if (has_failed(result) || options->is_verbose)
    buffer_format(out, "%s: %s\n", name, describe_result(arena, result));
}

// ---- Causes.

typedef struct {
  const Case *test;
  const Result *result;
} Failure;

typedef VECTOR(Failure) Failures;

static int compare_sizes(const void *left, const void *right) {
  const Case *a = ((const Failure *)left)->test, *b = ((const Failure *)right)->test;
  return a->size != b->size ? (a->size > b->size) - (a->size < b->size) : (a > b) - (a < b);
}

static void write_cause(Arena *arena, Buffer *out, Failures alike) {
  const Result *smallest = alike.items[0].result;
  const char *cause = cause_of(arena, smallest);
  // Where the cause has gaps, the smallest case fills them.
  if (strcmp(cause, verdict_name(smallest->verdict)) != 0) cause = headline_of(arena, smallest);
  buffer_format(out, "%5u  %s\n      ", alike.count, cause);
  for (uint32_t i = 0; i < alike.count && i < CASES_NAMED_FOR_CAUSE; i++)
    buffer_format(out, "%s %s", i ? "," : "", printable_name(arena, alike.items[i].test->source));
  if (alike.count > CASES_NAMED_FOR_CAUSE)
    buffer_format(out, " and %u more", alike.count - CASES_NAMED_FOR_CAUSE);
  buffer_char(out, '\n');
}

void write_causes(Arena *arena, Buffer *out, const Course *course, const Sheet *sheet,
                  bool shows_hidden) {
  Failures failures = {};
  for (uint32_t i = 0; i < course->cases.count; i++) {
    Failure failure = {&course->cases.items[i], &sheet->results[i]};
    if (has_failed(failure.result) && failure.result->verdict != VERDICT_NO_COMPILER &&
        (shows_hidden || !failure.test->is_hidden))
      VECTOR_PUSH(arena, failures, failure);
  }
  if (failures.count < 2) return;
  qsort(failures.items, failures.count, sizeof(Failure), compare_sizes);
  Interner causes = {.arena = arena};
  Failures *by_cause = ARENA_ARRAY(arena, Failures, failures.count);
  VECTOR_EACH (Failure, failure, failures) {
    const char *cause = cause_of(arena, failure->result);
    Failures *alike = &by_cause[intern(&causes, cause, (uint32_t)strlen(cause))->id];
    VECTOR_PUSH(arena, *alike, *failure);
  }
  buffer_string(out, "\nFailures by cause, the smallest case first:\n");
  for (uint32_t i = 0; i < causes.count; i++) write_cause(arena, out, by_cause[i]);
  buffer_char(out, '\n');
}

// ---- Marks and feedback.

static void write_mark(Arena *arena, Buffer *out, const char *name, Mark mark) {
  buffer_format(out, "%s: %s%.2f of %.4g (%u of %u cases)\n", printable_name(arena, name),
                mark.is_open ? "so far " : "", mark.points, mark.most_points, mark.passed,
                mark.counted);
}

void write_marks(Arena *arena, Buffer *out, const Course *course, const Sheet *sheet,
                 bool shows_hidden) {
  Marks marks = marks_of(arena, course, sheet);
  for (uint32_t i = 0; i < course->groups.count; i++) {
    const Group *group = &course->groups.items[i];
    if (!marks.groups[i].counted) continue;
    write_mark(arena, out,
               group->is_name_hidden && !shows_hidden
                   ? arena_format(arena, "hidden group %u", i + 1)
                   : group->name,
               marks.groups[i]);
  }
  write_mark(arena, out, "total", marks.total);
}

void write_feedback(Arena *arena, Buffer *out, const Course *course, const Sheet *sheet) {
  buffer_format(out, "%s\n\n", printable_name(arena, sheet->submission.name));
  write_marks(arena, out, course, sheet, false);
  uint32_t cut = 0, not_run = 0, hidden = 0;
  for (uint32_t i = 0; i < course->cases.count; i++) {
    cut += sheet->results[i].verdict == VERDICT_CUT_SHORT;
    not_run += sheet->results[i].verdict == VERDICT_NOT_RUN;
    hidden += course->cases.items[i].is_hidden && is_students_fault(&sheet->results[i]);
  }
  const Result *missing = find_verdict(course, sheet, VERDICT_NO_COMPILER);
  if (missing) buffer_format(out, "\n%s\n", describe_result(arena, missing));
  if (cut)
    buffer_format(
        out,
        "\nGrading was cut short, because the submission kept timing out. Cases not tried: %u.\n",
        cut);
  if (not_run)
    buffer_format(
        out,
        "\nThe mark is not final. Cases that could not be run, through no fault of yours: %u.\n",
        not_run);
  if (hidden && !missing)
    buffer_format(out, "\nFailures among the cases that are not shown: %u.\n", hidden);
  size_t length = out->length;
  write_causes(arena, out, course, sheet, false);
  if (out->length == length) buffer_char(out, '\n');
  for (uint32_t i = 0; i < course->cases.count; i++)
    if (!course->cases.items[i].is_hidden && is_counted(&sheet->results[i]))
      write_case(arena, out, course, &course->cases.items[i], &sheet->results[i]);
}

void print_above_progress(Buffer *text, const char *progress) {
  const char *terminal = getenv("TERM");
  bool is_drawn = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
  if (is_drawn && text->length) fputs("\r\033[K", stderr);
  if (text->length) fputs(buffer_text(text), stdout);
  fflush(stdout);
  text->length = 0;
  if (is_drawn) fprintf(stderr, "\r%s\033[K", progress);
}
