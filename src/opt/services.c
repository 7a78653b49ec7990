// What passes ask of the manager: budgets and remarks.
#include "ir/runtime.h"
#include "opt/manager.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_REMARK = 256 };

bool has_reached(const Context *context, Phase phase) {
  return context->manager->phase >= phase;
}

bool uses_threads(const Context *context) {
  return context->manager->settings->uses_threads && !context->function->runs_in_threads;
}

static bool take(uint64_t *left, uint64_t amount) {
  if (amount > *left) return false;
  *left -= amount;
  return true;
}

bool may_grow_by(Context *context, uint32_t size) {
  return take(&context->manager->growth_left, size);
}

bool may_enlarge_frame(Context *context, uint64_t bytes) {
  return !bytes ||
         (!is_recursive(context, context->function) && take(&context->manager->stack_left, bytes));
}

bool may_copy_body(Context *context, const Inst *loop, uint32_t copies) {
  uint64_t size = (uint64_t)region_size(ir_body(loop), UINT32_MAX) * copies;
  return size <= context->manager->growth_left &&
         may_enlarge_frame(context, array_bytes(ir_body(loop)) * copies) &&
         take(&context->manager->growth_left, size);
}

bool may_copy_loop(Context *context, const Inst *loop, uint32_t copies) {
  return region_size(ir_body(loop), VERSIONING_SIZE) <= VERSIONING_SIZE &&
         may_copy_body(context, loop, copies);
}

bool may_take_memory(Context *context, uint64_t bytes) {
  return !is_recursive(context, context->module->main) &&
         take(&context->manager->memory_left, bytes);
}

Inst *add_spare_array(Context *context, const Name *name, const IrType *type) {
  Module *module = context->module;
  const IrType *pointer = ir_pointer_type(&module->types, type), *size = &ir_long;
  Function *spare = ir_external(module, RUNTIME_SPARE_MEMORY,
                                ir_pointer_type(&module->types, &ir_byte), &size, 1, EFFECT_IO);
  Builder start = builder_before(module, module->main->body.first);
  Inst *bytes = build_long(&start, (int64_t)type->size),
       *slot = ir_new_global(module, name, pointer)->address;
  build_store(&start, slot,
              build_convert(&start, OP_BITCAST, build_call(&start, spare, &bytes, 1), pointer));
  return slot;
}

static void answer(PassManager *manager, const Inst *at, bool is_done, const char *format,
                   va_list arguments) {
  if (!manager->settings->on_remark) return;
  const Inst *outer = at;
  while (!(outer->flags & IS_MADE_UP) && outer->region && outer->region->owner)
    outer = outer->region->owner;
  if (outer->flags & IS_MADE_UP) return;
  const void *key = map_key_of_hash(((uint64_t)at->origin.offset * PASS_COUNT + manager->pass) * 2);
  Remark *remark = map_get(&manager->answers, key);
  if (!remark) {
    map_put(&manager->answers, key, remark = ARENA_NEW(&manager->lasting, Remark));
    VECTOR_PUSH(&manager->lasting, manager->remarks, remark);
  }
  if (remark->is_done) return;
  char *text = arena_allocate(&manager->lasting, LONGEST_REMARK);
  vsnprintf(text, LONGEST_REMARK, format, arguments);
  *remark = (Remark){pass_description(manager->pass)->name, at->origin, is_done, text};
}

bool remark_done(Context *context, const Inst *at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  answer(context->manager, at, true, format, arguments);
  va_end(arguments);
  return true;
}

bool remark_missed(Context *context, const Inst *at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  answer(context->manager, at, false, format, arguments);
  va_end(arguments);
  return false;
}

Inst **passed_values(Context *context, const Inst *inst) {
  Inst **values = ARENA_ARRAY(context->scratch, Inst *, carried_count(inst));
  for (uint32_t i = 0; i < carried_count(inst); i++) values[i] = passed_value(inst, i);
  return values;
}
