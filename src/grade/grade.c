// What is asked of a case: that it prints what is expected, that it is refused, or, when expected
// files are being written, that it runs cleanly under sysyc's run-time checks.
#include "grade/grade.h"

#include "grade/compare.h"
#include "grade/files.h"

#include <errno.h>
#include <stdlib.h>

// A source marks the lines where errors are expected.
static const char ERROR_MARK[] = "// ERROR";

typedef bool (*Check)(Trial *trial, const Buffer *source);

static void list_marked_lines(Text source, Buffer *list) {
  for (size_t number = 1; source.length; number++)
    if (text_contains(take_line(&source), ERROR_MARK)) buffer_format(list, " %zu", number);
}

// Reads messages of the form "FILE:LINE:COLUMN: error: ...", which sysyc prints in order.
static void list_reported_lines(Text messages, const char *file, Buffer *list) {
  size_t length = strlen(file);
  for (long latest = 0; messages.length;) {
    Text line = take_line(&messages);
    if (!text_contains(line, ": error: ") || strncmp(line.bytes, file, length) != 0) continue;
    long number = strtol(line.bytes + length + 1, NULL, 10);
    if (number != latest) buffer_format(list, " %ld", number);
    latest = number;
  }
}

static bool check_error_lines(Trial *trial, const Buffer *source) {
  Buffer marked = {0}, reported = {0}, *messages = &trial->worker->run.errors;
  buffer_text(messages); // ends them with a NUL
  list_marked_lines(text_of(source), &marked);
  list_reported_lines(text_of(messages), trial->toolchain->preset->source_file, &reported);
  bool is_right = false;
  if (!reported.length)
    give_verdict(trial->result, VERDICT_WRONG_ERRORS, "no error in the source was reported: %s",
                 main_complaint(&trial->worker->arena, &trial->worker->run));
  else if (marked.length && strcmp(buffer_text(&marked), buffer_text(&reported)) != 0)
    give_verdict(trial->result, VERDICT_WRONG_ERRORS, "expected on lines%s, got on lines%s",
                 buffer_text(&marked), buffer_text(&reported));
  else
    is_right = true;
  buffer_free(&marked);
  buffer_free(&reported);
  return is_right;
}

// The list may come in BUAA_ERROR_FILE, or on either stream.
static bool check_error_list(Trial *trial, const Buffer *error_file) {
  const Run *run = &trial->worker->run;
  const Buffer *printed = run->errors.length ? &run->errors : &run->output;
  Buffer expected = {0};
  load_file(trial->test->errors, &expected);
  const char *difference = first_difference(&trial->worker->arena, text_of(&expected),
                                            text_of(error_file->length ? error_file : printed));
  buffer_free(&expected);
  return !difference || give_verdict(trial->result, VERDICT_WRONG_ERRORS, "%s", difference);
}

static bool check_refusal(Trial *trial, const Buffer *source) {
  if (!trial_compile(trial, trial->test->errors ? "--error-format=buaa" : NULL)) return false;
  Buffer error_file = {0};
  bool is_right = was_refused(trial, &error_file) ||
                  give_verdict(trial->result, VERDICT_NOT_REFUSED, "the compiler accepted it");
  if (is_right && trial->test->errors)
    is_right = check_error_list(trial, &error_file);
  else if (is_right && trial->toolchain->is_sysyc)
    is_right = check_error_lines(trial, source);
  buffer_free(&error_file);
  return is_right;
}

static bool check_behaviour(Trial *trial, const Buffer *source) {
  (void)source;
  Worker *worker = trial->worker;
  if (!trial_build_and_run(trial)) return false;
  trial->result->program_seconds = timed_seconds(&worker->run);
  return check_output(&worker->arena, trial->test, &worker->run, trial->result);
}

static bool write_expected(Trial *trial, const Buffer *source) {
  (void)source;
  if (!trial_build_and_run(trial)) return false;
  Buffer *output = &trial->worker->run.output;
  if (trial->test->has_exit_status) {
    if (output->length && output->bytes[output->length - 1] != '\n') buffer_char(output, '\n');
    buffer_format(output, "%d\n", trial->worker->run.code);
  }
  return replace_file(&trial->worker->arena, trial->test->expected, output) ||
         give_verdict(trial->result, VERDICT_BROKEN_CASE, "cannot write %s: %s",
                      basename(trial->test->expected), strerror(errno));
}

static Result hold_trial(Worker *worker, const Case *test, const Toolchain *toolchain,
                         const Buffer *source, Check check) {
  Result result = {0};
  Trial trial = {.worker = worker, .test = test, .toolchain = toolchain, .result = &result};
  if (trial_open(&trial, source) && check(&trial, source)) result.verdict = VERDICT_PASSED;
  trial_close(&trial);
  return result;
}

static void time_reference(Worker *worker, const Case *test, const Buffer *source, Result *result) {
  Result reference = hold_trial(worker, test, &worker->options->reference, source, check_behaviour);
  result->reference_seconds = reference.program_seconds;
  if (has_failed(&reference))
    give_verdict(result, VERDICT_BROKEN_CASE, "with sysyc as the reference: %s: %s",
                 verdict_name(reference.verdict), reference.detail);
}

static Result grade_source(Worker *worker, const Case *test, const Buffer *source) {
  const Options *options = worker->options;
  bool has_expected = is_regular_file(test->expected);
  bool must_be_refused =
      test->is_for_refusal || (!has_expected && text_contains(text_of(source), ERROR_MARK));
  Result result = {.verdict = VERDICT_SKIPPED};
  if (must_be_refused)
    return options->mode == MODE_GRADE
               ? hold_trial(worker, test, &options->tested, source, check_refusal)
               : result;
  if (options->mode == MODE_WRITE_EXPECTED)
    return has_expected && !options->overwrites
               ? result
               : hold_trial(worker, test, &options->tested, source, write_expected);
  if (!has_expected) {
    give_verdict(&result, VERDICT_BROKEN_CASE, "there is no %s; --write-expected makes it",
                 basename(test->expected));
    return result;
  }
  result = hold_trial(worker, test, &options->tested, source, check_behaviour);
  if (options->mode == MODE_TIMING && !has_failed(&result))
    time_reference(worker, test, source, &result);
  return result;
}

Result grade_case(Worker *worker, const Case *test) {
  double start = seconds_now();
  arena_reset(&worker->arena);
  Buffer source = {0};
  Result result = {0};
  if (load_file(test->source, &source))
    result = grade_source(worker, test, &source);
  else
    give_verdict(&result, VERDICT_BROKEN_CASE, "cannot read it: %s", strerror(errno));
  buffer_free(&source);
  result.seconds = seconds_now() - start;
  return result;
}
