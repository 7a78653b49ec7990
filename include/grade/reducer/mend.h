// A real test may read a variable that it never set, or run for minutes. It cannot be reduced as it
// stands, but something very like it may have no fault and fail all the same.
#ifndef SYSYC_GRADE_REDUCER_MEND_H
#define SYSYC_GRADE_REDUCER_MEND_H

#include "grade/reducer/reduce.h"

// Forms of the specimen that have no fault, the most faithful first.
Specimens mended_forms(Arena *arena, const Dialect *dialect, const Specimen *specimen,
                       Patience patience);

#endif
