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

static inline bool is_empty_arm(const Region *arm) {
  return arm->first == arm->last && ends_normally(arm);
}

static inline bool is_cold_arm(const Region *region) {
  return region->owner && region->owner->op == OP_IF && ir_is_cold(region->owner) &&
         region == ir_body(region->owner);
}

static inline Region *other_arm(const Region *arm) {
  return arm == ir_body(arm->owner) ? ir_else(arm->owner) : ir_body(arm->owner);
}

// Whether a value or instruction lies within the construct; its params do, its results do not.
// Takes time in proportion to the depth.
bool is_inside(const Inst *value, const Inst *construct);

// The instruction of the region that is or holds this one, or gives this result; or null.
Inst *statement_in(const Region *region, const Inst *value);

// The innermost loop round the instruction, or null.
Inst *enclosing_loop(const Inst *inst);

// How many constructs hold the value.
uint32_t nesting_depth(const Inst *value);

static inline bool is_function_param(const Inst *value) {
  return value->op == OP_PARAM && !value->owner;
}

static inline bool is_load_or_store(const Inst *inst) {
  return inst->op == OP_LOAD || inst->op == OP_STORE;
}

bool has_operand_in(const Map *set, const Inst *inst);

// What a load or a store moves.
static inline const IrType *accessed_type(const Inst *access) {
  return access->op == OP_LOAD ? access->type : ir_operand(access, 1)->type;
}

// Whether it is harmless to run the instruction where the program would not have.
bool is_speculatable(const Inst *inst);

// Whether a jump inside the instruction goes to a construct outside it, as a side exit does.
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
void set_initial_element(Module *module, Variable *global, InitialValue value);

// ---- The parts of a loop. Carried values are numbered from 0, and the index is not one of them.

static inline Inst *for_index(const Inst *loop) {
  return loop->construct->params.items[0];
}
static inline Inst *for_first(const Inst *loop) {
  return ir_operand(loop, 0);
}
static inline Inst *for_limit(const Inst *loop) {
  return ir_operand(loop, 1);
}
static inline void set_bounds(Inst *loop, Inst *first, Inst *limit) {
  loop->operands[0] = first;
  loop->operands[1] = limit;
}
static inline bool is_for_index(const Inst *value) {
  return value->op == OP_PARAM && value->owner && value->owner->op == OP_FOR && !value->position;
}

// How many operands steer the construct: the bounds of a `for`, or the condition of an `if`.
static inline uint32_t head_count(const Inst *inst) {
  return inst->op == OP_FOR ? 2 : inst->op == OP_IF;
}
static inline uint32_t carried_count(const Inst *loop) {
  return loop->operand_count - head_count(loop);
}
static inline InstList carried_params(const Inst *loop) {
  InstList params = loop->construct->params;
  return loop->op == OP_FOR ? (InstList){params.items + 1, params.count - 1, 0} : params;
}
static inline Inst *carried_param(const Inst *loop, uint32_t place) {
  return carried_params(loop).items[place];
}
static inline uint32_t carried_place(const Inst *param) {
  return param->position - (param->owner->op == OP_FOR);
}
static inline Inst **carried_starts(const Inst *loop) {
  return loop->operands + head_count(loop);
}
static inline Inst *carried_start(const Inst *loop, uint32_t place) {
  return ir_current(carried_starts(loop)[place]);
}
static inline bool ends_in_repeat(const Inst *loop) {
  return ir_body(loop)->last->op == OP_REPEAT && ir_body(loop)->last->target == loop;
}
// For a loop that ends in its `repeat`.
static inline Inst *carried_next(const Inst *loop, uint32_t place) {
  return ir_operand(ir_body(loop)->last, place);
}
static inline Inst *result_of(const Inst *construct, uint32_t place) {
  return construct->construct->results.items[place];
}

// A jump, or a loop as it starts, passes values to these results or params.
static inline InstList receivers_of(const Inst *inst) {
  if (inst->op == OP_EXIT) return inst->target->construct->results;
  return carried_params(inst->op == OP_REPEAT ? inst->target : inst);
}
static inline Inst *passed_value(const Inst *inst, uint32_t place) {
  return ir_operand(inst, head_count(inst) + place);
}

// The number of rounds where that is a constant, or else -1.
int64_t constant_trip_count(const Inst *loop);

// ---- Moves.

// Gives a loop one more param that starts as `start`, and a `for` the matching result.
// The caller passes its next value in each `repeat`.
Inst *add_carried(Module *module, Inst *loop, Inst *start);

// Makes a `for` combine a term of each round into a total, which it returns.
Inst *add_total(Module *module, Inst *loop, Opcode combine, Inst *start, Inst *term);

// The number of rounds of a `for`, to be read as unsigned.
Inst *build_trip_count(Builder *builder, const Inst *loop);

// Puts the instruction where the builder would put a new one.
void move_inst(Builder *builder, Inst *inst);

// Moves all of the region but its terminator.
void move_contents(Builder *builder, Region *region);

// Moves the computation of `value` in front of the construct, if it takes no more than a few
// speculatable instructions. Returns whether the value is now visible there.
bool lift_value(Inst *value, Inst *construct);

// Makes the instructions of the region use `value` in place of `old`.
void replace_uses(Region *region, const Inst *old, Inst *value);

// For a loop that no longer repeats, or an `if` whose second arm is gone.
void turn_into_block(Inst *construct);

// Removes the construct, and makes its results these values.
void replace_construct(Inst *construct, Inst *const *values);

// The users of `from`'s results become users of results of `to`, which has none yet.
// `from` gets fresh ones.
void transfer_results(Module *module, Inst *from, Inst *to);

// Puts a fresh result in the place of this one, whose users the caller then sends elsewhere.
Inst *renew_result(Module *module, const Inst *result);

// Marks all the loops of a construct as cold. Passes then leave them alone.
void mark_as_cold(Inst *construct);

// Puts an instruction in the first arm of a new `if` that takes over its value or its results. The
// second arm passes the starting values of a `for`, and zeros for anything else.
Branch wrap_in_if(Module *module, Inst *inst, Inst *condition);

// Moves a construct into an arm of the `if`, which takes over its results. The other arm passes
// `others` in their place, or zeros if that is null.
void move_into_arm(const Branch *branch, bool is_first, Inst *construct, Inst *const *others);

// Whether a `for` has any rounds.
Inst *build_has_rounds(Builder *builder, const Inst *loop);

#endif
