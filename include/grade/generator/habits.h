// Other ways to write a program that has been laid out. None changes what it means.
#ifndef SYSYC_GRADE_GENERATOR_HABITS_H
#define SYSYC_GRADE_GENERATOR_HABITS_H

#include "grade/sample/traits.h"

// With other blanks, line ends or comments between its tokens, as the seed chooses.
const char *in_some_style(Arena *arena, const char *source, Parts parts, uint64_t seed);

// As SYSU hands it to a compiler: with a line marker, prototypes, and the library's link names.
const char *as_preprocessed(Arena *arena, const Dialect *dialect, const char *source);

#endif
