// mutation-test ROUNDS CURRENT FILE...
//
// Compiles ROUNDS mutants of each file, the same on every run. Each is first saved as CURRENT, so
// that after a crash it is there to look at.
#include "fuzz.h"

#include "support/source.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ROOM_TO_GROW = 1024, MOST_MUTATIONS = 3 };

[[noreturn]] static void fail(const char *path) {
  perror(path);
  exit(2);
}

static void save(const char *path, const char *text, size_t length) {
  FILE *file = fopen(path, "wb");
  if (!file || fwrite(text, 1, length, file) != length || fclose(file) != 0) fail(path);
}

// Returns how many of the mutants were valid programs.
static unsigned test_file(const char *path, unsigned rounds, const char *current) {
  Arena arena = {};
  int descriptor = open(path, O_RDONLY);
  const Source *source = descriptor < 0 ? nullptr : source_read(&arena, path, descriptor);
  if (!source) fail(path);
  close(descriptor);

  size_t capacity = source->length + ROOM_TO_GROW;
  char *text = arena_allocate(&arena, capacity);
  unsigned valid = 0;
  uint64_t seed = (uint64_t)source->length << 32;
  for (unsigned round = 0; round < rounds; round++) {
    size_t length = source->length;
    memcpy(text, source->text, length);
    for (unsigned i = 0; i <= round % MOST_MUTATIONS; i++)
      length = mutate(text, length, capacity, seed++);
    save(current, text, length);
    valid += exercise_compiler(text, length);
  }
  arena_free(&arena);
  return valid;
}

int main(int count, char **arguments) {
  if (count < 4) {
    fputs("usage: mutation-test ROUNDS CURRENT FILE...\n", stderr);
    return 2;
  }
  unsigned rounds = strtoul(arguments[1], nullptr, 10), valid = 0;
  for (int i = 3; i < count; i++) valid += test_file(arguments[i], rounds, arguments[2]);
  printf("%u mutants, %u valid\n", rounds * (count - 3), valid);
  return 0;
}
