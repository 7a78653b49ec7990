// --ablate: what each pass is worth to one program, on the input that standard input gives.
#ifndef SYSYC_DRIVER_ABLATE_H
#define SYSYC_DRIVER_ABLATE_H

#include "driver/pipeline.h"

// Prints the table, or why it cannot. The program has compiled once already, so its messages have
// been seen. It needs the deep stack, as `compile` does.
bool ablate(const Compilation *compilation);

#endif
