// The optimiser's tuning constants. Sizes count IR instructions.
#ifndef SYSYC_ANALYSIS_TUNING_H
#define SYSYC_ANALYSIS_TUNING_H

enum {
  // ---- Staying linear.

  // Tidying nearly always settles in two rounds; the limit is for chains of discoveries.
  TIDY_ROUNDS = 5,
  // SSA form can be quadratic. Past this many jump operands for each instruction, variables stay
  // in memory.
  PROMOTION_BUDGET = 24,
  // A module that has had this many instructions no longer fits the cache, and is kept packed.
  PACKING_SIZE = 200000,
  // Longer than any chain of `else if` that a person writes.
  LONGEST_NESTED_CHAIN = 300,
  // More would melt into one block, and LLVM's code generator is quadratic in a block's length.
  MOST_FLATTENED_BRANCHES = 500,
  // How many earlier writes a load is compared with. Enough for a table filled line by line.
  FORWARDING_WINDOW = 160,
  // How far from a place, and from its address, an access can show that an element exists.
  SAFETY_WINDOW = 100,
  NEAREST_NEIGHBOURS = 64,
  DEEPEST_SUBSCRIPT = 8,
  // No person writes a longer function, and it does not fit the cache. Its loops stay as they are,
  // and ranges follow only its effects on memory and on other functions.
  LONGEST_FUNCTION = 100000,
  // Each of these costs a walk over the loop.
  MOST_CARRIED_VALUES = 32,
  MOST_REGISTER_CELLS = 24,
  MOST_REFILLED_ARRAYS = 8,
  // More make a dependence test that is too slow to build, or to run.
  MOST_ACCESSES = 256,
  MOST_PAIRS = 200,
  DEEPEST_ROWS = 2,
  MOST_ADDED_TERMS = 4,

  // ---- Doing no harm.

  // Copying passes together may add this much, and this fraction of the unoptimised program.
  GROWTH_ALLOWANCE = 20000,
  GROWTH_DIVISOR = 4,
  // The bytes that they may add to frames, and so to each thread's stack.
  STACK_ALLOWANCE = 1 << 19,
  // Caches, copies of arrays and huge pages together may touch this much that -O0 would not.
  MEMORY_ALLOWANCE = 13 << 20,
  // Writing back what was there gives a page of zeros real memory, so a larger array is spared it.
  LARGEST_REWRITTEN_BYTES = 4 << 20,
  // Padding takes address space even where no page of it is touched.
  MOST_PADDING_BYTES = 1 << 18,

  // ---- The normal form.

  // The last round's tests are copied, with all that comes before them.
  LONGEST_HEADER = 100,
  MOST_CONJUNCTS = 16,
  // What is copied to let a jump go straight to where it will end up.
  LONGEST_THREADED_PATH = 12,

  // ---- Scalars.

  // A mispredicted branch costs about as much as running this many instructions for nothing.
  SPECULATION_LIMIT = 8,
  // How far a condition is followed to see whether data decides it.
  CONDITION_REACH = 4,
  // In a longer round, a branch or a load is a small part of the wait.
  LARGEST_CONVERTED_BODY = 100,
  LARGEST_CARRYING_BODY = 200,
  // Above this, an array of zeros is not made a constant, which would be stored in the file.
  LARGEST_CONSTANT_BYTES = 1 << 16,
  // What main stores in a global up to this size may go into the file as its initial value.
  LARGEST_TABLE_BYTES = 1024,
  // Deeper than any subscript or bound that LLVM should see through.
  DEEPEST_ARITHMETIC = 20,
  // Outside loops LLVM only follows a chain, recursively, and runs out of stack near 10,000.
  LONGEST_ARITHMETIC = 500,
  // Beyond this, the scalars of an array would be spilled to the stack again.
  LONGEST_SPLIT_ARRAY = 128,
  // A smaller array of main may yet be split into scalars, and costs little on the stack.
  SMALLEST_STATIC_BYTES = 1024,
  // Working out a reciprocal costs about as much as this many divisions save.
  FEWEST_DIVISIONS = 8,
  // Enough for any int and a modulus near 10^9.
  MOST_COMPARED_QUOTIENTS = 6,
  // A sum of such terms passes its modulus seldom enough for a branch.
  SMALL_TERM_RATIO = 16,

  // ---- Calls.

  // A function is copied for its arguments only if it is this small and has this few calls.
  SPECIALISATION_SIZE = 1500,
  SPECIALISATION_CALLS = 8,
  // A body of this size is no longer than its call.
  TRIVIAL_CALLEE_SIZE = 10,
  // A call costs about this much in moves and lost knowledge.
  INLINE_ALWAYS_SIZE = 40,
  // In a loop, inlining also lets the loop be analysed as a whole.
  INLINE_IN_LOOP_SIZE = 300,
  // LLVM's own passes are superlinear in the size of a function.
  LARGEST_CALLER_SIZE = 6000,
  // A longer base case makes the cost of its call matter little.
  BASE_CASE_SIZE = 16,

  // ---- Repeated work.

  // A loop is copied for a run-time test only up to this size, and one further out up to the
  // second.
  VERSIONING_SIZE = 700,
  SMALL_NEST_SIZE = 150,
  // Unswitching saves one well-predicted branch, which only a small loop notices.
  UNSWITCHING_SIZE = 100,
  // A loop of few rounds is unrolled up to the small size, and one that mostly folds away up to
  // the largest, beyond which LLVM takes much longer for little gain.
  FEW_ROUNDS = 7,
  MOST_UNROLLED_ROUNDS = 128,
  SMALL_UNROLLING = 700,
  LARGEST_UNROLLING = 1500,
  // What goes with a branch that unrolling settles.
  FOLDED_BRANCH_GAIN = 8,
  // A test that changes within this many rounds of a loop's bound is the border of a stencil.
  WIDEST_BORDER = 7,
  // A shorter loop would lose more in the ends of its pieces than it could gain.
  PIVOT_ROUNDS = 48,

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
  // A cache has up to 2^CACHE_BITS entries of 12 to 32 bytes. Only the pages that it touches cost.
  CACHE_BITS = 18,
  TRIAL_CACHE_BITS = 14,
  MOST_CACHE_KEYS = 6,
  // A cache stays in use while one call in 32 hits, and is given 30,000 misses to begin with.
  // When it is out of credit, one call in 17 still tries it.
  CACHE_MISS_COST = 16,
  CACHE_HIT_CREDIT = 32 * CACHE_MISS_COST,
  FIRST_CACHE_CREDIT = 30000 * CACHE_MISS_COST,
  MOST_CACHE_CREDIT = 32 * FIRST_CACHE_CREDIT,

  // ---- Costs, in issue slots.

  CYCLE_COST = 3,
  SHORT_LATENCY = 10, // of a load, a product or a float
  DIVISION_LATENCY = 30,
  CONSTANT_DIVISION_COST = 5,
  DIVISION_COST = 20,
  CALL_COST = 10,
  LARGEST_COUNTED_CALLEE = 300,
  MISPREDICTION_COST = 40,
  MASKED_STORE_COST = 16,
  // The extra for an access that lands on a new cache line, with the prefetcher's help.
  NEW_LINE_COST = 8,
  // Trip counts that are not known: counted loops tend to walk arrays, the others to search.
  GUESSED_FOR_ROUNDS = 200,
  GUESSED_WHILE_ROUNDS = 12,
  LONGEST_LIKELY_ROW = 4096,
  DEEPEST_BOUND = 12,

  // ---- Loop nests.

  // Fusing bigger loops saves little, and runs out of registers.
  FUSION_SIZE = 60,
  // A strip of this many columns by a thousand rows fits a second-level cache.
  TILE_LENGTH = 64,
  // Four rows by two vectors of sums, and their operands, fill sixteen vector registers.
  JAM_COPIES = 4,
  JAM_SIZE = 60,
  // A round counts as waiting if its chain is this near to its issue time, in a row this simple.
  WAITING_PERCENT = 250,
  MOST_WAITING_VALUES = 3,
  FEWEST_WAITING_ROUNDS = 16,
  LARGEST_WAITING_ROW = 140,
  // Longer strips are more often not idle.
  PROBED_ROUNDS = 16,
  FEWEST_PROBED_STRIPS = 4,
  LARGEST_PROBED_BODY = 100,
  // How far into && and || a condition is followed.
  SELDOM_DEPTH = 5,
  // A survey of a modular sum's terms may be in vain, so it must be long, and cheap or
  // much quicker than the loop.
  FEWEST_SURVEYED_ROUNDS = 32,
  COSTLIEST_SURVEY = 12,
  SURVEY_GAIN = 3,
  // A heavy middle goes to threads, in blocks that are worth a fork. A light one goes to lanes, in
  // blocks that stay in the first-level cache.
  LARGEST_DISTRIBUTED_BODY = 1500,
  HEAVY_ROUND_COST = 100,
  HEAVY_BLOCK_ROUNDS = 4096,
  LIGHTEST_MIDDLE_COST = 8,
  LIGHT_BLOCK_ROUNDS = 128,
  // The functions behind a call are copied. Each argument that they gain enlarges their frames.
  LARGEST_LOCALISED_CALL = 1500,
  DEEPEST_LOCALISED_CALL = 8,
  MOST_ADDED_ARGUMENTS = 3,
  LARGEST_LOCALISED_BYTES = 1 << 17,
  // Each is copied in and out, even for a call that returns at once.
  MOST_LOCALISED_SLOTS = 5,
  // An array may be copied for each round of a block. A tiny one costs no more than a few stores.
  FREELY_COPIED_BYTES = 256,
  COPIED_BYTES_PER_ROUND = 32,
  LARGEST_TRAVELLER_BYTES = 1 << 15,
  MOST_TRAVELLING_BYTES = 1 << 18,
  // Copying an element costs about as much as this many loads down a column lose.
  TRANSPOSED_REUSE = 6,
  SMALLEST_TRANSPOSED_BYTES = 1024,
  LARGEST_TRANSPOSED_BYTES = 6 << 20,
  // A fork and join take a few microseconds, and the work may yet shrink eightfold in vectors.
  FORK_WORK = 60000,
  FORK_SIZE = 100,
  // More copies of a histogram than fill this would fall out of the cache. Merging the second
  // takes no longer than one round of unoptimised code.
  HISTOGRAM_COPY_BYTES = 1 << 18,
  MERGED_BYTES_PER_ROUND = 12,
  // Threads take rounds in multiples of up to the widest vector, if that leaves enough pieces.
  SMALLEST_GRAIN = 4,
  LARGEST_GRAIN = 32,
  FEWEST_PIECES = 8,

  // ---- Vectors.

  // The model is rough, so vectors must promise this much of the scalar speed.
  VECTOR_GAIN_PERCENT = 125,
  // Bodies up to these many vector operations get four, or two, registers' worth of lanes.
  SMALL_VECTOR_BODY = 10,
  LARGE_VECTOR_BODY = 48,
  LARGEST_VECTOR_BODY = 1200,
  VECTOR_OVERHEAD_SIZE = 60,
  // The vectoriser hardly ever takes a loop further out from an innermost one.
  FEW_ENCLOSING_LOOPS = 3,
  // A masked stretch this long is worth a test for whether any lane is on.
  SKIPPABLE_SIZE = 24,
  // Ragged lanes go on while they are no more than this much slower than scalar code. They start
  // each vector with a little credit, and can save up some more.
  RAGGED_TOLERANCE = 2,
  FIRST_LANE_CREDIT = 256,
  MOST_LANE_CREDIT = 1 << 20,

  // ---- Memory.

  CACHE_LINE_BYTES = 64,
  // Rows of a multiple of this size put a whole column in a few sets of the cache.
  CONFLICTING_ROW_BYTES = 1024,
  // A smaller array nearly fits the first-level cache however it is laid out.
  SMALLEST_RESHAPED_ARRAY = 1 << 16,
  // A huge page is 2 MiB, and clearing one costs as much as some fifty small page faults.
  SMALLEST_HUGE_ARRAY = 1 << 20,
  // A stretch gets huge pages if one element in this many is about to be written.
  SPARSEST_FILLING = 2,
  ADVICE_SIZE = 30,
};

#endif
