// The line of progress is report.c's, and is drawn only on a terminal.
#include "grade/hunt/progress.h"

#include "grade/files.h"
#include "grade/report.h"
#include "grade/signals.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_PROGRESS = 80 };

void tell(const char *format, ...) {
  print_above_progress(&(Buffer){}, "");
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
  fflush(stdout);
}

void show_progress(const char *format, ...) {
  char line[LONGEST_PROGRESS];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  print_above_progress(&(Buffer){}, line);
}

Result *work_through(Arena *arena, const Options *options, uint32_t count, Work work, void *context,
                     const char *what) {
  Result *results = ARENA_ARRAY(arena, Result, count);
  Pool *pool = make_pool(arena, options->jobs, work, context);
  for (uint32_t given = 0, done = 0; done < count && !is_interrupted();) {
    show_progress("%u/%u %s", done, count, what);
    for (; given < count && pool_busy_count(pool) < options->jobs; given++)
      pool_give(pool, (Job){.position = given});
    Job job;
    Result result;
    if (!pool_take(pool, &job, &result)) continue;
    if (result.verdict == VERDICT_NOT_RUN) cannot_grade("%s", result.detail);
    results[job.position] = result;
    done++;
  }
  pool_stop(pool);
  tell("%s", "");
  honour_interruption();
  return results;
}
