// The two functions that libFuzzer calls.
#include "fuzz.h"

// One mutation in this many is libFuzzer's own, which seldom leaves a valid program.
enum { BLIND_MUTATION_PERIOD = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  exercise_compiler((const char *)data, size);
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  if (seed % BLIND_MUTATION_PERIOD == 0) return LLVMFuzzerMutate(data, size, capacity);
  return mutate((char *)data, size, capacity, seed);
}
