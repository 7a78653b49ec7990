// A result is complete in memory before any file is touched. It is then written under a temporary
// name beside its destination and renamed, with signals held back for those few system calls, so
// no handler is needed to clean up.
#include "driver/files.h"

#include "driver/messages.h"
#include "support/process.h"
#include "support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PLAIN_MODE = 0666, EXECUTABLE_MODE = 0777, FOLDER_MODE = 0777, TEMPORARY_NAME_TRIES = 100 };

static bool is_standard_stream(const char *path) {
  return strcmp(path, "-") == 0;
}

static bool is_same_file(const struct stat *one, const struct stat *other) {
  return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

Source *read_source(Arena *arena, const char *path) {
  bool is_stream = is_standard_stream(path);
  const char *name = is_stream ? "<stdin>" : path;
  int descriptor = is_stream ? STDIN_FILENO : open(path, O_RDONLY);
  Source *source = descriptor < 0 ? nullptr : source_read(arena, name, descriptor);
  if (!source && errno == EFBIG)
    complain("'%s' is larger than the limit of %d MiB", name, SOURCE_SIZE_LIMIT >> 20);
  else if (!source)
    complain("cannot read '%s': %s", name, strerror(errno));
  if (!is_stream && descriptor >= 0) close(descriptor);
  return source;
}

bool spares_input(const char *output, const char *input) {
  struct stat written, source;
  if (is_standard_stream(output) ? fstat(STDOUT_FILENO, &written) : stat(output, &written))
    return true;
  if (is_standard_stream(input) ? fstat(STDIN_FILENO, &source) : stat(input, &source)) return true;
  return !S_ISREG(written.st_mode) || !is_same_file(&written, &source) ||
         complain("the output '%s' is the input file", output);
}

// Some file systems report a failed write only when the file is closed.
static bool write_and_close(int descriptor, const Buffer *contents) {
  bool is_written = write_all(descriptor, contents->bytes, contents->length);
  return close(descriptor) == 0 && is_written;
}

static bool write_in_place(const char *path, const Buffer *contents, mode_t mode) {
  int descriptor = open(path, O_WRONLY | O_CREAT, mode);
  if (descriptor < 0) return false;
  struct stat status;
  if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    // Claiming the space first keeps a full disk from costing the old contents.
    if (!claim_space(descriptor, contents->length) ||
        ftruncate(descriptor, (off_t)contents->length) != 0) {
      close(descriptor);
      return false;
    }
  }
  return write_and_close(descriptor, contents);
}

static int create_beside(const char *path, mode_t mode, char name[PATH_MAX]) {
  const char *slash = strrchr(path, '/');
  int folder_length = slash ? (int)(slash + 1 - path) : 0;
  for (int attempt = 0; attempt < TEMPORARY_NAME_TRIES; attempt++) {
    errno = ENAMETOOLONG;
    if (snprintf(name, PATH_MAX, "%.*s.sysyc-%d-%d", folder_length, path, getpid(), attempt) >=
        PATH_MAX)
      break;
    int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL, mode);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
  return -1;
}

// `old` describes the file that is there now, if any.
static bool write_and_rename(const char *path, const struct stat *old, const Buffer *contents,
                             mode_t mode) {
  char temporary[PATH_MAX];
  int descriptor = create_beside(path, mode, temporary);
  if (descriptor < 0) return false;
  if (old && mode == PLAIN_MODE) fchmod(descriptor, old->st_mode & PLAIN_MODE);

  bool is_written = write_and_close(descriptor, contents);
  // ext4 writes a file out to disk when it is renamed over another, but not when two are swapped.
  bool is_swapped = is_written && old && swap_files(temporary, path);
  if (is_written && !is_swapped && rename(temporary, path) == 0) return true;
  int cause = errno;
  unlink(temporary);
  errno = cause;
  return is_swapped;
}

static bool replace_file(const char *path, const struct stat *old, const Buffer *contents,
                         mode_t mode) {
  if (old && access(path, W_OK) != 0) return false;
  sigset_t before = hold_signals();
  bool is_written = write_and_rename(path, old, contents, mode);
  // The file may be ours to write although its folder is not, or it may be a mount point.
  if (!is_written && old && (errno == EACCES || errno == EPERM || errno == EBUSY || errno == EROFS))
    is_written = write_in_place(path, contents, mode);
  release_signals(&before);
  return is_written;
}

static bool write_to_path(const char *path, const Buffer *contents, mode_t mode) {
  struct stat old, output_stream;
  if (lstat(path, &old) != 0) return errno == ENOENT && replace_file(path, nullptr, contents, mode);
  if (S_ISREG(old.st_mode)) return replace_file(path, &old, contents, mode);

  if (stat(path, &old) == 0 && S_ISREG(old.st_mode)) {
    // /dev/stdout must append where the shell was told to append.
    if (fstat(STDOUT_FILENO, &output_stream) == 0 && is_same_file(&old, &output_stream))
      return write_all(STDOUT_FILENO, contents->bytes, contents->length);
    char target[PATH_MAX];
    if (realpath(path, target)) return replace_file(target, &old, contents, mode);
  }
  return write_in_place(path, contents, mode);
}

bool write_file(const char *path, const Buffer *contents, FileKind kind) {
  // Going over a limit on file size is then a failed write like any other.
  void (*before)(int) = signal(SIGXFSZ, SIG_IGN);
  bool is_written = true;
  if (is_standard_stream(path)) {
    if (!write_all(STDOUT_FILENO, contents->bytes, contents->length))
      is_written = complain("cannot write to standard output: %s", strerror(errno));
  } else if (!write_to_path(path, contents, kind == FILE_PLAIN ? PLAIN_MODE : EXECUTABLE_MODE)) {
    is_written = complain("cannot write '%s': %s", path, strerror(errno));
  }
  signal(SIGXFSZ, before);
  return is_written;
}

bool read_file(const char *path, Buffer *contents) {
  int descriptor = open(path, O_RDONLY);
  bool is_read = (descriptor >= 0 && read_all(descriptor, contents, SIZE_MAX)) ||
                 complain("cannot read '%s': %s", path, strerror(errno));
  if (descriptor >= 0) close(descriptor);
  return is_read;
}

bool make_folder(const char *path) {
  return mkdir(path, FOLDER_MODE) == 0 || errno == EEXIST ||
         complain("cannot make the folder '%s': %s", path, strerror(errno));
}

bool remove_file(const char *path) {
  return unlink(path) == 0 || errno == ENOENT ||
         complain("cannot remove '%s': %s", path, strerror(errno));
}

const char *make_temporary_folder(Arena *arena) {
  const char *parent = getenv("TMPDIR");
  if (!parent || !*parent) parent = "/tmp";
  const char *folder = mkdtemp(arena_format(arena, "%s/sysyc-XXXXXX", parent));
  if (!folder) complain("cannot make a folder in '%s' to work in: %s", parent, strerror(errno));
  return folder;
}
