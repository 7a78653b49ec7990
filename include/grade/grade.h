// Grading one case, in whichever mode the options ask for.
#ifndef SYSYC_GRADE_GRADE_H
#define SYSYC_GRADE_GRADE_H

#include "grade/trial.h"

Result grade_case(Worker *worker, const Case *test);

#endif
