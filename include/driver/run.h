// --run and --profile: from a compiled program to its end, on sysyc's own standard streams.
#ifndef SYSYC_DRIVER_RUN_H
#define SYSYC_DRIVER_RUN_H

#include "driver/pipeline.h"

// Returns the status to exit with, unless it has ended the process with that. It needs the deep
// stack, as `compile` does.
int run_program(const Compilation *compilation);

#endif
