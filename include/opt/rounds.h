// Cutting a `for` into pieces by its rounds.
#ifndef SYSYC_OPT_ROUNDS_H
#define SYSYC_OPT_ROUNDS_H

#include "opt/pass.h"

// Takes the growth from the budget, or returns false if the loop is too big to copy.
bool may_copy_loop(PassContext *context, const Inst *loop, uint32_t copies);

// Gives the rounds below `middle`, which must lie between the bounds, to a copy in front of the
// loop, and returns the copy. `cloner` then maps the loop's insides to the copy's.
Inst *split_loop_at(Module *module, Cloner *cloner, Inst *loop, Inst *middle);

// Takes the last round out of the loop and puts it behind. Both end up inside an `if` that tests
// for rounds.
void peel_last_round(PassContext *context, Inst *loop);

// `value` moved between the loop's bounds, or its first index if it has no rounds. A long is
// taken too.
Inst *build_clamped(Builder *builder, const Inst *loop, Inst *value);

#endif
