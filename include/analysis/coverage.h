// Arrays that each round of a loop fills afresh before it uses them, so that nothing in them
// survives from one round to the next.
#ifndef SYSYC_ANALYSIS_COVERAGE_H
#define SYSYC_ANALYSIS_COVERAGE_H

#include "analysis/dependence.h"

// Builds the condition under which the first thing that a round does with this array is to fill
// the same box of it, and all its writes (with `reads_too`, all its accesses) stay in that box.
// The loop is the scope of `extents`, whose soundness the caller must add. Returns null if the
// loop is not of that shape.
Inst *build_is_refilled(Extents *extents, MemoryAnalysis *memory, Inst *root, bool reads_too);

// Lists the variables that the rounds of the test's scope are likely to use as scratch, takes them
// out of the test, and requires that they are refilled.
InstList find_scratch_arrays(DependenceTest *test);

#endif
