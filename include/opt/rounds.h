// Cutting a `for` into pieces by its rounds.
#ifndef SYSYC_OPT_ROUNDS_H
#define SYSYC_OPT_ROUNDS_H

#include "opt/pass.h"

// Takes the last round out of the loop and puts it behind. Both end up inside an `if` that tests
// for rounds.
void peel_last_round(Context *context, Inst *loop);

// Puts a new `for` round this one, which passes its carried values through.
Inst *wrap_in_for(Module *module, Inst *loop, Inst *first, Inst *limit);

// The same, with a round for each strip of the indices from `first` to `limit`. It is up to the
// caller to give some loop the bounds of the strip, which are worked out in front of this one.
typedef struct {
  Inst *loop, *first, *limit;
} Strip;

Strip wrap_in_strips(Module *module, Inst *loop, Inst *first, Inst *limit, int64_t length);

// If `is_legal`, gives the rounds to a new loop in front of this one, in groups of `length`. Those
// that do not fill a group stay, unless it `takes_all`.
typedef struct {
  Builder builder;     // for its body
  Inst *first, *count; // the group's first index, and its rounds
  Inst **carried;      // the values at the start of a group, which the caller brings up to date
} Groups;

Groups open_groups(Context *context, Inst *loop, Inst *is_legal, Inst *length, bool takes_all);
void close_groups(const Groups *groups);

#endif
