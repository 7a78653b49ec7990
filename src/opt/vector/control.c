// Control flow, for all lanes at once.
//
// A construct that all lanes take alike stays what it is. In a masked one, a jump does not go
// anywhere: it adds its lanes to its target's mask and blends its values into the target's, and
// the code goes on for the other lanes. A masked loop repeats while any lane asks it to.
#include "analysis/safety.h"
#include "opt/widening.h"

// The locals in which jumps to a masked construct leave their lanes and values.
typedef struct {
  Inst *mask;
  Inst **values;
  bool is_untouched; // no lane has anything in `values` yet
} Arrival;

typedef struct {
  Arrival exit, repeat;
} Merge;

static Inst *whole_mask(const Widener *widener, Inst *mask) {
  return mask ? mask : ir_integer_constant(widener->module, wide_type(widener, &ir_bool), -1);
}

static Inst *narrowed(Widener *widener, Builder *builder, Inst *mask, Inst *condition) {
  return build_and(builder, whole_mask(widener, mask), condition);
}

// The value in the shape that a param or result has.
static Inst *shaped_for(Widener *widener, Builder *builder, Inst *value, const Inst *receiver) {
  return is_varying(widener->plan, receiver) ? vector_of(widener, builder, value)
                                             : clone_of(&widener->scalars, value);
}

static void bind(Widener *widener, const Inst *original, Inst *value) {
  map_put(is_varying(widener->plan, original) ? &widener->vectors : &widener->scalars.copies,
          original, value);
}

static void widen_region(Widener *widener, Builder builder, const Region *region, Inst *mask);

// A round of a ragged loop earns the lanes that are active, and costs those that would break even.
static void spend_credit(Widener *widener, Builder *builder, const Inst *loop, Inst *active) {
  int64_t fewest =
      map_get_number(&widener->plan->fewest_lanes, loop) * widener->width / widener->plan->width;
  if (fewest <= 1) return;
  Inst *bools = build_bools(builder, whole_mask(widener, active));
  Inst *earned = build_with_constant(
      builder, OP_SUB, build_inst(builder, OP_COUNT_LANES, &ir_int, &bools, 1), fewest);
  Inst *saved = build_load(builder, widener->credit);
  Inst *credit = build_binary(builder, OP_ADD, saved, build_widened(builder, earned));
  build_store(builder, widener->credit, credit);
  Branch is_spent = build_branch(builder, build_with_constant(builder, OP_LT, credit, 0));
  is_spent.inst->flags |= IS_COLD;
  is_spent.then.before->target = widener->attempt;
}

// ---- Constructs that all lanes take alike.

static void widen_plain_jump(Widener *widener, Builder *builder, const Inst *jump) {
  Inst *copy = build_inst(builder, jump->op, &ir_void, jump->operands, jump->operand_count);
  copy->target = clone_of(&widener->scalars, jump->target);
  Builder before = builder_before(widener->module, copy);
  for (uint32_t i = 0; i < jump->operand_count; i++)
    copy->operands[i] =
        shaped_for(widener, &before, ir_operand(jump, i), receivers_of(jump).items[i]);
}

static const IrType *type_for(const Widener *widener, const Inst *value) {
  return is_varying(widener->plan, value) ? wide_type(widener, value->type) : value->type;
}

static void widen_plain_construct(Widener *widener, Builder *builder, const Inst *inst,
                                  Inst *mask) {
  Inst **operands = ARENA_ARRAY(widener->plan->context->scratch, Inst *, inst->operand_count);
  for (uint32_t i = 0; i < inst->operand_count; i++)
    operands[i] = i < head_count(inst) ? clone_operand(&widener->scalars, inst, i)
                                       : shaped_for(widener, builder, ir_operand(inst, i),
                                                    carried_param(inst, i - head_count(inst)));
  Inst *shell = build_inst(builder, inst->op, &ir_void, operands, inst->operand_count);
  shell->flags = ir_is_loop(inst) ? IS_WIDE_ENOUGH : inst->flags;
  clone_bind(&widener->scalars, inst, shell);
  VECTOR_EACH (Inst *, param, inst->construct->params)
    bind(widener, *param, ir_add_param(widener->module, shell, type_for(widener, *param)));
  VECTOR_EACH (Inst *, result, inst->construct->results)
    bind(widener, *result, ir_add_result(widener->module, shell, type_for(widener, *result)));
  Builder inside = builder_at_end(widener->module, ir_body(shell));
  spend_credit(widener, &inside, inst, mask);
  widen_region(widener, inside, ir_body(inst), mask);
  if (inst->op == OP_IF)
    widen_region(widener, builder_at_end(widener->module, ir_else(shell)), ir_else(inst), mask);
}

// ---- Masked constructs.

// Whether what starts at `first` may run with no lane on, and is short enough to.
static bool is_harmless(const Widener *widener, const Inst *first) {
  uint32_t size = 0;
  for (const Inst *inst = first; inst; inst = ir_next_nested(inst, first->region)) {
    if (++size > SKIPPABLE_SIZE || ir_is_loop(inst)) return false;
    // A masked load from a page that was never touched takes a hundred times as long.
    if (inst->op == OP_LOAD && !may_touch_all(widener, inst, may_read_at)) return false;
    if (inst->op == OP_STORE &&
        (!may_touch_all(widener, inst, may_rewrite_at) ||
         may_dirty_pages(widener->plan->context, inst, widener->plan->loop)))
      return false;
    if (!is_varying(widener->plan, inst) && !is_speculatable(inst) && !is_jump(inst) &&
        !ir_has_trait(inst, IS_CONSTRUCT) &&
        !(inst->op == OP_UNREACHABLE && is_masked(widener->plan, inst->region->owner)))
      return false;
  }
  return true;
}

static Builder skip_if_no_lanes(Widener *widener, Builder builder, const Inst *first, Inst *mask) {
  return is_harmless(widener, first) ? builder
                                     : build_branch(&builder, build_any(&builder, mask)).then;
}

static void widen_masked_jump(Widener *widener, Builder *builder, const Inst *jump, Inst *mask) {
  Merge *merge = map_get(&widener->merges, jump->target);
  Arrival *arrival = jump->op == OP_EXIT ? &merge->exit : &merge->repeat;
  mask = whole_mask(widener, mask);
  bool overwrites = jump->op == OP_REPEAT ? jump->target->op == OP_LOOP &&
                                                repeats_only_at_end(widener->plan, jump->target)
                                          : arrival->is_untouched;
  for (const Inst *left = jump->region->owner;
       jump->op == OP_EXIT && left != jump->target->region->owner; left = left->region->owner)
    overwrites &= !ir_is_loop(left);
  arrival->is_untouched = false;

  for (uint32_t i = 0; i < jump->operand_count; i++) {
    Inst *value = shaped_for(widener, builder, ir_operand(jump, i), receivers_of(jump).items[i]);
    if (!overwrites)
      value = build_blend(builder, mask, value, build_load(builder, arrival->values[i]));
    build_store(builder, arrival->values[i], value);
  }
  build_store(builder, arrival->mask,
              build_binary(builder, OP_OR, build_load(builder, arrival->mask), mask));
}

static Arrival new_arrival(Widener *widener, Builder *builder, InstList receivers) {
  Arrival arrival = {build_local(builder, ir_zero(widener->module, wide_type(widener, &ir_bool))),
                     ARENA_ARRAY(widener->plan->context->scratch, Inst *, receivers.count), true};
  for (uint32_t i = 0; i < receivers.count; i++)
    arrival.values[i] =
        build_local(builder, ir_zero(widener->module, type_for(widener, receivers.items[i])));
  return arrival;
}

static void receive(Widener *widener, Builder *builder, const Arrival *arrival,
                    InstList receivers) {
  for (uint32_t i = 0; i < receivers.count; i++)
    bind(widener, receivers.items[i], build_load(builder, arrival->values[i]));
}

static void widen_masked_if(Widener *widener, Builder *builder, const Inst *branch, Inst *mask) {
  Inst *condition = ir_operand(branch, 0);
  if (!is_varying(widener->plan, condition)) {
    Branch copy = build_branch(builder, clone_of(&widener->scalars, condition));
    widen_region(widener, copy.then, ir_body(branch), mask);
    widen_region(widener, copy.otherwise, ir_else(branch), mask);
    return;
  }
  EACH_REGION (arm, branch) {
    Inst *taken = vector_of(widener, builder, condition);
    taken =
        narrowed(widener, builder, mask,
                 arm == ir_body(branch) ? taken : build_with_constant(builder, OP_XOR, taken, -1));
    widen_region(widener, skip_if_no_lanes(widener, *builder, arm->first, taken), arm, taken);
  }
}

static Inst *build_without(Builder *builder, Inst *mask, Inst *off) {
  return build_and(builder, mask, build_with_constant(builder, OP_XOR, off, -1));
}

// One index serves all lanes of a masked `for`. It runs from the lowest lane's first round.
typedef struct {
  Inst *first, *limit; // vectors; a lane with no rounds has the lowest limit
  Inst *index;         // a local
} Window;

static Window open_window(Widener *widener, Builder *builder, const Inst *loop, Inst *mask) {
  Inst *first = vector_of(widener, builder, for_first(loop)),
       *limit = vector_of(widener, builder, for_limit(loop));
  if (!is_varying(widener->plan, for_first(loop)))
    return (Window){first, limit,
                    build_local(builder, clone_of(&widener->scalars, for_first(loop)))};
  Inst *has_rounds =
      narrowed(widener, builder, mask,
               build_mask(widener, builder, build_binary(builder, OP_LT, first, limit)));
  Inst *firsts = build_blend(builder, has_rounds, first,
                             reduction_identity(widener->module, OP_MIN, first->type));
  limit = build_blend(builder, has_rounds, limit,
                      reduction_identity(widener->module, OP_MAX, first->type));
  return (Window){first, limit, build_local(builder, build_reduce(builder, OP_MIN, firsts))};
}

static void widen_masked_loop(Widener *widener, Builder *builder, const Inst *loop, Merge *merge,
                              Inst *mask) {
  InstList params = carried_params(loop);
  Arrival *again = &merge->repeat;
  *again = new_arrival(widener, builder, params);
  build_store(builder, again->mask, whole_mask(widener, mask));
  for (uint32_t i = 0; i < params.count; i++)
    build_store(builder, again->values[i],
                shaped_for(widener, builder, carried_start(loop, i), params.items[i]));
  Window window = loop->op == OP_FOR ? open_window(widener, builder, loop, mask) : (Window){};

  Inst *copy = build_loop(builder, ROLE_PLAIN);
  copy->flags |= IS_WIDE_ENOUGH;
  Builder inside = builder_at_end(widener->module, ir_body(copy));
  inside.before = build_repeat(&inside, copy, nullptr, 0);
  Inst *waiting = build_load(&inside, again->mask), *active = waiting,
       *index = window.index ? build_load(&inside, window.index) : nullptr;
  if (index) {
    Inst *indices = build_splat(widener, &inside, index),
         *goes_on =
             build_mask(widener, &inside, build_binary(&inside, OP_LT, indices, window.limit));
    Inst *leaving = build_without(&inside, waiting, goes_on);
    build_store(&inside, merge->exit.mask,
                build_binary(&inside, OP_OR, build_load(&inside, merge->exit.mask), leaving));
    active = waiting = build_and(&inside, waiting, goes_on);
    if (is_varying(widener->plan, for_first(loop)))
      active = build_and(
          &inside, waiting,
          build_mask(widener, &inside, build_binary(&inside, OP_LE, window.first, indices)));
  }
  build_branch(&inside, build_any(&inside, waiting)).otherwise.before->target = copy;
  spend_credit(widener, &inside, loop, active);
  build_store(&inside, again->mask,
              active == waiting ? ir_zero(widener->module, active->type)
                                : build_without(&inside, waiting, active));
  if (index) {
    clone_bind(&widener->scalars, for_index(loop), index);
    build_store(&inside, window.index, build_exact(&inside, OP_ADD, index, build_int(&inside, 1)));
    merge->exit.values = again->values;
  }
  receive(widener, &inside, again, params);
  widen_region(widener,
               active == waiting ? inside
                                 : skip_if_no_lanes(widener, inside, ir_body(loop)->first, active),
               ir_body(loop), active);
}

// Returns the lanes that come out at its end.
static Inst *widen_masked_construct(Widener *widener, Builder *builder, const Inst *inst,
                                    Inst *mask) {
  Merge merge = {.exit = new_arrival(widener, builder, inst->construct->results)};
  map_put(&widener->merges, inst, &merge);
  if (inst->op == OP_IF)
    widen_masked_if(widener, builder, inst, mask);
  else if (ir_is_loop(inst))
    widen_masked_loop(widener, builder, inst, &merge, mask);
  else
    widen_region(widener, *builder, ir_body(inst), mask);
  receive(widener, builder, &merge.exit, inst->construct->results);
  return may_jump_out(inst) ? build_load(builder, merge.exit.mask) : mask;
}

static void widen_region(Widener *widener, Builder builder, const Region *region, Inst *mask) {
  const LanePlan *plan = widener->plan;
  for (Inst *inst = region->first; inst != ir_body(plan->loop)->last && inst; inst = inst->next) {
    builder.origin = inst->origin;
    if (is_jump(inst) && is_masked(plan, inst->target)) {
      widen_masked_jump(widener, &builder, inst, mask);
    } else if (is_jump(inst)) {
      widen_plain_jump(widener, &builder, inst);
    } else if (inst->op == OP_UNREACHABLE) {
      if (!is_masked(plan, region->owner)) build_unreachable(&builder);
    } else if (is_masked(plan, inst)) {
      Inst *remaining = widen_masked_construct(widener, &builder, inst, mask);
      if (remaining != mask) builder = skip_if_no_lanes(widener, builder, inst->next, remaining);
      mask = remaining;
    } else if (ir_has_trait(inst, IS_CONSTRUCT)) {
      widen_plain_construct(widener, &builder, inst, mask);
    } else {
      widen_inst(widener, &builder, inst, mask);
    }
  }
}

void widen_body(Widener *widener, Builder builder, Inst *mask) {
  widen_region(widener, builder, ir_body(widener->plan->loop), mask);
}
