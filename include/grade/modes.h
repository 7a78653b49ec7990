// The things that sysy-grade can be asked to do. Each returns the exit status.
#ifndef SYSYC_GRADE_MODES_H
#define SYSYC_GRADE_MODES_H

#include "grade/options.h"

// Grades sysyc or one student's compiler, times it, or writes expected files.
int grade_one_compiler(Arena *arena, const Options *options, Cases cases);

int grade_class(Arena *arena, const Options *options, Cases cases);

int report_coverage(Arena *arena, const Options *options, Cases cases);

int fuzz_one_compiler(Arena *arena, const Options *options);
int write_generated_cases(Arena *arena, const Options *options);

#endif
