// random-program SEED NAME RULES...: writes the random SysY program NAME.sy and its input NAME.in.
// The same seed and rules always give the same bytes.
#include "expand.h"
#include "layout.h"

#include <stdlib.h>

enum { FIRST_RULE_FILE = 3 };

static FILE *create(Arena *arena, const char *name, const char *suffix) {
  const char *path = arena_format(arena, "%s%s", name, suffix);
  FILE *file = fopen(path, "w");
  if (!file) grammar_fault("cannot write", path);
  return file;
}

int main(int count, char **arguments) {
  if (count <= FIRST_RULE_FILE) {
    fputs("usage: random-program SEED NAME RULES...\n", stderr);
    return 2;
  }
  Arena arena = {0};
  Grammar grammar = {.arena = &arena};
  for (int i = FIRST_RULE_FILE; i < count; i++) grammar_read(&grammar, arguments[i]);

  Buffer source = {0}, input = {0};
  expand_program(&grammar, strtoull(arguments[1], NULL, 10), &source, &input);

  FILE *source_file = create(&arena, arguments[2], ".sy");
  FILE *input_file = create(&arena, arguments[2], ".in");
  write_laid_out(source_file, buffer_text(&source));
  fputs(buffer_text(&input), input_file);
  bool has_failed = fclose(source_file) != 0;
  has_failed |= fclose(input_file) != 0;

  buffer_free(&source);
  buffer_free(&input);
  arena_free(&arena);
  return has_failed;
}
