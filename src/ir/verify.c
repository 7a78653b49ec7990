// One walk over each function, which keeps track of the values and constructs in scope.
#include "ir/verify.h"

#include "ir/edit.h"

typedef struct {
  const Module *module;
  const Function *function;
  bool *is_in_scope; // by id: a visible value, or an enclosing construct
  Map is_callable;
  const char *fault;
} Verifier;

static void require(Verifier *verifier, const Inst *inst, bool holds, const char *complaint) {
  if (holds || verifier->fault) return;
  verifier->fault =
      arena_format(verifier->module->arena, "in %s, at %%%u (%s): %s", verifier->function->name,
                   inst->id, opcode_info[inst->op].name, complaint);
}

static const IrType *operand_type(const Inst *inst, uint32_t position) {
  return ir_operand(inst, position)->type;
}

static bool has_same_lanes(const IrType *a, const IrType *b) {
  return (a->kind == IR_VECTOR ? a->length : 0) == (b->kind == IR_VECTOR ? b->length : 0);
}

static bool is_vector_of(const IrType *type, const IrType *lane) {
  return type->kind == IR_VECTOR && type->element == lane;
}

static bool is_mask_for(const IrType *mask, const IrType *type) {
  return ir_lane_type(mask) == &ir_bool && has_same_lanes(mask, type);
}

static bool is_index(const IrType *type) {
  return type == &ir_int || type == &ir_long;
}

static bool is_number(const IrType *type) {
  return ir_is_integer(type) || ir_is_floating(type);
}

static uint64_t bits_in(const IrType *type) {
  return (uint64_t)ir_bit_width(type) * (type->kind == IR_VECTOR ? type->length : 1);
}

// Whether it can be the type of a value.
static bool is_first_class(const IrType *type) {
  return is_number(type) || type->kind == IR_POINTER;
}

static bool passes_to(const Inst *inst, InstList receivers) {
  if (inst->operand_count != head_count(inst) + receivers.count) return false;
  for (uint32_t i = 0; i < receivers.count; i++)
    if (passed_value(inst, i)->type != receivers.items[i]->type) return false;
  return true;
}

static bool is_sound_arithmetic(const Inst *inst) {
  const IrType *type = operand_type(inst, 0);
  if (inst->operand_count == 2 && operand_type(inst, 1) != type) return false;
  if (!(ir_has_trait(inst, ON_FLOATS) ? ir_is_floating(type) : ir_is_integer(type))) return false;
  return ir_has_trait(inst, IS_COMPARISON) ? is_mask_for(inst->type, type) : inst->type == type;
}

static bool is_sound_conversion(const Inst *inst) {
  const IrType *from = operand_type(inst, 0), *to = inst->type;
  if (inst->op == OP_BITCAST)
    return from->kind == IR_POINTER
               ? to->kind == IR_POINTER
               : is_number(from) && is_number(to) && bits_in(from) == bits_in(to);
  if (!has_same_lanes(from, to)) return false;
  bool are_integers = ir_is_integer(from) && ir_is_integer(to);
  switch (inst->op) {
  case OP_TRUNC: return are_integers && ir_bit_width(from) > ir_bit_width(to);
  case OP_TO_FLOAT: return ir_is_integer(from) && ir_is_floating(to);
  case OP_TO_INT: return ir_is_floating(from) && ir_is_integer(to);
  case OP_TO_DOUBLE: return ir_lane_type(from) == &ir_float && ir_lane_type(to) == &ir_double;
  case OP_ADDRESS: return from->kind == IR_POINTER && to == &ir_long;
  default: return are_integers && ir_bit_width(from) < ir_bit_width(to);
  }
}

static bool can_combine(const Inst *inst) {
  return (opcode_info[inst->combine].traits & (IS_COMMUTATIVE | IS_COMPARISON)) == IS_COMMUTATIVE;
}

static bool is_sound_shuffle(const Inst *inst) {
  const IrType *from = operand_type(inst, 0);
  bool is_sound = from->kind == IR_VECTOR && from == operand_type(inst, 1) &&
                  inst->type->kind == IR_VECTOR && from->element == inst->type->element;
  for (uint32_t i = 0; is_sound && i < inst->type->length; i++)
    is_sound = (uint32_t)inst->lanes[i] < 2 * from->length;
  return is_sound;
}

static bool is_sound_access(const Inst *inst) {
  if (operand_type(inst, 0)->kind != IR_POINTER) return false;
  const IrType *pointee = operand_type(inst, 0)->element;
  const IrType *last = operand_type(inst, inst->operand_count - 1);
  if (inst->op == OP_CLEAR || inst->op == OP_COPY)
    return last == &ir_long && operand_type(inst, inst->operand_count - 2)->kind == IR_POINTER;
  if (inst->op == OP_ATOMIC)
    return is_index(last) && last == pointee && can_combine(inst) && inst->combine != OP_MUL;
  if (inst->op == OP_GATHER && (ir_lane_type(operand_type(inst, 1)) != &ir_int ||
                                !has_same_lanes(operand_type(inst, 1), last)))
    return false;

  const IrType *value = ir_has_trait(inst, WRITES_MEMORY) ? operand_type(inst, 1) : inst->type;
  bool is_masked =
      inst->op == OP_MASKED_LOAD || inst->op == OP_MASKED_STORE || inst->op == OP_GATHER;
  return (value == pointee || ir_lane_type(value) == pointee) && is_first_class(pointee) &&
         (!is_masked || (value->kind == IR_VECTOR && is_mask_for(last, value)));
}

static bool is_sound_call(const Inst *call) {
  const Function *callee = call->callee;
  Inst fixed = *call;
  if (callee->is_variadic && fixed.operand_count > callee->params.count)
    fixed.operand_count = callee->params.count;
  return call->type == callee->result_type && passes_to(&fixed, callee->params);
}

static bool has_sound_types(const Function *function, const Inst *inst) {
  if (ir_has_trait(inst, IS_CONVERSION)) return is_sound_conversion(inst);
  if (ir_has_trait(inst, READS_MEMORY | WRITES_MEMORY)) return is_sound_access(inst);
  const IrType *first = inst->operand_count ? operand_type(inst, 0) : &ir_void;
  switch (inst->op) {
  case OP_ALLOCA:
    return inst->type->kind == IR_POINTER && inst->type->element == inst->variable->type;
  case OP_ELEMENT:
    return first->kind == IR_POINTER && first->element->kind == IR_ARRAY &&
           inst->type->element == first->element->element && is_index(operand_type(inst, 1));
  case OP_OFFSET:
    return first->kind == IR_POINTER && inst->type == first && is_index(operand_type(inst, 1));
  case OP_SELECT:
    return (first == &ir_bool || is_mask_for(first, inst->type)) &&
           operand_type(inst, 1) == inst->type && operand_type(inst, 2) == inst->type;
  case OP_FREEZE: return first == inst->type;
  case OP_OPAQUE: return first == inst->type && is_vector_of(first, &ir_int);
  case OP_SPLAT: return is_vector_of(inst->type, first);
  case OP_EXTRACT: return is_vector_of(first, inst->type) && is_index(operand_type(inst, 1));
  case OP_COUNT_LANES: return is_vector_of(first, &ir_bool) && inst->type == &ir_int;
  case OP_REDUCE:
    return is_vector_of(first, inst->type) && ir_is_integer(first) && can_combine(inst);
  case OP_INSERT:
    return first == inst->type && is_vector_of(first, operand_type(inst, 1)) &&
           is_index(operand_type(inst, 2));
  case OP_SHUFFLE: return is_sound_shuffle(inst);
  case OP_CALL: return is_sound_call(inst);
  case OP_IF: return first == &ir_bool;
  case OP_FOR:
    return first == &ir_int && operand_type(inst, 1) == first &&
           passes_to(inst, receivers_of(inst)) && passes_to(inst, inst->construct->results);
  case OP_LOOP:
  case OP_EXIT:
  case OP_REPEAT: return passes_to(inst, receivers_of(inst));
  case OP_RETURN: return first == function->result_type;
  case OP_BLOCK:
  case OP_UNREACHABLE: return true;
  default: return is_sound_arithmetic(inst);
  }
}

static bool has_sound_flags(const Inst *inst) {
  if (inst->flags & HAS_BOUNDS)
    return inst->op == OP_LOAD && inst->type == &ir_int && inst->bounds.low <= inst->bounds.high;
  return !(inst->flags & NO_SIGNED_WRAP) || inst->op == OP_ADD || inst->op == OP_SUB ||
         inst->op == OP_MUL;
}

static void verify_operands(Verifier *verifier, const Inst *inst) {
  int count = opcode_info[inst->op].operand_count;
  require(verifier, inst, count == ANY_COUNT || (uint32_t)count == inst->operand_count,
          "wrong number of operands");
  for (uint32_t i = 0; i < inst->operand_count && !verifier->fault; i++) {
    require(verifier, inst, inst->operands[i], "an operand is missing");
    if (verifier->fault) return;
    const Inst *operand = ir_operand(inst, i);
    bool is_everywhere =
        operand->op == OP_CONSTANT || operand->op == OP_LANE_NUMBERS || operand->op == OP_FUNCTION;
    require(verifier, inst,
            is_everywhere || (verifier->is_in_scope[operand->id] && is_first_class(operand->type)),
            "an operand is not a value in scope");
  }
}

static void verify_jump(Verifier *verifier, const Inst *jump) {
  const Inst *target = jump->target;
  require(verifier, jump, ir_has_trait(target, IS_CONSTRUCT) && verifier->is_in_scope[target->id],
          "the target does not enclose it");
  if (verifier->fault) return;
  require(verifier, jump, jump->op == OP_EXIT || ir_is_loop(target), "the target is not a loop");
  require(verifier, jump,
          target->op != OP_FOR || (jump->op == OP_REPEAT && jump == ir_body(target)->last),
          "only the `repeat` at the end of a `for` may name it");
}

static void set_scope(Verifier *verifier, InstList values, const Region *region, bool is_visible) {
  for (uint32_t i = 0; i < values.count; i++) {
    const Inst *value = values.items[i];
    verifier->is_in_scope[value->id] = is_visible;
    require(verifier, value,
            value->op == OP_REPLACED || (value->position == i && value->region == region),
            "its place is recorded wrongly");
  }
}

static void verify_region(Verifier *verifier, const Region *region);

static void verify_construct(Verifier *verifier, const Inst *inst) {
  verifier->is_in_scope[inst->id] = true;
  set_scope(verifier, inst->construct->params, ir_body(inst), true);
  EACH_REGION (region, inst) {
    require(verifier, inst, region->owner == inst && region->first, "a region is empty or astray");
    verify_region(verifier, region);
  }
  require(verifier, inst,
          verifier->fault || inst->op != OP_FOR || ir_body(inst)->last->op == OP_REPEAT,
          "its body does not end in `repeat`");
  set_scope(verifier, inst->construct->params, ir_body(inst), false);
  verifier->is_in_scope[inst->id] = false;
  set_scope(verifier, inst->construct->results, inst->region, true);
}

static void verify_inst(Verifier *verifier, const Inst *inst) {
  require(verifier, inst, !ir_has_trait(inst, IS_UNLISTED), "it cannot stand in a region");
  require(verifier, inst, ir_has_trait(inst, IS_TERMINATOR) == !inst->next,
          "a region must end in its one terminator");
  verify_operands(verifier, inst);
  if (inst->op == OP_EXIT || inst->op == OP_REPEAT) verify_jump(verifier, inst);
  if (inst->op == OP_RETURN)
    require(verifier, inst, !inst->region->owner, "it is not at the end of the function");
  if (inst->op == OP_CALL)
    require(verifier, inst,
            inst->callee->is_external || map_get(&verifier->is_callable, inst->callee),
            "the callee does not come first in the module");
  if (verifier->fault) return;

  require(verifier, inst, has_sound_flags(inst), "it has a flag that its opcode cannot have");
  require(verifier, inst, has_sound_types(verifier->function, inst), "the types do not fit");
  if (ir_has_trait(inst, IS_CONSTRUCT))
    verify_construct(verifier, inst);
  else
    verifier->is_in_scope[inst->id] = true;
}

static void verify_region(Verifier *verifier, const Region *region) {
  for (const Inst *inst = region->first; inst && !verifier->fault; inst = inst->next) {
    require(verifier, inst,
            inst->region == region && (inst->next ? inst->next->previous : region->last) == inst,
            "it is linked wrongly");
    verify_inst(verifier, inst);
  }
  for (const Inst *inst = region->first; inst && !verifier->fault; inst = inst->next) {
    verifier->is_in_scope[inst->id] = false;
    if (ir_has_trait(inst, IS_CONSTRUCT))
      set_scope(verifier, inst->construct->results, region, false);
  }
}

const char *ir_verify(const Module *module) {
  Arena scratch = {};
  Verifier verifier = {.module = module,
                       .is_in_scope = ARENA_ARRAY(&scratch, bool, module->inst_count),
                       .is_callable = {.arena = &scratch}};
  VECTOR_EACH (Variable *, global, module->globals)
    verifier.is_in_scope[(*global)->address->id] = true;
  for (uint32_t i = 0; i < module->functions.count && !verifier.fault; i++) {
    const Function *function = verifier.function = module->functions.items[i];
    map_put(&verifier.is_callable, function, function);
    if (!function->body.first)
      verifier.fault = arena_format(module->arena, "%s has an empty body", function->name);
    set_scope(&verifier, function->params, &function->body, true);
    verify_region(&verifier, &function->body);
    set_scope(&verifier, function->params, &function->body, false);
  }
  arena_free(&scratch);
  return verifier.fault;
}
