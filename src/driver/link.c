// Linkers want files with names, so they get a temporary folder that lasts as long as they run.
#include "driver/link.h"

#include "driver/command.h"
#include "driver/files.h"
#include "driver/messages.h"
#include "support/process.h"

#include <unistd.h>

// Another machine's executable is linked by the gcc that comes with its libc, and is static so that
// it runs on a board or under qemu without that libc.
static bool choose_linker(Command *command, const char *clang, const Options *options) {
  Arena *arena = command->arena;
  const Target *target = target_of(options);
  if (target->is_macos && !target_host()->is_macos)
    return complain("linking for macOS needs its libraries; write an object with -c, and link that "
                    "on a Mac or with zig cc");
  if (target->is_macos || target == target_host()) {
    add_argument(command, clang);
    if (target != target_host())
      add_argument(command, arena_format(arena, "--target=%s", target->triple));
    return true;
  }
  const char *gcc = require_tool(arena, arena_format(arena, "%s-gcc", target->name),
                                 arena_format(arena, "gcc-%s", target->name));
  add_argument(command, gcc);
  add_argument(command, "-static");
  return gcc != nullptr;
}

// A weak definition draws no member out of an archive, so each archive is linked whole.
static void add_libraries(Command *command, const Options *options) {
  bool is_macos = target_of(options)->is_macos;
  add_argument(command, is_macos ? "-Wl,-all_load" : "-Wl,--whole-archive");
  VECTOR_EACH (const char *, path, options->libraries)
    add_argument(command, **path == '/' ? *path : arena_format(command->arena, "./%s", *path));
  if (!is_macos) add_argument(command, "-Wl,--no-whole-archive");
}

static bool link_in_folder(Command *command, const char *folder, const Options *options,
                           Buffer *data) {
  const char *object = arena_format(command->arena, "%s/program.o", folder);
  const char *executable = arena_format(command->arena, "%s/program", folder);
  add_argument(command, "-pthread");
  add_argument(command, object);
  if (options->libraries.count) add_libraries(command, options);
  add_argument(command, "-o");
  add_argument(command, executable);

  bool is_linked = write_file(object, data, FILE_PLAIN);
  data->length = 0;
  is_linked = is_linked && run_command(command, data);
  data->length = 0; // whatever the linker has printed
  is_linked = is_linked && read_file(executable, data);
  unlink(object);
  unlink(executable);
  return is_linked;
}

bool link_executable(Arena *arena, const char *clang, const Options *options,
                     bool has_fixed_addresses, Buffer *data) {
  Command command = {.arena = arena};
  if (!choose_linker(&command, clang, options)) return false;
  if (has_fixed_addresses) add_argument(&command, "-no-pie");

  sigset_t before = hold_signals();
  const char *folder = make_temporary_folder(arena);
  bool is_linked = folder && link_in_folder(&command, folder, options, data);
  if (folder) rmdir(folder);
  release_signals(&before);
  return is_linked;
}
