// Making an executable of the program's object and the call's libraries.
#ifndef SYSYC_DRIVER_LINK_H
#define SYSYC_DRIVER_LINK_H

#include "driver/options.h"

// Replaces the object in `data` with the executable, or prints why it cannot.
bool link_executable(Arena *arena, const char *clang, const Options *options,
                     bool has_fixed_addresses, Buffer *data);

#endif
