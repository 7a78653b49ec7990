// Whether a result could depend on the order in which operands are evaluated, as in `g + f()` where
// f changes g. sysyc goes from left to right, and C leaves it open. In doubt, the answer is yes.
#include "grade/sample/study.h"

// A set of places. Global scalars share the remaining bits.
typedef uint64_t Places;
enum { STREAMS = 1, SHARED_ARRAYS = 2, OWN_ARRAYS = 4, FIRST_SCALAR_BIT = 3, PLACE_BITS = 64 };

typedef struct {
  Places reads, writes;
} Effects;

typedef struct {
  Study *study;
  Effects *of_function; // by id
} Order;

static Places place_of(const Symbol *variable) {
  if (!variable || variable->is_const) return 0;
  if (variable->type->rank) return variable->kind == SYMBOL_LOCAL ? OWN_ARRAYS : SHARED_ARRAYS;
  if (variable->kind == SYMBOL_LOCAL || variable->kind == SYMBOL_PARAMETER) return 0;
  return UINT64_C(1) << (FIRST_SCALAR_BIT + variable->id % (PLACE_BITS - FIRST_SCALAR_BIT));
}

// A callee's shared array may be the caller's own.
static bool disturbs(Effects writer, Effects other) {
  Places written = writer.writes | (writer.writes & SHARED_ARRAYS ? OWN_ARRAYS : 0);
  return written & (other.reads | other.writes);
}

static Effects joined(Effects left, Effects right) {
  return (Effects){left.reads | right.reads, left.writes | right.writes};
}

static Effects unordered(const Order *order, Effects left, Effects right) {
  if (disturbs(left, right) || disturbs(right, left)) take_liberty(order->study, LIBERTY_ORDER);
  return joined(left, right);
}

static Effects own_effects(const Order *order, const Expr *expr) {
  Builtin builtin = builtin_of(expr);
  if (builtin != BUILTIN_COUNT) {
    Places arrays = builtin_signature(builtin)->parameter_count ? SHARED_ARRAYS : 0;
    return (Effects){arrays, STREAMS | (is_input(builtin) ? arrays : 0)};
  }
  if (expr->kind == EXPR_CALL) return order->of_function[expr->call->callee->id];
  bool is_read = expr->kind == EXPR_NAME || expr->kind == EXPR_INDEX;
  return (Effects){.reads = is_read && !expr->type->rank ? place_of(variable_of(expr)) : 0};
}

static Effects effects_of(const Order *order, const Expr *expr);

static Effects effects_of_operands(const Order *order, const Expr *expr) {
  bool is_ordered = expr->kind == EXPR_AND || expr->kind == EXPR_OR;
  Effects effects = {};
  const Expr *operand = nullptr;
  for (uint32_t i = 0; (operand = operand_of(expr, i)); i++)
    effects = is_ordered ? joined(effects, effects_of(order, operand))
                         : unordered(order, effects, effects_of(order, operand));
  return effects;
}

static Effects effects_of(const Order *order, const Expr *expr) {
  return joined(effects_of_operands(order, expr), own_effects(order, expr));
}

static Effects effects_of_whole(const Order *order, const Term *term) {
  if (term->use != USE_TARGET) return effects_of(order, term->expr);
  Effects effects = unordered(order, effects_of_operands(order, term->expr),
                              effects_of(order, term->node->stmt->value));
  effects.writes |= place_of(variable_of(term->expr));
  return effects;
}

void check_order(Study *study) {
  Order order = {study, ARENA_ARRAY(study->arena, Effects, study->program->symbol_count)};
  // Only in the second round does a function that calls itself know all that it does.
  for (int round = 0; round < 2; round++) {
    VECTOR_EACH (Term *, term, study->terms) {
      if ((*term)->parent || !(*term)->node->function) continue;
      Effects effects = effects_of_whole(&order, *term);
      Effects *all = &order.of_function[(*term)->node->function->stmt->symbol->id];
      all->reads |= effects.reads & ~(Places)OWN_ARRAYS;
      all->writes |= effects.writes & ~(Places)OWN_ARRAYS;
    }
  }
}
