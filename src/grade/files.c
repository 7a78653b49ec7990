// A compiler under test may leave anything in its folder, such as a named pipe where its output
// should be, so nothing here waits on a file or follows a link out of a folder.
#include "grade/files.h"

#include "support/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_SIZE = 1 << 16 };

void cannot_grade(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("sysy-grade: error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(EXIT_CANNOT_GRADE);
}

// ---- Paths.

const char *base_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *folder_of(Arena *arena, const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? arena_copy_text(arena, path, slash == path ? 1 : (size_t)(slash - path)) : ".";
}

const char *without_final_slashes(Arena *arena, const char *path) {
  size_t length = strlen(path);
  while (length > 1 && path[length - 1] == '/') length--;
  return arena_copy_text(arena, path, length);
}

const char *path_in(Arena *arena, const char *folder, const char *name) {
  return arena_format(arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
}

const char *absolute_path(Arena *arena, const char *path) {
  char here[PATH_MAX];
  if (path[0] == '/') return path;
  if (!getcwd(here, sizeof here))
    cannot_grade("cannot tell the current folder: %s", strerror(errno));
  while (starts_with(path, "./")) path += 2;
  return strcmp(path, ".") == 0 ? arena_format(arena, "%s", here) : path_in(arena, here, path);
}

const char *real_path(Arena *arena, const char *path) {
  char real[PATH_MAX];
  return realpath(path, real) ? arena_format(arena, "%s", real) : nullptr;
}

bool lies_within(const char *path, const char *folder) {
  if (!starts_with(path, folder)) return false;
  char next = path[strlen(folder)];
  return next == '\0' || next == '/' || ends_with(folder, "/");
}

bool is_regular_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// ---- Files.

static int open_regular_file(const char *path, int flags, struct stat *status) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | flags);
  if (descriptor < 0 || (fstat(descriptor, status) == 0 && S_ISREG(status->st_mode)))
    return descriptor;
  close(descriptor);
  errno = EINVAL;
  return -1;
}

static bool load(const char *path, int flags, off_t most_bytes, Buffer *into) {
  struct stat status;
  int descriptor = open_regular_file(path, flags, &status);
  if (descriptor < 0) return false;
  errno = EFBIG;
  bool is_read = status.st_size <= most_bytes;
  if (is_read) buffer_reserve(into, (size_t)status.st_size + 2);
  is_read = is_read && read_all(descriptor, into, SIZE_MAX);
  close(descriptor);
  return is_read;
}

bool load_file(const char *path, Buffer *into) {
  return load(path, 0, LONG_MAX, into);
}

bool load_untrusted_file(const char *path, Buffer *into) {
  return load(path, O_NOFOLLOW, INT_MAX, into);
}

static bool save(const char *path, int flags, Text contents) {
  int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
  if (descriptor < 0) return false;
  bool is_written = write_all(descriptor, contents.bytes, contents.length);
  return close(descriptor) == 0 && is_written;
}

bool save_file(const char *path, Text contents) {
  return save(path, O_TRUNC, contents);
}

void save_or_give_up(const char *path, Text contents) {
  if (!save_file(path, contents)) cannot_grade("cannot write '%s': %s", path, strerror(errno));
}

bool replace_file(Arena *arena, const char *path, Text contents) {
  const char *draft = arena_format(arena, "%s/.draft-%d", folder_of(arena, path), getpid());
  unlink(draft);
  if (save(draft, O_EXCL, contents) && rename(draft, path) == 0) return true;
  int cause = errno;
  unlink(draft);
  errno = cause;
  return false;
}

bool is_replaceable(const char *path) {
  struct stat status;
  return lstat(path, &status) != 0 || S_ISREG(status.st_mode);
}

// A file that is mounted into a container cannot be replaced, only written.
void publish_file(const char *path, Buffer *contents) {
  Arena arena = {};
  bool is_replaced = is_replaceable(path) && replace_file(&arena, path, text_of(contents));
  arena_free(&arena);
  if (!is_replaced && !save_file(path, text_of(contents)))
    cannot_grade("cannot write '%s': %s", path, strerror(errno));
  buffer_free(contents);
}

bool copy_file(const char *from, const char *to) {
  struct stat status;
  int source = open_regular_file(from, 0, &status);
  if (source < 0) return false;
  int copy = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, (status.st_mode & 0111) | 0666);
  char chunk[CHUNK_SIZE];
  ssize_t count = -1;
  while (copy >= 0 && (count = read(source, chunk, sizeof chunk)) > 0)
    if (!write_all(copy, chunk, (size_t)count)) break;
  close(source);
  if (copy < 0) return false;
  futimens(copy, (struct timespec[]){{.tv_sec = status.st_mtime}, {.tv_sec = status.st_mtime}});
  return close(copy) == 0 && count == 0;
}

uint64_t digest_file(uint64_t digest, const char *path) {
  struct stat status;
  int descriptor = path ? open_regular_file(path, 0, &status) : -1;
  digest = digest_text(digest, text_from(descriptor < 0 ? "no file" : "file"));
  if (descriptor < 0) return digest;
  char chunk[CHUNK_SIZE];
  for (ssize_t count; (count = read(descriptor, chunk, sizeof chunk)) > 0;)
    digest = digest_text(digest, (Text){chunk, (size_t)count});
  close(descriptor);
  return digest;
}

// ---- Folders.

static int compare_names(const void *left, const void *right) {
  return compare_naturally(*(const char *const *)left, *(const char *const *)right);
}

bool list_folder(Arena *arena, const char *path, Words *names) {
  *names = (Words){};
  DIR *folder = opendir(path);
  if (!folder) return false;
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      add_word(arena, names, arena_format(arena, "%s", entry->d_name));
  closedir(folder);
  if (names->count) qsort(names->items, names->count, sizeof *names->items, compare_names);
  return true;
}

bool make_folders(Arena *arena, const char *path) {
  if (is_folder(path)) return true;
  if (strchr(path, '/') && !make_folders(arena, folder_of(arena, path))) return false;
  return mkdir(path, 0777) == 0 || is_folder(path);
}

// Type and permissions, of a link itself; 0 if there is nothing.
static mode_t mode_of(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0 ? status.st_mode : 0;
}

static const char *link_target(Arena *arena, const char *path) {
  char target[PATH_MAX];
  ssize_t length = readlink(path, target, sizeof target);
  return arena_copy_text(arena, target, length < 0 ? 0 : (size_t)length);
}

bool copy_tree(const char *from, const char *to) {
  mode_t mode = mode_of(from);
  if (S_ISREG(mode)) return copy_file(from, to);
  Arena arena = {};
  Words names = {};
  bool is_copied = mode != 0;
  if (S_ISLNK(mode)) is_copied = symlink(link_target(&arena, from), to) == 0;
  if (S_ISDIR(mode)) is_copied = mkdir(to, 0777) == 0 && list_folder(&arena, from, &names);
  VECTOR_EACH (const char *, name, names)
    is_copied = is_copied && copy_tree(path_in(&arena, from, *name), path_in(&arena, to, *name));
  arena_free(&arena);
  return is_copied;
}

uint64_t digest_tree(uint64_t digest, const char *path) {
  mode_t mode = mode_of(path);
  if (S_ISREG(mode)) return digest_file(digest + ((mode & S_IXUSR) != 0), path);
  Arena arena = {};
  Words names = {};
  if (S_ISDIR(mode)) list_folder(&arena, path, &names);
  digest = digest_text(digest + names.count, text_from(link_target(&arena, path)));
  VECTOR_EACH (const char *, name, names)
    digest = digest_tree(digest_text(digest, text_from(*name)), path_in(&arena, path, *name));
  arena_free(&arena);
  return digest;
}

void remove_tree(const char *path) {
  if (S_ISDIR(mode_of(path))) {
    Arena arena = {};
    Words names;
    chmod(path, S_IRWXU);
    list_folder(&arena, path, &names);
    VECTOR_EACH (const char *, name, names) remove_tree(path_in(&arena, path, *name));
    arena_free(&arena);
  }
  remove(path);
}

static struct {
  char path[PATH_MAX];
  pid_t maker;
} scratch;

const char *scratch_root() {
  if (scratch.maker) return scratch.path;
  const char *parent = getenv("TMPDIR");
  if (!parent || !*parent) parent = "/tmp";
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/sysy-grade-XXXXXX", parent);
  if (!mkdtemp(path) || !realpath(path, scratch.path))
    cannot_grade("cannot make a folder in %s: %s", parent, strerror(errno));
  scratch.maker = getpid();
  atexit(remove_scratch_root);
  return scratch.path;
}

void remove_scratch_root() {
  if (scratch.maker == getpid()) remove_tree(scratch.path);
}

const char *make_scratch_folder(Arena *arena) {
  char *path = arena_format(arena, "%s/XXXXXX", scratch_root());
  if (!mkdtemp(path)) cannot_grade("cannot make a folder in %s: %s", scratch.path, strerror(errno));
  return path;
}
