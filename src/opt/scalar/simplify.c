// Constant propagation, folding and value numbering, in one walk down the region tree.
//
//   if (a < b) { if (b > a) x = 2 * 3; }   becomes   if (a < b) x = 6;
//
// Dominance is scoping, so a scoped table finds every redundant value. The walk also simplifies
// the constructs that it passes: a known `if` becomes its arm, a block that is only left at its
// end dissolves, and a result or param that is always the same value becomes that value.
#include "opt/known_values.h"
#include "opt/pass.h"

// The jumps to one construct that the walk has passed.
typedef struct {
  InstList exits, repeats;
  uint32_t jump_count; // in the whole function; never too low
  const Region *open;  // the construct's region that the walk is in, if any
} Arrivals;

typedef struct {
  Module *module;
  Arena *arena;
  KnownValues known;
  SideTable arrivals;
  bool changed;
} Simplifier;

static Arrivals *arrivals_at(Simplifier *simplifier, const Inst *construct) {
  SideEntry *entry = side_entry(&simplifier->arrivals, construct);
  if (!entry->pointer) entry->pointer = ARENA_NEW(simplifier->arena, Arrivals);
  return entry->pointer;
}

static void count_jumps(Simplifier *simplifier, const Region *region, int sign) {
  EACH_NESTED_INST (inst, region)
    if (is_jump(inst)) arrivals_at(simplifier, inst->target)->jump_count += (uint32_t)sign;
}

static void replace(Simplifier *simplifier, Inst *old, Inst *value) {
  ir_replace(old, value);
  simplifier->changed = true;
}

// ---- Values.

static void use_known_conditions(Simplifier *simplifier, Inst *inst) {
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    Inst *operand = ir_operand(inst, i);
    if (operand->type != &ir_bool || is_constant(operand)) continue;
    Truth truth = truth_of(&simplifier->known, operand);
    if (truth == IS_UNKNOWN) continue;
    inst->operands[i] = ir_integer_constant(simplifier->module, &ir_bool, truth);
    simplifier->changed = true;
  }
}

static Inst *known_extreme(const Simplifier *simplifier, const Inst *inst) {
  if (inst->op != OP_MIN && inst->op != OP_MAX) return nullptr;
  for (uint32_t i = 0; i < 2; i++)
    if (truth_of_less(&simplifier->known, ir_operand(inst, i), ir_operand(inst, !i)) == IS_FALSE)
      return ir_operand(inst, inst->op == OP_MAX ? i : !i);
  return nullptr;
}

// Returns whether the instruction was replaced.
static bool simplify_value(Simplifier *simplifier, Inst *inst) {
  Builder builder = builder_before(simplifier->module, inst);
  Inst *simpler = fold(&builder, inst->op, inst->type, inst->operands);
  if (!simpler) simpler = known_extreme(simplifier, inst);
  if (!simpler) {
    simpler = number_value(&simplifier->known, inst);
    if (simpler) simpler->flags |= inst->flags & MAY_BE_OUTSIDE;
  }
  if (simpler) replace(simplifier, inst, simpler);
  return simpler;
}

// ---- Constructs, before their insides are walked.

// The body of a `for` ends in its `repeat` even where that cannot be reached.
static bool must_keep_terminator(const Region *region) {
  return region->owner && region->owner->op == OP_FOR;
}

static void remove_all_after(Simplifier *simplifier, Inst *inst) {
  while (inst->next) ir_remove(inst->next);
  simplifier->changed = true;
}

static void keep_one_arm(Simplifier *simplifier, Inst *branch, bool keeps_first) {
  Region *kept = ir_body(branch), *other = ir_else(branch);
  count_jumps(simplifier, keeps_first ? other : kept, -1);
  if (!keeps_first) {
    *kept = *other;
    for (Inst *inst = kept->first; inst; inst = inst->next) {
      inst->region = kept;
      if (ir_has_trait(inst, IS_CONSTRUCT))
        VECTOR_EACH (Inst *, result, inst->construct->results) (*result)->region = kept;
    }
  }
  turn_into_block(branch);
  simplifier->changed = true;
}

static bool dissolve_block(Simplifier *simplifier, Inst *block) {
  Region *body = ir_body(block);
  if (arrivals_at(simplifier, block)->jump_count != ends_normally(body)) return false;
  if (!ends_normally(body) && must_keep_terminator(block->region)) return false;
  Builder builder = builder_before(simplifier->module, block);
  move_contents(&builder, body);
  if (ends_normally(body)) {
    replace_construct(block, body->last->operands);
  } else {
    Inst *terminator = body->last;
    move_inst(&builder, terminator);
    remove_all_after(simplifier, terminator);
  }
  return simplifier->changed = true;
}

// Returns whether the construct is gone.
static bool dissolve(Simplifier *simplifier, Inst *inst) {
  if (inst->op == OP_FOR &&
      truth_of_less(&simplifier->known, for_first(inst), for_limit(inst)) == IS_FALSE) {
    replace_construct(inst, carried_starts(inst));
    return simplifier->changed = true;
  }
  if (inst->op == OP_IF && is_constant(ir_operand(inst, 0)))
    keep_one_arm(simplifier, inst, ir_operand(inst, 0)->integer);
  return inst->op == OP_BLOCK && dissolve_block(simplifier, inst);
}

// ---- Constructs, afterwards.

static void merge_params(Simplifier *simplifier, Inst *loop, InstList repeats) {
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    Inst *param = carried_param(loop, i), *start = carried_start(loop, i);
    bool is_fixed = true;
    VECTOR_EACH (Inst *, repeat, repeats)
      is_fixed &= ir_operand(*repeat, i) == param || ir_operand(*repeat, i) == start;
    if (!is_fixed) continue;
    if (param->op != OP_REPLACED) replace(simplifier, param, start);
    if (loop->op == OP_FOR && result_of(loop, i)->op != OP_REPLACED)
      replace(simplifier, result_of(loop, i), start);
  }
  if (repeats.count) return;
  turn_into_block(loop);
  simplifier->changed = true;
}

static bool always_pass_the_same(InstList exits, uint32_t a, uint32_t b) {
  VECTOR_EACH (Inst *, jump, exits)
    if (ir_operand(*jump, a) != ir_operand(*jump, b)) return false;
  return true;
}

static bool is_visible(Simplifier *simplifier, const Inst *value) {
  const Region *region = value->region;
  return !region || !region->owner || arrivals_at(simplifier, region->owner)->open == region;
}

// Whether both work out the same from values outside, as `i + 1` does in each arm of an `if`.
static bool are_alike(Simplifier *simplifier, const Inst *a, const Inst *b) {
  if (a->op != b->op || a->type != b->type || !opcode_info[a->op].arithmetic || !is_speculatable(a))
    return false;
  for (uint32_t i = 0; i < a->operand_count; i++)
    if (ir_operand(a, i) != ir_operand(b, i) || !is_visible(simplifier, ir_operand(a, i)))
      return false;
  return true;
}

static void merge_results(Simplifier *simplifier, Inst *construct, InstList exits) {
  Map twins = {.arena = simplifier->arena};
  uint32_t count = construct->construct->results.count;
  for (uint32_t i = 0; i < count; i++) {
    Inst *result = result_of(construct, i), *value = ir_operand(exits.items[0], i);
    if (result->op == OP_REPLACED) continue;
    bool is_fixed = true;
    uint64_t hash = 0;
    VECTOR_EACH (Inst *, jump, exits) {
      is_fixed &= (ir_operand(*jump, i) == value && is_visible(simplifier, value)) ||
                  are_alike(simplifier, value, ir_operand(*jump, i));
      hash = hash_combine(hash, (uintptr_t)ir_operand(*jump, i));
    }
    if (is_fixed && !is_visible(simplifier, value)) {
      Builder builder = builder_before(simplifier->module, construct);
      move_inst(&builder, value);
    }
    Inst *twin = map_get(&twins, map_key_of_hash(hash));
    if (is_fixed || (twin && always_pass_the_same(exits, twin->position, i)))
      replace(simplifier, result, is_fixed ? value : twin);
    else if (i + 1 < count)
      map_put(&twins, map_key_of_hash(hash), result);
  }
}

static void simplify_region(Simplifier *simplifier, Region *region);

// Most second arms only pass on values that are no conditions.
static bool can_use_facts(const Region *region) {
  for (uint32_t i = 0; i < region->first->operand_count; i++)
    if (ir_operand(region->first, i)->type == &ir_bool) return true;
  return region->first != region->last;
}

static void assume_on_entry(KnownValues *known, const Inst *inst, const Region *region) {
  if (!can_use_facts(region)) return;
  if (inst->op == OP_IF) assume_condition(known, ir_operand(inst, 0), region == ir_body(inst));
  if (inst->op != OP_FOR) return;
  assume_less(known, for_first(inst), for_limit(inst), true);
  assume_less(known, for_index(inst), for_limit(inst), true);
  assume_less(known, for_index(inst), for_first(inst), false);
}

static void simplify_construct(Simplifier *simplifier, Inst *inst) {
  Arrivals *arrivals = arrivals_at(simplifier, inst);
  uint32_t mark = simplifier->known.learnt.count, exits_of_first_arm = 0;
  EACH_REGION (region, inst) {
    exits_of_first_arm = arrivals->exits.count;
    assume_on_entry(&simplifier->known, inst, region);
    arrivals->open = region;
    simplify_region(simplifier, region);
    arrivals->open = nullptr;
    forget_since(&simplifier->known, mark);
  }

  if (ir_is_loop(inst)) merge_params(simplifier, inst, arrivals->repeats);
  if (arrivals->exits.count) merge_results(simplifier, inst, arrivals->exits);

  bool is_left_by_one_arm = !exits_of_first_arm || exits_of_first_arm == arrivals->exits.count;
  if (inst->op == OP_IF && is_left_by_one_arm)
    assume_condition(&simplifier->known, ir_operand(inst, 0), exits_of_first_arm);

  bool ends_region = inst->op != OP_FOR && !arrivals->exits.count;
  if (ends_region && inst->next->op != OP_UNREACHABLE && !must_keep_terminator(inst->region)) {
    remove_all_after(simplifier, inst);
    Builder builder = builder_after(simplifier->module, inst);
    build_unreachable(&builder);
  }
}

static void simplify_region(Simplifier *simplifier, Region *region) {
  // `done` is the last finished instruction. Whatever takes the place of the next is walked in
  // turn.
  for (Inst *done = nullptr, *inst; (inst = done ? done->next : region->first);) {
    use_known_conditions(simplifier, inst);
    if (ir_has_trait(inst, IS_PURE)) {
      if (simplify_value(simplifier, inst)) continue;
    } else if (ir_has_trait(inst, IS_CONSTRUCT)) {
      if (dissolve(simplifier, inst)) continue;
      simplify_construct(simplifier, inst);
    } else if (is_jump(inst)) {
      Arrivals *arrivals = arrivals_at(simplifier, inst->target);
      InstList *list = inst->op == OP_EXIT ? &arrivals->exits : &arrivals->repeats;
      VECTOR_PUSH(simplifier->arena, *list, inst);
    }
    done = inst;
  }
}

bool simplify(Context *context, Function *function) {
  Simplifier simplifier = {.module = context->module,
                           .arena = context->scratch,
                           .known = {.tables = {.arena = context->scratch}},
                           .arrivals = new_side_table(context)};
  count_jumps(&simplifier, &function->body, 1);
  simplify_region(&simplifier, &function->body);
  return simplifier.changed;
}
