// Folding: the rules that find a simpler form for one pure instruction from its operands alone.
//
// The rules also settle on one spelling, which the passes rely on: a constant is the right
// operand, `x - 1` is `x + -1`, there is no `>` or `>=`, `x <= 4` is `x < 5`, and a negated
// integer comparison is the opposite comparison.
#ifndef SYSYC_IR_FOLD_H
#define SYSYC_IR_FOLD_H

#include "ir/build.h"

// Returns a value equal to `op` of these operands, built where need be, or null if no rule fits.
Inst *fold(Builder *builder, Opcode op, const IrType *type, Inst *const *operands);

static inline bool is_constant(const Inst *value) {
  return value->op == OP_CONSTANT;
}

static inline bool is_integer(const Inst *value, int64_t number) {
  return is_constant(value) && ir_is_integer(value->type) && value->integer == number;
}

// Whether the value is `op` of something and a constant. If so, gives both.
static inline bool match_with_constant(const Inst *value, Opcode op, Inst **left, int64_t *right) {
  if (value->op != op || !is_constant(ir_operand(value, 1))) return false;
  *left = ir_operand(value, 0);
  *right = ir_operand(value, 1)->integer;
  return true;
}

// If the value is `not x`, gives x; otherwise null.
static inline Inst *negated_condition(const Inst *value) {
  bool is_not = value->op == OP_XOR && ir_lane_type(value->type) == &ir_bool &&
                is_integer(ir_operand(value, 1), 1);
  return is_not ? ir_operand(value, 0) : nullptr;
}

static inline bool is_power_of_two(int64_t number) {
  return number > 0 && (number & (number - 1)) == 0;
}

#endif
