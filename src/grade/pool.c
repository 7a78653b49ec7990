// Each worker has a pipe for jobs and one for results, and is started when it is first needed.
//
// Workers are processes and not threads so that each has descendants of its own: whatever is left
// when a command ends belongs to that worker's job, and can be killed without harm to another.
#include "grade/pool.h"

#include "grade/files.h"
#include "grade/signals.h"
#include "support/process.h"
#include "support/system.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOMENT_MILLISECONDS = 100, READ_SIZE = 4096 };

typedef struct {
  pid_t process; // 0 if there is none
  int jobs, results;
  bool is_busy;
  Job job;
  Buffer answer; // so far
} Worker;

struct Pool {
  Arena *arena;
  Work work;
  void *context;
  unsigned size;
  Worker *workers;
  struct pollfd *watched; // for each worker, and then for signals
};

Pool *make_pool(Arena *arena, unsigned size, Work work, void *context) {
  Pool *pool = ARENA_NEW(arena, Pool);
  *pool = (Pool){arena,
                 work,
                 context,
                 size,
                 ARENA_ARRAY(arena, Worker, size),
                 ARENA_ARRAY(arena, struct pollfd, size + 1)};
  return pool;
}

unsigned pool_busy_count(const Pool *pool) {
  unsigned count = 0;
  for (unsigned i = 0; i < pool->size; i++) count += pool->workers[i].is_busy;
  return count;
}

[[noreturn]] static void serve(const Pool *pool, int jobs, int results) {
  watch_signals();
  end_with_parent();
  Arena arena = {};
  Buffer answer = {};
  for (Job job; read(jobs, &job, sizeof job) == sizeof job; answer.length = 0) {
    arena_reset(&arena);
    Result result = pool->work(&arena, pool->context, job);
    write_result(&answer, &result);
    if (is_interrupted() || !write_all(results, answer.bytes, answer.length)) break;
  }
  _exit(0);
}

static void close_pipes(const Worker *worker) {
  close(worker->jobs);
  close(worker->results);
}

static void start_worker(Pool *pool, Worker *worker) {
  int jobs[2], results[2];
  open_pipe(jobs);
  open_pipe(results);
  fflush(stdout);
  *worker = (Worker){.process = fork(), .jobs = jobs[1], .results = results[0]};
  if (worker->process < 0) cannot_grade("cannot start a process: %s", strerror(errno));
  if (worker->process == 0) {
    for (unsigned i = 0; i < pool->size; i++)
      if (pool->workers[i].process || &pool->workers[i] == worker) close_pipes(&pool->workers[i]);
    serve(pool, jobs[0], results[1]);
  }
  close(jobs[0]);
  close(results[1]);
}

static void stop_worker(Worker *worker) {
  if (!worker->process) return;
  close_pipes(worker);
  kill(worker->process, SIGTERM);
  waitpid(worker->process, nullptr, 0);
  buffer_free(&worker->answer);
  *worker = (Worker){};
}

void pool_give(Pool *pool, Job job) {
  Worker *worker = pool->workers;
  while (worker->is_busy) worker++;
  if (!worker->process) start_worker(pool, worker);
  worker->is_busy = true;
  worker->job = job;
  write_all(worker->jobs, (const char *)&job, sizeof job); // a failure shows in pool_take
}

// Returns whether the answer is whole.
static bool read_answer(Pool *pool, Worker *worker, Result *result) {
  Buffer *answer = &worker->answer;
  buffer_reserve(answer, READ_SIZE);
  ssize_t count = read(worker->results, answer->bytes + answer->length, READ_SIZE);
  if (count <= 0) {
    stop_worker(worker);
    *result = make_result(VERDICT_NOT_RUN, "a process of the grader failed or was killed");
    return true;
  }
  answer->length += (size_t)count;
  Text text = text_of(answer);
  if (!read_result(pool->arena, &text, result)) return false;
  answer->length = 0;
  worker->is_busy = false;
  return true;
}

bool pool_take(Pool *pool, Job *job, Result *result) {
  for (unsigned i = 0; i < pool->size; i++)
    pool->watched[i] =
        (struct pollfd){pool->workers[i].is_busy ? pool->workers[i].results : -1, POLLIN, 0};
  pool->watched[pool->size] = (struct pollfd){signal_descriptor(), POLLIN, 0};
  poll(pool->watched, pool->size + 1, MOMENT_MILLISECONDS);
  if (is_interrupted()) return false;
  for (unsigned i = 0; i < pool->size; i++) {
    *job = pool->workers[i].job;
    if (pool->watched[i].revents && read_answer(pool, &pool->workers[i], result)) return true;
  }
  return false;
}

void pool_stop(Pool *pool) {
  for (unsigned i = 0; i < pool->size; i++) stop_worker(&pool->workers[i]);
}
