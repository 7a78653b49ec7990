// random-program SEED NAME [RULE=TEXT]... FILE...: runs sysy-grade's generator on the rules in the
// files, and writes NAME.sy and its inputs NAME.in. A seed and its rules always give the same
// bytes.
#include "grade/files.h"
#include "grade/generator/expand.h"

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_RULES = 3 };

static void read_rules(Grammar *grammar, const char *path) {
  Buffer text = {};
  if (!load_file(path, &text)) grammar_fault("cannot read", path);
  grammar_read(grammar, finish_text(grammar->arena, &text));
}

static void write_file(const char *path, const char *contents) {
  if (!save_file(path, text_from(contents))) grammar_fault("cannot write", path);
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
      read_rules(&grammar, arguments[i]);
  }
  Sample sample = expand_program(&arena, &grammar, strtoull(arguments[1], nullptr, 10), settings);
  write_file(arena_format(&arena, "%s.sy", arguments[2]), sample.source);
  write_file(arena_format(&arena, "%s.in", arguments[2]), sample.input);
  arena_free(&arena);
  return 0;
}
