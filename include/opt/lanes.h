// The vectoriser's parts: what differs between lanes, what that costs, and the code for it.
//
// Consecutive rounds of one `for` run side by side, one in each lane of a vector. A value is
// uniform if all lanes that are still active have the same, and otherwise varying. A construct is
// masked if lanes can take different ways through it.
#ifndef SYSYC_OPT_LANES_H
#define SYSYC_OPT_LANES_H

#include "opt/nest.h"

typedef struct {
  PassContext *context;
  Inst *loop;
  SideTable *jumps;
  Map is_varying, is_masked;
  // Carried values that are no reductions, accesses to the serial arrays, and all that depends on
  // them. These are worked out one lane after another, which keeps a float sum in order.
  Map is_serial;
  InstList serial_roots;
  Opcode *reductions; // for each carried value
  bool has_serial_part, has_masked_loop;
  // What ints and bools are in a lane: ints, or bytes where the low eight bits decide everything.
  const IrType *int_lane;
} Lanes;

// Returns NULL, or why the loop cannot run in lanes. Dependences in memory are not looked at.
const char *analyse_lanes(PassContext *context, Inst *loop, InstList serial_roots, Lanes *lanes);

static inline bool is_varying(const Lanes *lanes, const Inst *value) {
  return map_get(&lanes->is_varying, value);
}
static inline bool is_masked(const Lanes *lanes, const Inst *construct) {
  return map_get(&lanes->is_masked, construct);
}
static inline bool is_serial(const Lanes *lanes, const Inst *value) {
  return map_get(&lanes->is_serial, value);
}

bool has_operand_in(const Map *set, const Inst *inst);

// How a varying address moves from lane to lane. For all but JUMPS_ABOUT, gives the step.
Movement movement_across(const Lanes *lanes, Inst *pointer, Polynomial *step);
Movement movement_of_offset(const Lanes *lanes, const Polynomial *offset, Polynomial *step);

// Whether a loop's only `repeat` ends its body, so that all lanes that go on do so together.
bool repeats_only_at_end(const Lanes *lanes, const Inst *loop);

// Whether neither operand of a division is ever negative.
bool divides_naturals(PassContext *context, const Inst *division);

// ---- Cost.

// Whether running this loop in lanes beats the best that can be done for its inner loops.
// Returns NULL, or why not. On success, gives the test that must pass for up to `width` lanes.
const char *plan_vectors(PassContext *context, Inst *loop, Lanes *lanes, uint32_t *width,
                         Independence *test);

// Whether it would do so with no serial part.
bool runs_wholly_in_lanes(PassContext *context, Inst *loop);

// What the vectoriser would take of this construct, which may be NULL, and the loops round it.
Inst *loop_to_be_vectorised(PassContext *context, Inst *construct);

// The loop along which an access in a small innermost loop had best be contiguous: the one that
// gets the lanes, or else the innermost. NULL for any other access. `known` keeps answers.
const Inst *walking_loop(PassContext *context, Map *known, const Inst *access);

// The least time that a round takes because it waits for the last; 0 if that is no limit.
double latency_floor(const Inst *loop);

// Whether a `for` takes some access to a new cache line in every round.
bool walks_down_column(const Inst *loop);

// ---- Code.

typedef struct {
  const Lanes *lanes;
  Module *module;
  uint32_t width;
  Cloner scalars; // uniform values, and the first lane of those that make up addresses
  Map vectors;
  Map merges;   // masked construct -> where its jumps leave their lanes and values
  Map is_valid; // addresses that all lanes are known to reach
} Widener;

Widener start_widener(const Lanes *lanes, uint32_t width);
const IrType *wide_type(const Widener *widener, const IrType *type);
Inst *build_splat(const Widener *widener, Builder *builder, Inst *scalar);
// A mask is the wide form of a bool: a vector of ints that are -1 or 0.
Inst *build_mask(Builder *builder, Inst *bools);
Inst *build_bools(Builder *builder, Inst *mask);
Inst *build_blend(Builder *builder, Inst *mask, Inst *if_on, Inst *if_off);
Inst *build_any(Builder *builder, Inst *mask);

Inst *build_lane_numbers(const Widener *widener);
Inst *build_extract(Builder *builder, Inst *vector, uint32_t lane);
Inst *build_reduce(Builder *builder, Opcode combine, Inst *vector);

// The vector for any value of the loop. A NULL mask, here and below, has every lane on.
Inst *vector_of(Widener *widener, Builder *builder, Inst *value);

// Builds `if (condition) { }`, and returns a builder for the inside.
Builder open_guard(Builder *builder, Inst *condition);

// One instruction that is no construct or terminator.
void widen_inst(Widener *widener, Builder *builder, Inst *inst, Inst *mask);

// All of the loop's body but its `repeat` and its serial part.
void widen_body(Widener *widener, Builder builder, Inst *mask);

// Values that flow between regions are put in locals, for SSA construction to sort out.
Inst *build_local(Builder *builder, Inst *value);

#endif
