// Divergence analysis. Varying spreads from the index along operands; masking spreads from a
// varying condition to every construct that a jump under it leaves, whose results then vary.
#include "analysis/lanes.h"

#include "analysis/induction.h"

// Each returns whether that is news.
static bool add_to(Map *set, const Inst *value) {
  if (map_get(set, value)) return false;
  map_put(set, value, value);
  return true;
}

static bool flow_on(LanePlan *plan, const Inst *inst, bool all_vary) {
  InstList receivers = receivers_of(inst);
  bool is_news = false;
  for (uint32_t i = 0; i < receivers.count; i++)
    if (all_vary || is_varying(plan, passed_value(inst, i)))
      is_news |= add_to(&plan->is_varying, receivers.items[i]);
  return is_news;
}

static Movement movement_of_offset(const LanePlan *plan, const Polynomial *offset,
                                   Polynomial *step) {
  Polynomial rest;
  polynomial_split(offset, for_index(plan->loop), step, &rest);
  if (offset->is_too_big || polynomial_has_factor_in(step, &plan->is_varying) ||
      polynomial_has_factor_in(&rest, &plan->is_varying))
    return JUMPS_ABOUT;
  return polynomial_equals(step, 0) ? STRIDES : movement_of_step(step);
}

bool repeats_only_at_end(const LanePlan *plan, const Inst *loop) {
  InstList jumps = jumps_to(plan->jumps, loop);
  VECTOR_EACH (Inst *, jump, jumps)
    if ((*jump)->op == OP_REPEAT && *jump != ir_body(loop)->last) return false;
  return true;
}

static bool mask_path(LanePlan *plan, const Inst *jump) {
  const Inst *beyond = jump->target->region->owner;
  bool is_divergent = false, is_news = false;
  for (const Inst *left = jump->region->owner; left != beyond; left = left->region->owner)
    is_divergent |= is_masked(plan, left);
  for (const Inst *left = jump->region->owner; is_divergent && left != beyond;
       left = left->region->owner)
    is_news |= add_to(&plan->is_masked, left);
  return is_news;
}

static bool spread_through_jump(LanePlan *plan, const Inst *jump) {
  const Inst *target = jump->target;
  if (target == plan->loop) return false;
  bool is_news = mask_path(plan, jump);
  bool keeps_together =
      jump->op == OP_REPEAT && target->op == OP_LOOP && repeats_only_at_end(plan, target);
  return flow_on(plan, jump, is_masked(plan, target) && !keeps_together) || is_news;
}

static bool spread_through_for(LanePlan *plan, const Inst *loop) {
  bool is_news = flow_on(plan, loop, false);
  if (is_varying(plan, for_first(loop)) || is_varying(plan, for_limit(loop)))
    is_news |= add_to(&plan->is_masked, loop);
  for (uint32_t i = 0; i < carried_count(loop); i++)
    if (is_varying(plan, carried_param(loop, i)))
      is_news |= add_to(&plan->is_varying, result_of(loop, i));
  return is_news;
}

static bool spread(LanePlan *plan, const Inst *inst) {
  if (is_jump(inst)) return spread_through_jump(plan, inst);
  if (inst->op == OP_FOR) return spread_through_for(plan, inst);
  if (inst->op == OP_LOOP) return flow_on(plan, inst, false);
  return has_operand_in(&plan->is_varying, inst) &&
         add_to(inst->op == OP_IF ? &plan->is_masked : &plan->is_varying, inst);
}

static bool holds_pointer(InstList values) {
  VECTOR_EACH (Inst *, value, values)
    if ((*value)->type->kind == IR_POINTER) return true;
  return false;
}

// One index serves all lanes of an inner loop, so they must start close together.
static bool starts_together(const LanePlan *plan, const Inst *loop) {
  Polynomial first = polynomial_of(for_first(loop)), step;
  return !is_varying(plan, for_first(loop)) || movement_of_offset(plan, &first, &step) < STRIDES;
}

static const char *find_obstacle(const LanePlan *plan, const Inst *inst) {
  if (inst->op == OP_FOR && !starts_together(plan, inst))
    return "an inner loop starts far apart in each round";
  if (inst->type->kind == IR_VECTOR ||
      (inst->op == OP_STORE && accessed_type(inst)->kind == IR_VECTOR))
    return "it is vectorised already";
  if (ir_has_trait(inst, IS_CONSTRUCT))
    return holds_pointer(inst->construct->params) || holds_pointer(inst->construct->results)
               ? "it chooses between arrays"
               : nullptr;
  switch (inst->op) {
  case OP_CALL: return is_varying(plan, inst) ? "it calls a function" : nullptr;
  case OP_ALLOCA:
  case OP_CLEAR:
  case OP_COPY:
  case OP_ATOMIC: return "it declares an array";
  case OP_ELEMENT:
  case OP_OFFSET: return ir_operand(inst, 1)->type == &ir_int ? nullptr : "it has a long subscript";
  default:
    return is_varying(plan, inst) && (inst->type->kind == IR_POINTER || inst->op == OP_ADDRESS)
               ? "it chooses between arrays"
               : nullptr;
  }
}

// Whether an address can be worked out without lanes, which as bytes could not hold its subscript.
static bool follows_index(const LanePlan *plan, const Inst *value, int depth) {
  if (!is_varying(plan, value) || value == for_index(plan->loop)) return true;
  bool is_linear =
      is_subscript(value) || value->op == OP_ADD || value->op == OP_SUB || value->op == OP_MUL;
  return depth && is_linear && follows_index(plan, ir_operand(value, 0), depth - 1) &&
         follows_index(plan, ir_operand(value, 1), depth - 1);
}

static bool suits_bytes(const LanePlan *plan, const Inst *inst) {
  if (!is_varying(plan, inst) || inst->type->kind == IR_POINTER)
    return !ir_has_trait(inst, IS_CONSTRUCT);
  Polynomial step;
  switch (inst->op) {
  case OP_LOAD:
  case OP_STORE:
    return ir_operand(inst, 0)->type->element == &ir_byte &&
           movement_across(plan, ir_operand(inst, 0), &step) == STEPS_UP &&
           follows_index(plan, ir_operand(inst, 0), DEEPEST_SUBSCRIPT);
  case OP_ADD:
  case OP_SUB:
  case OP_MUL:
  case OP_AND:
  case OP_OR:
  case OP_XOR:
  case OP_SELECT:
  case OP_ZEXT: return inst->type == &ir_int || inst->type == &ir_bool;
  case OP_TRUNC: return inst->type == &ir_byte;
  default:
    // These look at whole values, which must then fit.
    for (uint32_t i = 0; i < inst->operand_count; i++)
      if (!range_is_within(range_of_operand(get_ranges(plan->context), inst, i), INT8_MIN,
                           INT8_MAX))
        return false;
    return inst->op == OP_MIN || inst->op == OP_MAX || ir_has_trait(inst, IS_COMPARISON);
  }
}

static const IrType *choose_int_lane(const LanePlan *plan) {
  if (carried_count(plan->loop)) return &ir_int;
  for (const Inst *inst = ir_body(plan->loop)->first; inst; inst = inst->next)
    if (!suits_bytes(plan, inst)) return &ir_int;
  return &ir_byte;
}

static bool is_ragged(const LanePlan *plan, const Inst *loop) {
  for (const Inst *owner = loop->region->owner; owner != plan->loop; owner = owner->region->owner)
    if (is_masked(plan, owner) && (owner->op != OP_FOR || map_get(&plan->fewest_lanes, owner)))
      return true;
  // The lanes of a triangle wait no more rounds than there are lanes.
  return is_masked(plan, loop) &&
         (loop->op != OP_FOR || may_jump_out(loop) || !has_steady_bounds(loop, plan->loop));
}

// Lanes that wait too long give up, and their rounds are done again one by one.
static bool can_start_again(const LanePlan *plan, const Inst *last_ragged) {
  const Inst *end = statement_in(ir_body(plan->loop), last_ragged)->next;
  Footprint so_far = {};
  for (const Inst *inst = ir_body(plan->loop)->first; inst != end; inst = inst->next) {
    Footprint own = get_footprint(plan->context, inst);
    footprint_add(&so_far, &own);
  }
  return !objects_overlap(so_far.writes, get_footprint(plan->context, plan->loop).reads);
}

const char *find_divergence(LanePlan *plan) {
  const Inst *loop = plan->loop, *last_ragged = nullptr;
  plan->is_varying = plan->is_masked = plan->fewest_lanes = new_map(plan->context);
  plan->jumps = collect_jumps(plan->context->scratch, ir_body(loop));
  VECTOR_EACH (Inst *, param, loop->construct->params) add_to(&plan->is_varying, *param);
  for (bool is_news = true; is_news;) {
    is_news = false;
    EACH_NESTED_INST (inst, ir_body(loop)) is_news |= spread(plan, inst);
  }
  EACH_NESTED_INST (inst, ir_body(loop)) {
    const char *obstacle = find_obstacle(plan, inst);
    if (obstacle) return obstacle;
    if (ir_is_loop(inst) && is_ragged(plan, inst))
      map_put_number(&plan->fewest_lanes, last_ragged = inst, 1);
  }
  plan->int_lane = choose_int_lane(plan);
  return !last_ragged || can_start_again(plan, last_ragged)
             ? nullptr
             : "one lane could keep all the others waiting";
}

Movement movement_across(const LanePlan *plan, Inst *pointer, Polynomial *step) {
  Address address = address_of(pointer);
  return movement_of_offset(plan, &address.offset, step);
}

bool divides_naturals(Context *context, const Inst *division) {
  return range_is_not_negative(range_of_operand(get_ranges(context), division, 0)) &&
         range_is_not_negative(range_of_operand(get_ranges(context), division, 1));
}
