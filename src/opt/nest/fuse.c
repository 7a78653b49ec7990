// Loop fusion: two neighbouring loops over the same range and the same array become one, which
// makes one pass through memory.
//
//   for i: a[i] = f(i);  for i: s += a[i];   becomes   for i: { a[i] = f(i); s += a[i]; }
//
// It is legal if they meet only at the same element in the same round, or if both only add to an
// int array, which can be done in any order.
#include "opt/nest.h"

static Inst *previous_loop(const Inst *loop) {
  Inst *first = loop->previous;
  for (int between = 0; first && ir_has_trait(first, IS_PURE) && between < FUSION_SIZE; between++)
    first = first->previous;
  bool matches = first && first->op == OP_FOR && for_first(first) == for_first(loop) &&
                 for_limit(first) == for_limit(loop) && !ir_is_cold(first);
  return matches ? first : NULL;
}

// Whether the second loop needs, even indirectly, a result of the first.
static bool uses_results(PassContext *context, const Inst *first, const Inst *second) {
  Map is_late = {.arena = context->scratch};
  VECTOR_EACH (Inst *, result, first->construct->results) map_put(&is_late, *result, first);
  bool is_in_second = false;
  for (const Inst *inst = first->next; inst != second->next;
       inst = ir_next_nested(inst, first->region)) {
    is_in_second |= inst == second;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      if (!map_get(&is_late, ir_operand(inst, i))) continue;
      if (is_in_second) return true;
      map_put(&is_late, inst, first);
    }
  }
  return false;
}

typedef struct {
  Inst *inst;
  Address address;
  bool only_adds; // half of `*p = *p + x`, where nothing else sees the value
} Access;

typedef VECTOR(Access) Accesses;

static bool is_addition_in_place(const Map *uses, const Inst *store, const Inst *load) {
  const Inst *sum = store->op == OP_STORE ? ir_operand(store, 1) : store;
  return load->op == OP_LOAD && sum->op == OP_ADD && ir_operand(load, 0) == ir_operand(store, 0) &&
         (ir_operand(sum, 0) == load || ir_operand(sum, 1) == load) &&
         map_get_number(uses, load) == 1 && map_get_number(uses, sum) == 1;
}

// Returns false for a loop that is not a plain innermost one.
static bool collect(PassContext *context, const Inst *loop, Accesses *accesses) {
  if (region_size(ir_body(loop), FUSION_SIZE) > FUSION_SIZE) return false;
  Map uses = count_uses(context->scratch, ir_body(loop));
  uint32_t since_store = 0;
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (ir_has_trait(inst, IS_PURE | IS_TERMINATOR) || inst->op == OP_IF) continue;
    if (inst->op != OP_LOAD && inst->op != OP_STORE) return false;
    Access access = {inst, address_of(ir_operand(inst, 0)), false};
    for (uint32_t i = since_store; i < accesses->count; i++)
      if (is_addition_in_place(&uses, inst, accesses->items[i].inst))
        accesses->items[i].only_adds = access.only_adds = true;
    VECTOR_PUSH(context->scratch, *accesses, access);
    if (inst->op == OP_STORE) since_store = accesses->count;
  }
  return true;
}

static bool meet_in_same_round(const Inst *first, const Address *a, const Inst *second,
                               const Address *b) {
  Polynomial slope_a, slope_b, rest_a, rest_b;
  polynomial_split(&a->offset, for_index(first), &slope_a, &rest_a);
  polynomial_split(&b->offset, for_index(second), &slope_b, &rest_b);
  return a->root == b->root && polynomial_equals(&slope_a, 1) && polynomial_equals(&slope_b, 1) &&
         polynomials_are_equal(&rest_a, &rest_b);
}

static bool can_interleave(PassContext *context, const Inst *first, const Inst *second) {
  Accesses early = {0}, late = {0};
  if (!collect(context, first, &early) || !collect(context, second, &late)) return false;
  bool shares_array = false;
  VECTOR_EACH (Access, a, early) {
    VECTOR_EACH (Access, b, late) {
      shares_array |= a->address.root == b->address.root;
      if ((a->inst->op == OP_STORE || b->inst->op == OP_STORE) && !(a->only_adds && b->only_adds) &&
          roots_may_overlap(get_memory(context), a->address.root, b->address.root) &&
          !meet_in_same_round(first, &a->address, second, &b->address))
        return false;
    }
  }
  return shares_array;
}

static bool has_independent_rounds(PassContext *context, Inst *loop) {
  return carries_only_reductions(context, loop) &&
         !ask_independence(context, loop, loop, FUSION_LANES).obstacle;
}

// The second loop moves up into the first, along with what it needs from between them.
static void fuse_into(PassContext *context, Inst *first, Inst *second) {
  Module *module = context->module;
  Builder builder = builder_before(module, first);
  for (Inst *inst = first->next, *next; inst != second; inst = next) {
    next = inst->next;
    bool is_early = true;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      const Inst *operand = ir_operand(inst, i);
      is_early &= operand->op != OP_RESULT || operand->owner != first;
      for (const Inst *late = first->next; late != inst; late = late->next)
        is_early &= late != operand;
    }
    if (is_early) move_inst(&builder, inst);
  }

  builder = builder_at_end(module, ir_body(first));
  move_contents(&builder, ir_body(second));
  ir_replace(for_index(second), for_index(first));
  Inst **results = operands_from(context, second, 2);
  for (uint32_t i = 0; i < carried_count(second); i++) {
    Inst *param = add_carried(module, first, results[i]);
    results[i] = VECTOR_LAST(first->construct->results);
    if (carried_param(second, i)->op != OP_REPLACED) ir_replace(carried_param(second, i), param);
    ir_add_operand(module, ir_body(first)->last, carried_next(second, i));
  }
  replace_construct(second, results);
}

bool fuse(PassContext *context, Inst *loop) {
  Inst *first = loop->op == OP_FOR ? previous_loop(loop) : NULL;
  if (!first || !can_interleave(context, first, loop) || uses_results(context, first, loop))
    return false;
  if (has_independent_rounds(context, first) != has_independent_rounds(context, loop))
    return remark_missed(context, loop, "not fused: only one of the two loops can be vectorised");
  remark_done(context, loop, "fused this loop with the one before");
  fuse_into(context, first, loop);
  return true;
}
