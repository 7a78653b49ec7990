// respell SPELLING FILE: prints the program with its plainly counted loops written another way.
#include "frontend/frontend.h"
#include "spellings.h"
#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static const Respelling *spelling_named(const char *name) {
  for (uint32_t i = 0; i < spelling_count; i++)
    if (strcmp(spellings[i].name, name) == 0) return &spellings[i];
  return nullptr;
}

static bool complain(const char *subject, const char *problem) {
  fprintf(stderr, "respell: %s: %s\n", subject, problem);
  return false;
}

static bool respell_file(Arena *arena, const Respelling *spelling, const char *path, Buffer *text) {
  int descriptor = open(path, O_RDONLY);
  Source *source = descriptor < 0 ? nullptr : source_read(arena, path, descriptor);
  if (!source) return complain(path, strerror(errno));
  if (strstr(source->text, ADDED_PREFIX))
    return complain(path, "names that start with " ADDED_PREFIX " are kept for respelling");

  Diagnostics diagnostics = {.arena = arena, .source = source, .settings.no_warnings = true};
  const Program *program = frontend_analyse(arena, (Language){.dialect = dialects}, &diagnostics);
  if (!program) {
    diagnostics_render(&diagnostics, text);
    fputs(buffer_text(text), stderr);
    return false;
  }
  write_respelt(arena, program, spelling, text);
  return write_all(STDOUT_FILENO, text->bytes, text->length) ||
         complain("standard output", strerror(errno));
}

int main(int count, char **arguments) {
  if (count == 2 && strcmp(arguments[1], "--list") == 0) {
    for (uint32_t i = 0; i < spelling_count; i++) puts(spellings[i].name);
    return 0;
  }
  const Respelling *spelling = count == 3 ? spelling_named(arguments[1]) : nullptr;
  if (!spelling) {
    fputs("usage: respell SPELLING FILE\n       respell --list   names the spellings\n", stderr);
    return 2;
  }
  Arena arena = {};
  Buffer text = {};
  bool is_done = respell_file(&arena, spelling, arguments[2], &text);
  buffer_free(&text);
  arena_free(&arena);
  return !is_done;
}
