// Calls of the program's functions and of the dialect's library, and formatted printing.
#include "irgen/checks.h"

#include <math.h>

static unsigned builtin_effects(Builtin builtin) {
  switch (builtin) {
  case BUILTIN_GET_INT_ARRAY:
  case BUILTIN_GET_FLOAT_ARRAY:
  case BUILTIN_GET_STRING: return EFFECT_IO | EFFECT_WRITES;
  case BUILTIN_PUT_INT_ARRAY:
  case BUILTIN_PUT_FLOAT_ARRAY:
  case BUILTIN_PUT_STRING:
  case BUILTIN_PUT_FORMAT: return EFFECT_IO | EFFECT_READS;
  default: return EFFECT_IO;
  }
}

static Function *declare_builtin(Lowering *lowering, Builtin builtin) {
  const BuiltinSignature *signature = builtin_signature(builtin);
  const IrType *types[MOST_BUILTIN_PARAMETERS + 1];
  uint32_t count = 0;
  for (; count < signature->parameter_count; count++)
    types[count] = lower_type(lowering, signature->parameters[count]);
  if (signature->takes_line) types[count++] = &ir_int;
  Function *function =
      ir_external(lowering->module, dialect_link_name(lowering->program->dialect, builtin),
                  lower_type(lowering, signature->result), types, count, builtin_effects(builtin));
  function->is_variadic = builtin == BUILTIN_PUT_FORMAT;
  if (builtin < BUILTIN_START_TIME)
    function->stream = builtin < BUILTIN_PUT_INT ? STREAM_INPUT : STREAM_OUTPUT;
  return function;
}

Inst *call_builtin(Lowering *lowering, Builtin builtin, Inst *const *arguments, uint32_t count) {
  if (!lowering->builtins[builtin])
    lowering->builtins[builtin] = declare_builtin(lowering, builtin);
  Inst *result = build_call(&lowering->builder, lowering->builtins[builtin], arguments, count);
  if (lowering->checks) guard_number_was_read(lowering, builtin);
  return result;
}

void push_argument(Lowering *lowering, Inst *value) {
  VECTOR_PUSH(lowering->module->arena, lowering->arguments, value);
}

// Takes the arguments off the stack, from `first` on.
static Inst *call_with_arguments(Lowering *lowering, const Symbol *callee, uint32_t first) {
  uint32_t count = lowering->arguments.count - first;
  Inst **arguments = count ? lowering->arguments.items + first : nullptr;
  lowering->arguments.count = first;
  if (callee->kind == SYMBOL_RUNTIME)
    return call_builtin(lowering, callee->runtime->builtin, arguments, count);
  return build_call(&lowering->builder, lowering->bindings[callee->id].function, arguments, count);
}

Inst *lower_call(Lowering *lowering, const Expr *expr, bool is_result_used) {
  const Symbol *callee = expr->call->callee;
  bool is_builtin = callee->kind == SYMBOL_RUNTIME;
  if (lowering->checks && is_builtin) {
    Inst *result = checked_array_transfer(lowering, expr);
    if (result) return result;
  }

  uint32_t first = lowering->arguments.count;
  for (uint32_t i = 0; i < expr->call->arguments.count; i++) {
    const Expr *argument = expr->call->arguments.items[i];
    if (lowering->checks && !type_is_scalar(argument->type))
      push_checked_array(lowering, argument);
    else
      push_argument(lowering, lower_value(lowering, argument));
  }
  Builder *builder = at(lowering, expr->offset);
  if (is_builtin && builtin_signature(callee->runtime->builtin)->takes_line &&
      !expr->call->arguments.count) {
    uint32_t line = source_location(lowering->program->source, expr->offset).line;
    push_argument(lowering, build_int(builder, line));
  }
  if (lowering->checks && !is_builtin)
    guard_call(lowering, lowering->bindings[callee->id].function, is_result_used);
  return call_with_arguments(lowering, callee, first);
}

// printf is a call for each piece. Their values are on the stack from `first` on.
static void print_pieces(Lowering *lowering, const Format *format, uint32_t first) {
  bool has_bytes = dialect_link_name(lowering->program->dialect, BUILTIN_PUT_BYTE);
  Builtin put_char = has_bytes ? BUILTIN_PUT_BYTE : BUILTIN_PUT_CHAR;
  for (uint32_t i = 0; i < format->piece_count; i++) {
    const FormatPiece *piece = &format->pieces[i];
    bool is_char = piece->kind == PIECE_CHAR || piece->text.length == 1;
    Inst *argument;
    if (piece->kind != PIECE_TEXT)
      argument = lowering->arguments.items[first++];
    else if (is_char)
      argument = lower_constant(lowering, builtin_signature(put_char)->parameters[0],
                                (Scalar){.integer = (unsigned char)piece->text.bytes[0]});
    else
      argument = lower_string(lowering, piece->text);
    Builtin builtin = is_char                    ? put_char
                      : piece->kind == PIECE_INT ? BUILTIN_PUT_INT
                                                 : BUILTIN_PUT_STRING;
    call_builtin(lowering, builtin, &argument, 1);
  }
}

// putf is printf, which takes a double and would show a NaN's sign.
static Inst *printable(Builder *builder, Inst *number) {
  Inst *wide = build_convert(builder, OP_TO_DOUBLE, number, &ir_double);
  Inst *is_number = build_binary(builder, OP_FEQ, number, number);
  return build_select(builder, is_number, wide,
                      ir_float_constant(builder->module, &ir_double, NAN));
}

void lower_print(Lowering *lowering, const Expr *expr) {
  const Format *format = expr->format;
  uint32_t first = lowering->arguments.count;
  at(lowering, expr->offset);
  if (format->callee) push_argument(lowering, lower_string(lowering, format->text));
  for (uint32_t i = 0; i < format->piece_count; i++) {
    if (format->pieces[i].kind == PIECE_TEXT) continue;
    const Expr *argument = format->pieces[i].argument;
    Inst *value = lowering->checks && argument->type->rank
                      ? lower_printed_string(lowering, argument)
                      : lower_value(lowering, argument);
    push_argument(lowering,
                  value->type == &ir_float ? printable(at(lowering, expr->offset), value) : value);
  }

  at(lowering, expr->offset);
  if (lowering->checks) guard_printed_strings(lowering);
  if (format->callee)
    call_with_arguments(lowering, format->callee, first);
  else
    print_pieces(lowering, format, first);
  lowering->arguments.count = first;
}
