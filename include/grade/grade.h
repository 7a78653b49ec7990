// Grading one case, in whichever mode the options ask for.
#ifndef SYSYC_GRADE_GRADE_H
#define SYSYC_GRADE_GRADE_H

#include "grade/submission.h"

// In timing mode, the baseline is timed too unless `baseline_seconds` is above 0. The submission
// remembers what was found out about its compiler.
Result grade_case(Arena *arena, const Course *course, Submission *submission, const Case *test,
                  double baseline_seconds);

#endif
