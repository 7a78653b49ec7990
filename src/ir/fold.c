// The folding rules, one function for each family of opcodes and a table that finds them.
//
// A rule looks no deeper than its operands' operands, so each takes constant time. LLVM has the
// long tail of such rules; these are the ones that our own passes need in order to see clearly.
#include "ir/fold.h"

#include <math.h>

typedef struct {
  Builder *builder;
  Opcode op;
  const IrType *type;
  Inst *left, *right, *third;
} Folding;

static Inst *integer(const Folding *f, int64_t value) {
  return ir_integer_constant(f->builder->module, f->type, value);
}

static int64_t lowest_of(const IrType *type) {
  return wrap_integer(1ULL << (ir_bit_width(type) - 1), ir_bit_width(type));
}

static int64_t highest_of(const IrType *type) {
  return ~lowest_of(type);
}

static bool has_operand(const Inst *inst, Opcode op, const Inst *operand) {
  return inst->op == op && (ir_operand(inst, 0) == operand || ir_operand(inst, 1) == operand);
}

static Inst *other_operand(const Inst *inst, const Inst *operand) {
  return ir_operand(inst, ir_operand(inst, 0) == operand);
}

// ---- All operands constant.

static Inst *evaluate_conversion(const Folding *f) {
  Module *module = f->builder->module;
  const Inst *operand = f->left;
  const IrType *from = ir_lane_type(operand->type), *to = ir_lane_type(f->type);
  switch (f->op) {
  case OP_ZEXT: return integer(f, (int64_t)unsigned_integer(operand->integer, ir_bit_width(from)));
  case OP_SEXT: return integer(f, from == &ir_bool ? -operand->integer : operand->integer);
  case OP_TRUNC: return integer(f, operand->integer);
  case OP_TO_DOUBLE: return ir_float_constant(module, f->type, operand->real);
  case OP_TO_FLOAT:
    return ir_float_constant(module, f->type,
                             to == &ir_float ? (float)operand->integer : (double)operand->integer);
  case OP_TO_INT:
    return fabs(operand->real) <= INT32_MAX ? integer(f, (int64_t)operand->real) : nullptr;
  default:
    return from == &ir_float && to == &ir_int ? integer(f, bits_of_float((float)operand->real))
                                              : nullptr;
  }
}

static Inst *evaluate_on_floats(const Folding *f) {
  Module *module = f->builder->module;
  if (f->op == OP_FNEG) return ir_float_constant(module, f->type, -f->left->real);
  if (f->op == OP_SQUARE_ROOT) return ir_float_constant(module, f->type, sqrt(f->left->real));
  if (ir_lane_type(f->left->type) != &ir_float) return nullptr;
  float value =
      evaluate_floats(opcode_info[f->op].arithmetic, (float)f->left->real, (float)f->right->real);
  return ir_is_integer(f->type) ? integer(f, value != 0)
                                : ir_float_constant(module, f->type, value);
}

static Inst *evaluate(const Folding *f) {
  const OpcodeInfo *info = &opcode_info[f->op];
  if (info->traits & IS_CONVERSION) return evaluate_conversion(f);
  if (info->traits & ON_FLOATS) return evaluate_on_floats(f);

  unsigned bits = ir_bit_width(f->left->type);
  uint64_t word = unsigned_integer(f->left->integer, bits);
  int64_t result;
  switch (f->op) {
  case OP_FREEZE:
  case OP_OPAQUE: return f->left;
  case OP_COUNT_ONES: return integer(f, __builtin_popcountll(word));
  case OP_LEADING_ZEROS: return integer(f, word ? __builtin_clzll(word) - (64 - bits) : bits);
  case OP_SPLAT:
  case OP_EXTRACT:
    return ir_is_integer(f->type) ? integer(f, f->left->integer)
                                  : ir_float_constant(f->builder->module, f->type, f->left->real);
  default:
    if (!info->arithmetic || !f->right) return nullptr;
    bool is_defined =
        evaluate_integers(info->arithmetic, bits, f->left->integer, f->right->integer, &result);
    return is_defined ? integer(f, result) : nullptr;
  }
}

// ---- Integer arithmetic.

// (x op c) op d is x op (c op d).
static Inst *merge_constants(const Folding *f) {
  if (!is_constant(f->right) || f->left->op != f->op || !is_constant(ir_operand(f->left, 1)))
    return nullptr;
  Inst *merged = build_binary(f->builder, f->op, ir_operand(f->left, 1), f->right);
  return build_binary(f->builder, f->op, ir_operand(f->left, 0), merged);
}

static Inst *fold_add(const Folding *f) {
  if (is_integer(f->right, 0)) return f->left;
  for (int side = 0; side < 2; side++) {
    Inst *difference = side ? f->right : f->left, *other = side ? f->left : f->right;
    if (difference->op != OP_SUB) continue;
    Inst *minuend = ir_operand(difference, 0), *subtrahend = ir_operand(difference, 1);
    if (subtrahend == other) return minuend;
    if (is_constant(minuend) && (is_constant(other) || minuend->integer == 0))
      return build_binary(f->builder, OP_SUB, build_binary(f->builder, OP_ADD, other, minuend),
                          subtrahend);
  }
  return merge_constants(f);
}

static Inst *fold_sub(const Folding *f) {
  Builder *builder = f->builder;
  if (f->left == f->right) return integer(f, 0);
  if (is_constant(f->right))
    return build_with_constant(builder, OP_ADD, f->left, (int64_t)-(uint64_t)f->right->integer);
  if (has_operand(f->left, OP_ADD, f->right)) return other_operand(f->left, f->right);
  if (has_operand(f->right, OP_ADD, f->left))
    return build_binary(builder, OP_SUB, integer(f, 0), other_operand(f->right, f->left));
  if (f->right->op == OP_SUB && ir_operand(f->right, 0) == f->left) return ir_operand(f->right, 1);

  // x - x / d * d is how many programs spell x % d.
  for (uint32_t side = 0; side < 2 && f->right->op == OP_MUL; side++) {
    Inst *quotient = ir_operand(f->right, side), *divisor = ir_operand(f->right, !side);
    if (quotient->op == OP_DIV && ir_operand(quotient, 0) == f->left &&
        ir_operand(quotient, 1) == divisor)
      return build_binary(builder, OP_REM, f->left, divisor);
  }
  return nullptr;
}

static Inst *fold_mul(const Folding *f) {
  if (is_integer(f->right, 0)) return f->right;
  if (is_integer(f->right, 1)) return f->left;
  if (is_integer(f->right, -1)) return build_binary(f->builder, OP_SUB, integer(f, 0), f->left);
  return merge_constants(f);
}

static Inst *fold_quotient(const Folding *f) {
  if (is_integer(f->right, 1) || is_integer(f->left, 0)) return f->left;
  // Taking the remainder off first changes nothing.
  const Inst *taken = f->left->op == OP_SUB ? ir_operand(f->left, 1) : nullptr;
  if (f->op == OP_DIV && taken && taken->op == OP_REM && ir_operand(taken, 1) == f->right &&
      ir_operand(taken, 0) == ir_operand(f->left, 0))
    return build_binary(f->builder, OP_DIV, ir_operand(taken, 0), f->right);
  if (!is_constant(f->right) || f->right->integer <= 0) return nullptr;
  int64_t divisor = f->right->integer, inner;
  if (f->op == OP_UDIV && is_power_of_two(divisor))
    return build_with_constant(f->builder, OP_USHR, f->left, __builtin_ctzll((uint64_t)divisor));
  Inst *dividend;
  if (match_with_constant(f->left, f->op, &dividend, &inner) && inner > 0 &&
      inner <= highest_of(f->type) / divisor)
    return build_with_constant(f->builder, f->op, dividend, inner * divisor);
  return nullptr;
}

static Inst *fold_remainder(const Folding *f) {
  if (is_integer(f->right, 1) || is_integer(f->left, 0)) return integer(f, 0);
  if (f->left->op == f->op && ir_operand(f->left, 1) == f->right) return f->left;
  if (f->op == OP_UREM && is_constant(f->right) && is_power_of_two(f->right->integer))
    return build_with_constant(f->builder, OP_AND, f->left, f->right->integer - 1);
  return nullptr;
}

static Inst *fold_shift(const Folding *f) {
  return is_integer(f->right, 0) || is_integer(f->left, 0) ? f->left : nullptr;
}

static Inst *fold_and_or(const Folding *f) {
  Inst *zeros = integer(f, 0), *ones = integer(f, -1);
  Inst *neutral = f->op == OP_AND ? ones : zeros, *absorbing = f->op == OP_AND ? zeros : ones;
  if (f->right == neutral || f->left == f->right || has_operand(f->left, f->op, f->right))
    return f->left;
  if (f->right == absorbing || negated_condition(f->left) == f->right ||
      negated_condition(f->right) == f->left)
    return absorbing;
  return merge_constants(f);
}

static Inst *fold_xor(const Folding *f) {
  if (is_integer(f->right, 0)) return f->left;
  if (f->left == f->right) return integer(f, 0);
  if (ir_has_trait(f->left, IS_COMPARISON) && is_constant(f->right)) {
    Inst *a = ir_operand(f->left, 0), *b = ir_operand(f->left, 1);
    switch (f->left->op) {
    case OP_EQ: return build_binary(f->builder, OP_NE, a, b);
    case OP_NE: return build_binary(f->builder, OP_EQ, a, b);
    case OP_LT: return build_binary(f->builder, OP_LE, b, a);
    case OP_LE: return build_binary(f->builder, OP_LT, b, a);
    default: break;
    }
  }
  return merge_constants(f);
}

static Inst *fold_min_max(const Folding *f) {
  if (f->left == f->right || has_operand(f->left, f->op, f->right)) return f->left;
  if (has_operand(f->right, f->op, f->left)) return f->right;
  Opcode opposite = f->op == OP_MIN ? OP_MAX : OP_MIN;
  if (has_operand(f->left, opposite, f->right)) return f->right;
  if (has_operand(f->right, opposite, f->left)) return f->left;
  if (is_integer(f->right, f->op == OP_MIN ? highest_of(f->type) : lowest_of(f->type)))
    return f->left;
  return merge_constants(f);
}

// ---- Comparisons.

static Inst *fold_equality(const Folding *f) {
  Builder *builder = f->builder;
  bool is_equal = f->op == OP_EQ;
  if (f->left == f->right) return integer(f, is_equal);
  if (!is_constant(f->right)) return nullptr;

  Inst *inner;
  int64_t wanted = f->right->integer, constant;
  if (ir_lane_type(f->left->type) == &ir_bool)
    return (wanted == 1) == is_equal ? f->left : build_not(builder, f->left);
  if (f->left->op == OP_ZEXT && ir_lane_type(ir_operand(f->left, 0)->type) == &ir_bool)
    return wanted == 0 || wanted == 1
               ? build_with_constant(builder, f->op, ir_operand(f->left, 0), wanted)
               : integer(f, !is_equal);
  if (match_with_constant(f->left, OP_ADD, &inner, &constant))
    return build_with_constant(builder, f->op, inner,
                               (int64_t)((uint64_t)wanted - (uint64_t)constant));
  if (wanted == 0 && f->left->op == OP_SUB)
    return build_binary(builder, f->op, ir_operand(f->left, 0), ir_operand(f->left, 1));
  if (wanted == 0 && match_with_constant(f->left, OP_REM, &inner, &constant) &&
      is_power_of_two(constant))
    return build_binary(builder, f->op, build_with_constant(builder, OP_AND, inner, constant - 1),
                        f->right);
  if (f->left->op == OP_SELECT && is_constant(ir_operand(f->left, 1)) &&
      is_constant(ir_operand(f->left, 2))) {
    Inst *if_true = build_binary(builder, f->op, ir_operand(f->left, 1), f->right);
    Inst *if_false = build_binary(builder, f->op, ir_operand(f->left, 2), f->right);
    return build_select(builder, ir_operand(f->left, 0), if_true, if_false);
  }
  return nullptr;
}

static Inst *fold_less(const Folding *f) {
  const IrType *type = f->left->type;
  if (f->left == f->right || is_integer(f->right, lowest_of(type)) ||
      is_integer(f->left, highest_of(type)) || has_operand(f->left, OP_MAX, f->right) ||
      has_operand(f->right, OP_MIN, f->left))
    return integer(f, false);
  return nullptr;
}

static Inst *fold_less_or_equal(const Folding *f) {
  Builder *builder = f->builder;
  const IrType *type = f->left->type;
  Folding opposite = {builder, OP_LT, f->type, f->right, f->left, nullptr};
  if (fold_less(&opposite)) return integer(f, true);
  if (is_constant(f->right))
    return build_with_constant(builder, OP_LT, f->left, f->right->integer + 1);
  if (is_constant(f->left))
    return build_binary(builder, OP_LT,
                        ir_integer_constant(builder->module, type, f->left->integer - 1), f->right);
  return nullptr;
}

static Inst *fold_greater(const Folding *f) {
  return build_binary(f->builder, f->op == OP_GT ? OP_LT : OP_LE, f->right, f->left);
}

// ---- The rest.

// Dividing by a power of two is the one float operation with an exact and cheaper twin.
static Inst *fold_float_division(const Folding *f) {
  int exponent;
  if (!is_constant(f->right) || frexp(f->right->real, &exponent) != 0.5 || exponent < -100 ||
      exponent > 100)
    return nullptr;
  Inst *reciprocal = ir_float_constant(f->builder->module, f->type, 1 / f->right->real);
  return build_binary(f->builder, OP_FMUL, f->left, reciprocal);
}

static Inst *fold_truncation(const Folding *f) {
  bool was_extended = f->left->op == OP_SEXT || f->left->op == OP_ZEXT;
  return was_extended && ir_operand(f->left, 0)->type == f->type ? ir_operand(f->left, 0) : nullptr;
}

static Inst *fold_select_of_comparison(const Folding *f) {
  Inst *condition = f->left, *if_true = f->right, *if_false = f->third;
  if (condition->op != OP_LT && condition->op != OP_LE) return nullptr;
  Inst *low = ir_operand(condition, 0), *high = ir_operand(condition, 1);
  if (low == if_true && high == if_false) return build_binary(f->builder, OP_MIN, low, high);
  if (low == if_false && high == if_true) return build_binary(f->builder, OP_MAX, low, high);
  // An absolute value, whether 0 counts as negative or as positive.
  bool is_negative =
      (is_integer(high, 0) || (condition->op == OP_LT && is_integer(high, 1))) && low == if_false;
  bool is_positive =
      (is_integer(low, 0) || (condition->op == OP_LT && is_integer(low, -1))) && high == if_true;
  Inst *negated = is_negative ? if_true : if_false, *value = is_negative ? low : high;
  if ((is_negative || is_positive) && negated->op == OP_SUB &&
      is_integer(ir_operand(negated, 0), 0) && ir_operand(negated, 1) == value)
    return build_binary(f->builder, OP_MAX, value, negated);
  return nullptr;
}

static Inst *fold_select(const Folding *f) {
  Builder *builder = f->builder;
  Inst *condition = f->left, *if_true = f->right, *if_false = f->third;
  if (is_constant(condition)) return condition->integer ? if_true : if_false;
  if (if_true == if_false) return if_true;
  if (negated_condition(condition))
    return build_select(builder, negated_condition(condition), if_false, if_true);
  if (if_true->op == OP_SELECT && ir_operand(if_true, 0) == condition)
    return build_select(builder, condition, ir_operand(if_true, 1), if_false);
  if (if_false->op == OP_SELECT && ir_operand(if_false, 0) == condition)
    return build_select(builder, condition, if_true, ir_operand(if_false, 2));

  if (f->type == condition->type) {
    if (is_integer(if_false, 0)) return build_binary(builder, OP_AND, condition, if_true);
    if (is_integer(if_true, 1)) return build_binary(builder, OP_OR, condition, if_false);
    if (is_constant(if_true) || is_constant(if_false))
      return build_binary(builder, is_constant(if_true) ? OP_AND : OP_OR,
                          build_not(builder, condition), is_constant(if_true) ? if_false : if_true);
  }
  return fold_select_of_comparison(f);
}

static Inst *fold_offset(const Folding *f) {
  return is_integer(f->right, 0) ? f->left : nullptr;
}

static Inst *fold_extract(const Folding *f) {
  return f->left->op == OP_SPLAT ? ir_operand(f->left, 0) : nullptr;
}

static Inst *(*const rules[OPCODE_COUNT])(const Folding *) = {
    [OP_ADD] = fold_add,          [OP_SUB] = fold_sub,
    [OP_MUL] = fold_mul,          [OP_DIV] = fold_quotient,
    [OP_UDIV] = fold_quotient,    [OP_REM] = fold_remainder,
    [OP_UREM] = fold_remainder,   [OP_AND] = fold_and_or,
    [OP_OR] = fold_and_or,        [OP_XOR] = fold_xor,
    [OP_SHL] = fold_shift,        [OP_SHR] = fold_shift,
    [OP_USHR] = fold_shift,       [OP_MIN] = fold_min_max,
    [OP_MAX] = fold_min_max,      [OP_EQ] = fold_equality,
    [OP_NE] = fold_equality,      [OP_LT] = fold_less,
    [OP_LE] = fold_less_or_equal, [OP_GT] = fold_greater,
    [OP_GE] = fold_greater,       [OP_FDIV] = fold_float_division,
    [OP_TRUNC] = fold_truncation, [OP_SELECT] = fold_select,
    [OP_OFFSET] = fold_offset,    [OP_EXTRACT] = fold_extract,
};

Inst *fold(Builder *builder, Opcode op, const IrType *type, Inst *const *operands) {
  const OpcodeInfo *info = &opcode_info[op];
  Folding f = {builder, op, type, ir_current(operands[0]), nullptr, nullptr};
  if (info->operand_count > 1) f.right = ir_current(operands[1]);
  if (info->operand_count > 2) f.third = ir_current(operands[2]);

  if (is_constant(f.left) && !f.third) {
    if (!f.right || is_constant(f.right)) return evaluate(&f);
    if (info->traits & IS_COMMUTATIVE) return build_binary(builder, op, f.right, f.left);
  }
  return rules[op] ? rules[op](&f) : nullptr;
}
