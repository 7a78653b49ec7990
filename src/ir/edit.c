// Questions about the region tree and moves on it.
#include "ir/edit.h"

#include <stdlib.h>

// How deep an expression lift_value follows.
enum { LIFT_DEPTH = 8 };

bool is_inside(const Inst *value, const Inst *construct) {
  for (const Region *region = value->region; region && region->owner;
       region = region->owner->region)
    if (region->owner == construct) return true;
  return false;
}

Inst *statement_in(const Region *region, const Inst *value) {
  Inst *inst = value->op == OP_RESULT ? value->owner : (Inst *)value;
  while (inst && inst->region != region) inst = inst->region ? inst->region->owner : nullptr;
  return inst;
}

bool has_operand_in(const Map *set, const Inst *inst) {
  for (uint32_t i = 0; i < inst->operand_count; i++)
    if (map_get(set, ir_operand(inst, i))) return true;
  return false;
}

Inst *enclosing_loop(const Inst *inst) {
  Inst *owner = inst->region->owner;
  while (owner && !ir_is_loop(owner)) owner = owner->region->owner;
  return owner;
}

uint32_t nesting_depth(const Inst *value) {
  uint32_t depth = 0;
  for (const Region *region = value->region; region && region->owner;
       region = region->owner->region)
    depth++;
  return depth;
}

bool is_speculatable(const Inst *inst) {
  // An out-of-range conversion is poison, which would spread through `and` and `or`.
  if (!ir_has_trait(inst, IS_PURE) || inst->op == OP_TO_INT) return false;
  if (!ir_has_trait(inst, MAY_TRAP)) return true;
  const Inst *divisor = ir_operand(inst, 1);
  return is_constant(divisor) && divisor->integer != 0 && divisor->integer != -1;
}

bool may_jump_out(const Inst *inst) {
  EACH_REGION (region, inst)
    EACH_NESTED_INST (nested, region)
      if (is_jump(nested) && nested->target != inst && !is_inside(nested->target, inst))
        return true;
  return false;
}

bool contains_loop(const Region *region) {
  EACH_NESTED_INST (inst, region)
    if (ir_is_loop(inst)) return true;
  return false;
}

uint32_t region_size(const Region *region, uint32_t limit) {
  uint32_t size = 0;
  EACH_NESTED_INST (inst, region)
    if (++size > limit) break;
  return size;
}

uint64_t array_bytes(const Region *region) {
  uint64_t bytes = 0;
  EACH_NESTED_INST (inst, region)
    if (inst->op == OP_ALLOCA && inst->variable->type->kind == IR_ARRAY)
      bytes += inst->variable->type->size;
  return bytes;
}

SideTable *collect_jumps(Arena *arena, const Region *region) {
  SideTable *jumps = ARENA_NEW(arena, SideTable);
  jumps->pages.arena = arena;
  EACH_NESTED_INST (inst, region) {
    if (!is_jump(inst)) continue;
    SideEntry *entry = side_entry(jumps, inst->target);
    if (!entry->pointer) entry->pointer = ARENA_NEW(arena, InstList);
    InstList *list = entry->pointer;
    VECTOR_PUSH(arena, *list, inst);
  }
  return jumps;
}

InstList jumps_to(SideTable *jumps, const Inst *construct) {
  const InstList *list = side_entry(jumps, construct)->pointer;
  return list ? *list : (InstList){};
}

Map count_uses(Arena *arena, const Region *region) {
  Map uses = {.arena = arena};
  EACH_NESTED_INST (inst, region)
    for (uint32_t i = 0; i < inst->operand_count; i++)
      map_put_number(&uses, ir_operand(inst, i), map_get_number(&uses, ir_operand(inst, i)) + 1);
  return uses;
}

static int compare_indices(const void *a, const void *b) {
  uint32_t left = ((const InitialValue *)a)->index, right = ((const InitialValue *)b)->index;
  return (left > right) - (left < right);
}

Inst *initial_element(Module *module, const Variable *global, uint32_t index) {
  const IrType *type = ir_innermost_type(global->type);
  InitialValue wanted = {index, 0};
  const InitialValue *found = global->initial.count
                                  ? bsearch(&wanted, global->initial.items, global->initial.count,
                                            sizeof wanted, compare_indices)
                                  : nullptr;
  if (!found) return ir_zero(module, type);
  return type == &ir_float ? ir_float_constant(module, type, float_of_bits((uint32_t)found->bits))
                           : ir_integer_constant(module, type, found->bits);
}

void set_initial_element(Module *module, Variable *global, InitialValue value) {
  uint32_t place = global->initial.count;
  while (place && global->initial.items[place - 1].index >= value.index) place--;
  if (place == global->initial.count || global->initial.items[place].index != value.index) {
    if (!value.bits) return;
    VECTOR_PUSH(module->arena, global->initial, value);
    InitialValue *items = global->initial.items;
    memmove(items + place + 1, items + place, (global->initial.count - 1 - place) * sizeof value);
  }
  global->initial.items[place] = value;
}

int64_t constant_trip_count(const Inst *loop) {
  if (!is_constant(for_first(loop)) || !is_constant(for_limit(loop))) return -1;
  int64_t count = for_limit(loop)->integer - for_first(loop)->integer;
  return count > 0 ? count : 0;
}

Inst *add_carried(Module *module, Inst *loop, Inst *start) {
  ir_add_operand(module, loop, start);
  if (loop->op == OP_FOR) ir_add_result(module, loop, start->type);
  return ir_add_param(module, loop, start->type);
}

Inst *add_total(Module *module, Inst *loop, Opcode combine, Inst *start, Inst *term) {
  Builder end = builder_at_end(module, ir_body(loop));
  ir_add_operand(module, end.before,
                 build_binary(&end, combine, add_carried(module, loop, start), term));
  return VECTOR_LAST(loop->construct->results);
}

Inst *build_trip_count(Builder *builder, const Inst *loop) {
  Inst *end = build_binary(builder, OP_MAX, for_limit(loop), for_first(loop));
  return build_binary(builder, OP_SUB, end, for_first(loop));
}

void move_inst(Builder *builder, Inst *inst) {
  inst->flags &= ~(NO_SIGNED_WRAP | HAS_BOUNDS); // that was known only where it stood
  ir_remove(inst);
  ir_insert(builder->region, builder->before, inst);
}

void move_contents(Builder *builder, Region *region) {
  EACH_INST (inst, region)
    if (!ir_has_trait(inst, IS_TERMINATOR)) move_inst(builder, inst);
}

static bool lift_within_depth(Inst *value, Inst *construct, int depth) {
  if (!is_inside(value, construct)) return true;
  if (!depth || !is_speculatable(value)) return false;
  for (uint32_t i = 0; i < value->operand_count; i++)
    if (!lift_within_depth(ir_operand(value, i), construct, depth - 1)) return false;
  move_inst(&(Builder){.region = construct->region, .before = construct}, value);
  return true;
}

bool lift_value(Inst *value, Inst *construct) {
  return lift_within_depth(value, construct, LIFT_DEPTH);
}

void replace_uses(Region *region, const Inst *old, Inst *value) {
  EACH_NESTED_INST (inst, region)
    for (uint32_t i = 0; i < inst->operand_count; i++)
      if (ir_operand(inst, i) == old) inst->operands[i] = value;
}

void turn_into_block(Inst *construct) {
  construct->op = OP_BLOCK;
  construct->operand_count = construct->construct->params.count = construct->flags = 0;
  construct->construct->role = ROLE_PLAIN;
}

void replace_construct(Inst *construct, Inst *const *values) {
  for (uint32_t i = 0; i < construct->construct->results.count; i++)
    if (result_of(construct, i)->op != OP_REPLACED) ir_replace(result_of(construct, i), values[i]);
  ir_remove(construct);
}

void transfer_results(Module *module, Inst *from, Inst *to) {
  to->construct->results = from->construct->results;
  from->construct->results = (InstList){};
  VECTOR_EACH (Inst *, result, to->construct->results) {
    ir_add_result(module, from, (*result)->type);
    if ((*result)->op == OP_REPLACED) continue;
    (*result)->owner = to;
    (*result)->region = to->region;
  }
}

Inst *renew_result(Module *module, const Inst *result) {
  Inst *fresh = ir_add_result(module, result->owner, result->type);
  InstList *results = &result->owner->construct->results;
  results->count--;
  fresh->position = result->position;
  return results->items[fresh->position] = fresh;
}

void mark_as_cold(Inst *construct) {
  if (ir_is_loop(construct)) construct->flags |= IS_COLD;
  EACH_REGION (region, construct)
    EACH_NESTED_INST (inst, region)
      if (ir_is_loop(inst)) inst->flags |= IS_COLD;
}

void move_into_arm(const Branch *branch, bool is_first, Inst *construct, Inst *const *others) {
  Builder arm = is_first ? branch->then : branch->otherwise;
  move_inst(&arm, construct);
  for (uint32_t i = 0; i < construct->construct->results.count; i++) {
    Inst *old = result_of(construct, i), *own = ir_add_result(arm.module, construct, old->type);
    construct->construct->results.count--;
    construct->construct->results.items[own->position = i] = own;
    Inst *other = others ? others[i] : ir_zero(arm.module, old->type);
    Inst *joined = join_branch(branch, is_first ? own : other, is_first ? other : own);
    if (old->op != OP_REPLACED) ir_replace(old, joined);
  }
}

Branch wrap_in_if(Module *module, Inst *inst, Inst *condition) {
  Builder builder = builder_before(module, inst);
  Branch branch = build_branch(&builder, condition);
  if (ir_has_trait(inst, IS_CONSTRUCT)) {
    move_into_arm(&branch, true, inst, inst->op == OP_FOR ? carried_starts(inst) : nullptr);
  } else {
    Inst *copy = ir_copy_inst(module, inst);
    ir_insert(branch.then.region, branch.then.before, copy);
    ir_replace(inst, join_branch(&branch, copy, ir_zero(module, inst->type)));
  }
  return branch;
}

Inst *build_has_rounds(Builder *builder, const Inst *loop) {
  return build_binary(builder, OP_LT, for_first(loop), for_limit(loop));
}
