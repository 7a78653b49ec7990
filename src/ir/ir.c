// Making the parts of a module, and linking instructions into regions.
#include "ir/ir.h"

#include <string.h>

Module *ir_new_module(Arena *arena, Interner *names) {
  Module *module = ARENA_NEW(arena, Module);
  module->arena = module->body_arena = module->types.arena = module->constants.arena = arena;
  module->names = names;
  return module;
}

const Name *ir_name(const Module *module, const char *text) {
  return intern(module->names, text, (uint32_t)strlen(text));
}

const Name *ir_name_after(const Module *module, const char *name, const char *suffix) {
  return ir_name(module, arena_format(module->arena, "%s.%s", name, suffix));
}

static Function *new_function(Module *module, const char *name, const IrType *result_type) {
  Function *function = ARENA_NEW(module->arena, Function);
  function->id = module->function_count++;
  function->name = name;
  function->result_type = result_type;
  function->effects = EFFECT_ALL;
  return function;
}

Function *ir_new_function(Module *module, const char *name, const IrType *result_type) {
  Function *function = new_function(module, name, result_type);
  VECTOR_PUSH(module->arena, module->functions, function);
  return function;
}

static inline Inst *allocate_inst(Module *module, Arena *arena, Opcode op, const IrType *type,
                                  uint32_t operand_count) {
  Inst *inst = arena_allocate(arena, sizeof(Inst) + operand_count * sizeof(Inst *));
  *inst = (Inst){.op = op,
                 .id = module->inst_count++,
                 .type = type,
                 .operands = (Inst **)(inst + 1),
                 .operand_count = operand_count};
  return inst;
}

static Inst *add_to_list(Module *module, Arena *arena, InstList *list, Opcode op,
                         const IrType *type) {
  Inst *value = allocate_inst(module, arena, op, type, 0);
  value->position = list->count;
  VECTOR_PUSH(arena, *list, value);
  return value;
}

Inst *ir_add_function_param(Module *module, Function *function, const IrType *type) {
  Inst *param = add_to_list(module, module->arena, &function->params, OP_PARAM, type);
  param->region = &function->body;
  param->origin.offset = function->offset;
  return param;
}

Function *ir_external(Module *module, const char *name, const IrType *result_type,
                      const IrType *const *param_types, uint32_t param_count, unsigned effects) {
  VECTOR_EACH (Function *, known, module->externals)
    if (!strcmp((*known)->name, name)) return *known;

  Function *function = new_function(module, name, result_type);
  function->is_external = true;
  function->effects = effects;
  for (uint32_t i = 0; i < param_count; i++)
    ir_add_function_param(module, function, param_types[i]);
  VECTOR_PUSH(module->arena, module->externals, function);
  return function;
}

static Variable *allocate_variable(Arena *arena, const Name *name, const IrType *type) {
  Variable *variable = ARENA_NEW(arena, Variable);
  variable->name = name;
  variable->type = type;
  return variable;
}

Variable *ir_new_variable(Module *module, const Name *name, const IrType *type) {
  return allocate_variable(module->body_arena, name, type);
}

Variable *ir_new_global(Module *module, const Name *name, const IrType *type) {
  Variable *global = allocate_variable(module->arena, name, type);
  global->address =
      allocate_inst(module, module->arena, OP_GLOBAL, ir_pointer_type(&module->types, type), 0);
  global->address->variable = global;
  VECTOR_PUSH(module->arena, module->globals, global);
  return global;
}

// `bits` overlays both kinds of payload, so 0.0 and -0.0 are different constants.
static Inst *new_constant(Module *module, const IrType *type, int64_t bits) {
  Inst *constant = allocate_inst(module, module->arena, OP_CONSTANT, type, 0);
  constant->integer = bits;
  return constant;
}

// Most constants are small ints, which are found without hashing and lie close to their neighbours.
static Inst *intern_small_int(Module *module, int64_t value) {
  Inst ***page = &module->small_ints[value / SMALL_INT_PAGE];
  if (!*page) *page = ARENA_ARRAY(module->arena, Inst *, SMALL_INT_PAGE);
  Inst **slot = *page + value % SMALL_INT_PAGE;
  if (!*slot) *slot = new_constant(module, &ir_int, value);
  return *slot;
}

static Inst *intern_constant(Module *module, const IrType *type, int64_t bits) {
  if (type == &ir_int && bits >= 0 && bits < SMALL_INT_PAGE * SMALL_INT_PAGE)
    return intern_small_int(module, bits);
  const void *key = map_key_of_hash(hash_combine(hash_combine(0, (uintptr_t)type), (uint64_t)bits));
  Inst *first = map_get(&module->constants, key);
  for (Inst *constant = first; constant; constant = constant->next)
    if (constant->type == type && constant->integer == bits) return constant;

  Inst *constant = new_constant(module, type, bits);
  constant->next = first;
  map_put(&module->constants, key, constant);
  return constant;
}

Inst *ir_integer_constant(Module *module, const IrType *type, int64_t value) {
  return intern_constant(module, type, wrap_integer((uint64_t)value, ir_bit_width(type)));
}

Inst *ir_float_constant(Module *module, const IrType *type, double value) {
  int64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return intern_constant(module, type, bits);
}

Inst *ir_zero(Module *module, const IrType *type) {
  return intern_constant(module, type, 0);
}

Inst *ir_new_inst(Module *module, Opcode op, const IrType *type, uint32_t operand_count) {
  Inst *inst = allocate_inst(module, module->body_arena, op, type, operand_count);
  if (ir_has_trait(inst, IS_CONSTRUCT)) {
    inst->construct = ARENA_NEW(module->body_arena, Construct);
    ir_body(inst)->owner = ir_else(inst)->owner = inst;
  }
  return inst;
}

Inst *ir_copy_inst(Module *module, const Inst *original) {
  Inst *copy = ir_new_inst(module, original->op, original->type, original->operand_count);
  copy->flags = original->flags;
  copy->origin = original->origin;
  copy->position = original->position;
  for (uint32_t i = 0; i < copy->operand_count; i++) copy->operands[i] = ir_operand(original, i);
  if (ir_has_trait(original, IS_CONSTRUCT))
    copy->construct->role = original->construct->role;
  else
    copy->integer = original->integer; // the widest member of the union
  return copy;
}

Inst *ir_add_param(Module *module, Inst *loop, const IrType *type) {
  Inst *param = add_to_list(module, module->body_arena, &loop->construct->params, OP_PARAM, type);
  param->owner = loop;
  param->region = ir_body(loop);
  param->origin = loop->origin;
  return param;
}

Inst *ir_add_result(Module *module, Inst *construct, const IrType *type) {
  Inst *result =
      add_to_list(module, module->body_arena, &construct->construct->results, OP_RESULT, type);
  result->owner = construct;
  result->region = construct->region;
  result->origin = construct->origin;
  return result;
}

void ir_add_operand(Module *module, Inst *inst, Inst *operand) {
  // Operands start out directly behind their instruction, with no room to spare. Once moved, they
  // have room up to the next power of two.
  uint32_t count = inst->operand_count;
  if (inst->operands == (Inst **)(inst + 1) || (count & (count - 1)) == 0) {
    uint32_t capacity = 2;
    while (capacity <= count) capacity *= 2;
    Inst **operands =
        ARENA_ARRAY(module->body_arena, Inst *, capacity + 1) + 1; // never at inst + 1
    inst->operands = memcpy(operands, inst->operands, count * sizeof(Inst *));
  }
  inst->operands[inst->operand_count++] = operand;
}

Inst *ir_next_nested(const Inst *inst, const Region *within) {
  arena_look_ahead(inst);
  if (ir_has_trait(inst, IS_CONSTRUCT)) return ir_body(inst)->first;
  while (!inst->next) {
    if (inst->region == within) return nullptr;
    const Inst *owner = inst->region->owner;
    if (owner->op == OP_IF && inst->region == ir_body(owner)) return ir_else(owner)->first;
    inst = owner;
  }
  return inst->next;
}

void ir_insert(Region *region, Inst *before, Inst *inst) {
  inst->region = region;
  inst->next = before;
  inst->previous = before ? before->previous : region->last;
  *(inst->previous ? &inst->previous->next : &region->first) = inst;
  *(before ? &before->previous : &region->last) = inst;
  if (ir_has_trait(inst, IS_CONSTRUCT))
    VECTOR_EACH (Inst *, result, inst->construct->results) (*result)->region = region;
}

void ir_remove(Inst *inst) {
  *(inst->previous ? &inst->previous->next : &inst->region->first) = inst->next;
  *(inst->next ? &inst->next->previous : &inst->region->last) = inst->previous;
  inst->previous = inst->next = nullptr;
  inst->region = nullptr;
}

void ir_replace(Inst *old, Inst *value) {
  if (!ir_has_trait(old, IS_UNLISTED)) ir_remove(old);
  old->op = OP_REPLACED;
  old->operand_count = 0;
  old->replacement = value;
}
