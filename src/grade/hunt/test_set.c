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
  if (!make_folders(arena, folder) || !list_folder(arena, folder, &names))
    cannot_grade("cannot make '%s': %s", folder, strerror(errno));
  VECTOR_EACH (const char *, name, names)
    if (strspn(*name, "0123456789") == (size_t)digits && (*name)[digits] == '_')
      refuse_to_replace(options, path_in(arena, folder, *name));
}

typedef struct {
  const Generator *generator;
  const char *folder;
  int digits;
} TestSet;

static Result write_one(Arena *arena, void *context, Job job) {
  const TestSet *set = context;
  Generated generated = generate(arena, set->generator, job.position);
  const char *stem = arena_format(arena, "%0*u_%s", set->digits, job.position + 1, generated.topic);
  write_specimen(arena, &generated.specimen, set->folder, stem, "");
  return make_result(VERDICT_PASSED, nullptr);
}

int write_generated_cases(Arena *arena, const Options *options) {
  enum { LEAST_DIGITS = 4 };
  const Dialect *dialect = dialect_in(options->dialect);
  uint32_t count = options->generated_count;
  TestSet set = {make_generator(arena, dialect, parts_of(dialect, options->without), options->seed),
                 without_final_slashes(arena, options->paths.items[0]),
                 snprintf(nullptr, 0, "%0*u", LEAST_DIGITS, count)};
  check_folder(arena, options, set.folder, set.digits);
  write_flags(arena, options, set.folder);
  work_through(arena, options, count, write_one, &set, "cases");
  tell("%u case%s written to %s\n", count, count == 1 ? "" : "s",
       printable_name(arena, set.folder));
  return EXIT_SUCCESS;
}
