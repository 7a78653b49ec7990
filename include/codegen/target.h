// The machines that sysyc can write for: one row each, with the ABI of the national contest.
#ifndef SYSYC_CODEGEN_TARGET_H
#define SYSYC_CODEGEN_TARGET_H

#include <stdint.h>

enum { MOST_TARGET_FLAGS = 6, MOST_PROCESSOR_FAMILIES = 5 };

typedef struct {
  const char *name;   // as in --target=NAME
  const char *triple; // as LLVM spells it in full
  // What selects the ABI and the instruction set, beside the triple. The list ends in null.
  const char *clang_flags[MOST_TARGET_FLAGS];
  // The same in the text itself, so that a bare llc does right by it. Each may be null.
  const char *features, *abi;
  const char *processors[MOST_PROCESSOR_FAMILIES]; // how their names start, where that tells
  unsigned vector_bytes; // of a register that every such machine has and that rounds as IEEE says
  unsigned pointer_bytes;
  bool extends_ints; // an int is passed sign-extended to a whole register
  bool is_macos;     // or else Linux
} Target;

extern const Target targets[];
extern const uint32_t target_count;

// Takes a name or a triple, with or without a vendor. Null for a machine that is not in the table.
const Target *target_named(const char *name);

// The first machine that a value of -march is known to belong to, or null.
const Target *target_of_processor(const char *processor);

// Whether a value of -march is like `armv8-a` and `rv64gc`, and not like `cortex-a53`.
bool names_instruction_set(const char *processor);

// The row for the machine that sysyc itself was built for.
const Target *target_host();

#endif
