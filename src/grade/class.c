// A class: each student's feedback is written as soon as it is complete, and the marks and the page
// are kept current.
#include "grade/files.h"
#include "grade/modes.h"
#include "grade/report.h"
#include "grade/result_files.h"
#include "grade/schedule.h"
#include "grade/signals.h"
#include "support/clock.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
  Arena *arena;
  const Course *course;
  Sheets sheets;
  bool *is_told; // for each sheet
  const char *marks_path, *page_path;
  double start;
  uint64_t open_at_start; // cases, of all sheets
  Pace pace;
  bool is_over;
} Cohort;

static const char *feedback_path(const Cohort *cohort, const Sheet *sheet) {
  return arena_format(cohort->arena, "%s/%s.txt", cohort->course->options->results_folder,
                      sheet->submission.name);
}

static uint64_t count_open_cases(Sheets sheets) {
  uint64_t count = 0;
  VECTOR_EACH (Sheet, sheet, sheets) count += sheet->open_count;
  return count;
}

static void write_files(void *context) {
  const Cohort *cohort = context;
  publish(cohort->marks_path, write_marks_csv, cohort->course, cohort->sheets, cohort->is_over);
  publish(cohort->page_path, write_class_page, cohort->course, cohort->sheets, cohort->is_over);
  publish(cohort->course->options->timings_path, write_timings_csv, cohort->course, cohort->sheets,
          cohort->is_over);
}

static void tell_student(const Cohort *cohort, Arena *arena, Buffer *out, const Sheet *sheet) {
  static const Verdict WORTH_A_WORD[] = {VERDICT_NOT_RUN, VERDICT_NO_COMPILER, VERDICT_CUT_SHORT};
  const Course *course = cohort->course;
  Buffer feedback = {};
  write_feedback(arena, &feedback, course, sheet);
  publish_file(feedback_path(cohort, sheet), &feedback);

  Mark total = marks_of(arena, course, sheet).total;
  buffer_format(out, "%s: %s", printable_name(arena, sheet->submission.name),
                total.is_open ? "no mark" : arena_format(arena, "%.2f", total.points));
  for (size_t i = 0; i < ARRAY_LENGTH(WORTH_A_WORD); i++) {
    const Result *result = find_verdict(course, sheet, WORTH_A_WORD[i]);
    if (result) buffer_format(out, " (%s)", headline_of(arena, result));
  }
  buffer_char(out, '\n');
  for (uint32_t i = 0; i < course->cases.count && course->options->is_verbose; i++)
    write_case(arena, out, course, &course->cases.items[i], &sheet->results[i]);
}

static const char *time_left(const Cohort *cohort, Arena *arena) {
  uint64_t open = count_open_cases(cohort->sheets), done = cohort->open_at_start - open;
  if (!done) return "";
  double seconds = ceil((seconds_now() - cohort->start) * (double)open / (double)done);
  return arena_format(arena, ", about %.0f:%02.0f left", floor(seconds / 60), fmod(seconds, 60));
}

static void tell_progress(Cohort *cohort) {
  Arena arena = {};
  Buffer text = {};
  uint32_t told_count = 0;
  for (uint32_t i = 0; i < cohort->sheets.count; i++) {
    if (!cohort->is_told[i] && !cohort->sheets.items[i].open_count) {
      tell_student(cohort, &arena, &text, &cohort->sheets.items[i]);
      cohort->is_told[i] = cohort->pace.is_stale = true;
    }
    told_count += cohort->is_told[i];
  }
  print_above_progress(&text, cohort->is_over
                                  ? ""
                                  : arena_format(&arena, "%u/%u students%s", told_count,
                                                 cohort->sheets.count, time_left(cohort, &arena)));
  buffer_free(&text);
  arena_free(&arena);
  if (cohort->is_over) cohort->pace = (Pace){.is_stale = true};
  write_at_pace(&cohort->pace, write_files, cohort);
}

// Returns the exit status.
static int print_summary(const Cohort *cohort) {
  const Course *course = cohort->course;
  uint32_t marked = 0, unbuilt = 0, recalled = 0;
  VECTOR_EACH (Sheet, sheet, cohort->sheets) {
    marked += !marks_of(cohort->arena, course, sheet).total.is_open;
    unbuilt += find_verdict(course, sheet, VERDICT_NO_COMPILER) != nullptr;
    recalled += sheet->recalled_count;
  }
  if (recalled)
    printf("%u results stand from an earlier run; --rerun-failed tries the failures again\n",
           recalled);
  if (unbuilt == cohort->sheets.count && unbuilt > 1)
    puts("no submission has a compiler: check --build, --compiler and --allow against a log in the "
         "feedback");
  if (count_open_cases(cohort->sheets))
    puts("the time limit is up; the same command goes on from here");
  printf("%u of %u students marked: %s, %s\n", marked, cohort->sheets.count, cohort->marks_path,
         cohort->page_path);
  return marked == cohort->sheets.count ? EXIT_SUCCESS : EXIT_CANNOT_GRADE;
}

// Better to hear of them now than after an hour of grading.
static void require_sound_cases(Arena *arena, const Course *course) {
  Buffer broken = {};
  bool has_work = false;
  for (uint32_t i = 0; i < course->cases.count; i++) {
    has_work |= is_counted(&course->foregone[i]);
    if (course->foregone[i].verdict == VERDICT_BROKEN_CASE)
      write_case(arena, &broken, course, &course->cases.items[i], &course->foregone[i]);
  }
  const char *list = finish_text(arena, &broken);
  if (*list)
    cannot_grade("some cases are broken, so nothing was graded:\n%.*s", (int)strlen(list) - 1,
                 list);
  if (!has_work) cannot_grade("there is no case to grade");
}

int grade_class(Arena *arena, const Options *options, Cases cases) {
  Submissions submissions = find_submissions(arena, options);
  const char *const folders[] = {options->results_folder, options->keep_folder};
  for (size_t i = 0; i < ARRAY_LENGTH(folders); i++)
    if (folders[i] && !make_folders(arena, folders[i]))
      cannot_grade("cannot make '%s': %s", folders[i], strerror(errno));
  Words paths = {};
  VECTOR_EACH (Submission, submission, submissions) add_word(arena, &paths, submission->path);
  Course course = prepare_course(arena, options, cases, paths);
  require_sound_cases(arena, &course);

  Journal journal = open_journal(arena, &course);
  Cohort cohort = {.arena = arena,
                   .course = &course,
                   .is_told = ARENA_ARRAY(arena, bool, submissions.count),
                   .marks_path = path_in(arena, options->results_folder, "marks.csv"),
                   .page_path = path_in(arena, options->results_folder, "index.html"),
                   .pace = {.is_stale = true}};
  VECTOR_EACH (Submission, submission, submissions) {
    Sheet sheet = make_sheet(arena, &course, *submission);
    recall_results(arena, &journal, &sheet);
    if (sheet.open_count) unlink(feedback_path(&cohort, &sheet));
    VECTOR_PUSH(arena, cohort.sheets, sheet);
    honour_interruption();
  }
  cohort.start = seconds_now();
  cohort.open_at_start = count_open_cases(cohort.sheets);
  Schedule *schedule = start_schedule(arena, &course, cohort.sheets, &journal);
  do tell_progress(&cohort);
  while (advance_schedule(schedule));
  cohort.is_over = true;
  tell_progress(&cohort);
  honour_interruption();
  return print_summary(&cohort);
}
