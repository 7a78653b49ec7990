// --stage: grading the files that BUAA's course asks of a lexer, a parser and a table of symbols.
//
// A compiler's answer is its file, or its list of errors. The right one is the course's, where a
// case has such a file, and otherwise sysyc's.
#ifndef SYSYC_GRADE_STAGE_H
#define SYSYC_GRADE_STAGE_H

#include "grade/trial.h"

// Makes the course's file the expected one of each case that has it. Gives up at a case that is not
// in one of BUAA's dialects.
void find_stage_files(Arena *arena, const Options *options, Cases cases);

// Compiles and compares. A case with errors that only a later stage could find is skipped.
bool trial_check_stage(Trial *trial);

// After that, or after trial_compile.
Text answer_given(const Trial *trial);

#endif
