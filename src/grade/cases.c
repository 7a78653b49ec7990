// Walks the folders with fts, and asks of each file whether it is the source of a case. The other
// files of the case are then named after it.
#include "grade/cases.h"

#include "grade/files.h"

#include <errno.h>
#include <fts.h>

typedef struct {
  Arena *arena;
  CaseSearch search;
  Cases cases;
} Finder;

static const char *existing(const char *path) {
  return is_regular_file(path) ? path : NULL;
}

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

// Whether a folder on the path is called reject, or reject-something.
static bool is_in_reject_folder(const char *folder) {
  for (const char *name = folder; *name; name = strchr(name, '/') + 1)
    if (starts_with(name, "reject/") || starts_with(name, "reject-")) return true;
  return false;
}

static const char *flags_in(Arena *arena, const char *folder) {
  static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
  Buffer text = {0};
  load_file(arena_format(arena, "%sFLAGS", folder), &text);
  const char *flags = arena_copy_text(arena, buffer_text(&text), text.length);
  buffer_free(&text);
  return starts_with(flags, BYTE_ORDER_MARK) ? flags + strlen(BYTE_ORDER_MARK) : flags;
}

static void name_files_by_stem(Arena *arena, Case *found, const char *stem) {
  found->input = existing(arena_format(arena, "%s.in", stem));
  found->expected = arena_format(arena, "%s.out", stem);
  found->errors = existing(arena_format(arena, "%s.errors", stem));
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
  return finder->search.takes_bare_c_files || found->is_for_refusal || found->input ||
         existing(found->expected);
}

static void consider(Finder *finder, const char *path, bool is_named_by_user) {
  Arena *arena = finder->arena;
  const char *name = basename(path), *suffix = strrchr(name, '.');
  if (!suffix) suffix = strchr(name, '\0');
  bool is_numbered = starts_with(name, "testfile") && strcmp(suffix, ".txt") == 0;
  bool is_c = strcmp(suffix, ".c") == 0;
  if (!is_numbered && !is_c && strcmp(suffix, ".sy") != 0) return;
  if (finder->search.filter && regexec(finder->search.filter, path, 0, NULL, 0) != 0) return;

  const char *folder = arena_copy_text(arena, path, (size_t)(name - path));
  const char *stem = arena_copy_text(arena, path, (size_t)(suffix - path));
  Case found = {.source = arena_copy_text(arena, path, strlen(path))};
  if (is_numbered)
    name_numbered_files(arena, &found, folder, name + strlen("testfile"));
  else
    name_files_by_stem(arena, &found, stem);
  found.is_for_refusal = finder->search.refuses_all || found.errors ||
                         (is_in_reject_folder(folder) && !existing(found.expected));
  if (is_c && !is_named_by_user && !is_c_case(finder, &found, stem)) return;
  found.flags = flags_in(arena, folder);
  VECTOR_PUSH(arena, finder->cases, found);
}

static int compare_names(const FTSENT **left, const FTSENT **right) {
  return strverscmp((*left)->fts_name, (*right)->fts_name);
}

static void search_path(Finder *finder, const char *path) {
  char *roots[] = {(char *)path, NULL};
  FTS *walk = fts_open(roots, FTS_LOGICAL, compare_names);
  if (!walk) cannot_grade("cannot read '%s': %s", path, strerror(errno));
  for (FTSENT *entry; (entry = fts_read(walk));) {
    int kind = entry->fts_info;
    if (entry->fts_level > FTS_ROOTLEVEL && entry->fts_name[0] == '.')
      fts_set(walk, entry, FTS_SKIP);
    else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
      cannot_grade("cannot read '%s': %s", entry->fts_path, strerror(entry->fts_errno));
    else if (kind == FTS_F || kind == FTS_SLNONE)
      consider(finder, entry->fts_path, entry->fts_level == FTS_ROOTLEVEL);
  }
  fts_close(walk);
}

Cases find_cases(Arena *arena, Words paths, CaseSearch search) {
  Finder finder = {.arena = arena, .search = search};
  VECTOR_EACH (const char *, path, paths) search_path(&finder, *path);
  return finder.cases;
}
