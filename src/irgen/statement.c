// Statements. Those that no run can reach are left out.
//
//   while (c) body              loop { unless c, exit loop; body; repeat }
//   for (a; c; step) body       a; loop { the same test; block { body }; step; repeat }
//   switch (v) { a: A  b: B }   block { block { block { tests } A } B }
//
// Two stacks of labels say where `break` and `continue` go.
#include "irgen/checks.h"

static void lower_statement(Lowering *lowering, const Stmt *statement);

static void lower_list(Lowering *lowering, const Stmt *first) {
  for (; first && is_reachable(lowering); first = first->next) lower_statement(lowering, first);
}

void lower_block(Lowering *lowering, const Stmt *block, bool is_nested) {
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

// ---- if.

static void lower_if_with_targets(Lowering *lowering, const Stmt *statement) {
  at(lowering, statement->offset);
  Label end = new_label(lowering, ROLE_END_IF);
  Label otherwise = new_label(lowering, ROLE_ELSE);
  Label then = new_label(lowering, ROLE_THEN);
  lower_branch(lowering, statement->condition, &then, &otherwise);
  place_label(lowering, &then);
  lower_statement(lowering, statement->then);
  jump_to(lowering, &end);
  place_label(lowering, &otherwise);
  if (statement->otherwise) lower_statement(lowering, statement->otherwise);
  place_label(lowering, &end);
}

static void lower_if(Lowering *lowering, const Stmt *statement) {
  if (needs_targets(lowering, statement->condition)) {
    lower_if_with_targets(lowering, statement);
    return;
  }
  Inst *condition = lower_truth(lowering, statement->condition);
  at(lowering, statement->offset);
  Label end = begin_if(lowering, condition, ROLE_PLAIN);
  lower_statement(lowering, statement->then);
  begin_else(lowering, &end);
  if (statement->otherwise) lower_statement(lowering, statement->otherwise);
  place_label(lowering, &end);
}

// ---- Loops.

static void lower_loop_test(Lowering *lowering, const Stmt *statement, Loop *loop) {
  if (needs_targets(lowering, statement->condition)) {
    Label body = new_label(lowering, ROLE_LOOP_BODY);
    lower_branch(lowering, statement->condition, &body, &loop->end);
    place_label(lowering, &body);
    return;
  }
  Inst *condition = lower_truth(lowering, statement->condition);
  at(lowering, statement->offset);
  if (condition->op != OP_CONSTANT || !condition->integer) test_loop(lowering, loop, condition);
}

static void lower_loop_body(Lowering *lowering, const Stmt *body, Label *on_break,
                            Label *on_continue) {
  Jumps outer = lowering->jumps;
  lowering->jumps = (Jumps){on_break, on_continue};
  lower_statement(lowering, body);
  lowering->jumps = outer;
}

static void lower_jump(Lowering *lowering, const Stmt *statement) {
  Label *target =
      statement->kind == STMT_BREAK ? lowering->jumps.on_break : lowering->jumps.on_continue;
  at(lowering, statement->offset);
  jump_to(lowering, target)->flags |= IS_STATEMENT;
}

static void lower_while(Lowering *lowering, const Stmt *statement) {
  at(lowering, statement->offset);
  Loop loop = begin_loop(lowering, ROLE_WHILE);
  lower_loop_test(lowering, statement, &loop);
  lower_loop_body(lowering, statement->body, &loop.end, &loop.start);
  end_loop(lowering, &loop);
}

static void lower_for(Lowering *lowering, const Stmt *statement) {
  lower_list(lowering, statement->start);
  at(lowering, statement->offset);
  Loop loop = begin_loop(lowering, ROLE_FOR);
  if (statement->condition) lower_loop_test(lowering, statement, &loop);
  Label step = new_label(lowering, ROLE_FOR);
  lower_loop_body(lowering, statement->body, &loop.end, &step);
  place_label(lowering, &step);
  lower_list(lowering, statement->step);
  end_loop(lowering, &loop);
}

// ---- switch. Each case starts at a label, so falling through takes no code.

static void lower_case_tests(Lowering *lowering, const Stmt *first, Inst *value, Label *starts,
                             Label *otherwise) {
  for (const Stmt *each = first; each; each = each->next, starts++) {
    if (!each->condition) {
      otherwise = starts;
      continue;
    }
    Inst *is_equal = build_with_constant(at(lowering, each->offset), OP_EQ, value,
                                         each->condition->value.integer);
    Label next_test = begin_if(lowering, is_equal, ROLE_CASE);
    jump_to(lowering, starts);
    end_if(lowering, &next_test);
  }
  jump_to(lowering, otherwise);
}

static void lower_switch(Lowering *lowering, const Stmt *statement) {
  Inst *value = lower_value(lowering, statement->condition);
  uint32_t count = 0;
  for (const Stmt *each = statement->body; each; each = each->next) count++;
  at(lowering, statement->offset);
  Label end = new_label(lowering, ROLE_END_SWITCH);
  Label *starts = ARENA_ARRAY(lowering->module->arena, Label, count);
  while (count--) starts[count] = new_label(lowering, ROLE_CASE);
  lower_case_tests(lowering, statement->body, value, starts, &end);

  Jumps outer = lowering->jumps;
  lowering->jumps.on_break = &end;
  for (const Stmt *each = statement->body; each; each = each->next) {
    place_label(lowering, starts++);
    lower_list(lowering, each->body);
  }
  lowering->jumps = outer;
  place_label(lowering, &end);
}

// ---- Any statement.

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
  case STMT_WHILE: lower_while(lowering, statement); break;
  case STMT_FOR: lower_for(lowering, statement); break;
  case STMT_SWITCH: lower_switch(lowering, statement); break;
  case STMT_BREAK:
  case STMT_CONTINUE: lower_jump(lowering, statement); break;
  case STMT_RETURN: lower_return(lowering, statement); break;
  default: break;
  }
}
