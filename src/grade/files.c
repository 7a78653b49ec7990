// A compiler under test may leave anything in its folder, such as a named pipe where its output
// should be, so nothing here waits on a file or follows a link out of a folder that it removes.
#include "grade/files.h"

#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void cannot_grade(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "%s: error: ", program_invocation_short_name);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(EXIT_CANNOT_GRADE);
}

bool is_regular_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool load_file(const char *path, Buffer *into) {
  errno = EINVAL;
  int descriptor = is_regular_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (descriptor < 0) return false;
  bool is_read = read_all(descriptor, into, SIZE_MAX);
  close(descriptor);
  return is_read;
}

bool save_file(const char *path, const Buffer *contents) {
  int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) return false;
  bool is_written = write_all(descriptor, contents->bytes, contents->length);
  return close(descriptor) == 0 && is_written;
}

bool replace_file(Arena *arena, const char *path, const Buffer *contents) {
  const char *draft = arena_format(arena, "%s.%d~", path, getpid());
  if (save_file(draft, contents) && rename(draft, path) == 0) return true;
  int cause = errno;
  unlink(draft);
  errno = cause;
  return false;
}

const char *make_scratch_folder(Arena *arena) {
  const char *parent = getenv("TMPDIR");
  if (!parent || !*parent) parent = "/tmp";
  char *path = arena_format(arena, "%s/sysy-grade-XXXXXX", parent);
  if (!mkdtemp(path)) cannot_grade("cannot make a folder in %s: %s", parent, strerror(errno));
  return path;
}

void remove_folder(const char *path) {
  char *roots[] = {(char *)path, NULL};
  FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
  if (!walk) return;
  for (const FTSENT *entry; (entry = fts_read(walk));) {
    if (entry->fts_info == FTS_D)
      chmod(entry->fts_path, S_IRWXU);
    else
      remove(entry->fts_path);
  }
  fts_close(walk);
}
