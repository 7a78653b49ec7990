// Judging a case that must be refused.
#ifndef SYSYC_GRADE_REFUSAL_H
#define SYSYC_GRADE_REFUSAL_H

#include "grade/trial.h"

// Whether a compiler accepts any valid program. One that refuses everything has found no error.
typedef enum { ACCEPTANCE_UNKNOWN, ACCEPTS_SOME, ACCEPTS_NONE } Acceptance;

// Puts the verdict in the trial's result. `acceptance` is found out when first needed, and can be
// passed again for the same compiler.
void check_refusal(Trial *trial, Acceptance *acceptance);

// After trial_compile: fails unless the compiler refused the source, and accepts a valid one.
bool check_refused(Trial *trial, Acceptance *acceptance);

#endif
