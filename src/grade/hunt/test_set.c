// --generate: the fuzzer's programs, as a folder of cases.
#include "grade/files.h"
#include "grade/generator/generate.h"
#include "grade/hunt/hunt.h"
#include "grade/modes.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static void refuse_to_replace(const Options *options, const char *path) {
  if (!options->overwrites) cannot_grade("'%s' exists; --overwrite replaces it", path);
}

// The folder's other cases may depend on what its file says.
static void write_flags(Arena *arena, const Options *options, const char *folder) {
  const char *path = path_in(arena, folder, "FLAGS");
  Buffer text = {};
  load_file(path, &text);
  const Dialect *stated = dialect_in(split_words(arena, finish_text(arena, &text)));
  const Dialect *wanted = dialect_in(options->dialect);
  if (stated == wanted) return;
  if (is_regular_file(path)) refuse_to_replace(options, path);
  save_or_give_up(path, text_from(arena_format(arena, "--std=%s\n", wanted->name)));
}

// Its cases' names start with a number and an underscore.
static void check_folder(Arena *arena, const Options *options, const char *folder, int digits) {
  Words names;
  if (!make_folder(arena, folder) || !list_folder(arena, folder, &names))
    cannot_grade("cannot make '%s': %s", folder, strerror(errno));
  VECTOR_EACH (const char *, name, names)
    if (strspn(*name, "0123456789") == (size_t)digits && (*name)[digits] == '_')
      refuse_to_replace(options, path_in(arena, folder, *name));
}

int write_generated_cases(Arena *arena, const Options *options) {
  enum { LEAST_DIGITS = 4 };
  const char *folder = without_final_slashes(arena, options->paths.items[0]);
  const Dialect *dialect = dialect_in(options->dialect);
  unsigned long long count = options->generated_count;
  int digits = snprintf(nullptr, 0, "%0*llu", LEAST_DIGITS, count);
  check_folder(arena, options, folder, digits);
  write_flags(arena, options, folder);
  const Generator *generator =
      make_generator(arena, dialect, parts_of(dialect, options->without), options->seed);
  Arena scratch = {};
  for (unsigned long long i = 0; i < count; i++) {
    show_progress("%llu/%llu cases", i, count);
    arena_reset(&scratch);
    Generated generated = generate(&scratch, generator, i);
    const char *stem = arena_format(&scratch, "%0*llu_%s", digits, i + 1, generated.topic);
    write_specimen(&scratch, &generated.specimen, folder, stem, "");
  }
  arena_free(&scratch);
  tell("%llu case%s written to %s\n", count, count == 1 ? "" : "s", printable_name(arena, folder));
  return EXIT_SUCCESS;
}
