// An endless series of programs on which all correct compilers agree. It starts with a tiny one on
// each topic of the rules, and goes on to ever larger mixtures between further tiny ones.
#ifndef SYSYC_GRADE_GENERATOR_GENERATE_H
#define SYSYC_GRADE_GENERATOR_GENERATE_H

#include "grade/sample/sample.h"

typedef struct Generator Generator;

Generator *make_generator(Arena *arena, const Dialect *dialect, Parts parts, uint64_t seed);

// How many programs it takes to have had each topic.
uint32_t topic_count(const Generator *generator);

typedef struct {
  const char *topic;
  Specimen specimen; // with no fault and no liberty
} Generated;

// Depends on nothing but the generator and the number, which counts from 0.
Generated generate(Arena *arena, const Generator *generator, uint64_t number);

#endif
