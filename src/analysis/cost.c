// What scalar code costs, and how often it runs.
#include "analysis/cost.h"

#include "analysis/carried.h"

#include <math.h>
#include <stdlib.h>

static Movement find_movement(const Inst *loop, Inst *pointer, Polynomial *step) {
  Address address = address_of(pointer);
  if (address.offset.is_too_big) return JUMPS_ABOUT;
  for (const Term *term = address.offset.terms; term < address.offset.terms + address.offset.count;
       term++)
    for (uint32_t i = 0; i < term->degree; i++)
      if (!is_for_index(term->factors[i]) && is_inside(term->factors[i], loop)) return JUMPS_ABOUT;
  if (loop->op != OP_FOR) return STAYS;
  polynomial_split(&address.offset, for_index(loop), step, &address.offset);
  return movement_of_step(step);
}

Movement movement_in(const Inst *loop, Inst *pointer) {
  Polynomial step;
  return find_movement(loop, pointer, &step);
}

uint64_t stride_of(const Inst *inst) {
  Polynomial step;
  if (!is_load_or_store(inst) ||
      find_movement(enclosing_loop(inst), ir_operand(inst, 0), &step) != STRIDES)
    return 0;
  return polynomial_is_constant(&step) ? llabs(step.constant) * accessed_type(inst)->size
                                       : CACHE_LINE_BYTES;
}

double instruction_cost(const Inst *inst) {
  switch (inst->op) {
  case OP_DIV:
  case OP_REM:
  case OP_UDIV:
  case OP_UREM: return is_constant(ir_operand(inst, 1)) ? CONSTANT_DIVISION_COST : DIVISION_COST;
  case OP_FDIV: return DIVISION_COST / 2.0;
  case OP_CALL:
    return CALL_COST +
           region_size(&inst->callee->body, LARGEST_COUNTED_CALLEE) * (double)GUESSED_WHILE_ROUNDS;
  case OP_STORE: return 2;
  default: return inst->type->kind != IR_POINTER && !ir_has_trait(inst, IS_TERMINATOR);
  }
}

double miss_cost(const Inst *inst) {
  return stride_of(inst) >= CACHE_LINE_BYTES ? NEW_LINE_COST : 0;
}

static double latency_of(const Inst *inst) {
  if (ir_has_trait(inst, MAY_TRAP) || inst->op == OP_FDIV) return DIVISION_LATENCY;
  return inst->op == OP_LOAD || inst->op == OP_MUL || ir_has_trait(inst, ON_FLOATS) ? SHORT_LATENCY
                                                                                    : CYCLE_COST;
}

// The longest chain from one carried value to its own next value.
static double recurrence_latency(Context *context, const Inst *loop, uint32_t place) {
  Map ready = new_map(context);
  map_put_number(&ready, carried_param(loop, place), 1);
  EACH_NESTED_INST (inst, ir_body(loop)) {
    intptr_t latest = 0;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      intptr_t time = map_get_number(&ready, ir_operand(inst, i));
      if (inst->op == OP_EXIT && time) map_put_number(&ready, result_of(inst->target, i), time);
      if (time > latest) latest = time;
    }
    if (latest) map_put_number(&ready, inst, latest + (intptr_t)latency_of(inst));
  }
  return (double)map_get_number(&ready, carried_next(loop, place));
}

double latency_floor(Context *context, const Inst *loop) {
  double floor = 0;
  for (uint32_t i = 0; ends_in_repeat(loop) && i < carried_count(loop) && i < MOST_CARRIED_VALUES;
       i++)
    if (loop->op != OP_FOR || classify_carried(context, loop, i).kind == CARRIES_RECURRENCE)
      floor = fmax(floor, recurrence_latency(context, loop, i));
  return floor;
}

// ---- Trip counts.

double likely_rounds(const Inst *loop) {
  if (loop->op != OP_FOR || ir_is_cold(loop)) return GUESSED_WHILE_ROUNDS;
  int64_t rounds = constant_trip_count(loop);
  double guess = may_jump_out(loop) ? GUESSED_WHILE_ROUNDS : GUESSED_FOR_ROUNDS;
  return rounds < 0 ? guess : (double)rounds;
}

// How far a walk from this address is likely to get: to the end of its row, also in a matrix that
// was flattened by hand.
static double room_to_walk(Inst *pointer) {
  Address address = address_of(pointer);
  if (pointer->op == OP_ELEMENT && ir_operand(pointer, 0) != address.root)
    return ir_operand(pointer, 0)->type->element->length;
  double size =
      is_variable(address.root) ? (double)scalar_count(address.root->variable->type) : INT32_MAX;
  for (uint32_t i = 0; i < address.offset.count; i++)
    if (address.offset.terms[i].degree > 1) return fmin(size, LONGEST_LIKELY_ROW);
  return size;
}

double most_rounds(Context *context, const Inst *loop) {
  Range index = range_of(get_ranges(context), for_index(loop));
  double most = constant_trip_count(loop) >= 0 ? (double)constant_trip_count(loop)
                                               : (double)index.high - index.low + 1;
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (!is_load_or_store(inst)) continue;
    Movement movement = movement_in(loop, ir_operand(inst, 0));
    double room = room_to_walk(ir_operand(inst, 0));
    if ((movement == STEPS_UP || movement == STEPS_DOWN) &&
        (inst->region == ir_body(loop) || room >= LONGEST_LIKELY_ROW))
      most = fmin(most, room);
  }
  return most;
}

// ---- Estimates at run time.

Inst *build_amount(Builder *builder, double amount) {
  return ir_float_constant(builder->module, &ir_float, (float)amount);
}

// Gives null if the bounds cannot be known in front of the nest. Otherwise the index is then bound.
static Inst *build_typical_rounds(Cloner *cloner, Builder *builder, const Inst *nest,
                                  const Inst *loop) {
  Inst *first =
      loop->op == OP_FOR ? clone_expression(cloner, builder, for_first(loop), nest) : nullptr;
  Inst *limit = first ? clone_expression(cloner, builder, for_limit(loop), nest) : nullptr;
  if (!limit || may_jump_out(loop)) return nullptr;
  Inst *rounds = build_binary(builder, OP_SUB, build_binary(builder, OP_MAX, limit, first), first);
  // A few rounds tend to be special cases, of which the middle one is no better than another.
  Inst *half = build_with_constant(builder, OP_USHR, rounds, 1);
  bool are_few = is_constant(rounds) && rounds->integer <= FEW_ROUNDS;
  clone_bind(cloner, for_index(loop), are_few ? first : build_binary(builder, OP_ADD, first, half));
  return build_convert(builder, OP_TO_FLOAT, rounds, &ir_float);
}

static Inst *build_work_of(Cloner *cloner, Builder *builder, const Inst *nest,
                           const Inst *construct) {
  Inst *times =
           ir_is_loop(construct) ? build_typical_rounds(cloner, builder, nest, construct) : nullptr,
       *nested = nullptr;
  bool is_choice = construct->op == OP_IF && !ir_is_cold(construct);
  if (!times)
    times = build_amount(builder, ir_is_loop(construct) ? GUESSED_WHILE_ROUNDS
                                  : is_choice           ? 0.5
                                                        : 1);
  double straight = 0;
  EACH_REGION (region, construct) {
    for (const Inst *inst = is_cold_arm(region) ? nullptr : region->first; inst;
         inst = inst->next) {
      // A call that was not inlined may be any amount of work. The runtime finds out if it is not.
      straight += instruction_cost(inst) * (inst->op == OP_CALL ? GUESSED_WHILE_ROUNDS : 1);
      if (inst->op == OP_LOAD && movement_in(nest, ir_operand(inst, 0)) == JUMPS_ABOUT)
        straight += NEW_LINE_COST;
      if (!ir_has_trait(inst, IS_CONSTRUCT)) continue;
      Inst *work = build_work_of(cloner, builder, nest, inst);
      nested = nested ? build_binary(builder, OP_FADD, nested, work) : work;
    }
  }
  Inst *own = build_amount(builder, straight);
  return build_binary(builder, OP_FMUL, nested ? build_binary(builder, OP_FADD, nested, own) : own,
                      times);
}

Inst *build_work(Context *context, Builder *builder, const Inst *loop) {
  return build_work_of(&(Cloner){.copies = new_map(context)}, builder, loop, loop);
}

// Whether a bound in the middle round says anything about the others, as `i % 1000` does not.
static bool is_smooth(const Inst *value, const Inst *nest, int depth) {
  if (!is_inside(value, nest) || is_for_index(value)) return true;
  Opcode op = value->op;
  bool is_even = depth && op != OP_REM && op != OP_UREM && op != OP_EQ && op != OP_NE &&
                 (op != OP_AND || value->type == &ir_bool);
  for (uint32_t i = 0; i < value->operand_count; i++)
    is_even = is_even && is_smooth(ir_operand(value, i), nest, depth - 1);
  return is_even;
}

static Inst *build_frequency_in(Cloner *cloner, Builder *builder, const Inst *nest,
                                const Inst *inst, Estimate estimate) {
  if (inst == nest) return build_amount(builder, 1);
  const Inst *owner = inst->region->owner;
  Inst *outer = build_frequency_in(cloner, builder, nest, owner, estimate);
  if (!ir_is_loop(owner) && estimate == AT_MOST) return outer;
  if (owner->op == OP_IF && ir_is_cold(owner)) return is_cold_arm(inst->region) ? nullptr : outer;
  for (uint32_t i = 0; i < head_count(owner) && estimate == AT_LEAST; i++)
    if (!is_smooth(ir_operand(owner, i), nest, DEEPEST_BOUND)) return nullptr;
  Inst *rounds = outer ? build_typical_rounds(cloner, builder, nest, owner) : nullptr;
  return rounds ? build_binary(builder, OP_FMUL, outer, rounds) : nullptr;
}

Inst *build_frequency(Context *context, Builder *builder, const Inst *nest, const Inst *inst,
                      Estimate estimate) {
  return build_frequency_in(&(Cloner){.copies = new_map(context)}, builder, nest, inst, estimate);
}

Inst *build_sure_rounds(Context *context, Builder *builder, const Inst *nest) {
  Inst *most = build_amount(builder, 0);
  EACH_NESTED_INST (inst, ir_body(nest)) {
    Inst *rounds =
        inst->op == OP_REPEAT ? build_frequency(context, builder, nest, inst, AT_LEAST) : nullptr;
    if (rounds)
      most = build_select(builder, build_binary(builder, OP_FLT, most, rounds), rounds, most);
  }
  return most;
}
