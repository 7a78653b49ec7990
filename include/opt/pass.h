// What a pass can ask of the manager, and the list of all passes.
//
// A pass is a function of one of three shapes that returns whether it changed anything. It may
// leave dead code, unfolded constants and needless blocks behind: the tidying passes follow it.
// It must be sound whatever ran before it.
#ifndef SYSYC_OPT_PASS_H
#define SYSYC_OPT_PASS_H

#include "analysis/context.h"
#include "ir/clone.h"
#include "opt/optimiser.h"

typedef bool ModulePass(Context *context);
typedef bool FunctionPass(Context *context, Function *function);
// Never given a cold loop, nor one that is too deep or too high for analyses (see loop_list.h).
typedef bool LoopPass(Context *context, Inst *loop);

// How far the pipeline has come. A move that would hide a loop's form from the passes of some phase
// waits until they have run. With --passes, all moves are allowed.
typedef enum {
  PHASE_FUNCTIONS, // each function by itself, while it is small
  PHASE_PROGRAM,   // after inlining: idioms
  PHASE_LOOPS,     // repeated work
  PHASE_NESTS,     // the order of rounds, threads and lanes
  PHASE_LOWERING,  // single instructions
} Phase;

bool has_reached(const Context *context, Phase phase);
bool uses_threads(const Context *context);

// Bounds the growth of the program: takes `size` instructions from what copying passes may add,
// or returns false if that much is not left.
bool may_grow_by(Context *context, uint32_t size);

// The same for arrays that are added to the frame of the function being worked on. A recursion gets
// none, as it would pay for them at every level.
bool may_enlarge_frame(Context *context, uint64_t bytes);

// The same for copies of a loop's body, which do both.
bool may_copy_body(Context *context, const Inst *loop, uint32_t copies);

// The same for a loop that must be small enough to be versioned, too.
bool may_copy_loop(Context *context, const Inst *loop, uint32_t copies);

// The same for memory that the program would not have touched.
bool may_take_memory(Context *context, uint64_t bytes);

// A global that points to a new array of zeros, or is null where the program has no room for one.
Inst *add_spare_array(Context *context, const Name *name, const IrType *type);

// Remarks for --remarks. They return true and false, for a pass to return in turn. Each pass gives
// one answer for a place in the source: what it first did to any copy, or else its last reason.
[[gnu::format(printf, 3, 4)]]
bool remark_done(Context *context, const Inst *at, const char *format, ...);
[[gnu::format(printf, 3, 4)]]
bool remark_missed(Context *context, const Inst *at, const char *format, ...);

static inline Cloner new_cloner(Context *context) {
  return (Cloner){.copies = new_map(context)};
}

static inline SideTable new_side_table(Context *context) {
  return (SideTable){.pages = new_map(context)};
}

// A fresh list of the values that a loop starts with, or that a jump passes.
Inst **passed_values(Context *context, const Inst *inst);

// How a pass is called, and in what order.
#define ON_MODULE ModulePass
#define ON_FUNCTIONS FunctionPass // callees first
#define ON_LOOPS LoopPass         // inner loops first
#define ON_NESTS LoopPass         // callers and outer loops first; a change skips the loops inside

#define PASS(name, shape, function, kept, summary) shape function;
#include "opt/passes.def"
#undef PASS

#endif
