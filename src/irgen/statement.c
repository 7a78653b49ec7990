// Statements and functions.
//
//   while (c) body              loop { if c { exit if } else { exit loop }; body; repeat }
//   for (a; c; step) body       a; loop { the same test; block { body }; step; repeat }
//   a function that returns     block { ...; store the result; exit block; ... }
//   early                       return the result
//
// Two stacks say where `break` and `continue` go. Statements that no run can reach are left out.
#include "irgen/checks.h"

static void lower_statement(Lowering *lowering, const Stmt *statement);

// ---- Regions.

// Ends the current region, if a run can get here, and tells whether one can.
static bool exit_to(Lowering *lowering, Inst *construct) {
  if (!is_reachable(lowering)) return false;
  build_exit(&lowering->builder, construct, NULL, 0);
  lowering->builder.region = NULL;
  return true;
}

static void go_past(Lowering *lowering, const Inst *construct, bool is_exited) {
  lowering->builder.region = construct->region;
  if (is_exited) return;
  build_unreachable(&lowering->builder);
  lowering->builder.region = NULL;
}

Inst *begin_if(Lowering *lowering, Inst *condition, Role role) {
  Inst *branch = build_if(&lowering->builder, condition, role);
  lowering->builder.region = ir_body(branch);
  return branch;
}

void end_if(Lowering *lowering, Inst *branch) {
  exit_to(lowering, branch);
  lowering->builder.region = ir_else(branch);
  go_past(lowering, branch, exit_to(lowering, branch));
}

Inst *begin_loop(Lowering *lowering, Role role) {
  Inst *loop = build_loop(&lowering->builder, role);
  lowering->builder.region = ir_body(loop);
  return loop;
}

void test_loop(Lowering *lowering, Inst *loop, Inst *condition) {
  Inst *test = begin_if(lowering, condition, loop->construct->role);
  exit_to(lowering, test);
  lowering->builder.region = ir_else(test);
  go_past(lowering, test, exit_to(lowering, loop));
}

void end_loop(Lowering *lowering, Inst *loop) {
  if (is_reachable(lowering)) build_repeat(at(lowering, loop->origin.offset), loop, NULL, 0);
  go_past(lowering, loop, true);
}

// ---- Statements.

static void lower_list(Lowering *lowering, const Stmt *first) {
  for (; first && is_reachable(lowering); first = first->next) lower_statement(lowering, first);
}

static void lower_block(Lowering *lowering, const Stmt *block, bool is_nested) {
  if (!lowering->settings->has_debug_info) {
    lower_list(lowering, block->first);
    return;
  }
  uint32_t outer = lowering->scope;
  const Stmt *end = block->first;
  for (; end && is_reachable(lowering); end = end->next) {
    if (end->kind == STMT_DECLARE)
      scope_declare(lowering, end->symbol, is_nested ? outer : ANY_SCOPE);
    lower_statement(lowering, end);
  }
  for (const Stmt *statement = block->first; statement != end; statement = statement->next)
    if (statement->kind == STMT_DECLARE) scope_forget(lowering, statement->symbol);
  scope_return_to(lowering, outer, block->end_offset + 1);
}

static void lower_assignment(Lowering *lowering, const Stmt *statement) {
  Inst *value = lower_value(lowering, statement->value);
  Inst *address = lower_place(lowering, statement->target, ACCESS_WRITE);
  build_store(at(lowering, statement->offset), address, value);
}

static void lower_if(Lowering *lowering, const Stmt *statement) {
  Inst *condition = lower_condition(lowering, statement->condition);
  at(lowering, statement->offset);
  Inst *branch = begin_if(lowering, condition, ROLE_PLAIN);
  lower_statement(lowering, statement->then);
  bool is_exited = exit_to(lowering, branch);
  at(lowering, statement->offset)->region = ir_else(branch);
  if (statement->otherwise) lower_statement(lowering, statement->otherwise);
  is_exited |= exit_to(lowering, branch);
  go_past(lowering, branch, is_exited);
}

static void lower_loop_body(Lowering *lowering, const Stmt *statement, Inst *loop) {
  Arena *arena = lowering->module->arena;
  if (statement->kind == STMT_WHILE) {
    VECTOR_PUSH(arena, lowering->continues, (JumpTarget){.construct = loop});
    lower_statement(lowering, statement->body);
    lowering->continues.count--;
    return;
  }
  Inst *block = build_block(&lowering->builder, ROLE_FOR);
  lowering->builder.region = ir_body(block);
  VECTOR_PUSH(arena, lowering->continues, (JumpTarget){.construct = block});
  lower_statement(lowering, statement->body);
  bool is_continued = VECTOR_POP(lowering->continues).is_taken;
  go_past(lowering, block, exit_to(lowering, block) || is_continued);
  lower_list(lowering, statement->step);
}

static void lower_loop(Lowering *lowering, const Stmt *statement) {
  bool is_for = statement->kind == STMT_FOR;
  if (is_for) lower_list(lowering, statement->start);
  at(lowering, statement->offset);
  Inst *loop = begin_loop(lowering, is_for ? ROLE_FOR : ROLE_WHILE);
  Inst *condition = statement->condition ? lower_condition(lowering, statement->condition) : NULL;
  bool has_test = condition && !(condition->op == OP_CONSTANT && condition->integer);
  at(lowering, statement->offset);
  if (has_test) test_loop(lowering, loop, condition);

  VECTOR_PUSH(lowering->module->arena, lowering->breaks, (JumpTarget){loop, has_test});
  lower_loop_body(lowering, statement, loop);
  end_loop(lowering, loop);
  go_past(lowering, loop, VECTOR_POP(lowering->breaks).is_taken);
}

static void lower_jump(Lowering *lowering, const Stmt *statement) {
  bool is_break = statement->kind == STMT_BREAK;
  JumpTarget *target =
      is_break ? &VECTOR_LAST(lowering->breaks) : &VECTOR_LAST(lowering->continues);
  Builder *builder = at(lowering, statement->offset);
  Inst *jump = is_break || target->construct->op == OP_BLOCK
                   ? build_exit(builder, target->construct, NULL, 0)
                   : build_repeat(builder, target->construct, NULL, 0);
  jump->flags |= IS_STATEMENT;
  target->is_taken = true;
  builder->region = NULL;
}

// The block and the result's slot stay outside any region until wrap_in_return_block.
static void make_return_block(Lowering *lowering) {
  Module *module = lowering->module;
  const IrType *type = lowering->function->result_type;
  lowering->return_block = ir_new_inst(module, OP_BLOCK, &ir_void, 0);
  lowering->return_block->construct->role = ROLE_RETURN;
  if (type == &ir_void) return;
  lowering->return_slot = ir_new_inst(module, OP_ALLOCA, ir_pointer_type(&module->types, type), 0);
  lowering->return_slot->variable = ir_new_variable(module, ir_name(module, "retval"), type);
}

// `value` is NULL in a void function.
static void leave_function(Lowering *lowering, Inst *value, InstFlag flags) {
  Builder *builder = &lowering->builder;
  if (!lowering->return_block && builder->region == &lowering->function->body) {
    build_return(builder, value);
  } else {
    if (!lowering->return_block) make_return_block(lowering);
    if (value) build_store(builder, lowering->return_slot, value);
    build_exit(builder, lowering->return_block, NULL, 0)->flags |= flags;
  }
  builder->region = NULL;
}

static void lower_return(Lowering *lowering, const Stmt *statement) {
  Inst *value = statement->value ? lower_value(lowering, statement->value) : NULL;
  at(lowering, statement->offset);
  leave_function(lowering, lowering->function->result_type == &ir_void ? NULL : value,
                 IS_STATEMENT);
}

static void lower_statement(Lowering *lowering, const Stmt *statement) {
  switch (statement->kind) {
  case STMT_DECLARE:
    if (lowering->checks) guard_declaration(lowering, statement->symbol);
    lower_declaration(lowering, statement->symbol);
    break;
  case STMT_ASSIGN: lower_assignment(lowering, statement); break;
  case STMT_EXPRESSION:
    if (statement->value->kind == EXPR_CALL)
      lower_call(lowering, statement->value, false);
    else
      lower_value(lowering, statement->value);
    break;
  case STMT_BLOCK: lower_block(lowering, statement, true); break;
  case STMT_IF: lower_if(lowering, statement); break;
  case STMT_WHILE:
  case STMT_FOR: lower_loop(lowering, statement); break;
  case STMT_BREAK:
  case STMT_CONTINUE: lower_jump(lowering, statement); break;
  case STMT_RETURN: lower_return(lowering, statement); break;
  default: break;
  }
}

// ---- Functions.

static void lower_parameters(Lowering *lowering, const Symbol *symbol) {
  Module *module = lowering->module;
  Function *function = lowering->function;
  VECTOR(const Name *) names = {0};
  for (uint32_t i = 0; i < symbol->parameter_count; i++) {
    const Symbol *parameter = symbol->parameters[i];
    Inst *param = ir_add_function_param(module, function, lower_type(lowering, parameter->type));
    VECTOR_PUSH(module->arena, names, parameter->name);
    if (lowering->settings->has_debug_info) scope_declare(lowering, parameter, ANY_SCOPE);
    lower_parameter(lowering, parameter, param, i + 1);
    if (lowering->checks && !type_is_scalar(parameter->type))
      add_extent_params(lowering, parameter);
    while (names.count < function->params.count) VECTOR_PUSH(module->arena, names, NULL);
  }
  function->param_names = names.items;
}

// Whether a function returns early is known only once it is lowered, so its body moves afterwards.
static void wrap_in_return_block(Lowering *lowering, uint32_t end_offset) {
  Region *body = &lowering->function->body;
  Inst *block = lowering->return_block, *slot = lowering->return_slot;
  EACH_INST (inst, body) {
    ir_remove(inst);
    ir_insert(ir_body(block), NULL, inst);
  }
  block->origin.offset = lowering->function->offset;
  if (slot) {
    slot->origin = block->origin;
    ir_insert(body, NULL, slot);
  }
  ir_insert(body, NULL, block);
  Builder *builder = at(lowering, end_offset);
  builder->region = body;
  build_return(builder, slot ? build_load(builder, slot) : NULL);
}

void lower_function(Lowering *lowering, const Symbol *symbol) {
  const IrType *result_type = lower_type(lowering, symbol->type);
  Function *function = ir_new_function(lowering->module, symbol->name->text, result_type);
  function->offset = symbol->offset;
  lowering->bindings[symbol->id].function = lowering->function = function;
  lowering->return_block = lowering->return_slot = NULL;
  lowering->builder.region = &function->body;
  lower_parameters(lowering, symbol);
  if (lowering->checks) guard_entry(lowering, symbol);
  lower_block(lowering, symbol->body, false);

  uint32_t end_offset = symbol->body->end_offset;
  if (is_reachable(lowering)) {
    bool has_result = result_type != &ir_void;
    at(lowering, end_offset);
    if (lowering->checks && has_result && symbol != lowering->program->main)
      guard_missing_return(lowering);
    leave_function(lowering, has_result ? ir_zero(lowering->module, result_type) : NULL, 0);
  }
  if (lowering->return_block) wrap_in_return_block(lowering, end_offset);
  if (!lowering->settings->has_debug_info) return;
  for (uint32_t i = 0; i < symbol->parameter_count; i++)
    scope_forget(lowering, symbol->parameters[i]);
}
