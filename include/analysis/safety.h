// Whether an address may be touched where the program might not have touched it.
#ifndef SYSYC_ANALYSIS_SAFETY_H
#define SYSYC_ANALYSIS_SAFETY_H

#include "analysis/context.h"

// Whether it may be read just before `place`.
bool may_read_at(Context *context, Inst *pointer, const Inst *place);

// Whether what is read there may be written back, too.
bool may_rewrite_at(Context *context, Inst *pointer, const Inst *place);

// Whether making a store of the loop in every round could take much memory that it would not.
bool may_dirty_pages(Context *context, const Inst *store, const Inst *loop);

// Loads from a variable at any offset without a fault, by moving one that lies outside in. Gives
// null for another root, whose size is unknown.
Inst *build_clamped_load(Builder *builder, Inst *root, Inst *offset);

#endif
