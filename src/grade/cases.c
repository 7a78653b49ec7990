// Walks the folders, and asks of each file whether it is the source of a case. The other files of
// the case are then named after it.
#include "grade/cases.h"

#include "grade/files.h"

#include <errno.h>
#include <sys/stat.h>

typedef struct {
  Arena *arena;
  CaseSearch search;
  Cases cases;
  const char *root;
  Words open_folders; // real paths, by which a link to a folder above is known
} Finder;

static const char *existing(const char *path) {
  return is_regular_file(path) ? path : nullptr;
}

// Whether a folder on the path is called reject, or reject-something.
static bool is_in_reject_folder(const char *folder) {
  for (const char *name = folder; *name; name = strchr(name, '/') + 1)
    if (starts_with(name, "reject/") || starts_with(name, "reject-")) return true;
  return false;
}

static const char *flags_in(Arena *arena, const char *folder) {
  Buffer text = {};
  load_file(arena_format(arena, "%sFLAGS", folder), &text);
  const char *flags = text_copy(arena, significant_part(text_of(&text)));
  buffer_free(&text);
  return flags;
}

static bool has_error_mark(const char *path) {
  Buffer source = {};
  bool is_marked = load_file(path, &source) && text_contains(text_of(&source), ERROR_MARK);
  buffer_free(&source);
  return is_marked;
}

static void name_files_by_stem(Arena *arena, Case *found, const char *stem) {
  found->input = existing(arena_format(arena, "%s.in", stem));
  found->expected = arena_format(arena, "%s.out", stem);
  found->has_exit_status = true;
}

// `ending` is what follows "testfile" in the source's name.
static void name_numbered_files(Arena *arena, Case *found, const char *folder, const char *ending) {
  found->input = existing(arena_format(arena, "%sinput%s", folder, ending));
  found->expected = arena_format(arena, "%soutput%s", folder, ending);
  if (strcmp(ending, ".txt") != 0) return;
  if (!found->input) found->input = existing(arena_format(arena, "%sin.txt", folder));
  if (!existing(found->expected)) found->expected = arena_format(arena, "%sans.txt", folder);
}

static bool is_c_case(const Finder *finder, const Case *found, const char *stem) {
  if (existing(arena_format(finder->arena, "%s.sy", stem))) return false;
  return finder->search.takes_bare_c_files || found->must_be_refused || found->input ||
         existing(found->expected);
}

// The whole of .sysu.c is the suffix, unless the case's other files have .sysu in their names too.
static bool has_sysu_suffix(Arena *arena, const char *path) {
  static const char *const OTHERS[] = {"in", "out", "errors"};
  if (!ends_with(path, ".sysu.c")) return false;
  for (size_t i = 0; i < ARRAY_LENGTH(OTHERS); i++)
    if (existing(arena_format(arena, "%.*s%s", (int)strlen(path) - 1, path, OTHERS[i])))
      return false;
  return true;
}

static void consider(Finder *finder, const char *path, size_t size, bool is_named_by_user) {
  Arena *arena = finder->arena;
  const char *name = base_name(path), *suffix = strrchr(name, '.');
  if (!suffix) suffix = strchr(name, '\0');
  bool is_numbered = starts_with(name, "testfile") && strcmp(suffix, ".txt") == 0;
  bool is_c = strcmp(suffix, ".c") == 0;
  if (!is_numbered && !is_c && strcmp(suffix, ".sy") != 0) return;
  if (has_sysu_suffix(arena, path)) suffix -= strlen(".sysu");
  if (finder->search.filter && regexec(finder->search.filter, path, 0, nullptr, 0) != 0) return;

  const char *folder = arena_copy_text(arena, path, (size_t)(name - path));
  const char *stem = arena_copy_text(arena, path, (size_t)(suffix - path));
  Case found = {.source = path, .size = size, .root = finder->root};
  if (is_numbered)
    name_numbered_files(arena, &found, folder, name + strlen("testfile"));
  else
    name_files_by_stem(arena, &found, stem);
  found.errors = arena_format(arena, "%s.errors", stem);
  found.has_errors = is_regular_file(found.errors);
  found.must_be_refused = finder->search.refuses_all || found.has_errors ||
                          (is_in_reject_folder(folder) && !existing(found.expected));
  if (is_c && !is_named_by_user && !is_c_case(finder, &found, stem)) return;
  if (!existing(found.expected) && has_error_mark(path)) found.must_be_refused = true;
  found.flags = flags_in(arena, folder);
  VECTOR_PUSH(arena, finder->cases, found);
}

static void search_path(Finder *finder, const char *path, bool is_named_by_user) {
  Arena *arena = finder->arena;
  struct stat status;
  if (stat(path, &status) != 0 && (is_named_by_user || lstat(path, &status) != 0))
    cannot_grade("cannot read '%s': %s", path, strerror(errno));
  if (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode))
    consider(finder, path, (size_t)status.st_size, is_named_by_user);
  if (!S_ISDIR(status.st_mode)) return;

  const char *real = real_path(arena, path);
  Words names;
  if (!real || !list_folder(arena, path, &names))
    cannot_grade("cannot read '%s': %s", path, strerror(errno));
  if (has_word(finder->open_folders, real)) return;
  if (!is_named_by_user && has_word(names, ORIGIN_FILE) && has_word(names, REPEAT_SCRIPT)) return;
  add_word(arena, &finder->open_folders, real);
  VECTOR_EACH (const char *, name, names)
    if (**name != '.') search_path(finder, path_in(arena, path, *name), false);
  finder->open_folders.count--;
}

Cases find_cases(Arena *arena, Words paths, CaseSearch search) {
  Finder finder = {.arena = arena, .search = search};
  VECTOR_EACH (const char *, named, paths) {
    const char *plain = without_final_slashes(arena, *named);
    finder.root = is_folder(plain) ? plain : folder_of(arena, plain);
    search_path(&finder, plain, true);
  }
  return finder.cases;
}

bool has_own_folder(const Case *test) {
  return ends_with(test->source, "/testfile.txt");
}

const char *short_name(Arena *arena, const Case *test) {
  if (has_own_folder(test)) return base_name(real_path(arena, folder_of(arena, test->source)));
  const char *name = base_name(test->source);
  return arena_copy_text(arena, name, (size_t)(strrchr(name, '.') - name));
}

Case case_named(Arena *arena, const char *folder, const char *stem, const char *flags) {
  const char *path = path_in(arena, folder, stem);
  return (Case){.source = arena_format(arena, "%s.sy", path),
                .root = folder,
                .input = arena_format(arena, "%s.in", path),
                .expected = arena_format(arena, "%s.out", path),
                .has_exit_status = true,
                .errors = arena_format(arena, "%s.errors", path),
                .flags = flags};
}

Case make_up_case(Arena *arena, const char *flags, const char *source, const char *input,
                  const char *expected) {
  Case test = case_named(arena, make_scratch_folder(arena), "test", flags);
  test.size = strlen(source);
  save_or_give_up(test.source, text_from(source));
  save_or_give_up(test.input, text_from(input));
  save_or_give_up(test.expected, text_from(expected));
  return test;
}
