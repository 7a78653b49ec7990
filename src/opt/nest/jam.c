// Unroll-and-jam: several rounds of an outer loop share one pass through its inner loops.
//
//   for i: for k: s += a[i][k] * b[k]
//   becomes   for i by 4: for k: { s0 += a[i][k] * b[k]; ... s3 += a[i + 3][k] * b[k]; }
//
// What the rounds have in common is then loaded, or stored, once. Each sum keeps its own order.
#include "opt/nest.h"

typedef struct {
  Module *module;
  const Inst *loop;
  Cloner copies[JAM_COPIES];
} Jammer;

static bool is_shared_loop(const Inst *inst, const Inst *loop) {
  return inst->op == OP_FOR && !ir_is_cold(inst) && !is_inside(for_first(inst), loop) &&
         !is_inside(for_limit(inst), loop);
}

static void jam_region(Jammer *jammer, Builder *builder, const Region *region);

static void jam_inner_loop(Jammer *jammer, Builder *builder, const Inst *inner) {
  Inst *shared = build_for(builder, for_first(inner), for_limit(inner));
  shared->origin = inner->origin;
  for (Cloner *copy = jammer->copies; copy < jammer->copies + JAM_COPIES; copy++) {
    clone_bind(copy, for_index(inner), for_index(shared));
    for (uint32_t i = 0; i < carried_count(inner); i++) {
      Inst *start = clone_of(copy, carried_start(inner, i));
      clone_bind(copy, carried_param(inner, i), add_carried(jammer->module, shared, start));
      clone_bind(copy, result_of(inner, i), VECTOR_LAST(shared->construct->results));
    }
  }
  Builder inside = builder_at_end(jammer->module, ir_body(shared));
  jam_region(jammer, &inside, ir_body(inner));
  Inst *repeat = build_repeat(&inside, shared, NULL, 0);
  for (Cloner *copy = jammer->copies; copy < jammer->copies + JAM_COPIES; copy++)
    for (uint32_t i = 0; i < carried_count(inner); i++)
      ir_add_operand(jammer->module, repeat, clone_of(copy, carried_next(inner, i)));
}

// Each stretch between shared loops is copied whole for one round after another.
static void jam_region(Jammer *jammer, Builder *builder, const Region *region) {
  for (const Inst *start = region->first, *end; start; start = end->next) {
    for (end = start; end->next && !is_shared_loop(end, jammer->loop);) end = end->next;
    for (Cloner *copy = jammer->copies; copy < jammer->copies + JAM_COPIES; copy++)
      for (const Inst *inst = start; inst != end; inst = inst->next)
        clone_inst(copy, builder, inst);
    if (end->next) jam_inner_loop(jammer, builder, end);
  }
}

static void jam_rounds(PassContext *context, Inst *loop, Inst *is_legal) {
  Inst *index;
  Builder inside = take_groups_of_rounds(context->module, loop, is_legal, &index);
  Jammer jammer = {.module = context->module, .loop = loop};
  for (int i = 0; i < JAM_COPIES; i++) {
    jammer.copies[i] = new_cloner(context);
    clone_bind(&jammer.copies[i], for_index(loop),
               build_exact(&inside, OP_ADD, index, build_int(&inside, i)));
  }
  jam_region(&jammer, &inside, ir_body(loop));
}

// ---- Cost and legality.

typedef struct {
  bool shares_loads, shares_stores, strides, has_own_rows;
} Sharing;

static Sharing find_sharing(const Inst *loop, const Inst *innermost) {
  Sharing sharing = {0};
  EACH_NESTED_INST (inst, ir_body(innermost)) {
    if (inst->op != OP_LOAD && inst->op != OP_STORE) continue;
    Movement across = movement_in(loop, ir_operand(inst, 0));
    Movement along = movement_in(innermost, ir_operand(inst, 0));
    if (across == STAYS && along != STAYS)
      *(inst->op == OP_LOAD ? &sharing.shares_loads : &sharing.shares_stores) = true;
    sharing.has_own_rows |= across != STAYS;
    // Rounds that lie side by side in memory are the vectoriser's.
    sharing.strides |= along >= STRIDES && across != STAYS;
  }
  return sharing;
}

// Whether all but the inner loop only reads memory that the nest does not write.
static bool only_prepares(PassContext *context, const Inst *loop, const Inst *inner) {
  Footprint whole = footprint_of(get_memory(context), loop);
  for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next) {
    Footprint own = footprint_of(get_memory(context), inst);
    if (inst != inner && footprints_conflict(&own, &whole)) return false;
  }
  return true;
}

bool unroll_and_jam(PassContext *context, Inst *loop) {
  Inst *inner = only_inner_loop(loop), *innermost = inner;
  if (!inner || carried_count(loop) || likely_rounds(loop) < 2 * JAM_COPIES) return false;
  while (innermost && contains_loop(ir_body(innermost))) innermost = only_inner_loop(innermost);
  uint32_t size = region_size(ir_body(loop), JAM_SIZE);
  if (!innermost || !is_shared_loop(innermost, loop) || size > JAM_SIZE) return false;

  Sharing sharing = find_sharing(loop, innermost);
  bool keeps_sums = sharing.shares_loads && carried_count(innermost) && !sharing.shares_stores;
  bool updates_row = sharing.shares_stores && inner == innermost && !carried_count(inner) &&
                     only_prepares(context, loop, inner);
  if (sharing.strides || !sharing.has_own_rows || (!keeps_sums && !updates_row)) return false;

  Independence test = keeps_sums ? ask_independence(context, loop, loop, JAM_COPIES)
                                 : ask_independence(context, inner, loop, 0);
  if (test.obstacle || !may_copy_body(context, loop, JAM_COPIES))
    return remark_missed(context, loop, "not unrolled and jammed: the order of its rounds matters");
  jam_rounds(context, loop, place_test(context->module, &test, loop));
  return remark_done(context, loop, "jammed %d rounds of this loop into one", JAM_COPIES);
}
