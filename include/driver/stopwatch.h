// Timing an executable that is in memory.
#ifndef SYSYC_DRIVER_STOPWATCH_H
#define SYSYC_DRIVER_STOPWATCH_H

#include "driver/transcript.h"

typedef struct {
  double seconds;
  Digest output;
  int status; // as waitpid gives it
  bool is_cut_off;
} Timing;

// The median of several runs, or of one if that is long. Each reads the file `input` from its
// start, and is ended after `limit` seconds, which may be INFINITY. Prints the cause of a failure.
bool time_executable(Arena *arena, const Buffer *executable, int input, double limit,
                     Timing *timing);

#endif
