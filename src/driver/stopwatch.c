// The program prints into a pipe, so any amount of output fits, and the pipe's end is the run's.
#include "driver/stopwatch.h"

#include "driver/files.h"
#include "driver/messages.h"
#include "support/clock.h"
#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_RUNS = 15, CHUNK_SIZE = 64 << 10, MILLISECONDS_BETWEEN_LOOKS = 50 };

// Some twenty passes fire on a program, so a table takes seconds and not minutes.
static const double seconds_for_repeats = 0.5;

// The file is needed only until the program has started. Returns -1 after a complaint.
static pid_t start(Arena *arena, const Buffer *executable, Streams streams, double *start_time) {
  sigset_t before = hold_signals();
  const char *folder = make_temporary_folder(arena);
  pid_t child = -1;
  if (folder) {
    const char *path = arena_format(arena, "%s/program", folder);
    if (write_file(path, executable, FILE_EXECUTABLE)) {
      *start_time = seconds_now();
      child = start_program((const char *[]){path, nullptr}, streams);
      if (child < 0) complain("cannot run %s: %s", path, strerror(errno));
    }
    unlink(path);
    rmdir(folder);
  }
  release_signals(&before);
  return child;
}

static bool ends_before(double deadline, int output, Digest *digest) {
  char chunk[CHUNK_SIZE];
  while (seconds_now() < deadline) {
    if (poll(&(struct pollfd){.fd = output, .events = POLLIN}, 1, MILLISECONDS_BETWEEN_LOOKS) <= 0)
      continue;
    ssize_t count = read(output, chunk, sizeof chunk);
    if (count == 0) return true;
    if (count > 0) add_to_digest(digest, chunk, (size_t)count);
  }
  return false;
}

static bool run_once(Arena *arena, const Buffer *executable, int input, double limit,
                     Timing *timing) {
  int ends[2];
  if (pipe(ends) != 0) return complain("cannot make a pipe: %s", strerror(errno));
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  lseek(input, 0, SEEK_SET);
  int nowhere = open("/dev/null", O_WRONLY); // for what the library's timers print
  double start_time = 0;
  pid_t child = start(arena, executable, (Streams){input, ends[1], nowhere}, &start_time);
  close(nowhere);
  close(ends[1]);
  *timing = (Timing){};
  if (child >= 0) {
    timing->is_cut_off = !ends_before(start_time + limit, ends[0], &timing->output);
    if (timing->is_cut_off) kill(child, SIGKILL);
    while (waitpid(child, &timing->status, 0) < 0 && errno == EINTR) continue;
    timing->seconds = seconds_now() - start_time;
  }
  close(ends[0]);
  return child >= 0;
}

static int compare_timings(const void *left, const void *right) {
  const Timing *one = left, *other = right;
  return (one->seconds > other->seconds) - (one->seconds < other->seconds);
}

bool time_executable(Arena *arena, const Buffer *executable, int input, double limit,
                     Timing *timing) {
  Timing runs[MOST_RUNS];
  size_t count = 0;
  for (double spent = 0; count < MOST_RUNS && spent < seconds_for_repeats; count++) {
    if (!run_once(arena, executable, input, limit, &runs[count])) return false;
    spent += runs[count].seconds;
  }
  qsort(runs, count, sizeof *runs, compare_timings);
  *timing = runs[(count - 1) / 2];
  return true;
}
