// Simplifies what value ranges settle: comparisons that cannot go both ways, and signed division,
// which needs no care for the sign where there is none.
//
//   x / 8  becomes  x >> 3     and     x % m  becomes  x < m ? x : x - m   for 0 <= x < 2m
#include "opt/pass.h"

static Inst *cheaper_quotient(Builder *builder, Inst *left, Inst *right, Range a, Range b) {
  if (range_is_not_negative(a) && range_is_not_negative(b))
    return build_binary(builder, OP_UDIV, left, right);
  // Only rounding sets division apart from a shift.
  if (b.low == b.high && is_power_of_two(b.low) && !(~a.zeros & (uint32_t)(b.low - 1)))
    return build_with_constant(builder, OP_SHR, left, __builtin_ctz((uint32_t)b.low));
  return nullptr;
}

static Inst *cheaper_remainder(Builder *builder, const Inst *inst, Range a, Range b) {
  Inst *left = ir_operand(inst, 0), *right = ir_operand(inst, 1);
  if (b.low > 0 && range_is_within(a, inst->op == OP_REM ? 1 - b.low : 0, b.low - 1)) return left;
  if (!range_is_not_negative(a) || !range_is_not_negative(b)) return nullptr;
  if (a.high < 2 * (int64_t)b.low && !(is_constant(right) && is_power_of_two(right->integer))) {
    Inst *is_less = build_binary(builder, OP_LT, left, right);
    return build_select(builder, is_less, left, build_binary(builder, OP_SUB, left, right));
  }
  return inst->op == OP_REM ? build_binary(builder, OP_UREM, left, right) : nullptr;
}

static Inst *simpler_value(Module *module, const RangeAnalysis *ranges, Inst *inst) {
  Range own = range_of(ranges, inst);
  if (own.low == own.high) return ir_integer_constant(module, inst->type, own.low);
  if (inst->type != &ir_int || !opcode_info[inst->op].arithmetic || range_is_empty(own))
    return nullptr;

  Builder builder = builder_before(module, inst);
  Inst *left = ir_operand(inst, 0), *right = ir_operand(inst, 1);
  Range a = range_of_operand(ranges, inst, 0), b = range_of_operand(ranges, inst, 1);
  switch (inst->op) {
  case OP_DIV: return cheaper_quotient(&builder, left, right, a, b);
  case OP_REM:
  case OP_UREM: return cheaper_remainder(&builder, inst, a, b);
  case OP_MIN: return a.high <= b.low ? left : b.high <= a.low ? right : nullptr;
  case OP_MAX: return a.high <= b.low ? right : b.high <= a.low ? left : nullptr;
  case OP_AND: return b.low == b.high && (a.zeros | (uint32_t)b.low) == UINT32_MAX ? left : nullptr;
  default: return nullptr;
  }
}

// A comparison is shared by all its uses, and each `if` may know more than its definition did.
static bool settle_branch(Module *module, const RangeAnalysis *ranges, Inst *branch) {
  Range condition = range_of_operand(ranges, branch, 0);
  if (condition.low != condition.high || is_constant(ir_operand(branch, 0))) return false;
  branch->operands[0] = ir_integer_constant(module, &ir_bool, condition.low);
  return true;
}

static bool use_in_region(Module *module, const RangeAnalysis *ranges, Region *region) {
  bool changed = false;
  EACH_INST (inst, region) {
    if (inst->op == OP_IF) changed |= settle_branch(module, ranges, inst);
    EACH_REGION (inner, inst) changed |= use_in_region(module, ranges, inner);
    Inst *simpler = ir_has_trait(inst, IS_PURE) || inst->op == OP_LOAD
                        ? simpler_value(module, ranges, inst)
                        : nullptr;
    if (simpler) ir_replace(inst, simpler);
    changed |= simpler != nullptr;
  }
  return changed;
}

bool use_ranges(Context *context, Function *function) {
  return use_in_region(context->module, get_ranges(context), &function->body);
}
