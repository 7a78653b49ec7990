// Running one command that may misbehave, under limits on time, memory and output.
#ifndef SYSYC_GRADE_SUPERVISE_H
#define SYSYC_GRADE_SUPERVISE_H

#include "grade/command.h"
#include "support/buffer.h"

#include <stdbool.h>

typedef struct {
  double seconds;      // by the clock on the wall
  size_t memory_bytes; // resident, of all its processes together; SIZE_MAX for any
  size_t output_bytes; // on each of its two streams
} Limits;

// Takes over Ctrl-C, SIGTERM and SIGHUP, so that the process can clear up before it ends.
typedef struct {
  int signals;      // a descriptor that is readable when a signal waits
  int interruption; // the signal that asked the process to end, or 0
} Supervisor;

Supervisor supervisor_start(void);

// Takes the signals that wait, and returns whether one has ever asked the process to end.
bool is_interrupted(Supervisor *supervisor);

// If such a signal came, dies of it now.
void honour_interruption(Supervisor *supervisor);

typedef enum {
  END_EXITED,      // `code` is the exit status
  END_SIGNALLED,   // `code` is the signal
  END_NOT_STARTED, // `code` is an errno
  END_TIME_LIMIT,
  END_MEMORY_LIMIT,
  END_OUTPUT_LIMIT,
  END_INTERRUPTED,
} Ending;

// One that is all zeros is ready for use, and it can be used again.
typedef struct {
  Ending ending;
  int code;
  double seconds;
  Buffer output, errors;
} Run;

// Runs the command in the folder, reading the file `input`, or nothing if that is NULL. When this
// returns, the calling process has no descendants left.
void supervise(Supervisor *supervisor, Words command, const char *folder, const char *input,
               Limits limits, Run *run);

bool run_succeeded(const Run *run);
void run_free(Run *run);

// From an arbitrary start.
double seconds_now(void);

#endif
