// Checks on arithmetic: division, overflow, and floats that no int can hold.
#include "irgen/checks.h"

static void guard_division(Lowering *lowering, Opcode op, Inst *left, Inst *right) {
  Builder *builder = &lowering->builder;
  bool is_remainder = op == OP_REM;
  fault_if(lowering, build_with_constant(builder, OP_EQ, right, 0),
           is_remainder ? "division by zero in %d %% 0" : "division by zero in %d / 0", left,
           nullptr);
  if (right->op == OP_CONSTANT && right->integer != -1) return;
  Inst *is_lowest = build_with_constant(builder, OP_EQ, left, INT32_MIN);
  Inst *is_minus_one = build_with_constant(builder, OP_EQ, right, -1);
  fault_if(lowering, build_binary(builder, OP_AND, is_lowest, is_minus_one),
           is_remainder ? "%d %% -1 overflows int" : "%d / -1 overflows int", left, nullptr);
}

static void guard_overflow(Lowering *lowering, Opcode op, Inst *left, Inst *right) {
  Builder *builder = &lowering->builder;
  Inst *wide_left = build_convert(builder, OP_SEXT, left, &ir_long);
  Inst *wide_right = build_convert(builder, OP_SEXT, right, &ir_long);
  Inst *exact = build_binary(builder, op, wide_left, wide_right);
  Inst *wrapped = build_convert(builder, OP_TRUNC, exact, &ir_int);
  Inst *widened = build_convert(builder, OP_SEXT, wrapped, &ir_long);
  const char *message = op == OP_ADD   ? "%d + %d overflows int"
                        : op == OP_SUB ? "%d - %d overflows int"
                                       : "%d * %d overflows int";
  fault_if(lowering, build_binary(builder, OP_NE, exact, widened), message, left, right);
}

void guard_arithmetic(Lowering *lowering, Opcode op, Inst *left, Inst *right) {
  if (op == OP_DIV || op == OP_REM) guard_division(lowering, op, left, right);
  if (lowering->settings->sanitize == SANITIZE_ALL &&
      (op == OP_ADD || op == OP_SUB || op == OP_MUL))
    guard_overflow(lowering, op, left, right);
}

void guard_negation(Lowering *lowering, Inst *operand) {
  if (lowering->settings->sanitize != SANITIZE_ALL) return;
  fault_if(lowering, build_with_constant(&lowering->builder, OP_EQ, operand, INT32_MIN),
           "-(%d) overflows int", operand, nullptr);
}

void guard_float_to_int(Lowering *lowering, Inst *operand) {
  Builder *builder = &lowering->builder;
  Inst *lowest = ir_float_constant(lowering->module, &ir_float, INT32_MIN);
  Inst *limit = ir_float_constant(lowering->module, &ir_float, -(double)INT32_MIN);
  Inst *is_above = build_binary(builder, OP_FGE, operand, lowest);
  Inst *is_below = build_binary(builder, OP_FLT, operand, limit);
  Inst *fits = build_binary(builder, OP_AND, is_above, is_below);
  Inst *check = begin_fault(lowering, build_not(builder, fits));
  if (!check) return;
  push_argument(lowering, build_convert(builder, OP_TO_DOUBLE, operand, &ir_double));
  end_fault(lowering, check, "the float %g does not fit in an int", 1);
}

// ---- Constants. The checker has folded them with wrapping, so no instruction is left to guard.

void guard_constant(Lowering *lowering, const Expr *expr) {
  if (lowering->settings->sanitize != SANITIZE_ALL) return;
  if (expr->kind == EXPR_NUMBER || expr->kind == EXPR_NAME) return;
  const Expr *left = expr->left, *right = expr->right;
  guard_constant(lowering, left);
  bool skips_right = expr->kind == (is_true(left) ? EXPR_OR : EXPR_AND);
  if (right && !skips_right) guard_constant(lowering, right);
  if (expr->type != &type_int || !left->is_constant || left->type != &type_int) return;

  Builder *builder = at(lowering, expr->offset);
  Inst *operand = build_int(builder, left->value.integer);
  if (expr->kind == EXPR_NEGATE && left->kind != EXPR_NUMBER) // -2147483648 is no overflow
    guard_negation(lowering, operand);
  else if (expr->kind == EXPR_BINARY && right)
    guard_arithmetic(lowering, integer_opcode(expr->operation), operand,
                     build_int(builder, right->value.integer));
}

void guard_declaration(Lowering *lowering, const Symbol *variable) {
  for (uint32_t i = 0; i < variable->dimensions.count; i++)
    if (variable->dimensions.items[i]) guard_constant(lowering, variable->dimensions.items[i]);
  for (uint32_t i = 0; i < variable->element_count; i++)
    if (variable->elements[i].value->is_constant)
      guard_constant(lowering, variable->elements[i].value);
}
