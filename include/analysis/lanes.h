// The lane plan of a loop: whether its rounds can run side by side in a vector, and whether that
// pays.
//
// Consecutive rounds of one `for` get a lane each. A value is uniform if all lanes that are still
// active have the same, and otherwise varying. A construct is masked if lanes can take different
// ways through it. An inner loop is ragged if a few lanes could keep the others waiting in it.
#ifndef SYSYC_ANALYSIS_LANES_H
#define SYSYC_ANALYSIS_LANES_H

#include "analysis/cost.h"
#include "analysis/dependence.h"
#include "analysis/tuning.h"

typedef struct {
  Context *context;
  Inst *loop;
  SideTable *jumps;
  Map is_varying, is_masked;
  Map fewest_lanes; // ragged loop -> how many lanes must be active for a round to pay
  // What ints and bools are in a lane: ints, or bytes where the low eight bits decide everything.
  const IrType *int_lane;

  const char *obstacle; // unless null, why the loop stays scalar
  uint32_t width;
  bool is_reversed;     // the first round has the last lane, as most addresses step down
  DependenceTest *test; // must pass for that many lanes
  double issue_cost;    // of a round as below, if it did not wait for the last
  double scalar_cost;   // of a round, with inner loops in lanes where their own plans say so
  double best_cost;     // of a round under this plan
} LanePlan;

// Kept until a loop changes.
const LanePlan *get_lane_plan(Context *context, Inst *loop);

// The loop whose lanes the instruction will run in, which may be the instruction itself; or null.
Inst *lane_loop_of(Context *context, Inst *inst);

// The first half of a plan, up to `int_lane`. Returns null, or the obstacle.
const char *find_divergence(LanePlan *plan);

static inline bool is_varying(const LanePlan *plan, const Inst *value) {
  return map_get(&plan->is_varying, value);
}
static inline bool is_masked(const LanePlan *plan, const Inst *construct) {
  return map_get(&plan->is_masked, construct);
}

static inline uint32_t native_width(const Context *context) {
  return context->vector_bytes / (uint32_t)ir_int.size;
}

// With them, a masked load or store costs no more than a plain one.
static inline bool has_mask_registers(const Context *context) {
  return context->vector_bytes >= CACHE_LINE_BYTES;
}

// How a varying address moves from round to round. For all but JUMPS_ABOUT, gives the step.
Movement movement_across(const LanePlan *plan, Inst *pointer, Polynomial *step);

// Whether a loop's only `repeat` ends its body, so that all lanes that go on do so together.
bool repeats_only_at_end(const LanePlan *plan, const Inst *loop);

// Whether neither operand of a division is ever negative.
bool divides_naturals(Context *context, const Inst *division);

#endif
