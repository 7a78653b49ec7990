// The builder works out each instruction's type, and offers pure ones to the folder first.
#include "ir/build.h"

#include "ir/fold.h"

Builder builder_before(Module *module, Inst *inst) {
  return (Builder){module, inst->region, inst, inst->origin, true};
}

Builder builder_after(Module *module, Inst *inst) {
  return (Builder){module, inst->region, inst->next, inst->origin, true};
}

Builder builder_at_end(Module *module, Region *region) {
  Inst *last = region->last;
  Origin origin = region->owner ? region->owner->origin : last ? last->origin : (Origin){};
  return (Builder){module, region, last && ir_has_trait(last, IS_TERMINATOR) ? last : nullptr,
                   origin, true};
}

Inst *build_inst(Builder *builder, Opcode op, const IrType *type, Inst *const *operands,
                 uint32_t count) {
  Inst *inst = ir_new_inst(builder->module, op, type, count);
  inst->origin = builder->origin;
  for (uint32_t i = 0; i < count; i++) inst->operands[i] = operands[i];
  ir_insert(builder->region, builder->before, inst);
  return inst;
}

static Inst *build_pure(Builder *builder, Opcode op, const IrType *type, Inst *const *operands) {
  Inst *folded = builder->folds ? fold(builder, op, type, operands) : nullptr;
  if (folded) return folded;
  return build_inst(builder, op, type, operands, (uint32_t)opcode_info[op].operand_count);
}

Inst *build_int(Builder *builder, int64_t value) {
  return ir_integer_constant(builder->module, &ir_int, value);
}

Inst *build_long(Builder *builder, int64_t value) {
  return ir_integer_constant(builder->module, &ir_long, value);
}

Inst *build_bool(Builder *builder, bool value) {
  return ir_integer_constant(builder->module, &ir_bool, value);
}

Inst *build_unary(Builder *builder, Opcode op, Inst *operand) {
  return build_pure(builder, op, operand->type, &operand);
}

Inst *build_binary(Builder *builder, Opcode op, Inst *left, Inst *right) {
  const IrType *type = opcode_info[op].traits & IS_COMPARISON
                           ? ir_shaped_like(&builder->module->types, &ir_bool, left->type)
                           : left->type;
  return build_pure(builder, op, type, (Inst *[]){left, right});
}

Inst *build_with_constant(Builder *builder, Opcode op, Inst *left, int64_t right) {
  return build_binary(builder, op, left, ir_integer_constant(builder->module, left->type, right));
}

Inst *build_exact(Builder *builder, Opcode op, Inst *left, Inst *right) {
  if (is_constant(left) && is_constant(right)) return build_binary(builder, op, left, right);
  Inst *result = build_inst(builder, op, &ir_int, (Inst *[]){left, right}, 2);
  result->flags = NO_SIGNED_WRAP;
  return result;
}

Inst *build_not(Builder *builder, Inst *condition) {
  return build_with_constant(builder, OP_XOR, condition, 1);
}

Inst *build_and(Builder *builder, Inst *left, Inst *right) {
  return build_binary(builder, OP_AND, left, right);
}

Inst *build_negated(Builder *builder, Inst *value) {
  return build_binary(builder, OP_SUB, ir_zero(builder->module, value->type), value);
}

Inst *build_magnitude(Builder *builder, Inst *value) {
  return build_binary(builder, OP_MAX, value, build_negated(builder, value));
}

Inst *build_convert(Builder *builder, Opcode op, Inst *operand, const IrType *type) {
  return operand->type == type ? operand : build_pure(builder, op, type, &operand);
}

Inst *build_widened(Builder *builder, Inst *value) {
  return build_convert(builder, OP_SEXT, value, &ir_long);
}

Inst *build_unsigned_long(Builder *builder, Inst *value) {
  return build_convert(builder, OP_ZEXT, value, &ir_long);
}

Inst *build_narrowed(Builder *builder, Inst *value) {
  return build_convert(builder, OP_TRUNC, value, &ir_int);
}

Inst *build_select(Builder *builder, Inst *condition, Inst *if_true, Inst *if_false) {
  return build_pure(builder, OP_SELECT, if_true->type, (Inst *[]){condition, if_true, if_false});
}

Inst *build_alloca(Builder *builder, Variable *variable) {
  const IrType *type = ir_pointer_type(&builder->module->types, variable->type);
  Inst *address = build_inst(builder, OP_ALLOCA, type, nullptr, 0);
  address->variable = variable;
  return address;
}

Inst *build_element(Builder *builder, Inst *array, Inst *index) {
  const IrType *type = ir_pointer_type(&builder->module->types, array->type->element->element);
  return build_inst(builder, OP_ELEMENT, type, (Inst *[]){array, index}, 2);
}

Inst *build_offset(Builder *builder, Inst *pointer, Inst *index) {
  return build_pure(builder, OP_OFFSET, pointer->type, (Inst *[]){pointer, index});
}

Inst *build_loose_offset(Builder *builder, Inst *pointer, Inst *index) {
  Inst *address = build_inst(builder, OP_OFFSET, pointer->type, (Inst *[]){pointer, index}, 2);
  address->flags = MAY_BE_OUTSIDE;
  return address;
}

Inst *build_first_scalar(Builder *builder, Inst *pointer) {
  while (pointer->type->element->kind == IR_ARRAY)
    pointer = build_element(builder, pointer, build_int(builder, 0));
  return pointer;
}

Inst *build_load(Builder *builder, Inst *address) {
  return build_inst(builder, OP_LOAD, address->type->element, &address, 1);
}

Inst *build_store(Builder *builder, Inst *address, Inst *value) {
  return build_inst(builder, OP_STORE, &ir_void, (Inst *[]){address, value}, 2);
}

Inst *build_call(Builder *builder, Function *callee, Inst *const *arguments, uint32_t count) {
  Inst *call = build_inst(builder, OP_CALL, callee->result_type, arguments, count);
  call->callee = callee;
  return call;
}

static Inst *build_construct(Builder *builder, Opcode op, Role role, Inst *const *operands,
                             uint32_t count) {
  Inst *inst = build_inst(builder, op, &ir_void, operands, count);
  inst->construct->role = role;
  return inst;
}

Inst *build_block(Builder *builder, Role role) {
  return build_construct(builder, OP_BLOCK, role, nullptr, 0);
}

Inst *build_if(Builder *builder, Inst *condition, Role role) {
  return build_construct(builder, OP_IF, role, &condition, 1);
}

Inst *build_loop(Builder *builder, Role role) {
  return build_construct(builder, OP_LOOP, role, nullptr, 0);
}

Inst *build_for(Builder *builder, Inst *first, Inst *limit) {
  Inst *loop = build_construct(builder, OP_FOR, ROLE_PLAIN, (Inst *[]){first, limit}, 2);
  ir_add_param(builder->module, loop, &ir_int);
  return loop;
}

static Builder open_region(const Builder *outside, Region *region, Opcode end) {
  Builder inside = {outside->module, region, nullptr, outside->origin, outside->folds};
  inside.before = build_inst(&inside, end, &ir_void, nullptr, 0);
  inside.before->target = region->owner;
  return inside;
}

Branch build_branch(Builder *builder, Inst *condition) {
  Inst *inst = build_if(builder, condition, ROLE_PLAIN);
  Builder then = open_region(builder, ir_body(inst), OP_EXIT);
  return (Branch){inst, then, open_region(builder, ir_else(inst), OP_EXIT)};
}

Inst *join_branch(const Branch *branch, Inst *if_true, Inst *if_false) {
  Module *module = branch->then.module;
  ir_add_operand(module, ir_body(branch->inst)->last, if_true);
  ir_add_operand(module, ir_else(branch->inst)->last, if_false);
  return ir_add_result(module, branch->inst, if_true->type);
}

Builder open_for(Builder *builder, Inst *first, Inst *limit) {
  return open_region(builder, ir_body(build_for(builder, first, limit)), OP_REPEAT);
}

Inst *build_local(Builder *builder, Inst *value) {
  Module *module = builder->module;
  Inst *local =
      build_alloca(builder, ir_new_variable(module, ir_name(module, "local."), value->type));
  build_store(builder, local, value);
  return local;
}

Inst *build_exit(Builder *builder, Inst *target, Inst *const *values, uint32_t count) {
  Inst *jump = build_inst(builder, OP_EXIT, &ir_void, values, count);
  jump->target = target;
  return jump;
}

Inst *build_repeat(Builder *builder, Inst *loop, Inst *const *values, uint32_t count) {
  Inst *jump = build_inst(builder, OP_REPEAT, &ir_void, values, count);
  jump->target = loop;
  return jump;
}

Inst *build_return(Builder *builder, Inst *value) {
  return build_inst(builder, OP_RETURN, &ir_void, &value, value != nullptr);
}

Inst *build_unreachable(Builder *builder) {
  return build_inst(builder, OP_UNREACHABLE, &ir_void, nullptr, 0);
}
