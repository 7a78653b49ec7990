// What was handed in is never written to. Archives are opened by unzip and tar, confined like a
// build.
#include "grade/submission.h"

#include "grade/complaint.h"
#include "grade/files.h"

#include <errno.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

// A course site may put a student's archive in a folder, and that archive may hold a folder.
enum { MOST_WRAPPINGS = 4 };

// unzip exits with 1 after a mere warning. An archive from Windows has no execute bits.
#define UNZIP "{ unzip -qo -P '' \"$0\" || [ $? = 1 ]; } && rm \"$0\" && chmod -R u+rwx ."
#define UNTAR "tar -xof \"$0\" && rm \"$0\" && chmod -R u+rwX ."

typedef struct {
  const char *suffix;
  const char *tool, *script; // null for a kind that cannot be opened
} Archive;

static const Archive ARCHIVES[] = {
    {".zip", "unzip", UNZIP},   {".tar.gz", "tar", UNTAR},  {".tgz", "tar", UNTAR},
    {".tar", "tar", UNTAR},     {".tar.bz2", "tar", UNTAR}, {".tar.xz", "tar", UNTAR},
    {".rar", nullptr, nullptr}, {".7z", nullptr, nullptr},
};

static const Archive *archive_kind(const char *path) {
  size_t length = strlen(path);
  for (size_t i = 0; i < ARRAY_LENGTH(ARCHIVES) && is_regular_file(path); i++) {
    size_t suffix_length = strlen(ARCHIVES[i].suffix);
    if (length > suffix_length &&
        strcasecmp(path + length - suffix_length, ARCHIVES[i].suffix) == 0)
      return &ARCHIVES[i];
  }
  return nullptr;
}

// The names in a folder, without what file managers and archivers leave there.
static bool list_contents(Arena *arena, const char *folder, Words *contents) {
  Words names;
  *contents = (Words){};
  if (!list_folder(arena, folder, &names)) return false;
  VECTOR_EACH (const char *, name, names)
    if (**name != '.' && strcmp(*name, "__MACOSX") != 0) add_word(arena, contents, *name);
  return true;
}

// ---- Finding them.

static bool is_same_place(Arena *arena, const char *path, const char *other) {
  const char *real = real_path(arena, path),
             *other_real = other ? real_path(arena, other) : nullptr;
  return real && other_real && strcmp(real, other_real) == 0;
}

static bool is_graders_folder(Arena *arena, const Options *options, const char *path) {
  VECTOR_EACH (const char *, tests, options->paths)
    if (is_same_place(arena, path, *tests)) return true;
  return is_same_place(arena, path, options->results_folder) ||
         is_same_place(arena, path, options->keep_folder);
}

// An archive keeps its suffix where another submission has the name without it.
static const char *student_name(Arena *arena, Submissions earlier, Words files, const char *file,
                                const Archive *archive) {
  if (!archive) return file;
  const char *name = arena_copy_text(arena, file, strlen(file) - strlen(archive->suffix));
  VECTOR_EACH (Submission, other, earlier)
    if (strcmp(other->name, name) == 0) return file;
  return has_word(files, name) ? file : name;
}

Submissions find_submissions(Arena *arena, const Options *options) {
  Submissions found = {};
  Words files;
  if (!list_contents(arena, options->class_folder, &files))
    cannot_grade("cannot read '%s': %s", options->class_folder, strerror(errno));
  VECTOR_EACH (const char *, file, files) {
    const char *path = path_in(arena, options->class_folder, *file);
    const Archive *archive = archive_kind(path);
    if (is_graders_folder(arena, options, path)) continue;
    if (!archive && !is_folder(path)) {
      fprintf(stderr, "sysy-grade: passing over %s, which is no folder or archive\n",
              printable_name(arena, path));
      continue;
    }
    if (archive && archive->tool) require_program(arena, archive->tool);
    Submission submission = {
        .name = student_name(arena, found, files, *file, archive),
        .path = path,
        .folder = arena_format(arena, "%s/submission%u", scratch_root(), found.count)};
    VECTOR_PUSH(arena, found, submission);
  }
  if (!found.count) cannot_grade("'%s' holds no folder, .zip or .tar.gz", options->class_folder);
  return found;
}

// ---- Building one.

// `argument` is the script's $0.
static Result run_script(Arena *arena, const Course *course, const char *folder, const char *who,
                         const char *script, const char *argument) {
  Launch launch = {.folder = folder, .limits = course->options->limits};
  launch.limits.seconds = course->options->build_seconds;
  ADD_WORDS(arena, &launch.command, "/bin/sh", "-c", script, argument);
  Run run = {};
  supervise_in(course->sandbox, nullptr, launch, &run);
  Result result = run.ending == END_EXITED
                      ? make_result(VERDICT_NO_COMPILER,
                                    arena_format(arena, "%s failed with status %d", who, run.code))
                      : result_of_ending(arena, &run, who, launch.limits, VERDICT_NO_COMPILER);
  if (is_students_fault(&result))
    result = make_result(VERDICT_NO_COMPILER,
                         arena_format(arena, "%s\n%s", result.detail, abridged_log(arena, &run)));
  if (run_succeeded(&run)) result = make_result(VERDICT_PASSED, nullptr);
  run_free(&run);
  return result;
}

// Before a folder, as in "cd src", "make -C src", "cmake -S src" and "java -cp src".
static bool takes_folder(const char *word) {
  return text_starts_with_any(text_from(word), (const char *[]){"cd", "-C", "-S", "-c", nullptr});
}

// Whether a command expects a folder of that name, as "javac src/Main.java" expects "src".
static bool expects_folder(Arena *arena, const char *command, const char *name) {
  Words words = rough_shell_words(arena, command ? command : "");
  for (uint32_t i = 0; i < words.count; i++) {
    Text word = text_from(words.items[i]);
    if (!take_prefix(&word, "{here}/")) take_prefix(&word, "./");
    if (take_prefix(&word, name) &&
        (word.length ? word.bytes[0] == '/' : i > 0 && takes_folder(words.items[i - 1])))
      return true;
  }
  return false;
}

static Result cannot_copy(Arena *arena) {
  return make_result(VERDICT_NOT_RUN,
                     arena_format(arena, "cannot copy the submission: %s", strerror(errno)));
}

// While the folder holds one archive or one folder and nothing else, what is inside takes its
// place.
static Result unwrap(Arena *arena, const Course *course, const char *folder) {
  const Options *options = course->options;
  Words contents;
  for (int i = 0;
       i < MOST_WRAPPINGS && list_contents(arena, folder, &contents) && contents.count == 1; i++) {
    const char *name = contents.items[0], *path = path_in(arena, folder, name);
    const char *real = real_path(arena, path), *aside = arena_format(arena, "%s.inner", folder);
    if (!real || strcmp(real, path) != 0) break; // a link
    const Archive *archive = archive_kind(path);
    if (archive && !archive->script)
      return make_result(VERDICT_NO_COMPILER,
                         arena_format(arena,
                                      "a %s file cannot be opened; hand in a .zip or a .tar.gz",
                                      archive->suffix));
    if (archive) {
      Result result = run_script(arena, course, folder, "unpacking", archive->script,
                                 path_in(arena, ".", name));
      if (!has_passed(&result)) return result;
    } else if (!is_folder(path) || expects_folder(arena, options->build, name) ||
               expects_folder(arena, options->choice.compiler, name) ||
               expects_folder(arena, options->choice.compile, name)) {
      break;
    } else {
      if (rename(path, aside) != 0) return cannot_copy(arena);
      remove_tree(folder);
      if (rename(aside, folder) != 0) return cannot_copy(arena);
    }
  }
  return make_result(VERDICT_PASSED, nullptr);
}

static Result unpack(Arena *arena, const Course *course, const Submission *submission) {
  const char *path = real_path(arena, submission->path), *folder = submission->folder;
  bool is_copied =
      path &&
      (is_folder(path) ? copy_tree(path, folder)
                       : make_folders(arena, folder) &&
                             copy_file(path, path_in(arena, folder, base_name(submission->path))));
  return is_copied ? unwrap(arena, course, folder) : cannot_copy(arena);
}

Toolchain toolchain_of(Arena *arena, const Course *course, const Submission *submission) {
  Toolchain toolchain = course->tested;
  if (toolchain.is_sysyc || course->options->reference) return toolchain;
  toolchain.home = submission->folder;
  place_compiler(arena, &toolchain, submission->folder, submission->path != nullptr);
  return toolchain;
}

Result build_submission(Arena *arena, const Course *course, const Submission *submission) {
  Result result =
      submission->path ? unpack(arena, course, submission) : make_result(VERDICT_PASSED, nullptr);
  const char *build = course->options->build;
  if (build && has_passed(&result))
    result = run_script(arena, course, submission->folder, "the build", build, "sh");
  if (!has_passed(&result)) return result;
  const char *fault =
      fault_of_program(arena, toolchain_of(arena, course, submission).compile.items[0],
                       course->tested.compile.items[0]);
  return fault ? make_result(VERDICT_NO_COMPILER, fault) : result;
}
