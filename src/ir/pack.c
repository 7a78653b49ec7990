// As in a copying garbage collector, a moved value leaves its new address behind, and that is how
// the operands further on find it.
#include "ir/pack.h"

#include "ir/edit.h"

// One instruction in this many may lie away from the one before it. Packing then costs no more than
// a fixed multiple of the changes that made it needed.
enum { INSTRUCTIONS_PER_GAP = 6 };

// Ids follow the order in memory. A construct's params and results lie round its regions.
bool is_scattered(const Function *function) {
  uint32_t count = 0, gaps = 0, next_id = function->body.first->id;
  EACH_NESTED_INST (inst, &function->body) {
    bool follows_results = inst->previous && ir_has_trait(inst->previous, IS_CONSTRUCT);
    count++;
    gaps += inst->id != next_id && !follows_results;
    next_id = inst->id + 1 + (ir_is_loop(inst) ? inst->construct->params.count : 0);
  }
  return gaps > count / INSTRUCTIONS_PER_GAP;
}

static Inst *move_value(Module *module, Inst *old) {
  Inst *copy = ir_copy_inst(module, old);
  if (is_jump(old)) copy->target = ir_current(old->target);
  old->op = OP_REPLACED;
  old->replacement = copy;
  return copy;
}

static InstList move_values(Module *module, InstList old, Inst *owner, Region *region) {
  InstList values = {ARENA_ARRAY(module->body_arena, Inst *, old.count), old.count, old.count};
  for (uint32_t i = 0; i < old.count; i++) {
    values.items[i] = old.items[i];
    if (old.items[i]->op == OP_REPLACED) continue;
    values.items[i] = move_value(module, old.items[i]);
    values.items[i]->owner = owner;
    values.items[i]->region = region;
  }
  return values;
}

static void move_region(Module *module, Region from, Region *to) {
  to->first = to->last = nullptr;
  EACH_INST (old, &from) {
    const Construct *parts = ir_has_trait(old, IS_CONSTRUCT) ? old->construct : nullptr;
    Inst *copy = move_value(module, old);
    ir_insert(to, nullptr, copy);
    if (!parts) continue;
    copy->construct->params = move_values(module, parts->params, copy, ir_body(copy));
    for (uint32_t i = 0; i < ir_region_count(copy); i++)
      move_region(module, parts->regions[i], &copy->construct->regions[i]);
    copy->construct->results = move_values(module, parts->results, copy, to);
  }
}

void pack_function(Module *module, Function *function) {
  move_region(module, function->body, &function->body);
}
