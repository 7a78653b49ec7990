// What is asked of a case: that it prints what is expected, that it is refused, or, when expected
// files are being written, that a trusted compiler gets through it.
#include "grade/grade.h"

#include "grade/compare.h"
#include "grade/files.h"
#include "grade/keep.h"
#include "grade/set_up.h"
#include "grade/signals.h"
#include "support/clock.h"

#include <errno.h>
#include <math.h>

// On success, the detail is the file's path.
static void write_file(Trial *trial, const char *path, Text contents) {
  const char *name = printable_name(trial->arena, path);
  if (replace_file(trial->arena, path, contents))
    trial->result = make_result(VERDICT_PASSED, name);
  else
    give_verdict(trial, VERDICT_BROKEN_CASE, "cannot write %s: %s", name, strerror(errno));
}

// A list like BUAA's, whose lines start with a number, shows that the case was meant to be wrong.
// Other messages are more likely about a slip in it.
static bool has_listed_errors(const Trial *trial) {
  Text reasons = reasons_given(trial);
  return trial->course->options->reference && was_refused(trial) &&
         !is_regular_file(trial->test->expected) &&
         (trial->error_file.length || take_number(&reasons) >= 0);
}

static void write_expected(Trial *trial, Acceptance *acceptance) {
  if (!trial_compile(trial, nullptr)) return;
  if (trial->test->must_be_refused || has_listed_errors(trial)) {
    if (check_refused(trial, acceptance))
      write_file(trial, trial->test->errors, reasons_given(trial));
  } else if (trial_link_and_run(trial)) {
    Buffer expected = {};
    write_as_expected(&expected, trial->test, text_of(&trial->run.output), trial->run.code);
    write_file(trial, trial->test->expected, text_of(&expected));
    buffer_free(&expected);
  }
}

static void time_baseline(Trial *trial) {
  const Course *course = trial->course;
  Trial baseline = trial_open(trial->arena, course, &course->baseline, trial->test);
  if (trial_check_behaviour(&baseline))
    trial->result.baseline_seconds = fmax(baseline.result.program_seconds, 1e-6);
  else
    give_verdict(trial, VERDICT_NOT_RUN, "the baseline fails: %s",
                 describe_result(trial->arena, &baseline.result));
  trial_close(&baseline);
}

Result grade_case(Arena *arena, const Course *course, Submission *submission, const Case *test,
                  double baseline_seconds) {
  double start = seconds_now();
  const Options *options = course->options;
  Toolchain toolchain = toolchain_of(arena, course, submission);
  Trial trial = trial_open(arena, course, &toolchain, test);
  if (options->mode == MODE_WRITE_EXPECTED)
    write_expected(&trial, &submission->acceptance);
  else if (test->must_be_refused)
    check_refusal(&trial, &submission->acceptance);
  else if (!trial_check_behaviour(&trial))
    excuse_missing_symbol(&trial);
  else if (baseline_seconds > 0)
    trial.result.baseline_seconds = baseline_seconds;
  else if (options->mode == MODE_TIMING)
    time_baseline(&trial);
  trial.result.seconds = seconds_now() - start;
  if (options->keep_folder && !is_interrupted()) update_kept_files(&trial, submission);
  trial_close(&trial);
  return trial.result;
}
