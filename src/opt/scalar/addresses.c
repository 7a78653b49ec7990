// Splits a subscript that is a sum into two steps, so that the part that a loop does not change
// can leave it and a constant can go into the machine's addressing mode.
//
//   a[i * n + j + 1]   becomes   ((a + i * n) + j) + 1
//
// LLVM cannot do this, because our ints wrap and addresses do not. But a valid subscript is small
// (we leave out arrays of over 2^29 chars), so the sum cannot have wrapped unless both its parts
// are huge.
#include "opt/pass.h"

#include <stdlib.h>

enum { HARMLESS_PART = 1 << 30, DEEPEST_SUM = 4 };

typedef struct {
  Module *module;
  MemoryAnalysis *memory;
  const RangeAnalysis *ranges;
  const Inst *loop; // the innermost one round the point reached
  bool changed;
} Splitter;

static bool is_start_of_variable(Inst *pointer) {
  Address address = address_of(pointer);
  return is_fixed_element(&address) && address.offset.constant == 0;
}

static bool is_harmless(const Splitter *splitter, const Inst *sum, uint32_t side, Inst *base) {
  Range range = range_of_operand(splitter->ranges, sum, side);
  // From the start of a variable, a sum that wrapped upwards would be a negative subscript.
  return range_is_within(range, -HARMLESS_PART, HARMLESS_PART) ||
         (base && range_is_not_negative(range) && is_start_of_variable(base));
}

// `base` is the pointer that the whole subscript applies to, or null once that is no help.
static Inst *build_steps(Splitter *splitter, Builder *builder, const Inst *subscript, Inst *index,
                         Inst *base, int depth) {
  if (index->op == OP_ADD && depth < DEEPEST_SUM) {
    uint32_t last =
        is_constant(ir_operand(index, 1)) || !is_inside(ir_operand(index, 0), splitter->loop);
    Inst *early = ir_operand(index, !last), *late = ir_operand(index, last);
    bool is_small = is_constant(late) && llabs(late->integer) < HARMLESS_PART / (4 * DEEPEST_SUM);
    bool helps = !is_inside(early, splitter->loop) && is_inside(late, splitter->loop);
    if (is_small || (helps && (is_harmless(splitter, index, 0, base) ||
                               is_harmless(splitter, index, 1, base)))) {
      // Taking off a small constant keeps the rest small, but it may now be just below zero.
      Inst *partial = build_steps(splitter, builder, subscript, early,
                                  is_small && late->integer <= 0 ? base : nullptr,
                                  is_small ? depth + 1 : DEEPEST_SUM);
      return build_loose_offset(builder, partial, late);
    }
  }
  if (!depth) return nullptr;
  Inst *start = build_inst(builder, subscript->op, subscript->type,
                           (Inst *[]){ir_operand(subscript, 0), index}, 2);
  start->flags = MAY_BE_OUTSIDE;
  return start;
}

// An access that every round makes, by a step that is known only at run time. All its subscripts
// are valid, so they really are that step apart, and the walk can be done in 64 bits.
static bool widen_walk(Module *module, const Inst *loop, Inst *access) {
  Address address = address_of(ir_operand(access, 0));
  Polynomial step, rest;
  polynomial_split(&address.offset, for_index(loop), &step, &rest);
  if (!step.count || is_inside(address.root, loop) || !polynomial_is_invariant(&step, loop) ||
      !polynomial_is_invariant(&rest, loop))
    return false;

  Builder builder = builder_before(module, access);
  Inst *stride = build_polynomial(&builder, &step);
  Inst *skipped = build_binary(&builder, OP_MUL, stride, for_first(loop));
  Inst *start = build_binary(&builder, OP_ADD, build_polynomial(&builder, &rest), skipped);
  Inst *first = build_widened(&builder, for_first(loop));
  Inst *rounds = build_binary(&builder, OP_SUB, build_widened(&builder, for_index(loop)), first);
  Inst *pointer = build_loose_offset(&builder, build_first_scalar(&builder, address.root), start);
  access->operands[0] = build_loose_offset(
      &builder, pointer, build_binary(&builder, OP_MUL, rounds, build_widened(&builder, stride)));
  return true;
}

static void split_in_region(Splitter *splitter, Region *region, uint32_t depth) {
  const Inst *outer = splitter->loop;
  EACH_INST (inst, region) {
    EACH_REGION (inner, inst) {
      splitter->loop = ir_is_loop(inst) ? inst : outer;
      if (depth < DEEPEST_NESTING) split_in_region(splitter, inner, depth + 1);
    }
    splitter->loop = outer;
    if (outer && outer->op == OP_FOR && region == ir_body(outer) && is_load_or_store(inst))
      splitter->changed |= widen_walk(splitter->module, outer, inst);
    if (!outer || (inst->op != OP_ELEMENT && inst->op != OP_OFFSET)) continue;
    if (ir_operand(inst, 1)->type != &ir_int || may_be_huge(splitter->memory, inst)) continue;
    Builder builder = builder_before(splitter->module, inst);
    // A negative row is valid, if the column comes back inside.
    bool may_be_negative = inst->flags & MAY_BE_OUTSIDE || inst->type->element->kind == IR_ARRAY;
    Inst *base = may_be_negative ? nullptr : ir_operand(inst, 0);
    Inst *steps = build_steps(splitter, &builder, inst, ir_operand(inst, 1), base, 0);
    if (!steps) continue;
    ir_replace(inst, steps);
    splitter->changed = true;
  }
}

bool split_addresses(Context *context, Function *function) {
  Splitter splitter = {context->module, get_memory(context), get_ranges(context), nullptr, false};
  split_in_region(&splitter, &function->body, 0);
  return splitter.changed;
}
