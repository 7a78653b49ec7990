// sysy-grade, the autograder: finds the cases, grades them in parallel, and reports.
#include "grade/files.h"
#include "grade/pool.h"
#include "grade/report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static void save_report(const Report *report, const char *path,
                        void (*write)(const Report *, Buffer *)) {
  if (!path) return;
  Buffer text = {0};
  write(report, &text);
  if (!save_file(path, &text)) cannot_grade("cannot write '%s': %s", path, strerror(errno));
  buffer_free(&text);
}

int main(int count, char **arguments) {
  Arena arena = {0};
  Options options = parse_options(&arena, count, arguments);
  Cases cases = find_cases(&arena, options.paths, options.search);
  if (cases.count == 0)
    fputs("sysy-grade: found no case: no NAME.sy, NAME.c with NAME.out, or testfileN.txt\n",
          stderr);

  Report report = report_start(&arena, &options, cases);
  grade_all(&options, cases, report_result, &report);
  report_finish(&report);
  save_report(&report, options.junit_path, write_junit);
  save_report(&report, options.gradescope_path, write_gradescope);
  if (fflush(stdout) != 0 || ferror(stdout)) cannot_grade("cannot write the results");

  if (options.search.filter) regfree((regex_t *)options.search.filter);
  arena_free(&arena);
  return cases.count == 0 || report.failed > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
