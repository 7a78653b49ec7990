// The handler only writes to a pipe, which poll can then watch beside other descriptors.
#include "grade/signals.h"

#include "grade/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static int wake_up[2] = {-1, -1};
static volatile sig_atomic_t interruption;

void open_pipe(int ends[2]) {
  if (pipe(ends) != 0) cannot_grade("cannot make a pipe: %s", strerror(errno));
  for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
}

static void note_signal(int number) {
  int saved = errno;
  if (number != SIGCHLD && !interruption) interruption = number;
  ssize_t written = write(wake_up[1], "", 1); // a pipe that is full wakes its reader as well
  (void)written;
  errno = saved;
}

void watch_signals() {
  static const int WATCHED[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGPIPE};
  int fresh[2];
  open_pipe(fresh);
  for (int i = 0; i < 2; i++) {
    int inherited = wake_up[i];
    fcntl(fresh[i], F_SETFL, O_NONBLOCK);
    wake_up[i] = fresh[i];
    if (inherited >= 0) close(inherited);
  }
  struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
  sigemptyset(&action.sa_mask);
  for (size_t i = 0; i < ARRAY_LENGTH(WATCHED); i++) {
    struct sigaction before;
    sigaction(WATCHED[i], nullptr, &before);
    bool is_needed = WATCHED[i] == SIGCHLD || WATCHED[i] == SIGTERM;
    // The others stay ignored if they were, as under nohup.
    if (is_needed || before.sa_handler != SIG_IGN) sigaction(WATCHED[i], &action, nullptr);
  }
  sigprocmask(SIG_SETMASK, &action.sa_mask, nullptr);
}

int signal_descriptor() {
  return wake_up[0];
}

bool is_interrupted() {
  char bytes[64];
  while (read(wake_up[0], bytes, sizeof bytes) > 0) continue;
  return interruption != 0;
}

void honour_interruption() {
  if (!interruption) return;
  remove_scratch_root();
  signal(interruption, SIG_DFL);
  raise(interruption);
}
