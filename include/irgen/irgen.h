// Lowering: from the checked tree to IR that mirrors the source, with every variable in memory.
#ifndef SYSYC_IRGEN_IRGEN_H
#define SYSYC_IRGEN_IRGEN_H

#include "frontend/ast.h"
#include "ir/ir.h"

typedef enum {
  SANITIZE_NONE,
  SANITIZE_UNDEFINED, // --sanitize: what SysY leaves undefined
  SANITIZE_ALL,       // --sanitize=all: also what sysyc defines and C does not
} SanitizeLevel;

typedef struct {
  SanitizeLevel sanitize;
  bool has_debug_info; // record scopes, and give constants a place where a debugger can see them
  // Lower `if (a && b)` as a textbook does. Otherwise `a && b` is a bool that an `if` tests, which
  // suits the optimiser better: each arm then has one way in.
  bool lowers_conditions_to_jumps;
} IrgenSettings;

// The module refers to the tree's names, so it must not outlive them.
Module *generate_ir(Arena *arena, const Program *program, const IrgenSettings *settings);

// The same in steps. Each lowers one function and the globals before it; the last lowers the
// globals that are left, and returns null. No step looks at the body of an earlier function.
typedef struct Lowering Lowering;
Lowering *start_lowering(Module *module, const Program *program, const IrgenSettings *settings);
Function *lower_next_function(Lowering *lowering);

#endif
