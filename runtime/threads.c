// The pool of threads behind parallel loops; include/ir/runtime.h has the contract.
//
// A loop is counted in grains, and dealt out in equal shares. A thread starts on its own share, so
// that a loop which runs again finds its data in the same cache, and then helps with the others.
//
// To fork, the caller describes the loop and then sets what is `unclaimed` of each share. Any
// thread claims a chunk by lowering such a count, and reads the description only afterwards: a loop
// cannot end while a chunk of it is being run, so what it reads belongs to its claim. To join, the
// caller waits for `unfinished` to reach zero, and so never for a thread that has claimed nothing.
//
// A worker never calls malloc, which in glibc would reserve 64 MB for it.
#include "libc.h"

#include <stdatomic.h>

enum {
  MOST_THREADS = 256,
  MOST_USEFUL_THREADS = 16,     // more cost more to wake than the loops of a SysY program repay
  LOOKS_BEFORE_YIELDING = 2000, // about a microsecond
  MICROSECONDS_AWAKE = 100,     // after a worker's last chunk, because loops come in bursts
  LONGEST_SHORT_LOOP = 100,     // microseconds, like the next three
  TRIAL_LENGTH = 1000,
  FIRST_RESPITE = 8000,
  LONGEST_RESPITE = 256000,
  LOOPS_BETWEEN_LOOKS = 16, // at the clock
  CHUNK_FRACTION = 4,
  REMEMBERED_LOOPS = 61,
  CACHE_LINE = 64,
  LARGEST_PAGE = 64 << 10,
};

typedef void Body(int from, int to);

// Unsigned, because a loop may span more than INT_MAX rounds.
static _Alignas(CACHE_LINE) struct {
  Body *body;
  unsigned first, limit, grain, grains;
} loop;
typedef struct {
  _Alignas(CACHE_LINE) atomic_uint unclaimed;
  unsigned end; // in grains
} Share;
static Share shares[MOST_THREADS];
static _Alignas(CACHE_LINE) atomic_uint unfinished;

// The threads that were asked for, the caller included; 0 until the first fork.
static _Alignas(CACHE_LINE) unsigned thread_count;
static unsigned worker_count;
static pthread_t workers[MOST_THREADS];
static atomic_int has_sleepers, is_closing;
static pthread_mutex_t sleep_lock;
static pthread_cond_t wake_signal;

// Whether short loops gain from threads depends on the machine, its load and the code between them,
// so it is measured. They all fork or all run alone, and after each respite the other way is tried.
static struct {
  bool is_alone, is_on_trial;
  unsigned loops_left;
  long long since, respite;
  float rounds, speed_to_beat;
} policy;

// For each loop, its rounds when a fork of it was last short; or 0. Loops may share an entry.
static unsigned short_rounds[REMEMBERED_LOOPS];

// ---- What every thread does.

// Each chunk is a part of what remains, so they start large, to be few, and end small, so that the
// threads finish together. Returns the grains that it ran.
static unsigned run_share(Share *share) {
  unsigned done = 0;
  for (unsigned left; (left = atomic_load_explicit(&share->unclaimed, memory_order_relaxed));) {
    unsigned taken = (left - 1) / CHUNK_FRACTION + 1;
    if (!atomic_compare_exchange_weak_explicit(&share->unclaimed, &left, left - taken,
                                               memory_order_acquire, memory_order_relaxed))
      continue;
    unsigned start = share->end - left, from = loop.first + start * loop.grain;
    unsigned to = start + taken == loop.grains ? loop.limit : from + taken * loop.grain;
    loop.body((int)from, (int)to);
    done += taken;
  }
  return done;
}

HOT OUT_OF_LINE static void run_chunks(Share *own) {
  unsigned done = 0;
  Share *share = own;
  do {
    done += run_share(share);
    if (++share == shares + thread_count) share = shares;
  } while (share != own);
  atomic_fetch_sub_explicit(&unfinished, done, memory_order_release);
}

// Watches a count for a moment, and tells whether it came to be zero, or not zero, as wanted. If
// not, it offers the processor to any thread that is waiting for one.
static bool watch(atomic_uint *count, bool wants_zero) {
  for (int looks = 0; looks < LOOKS_BEFORE_YIELDING; looks++)
    if ((atomic_load_explicit(count, memory_order_acquire) == 0) == wants_zero) return true;
  sched_yield();
  return false;
}

// ---- Workers.

// Either this thread sees the news, or whoever brings it sees that this thread sleeps.
static void sleep_unless_there_is_news(Share *own) {
  pthread_mutex_lock(&sleep_lock);
  has_sleepers = true;
  if (!own->unclaimed && !is_closing) pthread_cond_wait(&wake_signal, &sleep_lock);
  pthread_mutex_unlock(&sleep_lock);
}

OUT_OF_LINE static void wake_workers(void) {
  if (!has_sleepers) return;
  pthread_mutex_lock(&sleep_lock);
  has_sleepers = false;
  pthread_mutex_unlock(&sleep_lock);
  pthread_cond_broadcast(&wake_signal);
}

static void wait_for_news(Share *own) {
  long long since = sysy_microseconds();
  while (!watch(&own->unclaimed, false) && !is_closing) {
    if ((unsigned long long)(sysy_microseconds() - since) <= MICROSECONDS_AWAKE) continue;
    sleep_unless_there_is_news(own);
    return;
  }
}

HOT static void *work(void *own) {
  while (!is_closing) {
    run_chunks(own);
    wait_for_news(own);
  }
  return NULL;
}

// ---- Starting and stopping.

static unsigned wanted_threads(void) {
  const char *setting = getenv("SYSY_THREADS");
  long asked = setting ? strtol(setting, NULL, 10) : 0;
  if (asked > 0) return asked < MOST_THREADS ? (unsigned)asked : MOST_THREADS;
  int processors = sysy_usable_processors("");
  return processors < MOST_USEFUL_THREADS ? (unsigned)processors : MOST_USEFUL_THREADS;
}

// Starts as many as there is room for, each with as much stack as main would like.
OUT_OF_LINE static void start_workers(void) {
  thread_count = wanted_threads();
  void *margin = sysy_hold_margin();
  if (!margin) return;
  pthread_mutex_init(&sleep_lock, NULL);
  pthread_cond_init(&wake_signal, NULL);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  size_t stack_bytes = sysy_frame_bytes + sysy_spare_stack_bytes;
  bool has_room =
      pthread_attr_setstacksize(&attributes, stack_bytes - stack_bytes % LARGEST_PAGE) == 0;
  while (has_room && worker_count + 1 < thread_count) {
    has_room =
        pthread_create(&workers[worker_count], &attributes, work, &shares[worker_count + 1]) == 0;
    worker_count += has_room;
  }
  pthread_attr_destroy(&attributes);
  sysy_release_margin(margin);
}

// lli frees the program's code before it exits, so no worker may be left in it.
void sysy_finish_workers(void) {
  is_closing = true;
  wake_workers();
  while (worker_count) pthread_join(workers[--worker_count], NULL);
}

// ---- Forking and joining.

// Returns the microseconds that it took.
HOT OUT_OF_LINE static long long fork_and_join(Body *body, int first, int limit, int grain) {
  unsigned grains = ((unsigned)limit - (unsigned)first - 1) / (unsigned)grain + 1;
  loop.body = body;
  loop.first = (unsigned)first;
  loop.limit = (unsigned)limit;
  loop.grain = (unsigned)grain;
  loop.grains = grains;
  atomic_store_explicit(&unfinished, grains, memory_order_relaxed);
  for (unsigned i = 0, start = 0; i < thread_count; i++) {
    unsigned size = grains / thread_count + (i < grains % thread_count);
    shares[i].end = start += size;
    shares[i].unclaimed = size;
  }
  wake_workers();
  long long start = sysy_microseconds();
  run_chunks(shares);
  while (!watch(&unfinished, true)) continue;
  return sysy_microseconds() - start;
}

OUT_OF_LINE static void review_policy(void) {
  policy.loops_left = LOOPS_BETWEEN_LOOKS;
  long long now = sysy_microseconds(), spent = now - policy.since;
  if (spent < (policy.is_on_trial ? TRIAL_LENGTH : policy.respite)) return;
  float speed = policy.rounds / (float)(int)spent;
  bool has_won =
      policy.is_on_trial && speed > policy.speed_to_beat * (policy.is_alone ? 1.125F : 1);
  if (has_won || !policy.respite)
    policy.respite = has_won ? 2 * TRIAL_LENGTH : FIRST_RESPITE;
  else if (policy.is_on_trial && policy.respite < LONGEST_RESPITE)
    policy.respite *= 4;
  if (policy.since) {
    policy.is_alone ^= !has_won;
    policy.is_on_trial ^= true;
  }
  policy.speed_to_beat = speed;
  policy.since = now;
  policy.rounds = 0;
}

HOT OUT_OF_LINE void sysy_parallel_for(void *body, int first, int limit, int grain) {
  if (first >= limit) return;
  unsigned rounds = (unsigned)limit - (unsigned)first;
  unsigned *known = &short_rounds[(uintptr_t)body % REMEMBERED_LOOPS];
  bool is_short = *known && rounds / 2 <= *known;
  if (is_short) {
    policy.rounds += (float)rounds;
    if (!policy.loops_left--) review_policy();
  }
  if (rounds > (unsigned)grain && !thread_count) start_workers();
  if ((is_short && policy.is_alone) || rounds <= (unsigned)grain || !worker_count)
    ((Body *)body)(first, limit);
  else
    *known = fork_and_join((Body *)body, first, limit, grain) <= LONGEST_SHORT_LOOP ? rounds : 0;
}

// Loops ask each time that they start. Some systems let a terminal seek.
int sysy_is_unwatched(void) {
  static int answer = -1;
  if (answer < 0)
    answer =
        lseek(STDIN_FILENO, 0, SEEK_CUR) >= 0 && !isatty(STDIN_FILENO) && !isatty(STDOUT_FILENO);
  return answer;
}
