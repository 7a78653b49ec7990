// Telling the results: on the terminal as they come, and in files for other tools at the end.
#ifndef SYSYC_GRADE_REPORT_H
#define SYSYC_GRADE_REPORT_H

#include "grade/options.h"

typedef struct {
  Arena *arena;
  const Options *options;
  Cases cases;
  Result *results; // for each case, like `is_known`
  bool *is_known;
  uint32_t printed_count, passed, failed, skipped;
  bool shows_progress;
  double start;
} Report;

Report report_start(Arena *arena, const Options *options, Cases cases);

// An OnResult for the pool. Lines are printed in the order of the cases.
void report_result(void *observer, uint32_t position, const Result *result);

// Prints the closing line.
void report_finish(const Report *report);

void write_junit(const Report *report, Buffer *out);
void write_gradescope(const Report *report, Buffer *out);

#endif
