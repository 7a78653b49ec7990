// Reading what compilers and programs print, and comparing it with what a case expects.
#ifndef SYSYC_GRADE_COMPARE_H
#define SYSYC_GRADE_COMPARE_H

#include "grade/cases.h"
#include "grade/result.h"
#include "grade/supervise.h"

typedef struct {
  const char *bytes;
  size_t length;
} Text;

Text text_of(const Buffer *buffer);
bool text_contains(Text text, const char *part);

// Takes the first line off the text, and returns it without its end (LF, CRLF or CR) and blanks
// before that. Past the last line, all lines are empty.
Text take_line(Text *text);

// The start of the text, with control characters and stray bytes spelled as \xNN, so that it is
// safe on a terminal.
const char *printable(Arena *arena, Text text, size_t most_characters);

// The line of a tool's complaints that best says what is wrong; "" if it said nothing.
const char *main_complaint(Arena *arena, const Run *run);

// Says where the texts first differ, or returns NULL. Line ends, trailing blanks, blank lines at
// the end and a byte order mark do not count.
const char *first_difference(Arena *arena, Text expected, Text actual);

// Compares a program's output and exit status with the case's expected file.
bool check_output(Arena *arena, const Case *test, const Run *run, Result *result);

// The time in the program's last TOTAL line, or that of the whole run if it printed none.
double timed_seconds(const Run *run);

#endif
