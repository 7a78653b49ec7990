// A child's input and output are nameless files and not pipes, so neither side can block on the
// other, and a tool that needs to seek in its output can.
#include "support/process.h"

#include "support/clock.h"
#include "support/system.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SMALLEST_READ = 4096, SIGNAL_STATUS_BASE = 128, NANOSECONDS_BETWEEN_LOOKS = 2000000 };

static bool is_executable_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

const char *find_program(Arena *arena, const char *name) {
  if (strchr(name, '/')) return is_executable_file(name) ? name : nullptr;
  const char *folders = getenv("PATH");
  if (!folders) folders = "/usr/local/bin:/usr/bin:/bin";
  char *rest = arena_format(arena, "%s", folders);
  for (const char *folder; (folder = strsep(&rest, ":"));) {
    const char *path = arena_format(arena, "%s/%s", folder, name);
    if (*folder && is_executable_file(path)) return path;
  }
  return nullptr;
}

bool read_all(int descriptor, Buffer *into, size_t limit) {
  while (into->length <= limit) {
    if (into->capacity - into->length < 2) buffer_reserve(into, SMALLEST_READ);
    ssize_t count = read(descriptor, into->bytes + into->length, into->capacity - into->length - 1);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) into->length += (size_t)count;
  }
  return true;
}

bool write_all(int descriptor, const char *bytes, size_t length) {
  for (size_t done = 0; done < length;) {
    ssize_t count = write(descriptor, bytes + done, length - done);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) done += (size_t)count;
  }
  return true;
}

int open_memory_file(const char *bytes, size_t length) {
  int descriptor = open_nameless_file();
  if (descriptor < 0) return -1;
  if (write_all(descriptor, bytes, length) && lseek(descriptor, 0, SEEK_SET) == 0)
    return descriptor;
  close(descriptor);
  return -1;
}

pid_t start_program(const char *const *arguments, Streams streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, streams.input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, streams.output, STDOUT_FILENO);
  if (streams.errors != STDERR_FILENO)
    posix_spawn_file_actions_adddup2(&actions, streams.errors, STDERR_FILENO);
  // The child takes the signals that we may be holding back.
  posix_spawnattr_t attributes;
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t child;
  errno =
      posix_spawn(&child, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return errno ? -1 : child;
}

static bool has_ended(pid_t child) {
  siginfo_t ending = {};
  return waitid(P_PID, (id_t)child, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid;
}

// POSIX has no wait with a time limit.
static bool ends_within(pid_t child, double seconds) {
  for (double deadline = seconds_now() + seconds; !has_ended(child);) {
    if (seconds_now() > deadline) return false;
    nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_BETWEEN_LOOKS}, nullptr);
  }
  return true;
}

static int spawn_and_wait(const char *const *arguments, int input, int output, double seconds) {
  pid_t child = start_program(arguments, (Streams){input, output, STDERR_FILENO});
  if (child < 0) return -1;
  bool is_late = isfinite(seconds) && !ends_within(child, seconds);
  if (is_late) kill(child, SIGKILL);
  int status;
  while (waitpid(child, &status, 0) < 0)
    if (errno != EINTR) return -1;
  if (is_late) return STATUS_OUT_OF_TIME;
  return WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_STATUS_BASE + WTERMSIG(status);
}

int run_filter_within(double seconds, const char *const *arguments, const Buffer *input,
                      Buffer *output) {
  int feed = open_memory_file(input->bytes, input->length);
  int capture = open_memory_file(nullptr, 0);
  int status = feed < 0 || capture < 0 ? -1 : spawn_and_wait(arguments, feed, capture, seconds);
  if (status >= 0 && (lseek(capture, 0, SEEK_SET) != 0 || !read_all(capture, output, SIZE_MAX)))
    status = -1;
  if (feed >= 0) close(feed);
  if (capture >= 0) close(capture);
  return status;
}

int run_filter(const char *const *arguments, const Buffer *input, Buffer *output) {
  return run_filter_within(INFINITY, arguments, input, output);
}

sigset_t hold_signals() {
  sigset_t every_signal, before;
  sigfillset(&every_signal);
  pthread_sigmask(SIG_BLOCK, &every_signal, &before);
  return before;
}

void release_signals(const sigset_t *before) {
  pthread_sigmask(SIG_SETMASK, before, nullptr);
}
