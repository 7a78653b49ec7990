// random-runner SECONDS: runs programs on all their inputs, each run for at most that long.
//
// Starting lli costs more than compiling and running a small program. This process starts LLVM
// once, compiles each program once, and forks for each input. A request is a line of words:
//
//   INPUTS OUTPUT THREADS program.ll     or     INPUTS OUTPUT THREADS COMMAND ARGUMENT...
//
// Empty lines part the inputs in the file INPUTS. THREADS, such as `3,8,1`, gives SYSY_THREADS for
// each run in turn. OUTPUT receives both streams and the exit status of each run. The reply is a
// line: empty, or why a run did not come to its end.
#include "jit.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  MOST_WORDS = 16,
  MOST_COMPILE_SECONDS = 30,
  MOST_OUTPUT_BYTES = 16 << 20,
  CANNOT_START = 127
};
enum { WORD_INPUTS, WORD_OUTPUT, WORD_THREADS, WORD_COMMAND };

typedef struct {
  char *words[MOST_WORDS + 1];
  const Jit *jit; // null for a command
  int output;
  double seconds;
} Request;

// The channels to routes.sh are not the standard streams, which belong to the programs.
static FILE *requests;
static int replies;

[[noreturn]] static void become_program(const Request *request, const char *input, size_t length,
                                        long threads) {
  int file = memfd_create("input", 0);
  if (pwrite(file, input, length, 0) != (ssize_t)length) _exit(CANNOT_START);
  dup2(file, STDIN_FILENO);
  dup2(request->output, STDOUT_FILENO);
  dup2(request->output, STDERR_FILENO);
  char count[24];
  snprintf(count, sizeof count, "%ld", threads);
  setenv("SYSY_THREADS", count, true);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){MOST_OUTPUT_BYTES, MOST_OUTPUT_BYTES});
  long microseconds = (long)(request->seconds * 1e6);
  struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
  if (!request->jit) {
    execvp(request->words[WORD_COMMAND], &request->words[WORD_COMMAND]);
    _exit(CANNOT_START);
  }
  int status = jit_run(request->jit);
  fflush(stdout);
  _exit(status);
}

// Waits for the child, or for the failure to make one. Returns null if it exited.
static const char *violent_end_of(pid_t child, int *status) {
  if (child < 0 || waitpid(child, status, 0) < 0) return "no process could be started";
  if (WIFEXITED(*status)) return nullptr;
  return WTERMSIG(*status) == SIGALRM ? "Timed out" : strsignal(WTERMSIG(*status));
}

static const char *run_on_each(const Request *request, const char *inputs) {
  char *threads = request->words[WORD_THREADS];
  do {
    const char *gap = strstr(inputs, "\n\n");
    size_t length = gap ? (size_t)(gap + 1 - inputs) : strlen(inputs);
    long thread_count = strtol(threads, &threads, 10);
    threads = *threads ? threads + 1 : request->words[WORD_THREADS];

    pid_t child = fork();
    if (child == 0) become_program(request, inputs, length, thread_count);
    int status = 0;
    const char *problem = violent_end_of(child, &status);
    if (problem) return problem;
    if (WEXITSTATUS(status) == CANNOT_START) return "the command could not be started";
    dprintf(request->output, "exit status %d\n", WEXITSTATUS(status));
    inputs += length + (gap != nullptr);
  } while (*inputs);
  return nullptr;
}

static const char *run_request(Request *request) {
  FILE *file = fopen(request->words[WORD_INPUTS], "r");
  if (!file) return "the inputs could not be read";
  char *inputs = nullptr;
  size_t capacity = 0;
  bool is_empty = getdelim(&inputs, &capacity, '\0', file) < 0;
  fclose(file);

  unlink(request->words[WORD_OUTPUT]); // truncating a file makes ext4 write it to the disk
  request->output = open(request->words[WORD_OUTPUT], O_WRONLY | O_CREAT | O_APPEND, 0600);
  const char *problem = request->output < 0 ? "the output could not be written"
                                            : run_on_each(request, is_empty ? "" : inputs);
  close(request->output);
  free(inputs);
  return problem;
}

static void reply(const char *problem) {
  dprintf(replies, "%.*s\n", problem ? (int)strcspn(problem, "\n") : 0, problem ? problem : "");
}

static void answer(char *line, double seconds) {
  Request request = {.seconds = seconds};
  int count = 0;
  for (char *word = strtok(line, " \n"); word && count < MOST_WORDS; word = strtok(nullptr, " \n"))
    request.words[count++] = word;
  if (count <= WORD_COMMAND) {
    reply("the request is too short");
    return;
  }
  const char *suffix = strrchr(request.words[WORD_COMMAND], '.');
  if (!suffix || strcmp(suffix, ".ll") != 0) {
    reply(run_request(&request));
    return;
  }
  alarm(MOST_COMPILE_SECONDS);
  Jit jit = jit_compile(request.words[WORD_COMMAND]);
  alarm(0);
  request.jit = &jit;
  reply(jit.problem ? jit.problem : run_request(&request));
  jit_free(&jit);
}

[[noreturn]] static void serve(double seconds) {
  char *line = nullptr;
  size_t capacity = 0;
  while (getline(&line, &capacity, requests) > 0) answer(line, seconds);
  _exit(0);
}

int main(int count, char **arguments) {
  if (count != 2) {
    fputs("usage: random-runner SECONDS\n", stderr);
    return 2;
  }
  requests = fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "r");
  replies = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  jit_set_up();
  // If LLVM crashes or hangs on a program, that is the reply, and a new server takes over.
  for (;;) {
    pid_t server = fork();
    if (server == 0) serve(strtod(arguments[1], nullptr));
    int status = 0;
    const char *problem = violent_end_of(server, &status);
    if (server < 0 || (!problem && status == 0)) return server < 0;
    dprintf(replies, "LLVM failed: %s\n", problem ? problem : "a fatal error");
  }
}
