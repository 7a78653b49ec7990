// Copying with remapping: the one primitive behind inlining, versioning, unrolling and outlining.
#ifndef SYSYC_IR_CLONE_H
#define SYSYC_IR_CLONE_H

#include "ir/build.h"

// Start one as `Cloner cloner = {.copies = {.arena = scratch}}`.
typedef struct {
  Map copies;           // from originals to what stands for them; others stand for themselves
  uint32_t inline_site; // if not 0, the copies are marked as inlined at this site
} Cloner;

void clone_bind(Cloner *cloner, const Inst *original, Inst *copy);
Inst *clone_of(const Cloner *cloner, Inst *original);
Inst *clone_operand(const Cloner *cloner, const Inst *inst, uint32_t position);

// Copies an instruction with all that it holds, and returns what stands for it: a folding
// builder may return a simpler value.
Inst *clone_inst(Cloner *cloner, Builder *builder, const Inst *original);

// The same without folding, so that the copy is an instruction of its own, whose flags may be set.
Inst *clone_unfolded(Cloner *cloner, const Builder *builder, const Inst *original);

// Works a value of the construct out again, from values that are bound or lie outside it. Gives
// null unless a few harmless instructions can.
Inst *clone_expression(Cloner *cloner, Builder *builder, Inst *value, const Inst *construct);

// Copies all of the region but its terminator.
void clone_contents(Cloner *cloner, Builder *builder, const Region *region);

// Copies a `for` to run from `first` to `limit`. `carried` holds its carried values before, and
// afterwards.
Inst *clone_rounds(Cloner *cloner, Builder *builder, const Inst *loop, Inst *first, Inst *limit,
                   Inst **carried);

// The same for one round, without the loop.
void clone_round(Cloner *cloner, Builder *builder, const Inst *loop, Inst *index, Inst **carried);

// Turns a construct into `if (condition) construct else copy`.
void fork_construct(Cloner *cloner, Module *module, Inst *construct, Inst *condition);

// Turns a construct into `if (!condition) copy else construct`, and returns the copy. That is a
// fallback, so the `if` and the copy's loops are cold.
Inst *version_construct(Module *module, Arena *scratch, Inst *construct, Inst *condition);

// A copy of the function that belongs to no module yet.
Function *clone_function(Module *module, Arena *scratch, const Function *original,
                         const char *name);

#endif
