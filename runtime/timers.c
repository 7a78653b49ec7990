// starttime and stoptime. Each pair is noted, and printed at exit. --emit=c quotes this file as it
// does plain.c.
#define REDIRECTS_STREAMS
#include "streams.h"

struct sysy_timer {
  int first_line, last_line;
  long long microseconds;
};

static struct sysy_timer *sysy_timers;

static long long sysy_timer_count, sysy_timer_room, sysy_timer_start, sysy_timer_total;

static int sysy_timer_line;

long long sysy_microseconds(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

void sysy_start_time(int line) {
  sysy_timer_line = line;
  sysy_timer_start = sysy_microseconds();
}

// A pair for which there is no memory still counts in the total.
void sysy_stop_time(int line) {
  if (!sysy_timer_start) return;
  long long taken = sysy_microseconds() - sysy_timer_start;
  if (taken < 0) taken = 0; // the clock was set back
  sysy_timer_total += taken;
  if (sysy_timer_count == sysy_timer_room) {
    void *grown = realloc(sysy_timers, (2 * sysy_timer_room + 1) * sizeof *sysy_timers);
    if (!grown) return;
    sysy_timers = grown;
    sysy_timer_room = 2 * sysy_timer_room + 1;
  }
  sysy_timers[sysy_timer_count++] = (struct sysy_timer){sysy_timer_line, line, taken};
}

void sysy_start_time_without_line(void) {
  sysy_start_time(0);
}

void sysy_stop_time_without_line(void) {
  sysy_stop_time(0);
}

__attribute__((noinline)) static void sysy_print_duration(long long microseconds) {
  long long seconds = microseconds / 1000000;
  dprintf(2, "%lldH-%lldM-%lldS-%lldus\n", seconds / 3600, seconds / 60 % 60, seconds % 60,
          microseconds % 1000000);
}

void sysy_finish_timers(void) {
  if (!sysy_timer_start) return;
  for (long long i = 0; i < sysy_timer_count; i++) {
    dprintf(2, "Timer@%04d-%04d: ", sysy_timers[i].first_line, sysy_timers[i].last_line);
    sysy_print_duration(sysy_timers[i].microseconds);
  }
  dprintf(2, "TOTAL: ");
  sysy_print_duration(sysy_timer_total);
  sysy_timer_count = sysy_timer_start = sysy_timer_total = 0;
}
