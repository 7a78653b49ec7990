// Grading many cases at once.
#ifndef SYSYC_GRADE_POOL_H
#define SYSYC_GRADE_POOL_H

#include "grade/options.h"

// Is told each result as it comes, in no fixed order.
typedef void (*OnResult)(void *observer, uint32_t position, const Result *result);

// Tells of every case once. After Ctrl-C it clears up and ends the process by that signal.
void grade_all(const Options *options, Cases cases, OnResult on_result, void *observer);

#endif
