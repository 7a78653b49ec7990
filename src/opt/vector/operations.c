// Arithmetic and memory accesses, for all lanes at once.
//
// A bool is as wide as an int, all ones or all zeros, as vector units have it. LLVM would pack and
// unpack vectors of single bits wherever they cross a branch, so it is kept from seeing them,
// unless the target has registers for them.
//
// Lanes that are off hold garbage. They must not fault, trap, or make poison that could spread
// into a mask, so their divisors become 1, their subscripts 0, and risky results are frozen.
#include "analysis/safety.h"
#include "opt/widening.h"

Widener start_widener(const LanePlan *plan, uint32_t width) {
  Map empty = {.arena = plan->context->scratch};
  return (Widener){plan,  plan->context->module, width, {.copies = empty}, empty,
                   empty, .attempt = nullptr};
}

const IrType *wide_type(const Widener *widener, const IrType *type) {
  if (type == &ir_bool || type == &ir_int) type = widener->plan->int_lane;
  return ir_vector_type(&widener->module->types, type, widener->width);
}

Inst *build_mask(const Widener *widener, Builder *builder, Inst *bools) {
  Inst *mask = build_convert(builder, OP_SEXT, bools, wide_type(widener, &ir_bool));
  // A loop over bytes has no branches for a mask to cross.
  bool is_hidden =
      widener->plan->int_lane == &ir_int && !has_mask_registers(widener->plan->context);
  return is_hidden ? build_unary(builder, OP_OPAQUE, mask) : mask;
}

Inst *build_bools(Builder *builder, Inst *mask) {

  Inst *made = mask->op == OP_OPAQUE ? ir_operand(mask, 0) : mask;
  if (made->op == OP_SEXT && made->region == builder->region) return ir_operand(made, 0);
  return build_with_constant(builder, OP_LT, mask, 0);
}

Inst *build_blend(Builder *builder, Inst *mask, Inst *if_on, Inst *if_off) {
  return build_select(builder, build_bools(builder, mask), if_on, if_off);
}

Inst *build_any(Builder *builder, Inst *mask) {
  return build_reduce(builder, OP_OR, build_bools(builder, mask));
}

Inst *build_splat(const Widener *widener, Builder *builder, Inst *scalar) {
  if (scalar->type == &ir_bool) scalar = build_convert(builder, OP_SEXT, scalar, &ir_int);
  if (scalar->type == &ir_int)
    scalar = build_convert(builder, OP_TRUNC, scalar, widener->plan->int_lane);
  return build_convert(builder, OP_SPLAT, scalar, wide_type(widener, scalar->type));
}

Inst *build_lane_numbers(const Widener *widener, Builder *builder) {
  Inst *numbers = ir_new_inst(widener->module, OP_LANE_NUMBERS, wide_type(widener, &ir_int), 0);
  return widener->plan->is_reversed
             ? build_with_constant(builder, OP_XOR, numbers, widener->width - 1)
             : numbers;
}

static Inst *build_extract(Builder *builder, Inst *vector, uint32_t lane) {
  return build_inst(builder, OP_EXTRACT, vector->type->element,
                    (Inst *[]){vector, build_int(builder, lane)}, 2);
}

Inst *build_reduce(Builder *builder, Opcode combine, Inst *vector) {
  Inst *total = build_inst(builder, OP_REDUCE, vector->type->element, &vector, 1);
  total->combine = combine;
  return total;
}

Inst *vector_of(Widener *widener, Builder *builder, Inst *value) {
  if (is_varying(widener->plan, value)) return map_get(&widener->vectors, value);
  return build_splat(widener, builder, clone_of(&widener->scalars, value));
}

// ---- Arithmetic.

// Vector units cannot divide ints, but a double holds the quotient of two exactly enough.
static Inst *divide_by_doubles(Widener *widener, Builder *builder, Opcode op, Inst *left,
                               Inst *right) {
  const IrType *doubles = wide_type(widener, &ir_double);
  Inst *dividend = build_convert(builder, OP_TO_FLOAT, left, doubles);
  Inst *quotient =
      build_binary(builder, OP_FDIV, dividend, build_convert(builder, OP_TO_FLOAT, right, doubles));
  quotient = build_convert(builder, OP_TO_INT, quotient, left->type);
  if (op == OP_DIV || op == OP_UDIV) return quotient;
  return build_binary(builder, OP_SUB, left, build_binary(builder, OP_MUL, quotient, right));
}

// Returns null for an operation that has nothing to do with bools.
static Inst *widen_logic(Widener *widener, Builder *builder, const Inst *inst, Inst **operands) {
  if (inst->op == OP_ZEXT && ir_operand(inst, 0)->type == &ir_bool && inst->type == &ir_int)
    return build_with_constant(builder, OP_AND, operands[0], 1);
  if (inst->op == OP_SELECT) return build_blend(builder, operands[0], operands[1], operands[2]);
  if (ir_operand(inst, 0)->type == &ir_bool && inst->op != OP_AND && inst->op != OP_OR &&
      inst->op != OP_XOR)
    for (uint32_t i = 0; i < inst->operand_count; i++)
      operands[i] = build_bools(builder, operands[i]);
  else if (inst->type != &ir_bool || ir_operand(inst, 0)->type == &ir_bool)
    return nullptr;
  const IrType *type = ir_vector_type(&widener->module->types, inst->type, widener->width);
  Inst *result = build_inst(builder, inst->op, type, operands, inst->operand_count);
  return inst->type == &ir_bool ? build_mask(widener, builder, result) : result;
}

static Inst *widen_operation(Widener *widener, Builder *builder, const Inst *inst, Inst *mask) {
  const IrType *type = wide_type(widener, inst->type);
  Inst *operands[3] = {};
  for (uint32_t i = 0; i < inst->operand_count; i++)
    operands[i] = vector_of(widener, builder, ir_operand(inst, i));

  Inst *logic = widen_logic(widener, builder, inst, operands);
  if (logic) return logic;
  if (ir_has_trait(inst, IS_CONVERSION) && operands[0]->type == type) return operands[0];
  if (ir_has_trait(inst, MAY_TRAP) && !is_speculatable(inst)) {
    if (mask)
      operands[1] =
          build_blend(builder, mask, operands[1], ir_integer_constant(widener->module, type, 1));
    if (inst->type == &ir_int && (inst->op == OP_DIV || inst->op == OP_REM ||
                                  divides_naturals(widener->plan->context, inst)))
      return divide_by_doubles(widener, builder, inst->op, operands[0], operands[1]);
  }
  Inst *result = build_inst(builder, inst->op, type, operands, inst->operand_count);
  bool is_shift = inst->op == OP_SHL || inst->op == OP_SHR || inst->op == OP_USHR;
  bool may_be_poison = inst->op == OP_TO_INT || (is_shift && !is_constant(operands[1]));
  return mask && may_be_poison ? build_unary(builder, OP_FREEZE, result) : result;
}

// ---- Memory.

typedef struct {
  Movement movement;
  Inst *start;   // the address in the first round; for JUMPS_ABOUT, of the array
  Inst *step;    // for STRIDES
  Inst *indices; // from the start of the array, for JUMPS_ABOUT
} Places;

static Places find_places(Widener *widener, Builder *builder, Inst *pointer, bool has_mask) {
  Polynomial step;
  Places places = {.movement = movement_across(widener->plan, pointer, &step),
                   .start = map_get(&widener->scalars.copies, pointer)};
  if (places.start && (places.movement < STRIDES || (places.movement == STRIDES && !has_mask))) {
    for (Term *term = step.terms; term < step.terms + step.count; term++)
      for (uint32_t i = 0; i < term->degree; i++)
        term->factors[i] = clone_of(&widener->scalars, term->factors[i]);
    places.step = build_polynomial(builder, &step);
    return places;
  }

  places.movement = JUMPS_ABOUT;
  places.indices = ir_zero(widener->module, wide_type(widener, &ir_int));
  for (; is_subscript(pointer); pointer = ir_operand(pointer, 0)) {
    Inst *part =
        build_with_constant(builder, OP_MUL, vector_of(widener, builder, ir_operand(pointer, 1)),
                            scalar_count(pointer->type->element));
    places.indices = build_binary(builder, OP_ADD, places.indices, part);
  }
  places.start = build_first_scalar(builder, clone_of(&widener->scalars, pointer));
  return places;
}

static Inst *build_lane_address(const Widener *widener, Builder *builder, const Places *places,
                                uint32_t lane) {
  uint32_t round = widener->plan->is_reversed ? widener->width - 1 - lane : lane;
  return build_loose_offset(builder, places->start,
                            places->movement == STRIDES
                                ? build_with_constant(builder, OP_MUL, places->step, round)
                                : build_extract(builder, places->indices, lane));
}

// Puts a vector, or null, in the order of memory or back.
static Inst *in_memory_order(Widener *widener, Builder *builder, const Places *places,
                             Inst *vector) {
  if ((places->movement == STEPS_DOWN) == widener->plan->is_reversed || !vector) return vector;
  int *order = ARENA_ARRAY(widener->module->arena, int, widener->width);
  for (uint32_t i = 0; i < widener->width; i++) order[i] = (int)(widener->width - 1 - i);
  Inst *reversed = build_inst(builder, OP_SHUFFLE, vector->type, (Inst *[]){vector, vector}, 2);
  reversed->lanes = order;
  return reversed;
}

static Inst *build_lowest_address(Widener *widener, Builder *builder, const Places *places) {
  if (places->movement == STEPS_UP) return places->start;
  return build_loose_offset(builder, places->start,
                            build_int(builder, 1 - (int64_t)widener->width));
}

static Inst *gather(Widener *widener, Builder *builder, const Inst *load, Places places,
                    Inst *mask) {
  const IrType *type = wide_type(widener, load->type);
  const Inst *root = root_of(places.start);
  if (mask && (!is_variable(root) || !root->variable->type->size))
    return build_inst(builder, OP_GATHER, type, (Inst *[]){places.start, places.indices, mask}, 3);
  if (mask)
    places.indices =
        build_select(builder, mask, places.indices, ir_zero(widener->module, places.indices->type));

  Inst *vector = ir_zero(widener->module, type);
  for (uint32_t lane = 0; lane < widener->width; lane++) {
    Inst *value = build_load(builder, build_lane_address(widener, builder, &places, lane));
    vector = build_inst(builder, OP_INSERT, type,
                        (Inst *[]){vector, value, build_int(builder, lane)}, 3);
  }
  return vector;
}

// What a branch, a load or a division gives under a mask is garbage in the lanes that are off.
static bool holds_in_all_lanes(const Inst *value, const Inst *masked, int depth) {
  if (!is_inside(value, masked)) return true;
  if (!depth || !is_speculatable(value)) return false;
  for (uint32_t i = 0; i < value->operand_count; i++)
    if (!holds_in_all_lanes(ir_operand(value, i), masked, depth - 1)) return false;
  return true;
}

bool may_touch_all(const Widener *widener, const Inst *access,
                   bool (*may_touch)(Context *, Inst *, const Inst *)) {
  // The masks of an inner loop's rounds hide more than that the lanes took different arms.
  const Inst *place = nullptr;
  for (const Inst *owner = access->region->owner; owner != widener->plan->loop;
       owner = owner->region->owner) {
    if (is_masked(widener->plan, owner) && ir_is_loop(owner)) return false;
    if (is_masked(widener->plan, owner)) place = owner;
  }
  return place && !widener->has_idle_lanes &&
         holds_in_all_lanes(ir_operand(access, 0), place, DEEPEST_SUBSCRIPT) &&
         may_touch(widener->plan->context, ir_operand(access, 0), place);
}

static Inst *widen_load(Widener *widener, Builder *builder, const Inst *load, Inst *mask) {
  Inst *pointer = ir_operand(load, 0);
  mask = !mask || may_touch_all(widener, load, may_read_at) ? nullptr : build_bools(builder, mask);
  Places places = find_places(widener, builder, pointer, mask);
  if (places.movement >= STRIDES) return gather(widener, builder, load, places, mask);
  Inst *operands[] = {build_lowest_address(widener, builder, &places),
                      in_memory_order(widener, builder, &places, mask)};
  Inst *vector = build_inst(builder, mask ? OP_MASKED_LOAD : OP_LOAD,
                            wide_type(widener, load->type), operands, mask ? 2 : 1);
  return in_memory_order(widener, builder, &places, vector);
}

static void widen_store(Widener *widener, Builder *builder, const Inst *store, Inst *mask) {
  Inst *pointer = ir_operand(store, 0), *value = vector_of(widener, builder, ir_operand(store, 1));
  Places places = find_places(widener, builder, pointer, mask);
  if (mask) mask = build_bools(builder, mask);
  if (places.movement >= STRIDES) {
    for (uint32_t lane = 0; lane < widener->width; lane++) {
      Builder here =
          mask ? build_branch(builder, build_extract(builder, mask, lane)).then : *builder;
      Inst *address = build_lane_address(widener, &here, &places, lane);
      build_store(&here, address, build_extract(&here, value, lane));
    }
    return;
  }

  Inst *address = build_lowest_address(widener, builder, &places);
  value = in_memory_order(widener, builder, &places, value);
  mask = in_memory_order(widener, builder, &places, mask);
  if (!mask) {
    build_store(builder, address, value);
  } else if (may_touch_all(widener, store, may_rewrite_at)) {
    // Writing back what was there is several times faster than a masked store, which LLVM would
    // make of it again if it could tell.
    Inst *old = build_inst(builder, OP_LOAD, value->type, &address, 1);
    if (old->type->element->size == ir_int.size) {
      old = build_convert(builder, OP_BITCAST, old, wide_type(widener, &ir_int));
      old = build_convert(builder, OP_BITCAST, build_unary(builder, OP_OPAQUE, old), value->type);
    }
    build_store(builder, address, build_select(builder, mask, value, old));
  } else {
    build_inst(builder, OP_MASKED_STORE, &ir_void, (Inst *[]){address, value, mask}, 3);
  }
}

// ---- Either.

// What addresses are made of is computed for the first round as well. Dead code removal keeps
// whichever of the two is used.
static void copy_first_round(Widener *widener, Builder *builder, const Inst *inst, bool has_mask) {
  if (inst->op != OP_ADD && inst->op != OP_SUB && inst->op != OP_MUL && inst->op != OP_SHL &&
      inst->type->kind != IR_POINTER)
    return;
  for (uint32_t i = 0; i < inst->operand_count; i++)
    if (is_varying(widener->plan, ir_operand(inst, i)) &&
        !map_get(&widener->scalars.copies, ir_operand(inst, i)))
      return;
  Inst *copy = clone_unfolded(&widener->scalars, builder, inst);
  copy->flags = has_mask && inst->type->kind == IR_POINTER ? MAY_BE_OUTSIDE
                : has_mask                                 ? 0
                                                           : copy->flags;
}

void widen_inst(Widener *widener, Builder *builder, Inst *inst, Inst *mask) {
  builder->origin = inst->origin;
  if (!is_varying(widener->plan, inst)) {
    clone_inst(&widener->scalars, builder, inst);
    return;
  }
  if (inst->op == OP_STORE) {
    widen_store(widener, builder, inst, mask);
  } else if (inst->op == OP_LOAD) {
    map_put(&widener->vectors, inst, widen_load(widener, builder, inst, mask));
  } else {
    copy_first_round(widener, builder, inst, mask);
    if (inst->type->kind != IR_POINTER)
      map_put(&widener->vectors, inst, widen_operation(widener, builder, inst, mask));
  }
}
