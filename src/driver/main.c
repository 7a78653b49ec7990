// The sysyc command: reads the options and the source, calls the pipeline, and puts its result
// where the call wants it.
#include "driver/ablate.h"
#include "driver/files.h"
#include "driver/pipeline.h"
#include "driver/run.h"
#include "driver/stack.h"
#include "opt/optimiser.h"
#include "support/version.h"

enum { STATUS_SUCCESS = 0, STATUS_FAILURE = 1, STATUS_WRONG_CALL = 2, STATUS_BUG = 3 };

typedef struct {
  Compilation compilation;
  Outcome outcome;
  int status; // of the program, if it was run
} Job;

static int status_of(bool has_succeeded) {
  return has_succeeded ? STATUS_SUCCESS : STATUS_FAILURE;
}

static void write_pass_list(Buffer *out) {
  for (uint32_t i = 0; pass_description(i); i++)
    buffer_format(out, "%-20s %s\n", pass_description(i)->name, pass_description(i)->summary);
}

// The calls that have no source.
static int write_fixed_text(const Options *options) {
  Buffer text = {};
  const char *path = "-";
  switch (options->action) {
  case ACTION_HELP: write_help(&text); break;
  case ACTION_VERSION: buffer_string(&text, "sysyc " SYSYC_VERSION "\n"); break;
  case ACTION_LIST_PASSES: write_pass_list(&text); break;
  default:
    write_llvm_runtime(&(LlvmSettings){.dialect = options->language.dialect,
                                       .target = options->target,
                                       .has_opaque_pointers = options->has_opaque_pointers},
                       &text);
    path = options->output;
  }
  bool is_written = write_file(path, &text, FILE_PLAIN);
  buffer_free(&text);
  return status_of(is_written);
}

// BUAA's grader looks for both files, so the one that this run does not write must go.
static void write_course_errors(Compilation *compilation) {
  Buffer letters = {};
  compilation->diagnostics.settings.format = DIAGNOSTICS_BUAA;
  diagnostics_render(&compilation->diagnostics, &letters);
  if (write_file(COURSE_ERROR_FILE, &letters, FILE_PLAIN))
    remove_file(compilation->options->output);
  buffer_free(&letters);
}

static bool deliver(const Compilation *compilation) {
  const Options *options = compilation->options;
  if (options->emit == EMIT_NOTHING) return true;
  FileKind kind = options->emit == EMIT_EXE ? FILE_EXECUTABLE : FILE_PLAIN;
  return write_file(options->output, &compilation->output, kind) &&
         (options->action != ACTION_COURSE || remove_file(COURSE_ERROR_FILE));
}

static bool has_program_to_run(const Job *job) {
  return job->outcome == OUTCOME_DONE && job->compilation.options->action == ACTION_RUN;
}

static void run_job(void *argument) {
  Job *job = argument;
  job->outcome = compile(&job->compilation);
  if (!has_program_to_run(job)) return;
  job->status = job->compilation.options->ablates ? status_of(ablate(&job->compilation))
                                                  : run_program(&job->compilation);
}

static int compile_file(Arena *arena, const Options *options) {
  if (!spares_input(options->output, options->input)) return STATUS_FAILURE;
  VECTOR_EACH (const char *, library, options->libraries)
    if (!spares_input(options->output, *library)) return STATUS_FAILURE;
  if (options->action == ACTION_COURSE && !spares_input(COURSE_ERROR_FILE, options->input))
    return STATUS_FAILURE;
  Source *source = read_source(arena, options->input);
  if (!source) return STATUS_FAILURE;

  Job job = {.compilation = {.arena = arena, .options = options, .source = source, .log = stderr}};
  call_on_deep_stack(run_job, &job);
  if (job.outcome == OUTCOME_REFUSED && options->action == ACTION_COURSE)
    write_course_errors(&job.compilation);
  if (!has_program_to_run(&job))
    job.status = status_of(job.outcome == OUTCOME_DONE && deliver(&job.compilation));
  buffer_free(&job.compilation.output);
  return job.outcome == OUTCOME_BUG ? STATUS_BUG : job.status;
}

int main(int count, char **arguments) {
  Arena arena = {}; // lasts as long as the process
  Options options;
  if (!parse_options(&arena, count, arguments, &options)) return STATUS_WRONG_CALL;
  if (options.action >= ACTION_HELP || options.emit == EMIT_RUNTIME)
    return write_fixed_text(&options);
  return compile_file(&arena, &options);
}
