// Questions about the region tree, and the moves on it that many passes share.
#ifndef SYSYC_IR_EDIT_H
#define SYSYC_IR_EDIT_H

#include "ir/fold.h"
#include "ir/side_table.h"

// ---- Questions.

static inline bool is_jump(const Inst *inst) {
  return inst->op == OP_EXIT || inst->op == OP_REPEAT;
}

// Whether the region ends by leaving its own construct.
static inline bool ends_normally(const Region *region) {
  return region->last->op == OP_EXIT && region->last->target == region->owner;
}

// Whether a value or instruction lies within the construct; its params do, its results do not.
// Takes time in proportion to the depth.
bool is_inside(const Inst *value, const Inst *construct);

// The innermost loop round the instruction, or NULL.
Inst *enclosing_loop(const Inst *inst);

// How many constructs hold the value.
uint32_t nesting_depth(const Inst *value);

// What a load or a store moves.
static inline const IrType *accessed_type(const Inst *access) {
  return access->op == OP_LOAD ? access->type : ir_operand(access, 1)->type;
}

// Whether it is harmless to run the instruction where the program would not have.
bool is_speculatable(const Inst *inst);

// Whether a jump inside the instruction goes to a construct outside it.
bool may_jump_out(const Inst *inst);

bool contains_loop(const Region *region);

// The number of instructions, nested ones included. Counting stops once it passes `limit`.
uint32_t region_size(const Region *region, uint32_t limit);

// The bytes of the arrays that are declared in the region.
uint64_t array_bytes(const Region *region);

// The jumps that name each construct.
SideTable *collect_jumps(Arena *arena, const Region *region);
InstList jumps_to(SideTable *jumps, const Inst *construct);

// For each value, how many operands in the region are that value; read with map_get_number.
Map count_uses(Arena *arena, const Region *region);

// What a scalar of a global holds when the program starts.
Inst *initial_element(Module *module, const Variable *global, uint32_t index);

// ---- The parts of a `for`. Carried values are numbered from 0.

static inline Inst *for_index(const Inst *loop) {
  return loop->construct->params.items[0];
}
static inline Inst *for_first(const Inst *loop) {
  return ir_operand(loop, 0);
}
static inline Inst *for_limit(const Inst *loop) {
  return ir_operand(loop, 1);
}
static inline uint32_t carried_count(const Inst *loop) {
  return loop->operand_count - 2;
}
static inline Inst *carried_param(const Inst *loop, uint32_t position) {
  return loop->construct->params.items[position + 1];
}
static inline Inst *carried_start(const Inst *loop, uint32_t position) {
  return ir_operand(loop, position + 2);
}
static inline Inst *carried_next(const Inst *loop, uint32_t position) {
  return ir_operand(ir_body(loop)->last, position);
}
static inline Inst *result_of(const Inst *construct, uint32_t position) {
  return construct->construct->results.items[position];
}
static inline bool is_for_index(const Inst *value) {
  return value->op == OP_PARAM && value->owner && value->owner->op == OP_FOR && !value->position;
}

// The number of rounds where that is a constant, or else -1.
int64_t constant_trip_count(const Inst *loop);

// ---- Moves.

// Gives a loop one more param that starts as `start`, and a `for` the matching result.
// The caller passes its next value in each `repeat`.
Inst *add_carried(Module *module, Inst *loop, Inst *start);

// The number of rounds of a `for`, to be read as unsigned.
Inst *build_trip_count(Builder *builder, const Inst *loop);

// Puts the instruction where the builder would put a new one.
void move_inst(Builder *builder, Inst *inst);

// Moves all of the region but its terminator.
void move_contents(Builder *builder, Region *region);

// Moves the computation of `value` in front of the construct, if it takes no more than a few
// speculatable instructions. Returns whether the value is now visible there.
bool lift_value(Inst *value, Inst *construct);

// Removes the construct, and makes its results these values.
void replace_construct(Inst *construct, Inst *const *values);

// The users of `from`'s results become users of results of `to`, which has none yet.
// `from` gets fresh ones.
void transfer_results(Module *module, Inst *from, Inst *to);

// Puts a fresh result in the place of this one, whose users the caller then sends elsewhere.
Inst *renew_result(Module *module, const Inst *result);

// Gives IS_COLD to all the loops of a construct, which passes then leave alone.
void mark_as_cold(Inst *construct);

// Ends the region with a normal exit that passes the results of `construct`.
void exit_with_results(Module *module, Region *region, const Inst *construct);

// Puts a construct, which no jump may leave, in the first arm of a new `if` that takes over its
// results. The caller fills the second arm.
Inst *wrap_in_if(Module *module, Inst *construct, Inst *condition);

// The same for a `for`, with a second arm that passes its starting values: inside the `if` there
// is at least one round.
Inst *guard_against_no_rounds(Module *module, Inst *loop);

#endif
