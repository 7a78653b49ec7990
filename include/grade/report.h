// Telling results in words, on the terminal and in a student's feedback.
#ifndef SYSYC_GRADE_REPORT_H
#define SYSYC_GRADE_REPORT_H

#include "grade/sheet.h"

// Appends the lines for a case, if it has failed or the mode or --verbose asks for them.
void write_case(Arena *arena, Buffer *out, const Course *course, const Case *test,
                const Result *result);

// Appends the failures grouped by cause, each with its smallest cases first, if there are several.
void write_causes(Arena *arena, Buffer *out, const Course *course, const Sheet *sheet,
                  bool shows_hidden);

// Appends a line for each group, and the total.
void write_marks(Arena *arena, Buffer *out, const Course *course, const Sheet *sheet,
                 bool shows_hidden);

// Appends the whole of a student's feedback, which has nothing of a hidden case.
void write_feedback(Arena *arena, Buffer *out, const Course *course, const Sheet *sheet);

// Prints the buffer and empties it, and then redraws the line of progress if standard error is a
// terminal. An empty line removes it.
void print_above_progress(Buffer *text, const char *progress);

#endif
