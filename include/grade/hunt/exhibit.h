// An exhibit is a reduced program taken through the student's compiler and through sysyc, with what
// each of them wrote.
#ifndef SYSYC_GRADE_HUNT_EXHIBIT_H
#define SYSYC_GRADE_HUNT_EXHIBIT_H

#include "grade/hunt/ledger.h"
#include "grade/hunt/listing.h"
#include "grade/hunt/rig.h"

typedef struct {
  const Failure *failure;
  Trial trial, control;
  Rows rows; // the two outputs side by side; none if they cannot be compared
  Difference difference;
} Exhibit;

// After an interruption, it has nothing but the failure. close_exhibit must follow.
Exhibit make_exhibit(Rig *rig, const Case *model, const Failure *failure);
void close_exhibit(Exhibit *exhibit);

// Whether the student's compiler got as far as writing some text.
bool has_code(const Exhibit *exhibit);

// ---- bug_report.c

// Appends the program, what it should print and what it does, and the code beside sysyc's. `folder`
// holds the program, or is null.
void write_bug_report(Buffer *out, const Exhibit *exhibit, const char *folder, Suspect suspect);

#endif
