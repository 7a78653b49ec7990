// How a fault is reported. Every message is a printf format in one constant table, so a check
// carries only a number.
#include "irgen/checks.h"

// ---- Tables. Their lengths are known only at the end.

static void set_length(Module *module, Variable *table, uint32_t length) {
  table->type = ir_array_type(&module->types, table->type->element, length);
  table->address->type = ir_pointer_type(&module->types, table->type);
}

uint32_t add_text(Lowering *lowering, const char *text) {
  Buffer *table = &lowering->checks->text;
  uint32_t place = (uint32_t)table->length;
  buffer_bytes(table, text, strlen(text) + 1);
  return place;
}

Inst *text_address(Lowering *lowering, Inst *place) {
  return build_element(&lowering->builder, lowering->checks->texts->address, place);
}

void checks_start(Lowering *lowering) {
  Module *module = lowering->module;
  Checks *checks = lowering->checks = ARENA_NEW(module->arena, Checks);
  const IrType *bytes = ir_array_type(&module->types, &ir_byte, 1);
  checks->symbols = ARENA_ARRAY(module->arena, Tracked, lowering->program->symbol_count);
  checks->texts = ir_new_global(module, ir_name(module, "check.texts"), bytes);
  checks->texts->is_constant = true;
  checks->sites = ir_new_global(module, ir_name(module, "check.sites"),
                                ir_array_type(&module->types, &ir_int, 1));
  checks->depth = ir_new_global(module, ir_name(module, "check.depth"), &ir_int);
  checks->no_marks = ir_new_global(module, ir_name(module, "check.no_marks"), bytes);
  add_text(lowering, source_main_name(lowering->program->source));
  lowering->builder.folds = true; // most checks on constants then vanish
}

void checks_finish(Lowering *lowering) {
  Module *module = lowering->module;
  Checks *checks = lowering->checks;
  set_length(module, checks->sites,
             module->functions.count + (checks->has_recursion ? DEEPEST_RECURSION : 0));
  set_length(module, checks->texts, (uint32_t)checks->text.length);
  set_initial_bytes(module, checks->texts, checks->text.bytes, (uint32_t)checks->text.length);
  buffer_free(&checks->text);
}

// ---- Reports.

PresumedPlace here(const Lowering *lowering) {
  return source_location(lowering->program->source, lowering->builder.origin.offset);
}

Inst *begin_fault(Lowering *lowering, Inst *is_faulty) {
  if (is_faulty->op == OP_CONSTANT && !is_faulty->integer) return nullptr;
  Inst *check = begin_if(lowering, is_faulty, ROLE_CHECK).construct;
  check->flags |= IS_COLD;
  return check;
}

void end_fault(Lowering *lowering, Inst *check, const char *message, uint32_t value_count) {
  enum { FIXED_COUNT = 4 };
  Builder *builder = &lowering->builder;
  const Checks *checks = lowering->checks;
  Arena *arena = lowering->module->arena;
  PresumedPlace position = here(lowering);
  const char *format =
      arena_format(arena, ":%u:%u: runtime error: %s\n", position.line, position.column, message);

  Inst **arguments = ARENA_ARRAY(arena, Inst *, FIXED_COUNT + value_count);
  arguments[0] = build_first_scalar(builder, checks->texts->address);
  arguments[1] = build_first_scalar(builder, checks->sites->address);
  arguments[2] = checks->own_depth;
  arguments[3] = build_int(builder, add_text(lowering, format));
  for (uint32_t i = value_count; i-- > 0;)
    arguments[FIXED_COUNT + i] = VECTOR_POP(lowering->arguments);

  const IrType *types[FIXED_COUNT] = {arguments[0]->type, arguments[1]->type, &ir_int, &ir_int};
  Function *report = ir_external(lowering->module, "__sysy_fault", &ir_void, types, FIXED_COUNT,
                                 EFFECT_IO | EFFECT_READS);
  report->is_variadic = true;
  build_call(builder, report, arguments, FIXED_COUNT + value_count);
  end_unreachably(lowering);
  end_if(lowering, &(Label){.construct = check});
}

void fault_if(Lowering *lowering, Inst *is_faulty, const char *message, Inst *first, Inst *second) {
  Inst *check = begin_fault(lowering, is_faulty);
  if (!check) return;
  if (first) push_argument(lowering, first);
  if (second) push_argument(lowering, second);
  end_fault(lowering, check, message, (first != nullptr) + (second != nullptr));
}
