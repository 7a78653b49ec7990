// Functions, and their single return.
//
// A function that returns early is wrapped in a block. Each `return` stores its value in one slot
// and jumps to that block's end, where the value is loaded and returned.
#include "irgen/checks.h"

// ---- Returning.

// The block and the result's slot stay outside any region until wrap_in_return_block.
static void make_return_label(Lowering *lowering) {
  Module *module = lowering->module;
  const IrType *type = lowering->function->result_type;
  Inst *block = lowering->return_label.construct = ir_new_inst(module, OP_BLOCK, &ir_void, 0);
  block->construct->role = ROLE_RETURN;
  if (type == &ir_void) return;
  lowering->return_slot = ir_new_inst(module, OP_ALLOCA, ir_pointer_type(&module->types, type), 0);
  lowering->return_slot->variable = ir_new_variable(module, ir_name(module, "retval"), type);
}

// `value` is null in a void function.
static void leave_function(Lowering *lowering, Inst *value, bool is_statement) {
  Builder *builder = &lowering->builder;
  bool is_first = !lowering->return_label.is_taken;
  if (is_first && builder->region == &lowering->function->body) { // and so the only one
    build_return(builder, value);
    builder->region = nullptr;
    return;
  }
  if (is_first) make_return_label(lowering);
  if (value) build_store(builder, lowering->return_slot, value);
  Inst *jump = jump_to(lowering, &lowering->return_label);
  if (is_statement) jump->flags |= IS_STATEMENT;
}

void lower_return(Lowering *lowering, const Stmt *statement) {
  Inst *value = statement->value ? lower_value(lowering, statement->value) : nullptr;
  at(lowering, statement->offset);
  leave_function(lowering, lowering->function->result_type == &ir_void ? nullptr : value, true);
}

// Whether a function returns early is known only once it is lowered, so its body moves afterwards.
static void wrap_in_return_block(Lowering *lowering, uint32_t end_offset) {
  Region *body = &lowering->function->body;
  Inst *block = lowering->return_label.construct, *slot = lowering->return_slot;
  EACH_INST (inst, body) {
    ir_remove(inst);
    ir_insert(ir_body(block), nullptr, inst);
  }
  block->origin.offset = lowering->function->offset;
  if (slot) {
    slot->origin = block->origin;
    ir_insert(body, nullptr, slot);
  }
  ir_insert(body, nullptr, block);
  Builder *builder = at(lowering, end_offset);
  builder->region = body;
  build_return(builder, slot ? build_load(builder, slot) : nullptr);
}

// ---- The function.

static void lower_parameters(Lowering *lowering, const Symbol *symbol) {
  Module *module = lowering->module;
  Function *function = lowering->function;
  VECTOR(const Name *) names = {};
  for (uint32_t i = 0; i < symbol->parameter_count; i++) {
    const Symbol *parameter = symbol->parameters[i];
    Inst *param = ir_add_function_param(module, function, lower_type(lowering, parameter->type));
    VECTOR_PUSH(module->arena, names, parameter->name);
    if (lowering->settings->has_debug_info) scope_declare(lowering, parameter, ANY_SCOPE);
    lower_parameter(lowering, parameter, param, i + 1);
    if (lowering->checks && !type_is_scalar(parameter->type))
      add_extent_params(lowering, parameter);
    while (names.count < function->params.count) VECTOR_PUSH(module->arena, names, nullptr);
  }
  function->param_names = names.items;
}

void lower_function(Lowering *lowering, const Symbol *symbol) {
  const IrType *result_type = lower_type(lowering, symbol->type);
  Function *function = ir_new_function(lowering->module, symbol->name->text, result_type);
  function->offset = symbol->offset;
  lowering->bindings[symbol->id].function = lowering->function = function;
  lowering->return_label = (Label){};
  lowering->return_slot = nullptr;
  lowering->builder.region = &function->body;
  lower_parameters(lowering, symbol);
  if (lowering->checks) guard_entry(lowering, symbol);
  lower_block(lowering, symbol->body, false);

  uint32_t end_offset = symbol->body->end_offset;
  if (is_reachable(lowering)) {
    bool has_result = result_type != &ir_void;
    at(lowering, end_offset);
    if (lowering->checks && has_result && symbol != lowering->program->main)
      guard_missing_return(lowering);
    leave_function(lowering, has_result ? ir_zero(lowering->module, result_type) : nullptr, false);
  }
  if (lowering->return_label.is_taken) wrap_in_return_block(lowering, end_offset);
  if (!lowering->settings->has_debug_info) return;
  for (uint32_t i = 0; i < symbol->parameter_count; i++)
    scope_forget(lowering, symbol->parameters[i]);
}
