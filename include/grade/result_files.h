// Results in the formats of other tools. An unfinished case counts as failed, so that each file is
// whole at any moment.
#ifndef SYSYC_GRADE_RESULT_FILES_H
#define SYSYC_GRADE_RESULT_FILES_H

#include "grade/sheet.h"

// Both reach students, so a hidden case has a number for a name, and a bare verdict.
void write_junit(Arena *arena, Buffer *out, const Course *course, Sheets sheets);
void write_gradescope(Arena *arena, Buffer *out, const Course *course, Sheets sheets);

// A mark that is open is left empty.
void write_marks_csv(Arena *arena, Buffer *out, const Course *course, Sheets sheets);

void write_timings_csv(Arena *arena, Buffer *out, const Course *course, Sheets sheets);

// One self-contained page about a class, for its staff.
void write_class_page(Arena *arena, Buffer *out, const Course *course, Sheets sheets);

typedef void (*Format)(Arena *arena, Buffer *out, const Course *course, Sheets sheets);

// Does nothing if the path is null. What cannot be replaced, such as a pipe, is written only if
// this is the last time.
void publish(const char *path, Format format, const Course *course, Sheets sheets, bool is_last);

#endif
