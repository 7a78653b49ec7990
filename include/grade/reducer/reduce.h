// The reducer: cuts a failing sample down for as long as it goes on failing.
//
// Edits are chosen on the tree and made in the text, so a bug that needs a certain spelling
// survives them. They need not keep the meaning: each candidate is examined afresh, and the judge
// sees only those that have no fault, and take no liberty that the best so far does not.
#ifndef SYSYC_GRADE_REDUCER_REDUCE_H
#define SYSYC_GRADE_REDUCER_REDUCE_H

#include "grade/sample/sample.h"
#include "support/vector.h"

// Where a wrong value has to go for the failure to stay the same.
typedef enum { OUTLET_NONE, OUTLET_OUTPUT, OUTLET_STATUS } Outlet;

enum { NONE_FAILS = -1, STOP_REDUCING = -2 };

typedef struct {
  // The position of the first that fails in the same way, or one of the two above.
  int (*find_failure)(void *context, const Specimen *candidates, uint32_t count);
  void *context;
  uint32_t width; // how many candidates it takes at a time; the result does not depend on that
  Outlet outlet;
  Parts parts; // that a candidate may need, besides those that the best so far does
} Judge;

typedef VECTOR(Specimen) Specimens;

// The specimen must have no fault. Returns every one that the judge found to fail, from that
// one to the smallest.
Specimens reduce(Arena *arena, const Dialect *dialect, const Specimen *specimen, Judge judge);

#endif
