// The probe is a copy of the round that assumes all earlier rounds idle. It is exact up to the
// first event, which is whatever makes a round not idle. Three kinds of value matter:
//
//   varying   differs from round to round even while they are idle
//   stale     would be wrong after an event, as the best so far would
//   a record  is stale and not varying
//
// Past an event the probe may go where the program does not, and must not fault there. So a
// doubtful load or division is tested first, and a failure counts as an event.
#include "opt/probe.h"

typedef struct {
  Context *context;
  const Inst *loop;
  Objects written;
  Cloner cloner;
  Map is_stale, is_varying;
  Map idle_params;  // value -> the carried value that it equals in an idle round
  bool has_event;   // in the text so far
  bool is_doubtful; // the program may not come here
} Prober;

static bool is_in(const Map *set, const Inst *value) {
  return map_get(set, value);
}

// ---- What is seldom: a record is broken, a key is found, a number has a divisor.

static bool is_record(const Prober *prober, const Inst *value) {
  return is_in(&prober->is_stale, value) && !is_in(&prober->is_varying, value);
}

static bool is_seldom(const Prober *prober, const Inst *condition, bool outcome, int depth);

// The result of && or ||.
static bool is_seldom_result(const Prober *prober, const Inst *result, bool outcome, int depth) {
  const Inst *branch = result->owner;
  if (branch->op != OP_IF) return false;
  EACH_REGION (arm, branch) {
    if (!ends_normally(arm)) return false;
    const Inst *value = ir_operand(arm->last, result->position), *test = ir_operand(branch, 0);
    bool is_never = is_integer(value, !outcome);
    bool is_only_at_start = is_constant(value) && is_record(prober, test);
    if (!is_never && !is_only_at_start && !is_seldom(prober, value, outcome, depth) &&
        !is_seldom(prober, test, arm == ir_body(branch), depth))
      return false;
  }
  return true;
}

static bool is_seldom(const Prober *prober, const Inst *condition, bool outcome, int depth) {
  if (!depth || !is_in(&prober->is_varying, condition)) return false;
  if (condition->op == OP_RESULT) return is_seldom_result(prober, condition, outcome, depth - 1);
  if (condition->operand_count != 2) return false;
  const Inst *left = ir_operand(condition, 0), *right = ir_operand(condition, 1);
  if (condition->op == (outcome ? OP_AND : OP_OR))
    return is_seldom(prober, left, outcome, depth - 1) ||
           is_seldom(prober, right, outcome, depth - 1);
  if (condition->op == OP_EQ || condition->op == OP_NE) {
    bool tests_divisor =
        (left->op == OP_REM || left->op == OP_UREM) && !is_constant(ir_operand(left, 1));
    return outcome == (condition->op == OP_EQ) && (tests_divisor || !is_constant(right));
  }
  return ir_has_trait(condition, IS_COMPARISON) &&
         (is_record(prober, left) || is_record(prober, right));
}

// A scan for the first element that differs, or is out of order, mostly ends at once.
static bool is_late_exit(const Prober *prober, const Inst *condition, bool outcome, int depth) {
  if (is_constant(condition) || !depth) return depth;
  if (condition->op == OP_AND || condition->op == OP_OR)
    return is_late_exit(prober, ir_operand(condition, 0), outcome, depth - 1) &&
           is_late_exit(prober, ir_operand(condition, 1), outcome, depth - 1);
  if (condition->op == OP_RESULT && condition->owner->op == OP_IF) {
    EACH_REGION (arm, condition->owner)
      if (!ends_normally(arm) ||
          !is_late_exit(prober, ir_operand(arm->last, condition->position), outcome, depth - 1))
        return false;
    return is_late_exit(prober, ir_operand(condition->owner, 0), outcome, depth - 1);
  }
  if (!ir_has_trait(condition, IS_COMPARISON)) return false;
  for (uint32_t i = 0; i < 2; i++)
    if (ir_operand(condition, i)->op == OP_LOAD &&
        is_in(&prober->is_varying, ir_operand(condition, i)))
      return condition->op == (outcome ? OP_EQ : OP_NE);
  return true;
}

// ---- Each function returns whether there is an event, or null if it cannot tell.

// In an idle round, `value` is `idle`.
static void settle(Prober *prober, const Inst *value, Inst *idle) {
  clone_bind(&prober->cloner, value, clone_of(&prober->cloner, idle));
  map_put(&prober->idle_params, value, map_get(&prober->idle_params, idle));
  map_put(&prober->is_varying, value, map_get(&prober->is_varying, idle));
  map_put(&prober->is_stale, value, value);
}

static Inst *build_event(Prober *prober, Builder *builder, Inst *condition, bool outcome) {
  prober->has_event = true;
  condition = clone_of(&prober->cloner, condition);
  return outcome ? condition : build_not(builder, condition);
}

// A select, min or max that mostly keeps a carried value.
static Inst *probe_update(Prober *prober, Builder *builder, const Inst *inst) {
  bool is_select = inst->op == OP_SELECT;
  if (!is_select && inst->op != OP_MIN && inst->op != OP_MAX) return nullptr;
  for (uint32_t side = 0; side < 2; side++) {
    Inst *kept = ir_operand(inst, is_select + side);
    if (!map_get(&prober->idle_params, kept) ||
        (is_select && !is_seldom(prober, ir_operand(inst, 0), side, SELDOM_DEPTH)))
      continue;
    settle(prober, inst, kept);
    if (is_select) return build_event(prober, builder, ir_operand(inst, 0), side);
    prober->has_event = true;
    return build_binary(builder, inst->op == OP_MIN ? OP_LT : OP_GT,
                        clone_operand(&prober->cloner, inst, !side),
                        clone_of(&prober->cloner, kept));
  }
  return nullptr;
}

static Inst *probe_doubtful_load(Prober *prober, Builder *builder, const Inst *load) {
  Address address = address_of(clone_operand(&prober->cloner, load, 0));
  if (!is_variable(address.root) || address.offset.is_too_big) return nullptr;
  Inst *offset = build_polynomial(builder, &address.offset);
  Inst *is_valid =
      build_with_constant(builder, OP_ULT, offset, scalar_count(address.root->variable->type));
  Branch guard = build_branch(builder, is_valid);
  Inst *value = build_load(&guard.then, build_address(&guard.then, address.root, offset));
  value = build_unary(&guard.then, OP_FREEZE, value); // it may never have been set
  clone_bind(&prober->cloner, load,
             join_branch(&guard, value, ir_zero(builder->module, load->type)));
  return build_not(builder, is_valid);
}

static Inst *probe_doubtful_division(Prober *prober, Builder *builder, const Inst *inst) {
  Inst *left = clone_operand(&prober->cloner, inst, 0);
  Inst *right = clone_operand(&prober->cloner, inst, 1);
  Inst *is_negative = build_with_constant(builder, OP_LT, left, 0);
  Inst *is_unusual =
      build_binary(builder, OP_OR, is_negative, build_with_constant(builder, OP_LT, right, 1));
  bool is_quotient = inst->op == OP_DIV || inst->op == OP_UDIV;
  clone_bind(&prober->cloner, inst,
             build_binary(builder, is_quotient ? OP_DIV : OP_REM, left,
                          build_with_constant(builder, OP_MAX, right, 1)));
  return is_unusual;
}

static Inst *probe_value(Prober *prober, Builder *builder, const Inst *inst) {
  Inst *event = probe_update(prober, builder, inst);
  if (event || inst->type->kind == IR_VECTOR) return event;
  bool is_stale = has_operand_in(&prober->is_stale, inst);
  bool is_varying = has_operand_in(&prober->is_varying, inst);
  bool is_as_in_first_round =
      !is_varying && !prober->has_event && inst->region == ir_body(prober->loop);
  bool is_doubtful = (is_stale || prober->is_doubtful) && !is_as_in_first_round;
  if (inst->op == OP_LOAD)
    is_stale |= objects_overlap(objects_of(get_memory(prober->context), ir_operand(inst, 0)),
                                prober->written);
  if (is_stale) map_put(&prober->is_stale, inst, inst);
  if (is_varying) map_put(&prober->is_varying, inst, inst);

  if (is_doubtful && inst->op == OP_LOAD) return probe_doubtful_load(prober, builder, inst);
  if (is_doubtful && !is_speculatable(inst))
    return ir_has_trait(inst, MAY_TRAP) && inst->type == &ir_int
               ? probe_doubtful_division(prober, builder, inst)
               : nullptr;
  bool is_shift = inst->op == OP_SHL || inst->op == OP_SHR || inst->op == OP_USHR;
  if (is_doubtful && is_shift && !is_constant(ir_operand(inst, 1))) return nullptr; // may be poison
  Inst *copy = clone_unfolded(&prober->cloner, builder, inst);
  if (is_doubtful) copy->flags &= ~NO_SIGNED_WRAP;
  return build_bool(builder, false);
}

static Inst *probe_region(Prober *prober, Builder *builder, const Region *region);

static void follow_result(Prober *prober, const Inst *result) {
  const Inst *branch = result->owner;
  Inst *first = ir_operand(ir_body(branch)->last, result->position);
  Inst *second = ir_operand(ir_else(branch)->last, result->position);
  map_put(&prober->is_varying, result, result);
  if (has_operand_in(&prober->is_stale, branch) || is_in(&prober->is_stale, first) ||
      is_in(&prober->is_stale, second))
    map_put(&prober->is_stale, result, result);
  Inst *param = map_get(&prober->idle_params, first);
  if (param && param == map_get(&prober->idle_params, second)) settle(prober, result, param);
}

static Inst *probe_both_arms(Prober *prober, Builder *builder, const Inst *branch) {
  if (may_jump_out(branch)) return nullptr;
  bool was_doubtful = prober->is_doubtful;
  Branch copy = build_branch(builder, clone_operand(&prober->cloner, branch, 0));
  Inst *events[2];
  for (int side = 0; side < 2; side++) {
    const Region *arm = &branch->construct->regions[side];
    prober->is_doubtful = was_doubtful || has_operand_in(&prober->is_stale, branch);
    events[side] = ends_normally(arm)
                       ? probe_region(prober, side ? &copy.otherwise : &copy.then, arm)
                       : nullptr;
    if (!events[side]) return nullptr;
  }
  prober->is_doubtful = was_doubtful;
  for (uint32_t i = 0; i < branch->construct->results.count; i++) {
    Inst *first = clone_operand(&prober->cloner, ir_body(branch)->last, i),
         *second = clone_operand(&prober->cloner, ir_else(branch)->last, i);
    clone_bind(&prober->cloner, result_of(branch, i), join_branch(&copy, first, second));
    if (result_of(branch, i)->op != OP_REPLACED) follow_result(prober, result_of(branch, i));
  }
  return join_branch(&copy, events[0], events[1]);
}

// An arm that is seldom taken is an event, whatever it does. Arm 1 is idle if `true` is seldom.
static Inst *probe_branch(Prober *prober, Builder *builder, const Inst *branch) {
  Inst *condition = ir_operand(branch, 0);
  for (int side = 0; side < 2; side++) {
    const Region *idle = &branch->construct->regions[side];
    if (!is_empty_arm(idle)) continue;
    bool is_exit = leaving_arm(branch, prober->loop);
    if (!is_seldom(prober, condition, side, SELDOM_DEPTH) &&
        !(is_exit && is_late_exit(prober, condition, side, SELDOM_DEPTH)))
      continue;
    // An arm that only works out a condition had better be followed.
    if (branch->construct->results.count == 1 && result_of(branch, 0)->type == &ir_bool && !is_exit)
      break;
    for (uint32_t i = 0; i < idle->last->operand_count; i++)
      settle(prober, result_of(branch, i), ir_operand(idle->last, i));
    return build_event(prober, builder, condition, side);
  }
  return probe_both_arms(prober, builder, branch);
}

static Inst *probe_region(Prober *prober, Builder *builder, const Region *region) {
  Inst *any = build_bool(builder, false);
  for (const Inst *inst = region->first; inst != region->last; inst = inst->next) {
    bool is_value = ir_has_trait(inst, IS_PURE) || inst->op == OP_LOAD;
    Inst *event = is_value            ? probe_value(prober, builder, inst)
                  : inst->op == OP_IF ? probe_branch(prober, builder, inst)
                                      : nullptr;
    if (!event) return nullptr;
    any = build_binary(builder, OP_OR, any, event);
  }
  return any;
}

Inst *build_probe(Context *context, Builder *builder, const Inst *loop) {
  Map empty = new_map(context);
  Prober prober = {context, loop,  get_footprint(context, loop).writes, new_cloner(context), empty,
                   empty,   empty, .is_doubtful = may_jump_out(loop)};
  map_put(&prober.is_varying, for_index(loop), loop);
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    Inst *param = carried_param(loop, i);
    clone_bind(&prober.cloner, param, carried_start(loop, i));
    map_put(&prober.is_stale, param, param);
    map_put(&prober.idle_params, param, param);
  }
  Builder inside = open_for(builder, build_int(builder, 0), build_int(builder, PROBED_ROUNDS));
  Inst *probe = inside.region->owner;
  clone_bind(&prober.cloner, for_index(loop),
             build_binary(&inside, OP_ADD, for_index(probe), for_first(loop)));
  Inst *event = probe_region(&prober, &inside, ir_body(loop));
  for (uint32_t i = 0; i < carried_count(loop); i++)
    if (map_get(&prober.idle_params, carried_next(loop, i)) != carried_param(loop, i))
      return nullptr;
  if (!event || !prober.has_event) return nullptr;
  add_total(context->module, probe, OP_OR, build_int(builder, 0),
            build_convert(&inside, OP_ZEXT, event, &ir_int));
  return probe;
}
