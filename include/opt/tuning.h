// The optimiser's tuning constants. Sizes count IR instructions.
#ifndef SYSYC_OPT_TUNING_H
#define SYSYC_OPT_TUNING_H

enum {
  // ---- Staying linear.

  // Tidying nearly always settles in two rounds; the limit is for chains of discoveries.
  TIDY_ROUNDS = 5,
  // Copying passes together may add this much, and this fraction of the unoptimised program.
  GROWTH_ALLOWANCE = 20000,
  GROWTH_DIVISOR = 4,
  // Likewise for the bytes that they add to frames.
  STACK_ALLOWANCE = 1 << 20,
  // Likewise for copies of arrays.
  MEMORY_ALLOWANCE = 128 << 20,
  // SSA form can be quadratic. Past this many jump operands for each instruction, variables stay
  // in memory.
  PROMOTION_BUDGET = 24,
  // A module that has had this many instructions no longer fits the cache, and is kept packed.
  PACKING_SIZE = 200000,
  // Longer than any chain of `else if` that could become a table.
  LONGEST_NESTED_CHAIN = 300,
  // How many earlier writes a load is compared with. Enough for a table filled line by line.
  FORWARDING_WINDOW = 160,

  // ---- Scalars.

  // A mispredicted branch costs about as much as running this many instructions for nothing.
  SPECULATION_LIMIT = 8,

  // Above this, an array of zeros is not made a constant, which would be stored in the file.
  LARGEST_CONSTANT_BYTES = 1 << 16,

  // Deeper than any subscript or bound that LLVM should see through.
  DEEPEST_ARITHMETIC = 20,
  // Outside loops LLVM only follows a chain, recursively, and runs out of stack near 10,000.
  LONGEST_ARITHMETIC = 500,
  // Beyond this, the scalars of an array would be spilled to the stack again.
  LONGEST_SPLIT_ARRAY = 128,
  // Each cell that a loop might keep in a register costs a walk over the loop.
  MOST_REGISTER_CELLS = 24,
  // How far back from a loop an access can show that a cell exists.
  RECENT_INSTRUCTIONS = 16,
  // Each carried value that might be a reduction costs a walk too.
  MOST_CARRIED_VALUES = 32,
  // A smaller array of main may yet be split into scalars, and costs little on the stack.
  SMALLEST_STATIC_BYTES = 1024,

  // ---- Calls.

  // A function is copied for its arguments only if it is this small and has this few calls.
  SPECIALISATION_SIZE = 1500,
  SPECIALISATION_CALLS = 8,

  // A call costs about this much in moves and lost knowledge.
  INLINE_ALWAYS_SIZE = 40,
  // In a loop, inlining also lets the loop be analysed as a whole.
  INLINE_IN_LOOP_SIZE = 300,
  // LLVM's own passes are superlinear in the size of a function.
  LARGEST_CALLER_SIZE = 6000,

  // ---- Repeated work.

  // A loop is copied for a run-time test only up to this size.
  VERSIONING_SIZE = 700,
  // Unswitching saves one well-predicted branch, which only a small loop notices.
  UNSWITCHING_SIZE = 100,
  // A loop of few rounds is unrolled up to the small size, and one that mostly folds away up to
  // the largest, beyond which LLVM takes much longer for little gain.
  FEW_ROUNDS = 7,
  MOST_UNROLLED_ROUNDS = 128,
  SMALL_UNROLLING = 700,
  LARGEST_UNROLLING = 1500,
  // A test that changes within this many rounds of a loop's bound is the border of a stencil.
  WIDEST_BORDER = 7,
  // Each array that a round might refill costs a walk over the loop.
  MOST_REFILLED_ARRAYS = 8,

  // ---- Idioms.

  // A bit loop is interpreted for 32 rounds in up to 27 cases, so it must be small.
  BIT_LOOP_SIZE = 80,
  BIT_LOOP_STEPS = 40000,
  // Fewer rounds are as quick as the masks.
  FEWEST_BIT_ROUNDS = 4,
  // Enough for a sum of fourth powers.
  HIGHEST_SUM_DEGREE = 5,
  // One remainder in 64 bits costs about as much as this many in 32.
  FEWEST_WALK_ROUNDS = 2,
  // Squaring is written out, in code that grows with the cube of the matrix's size. It wins from
  // about this many rounds for each entry of the matrix.
  LARGEST_MATRIX = 9,
  SQUARING_ROUNDS = 32,
  // What squaring adds besides: its loop, its test and the fallback.
  SQUARING_SIZE = 100,
  // A step of doubling and halving is a fraction of this.
  MODULAR_PRODUCT_SIZE = 100,
  // The interpreter makes about 30,000 steps in a millisecond. A table that takes more is not
  // likely to be built often, nor is a longer run on constants likely to be repeated.
  EVALUATION_STEPS = 3000,
  TABLE_STEPS = 12000,
  LARGEST_TABLE = 4096,
  // Fewer tests are as quick as a lookup.
  SHORTEST_CHAIN = 4,
  LONGEST_CHAIN = 256,
  // Working out a reciprocal costs about as much as this many divisions save.
  FEWEST_DIVISIONS = 8,
  // Enough for any int and a modulus near 10^9.
  MOST_COMPARED_QUOTIENTS = 6,
  // A longer base case makes the cost of its call matter little.
  BASE_CASE_SIZE = 16,
  // A cache has 2^CACHE_BITS entries of 12 to 32 bytes. Only the pages that it touches cost.
  CACHE_BITS = 20,
  TRIAL_CACHE_BITS = 14,
  MOST_CACHE_KEYS = 6,
  MOST_CACHES = 8,
  // A cache stays in use while one call in 32 hits, and is given 30,000 misses to begin with.
  // When it is out of credit, one call in 17 still tries it.
  CACHE_MISS_COST = 16,
  CACHE_HIT_CREDIT = 32 * CACHE_MISS_COST,
  FIRST_CACHE_CREDIT = 30000 * CACHE_MISS_COST,
  MOST_CACHE_CREDIT = 32 * FIRST_CACHE_CREDIT,

  // ---- Loop nests. Costs are in issue slots, of about a third of a cycle each.

  CONSTANT_DIVISION_COST = 5,
  DIVISION_COST = 20,
  CALL_COST = 10,
  // The extra for an access that lands on a new cache line, with the prefetcher's help.
  NEW_LINE_COST = 8,
  // Trip counts that are not known: counted loops tend to walk arrays, the others to search.
  GUESSED_FOR_ROUNDS = 200,
  GUESSED_WHILE_ROUNDS = 12,
  LONGEST_LIKELY_ROW = 4096,
  // A strip of this many columns by a thousand rows fits a second-level cache.
  TILE_LENGTH = 64,
  // Four rows by two vectors of sums, and their operands, fill sixteen vector registers.
  JAM_COPIES = 4,
  JAM_SIZE = 60,
  // A longer round of a recurrence has enough work of its own to overlap.
  WAVEFRONT_SIZE = 70,
  // Longer strips leave more of each sum to its own round, and are more often not idle.
  LOOKAHEAD_ROUNDS = 16,
  PROBED_ROUNDS = 16,
  // How far into && and || a condition is followed.
  SELDOM_DEPTH = 5,
  // A loop that carries more values than this hides their latency by itself.
  MOST_WAITING_VALUES = 3,
  // The run-time tests round an inner loop are about half as deep.
  EARLY_DEPTH = 40,
  // With fewer loops round it, a walk down a column is as rare as the stores that filled it.
  MIRROR_DEPTH = 3,
  // Each transposed block takes as much of the cache again.
  MOST_TRANSPOSED_BLOCKS = 4,
  SMALLEST_TRANSPOSED_BYTES = 1024,
  // A private array goes on the stack of each thread.
  LARGEST_PRIVATE_BYTES = 16 << 20,
  // Fusing bigger loops saves little, and runs out of registers.
  FUSION_SIZE = 60,
  // The width at which passes ask whether a loop could be vectorised later.
  FUSION_LANES = 8,
  // A shorter loop would lose more in the ends of its pieces than it could gain.
  PIVOT_ROUNDS = 48,
  // A fork and join take a few microseconds, and the work may yet shrink eightfold in vectors.
  FORK_WORK = 200000,
  FORK_SIZE = 100,
  // Threads take rounds in multiples of up to the widest vector, if that leaves enough pieces.
  LARGEST_GRAIN = 32,
  FEWEST_PIECES = 8,

  // ---- Vectors.

  MISPREDICTION_COST = 40,
  // A float addition that waits for the one before.
  FLOAT_LATENCY_COST = 10,
  MASKED_STORE_COST = 16,
  // The model is rough, so vectors must promise this much of the scalar speed.
  VECTOR_GAIN_PERCENT = 125,
  // Bodies up to these many vector operations get four, or two, registers' worth of lanes.
  SMALL_VECTOR_BODY = 10,
  LARGE_VECTOR_BODY = 48,
  LARGEST_VECTOR_BODY = 1200,
  VECTOR_OVERHEAD_SIZE = 60,
  // The vectoriser hardly ever takes a loop further out from an innermost one.
  FEW_ENCLOSING_LOOPS = 3,
  // Each array that is left to the serial part costs another analysis of the loop.
  MOST_SERIAL_ARRAYS = 2,
  // A masked stretch this long is worth a test for whether any lane is on.
  SKIPPABLE_SIZE = 24,

  // ---- Memory.

  CACHE_LINE_BYTES = 64,
  // Rows of a multiple of this size put a whole column in a few sets of the cache.
  CONFLICTING_ROW_BYTES = 1024,
  // A smaller array nearly fits the first-level cache however it is laid out.
  SMALLEST_RESHAPED_ARRAY = 1 << 16,
  // A huge page is 2 MiB, and clearing one costs as much as some fifty small page faults.
  SMALLEST_HUGE_ARRAY = 1 << 20,
  // With longer rows, a program that uses one corner of a matrix would touch all of it.
  LONGEST_HUGE_ROW_BYTES = 1 << 14,
  // Unless all of it is no more than this.
  LARGEST_BLOAT_BYTES = 64 << 20,
};

#endif
