// Which variables a piece of code may read and write. A function's share is worked out when a
// warning first asks for it, and most never do.
#include "frontend/slips.h"

enum {
  INPUT_BIT = 62,
  OUTPUT_BIT = 63,
  STEPS_PER_OPERATION = 16, // nested loops look at the same code again
  DEEPEST_WALK = 1000,      // it goes on through calls, so the limit on nesting does not bound it
  SPARE_STEPS = 1 << 16,
};

static constexpr uint64_t ALL = UINT64_MAX;
static const Footprint anything = {{ALL, ALL, ALL}, {ALL, ALL, ALL}, true};

bool take_step(Slips *slips) {
  uint64_t size = slips->checker->program->operation_count;
  return ++slips->steps < size * STEPS_PER_OPERATION + SPARE_STEPS;
}

VariableSet set_of(const Symbol *variable) {
  if (variable->is_const) return (VariableSet){};
  if (variable->type->kind == TYPE_POINTER) return (VariableSet){.arrays = ALL};
  uint64_t bit = UINT64_C(1) << variable->id % INPUT_BIT;
  if (variable->kind == SYMBOL_LOCAL || variable->kind == SYMBOL_PARAMETER)
    return (VariableSet){.locals = bit};
  return variable->type->rank ? (VariableSet){.arrays = bit} : (VariableSet){.globals = bit};
}

static void add(Footprint *sum, Footprint part) {
  sum->reads = united(sum->reads, part.reads);
  sum->writes = united(sum->writes, part.writes);
  sum->may_return |= part.may_return;
}

// Goes one level down, or else gives up. Leave with `depth--`.
static bool enter(Slips *slips, Footprint *sum) {
  bool goes_on = slips->depth < DEEPEST_WALK && take_step(slips);
  slips->depth += goes_on;
  if (!goes_on) *sum = anything;
  return goes_on;
}

// ---- Calls.

static Footprint footprint_of_builtin(Builtin builtin) {
  if (builtin >= BUILTIN_PUT_INT) return (Footprint){.writes.globals = UINT64_C(1) << OUTPUT_BIT};
  VariableSet input = {.globals = UINT64_C(1) << INPUT_BIT};
  Footprint footprint = {.reads = input, .writes = input};
  if (builtin_signature(builtin)->parameter_count) footprint.writes.arrays = ALL;
  return footprint;
}

// A call of itself adds nothing to what a function does, so it finds the empty footprint here.
static Footprint footprint_of_function(Slips *slips, const Symbol *function) {
  if (function->kind == SYMBOL_RUNTIME) return footprint_of_builtin(function->runtime->builtin);
  Footprint *known = map_get(&slips->calls, function);
  if (known) return *known;
  known = ARENA_NEW(slips->checker->arena, Footprint);
  map_put(&slips->calls, function, known);
  Footprint footprint = footprint_of_stmt(slips, function->body);
  footprint.reads.locals = footprint.writes.locals = footprint.may_return = 0;
  return *known = footprint;
}

static void add_expr(Slips *slips, Footprint *sum, const Expr *expr);

static void add_call(Slips *slips, Footprint *sum, const Call *call) {
  Footprint inside = footprint_of_function(slips, call->callee);
  bool writes_parameters = inside.writes.arrays == ALL;
  if (call->callee->kind == SYMBOL_RUNTIME) inside.writes.arrays = 0;
  add(sum, inside);
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    const Expr *argument = call->arguments.items[i];
    add_expr(slips, sum, argument);
    if (argument->type->rank && writes_parameters)
      sum->writes = united(sum->writes, set_of(root_of(argument)->symbol));
  }
}

// ---- Expressions and statements.

static void add_expr(Slips *slips, Footprint *sum, const Expr *expr) {
  if (!expr || expr->is_constant) return;
  if (!enter(slips, sum)) return;
  if (expr->kind == EXPR_NAME) {
    sum->reads = united(sum->reads, set_of(expr->symbol));
  } else if (expr->kind == EXPR_CALL) {
    add_call(slips, sum, expr->call);
  } else if (expr->kind == EXPR_PRINT) {
    add(sum, footprint_of_builtin(BUILTIN_PUT_FORMAT));
    for (uint32_t i = 0; i < expr->format->piece_count; i++)
      add_expr(slips, sum, expr->format->pieces[i].argument);
  } else {
    add_expr(slips, sum, expr->left);
    add_expr(slips, sum, expr->right);
  }
  slips->depth--;
}

static void add_list(Slips *slips, Footprint *sum, const Stmt *first);

static void add_stmt(Slips *slips, Footprint *sum, const Stmt *stmt) {
  switch (stmt->kind) {
  case STMT_DECLARE:
    if (stmt->symbol->kind != SYMBOL_LOCAL) break;
    for (uint32_t i = 0; i < stmt->symbol->element_count; i++)
      add_expr(slips, sum, stmt->symbol->elements[i].value);
    sum->writes = united(sum->writes, set_of(stmt->symbol));
    break;
  case STMT_ASSIGN:
    add_expr(slips, sum, stmt->value);
    for (const Expr *part = stmt->target; part->kind == EXPR_INDEX; part = part->left)
      add_expr(slips, sum, part->right);
    sum->writes = united(sum->writes, set_of(root_of(stmt->target)->symbol));
    break;
  case STMT_RETURN:
  case STMT_EXPRESSION:
    add_expr(slips, sum, stmt->value);
    sum->may_return |= stmt->kind == STMT_RETURN;
    break;
  case STMT_BLOCK: add_list(slips, sum, stmt->first); break;
  default: // whatever parts it lacks are null
    add_list(slips, sum, stmt->start);
    add_expr(slips, sum, stmt->condition);
    add_list(slips, sum, stmt->body);
    add_list(slips, sum, stmt->otherwise);
    break;
  }
}

static void add_list(Slips *slips, Footprint *sum, const Stmt *first) {
  for (; first && enter(slips, sum); first = first->next, slips->depth--)
    add_stmt(slips, sum, first);
}

Footprint footprint_of_expr(Slips *slips, const Expr *expr) {
  Footprint sum = {};
  add_expr(slips, &sum, expr);
  return sum;
}

Footprint footprint_of_list(Slips *slips, const Stmt *first) {
  Footprint sum = {};
  add_list(slips, &sum, first);
  return sum;
}

Footprint footprint_of_stmt(Slips *slips, const Stmt *stmt) {
  Footprint sum = {};
  add_stmt(slips, &sum, stmt);
  return sum;
}
