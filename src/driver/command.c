// Tools are started directly, never through a shell.
#include "driver/command.h"

#include "driver/messages.h"
#include "support/process.h"

#include <errno.h>

void add_argument(Command *command, const char *word) {
  VECTOR_PUSH(command->arena, command->words, word);
}

const char *require_tool(Arena *arena, const char *name, const char *package) {
  const char *path = find_program(arena, name);
  if (!path)
    complain("%s is not on PATH; on Debian and Ubuntu it is in the package %s", name, package);
  return path;
}

bool run_command(Command *command, Buffer *data) {
  add_argument(command, nullptr);
  Buffer result = {};
  int status = run_filter(command->words.items, data, &result);
  if (status < 0) complain("cannot run %s: %s", command->words.items[0], strerror(errno));
  if (status > 0) complain("%s failed with status %d", command->words.items[0], status);
  buffer_free(data);
  *data = result;
  return status == 0;
}
