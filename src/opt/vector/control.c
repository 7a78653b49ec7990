// Control flow, for all lanes at once.
//
// A construct that all lanes take alike stays what it is. In a masked one, a jump does not go
// anywhere: it adds its lanes to its target's mask and blends its values into the target's, and
// the code goes on for the other lanes. A masked loop repeats while any lane asks it to.
#include "opt/lanes.h"

// The locals in which jumps to a masked construct leave their lanes and values.
typedef struct {
  Inst *mask;
  Inst **values;
  bool is_untouched; // no lane has anything in `values` yet
} Arrival;

typedef struct {
  Arrival exit, repeat;
} Merge;

Inst *build_local(Builder *builder, Inst *value) {
  Inst *local = build_alloca(
      builder, ir_new_variable(builder->module, ir_name(builder->module, "lanes."), value->type));
  build_store(builder, local, value);
  return local;
}

static Builder open_arm(Module *module, Region *arm) {
  Builder inside = builder_at_end(module, arm);
  inside.before = build_exit(&inside, arm->owner, NULL, 0);
  return inside;
}

Builder open_guard(Builder *builder, Inst *condition) {
  Inst *guard = build_if(builder, condition, ROLE_PLAIN);
  open_arm(builder->module, ir_else(guard));
  return open_arm(builder->module, ir_body(guard));
}

static Inst *whole_mask(const Widener *widener, Inst *mask) {
  return mask ? mask : ir_integer_constant(widener->module, wide_type(widener, &ir_bool), -1);
}

static Inst *narrowed(Widener *widener, Builder *builder, Inst *mask, Inst *condition) {
  return build_binary(builder, OP_AND, whole_mask(widener, mask), condition);
}

// The value in the shape that a param or result has.
static Inst *shaped_for(Widener *widener, Builder *builder, Inst *value, const Inst *receiver) {
  return is_varying(widener->lanes, receiver) ? vector_of(widener, builder, value)
                                              : clone_of(&widener->scalars, value);
}

static void bind(Widener *widener, const Inst *original, Inst *value) {
  map_put(is_varying(widener->lanes, original) ? &widener->vectors : &widener->scalars.copies,
          original, value);
}

static InstList receivers_of(const Inst *jump) {
  if (jump->op == OP_EXIT) return jump->target->construct->results;
  InstList params = jump->target->construct->params;
  uint32_t is_for = jump->target->op == OP_FOR;
  return (InstList){params.items + is_for, params.count - is_for, 0};
}

static void widen_region(Widener *widener, Builder builder, const Region *region, Inst *mask);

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
  return is_varying(widener->lanes, value) ? wide_type(widener, value->type) : value->type;
}

// The construct with its params and results, and empty regions. `heads` are its first operands.
static Inst *build_shell(Widener *widener, Builder *builder, const Inst *inst, Inst **heads) {
  uint32_t is_for = inst->op == OP_FOR, head_count = is_for ? 2 : inst->op == OP_IF;
  InstList params = inst->construct->params;
  Inst **operands = operands_from(widener->lanes->context, inst, 0);
  for (uint32_t i = 0; i < inst->operand_count; i++)
    operands[i] = i < head_count
                      ? heads[i]
                      : shaped_for(widener, builder, operands[i], params.items[i - is_for]);

  Inst *shell = build_inst(builder, inst->op, &ir_void, operands, inst->operand_count);
  if (ir_is_loop(inst)) shell->flags |= IS_WIDE_ENOUGH;
  clone_bind(&widener->scalars, inst, shell);
  VECTOR_EACH (Inst *, param, params)
    bind(widener, *param, ir_add_param(widener->module, shell, type_for(widener, *param)));
  VECTOR_EACH (Inst *, result, inst->construct->results)
    bind(widener, *result, ir_add_result(widener->module, shell, type_for(widener, *result)));
  return shell;
}

static void widen_plain_construct(Widener *widener, Builder *builder, const Inst *inst,
                                  Inst *mask) {
  Inst *heads[2] = {0};
  for (uint32_t i = 0; i < 2 && i < inst->operand_count; i++)
    heads[i] = clone_operand(&widener->scalars, inst, i);
  Inst *shell = build_shell(widener, builder, inst, heads);
  widen_region(widener, builder_at_end(widener->module, ir_body(shell)), ir_body(inst), mask);
  if (inst->op == OP_IF)
    widen_region(widener, builder_at_end(widener->module, ir_else(shell)), ir_else(inst), mask);
}

// ---- Masked constructs.

// Whether what starts at `first` may run with no lane on, and is short enough to.
static bool is_harmless(const Widener *widener, const Inst *first) {
  uint32_t size = 0;
  for (const Inst *inst = first; inst; inst = ir_next_nested(inst, first->region)) {
    if (++size > SKIPPABLE_SIZE || ir_is_loop(inst)) return false;
    if (inst->op == OP_STORE && !map_get(&widener->is_valid, ir_operand(inst, 0))) return false;
    if (!is_varying(widener->lanes, inst) && !is_speculatable(inst) && !is_jump(inst) &&
        !ir_has_trait(inst, IS_CONSTRUCT) &&
        !(inst->op == OP_UNREACHABLE && is_masked(widener->lanes, inst->region->owner)))
      return false;
  }
  return true;
}

static Builder skip_if_no_lanes(Widener *widener, Builder builder, const Inst *first, Inst *mask) {
  return is_harmless(widener, first) ? builder : open_guard(&builder, build_any(&builder, mask));
}

static void widen_masked_jump(Widener *widener, Builder *builder, const Inst *jump, Inst *mask) {
  Merge *merge = map_get(&widener->merges, jump->target);
  Arrival *arrival = jump->op == OP_EXIT ? &merge->exit : &merge->repeat;
  mask = whole_mask(widener, mask);
  bool overwrites = jump->op == OP_REPEAT ? repeats_only_at_end(widener->lanes, jump->target)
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
                     ARENA_ARRAY(widener->lanes->context->scratch, Inst *, receivers.count), true};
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
  if (!is_varying(widener->lanes, condition)) {
    Inst *copy = build_if(builder, clone_of(&widener->scalars, condition), ROLE_PLAIN);
    widen_region(widener, open_arm(widener->module, ir_body(copy)), ir_body(branch), mask);
    widen_region(widener, open_arm(widener->module, ir_else(copy)), ir_else(branch), mask);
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

static void widen_masked_loop(Widener *widener, Builder *builder, const Inst *loop, Merge *merge,
                              Inst *mask) {
  InstList params = loop->construct->params;
  Arrival *again = &merge->repeat;
  *again = new_arrival(widener, builder, params);
  build_store(builder, again->mask, whole_mask(widener, mask));
  for (uint32_t i = 0; i < params.count; i++)
    build_store(builder, again->values[i],
                shaped_for(widener, builder, ir_operand(loop, i), params.items[i]));

  Inst *copy = build_loop(builder, ROLE_PLAIN);
  copy->flags |= IS_WIDE_ENOUGH;
  Builder inside = builder_at_end(widener->module, ir_body(copy));
  Inst *active = build_load(&inside, again->mask);
  Inst *test = build_if(&inside, build_any(&inside, active), ROLE_PLAIN);
  open_arm(widener->module, ir_body(test));
  Builder leaving = builder_at_end(widener->module, ir_else(test));
  build_exit(&leaving, copy, NULL, 0);

  inside.before = build_repeat(&inside, copy, NULL, 0);
  build_store(&inside, again->mask, ir_zero(widener->module, active->type));
  receive(widener, &inside, again, params);
  widen_region(widener, inside, ir_body(loop), active);
}

// One index runs from the lowest lane's first round to the highest lane's last.
static void widen_masked_for(Widener *widener, Builder *builder, const Inst *loop, Inst *mask) {
  Inst *first = vector_of(widener, builder, for_first(loop)),
       *limit = vector_of(widener, builder, for_limit(loop));
  Inst *has_rounds = narrowed(widener, builder, mask,
                              build_mask(builder, build_binary(builder, OP_LT, first, limit)));
  Inst *heads[2];
  for (int i = 0; i < 2; i++) {
    Opcode extreme = i ? OP_MAX : OP_MIN;
    Inst *neutral = reduction_identity(widener->module, extreme, first->type);
    heads[i] = build_reduce(builder, extreme,
                            build_blend(builder, has_rounds, i ? limit : first, neutral));
  }
  Inst *shell = build_shell(widener, builder, loop, heads);
  Builder inside = builder_at_end(widener->module, ir_body(shell));
  Inst *index = build_splat(widener, &inside, for_index(shell));
  Inst *is_between = build_binary(&inside, OP_AND, build_binary(&inside, OP_LE, first, index),
                                  build_binary(&inside, OP_LT, index, limit));
  Inst *active = narrowed(widener, &inside, has_rounds, build_mask(&inside, is_between));

  Merge merge = {.repeat = new_arrival(widener, &inside, receivers_of(ir_body(loop)->last))};
  map_put(&widener->merges, loop, &merge);
  Inst *repeat = inside.before = build_repeat(&inside, shell, NULL, 0);
  widen_region(widener, skip_if_no_lanes(widener, inside, ir_body(loop)->first, active),
               ir_body(loop), active);
  for (uint32_t i = 0; i < carried_count(loop); i++)
    ir_add_operand(widener->module, repeat,
                   build_blend(&inside, active, build_load(&inside, merge.repeat.values[i]),
                               carried_param(shell, i)));
}

// Returns the lanes that come out at its end.
static Inst *widen_masked_construct(Widener *widener, Builder *builder, const Inst *inst,
                                    Inst *mask) {
  if (inst->op == OP_FOR) {
    widen_masked_for(widener, builder, inst, mask);
    return mask;
  }
  Merge merge = {.exit = new_arrival(widener, builder, inst->construct->results)};
  map_put(&widener->merges, inst, &merge);
  if (inst->op == OP_IF)
    widen_masked_if(widener, builder, inst, mask);
  else if (inst->op == OP_LOOP)
    widen_masked_loop(widener, builder, inst, &merge, mask);
  else
    widen_region(widener, *builder, ir_body(inst), mask);
  receive(widener, builder, &merge.exit, inst->construct->results);
  return may_jump_out(inst) ? build_load(builder, merge.exit.mask) : mask;
}

static void widen_region(Widener *widener, Builder builder, const Region *region, Inst *mask) {
  const Lanes *lanes = widener->lanes;
  for (Inst *inst = region->first; inst != ir_body(lanes->loop)->last && inst; inst = inst->next) {
    builder.origin = inst->origin;
    if (is_serial(lanes, inst)) continue;
    if (is_jump(inst) && is_masked(lanes, inst->target)) {
      widen_masked_jump(widener, &builder, inst, mask);
    } else if (is_jump(inst)) {
      widen_plain_jump(widener, &builder, inst);
    } else if (inst->op == OP_UNREACHABLE) {
      if (!is_masked(lanes, region->owner)) build_unreachable(&builder);
    } else if (is_masked(lanes, inst)) {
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
  widen_region(widener, builder, ir_body(widener->lanes->loop), mask);
}
