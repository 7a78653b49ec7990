// Run-time checks: how a fault is reported, and the checks on calls, arithmetic and input.
//
// Every message is a printf format in one constant table, so a check carries only a number. For
// the chain of calls, each caller notes its place in `sites[depth]` and leaves depth + 1 for the
// callee to read on entry. Nothing needs undoing on return.
#include "irgen/checks.h"

// Far deeper than an 8 MB stack allows, and yet reached within a fraction of a second.
enum { DEEPEST_RECURSION = 4000000 };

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
  add_text(lowering, lowering->program->source->name);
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

static Position here(const Lowering *lowering) {
  return source_position(lowering->program->source, lowering->builder.origin.offset);
}

Inst *begin_fault(Lowering *lowering, Inst *is_faulty) {
  if (is_faulty->op == OP_CONSTANT && !is_faulty->integer) return NULL;
  Inst *check = begin_if(lowering, is_faulty, ROLE_CHECK);
  check->flags |= IS_COLD;
  return check;
}

void end_fault(Lowering *lowering, Inst *check, const char *message, uint32_t value_count) {
  enum { FIXED_COUNT = 4 };
  Builder *builder = &lowering->builder;
  const Checks *checks = lowering->checks;
  Arena *arena = lowering->module->arena;
  Position position = here(lowering);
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
  build_unreachable(builder);
  builder->region = NULL;
  end_if(lowering, check);
}

// The message shows `first` and `second`, each of which may be NULL.
static void fault_if(Lowering *lowering, Inst *is_faulty, const char *message, Inst *first,
                     Inst *second) {
  Inst *check = begin_fault(lowering, is_faulty);
  if (!check) return;
  if (first) push_argument(lowering, first);
  if (second) push_argument(lowering, second);
  end_fault(lowering, check, message, (first != NULL) + (second != NULL));
}

static Inst *ask_runtime(Lowering *lowering, const char *name, const IrType *answer) {
  Function *question = ir_external(lowering->module, name, answer, NULL, 0, EFFECT_IO);
  return build_call(&lowering->builder, question, NULL, 0);
}

// ---- Calls.

static void guard_recursion(Lowering *lowering) {
  Builder *builder = &lowering->builder;
  Inst *depth = lowering->checks->own_depth;
  lowering->checks->has_recursion = true;
  Inst *is_deep = build_with_constant(builder, OP_GE, depth, DEEPEST_RECURSION);
  Inst *is_full = ask_runtime(lowering, "__sysy_is_stack_full", &ir_bool);
  const char *message = arena_format(
      lowering->module->arena, "runaway recursion: %s is %%d calls deep", lowering->function->name);
  fault_if(lowering, build_binary(builder, OP_OR, is_deep, is_full), message, depth, NULL);
}

void guard_call(Lowering *lowering, const Function *callee, bool is_result_used) {
  if (callee == lowering->function) guard_recursion(lowering);
  Builder *builder = &lowering->builder;
  const Checks *checks = lowering->checks;
  Position position = here(lowering);
  uint32_t place =
      add_text(lowering, arena_format(lowering->module->arena, "  in %s, called at %%s:%u:%u\n",
                                      callee->name, position.line, position.column));
  build_store(builder, build_element(builder, checks->sites->address, checks->own_depth),
              build_int(builder, (int64_t)place * 2 + is_result_used));
  build_store(builder, checks->depth->address,
              build_with_constant(builder, OP_ADD, checks->own_depth, 1));
}

void guard_missing_return(Lowering *lowering) {
  Builder *builder = &lowering->builder;
  const Checks *checks = lowering->checks;
  Inst *caller = build_with_constant(builder, OP_SUB, checks->own_depth, 1);
  Inst *site = build_load(builder, build_element(builder, checks->sites->address, caller));
  Inst *is_used =
      build_with_constant(builder, OP_NE, build_with_constant(builder, OP_AND, site, 1), 0);
  const char *message =
      arena_format(lowering->module->arena, "%s ends without a return, and its result is used",
                   lowering->function->name);
  fault_if(lowering, is_used, message, NULL, NULL);
}

// ---- Arithmetic.

static void guard_division(Lowering *lowering, Opcode op, Inst *left, Inst *right) {
  Builder *builder = &lowering->builder;
  bool is_remainder = op == OP_REM;
  fault_if(lowering, build_with_constant(builder, OP_EQ, right, 0),
           is_remainder ? "division by zero in %d %% 0" : "division by zero in %d / 0", left, NULL);
  if (right->op == OP_CONSTANT && right->integer != -1) return;
  Inst *is_lowest = build_with_constant(builder, OP_EQ, left, INT32_MIN);
  Inst *is_minus_one = build_with_constant(builder, OP_EQ, right, -1);
  fault_if(lowering, build_binary(builder, OP_AND, is_lowest, is_minus_one),
           is_remainder ? "%d %% -1 overflows int" : "%d / -1 overflows int", left, NULL);
}

static void guard_overflow(Lowering *lowering, Opcode op, Inst *left, Inst *right) {
  Builder *builder = &lowering->builder;
  Inst *wide_left = build_convert(builder, OP_SEXT, left, &ir_long);
  Inst *wide_right = build_convert(builder, OP_SEXT, right, &ir_long);
  Inst *exact = build_binary(builder, op, wide_left, wide_right);
  Inst *wrapped = build_convert(builder, OP_TRUNC, exact, &ir_int);
  Inst *widened = build_convert(builder, OP_SEXT, wrapped, &ir_long);
  const char *message = op == OP_ADD   ? "%d + %d overflows int"
                        : op == OP_SUB ? "%d - %d overflows int"
                                       : "%d * %d overflows int";
  fault_if(lowering, build_binary(builder, OP_NE, exact, widened), message, left, right);
}

void guard_arithmetic(Lowering *lowering, Opcode op, Inst *left, Inst *right) {
  if (op == OP_DIV || op == OP_REM) guard_division(lowering, op, left, right);
  if (lowering->settings->sanitize == SANITIZE_ALL &&
      (op == OP_ADD || op == OP_SUB || op == OP_MUL))
    guard_overflow(lowering, op, left, right);
}

void guard_negation(Lowering *lowering, Inst *operand) {
  if (lowering->settings->sanitize != SANITIZE_ALL) return;
  fault_if(lowering, build_with_constant(&lowering->builder, OP_EQ, operand, INT32_MIN),
           "-(%d) overflows int", operand, NULL);
}

void guard_float_to_int(Lowering *lowering, Inst *operand) {
  Builder *builder = &lowering->builder;
  Inst *lowest = ir_float_constant(lowering->module, &ir_float, INT32_MIN);
  Inst *limit = ir_float_constant(lowering->module, &ir_float, -(double)INT32_MIN);
  Inst *is_above = build_binary(builder, OP_FGE, operand, lowest);
  Inst *is_below = build_binary(builder, OP_FLT, operand, limit);
  Inst *fits = build_binary(builder, OP_AND, is_above, is_below);
  Inst *check = begin_fault(lowering, build_not(builder, fits));
  if (!check) return;
  push_argument(lowering, build_convert(builder, OP_TO_DOUBLE, operand, &ir_double));
  end_fault(lowering, check, "the float %g does not fit in an int", 1);
}

// ---- Constants. The checker has folded them with wrapping, so no instruction is left to guard.

void guard_constant(Lowering *lowering, const Expr *expr) {
  if (lowering->settings->sanitize != SANITIZE_ALL) return;
  if (expr->kind == EXPR_NUMBER || expr->kind == EXPR_NAME) return;
  const Expr *left = expr->left, *right = expr->right;
  guard_constant(lowering, left);
  bool skips_right = expr->kind == (is_true(left) ? EXPR_OR : EXPR_AND);
  if (right && !skips_right) guard_constant(lowering, right);
  if (expr->type != &type_int || !left->is_constant || left->type != &type_int) return;

  Builder *builder = at(lowering, expr->offset);
  Inst *operand = build_int(builder, left->value.integer);
  if (expr->kind == EXPR_NEGATE && left->kind != EXPR_NUMBER) // -2147483648 is no overflow
    guard_negation(lowering, operand);
  else if (expr->kind == EXPR_BINARY && right)
    guard_arithmetic(lowering, integer_opcode(expr->operation), operand,
                     build_int(builder, right->value.integer));
}

void guard_declaration(Lowering *lowering, const Symbol *variable) {
  for (uint32_t i = 0; i < variable->dimensions.count; i++)
    if (variable->dimensions.items[i]) guard_constant(lowering, variable->dimensions.items[i]);
  for (uint32_t i = 0; i < variable->element_count; i++)
    if (variable->elements[i].value->is_constant)
      guard_constant(lowering, variable->elements[i].value);
}

// What no statement declares is checked as the program starts.
static void guard_globals_and_parameters(Lowering *lowering) {
  for (const Stmt *declaration = lowering->program->declarations; declaration;
       declaration = declaration->next) {
    const Symbol *symbol = declaration->symbol;
    if (symbol->kind != SYMBOL_FUNCTION)
      guard_declaration(lowering, symbol);
    else
      for (uint32_t i = 0; i < symbol->parameter_count; i++)
        guard_declaration(lowering, symbol->parameters[i]);
  }
}

void guard_entry(Lowering *lowering, const Symbol *function) {
  Checks *checks = lowering->checks;
  checks->own_depth = build_load(at(lowering, function->offset), checks->depth->address);
  if (function == lowering->program->main) guard_globals_and_parameters(lowering);
}

// ---- Input.

void guard_number_was_read(Lowering *lowering, Builtin builtin) {
  if (builtin != BUILTIN_GET_INT && builtin != BUILTIN_GET_FLOAT) return;
  Builder *builder = &lowering->builder;
  Inst *scanned = ask_runtime(lowering, "__sysy_last_scan", &ir_int);
  fault_if(lowering, build_with_constant(builder, OP_LT, scanned, 0),
           "a number is read past the end of the input", NULL, NULL);
  fault_if(lowering, build_with_constant(builder, OP_EQ, scanned, 0),
           builtin == BUILTIN_GET_INT
               ? "an int is read, but the input goes on with something else"
               : "a float is read, but the input goes on with something else",
           NULL, NULL);
}
