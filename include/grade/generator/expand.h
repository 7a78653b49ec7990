// Turns a grammar and a seed into one program and its inputs.
#ifndef SYSYC_GRADE_GENERATOR_EXPAND_H
#define SYSYC_GRADE_GENERATOR_EXPAND_H

#include "grade/generator/grammar.h"
#include "grade/sample/sample.h"

// Expands the rule `program`. A setting, NAME=TEXT, takes the place of the rule NAME. If the rules
// ask for several inputs, an empty line stands between two.
Sample expand_program(Arena *arena, const Grammar *grammar, uint64_t seed, Texts settings);

#endif
