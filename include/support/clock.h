// Time for measuring: it starts anywhere, and never goes back.
#ifndef SYSYC_SUPPORT_CLOCK_H
#define SYSYC_SUPPORT_CLOCK_H

#include <time.h>

static inline double seconds_now() {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
