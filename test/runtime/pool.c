// Drives the pool of threads in runtime/threads.c, under ThreadSanitizer: many loops of all
// shapes, with pauses in which the workers fall asleep. Exits with 1 at the first wrong chunk.
#include "../../runtime/runtime.h"

#include <unistd.h>

const size_t sysy_frame_bytes = 0, sysy_spare_stack_bytes = 8 << 20;

enum { LOOPS = 3000, MOST_ROUNDS = 300, LOOPS_BETWEEN_PAUSES = 100, PAUSE_MICROSECONDS = 500 };

// Plain memory, so that a fork or a join that orders too little shows as a race.
static struct {
  int first, grain;
  int visits[MOST_ROUNDS];
} loop;

static _Atomic int64_t rounds_run;

static void visit(int from, int to) {
  if (from >= to || (from - loop.first) % loop.grain) _exit(1);
  if (from == loop.first && loop.grain % 2) usleep(1); // or the pool would find forks useless
  for (int i = from; i < to; i++) loop.visits[i - loop.first]++;
}

static void count(int from, int to) {
  rounds_run += (int64_t)to - from;
}

int main() {
  for (int number = 0; number < LOOPS; number++) {
    int rounds = number * 7 % MOST_ROUNDS;
    loop.first = number % 2 ? -number : INT32_MAX - rounds;
    loop.grain = 1 + number % 9;
    sysy_parallel_for((void *)visit, loop.first, loop.first + rounds, loop.grain);
    for (int i = 0; i < MOST_ROUNDS; i++) {
      if (loop.visits[i] != (i < rounds)) return 1;
      loop.visits[i] = 0;
    }
    if (number % LOOPS_BETWEEN_PAUSES == 0) usleep(PAUSE_MICROSECONDS);
  }
  sysy_parallel_for((void *)count, INT32_MIN, INT32_MAX, 1);
  sysy_parallel_for((void *)count, 1, -1, 1);
  sysy_finish_workers();
  return rounds_run != UINT32_MAX;
}
