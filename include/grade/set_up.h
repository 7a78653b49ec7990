// Trying the assistant's set-up with sysyc in a student's place, so that a mistake in it is never
// taken for a student's.
#ifndef SYSYC_GRADE_SET_UP_H
#define SYSYC_GRADE_SET_UP_H

#include "grade/trial.h"

// Whether the options and the commands allow that.
bool is_set_up_checked(const Course *course);

// Takes a small program of each dialect through the link and run commands, and looks for the
// programs that the commands name. Gives up if that fails.
void check_set_up(Arena *arena, Course *course);

// For a trial that failed. If a name was not defined, and sysyc's output lacks it too, then it is
// missing from the course's library: the verdict becomes "not run".
void excuse_missing_symbol(Trial *trial);

#endif
