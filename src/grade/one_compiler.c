// One compiler: its results are printed as they come, in the order of the cases.
#include "grade/files.h"
#include "grade/hunt/hunt.h"
#include "grade/keep.h"
#include "grade/modes.h"
#include "grade/report.h"
#include "grade/result_files.h"
#include "grade/schedule.h"
#include "grade/signals.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  const Course *course;
  Sheets sheets;
  uint32_t printed_count;
  bool is_over;
} Session;

typedef struct {
  uint32_t passed, failed, skipped, not_run;
} Counts;

static Counts count_results(const Session *session) {
  Counts counts = {};
  for (uint32_t i = 0; i < session->course->cases.count; i++) {
    const Result *result = &session->sheets.items->results[i];
    counts.passed += has_passed(result);
    counts.failed += has_failed(result);
    counts.skipped += result->verdict == VERDICT_SKIPPED;
    counts.not_run += result->verdict == VERDICT_NOT_RUN;
  }
  return counts;
}

static void write_new_cases(Arena *arena, Buffer *out, Session *session) {
  Cases cases = session->course->cases;
  for (; session->printed_count < cases.count; session->printed_count++) {
    const Result *result = &session->sheets.items->results[session->printed_count];
    if (result->verdict != VERDICT_UNFINISHED)
      write_case(arena, out, session->course, &cases.items[session->printed_count], result);
    else if (!session->is_over)
      break;
  }
}

// Brings the files and the terminal up to date.
static void tell_progress(void *context) {
  Session *session = context;
  const Course *course = session->course;
  const Options *options = course->options;
  Arena arena = {};
  Buffer text = {};
  write_new_cases(&arena, &text, session);
  uint32_t open_count = session->sheets.items->open_count;
  const char *progress =
      arena_format(&arena, "%u/%u cases, %u failed", course->cases.count - open_count,
                   course->cases.count, count_results(session).failed - open_count);
  print_above_progress(&text, progress);
  if (session->is_over) print_above_progress(&text, "");
  buffer_free(&text);
  arena_free(&arena);
  publish(options->junit_path, write_junit, course, session->sheets, session->is_over);
  publish(options->gradescope_path, write_gradescope, course, session->sheets, session->is_over);
  publish(options->timings_path, write_timings_csv, course, session->sheets, session->is_over);
}

static void print_summary(Arena *arena, const Session *session, Counts counts) {
  const Course *course = session->course;
  const Sheet *sheet = session->sheets.items;
  Buffer text = {};
  const Result *missing = find_verdict(course, sheet, VERDICT_NO_COMPILER);
  if (missing) buffer_format(&text, "%s\n", describe_result(arena, missing));
  write_causes(arena, &text, course, sheet, true);
  if (course->options->reduces && counts.failed) {
    if (!text.length) buffer_char(&text, '\n');
    print_above_progress(&text, "");
    reduce_failures(arena, course, sheet);
  }
  if (sheet->open_count)
    buffer_format(&text, "the time limit of %g s left %u unfinished\n",
                  course->options->total_seconds, sheet->open_count);
  if (counts.not_run)
    buffer_format(&text, "%u could not be run, through no fault of the compiler\n", counts.not_run);
  if (has_weights(course->groups) && course->options->mode != MODE_WRITE_EXPECTED)
    write_marks(arena, &text, course, sheet, true);
  if (course->options->mode == MODE_TIMING && counts.passed + counts.failed > 0)
    buffer_format(&text, "speed score %.1f of 100\n", marks_of(arena, course, sheet).total.points);
  buffer_format(&text, "%u passed, %u failed", counts.passed, counts.failed);
  if (counts.skipped) buffer_format(&text, ", %u skipped", counts.skipped);
  puts(buffer_text(&text));
  buffer_free(&text);
}

static Cases kept_failures(Arena *arena, const Options *options, Cases cases) {
  if (!is_folder(options->keep_folder))
    cannot_grade("there is no '%s' from an earlier run with --keep", options->keep_folder);
  Cases failed = {};
  VECTOR_EACH (Case, test, cases)
    if (kept_folder(arena, options, nullptr, test)) VECTOR_PUSH(arena, failed, *test);
  return failed;
}

// A missing compiler is a zero where a mark is asked for, and otherwise a wrong call.
static void require_compiler(Arena *arena, const Course *course, const Submission *submission) {
  const Options *options = course->options;
  if (options->build || options->junit_path || options->gradescope_path) return;
  Result found = build_submission(arena, course, submission);
  if (!has_passed(&found)) cannot_grade("%s", found.detail);
}

int grade_one_compiler(Arena *arena, const Options *options, Cases cases) {
  bool has_cases = cases.count > 0;
  if (options->reruns_failed) cases = kept_failures(arena, options, cases);
  if (options->keep_folder && !make_folders(arena, options->keep_folder))
    cannot_grade("cannot make '%s': %s", options->keep_folder, strerror(errno));
  Course course = prepare_course(arena, options, cases, (Words){});
  Sheet sheet = make_sheet(arena, &course, (Submission){.folder = absolute_path(arena, ".")});
  require_compiler(arena, &course, &sheet.submission);

  Session session = {.course = &course, .sheets = {&sheet, 1, 1}};
  Schedule *schedule = start_schedule(arena, &course, session.sheets, nullptr);
  Pace pace = {};
  uint32_t open_count = UINT32_MAX;
  do {
    pace.is_stale |= sheet.open_count != open_count;
    open_count = sheet.open_count;
    write_at_pace(&pace, tell_progress, &session);
  } while (advance_schedule(schedule));
  session.is_over = true;
  tell_progress(&session);
  honour_interruption();

  Counts counts = count_results(&session);
  print_summary(arena, &session, counts);
  if (counts.not_run) return EXIT_CANNOT_GRADE;
  return has_cases && !counts.failed ? EXIT_SUCCESS : EXIT_FAILURE;
}
