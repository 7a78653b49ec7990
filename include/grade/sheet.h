// A submission's sheet: its result for each case, and the marks that follow from them.
#ifndef SYSYC_GRADE_SHEET_H
#define SYSYC_GRADE_SHEET_H

#include "grade/submission.h"

typedef struct {
  Submission submission;
  Result *results;         // for each case of the course
  uint32_t open_count;     // of those that are unfinished
  uint32_t recalled_count; // of those that an earlier run gave
} Sheet;

typedef VECTOR(Sheet) Sheets;

// With the results that are foregone.
Sheet make_sheet(Arena *arena, const Course *course, Submission submission);

// Fills in a result that was unfinished.
void settle(Sheet *sheet, uint32_t position, Result result);

// The first result with that verdict, or null.
const Result *find_verdict(const Course *course, const Sheet *sheet, Verdict verdict);

// A case that is skipped or broken counts for nobody.
bool is_counted(const Result *result);

typedef struct {
  uint32_t passed, counted;
  double points, most_points; // of 100 for all groups together
  // A case is unfinished or could not be run, so `points` is only what is certain so far.
  bool is_open;
} Mark;

typedef struct {
  Mark *groups;
  Mark total;
} Marks;

// A group earns the share of its cases that pass. In timing mode, that is multiplied by the
// geometric mean of their speed scores.
Marks marks_of(Arena *arena, const Course *course, const Sheet *sheet);

#endif
