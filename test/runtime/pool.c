// Drives the pool of threads in runtime/threads.ll, under ThreadSanitizer: many loops of all
// shapes, with pauses in which the workers fall asleep. Exits with 1 at the first wrong chunk.
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

void parallel_for(void (*body)(int, int), int first, int limit, int grain);
void finish_workers(void);

enum { LOOPS = 3000, MOST_ROUNDS = 300, LOOPS_BETWEEN_PAUSES = 100, PAUSE_MICROSECONDS = 500 };

// Plain memory, so that a fork or a join that orders too little shows as a race.
static struct {
  int first, grain;
  int visits[MOST_ROUNDS];
} loop;

static _Atomic int64_t rounds_run;

static void visit(int from, int to) {
  if (from >= to || (from - loop.first) % loop.grain) _exit(1);
  for (int i = from; i < to; i++) loop.visits[i - loop.first]++;
}

static void count(int from, int to) {
  rounds_run += (int64_t)to - from;
}

int main(void) {
  for (int number = 0; number < LOOPS; number++) {
    int rounds = number * 7 % MOST_ROUNDS;
    loop.first = number % 2 ? -number : INT32_MAX - rounds;
    loop.grain = 1 + number % 9;
    parallel_for(visit, loop.first, loop.first + rounds, loop.grain);
    for (int i = 0; i < MOST_ROUNDS; i++) {
      if (loop.visits[i] != (i < rounds)) return 1;
      loop.visits[i] = 0;
    }
    if (number % LOOPS_BETWEEN_PAUSES == 0) usleep(PAUSE_MICROSECONDS);
  }
  parallel_for(count, INT32_MIN, INT32_MAX, 1);
  parallel_for(count, 1, -1, 1);
  finish_workers();
  return rounds_run != UINT32_MAX;
}
