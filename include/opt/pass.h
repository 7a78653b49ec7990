// What a pass is given, and the list of all passes.
//
// A pass is a function of one of three shapes that returns whether it changed anything. It may
// leave dead code, unfolded constants and needless blocks behind: the tidying passes follow it.
#ifndef SYSYC_OPT_PASS_H
#define SYSYC_OPT_PASS_H

#include "ir/call_graph.h"
#include "ir/clone.h"
#include "ir/edit.h"
#include "ir/loop_list.h"
#include "ir/ranges.h"
#include "opt/optimiser.h"
#include "opt/tuning.h"

typedef struct {
  Inst *value;
  const char *name;
} NamedValue;

typedef VECTOR(NamedValue) NamedValues;

typedef struct {
  Module *module;
  const OptimiserSettings *settings;
  Function *function;        // being worked on; NULL in a module pass
  Arena *scratch;            // emptied after each call of the pass
  NamedValues *named_values; // unless NULL, SSA construction notes the variables here
  struct PassManager *manager;
} PassContext;

typedef bool ModulePass(PassContext *context);
typedef bool FunctionPass(PassContext *context, Function *function);
// Never given a loop that is too deep or too high for analyses that walk it (see loop_list.h), nor
// a cold one.
typedef bool LoopPass(PassContext *context, Inst *loop);

// Each analysis is computed when first asked for, and kept until a pass that changed something
// has been over the whole module.
MemoryAnalysis *get_memory(PassContext *context);
RangeAnalysis *get_ranges(PassContext *context);
CallGraph *get_call_graph(PassContext *context);

// Bounds the growth of the program: takes `size` instructions from what copying passes may add,
// or returns false if that much is not left.
bool may_grow_by(PassContext *context, uint32_t size);

// The same for the local arrays that inlining or copying adds to a frame. Those of different calls
// had shared the stack, and a recursion would pay for them at every level.
bool may_enlarge_frame(PassContext *context, const Function *function, uint64_t bytes);

// The same for copies of a loop's body, which do both.
bool may_copy_body(PassContext *context, const Inst *loop, uint32_t copies);

// The same for a new array.
bool may_take_memory(PassContext *context, uint64_t bytes);

// Whether the function being worked on calls itself.
bool is_recursive(PassContext *context);

// Remarks for --remarks. They return true and false, for a pass to return in turn.
bool remark_done(PassContext *context, const Inst *at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool remark_missed(PassContext *context, const Inst *at, const char *reason);

static inline Cloner new_cloner(PassContext *context) {
  return (Cloner){.copies = {.arena = context->scratch}};
}

static inline SideTable new_side_table(PassContext *context) {
  return (SideTable){.pages = {.arena = context->scratch}};
}

// A builder for code that is in no function until move_contents puts it there.
static inline Builder builder_apart(PassContext *context, const Inst *origin) {
  return (Builder){context->module, ARENA_NEW(context->scratch, Region), NULL, origin->origin,
                   true};
}

// A fresh list of an instruction's operands from `first` on.
Inst **operands_from(PassContext *context, const Inst *inst, uint32_t first);

// How a pass is called, and in what order.
#define ON_MODULE ModulePass
#define ON_FUNCTIONS FunctionPass // callees first
#define ON_LOOPS LoopPass         // inner loops first
#define ON_NESTS LoopPass         // callers and outer loops first; a change skips the loops inside

#define PASS(name, shape, function, summary) shape function;
#include "opt/passes.def"
#undef PASS

#endif
