// The journal of a class: every result as it comes, so that a later run grades only what is new.
#ifndef SYSYC_GRADE_JOURNAL_H
#define SYSYC_GRADE_JOURNAL_H

#include "grade/sheet.h"

typedef struct {
  const Course *course;
  const char *folder;
  uint64_t settings;   // a digest of the options and the tools
  uint64_t *case_keys; // a digest of each case's files
} Journal;

// In the folder of results.
Journal open_journal(Arena *arena, const Course *course);

// Fills the sheet with the results that still hold. It must come before the sheet's first record.
void recall_results(Arena *arena, const Journal *journal, Sheet *sheet);

// In place of a case's position.
#define THE_BUILD UINT32_MAX

// What is no student's doing is not recorded, and so is tried again.
void record_result(const Journal *journal, const Sheet *sheet, uint32_t position,
                   const Result *result);

#endif
