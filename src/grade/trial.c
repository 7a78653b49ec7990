// Runs a toolchain's commands one after another, and turns each way of failing into its verdict.
#include "grade/trial.h"

#include "grade/compare.h"
#include "grade/files.h"

#include <errno.h>

enum { MIB = 1 << 20, SHOWN_OF_ERROR_FILE = 60 };

void worker_free(Worker *worker) {
  arena_free(&worker->arena);
  run_free(&worker->run);
  buffer_free(&worker->runtime);
  buffer_free(&worker->runtime_flags);
}

const char *trial_path(const Trial *trial, const char *name) {
  return arena_format(&trial->worker->arena, "%s/%s", trial->folder, name);
}

static bool put_file(Trial *trial, const char *name, const Buffer *contents) {
  return save_file(trial_path(trial, name), contents) ||
         give_verdict(trial->result, VERDICT_NOT_RUN, "cannot write %s: %s", name, strerror(errno));
}

// The flags that tell sysyc the case's dialect. The folder's own come last, and so they win.
static Words dialect_flags(const Trial *trial) {
  Arena *arena = &trial->worker->arena;
  Words flags = {0};
  add_words(arena, &flags, trial->worker->options->dialect);
  add_words(arena, &flags, split_words(arena, trial->test->flags));
  return flags;
}

// `who` names the command in messages.
static bool run_to_its_end(Trial *trial, const char *who, Words template, Words flags,
                           const char *input, Verdict for_crash) {
  Worker *worker = trial->worker;
  const Limits limits = worker->options->limits;
  Words command = fill_template(&worker->arena, template, (Placeholder[]){{"{flags}", flags}, {0}});
  supervise(worker->supervisor, command, trial->folder, input, limits, &worker->run);

  Result *result = trial->result;
  int code = worker->run.code;
  switch (worker->run.ending) {
  case END_EXITED: return true;
  case END_SIGNALLED:
    return give_verdict(result, for_crash, "%s was killed by signal %d (%s)", who, code,
                        strsignal(code));
  case END_NOT_STARTED:
    return give_verdict(result, for_crash, "%s could not be started: %s", who, strerror(code));
  case END_TIME_LIMIT:
    return give_verdict(result, VERDICT_TIME_OUT, "%s ran for more than %g s", who, limits.seconds);
  case END_MEMORY_LIMIT:
    return give_verdict(result, VERDICT_MEMORY_LIMIT, "%s used more than %g MiB", who,
                        (double)limits.memory_bytes / MIB);
  case END_OUTPUT_LIMIT:
    return give_verdict(result, VERDICT_OUTPUT_LIMIT, "%s wrote more than %g MiB", who,
                        (double)limits.output_bytes / MIB);
  case END_INTERRUPTED: break;
  }
  return give_verdict(result, VERDICT_NOT_RUN, "the grader was interrupted");
}

static bool blame_latest_command(Trial *trial, Verdict verdict) {
  const Run *run = &trial->worker->run;
  const char *complaint = main_complaint(&trial->worker->arena, run);
  if (*complaint) return give_verdict(trial->result, verdict, "%s", complaint);
  return give_verdict(trial->result, verdict, "exit status %d, and no message", run->code);
}

// Runs a command that must succeed, if there is one.
static bool run_tool(Trial *trial, const char *who, Words template, Words flags,
                     Verdict for_failure) {
  if (!template.count) return true;
  return run_to_its_end(trial, who, template, flags, NULL, for_failure) &&
         (run_succeeded(&trial->worker->run) || blame_latest_command(trial, for_failure));
}

static bool provide_runtime(Trial *trial) {
  Worker *worker = trial->worker;
  const char *name = trial->toolchain->preset->runtime_file;
  if (worker->runtime.length && !strcmp(buffer_text(&worker->runtime_flags), trial->test->flags))
    return put_file(trial, name, &worker->runtime);

  worker->runtime.length = worker->runtime_flags.length = 0;
  buffer_string(&worker->runtime_flags, trial->test->flags);
  const Toolchain *toolchain = trial->toolchain;
  return run_tool(trial, "sysyc", toolchain->write_runtime, dialect_flags(trial),
                  VERDICT_NOT_RUN) &&
         run_tool(trial, "clang", toolchain->compile_runtime, (Words){0}, VERDICT_NOT_RUN) &&
         load_file(trial_path(trial, name), &worker->runtime);
}

bool trial_open(Trial *trial, const Buffer *source) {
  trial->folder = make_scratch_folder(&trial->worker->arena);
  if (trial->toolchain->write_runtime.count && !provide_runtime(trial)) return false;
  return put_file(trial, trial->toolchain->preset->source_file, source);
}

void trial_close(Trial *trial) {
  remove_folder(trial->folder);
}

bool trial_compile(Trial *trial, const char *extra_flag) {
  Arena *arena = &trial->worker->arena;
  Words flags = {0};
  add_words(arena, &flags, trial->toolchain->flags);
  if (trial->toolchain->is_sysyc) {
    add_words(arena, &flags, dialect_flags(trial));
    if (extra_flag) add_word(arena, &flags, extra_flag);
  }
  return run_to_its_end(trial, "the compiler", trial->toolchain->compile, flags, NULL,
                        VERDICT_COMPILER_CRASH);
}

bool was_refused(const Trial *trial, Buffer *error_file) {
  load_file(trial_path(trial, BUAA_ERROR_FILE), error_file);
  return trial->worker->run.code != 0 || error_file->length > 0;
}

static bool check_compiled(Trial *trial) {
  Buffer errors = {0};
  bool is_refused = was_refused(trial, &errors);
  Text rest = text_of(&errors);
  const char *first_error = printable(&trial->worker->arena, take_line(&rest), SHOWN_OF_ERROR_FILE);
  buffer_free(&errors);
  if (is_refused && *first_error)
    return give_verdict(trial->result, VERDICT_COMPILE_ERROR, BUAA_ERROR_FILE ": %s", first_error);
  if (is_refused) return blame_latest_command(trial, VERDICT_COMPILE_ERROR);

  const char *output = trial->toolchain->preset->output_file;
  return !trial->toolchain->needs_output || is_regular_file(trial_path(trial, output)) ||
         give_verdict(trial->result, VERDICT_COMPILE_ERROR, "the compiler wrote no %s", output);
}

// lli's own failures are exit statuses too, so they are known by their messages. A SysY program
// writes nothing like these on standard error.
static bool has_runner_complained(const Trial *trial) {
  Worker *worker = trial->worker;
  const char *runner = basename(trial->toolchain->run.items[0]);
  const char *const signs[] = {arena_format(&worker->arena, "%s: ", runner), "Bad module"};
  for (size_t i = 0; i < ARRAY_LENGTH(signs) && worker->run.code != 0; i++)
    if (text_contains(text_of(&worker->run.errors), signs[i])) return true;
  return false;
}

bool trial_build_and_run(Trial *trial) {
  const Toolchain *toolchain = trial->toolchain;
  if (!trial_compile(trial, NULL) || !check_compiled(trial) ||
      !run_tool(trial, "the linker", toolchain->link, toolchain->flags,
                toolchain->preset->for_bad_output) ||
      !run_to_its_end(trial, "the program", toolchain->run, toolchain->flags, trial->test->input,
                      VERDICT_CRASH))
    return false;
  if (has_runner_complained(trial))
    return blame_latest_command(trial, toolchain->preset->for_bad_output);
  if (text_contains(text_of(&trial->worker->run.errors), ": runtime error: "))
    return blame_latest_command(trial, VERDICT_UNDEFINED);
  return true;
}
