// Running one command that may misbehave, under limits on time, memory and output.
#ifndef SYSYC_GRADE_SUPERVISE_H
#define SYSYC_GRADE_SUPERVISE_H

#include "grade/command.h"

typedef struct {
  double seconds;      // by the clock on the wall
  size_t memory_bytes; // resident, of all its processes together; SIZE_MAX for any
  size_t output_bytes; // on each of its two streams
} Limits;

// For the grader's own commands, which do not get the limits that are meant for students.
#define OWN_LIMITS ((Limits){.seconds = 300, .memory_bytes = SIZE_MAX, .output_bytes = 64 << 20})

typedef struct {
  Words command;
  const char *folder;
  const char *input; // a file, or null for none
  Limits limits;
  Words environment; // empty for the grader's own
} Launch;

typedef enum {
  END_EXITED,      // `code` is the exit status
  END_SIGNALLED,   // `code` is the signal
  END_NOT_STARTED, // `code` is an errno
  END_TIME_LIMIT,
  END_MEMORY_LIMIT,
  END_OUTPUT_LIMIT,
  END_INTERRUPTED,
  END_NO_SANDBOX, // bubblewrap failed, and `errors` says why
} Ending;

// One that is all zeros is ready for use, and it can be used again.
typedef struct {
  Ending ending;
  int code;
  double seconds;
  Buffer output, errors;
} Run;

// Needs watch_signals. When this returns, the calling process has no descendants left.
void supervise(Launch launch, Run *run);

// Sets the ending and the code from a status that wait gave.
void note_ending(Run *run, int status);

bool run_succeeded(const Run *run);
void run_free(Run *run);

#endif
