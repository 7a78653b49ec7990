// random-program SEED NAME [RULE=TEXT]... FILE...: writes the random SysY program NAME.sy and its
// inputs NAME.in. The same seed and rules always give the same bytes.
#include "expand.h"
#include "layout.h"

#include <stdlib.h>

enum { FIRST_RULES = 3 };

static FILE *create(Arena *arena, const char *name, const char *suffix) {
  const char *path = arena_format(arena, "%s%s", name, suffix);
  FILE *file = fopen(path, "w");
  if (!file) grammar_fault("cannot write", path);
  return file;
}

int main(int count, char **arguments) {
  if (count <= FIRST_RULES) {
    fputs("usage: random-program SEED NAME [RULE=TEXT]... FILE...\n", stderr);
    return 2;
  }
  Arena arena = {};
  Grammar grammar = {.arena = &arena};
  Texts settings = {};
  for (int i = FIRST_RULES; i < count; i++) {
    if (arguments[i][strspn(arguments[i], NAME_LETTERS)] == '=')
      VECTOR_PUSH(&arena, settings, arguments[i]);
    else
      grammar_read(&grammar, arguments[i]);
  }

  Buffer source = {}, inputs = {};
  expand_program(&grammar, strtoull(arguments[1], nullptr, 10), settings, &source, &inputs);

  FILE *source_file = create(&arena, arguments[2], ".sy");
  FILE *input_file = create(&arena, arguments[2], ".in");
  write_laid_out(source_file, buffer_text(&source));
  fputs(buffer_text(&inputs), input_file);
  bool has_failed = fclose(source_file) != 0;
  has_failed |= fclose(input_file) != 0;

  buffer_free(&source);
  buffer_free(&inputs);
  arena_free(&arena);
  return has_failed;
}
