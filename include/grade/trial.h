// A trial: one case taken through one toolchain, in a scratch folder of its own.
//
// Each step returns whether it went well. If not, it has put the verdict in the result.
#ifndef SYSYC_GRADE_TRIAL_H
#define SYSYC_GRADE_TRIAL_H

#include "grade/course.h"

#define BUAA_ERROR_FILE "error.txt"

typedef struct {
  Arena *arena;
  const Course *course;
  const Toolchain *toolchain;
  const Case *test;
  const char *folder;
  Limits limits; // for each command; at first, those of the options
  Result result;
  Run run;           // of the latest command
  bool has_run;      // that command was the program
  Buffer output;     // as the compiler wrote it
  Buffer error_file; // BUAA_ERROR_FILE
  Buffer expected;   // with --stage, the right answer
  Buffer transcript; // of every command and its messages, if failures are kept
} Trial;

// The case must outlive the trial. trial_close must follow; the result's detail is in the arena.
Trial trial_open(Arena *arena, const Course *course, const Toolchain *toolchain, const Case *test);
void trial_close(Trial *trial);

// Records a verdict other than a pass. Returns false, for `return give_verdict(...)`.
[[gnu::format(printf, 3, 4)]]
bool give_verdict(Trial *trial, Verdict verdict, const char *format, ...);

// Fails only if the compiler did not come to an end of its own; it may still have refused the
// source. `extra_flag` is for sysyc, or null.
bool trial_compile(Trial *trial, const char *extra_flag);

// Whether it did refuse: by its exit status, or by writing BUAA_ERROR_FILE.
bool was_refused(const Trial *trial);

// What it gave as its reasons: that file, or else one of its streams.
Text reasons_given(const Trial *trial);

// After trial_compile: fails if it refused the source, or wrote nothing.
bool check_compiled(Trial *trial);

// After trial_compile: links and runs, unless the source was refused. The program's output and exit
// status are then in `run`.
bool trial_link_and_run(Trial *trial);

// All of the above, and then the comparison with the expected file; or with --stage, what stage.h
// says. A pass is recorded too.
bool trial_check_behaviour(Trial *trial);

#endif
