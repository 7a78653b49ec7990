// The course: the cases, and all that is set up once to grade any compiler on them.
#ifndef SYSYC_GRADE_COURSE_H
#define SYSYC_GRADE_COURSE_H

#include "frontend/dialect.h"
#include "grade/groups.h"
#include "grade/options.h"
#include "grade/result.h"
#include "grade/sandbox.h"

// The library that programs are linked with, for the cases that have these FLAGS.
typedef struct {
  const char *flags;
  const char *file, *library; // {runtime} and {library}
  int llvm_needed;            // by the file
} Runtime;

typedef struct {
  const Options *options;
  double start;
  Cases cases;
  Groups groups;
  Result *foregone; // for each case: skipped or broken whatever the compiler, or else unfinished
  Llvms llvms;
  Toolchain tested;  // its compiler is not placed yet
  Toolchain control; // sysyc in a student's place; its compile command is empty if it is not needed
  Toolchain baseline; // in timing mode
  VECTOR(Runtime) runtimes;
  const Sandbox *sandbox; // or null
} Course;

// `submissions` are the paths that no submission may see. Gives up if the set-up is at fault.
Course prepare_course(Arena *arena, const Options *options, Cases cases, Words submissions);

// Neither an interruption nor --time-limit has ended the run.
bool has_time_left(const Course *course);

// The flags that tell sysyc a case's dialect.
Words dialect_flags(Arena *arena, const Options *options, const char *case_flags);

// The dialect that those flags name. Gives up if there is none of that name.
const Dialect *dialect_in(Words flags);

const Dialect *dialect_of(const Options *options, const Case *test);

// Null if none is needed.
const Runtime *runtime_for(const Course *course, const char *case_flags);

#endif
