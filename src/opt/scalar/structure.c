// Structuring: fewer jumps and fewer branches, so that loop passes see straight-line bodies.
//
//   if (c) return a; rest; return b;   becomes   return if (c) a else { rest; b }
//   if (a && b) x;                     becomes   if (a) { if (b) x; }
//   if (c) p[i] = a; else p[i] = b;    becomes   p[i] = if (c) a else b
//   if (c) a + 1 else b                becomes   select c, a + 1, b
//
// Each region is walked backwards, so that no instruction is moved twice. A chain of thousands of
// `if`s goes the other way, to early exits, because walks are slow on so deep a tree.
#include "opt/if_conversion.h"

typedef struct {
  Context *context;
  Module *module;
  SideTable counts; // of the jumps to each construct, and of the uses of each result
  bool changed;
} Structurer;

static intptr_t exit_count(Structurer *structurer, const Inst *construct) {
  return side_entry(&structurer->counts, construct)->number;
}

static void add_exits(Structurer *structurer, const Inst *construct, intptr_t count) {
  side_entry(&structurer->counts, construct)->number += count;
}

static bool go_to_same_place(const Inst *a, const Inst *b) {
  return is_jump(a) && a->op == b->op && a->target == b->target;
}

static bool is_plain_diamond(Structurer *structurer, const Inst *branch) {
  return ends_normally(ir_body(branch)) && ends_normally(ir_else(branch)) &&
         exit_count(structurer, branch) == 2;
}

// Where one arm jumps to where the region will jump anyway, the rest of the region joins the
// other arm.
static void absorb_rest(Structurer *structurer, Inst *branch) {
  Region *staying = ends_normally(ir_body(branch)) ? ir_body(branch) : ir_else(branch);
  const Region *leaving = other_arm(staying);
  if (!ends_normally(staying) || exit_count(structurer, branch) != 1 ||
      !go_to_same_place(leaving->last, branch->region->last))
    return;

  Inst *old_exit = staying->last;
  for (uint32_t i = 0; i < old_exit->operand_count; i++)
    if (result_of(branch, i)->op != OP_REPLACED)
      ir_replace(result_of(branch, i), ir_operand(old_exit, i));
  ir_remove(old_exit);
  add_exits(structurer, branch, -1);
  Builder builder = {structurer->module, staying, nullptr, branch->origin, true};
  while (branch->next) move_inst(&builder, branch->next);
  structurer->changed = true;
}

static bool ends_in_branch(const Region *region) {
  return region->last->previous && region->last->previous->op == OP_IF;
}

// The reverse, for an `if` at the end of its region with an arm that ends in another.
static bool release_rest(Structurer *structurer, Region *region) {
  Inst *jump = region->last, *branch = jump->previous;
  if (!is_jump(jump) || jump->target->op == OP_FOR || !ends_in_branch(region) ||
      !is_plain_diamond(structurer, branch) || jump->operand_count > MOST_CARRIED_VALUES)
    return false;
  Region *staying = ends_in_branch(ir_else(branch)) ? ir_else(branch) : ir_body(branch);
  Inst *leaving = other_arm(staying)->last;
  if (!ends_in_branch(staying)) return false;

  Builder builder = builder_before(structurer->module, leaving);
  Inst *early = build_inst(&builder, jump->op, &ir_void, jump->operands, jump->operand_count);
  early->target = jump->target;
  for (uint32_t i = 0; i < jump->operand_count; i++) {
    const Inst *value = ir_operand(jump, i);
    if (value->op != OP_RESULT || value->owner != branch) continue;
    early->operands[i] = ir_operand(leaving, value->position);
    jump->operands[i] = ir_operand(staying->last, value->position);
  }
  ir_remove(leaving);
  builder = builder_before(structurer->module, jump);
  move_contents(&builder, staying);
  branch->construct->results.count = staying->last->operand_count = 0;
  add_exits(structurer, branch, -1);
  add_exits(structurer, jump->target, 1);
  return structurer->changed = true;
}

// Where both arms end in the same jump, they end normally instead, and one jump follows.
static void share_jump(Structurer *structurer, Inst *branch) {
  Inst *first = ir_body(branch)->last, *second = ir_else(branch)->last;
  if (!go_to_same_place(first, second) || exit_count(structurer, branch)) return;
  if (branch->next && branch->region->owner && branch->region->owner->op == OP_FOR) return;

  while (branch->next) ir_remove(branch->next);
  branch->construct->results.count = 0;
  for (uint32_t i = 0; i < first->operand_count; i++)
    ir_add_result(structurer->module, branch, ir_operand(first, i)->type);
  Builder builder = builder_after(structurer->module, branch);
  builder.origin = second->origin;
  build_inst(&builder, first->op, &ir_void, branch->construct->results.items, first->operand_count)
      ->target = first->target;
  add_exits(structurer, first->target, -1);
  add_exits(structurer, branch, 2);
  first->op = second->op = OP_EXIT;
  first->target = second->target = branch;
  structurer->changed = true;
}

// Where this `if` only works out the condition of the next, which has nothing to do for one of its
// arms, the next moves into the other arm. It then sees all that the arm computed and tested.
static void nest_next_branch(Structurer *structurer, Inst *branch) {
  Inst *next = branch->next,
       *condition = branch->construct->results.count == 1 ? result_of(branch, 0) : nullptr;
  // A use that came about by a replacement was not counted.
  if (next->op != OP_IF || next->operands[0] != condition ||
      side_entry(&structurer->counts, condition)->number != 1)
    return;
  bool is_first_settled = is_constant(ir_operand(ir_body(branch)->last, 0));
  Region *settled = is_first_settled ? ir_body(branch) : ir_else(branch);
  Region *open = other_arm(settled);
  const Inst *value = ir_operand(settled->last, 0);
  if (!is_constant(value)) return;
  const Region *idle = value->integer ? ir_body(next) : ir_else(next);
  if (!is_empty_arm(idle)) return;

  next->operands[0] = ir_operand(open->last, 0);
  branch->construct->results.count = 0;
  transfer_results(structurer->module, next, branch);
  ir_remove(open->last);
  ir_remove(settled->last);
  Builder builder = builder_at_end(structurer->module, open);
  move_inst(&builder, next);
  build_exit(&builder, branch, next->construct->results.items, next->construct->results.count);
  builder = builder_at_end(structurer->module, settled);
  build_exit(&builder, branch, idle->last->operands, idle->last->operand_count);
  structurer->changed = true;
}

static Inst *last_store(const Region *arm) {
  Inst *inst = arm->last->previous;
  while (inst && ir_has_trait(inst, IS_PURE)) inst = inst->previous;
  return inst && inst->op == OP_STORE ? inst : nullptr;
}

static void share_store(Structurer *structurer, Inst *branch, uint32_t depth) {
  Inst *first = last_store(ir_body(branch)), *second = last_store(ir_else(branch));
  if (!first || !second || depth > DEEPEST_NESTING ||
      ir_operand(first, 1)->type != ir_operand(second, 1)->type)
    return;
  Address a = address_of(ir_operand(first, 0)), b = address_of(ir_operand(second, 0));
  if (!addresses_are_equal(&a, &b) || !polynomial_is_invariant(&a.offset, branch) ||
      !lift_value(ir_operand(first, 0), branch))
    return;

  ir_add_operand(structurer->module, ir_body(branch)->last, ir_operand(first, 1));
  ir_add_operand(structurer->module, ir_else(branch)->last, ir_operand(second, 1));
  first->operands[1] = ir_add_result(structurer->module, branch, ir_operand(first, 1)->type);
  Builder builder = builder_after(structurer->module, branch);
  move_inst(&builder, first);
  ir_remove(second);
  structurer->changed = true;
}

static void structure_region(Structurer *structurer, Region *region, uint32_t depth) {
  while (depth >= LONGEST_NESTED_CHAIN && release_rest(structurer, region)) continue;
  uint32_t branches = 0, early_exits = 0;
  for (const Inst *inst = region->first; inst; inst = inst->next) {
    branches += inst->op == OP_IF;
    early_exits +=
        inst->op == OP_IF && ends_normally(ir_body(inst)) != ends_normally(ir_else(inst));
  }
  EACH_INST_BACKWARDS (inst, region) {
    EACH_REGION (inner, inst) structure_region(structurer, inner, depth + 1);
    if (inst->op != OP_IF || ir_is_cold(inst)) continue;
    if (depth + early_exits <= LONGEST_NESTED_CHAIN) absorb_rest(structurer, inst);
    share_jump(structurer, inst);
    if (!is_plain_diamond(structurer, inst) || branches > MOST_FLATTENED_BRANCHES) continue;
    bool is_converted = convert_if(structurer->context, inst, nullptr);
    if (!is_converted) {
      nest_next_branch(structurer, inst);
      share_store(structurer, inst, depth);
    }
    structurer->changed |= is_converted || convert_if(structurer->context, inst, nullptr);
  }
}

bool structure(Context *context, Function *function) {
  Structurer structurer = {context, context->module, new_side_table(context), false};
  EACH_NESTED_INST (inst, &function->body) {
    if (is_jump(inst)) add_exits(&structurer, inst->target, 1);
    for (uint32_t i = 0; i < inst->operand_count; i++)
      if (ir_operand(inst, i)->op == OP_RESULT)
        side_entry(&structurer.counts, ir_operand(inst, i))->number++;
  }
  structure_region(&structurer, &function->body, 0);
  return structurer.changed;
}
