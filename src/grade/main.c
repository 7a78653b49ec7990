// sysy-grade, the autograder. From the top down:
//
//   one_compiler.c, class.c       the modes, which print and write the results
//   course.c                      prepares and checks what all submissions share
//   schedule.c, pool.c            give builds and cases to worker processes
//   grade.c, refusal.c, stage.c   ask of a case what the mode wants
//   trial.c                       takes it through a toolchain's commands
//   sandbox.c, supervise.c        run one command, confined and under limits
//
// Finding the bug behind a failure has folders of its own:
//
//   hunt/        --reduce, --fuzz, --generate and --coverage, and the report on a bug
//   reducer/     cuts a program down
//   generator/   writes programs from rules
//   sample/      checks and runs one in this process, with sysyc's own code
#include "driver/stack.h"
#include "grade/files.h"
#include "grade/modes.h"
#include "grade/sandbox.h"
#include "grade/signals.h"

#include <stdio.h>
#include <unistd.h>

// If this run cannot grade, the marks of the last must not pass for its own.
static void remove_old_results(const Options *options) {
  const char *const paths[] = {options->junit_path, options->gradescope_path};
  for (size_t i = 0; i < ARRAY_LENGTH(paths); i++)
    if (paths[i] && is_replaceable(paths[i])) unlink(paths[i]);
}

static int do_job(Arena *arena, const Options *options) {
  watch_signals();
  if (options->mode == MODE_GENERATE) return write_generated_cases(arena, options);
  if (options->mode == MODE_FUZZ) return fuzz_one_compiler(arena, options);
  Cases cases = find_cases(arena, options->paths, options->search);
  if (cases.count == 0)
    fputs("sysy-grade: found no case: no NAME.sy, NAME.c with NAME.out, or testfileN.txt\n",
          stderr);
  if (options->mode == MODE_COVERAGE) return report_coverage(arena, options, cases);
  return (options->class_folder ? grade_class : grade_one_compiler)(arena, options, cases);
}

typedef struct {
  Arena arena;
  Options options;
  int status;
} Call;

static void answer(void *argument) {
  Call *call = argument;
  call->status = do_job(&call->arena, &call->options);
}

int main(int count, char **arguments) {
  serve_inside_sandbox(count, arguments);
  Call call = {};
  call.options = parse_grader_options(&call.arena, count, arguments);
  remove_old_results(&call.options);
  // Examining a program recurses as deeply as it nests.
  if (call.options.reduces || call.options.choice.stage || call.options.mode == MODE_COVERAGE)
    call_on_deep_stack(answer, &call);
  else
    answer(&call);
  bool is_written = fflush(stdout) == 0 && !ferror(stdout);
  honour_interruption();
  if (!is_written) cannot_grade("cannot write the results");
  options_free(&call.options);
  arena_free(&call.arena);
  return call.status;
}
