// A hunt takes failures to their bugs: it reduces each that is not explained yet, and reports each
// new bug as it is found.
#ifndef SYSYC_GRADE_HUNT_HUNT_H
#define SYSYC_GRADE_HUNT_HUNT_H

#include "grade/hunt/ledger.h"
#include "grade/hunt/progress.h"
#include "grade/hunt/rig.h"
#include "grade/sheet.h"

typedef struct {
  Arena *arena;
  const Course *course;
  const Submission *submission;
  Rig *rig;
  Ledger ledger;
} Hunt;

// A failure to be followed up.
typedef struct {
  const char *name;
  const Case *model; // see rig.h
  Failure failure;
  const char *folder; // where its files are kept; or null
} Lead;

Hunt start_hunt(Arena *arena, const Course *course, const Submission *submission);

// Reduces the failure, leaves the result in the lead's folder, and prints the report if the bug is
// a new one. Returns null if the failure does not come again. After an interruption, the best so
// far stands for the bug.
Bug *follow_lead(Hunt *hunt, const Lead *lead);

// ---- failures.c

// Reads and examines a case. One that cannot be read has a fault.
Specimen examine_case(Arena *arena, const Dialect *dialect, const Case *test, Patience patience);

// --reduce, once the sheet is full.
void reduce_failures(Arena *arena, const Course *course, const Sheet *sheet);

#endif
