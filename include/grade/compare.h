// Comparing what a program prints with what a case expects.
#ifndef SYSYC_GRADE_COMPARE_H
#define SYSYC_GRADE_COMPARE_H

#include "grade/cases.h"
#include "grade/result.h"
#include "grade/supervise.h"

// Says where the texts first differ, or returns null. Line ends, trailing blanks, blank lines at
// the end and a byte order mark do not count.
const char *first_difference(Arena *arena, Text expected, Text actual);

// The number of that line, from 1; or 0.
size_t first_differing_line(Text expected, Text actual);

// Appends the text without what does not count.
void write_significant(Buffer *out, Text text);

// Appends a program's output and exit status, as the case's expected file would hold them.
void write_as_expected(Buffer *out, const Case *test, Text output, int status);

// Why no program could be judged by the case's expected file, or null.
const char *fault_of_expected(Arena *arena, const Case *test);

// Compares a program's output and exit status with that file.
Result check_output(Arena *arena, const Case *test, const Run *run);

// The time between the program's timers, or that of the whole run if it used none.
double timed_seconds(const Run *run);

#endif
