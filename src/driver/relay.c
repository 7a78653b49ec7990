// lli runs as a child, and this process stands between it and the user where need be:
//
//   input    the kept bytes and then the rest, unless the child can read it all by itself
//   output   compared with what was printed and then passed on, unless nothing was
//   errors   always held to the end, so that a crash does not show LLVM's dump
#include "driver/relay.h"

#include "support/process.h"
#include "support/strings.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { CHUNK_SIZE = 64 << 10, SIGNAL_STATUS_BASE = 128, CLOSED = -1 };

typedef struct {
  int reading, writing;
} Channel;

typedef struct {
  Transcript *transcript;
  Channel input, output, errors;
  size_t fed;       // of the kept input
  Digest reprinted; // up to the length of what was printed
  bool has_strayed;
} Relay;

// ---- Channels.

static void close_end(int *descriptor) {
  if (*descriptor != CLOSED) close(*descriptor);
  *descriptor = CLOSED;
}

static bool open_pipe(Channel *channel) {
  int ends[2];
  if (pipe(ends) != 0) return false;
  *channel = (Channel){ends[0], ends[1]};
  return true;
}

// A program shows each line at once only if it prints to a terminal.
static bool open_terminal(Channel *channel) {
  channel->reading = posix_openpt(O_RDWR | O_NOCTTY);
  if (channel->reading >= 0 && grantpt(channel->reading) == 0 && unlockpt(channel->reading) == 0)
    channel->writing = open(ptsname(channel->reading), O_RDWR | O_NOCTTY);
  struct termios modes;
  if (channel->writing < 0 || tcgetattr(channel->writing, &modes) != 0) {
    close_end(&channel->reading);
    close_end(&channel->writing);
    return false;
  }
  modes.c_oflag &= ~(tcflag_t)OPOST;
  return tcsetattr(channel->writing, TCSANOW, &modes) == 0;
}

// Input that the child reads by itself is gone, so that is only for a child that cannot stray.
static bool open_channels(Relay *relay, const Successor *successor) {
  const Transcript *transcript = relay->transcript;
  bool has_printed = transcript->printed.length;
  bool needs_feeding =
      successor->reads_input && !transcript->is_input_a_file &&
      (has_printed || transcript->kept_input.length || transcript->has_input_ended);
  if (needs_feeding &&
      !(open_pipe(&relay->input) && fcntl(relay->input.writing, F_SETFL, O_NONBLOCK) == 0))
    return false;
  if (has_printed && !(isatty(STDOUT_FILENO) && open_terminal(&relay->output)) &&
      !open_pipe(&relay->output))
    return false;
  return open_pipe(&relay->errors);
}

static void close_channels(Relay *relay) {
  Channel *channels[] = {&relay->input, &relay->output, &relay->errors};
  for (size_t i = 0; i < sizeof channels / sizeof *channels; i++) {
    close_end(&channels[i]->reading);
    close_end(&channels[i]->writing);
  }
}

[[noreturn]] static void be_child(Relay *relay, const Successor *successor, pid_t parent) {
  end_with_parent();
  if (getppid() != parent) _exit(EXIT_FAILURE);
  if (relay->input.reading != CLOSED) dup2(relay->input.reading, STDIN_FILENO);
  if (relay->output.writing != CLOSED) dup2(relay->output.writing, STDOUT_FILENO);
  dup2(relay->errors.writing, STDERR_FILENO);
  close_channels(relay);
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", true); // of a dump that nobody will see
  successor->become_lli(successor->argument);
  _exit(EXIT_FAILURE);
}

// ---- Relaying.

static bool has_caught_up(const Relay *relay) {
  return relay->reprinted.length == relay->transcript->printed.length;
}

// A program flushes its output before it reads. So one that has read this far without catching up
// has strayed.
static void feed(Relay *relay) {
  Transcript *transcript = relay->transcript;
  Buffer *kept = &transcript->kept_input;
  if (relay->fed < kept->length) {
    ssize_t count =
        write(relay->input.writing, kept->bytes + relay->fed, kept->length - relay->fed);
    if (count > 0) relay->fed += (size_t)count;
  } else if (kept->length < 2 * MOST_KEPT_INPUT) {
    keep_more_input(transcript);
  } else if (has_caught_up(relay)) {
    relay->fed = kept->length = 0;
  } else {
    relay->has_strayed = true;
  }
}

// Gives 0 at the channel's end, which a terminal reports as an error.
static size_t read_chunk(Channel *channel, char *chunk) {
  ssize_t count = read(channel->reading, chunk, CHUNK_SIZE);
  if (count == 0 || (count < 0 && errno != EINTR)) close_end(&channel->reading);
  return count > 0 ? (size_t)count : 0;
}

static void take_output(Relay *relay, const char *bytes, size_t length) {
  Digest printed = relay->transcript->printed;
  uint64_t missing = printed.length - relay->reprinted.length;
  size_t held = missing < length ? (size_t)missing : length;
  add_to_digest(&relay->reprinted, bytes, held);
  relay->has_strayed = has_caught_up(relay) && relay->reprinted.hash != printed.hash;
  if (!relay->has_strayed) write_all(STDOUT_FILENO, bytes + held, length - held);
}

static struct pollfd next_to_feed(Relay *relay) {
  const Transcript *transcript = relay->transcript;
  if (relay->fed < transcript->kept_input.length)
    return (struct pollfd){.fd = relay->input.writing, .events = POLLOUT};
  if (transcript->has_input_ended) close_end(&relay->input.writing);
  return (struct pollfd){.fd = relay->input.writing == CLOSED ? CLOSED : STDIN_FILENO,
                         .events = POLLIN};
}

// This process holds the child's end of the input open too, so that feeding raises no SIGPIPE.
static void relay_to_the_end(Relay *relay, Buffer *errors) {
  close_end(&relay->output.writing);
  close_end(&relay->errors.writing);
  char chunk[CHUNK_SIZE];
  while (!relay->has_strayed &&
         (relay->output.reading != CLOSED || relay->errors.reading != CLOSED)) {
    struct pollfd waits[] = {{.fd = relay->output.reading, .events = POLLIN},
                             {.fd = relay->errors.reading, .events = POLLIN},
                             next_to_feed(relay)};
    if (poll(waits, sizeof waits / sizeof *waits, -1) < 0) continue;
    if (waits[0].revents) take_output(relay, chunk, read_chunk(&relay->output, chunk));
    if (waits[1].revents) buffer_bytes(errors, chunk, read_chunk(&relay->errors, chunk));
    if (waits[2].revents && !relay->has_strayed) feed(relay);
  }
}

// ---- The end.

// The program's own messages start with none of these.
static bool has_failed_to_start(const Successor *successor, int status, Buffer *errors) {
  const char *const signs[] = {successor->lli, "lli: ", "LLVM ERROR", "JIT session", "sysyc: "};
  for (size_t i = 0; status && i < sizeof signs / sizeof *signs; i++)
    if (starts_with(buffer_text(errors), signs[i])) return true;
  return false;
}

// Null for a signal that came from outside.
static const char *cause_of(int signal_number) {
  switch (signal_number) {
  case SIGFPE: return "a division by zero, or of -2147483648 by -1";
  case SIGBUS:
  case SIGSEGV: return "an access outside its array, or a full stack";
  case SIGABRT:
  case SIGILL:
  case SIGTRAP: return "undefined behaviour";
  default: return nullptr;
  }
}

[[noreturn]] static void end_as_child_did(const Successor *successor, int status, Buffer *errors) {
  if (WIFEXITED(status)) {
    write_all(STDERR_FILENO, errors->bytes, errors->length);
    _exit(WEXITSTATUS(status));
  }
  const char *cause = cause_of(WTERMSIG(status));
  if (cause)
    fprintf(stderr, "%s: runtime error: %s; --sanitize shows where\n", successor->source_name,
            cause);
  else
    raise(WTERMSIG(status));
  _exit(SIGNAL_STATUS_BASE + WTERMSIG(status));
}

static void run_child(Relay *relay, const Successor *successor, Buffer *errors) {
  pid_t parent = getpid(), child = open_channels(relay, successor) ? fork() : -1;
  if (child == 0) be_child(relay, successor, parent);
  if (child < 0) {
    buffer_format(errors, "sysyc: error: cannot run %s: %s\n", successor->lli, strerror(errno));
    return;
  }
  relay_to_the_end(relay, errors);
  if (relay->has_strayed) kill(child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  bool has_crashed = WIFSIGNALED(status) && cause_of(WTERMSIG(status));
  if (has_crashed && !successor->source_name) return;
  relay->has_strayed |= !has_caught_up(relay) && (has_crashed || WIFEXITED(status));
  if (!relay->has_strayed && !has_failed_to_start(successor, status, errors))
    end_as_child_did(successor, status, errors);
}

void hand_over(Transcript *transcript, const Successor *successor, Buffer *errors) {
  const Channel none = {CLOSED, CLOSED};
  Relay relay = {.transcript = transcript, .input = none, .output = none, .errors = none};
  signal(SIGCHLD, SIG_DFL); // if it is ignored, there is no status to wait for
  off_t position = lseek(STDIN_FILENO, 0, SEEK_CUR);
  if (transcript->is_input_a_file) lseek(STDIN_FILENO, transcript->input_start, SEEK_SET);
  run_child(&relay, successor, errors);
  if (transcript->is_input_a_file) lseek(STDIN_FILENO, position, SEEK_SET);
  close_channels(&relay);
}
