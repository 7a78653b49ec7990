// Expressions, lowered from left to right.
//
// There are three things to want from one: its value, its address, or its truth (condition.c).
// Asking for the right one avoids conversions: `if (a < b)` never makes an int of the comparison.
#include "irgen/checks.h"

static const struct {
  Opcode on_ints, on_floats;
} binary_opcodes[] = {
    [ARITH_ADD] = {OP_ADD, OP_FADD}, [ARITH_SUB] = {OP_SUB, OP_FSUB},
    [ARITH_MUL] = {OP_MUL, OP_FMUL}, [ARITH_DIV] = {OP_DIV, OP_FDIV},
    [ARITH_REM] = {OP_REM, OP_REM},  [ARITH_EQ] = {OP_EQ, OP_FEQ},
    [ARITH_NE] = {OP_NE, OP_FNE},    [ARITH_LT] = {OP_LT, OP_FLT},
    [ARITH_LE] = {OP_LE, OP_FLE},    [ARITH_GT] = {OP_GT, OP_FGT},
    [ARITH_GE] = {OP_GE, OP_FGE},
};

Opcode integer_opcode(Arithmetic operation) {
  return binary_opcodes[operation].on_ints;
}

bool is_comparison(const Expr *expr) {
  return expr->kind == EXPR_BINARY &&
         opcode_info[integer_opcode(expr->operation)].traits & IS_COMPARISON;
}

// ---- Addresses. Each subscript is one step, which LLVM writes as a getelementptr: an `element`
// of an array, or an `offset` from the pointer that an array parameter is.

Inst *step_address(Lowering *lowering, const Expr *expr, Inst *base, Inst *index) {
  Builder *builder = at(lowering, expr->offset);
  if (expr->kind == EXPR_DECAY) {
    const IrType *type = lower_type(lowering, expr->type);
    while (base->type != type) base = build_element(builder, base, build_int(builder, 0));
    return base;
  }
  if (expr->left->type->kind == TYPE_ARRAY) return build_element(builder, base, index);
  return build_offset(builder, base, index);
}

static Inst *lower_address(Lowering *lowering, const Expr *expr) {
  if (expr->kind == EXPR_NAME) return lowering->bindings[expr->symbol->id].address;
  Inst *base = lower_value(lowering, expr->kind == EXPR_DECAY ? expr->operand : expr->left);
  Inst *index = expr->kind == EXPR_DECAY ? nullptr : lower_value(lowering, expr->right);
  return step_address(lowering, expr, base, index);
}

Inst *lower_place(Lowering *lowering, const Expr *expr, Access access) {
  return lowering->checks ? checked_place(lowering, expr, access) : lower_address(lowering, expr);
}

static Inst *lower_read(Lowering *lowering, const Expr *expr) {
  if (expr->type->kind == TYPE_ARRAY) return lower_address(lowering, expr);
  Inst *address = lower_place(lowering, expr, ACCESS_READ);
  return build_load(at(lowering, expr->offset), address);
}

// ---- Operators. A comparison gives a bool here.

Inst *lower_binary(Lowering *lowering, const Expr *expr) {
  Inst *left = lower_value(lowering, expr->left);
  Inst *right = lower_value(lowering, expr->right);
  Builder *builder = at(lowering, expr->offset);
  if (left->type == &ir_float)
    return build_binary(builder, binary_opcodes[expr->operation].on_floats, left, right);
  Opcode op = integer_opcode(expr->operation);
  if (lowering->checks) guard_arithmetic(lowering, op, left, right);
  return build_binary(builder, op, left, right);
}

static Inst *lower_negation(Lowering *lowering, const Expr *expr) {
  Inst *operand = lower_value(lowering, expr->operand);
  Builder *builder = at(lowering, expr->offset);
  if (operand->type == &ir_float) return build_unary(builder, OP_FNEG, operand);
  if (lowering->checks) guard_negation(lowering, operand);
  return build_binary(builder, OP_SUB, build_int(builder, 0), operand);
}

static Inst *lower_conversion(Lowering *lowering, const Expr *expr) {
  Inst *operand = lower_value(lowering, expr->operand);
  Builder *builder = at(lowering, expr->offset);
  const IrType *type = lower_type(lowering, expr->type);
  if (operand->type->kind == IR_POINTER) return build_int(builder, 1);
  if (operand->type == &ir_float) {
    if (lowering->checks) guard_float_to_int(lowering, operand);
    return build_convert(builder, OP_TO_INT, operand, type);
  }
  bool is_unsigned = dialect_has(lowering->program->dialect, FEATURE_UNSIGNED_CHAR);
  Opcode widening = is_unsigned ? OP_ZEXT : OP_SEXT;
  Opcode op = type == &ir_float ? OP_TO_FLOAT : type == &ir_byte ? OP_TRUNC : widening;
  return build_convert(builder, op, operand, type);
}

// ---- Values.

static Inst *lower_truth_as_int(Lowering *lowering, const Expr *expr) {
  Inst *condition = lower_truth(lowering, expr);
  return build_convert(at(lowering, expr->offset), OP_ZEXT, condition, &ir_int);
}

Inst *lower_value(Lowering *lowering, const Expr *expr) {
  if (expr->is_constant) {
    if (lowering->checks) guard_constant(lowering, expr);
    return lower_constant(lowering, expr->type, expr->value);
  }
  switch (expr->kind) {
  case EXPR_NAME:
  case EXPR_INDEX: return lower_read(lowering, expr);
  case EXPR_DECAY:
  case EXPR_ADVANCE: return lower_address(lowering, expr);
  case EXPR_CALL: return lower_call(lowering, expr, true);
  case EXPR_PRINT: lower_print(lowering, expr); return nullptr;
  case EXPR_CAST:
  case EXPR_PLUS: return lower_value(lowering, expr->operand);
  case EXPR_NEGATE: return lower_negation(lowering, expr);
  case EXPR_CONVERT: return lower_conversion(lowering, expr);
  default: break;
  }
  if (expr->kind == EXPR_BINARY && !is_comparison(expr)) return lower_binary(lowering, expr);
  return lower_truth_as_int(lowering, expr);
}
