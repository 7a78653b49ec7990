// sysy-grade, the autograder. From the top down:
//
//   one_compiler.c, class.c   the modes, which print and write the results
//   course.c                  prepares and checks what all submissions share
//   schedule.c, pool.c        give builds and cases to worker processes
//   grade.c, refusal.c        ask of a case what the mode wants
//   trial.c                   takes it through a toolchain's commands
//   sandbox.c, supervise.c    run one command, confined and under limits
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

int main(int count, char **arguments) {
  serve_inside_sandbox(count, arguments);
  Arena arena = {};
  Options options = parse_options(&arena, count, arguments);
  remove_old_results(&options);
  Cases cases = find_cases(&arena, options.paths, options.search);
  if (cases.count == 0)
    fputs("sysy-grade: found no case: no NAME.sy, NAME.c with NAME.out, or testfileN.txt\n",
          stderr);

  watch_signals();
  int status = (options.class_folder ? grade_class : grade_one_compiler)(&arena, &options, cases);
  if (fflush(stdout) != 0 || ferror(stdout)) cannot_grade("cannot write the results");
  options_free(&options);
  arena_free(&arena);
  return status;
}
