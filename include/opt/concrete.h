// The interpreter's domain for running code on constants: it adds memory and calls.
//
// Only tracked variables have contents. Each local that the run declares is tracked, if it is
// small.
#ifndef SYSYC_OPT_CONCRETE_H
#define SYSYC_OPT_CONCRETE_H

#include "opt/interpreter.h"
#include "opt/pass.h"

typedef struct {
  MemoryAnalysis *memory;
  Map contents; // root -> its scalars

  // Without a table, the run is stuck at whatever is unknown or could be observed. With one, all
  // that cannot touch the table is passed over, and no scalar of it may change once it was read.
  Inst *table;
  bool *was_read;
  uint32_t call_depth;
} Concrete;

// Sets up `concrete` too, with no table.
Interpreter start_concrete_run(PassContext *context, Concrete *concrete, int64_t steps);

// Gives a global or an alloca its starting contents, and returns them. NULL if it is too big.
int32_t *track_variable(Interpreter *interpreter, const Inst *root);

#endif
