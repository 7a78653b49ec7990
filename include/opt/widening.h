// The vectoriser's parts: the code for the rounds of a loop that has a lane plan.
#ifndef SYSYC_OPT_WIDENING_H
#define SYSYC_OPT_WIDENING_H

#include "opt/nest.h"

typedef struct {
  const LanePlan *plan;
  Module *module;
  uint32_t width;
  Cloner scalars; // uniform values, and the first round of those that make up addresses
  Map vectors;
  Map merges;          // masked construct -> where its jumps leave their lanes and values
  bool has_idle_lanes; // that stand for no round at all
  Inst *credit;        // a local: what ragged loops have gained over scalar code, in lanes
  Inst *attempt;       // the block that lanes leave when that is used up
} Widener;

Widener start_widener(const LanePlan *plan, uint32_t width);
const IrType *wide_type(const Widener *widener, const IrType *type);
Inst *build_splat(const Widener *widener, Builder *builder, Inst *scalar);
// A mask is the wide form of a bool: a vector of ints that are -1 or 0.
Inst *build_mask(const Widener *widener, Builder *builder, Inst *bools);
Inst *build_bools(Builder *builder, Inst *mask);
Inst *build_blend(Builder *builder, Inst *mask, Inst *if_on, Inst *if_off);
Inst *build_any(Builder *builder, Inst *mask);

// How many rounds after the first of its vector each lane is.
Inst *build_lane_numbers(const Widener *widener, Builder *builder);
Inst *build_reduce(Builder *builder, Opcode combine, Inst *vector);

// The vector for any value of the loop. A null mask, here and below, has every lane on.
Inst *vector_of(Widener *widener, Builder *builder, Inst *value);

// Whether the lanes that are off may make an access too. The test is one of analysis/safety.h.
bool may_touch_all(const Widener *widener, const Inst *access,
                   bool (*may_touch)(Context *, Inst *, const Inst *));

// One instruction that is no construct or terminator.
void widen_inst(Widener *widener, Builder *builder, Inst *inst, Inst *mask);

// All of the loop's body but its `repeat`.
void widen_body(Widener *widener, Builder builder, Inst *mask);

#endif
