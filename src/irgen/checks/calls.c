// Checks on calls: the chain that a report shows, runaway recursion, a missing result, and what the
// library has read.
//
// Each caller notes its place in `sites[depth]` and leaves depth + 1 for the callee to read on
// entry. Nothing needs undoing on return.
#include "irgen/checks.h"

static Inst *ask_runtime(Lowering *lowering, const char *name, const IrType *answer) {
  Function *question = ir_external(lowering->module, name, answer, nullptr, 0, EFFECT_IO);
  return build_call(&lowering->builder, question, nullptr, 0);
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

static void guard_recursion(Lowering *lowering) {
  Builder *builder = &lowering->builder;
  Inst *depth = lowering->checks->own_depth;
  lowering->checks->has_recursion = true;
  Inst *is_deep = build_with_constant(builder, OP_GE, depth, DEEPEST_RECURSION);
  Inst *is_full = ask_runtime(lowering, "__sysy_is_stack_full", &ir_bool);
  const char *message = arena_format(
      lowering->module->arena, "runaway recursion: %s is %%d calls deep", lowering->function->name);
  fault_if(lowering, build_binary(builder, OP_OR, is_deep, is_full), message, depth, nullptr);
}

void guard_call(Lowering *lowering, const Function *callee, bool is_result_used) {
  if (callee == lowering->function) guard_recursion(lowering);
  Builder *builder = &lowering->builder;
  const Checks *checks = lowering->checks;
  PresumedPlace position = here(lowering);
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
  fault_if(lowering, is_used, message, nullptr, nullptr);
}

void guard_number_was_read(Lowering *lowering, Builtin builtin) {
  bool is_int = builtin == BUILTIN_GET_INT || builtin == BUILTIN_GET_LINE_AS_INT;
  if (!is_int && builtin != BUILTIN_GET_FLOAT) return;
  Builder *builder = &lowering->builder;
  Inst *scanned = ask_runtime(lowering, "__sysy_last_scan", &ir_int);
  fault_if(lowering, build_with_constant(builder, OP_LT, scanned, 0),
           "a number is read past the end of the input", nullptr, nullptr);
  fault_if(lowering, build_with_constant(builder, OP_EQ, scanned, 0),
           is_int ? "an int is read, but the input goes on with something else"
                  : "a float is read, but the input goes on with something else",
           nullptr, nullptr);
}
