// The interpreter: runs a module as it stands after lowering or after any pass.
//
// No program can harm it, since a program's addresses are checked offsets into one block of memory.
// It needs no signal, thread or other process, and it leaves the module unchanged. The library's
// state is global, so a process runs one program at a time.
#ifndef SYSYC_RUN_INTERPRETER_H
#define SYSYC_RUN_INTERPRETER_H

#include "frontend/dialect.h"
#include "ir/ir.h"
#include "support/source.h"

#include <stdio.h>

typedef struct {
  const Dialect *dialect;
  Source *source; // for the place of a fault
  FILE *input, *output;
  FILE *errors; // for the timers, and the report of a fault

  // The most that local arrays may take. Calls and scalars get half as much again. Both come from
  // map_zeros, and are smaller if that fails.
  size_t stack_bytes;

  // A step takes a nanosecond or two, and a run takes the same steps on any machine. Once they are
  // used up, `more_steps` grants more, or gives 0 to stop the run. It may be null, for 0.
  uint64_t steps;
  uint64_t (*more_steps)(void *observer, size_t call_depth);
  // Called, unless it is null, just before the run ends for lack of memory or stack.
  void (*on_exhaustion)(void *observer);
  // Gets the arguments of each call of RUN_PROBE: integers sign-extended, and floats as their bits.
  void (*on_probe)(void *observer, const int64_t *arguments);
  void *observer;

  // Null, or a zero for each id of the module. The run adds how often each instruction ran.
  uint64_t *counts;
} RunSettings;

// An external function that only the interpreter has. Whoever wants to see values adds calls of it.
#define RUN_PROBE "__sysy_probe"

constexpr uint64_t ENDLESS_STEPS = UINT64_C(1) << 62;

typedef enum {
  ENDED_BY_RETURN,
  ENDED_BY_CHECK,   // of --sanitize
  ENDED_BY_CRASH,   // a bad division, a wild access, or a full stack
  ENDED_BY_STEPS,   // they were used up
  ENDED_FOR_MEMORY, // the globals do not fit
} Ending;

// What a shell shows for a process that the signal has killed.
enum { STATUS_OF_SIGFPE = 136, STATUS_OF_SIGSEGV = 139 };

typedef struct {
  Ending ending;
  int status;      // as the compiled program's would be
  uint32_t offset; // in the source, of what the run ended at
} RunResult;

// Recurses as deeply as the source nests, but not as the program calls. Flushes the output.
RunResult interpret(const Module *module, const RunSettings *settings);

#endif
