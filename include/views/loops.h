// --emit=loops: each function's loops, with their induction variable and trip count.
#ifndef SYSYC_VIEWS_LOOPS_H
#define SYSYC_VIEWS_LOOPS_H

#include "ir/ir.h"
#include "support/buffer.h"
#include "support/source.h"

// Takes a module that has not been optimised, and changes it.
void write_loops(Module *module, Source *source, Buffer *out);

#endif
