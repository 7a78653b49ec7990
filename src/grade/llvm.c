// Debian and Ubuntu install versions side by side, with the number after each tool's name.
#include "grade/llvm.h"

#include "grade/files.h"
#include "grade/supervise.h"
#include "support/process.h"

enum { OLDEST_LLVM = 10, NEWEST_LLVM = 40 };

static int default_version(Arena *arena) {
  Run run = {};
  supervise(
      (Launch){.command = split_words(arena, "lli --version"), .folder = ".", .limits = OWN_LIMITS},
      &run);
  Text rest = text_of(&run.output);
  while (rest.length && !take_prefix(&rest, "LLVM version ")) rest = text_after(rest, 1);
  long version = take_number(&rest);
  run_free(&run);
  return version > 0 ? (int)version : 0;
}

Llvms find_llvms(Arena *arena, int pinned) {
  Llvms llvms = {};
  Llvm usual = {default_version(arena), ""};
  if (usual.version && (!pinned || pinned == usual.version)) VECTOR_PUSH(arena, llvms, usual);
  for (int version = OLDEST_LLVM; version <= NEWEST_LLVM; version++) {
    const char *name = arena_format(arena, "lli-%d", version);
    if (version != usual.version && (!pinned || pinned == version) && find_program(arena, name))
      VECTOR_PUSH(arena, llvms, (Llvm){version, strchr(name, '-')});
  }
  if (!llvms.count && pinned)
    cannot_grade("cannot find the program 'lli-%d'; it is in the package llvm-%d", pinned, pinned);
  if (!llvms.count) VECTOR_PUSH(arena, llvms, usual);
  return llvms;
}

Llvm preferred_llvm(Llvms llvms, int needed) {
  VECTOR_EACH (Llvm, llvm, llvms)
    if (llvm->version >= needed) return *llvm;
  return llvms.items[0];
}

bool is_llvm_tool(const char *name) {
  static const char *const TOOLS[] = {"lli", "llvm-link", "llvm-as", "llc", "opt", "clang"};
  for (size_t i = 0; i < ARRAY_LENGTH(TOOLS); i++)
    if (strcmp(name, TOOLS[i]) == 0) return true;
  return false;
}

Words call_with_llvm(Arena *arena, Words command, Llvm llvm, int needed) {
  const char *tool = command.items[0];
  if (!is_llvm_tool(tool)) return command;
  const char *versioned = find_program(arena, arena_format(arena, "%s%s", tool, llvm.suffix));
  Words call = one_word(arena, versioned ? absolute_path(arena, versioned) : tool);
  // LLVM 15 goes by the first file's kind of pointers, and would refuse opaque ones after typed.
  if (llvm.version == 15 && needed == 15 && strcmp(tool, "llvm-link") == 0)
    add_word(arena, &call, "-opaque-pointers");
  add_word_list(arena, &call, command.items + 1);
  return call;
}
