// A pool of worker processes takes cases from a shared counter and sends results down one pipe.
//
// Workers are processes and not threads so that each has descendants of its own: whatever is left
// when a command ends belongs to that worker's case, and can be killed without harm to another.
#include "grade/pool.h"

#include "grade/files.h"
#include "grade/grade.h"
#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  uint32_t position;
  Result result;
} Message;

_Static_assert(sizeof(Message) <= PIPE_BUF, "messages from two workers must not interleave");

typedef struct {
  Arena arena;
  const Options *options;
  Cases cases;
  Supervisor supervisor;
  atomic_uint *next_case; // in memory that all workers share
  int pipe[2];
  VECTOR(pid_t) workers;
  bool *is_told; // for each case
  OnResult on_result;
  void *observer;
} Pool;

static _Noreturn void work(Pool *pool) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  close(pool->pipe[0]);
  Worker worker = {.options = pool->options, .supervisor = &pool->supervisor};
  while (!is_interrupted(&pool->supervisor)) {
    Message message = {.position = atomic_fetch_add(pool->next_case, 1)};
    if (message.position >= pool->cases.count) break;
    message.result = grade_case(&worker, &pool->cases.items[message.position]);
    if (!write_all(pool->pipe[1], (const char *)&message, sizeof message)) break;
  }
  worker_free(&worker);
  _exit(0);
}

static void start_workers(Pool *pool) {
  fflush(stdout);
  while (pool->workers.count < pool->options->jobs && pool->workers.count < pool->cases.count) {
    pid_t worker = fork();
    if (worker == 0) work(pool);
    if (worker < 0) break;
    VECTOR_PUSH(&pool->arena, pool->workers, worker);
  }
  close(pool->pipe[1]);
}

static void tell(Pool *pool, const Message *message) {
  pool->is_told[message->position] = true;
  pool->on_result(pool->observer, message->position, &message->result);
}

// Returns when every worker has closed the pipe, or on an interruption.
static void collect_results(Pool *pool) {
  struct pollfd watched[] = {{pool->pipe[0], POLLIN, 0}, {pool->supervisor.signals, POLLIN, 0}};
  for (Message message;;) {
    if (poll(watched, ARRAY_LENGTH(watched), -1) < 0) continue;
    if (is_interrupted(&pool->supervisor)) return;
    if (!watched[0].revents) continue;
    if (read(pool->pipe[0], &message, sizeof message) != sizeof message) return;
    tell(pool, &message);
  }
}

static void stop_workers(Pool *pool) {
  close(pool->pipe[0]);
  VECTOR_EACH (pid_t, worker, pool->workers) kill(*worker, SIGTERM);
  VECTOR_EACH (pid_t, worker, pool->workers) waitpid(*worker, NULL, 0);
}

void grade_all(const Options *options, Cases cases, OnResult on_result, void *observer) {
  Pool pool = {.options = options,
               .cases = cases,
               .supervisor = supervisor_start(),
               .on_result = on_result,
               .observer = observer};
  pool.is_told = ARENA_ARRAY(&pool.arena, bool, cases.count);
  pool.next_case =
      mmap(NULL, sizeof *pool.next_case, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (pool.next_case == MAP_FAILED || pipe2(pool.pipe, O_CLOEXEC) != 0)
    cannot_grade("cannot start: %s", strerror(errno));
  start_workers(&pool);
  collect_results(&pool);
  stop_workers(&pool);
  honour_interruption(&pool.supervisor);

  for (Message lost = {0}; lost.position < cases.count; lost.position++) {
    give_verdict(&lost.result, VERDICT_NOT_RUN,
                 "a process of the grader could not start or was killed");
    if (!pool.is_told[lost.position]) tell(&pool, &lost);
  }
  munmap(pool.next_case, sizeof *pool.next_case);
  arena_free(&pool.arena);
}
