// Conditions, and the short circuit of && and ||.
//
// A condition that decides a statement is lowered to its two targets, and has no value. Only where
// a value is wanted, as in `x = a && b`, does it give a bool.
#include "irgen/checks.h"

static bool is_logical(const Expr *expr) {
  return !expr->is_constant &&
         (expr->kind == EXPR_AND || expr->kind == EXPR_OR || expr->kind == EXPR_NOT);
}

// ---- To two targets.

void lower_branch(Lowering *lowering, const Expr *condition, Label *if_true, Label *if_false) {
  if (!is_logical(condition)) {
    branch_to(lowering, lower_truth(lowering, condition), if_true, if_false);
  } else if (condition->kind == EXPR_NOT) {
    lower_branch(lowering, condition->operand, if_false, if_true);
  } else if (condition->kind == EXPR_AND) {
    Label right = new_label(lowering, ROLE_AND);
    lower_branch(lowering, condition->left, &right, if_false);
    place_label(lowering, &right);
    lower_branch(lowering, condition->right, if_true, if_false);
  } else {
    Label right = new_label(lowering, ROLE_OR);
    lower_branch(lowering, condition->left, if_true, &right);
    place_label(lowering, &right);
    lower_branch(lowering, condition->right, if_true, if_false);
  }
}

bool needs_targets(const Lowering *lowering, const Expr *condition) {
  return is_logical(condition) && lowering->settings->lowers_conditions_to_jumps;
}

// ---- To a bool.

//   a && b   is   if a { exit b } else { exit false }
//   a || b   is   if a { exit true } else { exit b }
static Inst *lower_logical_value(Lowering *lowering, const Expr *expr) {
  bool is_or = expr->kind == EXPR_OR;
  Inst *left = lower_truth(lowering, expr->left);
  Builder *builder = at(lowering, expr->offset);
  if (expr->kind == EXPR_NOT) return build_not(builder, left);
  Inst *branch = build_if(builder, left, is_or ? ROLE_OR : ROLE_AND);

  builder->region = is_or ? ir_body(branch) : ir_else(branch);
  Inst *settled = build_bool(builder, is_or);
  build_exit(builder, branch, &settled, 1);

  builder->region = is_or ? ir_else(branch) : ir_body(branch);
  Inst *right = lower_truth(lowering, expr->right);
  build_exit(builder, branch, &right, 1);

  builder->region = branch->region;
  return ir_add_result(lowering->module, branch, &ir_bool);
}

Inst *lower_truth(Lowering *lowering, const Expr *expr) {
  if (expr->is_constant) {
    if (lowering->checks) guard_constant(lowering, expr);
    return build_bool(&lowering->builder, is_true(expr));
  }
  if (is_logical(expr)) return lower_logical_value(lowering, expr);
  if (is_comparison(expr)) return lower_binary(lowering, expr);
  Inst *value = lower_value(lowering, expr);
  Inst *zero = ir_zero(lowering->module, value->type);
  return build_binary(at(lowering, expr->offset), value->type == &ir_float ? OP_FNE : OP_NE, value,
                      zero);
}
