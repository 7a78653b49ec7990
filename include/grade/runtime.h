// Making the library that programs are linked with, from sysyc's or the course's own, in the forms
// that the commands ask for.
#ifndef SYSYC_GRADE_RUNTIME_H
#define SYSYC_GRADE_RUNTIME_H

#include "grade/course.h"

// Gives up if a tool fails.
Runtime make_runtime(Arena *arena, const Course *course, const char *case_flags);

// The paths that a confined command needs in order to link with the course's runtimes.
Words files_of_runtimes(Arena *arena, const Course *course);

#endif
