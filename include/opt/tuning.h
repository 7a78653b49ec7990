// The optimiser's tuning constants. Sizes count IR instructions.
#ifndef SYSYC_OPT_TUNING_H
#define SYSYC_OPT_TUNING_H

enum {
  // ---- Staying linear.

  // Tidying nearly always settles in two rounds; the limit is for chains of discoveries.
  TIDY_ROUNDS = 5,
  // Loop passes walk a loop and climb from values to it. These bound both, far above real code.
  DEEPEST_NESTING = 160,
  HIGHEST_LOOP_NEST = 12,
  // Copying passes together may add this much, and as much again as the program had.
  GROWTH_ALLOWANCE = 20000,
  // SSA form can be quadratic. Past this many jump operands for each instruction, variables stay
  // in memory.
  PROMOTION_BUDGET = 24,
  // How many earlier writes a load is compared with. Enough for a table filled line by line.
  FORWARDING_WINDOW = 160,

  // ---- Scalars.

  // A mispredicted branch costs about as much as running this many instructions for nothing.
  SPECULATION_LIMIT = 8,

  // Above this, an array of zeros is not made a constant, which would be stored in the file.
  LARGEST_CONSTANT_BYTES = 1 << 16,

  // ---- Calls.

  // A call costs about this much in moves and lost knowledge.
  INLINE_ALWAYS_SIZE = 40,
  // In a loop, inlining also lets the loop be analysed as a whole.
  INLINE_IN_LOOP_SIZE = 300,
  // LLVM's own passes are superlinear in the size of a function.
  LARGEST_CALLER_SIZE = 6000,
  // Local arrays of an inlined function would be paid for in each frame of a recursion.
  INLINE_FRAME_BYTES = 256,

  // ---- Repeated work.

  // A loop is copied for a run-time test only up to this size.
  VERSIONING_SIZE = 400,

  // ---- Idioms.

  // ---- Loop nests.
};

#endif
