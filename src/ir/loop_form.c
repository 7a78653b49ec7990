// Brings a loop with one way out to the one form that induction analysis reads.
#include "ir/edit.h"
#include "ir/induction.h"

// Gathers the loop's `continue`s into a block, so that the body ends in the only `repeat`.
static bool share_repeats(Module *module, Arena *scratch, Inst *loop, Inst *first_moved) {
  InstList repeats = {0};
  EACH_NESTED_INST (inst, ir_body(loop))
    if (inst->op == OP_REPEAT && inst->target == loop) VECTOR_PUSH(scratch, repeats, inst);
  if (!repeats.count || (repeats.count == 1 && repeats.items[0] == ir_body(loop)->last))
    return false;

  Builder builder = builder_before(module, first_moved);
  Inst *block = build_block(&builder, ROLE_PLAIN);
  builder = builder_at_end(module, ir_body(block));
  while (block->next) move_inst(&builder, block->next);
  VECTOR_EACH (Inst *, param, loop->construct->params) ir_add_result(module, block, (*param)->type);
  VECTOR_EACH (Inst *, repeat, repeats) {
    (*repeat)->op = OP_EXIT;
    (*repeat)->target = block;
  }
  builder = builder_after(module, block);
  build_repeat(&builder, loop, block->construct->results.items, block->construct->results.count);
  return true;
}

// The arm of a top-level `if` that holds the loop's only way out, at its end; or NULL.
static Region *find_exit_arm(Inst *loop) {
  Region *arm = NULL;
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (!is_jump(inst) || is_inside(inst->target, loop) ||
        (inst->target == loop && inst->op == OP_REPEAT))
      continue;
    if (arm || inst->target != loop || inst->region->owner->op != OP_IF ||
        inst->region->owner->region != ir_body(loop))
      return NULL;
    arm = inst->region;
  }
  return arm;
}

static bool has_jump_to(const Region *region, const Inst *target, const Inst *except) {
  EACH_NESTED_INST (inst, region)
    if (is_jump(inst) && inst->target == target && inst != except) return true;
  return false;
}

// `if (c) rest else break` becomes `if (c) {} else break; rest`.
static bool empty_staying_arm(Module *module, Inst *test, const Region *exit_arm) {
  Region *staying = exit_arm == ir_body(test) ? ir_else(test) : ir_body(test);
  Inst *end = staying->last;
  if ((staying->first == end && ends_normally(staying) && !end->operand_count) ||
      has_jump_to(staying, test, end) || has_jump_to(exit_arm, test, NULL))
    return false;

  Builder builder = builder_after(module, test);
  move_contents(&builder, staying);
  if (ends_normally(staying)) {
    for (uint32_t i = 0; i < end->operand_count; i++)
      if (result_of(test, i)->op != OP_REPLACED) ir_replace(result_of(test, i), ir_operand(end, i));
    ir_remove(end);
  } else {
    move_inst(&builder, end);
    while (end->next) ir_remove(end->next);
  }
  test->construct->results.count = 0;
  exit_with_results(module, staying, test);
  return true;
}

static bool has_repeat_before(const Inst *loop, const Inst *test) {
  for (const Inst *inst = ir_body(loop)->first; inst != test->next;
       inst = ir_next_nested(inst, ir_body(loop)))
    if (inst->op == OP_REPEAT && inst->target == loop) return true;
  return false;
}

bool normalise_loop(Module *module, Arena *scratch, Inst *loop) {
  Region *exit_arm = find_exit_arm(loop);
  if (!exit_arm) return false;
  Inst *test = exit_arm->owner;
  bool changed = empty_staying_arm(module, test, exit_arm);
  return (!has_repeat_before(loop, test) && share_repeats(module, scratch, loop, test->next)) ||
         changed;
}
