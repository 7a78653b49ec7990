// A trial: one case taken through one toolchain, in a scratch folder of its own.
//
// Each step returns whether it went well. If not, it has put the verdict in the result.
#ifndef SYSYC_GRADE_TRIAL_H
#define SYSYC_GRADE_TRIAL_H

#include "grade/cases.h"
#include "grade/options.h"
#include "grade/result.h"
#include "grade/supervise.h"

// What one process keeps from case to case.
typedef struct {
  const Options *options;
  Supervisor *supervisor;
  Arena arena; // reset for each case
  Run run;     // of the latest command
  // The runtime is written again only when the flags change.
  Buffer runtime, runtime_flags;
} Worker;

void worker_free(Worker *worker);

typedef struct {
  Worker *worker;
  const Case *test;
  const Toolchain *toolchain;
  Result *result;
  const char *folder;
} Trial;

// Makes the folder and puts the source there. trial_close must follow, whatever this returns.
bool trial_open(Trial *trial, const Buffer *source);
void trial_close(Trial *trial);

// The path of a file in the folder.
const char *trial_path(const Trial *trial, const char *name);

// Fails only if the compiler did not come to an end of its own; it may still have refused the
// source. `extra_flag` is for sysyc, or NULL.
bool trial_compile(Trial *trial, const char *extra_flag);

// Whether it did refuse: by its exit status, or by writing BUAA_ERROR_FILE, which is then loaded.
bool was_refused(const Trial *trial, Buffer *error_file);

// Compiles, links and runs. The program's output and exit status are then in the worker's run.
bool trial_build_and_run(Trial *trial);

#define BUAA_ERROR_FILE "error.txt"

#endif
