// Each student has a file. Its first line is a digest of the settings and the submission; if that
// changes, the file starts afresh. Each record is a case's digest and a result, and the last wins.
#include "grade/journal.h"

#include "grade/files.h"
#include "grade/keep.h"
#include "support/map.h"
#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUILD_KEY = 1 };

// Keys are odd, for a Map, and small enough for take_number.
static uint64_t as_key(uint64_t digest) {
  return digest >> 8 | 1;
}

// Tools are large, so they are known by their sizes and times.
static uint64_t digest_tools(Arena *arena, uint64_t digest, Words words) {
  VECTOR_EACH (const char *, word, words) {
    const char *path = **word == '/' ? *word : find_program(arena, *word);
    struct stat status;
    if (path && *path == '/' && stat(path, &status) == 0 && S_ISREG(status.st_mode))
      digest =
          hash_combine(hash_combine(digest, (uint64_t)status.st_size), (uint64_t)status.st_mtime);
  }
  return digest;
}

static uint64_t digest_settings(Arena *arena, const Course *course) {
  const Options *options = course->options;
  uint64_t digest = digest_file(0, options->choice.runtime);
  VECTOR_EACH (const char *, option, options->decisive)
    digest = digest_text(digest, text_from(*option));
  VECTOR_EACH (Llvm, llvm, course->llvms) digest = hash_combine(digest, (uint64_t)llvm->version);
  Words tools = one_word(arena, options->grader);
  add_word(arena, &tools, options->choice.sysyc);
  add_words(arena, &tools, course->tested.compile);
  add_words(arena, &tools, course->tested.link[0]);
  add_words(arena, &tools, course->tested.run);
  add_words(arena, &tools, course->baseline.compile);
  add_words(arena, &tools, options->allowed);
  return digest_tools(arena, digest, tools);
}

static uint64_t digest_case(const Case *test) {
  const char *const files[] = {test->source, test->input, test->expected, test->errors};
  uint64_t digest =
      digest_text(test->must_be_refused * 2 + test->has_exit_status, text_from(test->flags));
  for (size_t i = 0; i < ARRAY_LENGTH(files); i++) digest = digest_file(digest, files[i]);
  return digest;
}

// The lock lasts as long as this process.
static void lock_folder(Arena *arena, const Journal *journal) {
  int descriptor =
      open(path_in(arena, journal->folder, ".lock"), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) cannot_grade("cannot write in '%s': %s", journal->folder, strerror(errno));
  if (lockf(descriptor, F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN))
    cannot_grade("another run is writing to '%s'", journal->course->options->results_folder);
}

Journal open_journal(Arena *arena, const Course *course) {
  Journal journal = {.course = course,
                     .folder = path_in(arena, course->options->results_folder, ".journal"),
                     .settings = digest_settings(arena, course),
                     .case_keys = ARENA_ARRAY(arena, uint64_t, course->cases.count)};
  make_folders(arena, journal.folder);
  lock_folder(arena, &journal);
  for (uint32_t i = 0; i < course->cases.count; i++)
    journal.case_keys[i] = as_key(digest_case(&course->cases.items[i]));
  return journal;
}

// Takes whole records off the text, and leaves one that a kill cut off.
static Map read_records(Arena *arena, Text *text) {
  Map records = {.arena = arena};
  for (Text rest = *text;; *text = rest) {
    Result *result = ARENA_NEW(arena, Result);
    long key = take_number(&rest);
    if (key < 0 || !take_prefix(&rest, " ") || !read_result(arena, &rest, result)) return records;
    map_put(&records, map_key_of_hash((uint64_t)key), result);
  }
}

static bool still_holds(Arena *arena, const Options *options, const Sheet *sheet, const Case *test,
                        const Result *result) {
  if (has_passed(result)) return true;
  if (options->reruns_failed) return false;
  return !options->keep_folder || result->verdict == VERDICT_NO_COMPILER ||
         kept_folder(arena, options, sheet->submission.name, test);
}

static void fill_sheet(Arena *arena, const Journal *journal, const Map *records, Sheet *sheet) {
  const Course *course = journal->course;
  const Result *build = map_get(records, map_key_of_hash(BUILD_KEY));
  for (uint32_t i = 0; i < course->cases.count; i++) {
    const Result *result = map_get(records, map_key_of_hash(journal->case_keys[i]));
    if (!result && build && !has_passed(build)) result = build;
    if (!result || sheet->results[i].verdict != VERDICT_UNFINISHED) continue;
    if (!still_holds(arena, course->options, sheet, &course->cases.items[i], result)) continue;
    settle(sheet, i, *result);
    sheet->recalled_count++;
  }
}

void recall_results(Arena *arena, const Journal *journal, Sheet *sheet) {
  const char *path = path_in(arena, journal->folder, sheet->submission.name);
  const char *handed_in = real_path(arena, sheet->submission.path);
  const char *heading =
      arena_format(arena, "%llu\n",
                   (unsigned long long)digest_tree(journal->settings, handed_in ? handed_in : ""));
  Buffer file = {};
  load_file(path, &file);
  Text rest = text_of(&file);
  bool is_usable = take_prefix(&rest, heading);
  if (is_usable) {
    Map records = read_records(arena, &rest);
    fill_sheet(arena, journal, &records, sheet);
    is_usable = truncate(path, (off_t)(file.length - rest.length)) == 0;
  }
  buffer_free(&file);
  if (!is_usable && !save_file(path, text_from(heading)))
    cannot_grade("cannot write '%s': %s", path, strerror(errno));
}

void record_result(const Journal *journal, const Sheet *sheet, uint32_t position,
                   const Result *result) {
  if (!has_passed(result) && !is_students_fault(result)) return;
  Buffer path = {}, record = {};
  buffer_format(&path, "%s/%s", journal->folder, sheet->submission.name);
  buffer_format(&record, "%llu ",
                position == THE_BUILD ? BUILD_KEY
                                      : (unsigned long long)journal->case_keys[position]);
  write_result(&record, result);
  int descriptor = open(buffer_text(&path), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (descriptor < 0 || !write_all(descriptor, record.bytes, record.length))
    cannot_grade("cannot write '%s': %s", buffer_text(&path), strerror(errno));
  close(descriptor);
  buffer_free(&path);
  buffer_free(&record);
}
