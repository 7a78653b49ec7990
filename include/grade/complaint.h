// Reading what compilers and tools say when they fail.
#ifndef SYSYC_GRADE_COMPLAINT_H
#define SYSYC_GRADE_COMPLAINT_H

#include "grade/result.h"
#include "grade/supervise.h"

// The few printable lines that best say what is wrong, without a tool's backtrace; "" if it said
// nothing.
const char *useful_lines(Arena *arena, const Run *run);

// The same for a tool that refused a compiler's output, which was in the file `name`. They end by
// quoting the line at fault, where that can be found.
const char *explain_bad_output(Arena *arena, const Run *run, const char *name, Text output);

// Whether a compiler that exited with a status other than 0 has crashed, and has not refused: by
// an exception that nothing caught, or as a shell reports a program that it lost or cannot start.
bool has_crashed(const Run *run);

// Whether the program of that name, which runs others, failed before it ran one.
bool has_runner_complained(Arena *arena, const Run *run, const char *runner);

// Whether a linker or lli found no definition for a name.
bool lacks_symbol(const Run *run);

// The start and the end of both streams, as printable lines.
const char *abridged_log(Arena *arena, const Run *run);

// The result of a command that did not exit by itself. `who` names it.
Result result_of_ending(Arena *arena, const Run *run, const char *who, Limits limits,
                        Verdict for_crash);

#endif
