// One poll loop watches the child's two streams, the clock and the signals.
//
// Memory is sampled and not capped with setrlimit, because a JVM, qemu and a program with a huge,
// barely touched array all reserve far more addresses than they use.
#include "grade/supervise.h"

#include "grade/files.h"
#include "grade/signals.h"
#include "support/clock.h"
#include "support/system.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SAMPLE_MILLISECONDS = 20, READ_SIZE = 1 << 16 };

// Files may always reach this size, since a compiler's output is often far larger than a program's.
static const rlim_t LEAST_FILE_LIMIT = (rlim_t)256 << 20;

enum { WATCH_OUTPUT, WATCH_ERRORS, WATCH_SIGNALS, WATCH_COUNT };

typedef struct {
  Launch launch;
  Run *run;
  pid_t child;
  double start, next_sample;
  struct pollfd watched[WATCH_COUNT];
} Watch;

// Only the soft limit, which is all that an accident needs.
static struct rlimit lower_limit(int resource, rlim_t value) {
  struct rlimit before;
  getrlimit(resource, &before);
  if (value < before.rlim_cur) setrlimit(resource, &(struct rlimit){value, before.rlim_max});
  return before;
}

// The child leads a process group, which can be killed as one. Returns 0 or an errno.
static int spawn(Watch *watch, const posix_spawn_file_actions_t *actions) {
  sigset_t none, all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  size_t output_bytes = watch->launch.limits.output_bytes;
  lower_limit(RLIMIT_CORE, 0);
  struct rlimit file_limit =
      lower_limit(RLIMIT_FSIZE, output_bytes > LEAST_FILE_LIMIT ? output_bytes : LEAST_FILE_LIMIT);
  Words command = watch->launch.command, environment = watch->launch.environment;
  watch->start = seconds_now();
  int error = posix_spawnp(&watch->child, command.items[0], actions, &attributes,
                           (char *const *)command.items,
                           environment.count ? (char *const *)environment.items : environ);
  setrlimit(RLIMIT_FSIZE, &file_limit);
  posix_spawnattr_destroy(&attributes);
  return error;
}

static int start_child(Watch *watch) {
  const char *input = watch->launch.input;
  int output[2], errors[2];
  open_pipe(output);
  open_pipe(errors);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input ? input : "/dev/null", O_RDONLY,
                                   0);
  posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors[1], STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, watch->launch.folder);
  int error = spawn(watch, &actions);
  posix_spawn_file_actions_destroy(&actions);
  close(output[1]);
  close(errors[1]);
  watch->watched[WATCH_OUTPUT] = (struct pollfd){.fd = output[0], .events = POLLIN};
  watch->watched[WATCH_ERRORS] = (struct pollfd){.fd = errors[0], .events = POLLIN};
  watch->watched[WATCH_SIGNALS] = (struct pollfd){signal_descriptor(), POLLIN, 0};
  return error;
}

static void close_stream(struct pollfd *stream) {
  if (stream->fd >= 0) close(stream->fd);
  stream->fd = -1; // which poll passes over
}

// Returns whether there was anything to read.
static bool read_stream(struct pollfd *stream, Buffer *into, size_t limit) {
  if (!stream->revents) return false;
  // A flood gets all its room at once: pages count only when touched, and doubling would copy them.
  bool is_flood = into->length > MIB && into->length < limit && limit <= LEAST_FILE_LIMIT;
  buffer_reserve(into, READ_SIZE + (is_flood ? limit - into->length : 0));
  ssize_t count = read(stream->fd, into->bytes + into->length, READ_SIZE);
  if (count <= 0) close_stream(stream);
  if (count > 0) into->length += (size_t)count;
  return count > 0;
}

static bool read_streams(Watch *watch, int wait_milliseconds) {
  if (poll(watch->watched, WATCH_COUNT, wait_milliseconds) <= 0) return false;
  size_t limit = watch->launch.limits.output_bytes;
  bool has_read = read_stream(&watch->watched[WATCH_OUTPUT], &watch->run->output, limit);
  return read_stream(&watch->watched[WATCH_ERRORS], &watch->run->errors, limit) || has_read;
}

static bool has_flooded(const Watch *watch) {
  return watch->run->output.length > watch->launch.limits.output_bytes ||
         watch->run->errors.length > watch->launch.limits.output_bytes;
}

static bool is_over_memory(Watch *watch) {
  if (watch->launch.limits.memory_bytes == SIZE_MAX || watch->run->seconds < watch->next_sample)
    return false;
  watch->next_sample = watch->run->seconds + SAMPLE_MILLISECONDS * 1e-3;
  return memory_of_descendants() > watch->launch.limits.memory_bytes;
}

// The child is not waited for yet, so that the id of its process group stays its own.
static bool has_child_ended(const Watch *watch) {
  siginfo_t ended = {};
  waitid(P_PID, (id_t)watch->child, &ended, WEXITED | WNOHANG | WNOWAIT);
  return ended.si_pid != 0;
}

// END_EXITED stands for any ending of the child's own.
static Ending watch_child(Watch *watch) {
  for (;;) {
    read_streams(watch, SAMPLE_MILLISECONDS);
    watch->run->seconds = seconds_now() - watch->start;
    if (watch->watched[WATCH_SIGNALS].revents) {
      if (is_interrupted()) return END_INTERRUPTED;
      if (has_child_ended(watch)) return END_EXITED;
    }
    if (has_flooded(watch)) return END_OUTPUT_LIMIT;
    if (watch->run->seconds > watch->launch.limits.seconds) return END_TIME_LIMIT;
    if (is_over_memory(watch)) return END_MEMORY_LIMIT;
  }
}

static void see_child_out(Watch *watch) {
  Run *run = watch->run;
  run->ending = watch_child(watch);
  kill(-watch->child, SIGKILL);
  int status = 0;
  waitpid(watch->child, &status, 0);
  end_descendants();
  if (run->ending != END_EXITED) return;

  while (!has_flooded(watch) && read_streams(watch, 0)) continue;
  note_ending(run, status);
  if (has_flooded(watch)) run->ending = END_OUTPUT_LIMIT;
}

void note_ending(Run *run, int status) {
  run->code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
  if (WIFEXITED(status))
    run->ending = END_EXITED;
  else
    run->ending = run->code == SIGXFSZ ? END_OUTPUT_LIMIT : END_SIGNALLED;
}

void supervise(Launch launch, Run *run) {
  run->output.length = run->errors.length = 0;
  run->seconds = 0;
  run->ending = END_INTERRUPTED;
  if (is_interrupted()) return;

  Watch watch = {.launch = launch, .run = run, .next_sample = SAMPLE_MILLISECONDS * 1e-3};
  adopt_orphans();
  run->ending = END_NOT_STARTED;
  run->code = start_child(&watch);
  if (run->code == 0) see_child_out(&watch);
  close_stream(&watch.watched[WATCH_OUTPUT]);
  close_stream(&watch.watched[WATCH_ERRORS]);
}

bool run_succeeded(const Run *run) {
  return run->ending == END_EXITED && run->code == 0;
}

void run_free(Run *run) {
  buffer_free(&run->output);
  buffer_free(&run->errors);
}
