// Putting together a call of one of LLVM's or GNU's tools. Each function prints why it fails.
#ifndef SYSYC_DRIVER_COMMAND_H
#define SYSYC_DRIVER_COMMAND_H

#include "support/buffer.h"
#include "support/vector.h"

typedef struct {
  Arena *arena;
  VECTOR(const char *) words; // the tool's path first
} Command;

void add_argument(Command *command, const char *word);

// The tool's path, or null. `package` is Debian's.
const char *require_tool(Arena *arena, const char *name, const char *package);

// Runs the command on `data`, which it replaces.
bool run_command(Command *command, Buffer *data);

#endif
