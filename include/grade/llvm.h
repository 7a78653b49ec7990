// The installed versions of LLVM, and calling the tools of one of them.
#ifndef SYSYC_GRADE_LLVM_H
#define SYSYC_GRADE_LLVM_H

#include "grade/command.h"

typedef struct {
  int version;        // 0 if it is not known
  const char *suffix; // of its tools' names: "" or like "-19"
} Llvm;

// In order of preference: the lli on PATH, and then each lli-N from the oldest. Never empty.
typedef VECTOR(Llvm) Llvms;

// A `pinned` version other than 0 is the only one; without it, the process gives up.
Llvms find_llvms(Arena *arena, int pinned);

// The first that is at least of that version, or else the first of all.
Llvm preferred_llvm(Llvms llvms, int needed);

// Whether the name is a plain one like "lli", which stands for the tool of any version.
bool is_llvm_tool(const char *name);

// If the command starts with such a name, makes it call that LLVM's tool, for IR that needs the
// given version.
Words call_with_llvm(Arena *arena, Words command, Llvm llvm, int needed);

#endif
