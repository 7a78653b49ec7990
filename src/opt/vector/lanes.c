// Divergence analysis. Varying spreads from the index along operands; masking spreads from a
// varying condition to every construct that a jump under it leaves, whose results then vary.
#include "opt/lanes.h"

enum { MOST_SERIAL_SWEEPS = 6 };

// Each returns whether that is news.
static bool add_to(Map *set, const Inst *value) {
  if (map_get(set, value)) return false;
  map_put(set, value, value);
  return true;
}

static bool flow_into(Lanes *lanes, const Inst *inst, uint32_t skipped, InstList values,
                      uint32_t first, bool all_vary) {
  bool is_news = false;
  for (uint32_t i = first; i < values.count; i++)
    if (all_vary || is_varying(lanes, ir_operand(inst, i - first + skipped)))
      is_news |= add_to(&lanes->is_varying, values.items[i]);
  return is_news;
}

bool repeats_only_at_end(const Lanes *lanes, const Inst *loop) {
  InstList jumps = jumps_to(lanes->jumps, loop);
  VECTOR_EACH (Inst *, jump, jumps)
    if ((*jump)->op == OP_REPEAT && *jump != ir_body(loop)->last) return false;
  return true;
}

static bool mask_path(Lanes *lanes, const Inst *jump) {
  const Inst *beyond = jump->target->region->owner;
  bool is_divergent = false, is_news = false;
  for (const Inst *left = jump->region->owner; left != beyond; left = left->region->owner)
    is_divergent |= is_masked(lanes, left);
  for (const Inst *left = jump->region->owner; is_divergent && left != beyond;
       left = left->region->owner)
    is_news |= add_to(&lanes->is_masked, left);
  return is_news;
}

static bool spread_through_jump(Lanes *lanes, const Inst *jump) {
  const Inst *target = jump->target;
  if (target == lanes->loop) return false;
  bool is_news = mask_path(lanes, jump), diverges = is_masked(lanes, target);
  if (jump->op == OP_EXIT)
    return flow_into(lanes, jump, 0, target->construct->results, 0, diverges) || is_news;
  bool is_for = target->op == OP_FOR;
  return flow_into(lanes, jump, 0, target->construct->params, is_for,
                   diverges && (is_for || !repeats_only_at_end(lanes, target))) ||
         is_news;
}

static bool spread_through_for(Lanes *lanes, const Inst *loop) {
  bool is_news = flow_into(lanes, loop, 2, loop->construct->params, 1, false);
  if (is_varying(lanes, for_first(loop)) || is_varying(lanes, for_limit(loop)))
    is_news |= add_to(&lanes->is_masked, loop);
  for (uint32_t i = 0; i < carried_count(loop); i++)
    if (is_varying(lanes, carried_param(loop, i)))
      is_news |= add_to(&lanes->is_varying, result_of(loop, i));
  return is_news;
}

bool has_operand_in(const Map *set, const Inst *inst) {
  for (uint32_t i = 0; i < inst->operand_count; i++)
    if (map_get(set, ir_operand(inst, i))) return true;
  return false;
}

static bool spread(Lanes *lanes, const Inst *inst) {
  if (is_jump(inst)) return spread_through_jump(lanes, inst);
  if (inst->op == OP_FOR) return spread_through_for(lanes, inst);
  if (inst->op == OP_LOOP) return flow_into(lanes, inst, 0, inst->construct->params, 0, false);
  return has_operand_in(&lanes->is_varying, inst) &&
         add_to(inst->op == OP_IF ? &lanes->is_masked : &lanes->is_varying, inst);
}

// What the serial part writes, nothing else may touch; what it reads, nothing else may write, as
// it runs after the rest. Returns whether that made more of the loop serial.
static bool spread_through_memory(Lanes *lanes, Footprint *serial) {
  MemoryAnalysis *memory = get_memory(lanes->context);
  bool is_news = false;
  EACH_NESTED_INST (inst, ir_body(lanes->loop)) {
    if (ir_has_trait(inst, IS_CONSTRUCT) || inst == ir_body(lanes->loop)->last) continue;
    Footprint own = footprint_of(memory, inst);
    if (!is_serial(lanes, inst) && !footprints_conflict(&own, serial) &&
        !has_operand_in(&lanes->is_serial, inst))
      continue;
    is_news |= add_to(&lanes->is_serial, inst);
    footprint_add(serial, &own);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      const Inst *operand = ir_operand(inst, i);
      if (operand->type->kind == IR_POINTER && is_inside(operand, lanes->loop))
        is_news |= add_to(&lanes->is_serial, operand);
    }
  }
  return is_news;
}

static const char *find_serial_part(Lanes *lanes) {
  const Inst *loop = lanes->loop;
  if (carried_count(loop) > MOST_CARRIED_VALUES) return "it carries too many values";
  lanes->reductions = ARENA_ARRAY(lanes->context->scratch, Opcode, carried_count(loop));
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    lanes->reductions[i] = find_reduction(lanes->context->scratch, loop, i);
    add_to(&lanes->is_varying, carried_param(loop, i));
    if (lanes->reductions[i] == NOT_A_REDUCTION)
      lanes->has_serial_part |= add_to(&lanes->is_serial, carried_param(loop, i));
  }
  Footprint serial = {0};
  VECTOR_EACH (Inst *, root, lanes->serial_roots)
    objects_add(&serial.writes, objects_of(get_memory(lanes->context), *root));
  lanes->has_serial_part |= lanes->serial_roots.count > 0;
  for (int sweep = 0; lanes->has_serial_part && spread_through_memory(lanes, &serial); sweep++)
    if (sweep == MOST_SERIAL_SWEEPS) return "each round needs a value from the last";
  EACH_NESTED_INST (inst, ir_body(loop)) {
    bool is_simple = ir_has_trait(inst, IS_PURE) || inst->op == OP_LOAD || inst->op == OP_STORE;
    if (inst != ir_body(loop)->last &&
        (is_serial(lanes, inst) || has_operand_in(&lanes->is_serial, inst)) &&
        (!is_simple || inst->region != ir_body(loop)))
      return "each round needs a value from the last";
  }
  for (uint32_t i = 0; i < carried_count(loop); i++)
    if ((lanes->reductions[i] != NOT_A_REDUCTION && is_serial(lanes, carried_next(loop, i))) ||
        carried_param(loop, i)->type->kind == IR_POINTER)
      return "each round needs a value from the last";
  return NULL;
}

static bool holds_pointer(InstList values) {
  VECTOR_EACH (Inst *, value, values)
    if ((*value)->type->kind == IR_POINTER) return true;
  return false;
}

// One index serves all lanes of an inner loop, so they must start close together.
static bool starts_together(const Lanes *lanes, const Inst *loop) {
  Polynomial first = polynomial_of(for_first(loop)), step;
  return !is_varying(lanes, for_first(loop)) || movement_of_offset(lanes, &first, &step) < STRIDES;
}

static const char *find_obstacle(const Lanes *lanes, const Inst *inst) {
  if (inst->op == OP_FOR && !starts_together(lanes, inst))
    return "an inner loop starts far apart in each round";
  if (inst->type->kind == IR_VECTOR) return "it is vectorised already";
  if (ir_has_trait(inst, IS_CONSTRUCT))
    return holds_pointer(inst->construct->params) || holds_pointer(inst->construct->results)
               ? "it chooses between arrays"
               : NULL;
  switch (inst->op) {
  case OP_CALL: return is_varying(lanes, inst) ? "it calls a function" : NULL;
  case OP_ALLOCA:
  case OP_CLEAR:
  case OP_COPY:
  case OP_ATOMIC: return "it declares an array";
  case OP_ELEMENT:
  case OP_OFFSET: return ir_operand(inst, 1)->type == &ir_int ? NULL : "it has a long subscript";
  default:
    return is_varying(lanes, inst) && (inst->type->kind == IR_POINTER || inst->op == OP_ADDRESS)
               ? "it chooses between arrays"
               : NULL;
  }
}

static bool suits_bytes(const Lanes *lanes, const Inst *inst) {
  if (!is_varying(lanes, inst) || inst->type->kind == IR_POINTER)
    return !ir_has_trait(inst, IS_CONSTRUCT);
  Polynomial step;
  switch (inst->op) {
  case OP_LOAD:
  case OP_STORE:
    return ir_operand(inst, 0)->type->element == &ir_byte &&
           movement_across(lanes, ir_operand(inst, 0), &step) == STEPS_UP;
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
      if (!range_is_within(range_of_operand(get_ranges(lanes->context), inst, i), INT8_MIN,
                           INT8_MAX))
        return false;
    return inst->op == OP_MIN || inst->op == OP_MAX || ir_has_trait(inst, IS_COMPARISON);
  }
}

static const IrType *choose_int_lane(const Lanes *lanes) {
  if (carried_count(lanes->loop) || lanes->has_serial_part) return &ir_int;
  for (const Inst *inst = ir_body(lanes->loop)->first; inst; inst = inst->next)
    if (!suits_bytes(lanes, inst)) return &ir_int;
  return &ir_byte;
}

const char *analyse_lanes(PassContext *context, Inst *loop, InstList serial_roots, Lanes *lanes) {
  Map empty = {.arena = context->scratch};
  *lanes = (Lanes){.context = context,
                   .loop = loop,
                   .is_varying = empty,
                   .is_masked = empty,
                   .is_serial = empty,
                   .serial_roots = serial_roots};
  const char *obstacle = find_serial_part(lanes);
  if (obstacle) return obstacle;

  lanes->jumps = collect_jumps(context->scratch, ir_body(loop));
  add_to(&lanes->is_varying, for_index(loop));
  for (bool is_news = true; is_news;) {
    is_news = false;
    EACH_NESTED_INST (inst, ir_body(loop)) is_news |= spread(lanes, inst);
  }
  EACH_NESTED_INST (inst, ir_body(loop)) {
    obstacle = find_obstacle(lanes, inst);
    if (obstacle) return obstacle;
    lanes->has_masked_loop |= ir_is_loop(inst) && is_masked(lanes, inst);
  }
  lanes->int_lane = choose_int_lane(lanes);
  return NULL;
}

Movement movement_across(const Lanes *lanes, Inst *pointer, Polynomial *step) {
  Address address = address_of(pointer);
  return movement_of_offset(lanes, &address.offset, step);
}

bool divides_naturals(PassContext *context, const Inst *division) {
  return range_is_not_negative(range_of_operand(get_ranges(context), division, 0)) &&
         range_is_not_negative(range_of_operand(get_ranges(context), division, 1));
}

Movement movement_of_offset(const Lanes *lanes, const Polynomial *offset, Polynomial *step) {
  Polynomial rest;
  polynomial_split(offset, for_index(lanes->loop), step, &rest);
  const Polynomial *parts[] = {step, &rest};
  for (int part = 0; part < 2; part++)
    for (const Term *term = parts[part]->terms; term < parts[part]->terms + parts[part]->count;
         term++)
      for (uint32_t i = 0; i < term->degree; i++)
        if (is_varying(lanes, term->factors[i])) return JUMPS_ABOUT;
  if (offset->is_too_big) return JUMPS_ABOUT;
  return polynomial_equals(step, 1) ? STEPS_UP : polynomial_equals(step, -1) ? STEPS_DOWN : STRIDES;
}
