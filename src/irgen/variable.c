// Types, constants, and the storage of variables with their initial values.
//
// A local is an alloca where it is declared. Statics and constant arrays are globals, and constant
// scalars need no storage at all, since the checker has folded their uses.
#include "irgen/checks.h"

enum {
  // Up to so many values are stored one by one; more constants than this are copied from a table.
  MOST_SINGLE_STORES = 8,
  // A table also holds the zeros between its values, so it must be at least this dense.
  MOST_SCALARS_PER_CONSTANT = 8,
};

const IrType *lower_type(Lowering *lowering, const Type *type) {
  Map *types = &lowering->module->types;
  switch (type->kind) {
  case TYPE_INT: return &ir_int;
  case TYPE_FLOAT: return &ir_float;
  case TYPE_CHAR: return &ir_byte;
  case TYPE_ARRAY: return ir_array_type(types, lower_type(lowering, type->element), type->length);
  case TYPE_POINTER: return ir_pointer_type(types, lower_type(lowering, type->element));
  default: return &ir_void;
  }
}

Inst *lower_constant(Lowering *lowering, const Type *type, Scalar value) {
  if (type == &type_float) return ir_float_constant(lowering->module, &ir_float, value.real);
  return ir_integer_constant(lowering->module, lower_type(lowering, type), value.integer);
}

Inst *long_constant(Lowering *lowering, int64_t value) {
  return ir_integer_constant(lowering->module, &ir_long, value);
}

// ---- Globals.

static Variable *new_table(Module *module, const Name *name, const IrType *scalar,
                           uint32_t length) {
  Variable *table = ir_new_global(module, name, ir_array_type(&module->types, scalar, length));
  table->is_constant = true;
  return table;
}

void set_initial_bytes(Module *module, Variable *global, const char *bytes, uint32_t length) {
  for (uint32_t i = 0; i < length; i++)
    if (bytes[i]) VECTOR_PUSH(module->arena, global->initial, (InitialValue){i, (int8_t)bytes[i]});
}

Inst *lower_string(Lowering *lowering, Text text) {
  Variable *string =
      new_table(lowering->module, ir_name(lowering->module, ".str"), &ir_byte, text.length + 1);
  string->offset = lowering->builder.origin.offset;
  set_initial_bytes(lowering->module, string, text.bytes, text.length);
  return build_first_scalar(&lowering->builder, string->address);
}

static bool is_nonzero_constant(const Expr *value) {
  return value->is_constant && value->value.integer != 0;
}

static void set_initial_values(Lowering *lowering, Variable *global, const Symbol *symbol) {
  global->offset = symbol->offset;
  for (uint32_t i = 0; i < symbol->element_count; i++) {
    Element element = symbol->elements[i];
    if (!is_nonzero_constant(element.value)) continue;
    int32_t bits = element.value->value.integer;
    if (element.value->type == &type_char) bits = (int32_t)wrap_integer((uint32_t)bits, 8);
    VECTOR_PUSH(lowering->module->arena, global->initial, (InitialValue){element.index, bits});
  }
}

// The name of a global that belongs to a function: `main.table`.
static const Name *qualified_name(const Lowering *lowering, const Symbol *symbol) {
  return ir_name_after(lowering->module, lowering->function->name, symbol->name->text);
}

static Inst *new_local(Lowering *lowering, const Symbol *symbol, const IrType *type, Shown shown) {
  Variable *local = ir_new_variable(lowering->module, symbol->name, type);
  local->offset = symbol->offset;
  local->shown = shown;
  return build_alloca(at(lowering, symbol->offset), local);
}

static void lower_global(Lowering *lowering, const Symbol *symbol) {
  bool is_local = symbol->kind != SYMBOL_GLOBAL;
  const Name *name = is_local ? qualified_name(lowering, symbol) : symbol->name;
  Variable *global = ir_new_global(lowering->module, name, lower_type(lowering, symbol->type));
  global->is_constant = symbol->is_const;
  global->shown = is_local ? SHOWN_NEVER : SHOWN_ITSELF;
  set_initial_values(lowering, global, symbol);
  lowering->bindings[symbol->id].address = global->address;

  // LLVM cannot put a global in a nested scope, so the debugger gets a local that leads to it.
  if (is_local && lowering->settings->has_debug_info) {
    Inst *pointer = new_local(lowering, symbol, global->address->type, SHOWN_POINTEE);
    build_store(&lowering->builder, pointer, global->address);
  }
}

// ---- Local arrays.

static Inst *element_address(Builder *builder, Inst *array, const Type *type, uint32_t index) {
  for (; type->kind == TYPE_ARRAY; type = type->element) {
    uint32_t stride = type->element->scalar_count;
    array = build_element(builder, array, build_int(builder, index / stride));
    index %= stride;
  }
  return array;
}

void clear_array(Lowering *lowering, Inst *array) {
  Inst *operands[] = {array, long_constant(lowering, (int64_t)array->type->element->size)};
  build_inst(&lowering->builder, OP_CLEAR, &ir_void, operands, 2);
}

static void copy_constants(Lowering *lowering, const Symbol *symbol, Inst *array, uint32_t length) {
  Variable *table = new_table(lowering->module, qualified_name(lowering, symbol),
                              lower_type(lowering, symbol->type->scalar), length);
  set_initial_values(lowering, table, symbol);
  Inst *operands[] = {array, table->address, long_constant(lowering, (int64_t)table->type->size)};
  build_inst(&lowering->builder, OP_COPY, &ir_void, operands, 3);
}

// Clears the array or copies its constants in one go where that is shorter, and stores the rest.
static void initialise_array(Lowering *lowering, const Symbol *symbol, Inst *array) {
  const Type *type = symbol->type;
  uint32_t constant_count = 0, zero_count = type->scalar_count, table_length = 0;
  for (uint32_t i = 0; i < symbol->element_count; i++) {
    const Expr *value = symbol->elements[i].value;
    if (is_nonzero_constant(value)) {
      constant_count++;
      table_length = symbol->elements[i].index + 1;
    }
    if (is_nonzero_constant(value) || !value->is_constant) zero_count--;
  }
  bool copies = constant_count > MOST_SINGLE_STORES &&
                table_length / MOST_SCALARS_PER_CONSTANT <= constant_count;
  bool clears = copies
                    ? table_length < type->scalar_count && zero_count > 0
                    : symbol->element_count < type->scalar_count || zero_count > MOST_SINGLE_STORES;
  if (clears) clear_array(lowering, array);
  if (copies) copy_constants(lowering, symbol, array, table_length);

  for (uint32_t i = 0; i < symbol->element_count; i++) {
    Element element = symbol->elements[i];
    bool is_done = copies || (clears && !is_nonzero_constant(element.value));
    if (element.value->is_constant && is_done) continue;
    Inst *value = lower_value(lowering, element.value);
    Builder *builder = at(lowering, symbol->offset);
    build_store(builder, element_address(builder, array, type, element.index), value);
  }
}

// ---- Declarations.

static void lower_local(Lowering *lowering, const Symbol *symbol) {
  const IrType *type = lower_type(lowering, symbol->type);
  Inst *address = new_local(lowering, symbol, type, SHOWN_ITSELF);
  lowering->bindings[symbol->id].address = address;
  if (lowering->checks) guard_new_local(lowering, symbol);
  if (!symbol->initialiser) return;

  if (symbol->type->kind == TYPE_ARRAY) {
    initialise_array(lowering, symbol, address);
    return;
  }
  Inst *value = symbol->element_count ? lower_value(lowering, symbol->elements[0].value)
                                      : ir_zero(lowering->module, type);
  build_store(at(lowering, symbol->offset), address, value);
  if (lowering->checks) guard_initialised(lowering, symbol);
}

void lower_declaration(Lowering *lowering, const Symbol *symbol) {
  bool is_array = symbol->type->kind == TYPE_ARRAY;
  if (symbol->is_const && !is_array && !lowering->settings->has_debug_info) return;
  if (symbol->kind == SYMBOL_LOCAL && !(symbol->is_const && is_array))
    lower_local(lowering, symbol);
  else
    lower_global(lowering, symbol);
}

void lower_parameter(Lowering *lowering, const Symbol *symbol, Inst *param, uint32_t number) {
  Inst *address = new_local(lowering, symbol, param->type, SHOWN_ITSELF);
  address->variable->parameter_number = number;
  build_store(&lowering->builder, address, param);
  lowering->bindings[symbol->id].address = address;
}
