// Fuzzing: a target over the whole compiler, and a mutator that knows a little of SysY.
//
// libFuzzer drives them under `make fuzz`; mutation_test.c drives them from a fixed seed.
#ifndef SYSYC_TEST_FUZZ_H
#define SYSYC_TEST_FUZZ_H

#include <stddef.h>
#include <stdint.h>

// Compiles the text in every dialect, and takes it through the views, -O0 and -O2 in the first that
// accepts it. Aborts if the compiler breaks one of its promises. Returns whether it was accepted.
bool exercise_compiler(const char *text, size_t length);

// Makes one change to the text, in place, and returns its new length. Most changes keep the program
// valid, since only a valid one reaches the optimiser.
size_t mutate(char *text, size_t length, size_t capacity, uint64_t seed);

// The two functions that libFuzzer calls, and its own mutator.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

#endif
