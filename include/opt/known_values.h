// What is known at one point of a walk down the region tree: the pure values already computed,
// and the conditions that hold. Leaving a region forgets what was learnt in it.
#ifndef SYSYC_OPT_KNOWN_VALUES_H
#define SYSYC_OPT_KNOWN_VALUES_H

#include "ir/ir.h"

// Start one as `KnownValues known = {.tables = {.arena = arena}}`.
typedef struct {
  Map tables;
  VECTOR(struct Knowledge *) learnt;
} KnownValues;

typedef enum { IS_UNKNOWN = -1, IS_FALSE, IS_TRUE } Truth;

// Returns an earlier instruction that computes the same, or else remembers this one.
Inst *number_value(KnownValues *known, Inst *inst);

void assume_condition(KnownValues *known, Inst *condition, bool holds);
void assume_less(KnownValues *known, Inst *a, Inst *b, bool holds);

Truth truth_of(const KnownValues *known, Inst *condition);
Truth truth_of_less(const KnownValues *known, Inst *a, Inst *b);

// Goes back to when `learnt` had this many entries.
static inline void forget_since(KnownValues *known, uint32_t count) {
  known->learnt.count = count;
}

#endif
