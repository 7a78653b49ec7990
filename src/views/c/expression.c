// Expressions in the C view. Three things that SysY defines and C does not are spelled out:
//
//   ints wrap                              a + b       becomes  sysy_add(a, b)
//   a subscript may run past its row       m[i][j]     becomes  m[i * 3L + j], m being flat
//   operands go from left to right         f() - g()   becomes  (sysy_1 = f(), ...)
#include "views/c_writer.h"

#include <math.h>

// C's levels, from the loosest.
typedef enum {
  BINDS_ANY,
  BINDS_OR,
  BINDS_AND,
  BINDS_EQUALITY,
  BINDS_RELATION,
  BINDS_SUM,
  BINDS_PRODUCT,
  BINDS_PREFIX,
  BINDS_PRIMARY,
} Precedence;

static void write_expr(CWriter *writer, const Expr *expr, Precedence context);

static void put(CWriter *writer, const char *text) {
  buffer_string(writer->out, text);
}

void write_c_constant(CWriter *writer, const Expr *constant) {
  if (constant->type != &type_float) {
    if (constant->value.integer == INT32_MIN)
      put(writer, "(-2147483647 - 1)");
    else
      buffer_integer(writer->out, constant->value.integer);
    return;
  }
  float value = constant->value.real;
  if (isfinite(value)) {
    write_float(writer->out, value);
    put(writer, "f");
  } else {
    buffer_format(writer->out, "%s(%d.0f / 0.0f)", signbit(value) ? "-" : "", !isnan(value));
  }
}

// ---- The order of evaluation ----

static void push_operand(CWriter *writer, const Expr *expr) {
  if (expr) VECTOR_PUSH(writer->arena, writer->operands, expr);
}

static bool is_addressing(const Expr *expr) {
  return expr->kind == EXPR_INDEX || expr->kind == EXPR_DECAY || expr->kind == EXPR_ADVANCE;
}

// An element or a part of an array is one operation on all of its subscripts.
static void push_subscripts(CWriter *writer, const Expr *expr) {
  if (!is_addressing(expr)) return;
  push_subscripts(writer, expr->left);
  push_operand(writer, expr->right);
}

static void push_operands(CWriter *writer, const Expr *expr) {
  if (is_addressing(expr)) {
    push_subscripts(writer, expr);
  } else if (expr->kind == EXPR_CALL) {
    for (uint32_t i = 0; i < expr->call->arguments.count; i++)
      push_operand(writer, expr->call->arguments.items[i]);
  } else if (expr->kind == EXPR_PRINT) {
    for (uint32_t i = 0; i < expr->format->piece_count; i++)
      push_operand(writer, expr->format->pieces[i].argument);
  } else if (expr->kind != EXPR_NUMBER && expr->kind != EXPR_NAME) {
    push_operand(writer, expr->left);
    push_operand(writer, expr->right);
  }
}

// Notes every expression that contains a call, in one walk.
static bool find_calls(CWriter *writer, const Expr *expr) {
  uint32_t first = writer->operands.count;
  push_operands(writer, expr);
  bool has_call = expr->kind == EXPR_CALL || expr->kind == EXPR_PRINT;
  while (writer->operands.count > first)
    has_call |= find_calls(writer, VECTOR_POP(writer->operands));
  if (has_call) map_put(&writer->has_call, expr, expr);
  return has_call;
}

// No call can change it.
static bool is_stable(const Expr *expr) {
  while (expr->kind == EXPR_DECAY) expr = expr->operand;
  if (expr->kind != EXPR_NAME) return expr->is_constant;
  SymbolKind kind = expr->symbol->kind;
  return expr->is_constant || expr->type->rank || kind == SYMBOL_LOCAL || kind == SYMBOL_PARAMETER;
}

// Pops the operands from `first` on. If their order matters, writes `opener` and `t = operand, `
// for all but the last of those that could tell, and returns true.
static bool fix_order(CWriter *writer, uint32_t first, const char *opener) {
  uint32_t end = writer->operands.count, saved_end = first;
  bool has_call = false;
  for (uint32_t i = first; i < end; i++) {
    const Expr *operand = writer->operands.items[i];
    if (is_stable(operand)) continue;
    has_call |= map_get(&writer->has_call, operand) != nullptr;
    saved_end = i;
  }
  bool is_open = false;
  for (uint32_t i = first; has_call && i < saved_end; i++) {
    const Expr *operand = writer->operands.items[i];
    if (is_stable(operand)) continue;
    VECTOR_PUSH(writer->arena, writer->temporaries, operand->type);
    uint32_t number = writer->temporaries.count;
    buffer_format(writer->out, "%ssysy_%u = ", is_open ? "" : opener, number);
    write_expr(writer, operand, BINDS_ANY);
    put(writer, ", ");
    map_put_number(&writer->temporary_of, operand, number);
    is_open = true;
  }
  writer->operands.count = first;
  return is_open;
}

// ---- Operations ----

// Writes the terms of the distance from the array's start, and returns whether there are any.
static bool write_offset(CWriter *writer, const Expr *expr) {
  if (!is_addressing(expr)) return false;
  bool has_terms = write_offset(writer, expr->left);
  if (expr->kind == EXPR_DECAY) return has_terms;
  if (has_terms) put(writer, " + ");
  uint32_t stride = expr->left->type->element->scalar_count;
  write_expr(writer, expr->right, has_terms || expr->type->rank ? BINDS_PRODUCT : BINDS_ANY);
  if (stride != 1) buffer_format(writer->out, " * %uL", stride);
  return true;
}

static void write_place(CWriter *writer, const Expr *expr) {
  const Expr *array = expr;
  bool has_offset = false;
  for (; is_addressing(array); array = array->left) has_offset |= array->kind != EXPR_DECAY;
  if (has_offset && expr->type->rank) put(writer, "&");
  write_c_name(writer, array->symbol);
  if (!has_offset) return;
  put(writer, "[");
  write_offset(writer, expr);
  put(writer, "]");
}

static void write_call(CWriter *writer, const Expr *expr) {
  const Symbol *callee = expr->call->callee;
  if (callee->kind == SYMBOL_RUNTIME && !map_get(&writer->is_called, callee)) {
    map_put(&writer->is_called, callee, callee);
    VECTOR_PUSH(writer->arena, writer->runtime, callee);
  }
  write_c_name(writer, callee);
  put(writer, "(");
  for (uint32_t i = 0; i < expr->call->arguments.count; i++) {
    if (i) put(writer, ", ");
    write_expr(writer, expr->call->arguments.items[i], BINDS_ANY);
  }
  if (callee->kind == SYMBOL_RUNTIME && builtin_signature(callee->runtime->builtin)->takes_line &&
      !expr->call->arguments.count)
    buffer_integer(writer->out, source_location(writer->program->source, expr->offset).line);
  put(writer, ")");
}

// Writes text so that printf will print it as it is.
static void write_format_text(CWriter *writer, Text text) {
  for (const char *percent; (percent = memchr(text.bytes, '%', text.length));) {
    uint32_t length = percent - text.bytes;
    write_escaped(writer->out, (Text){text.bytes, length});
    put(writer, "%%");
    text = (Text){percent + 1, text.length - length - 1};
  }
  write_escaped(writer->out, text);
}

static void write_print(CWriter *writer, const Format *format) {
  static const char *const specifiers[] = {
      [PIECE_INT] = "%d", [PIECE_CHAR] = "%c", [PIECE_FLOAT] = "%f", [PIECE_STRING] = "%s"};
  put(writer, "printf(\"");
  for (uint32_t i = 0; i < format->piece_count; i++) {
    const FormatPiece *piece = &format->pieces[i];
    if (piece->kind == PIECE_TEXT)
      write_format_text(writer, piece->text);
    else
      put(writer, specifiers[piece->kind]);
  }
  put(writer, "\"");
  for (uint32_t i = 0; i < format->piece_count; i++) {
    if (!format->pieces[i].argument) continue;
    bool is_float = format->pieces[i].kind == PIECE_FLOAT;
    writer->prints_floats |= is_float;
    put(writer, is_float ? ", sysy_printable(" : ", ");
    write_expr(writer, format->pieces[i].argument, BINDS_ANY);
    if (is_float) put(writer, ")");
  }
  put(writer, ")");
}

// The helper that does this operation with wrapping, or HELPER_COUNT if it cannot overflow.
static Helper wrapping_helper(const Expr *expr) {
  if (expr->type != &type_int) return HELPER_COUNT;
  if (expr->kind == EXPR_NEGATE)
    return expr->is_constant && expr->value.integer != INT32_MIN ? HELPER_COUNT : HELPER_NEGATE;
  if (expr->kind != EXPR_BINARY) return HELPER_COUNT;
  switch (expr->operation) {
  case ARITH_ADD: return HELPER_ADD;
  case ARITH_SUB: return HELPER_SUBTRACT;
  case ARITH_MUL: return HELPER_MULTIPLY;
  default: return HELPER_COUNT;
  }
}

static Precedence precedence_of(const Expr *expr) {
  static const Precedence binary[] = {
      [ARITH_ADD] = BINDS_SUM,     [ARITH_SUB] = BINDS_SUM,     [ARITH_MUL] = BINDS_PRODUCT,
      [ARITH_DIV] = BINDS_PRODUCT, [ARITH_REM] = BINDS_PRODUCT, [ARITH_EQ] = BINDS_EQUALITY,
      [ARITH_NE] = BINDS_EQUALITY, [ARITH_LT] = BINDS_RELATION, [ARITH_LE] = BINDS_RELATION,
      [ARITH_GT] = BINDS_RELATION, [ARITH_GE] = BINDS_RELATION};
  if (wrapping_helper(expr) != HELPER_COUNT) return BINDS_PRIMARY;
  switch (expr->kind) {
  case EXPR_OR: return BINDS_OR;
  case EXPR_AND: return BINDS_AND;
  case EXPR_BINARY: return binary[expr->operation];
  case EXPR_PLUS:
  case EXPR_NEGATE:
  case EXPR_NOT:
  case EXPR_CONVERT: return BINDS_PREFIX;
  case EXPR_NUMBER: return expr->value.integer < 0 ? BINDS_PREFIX : BINDS_PRIMARY;
  default: return BINDS_PRIMARY;
  }
}

static void write_operator(CWriter *writer, const Expr *expr) {
  Helper helper = wrapping_helper(expr);
  if (helper != HELPER_COUNT) {
    put(writer, use_helper(writer, helper));
    put(writer, "(");
    write_expr(writer, expr->left, BINDS_ANY);
    if (expr->right) put(writer, ", ");
    if (expr->right) write_expr(writer, expr->right, BINDS_ANY);
    put(writer, ")");
  } else if (expr->right) {
    write_expr(writer, expr->left, precedence_of(expr));
    put(writer, " ");
    put(writer, operator_text(expr));
    put(writer, " ");
    write_expr(writer, expr->right, precedence_of(expr) + 1);
  } else {
    // Parentheses keep `- -x` from becoming `--x`.
    put(writer, operator_text(expr));
    write_expr(writer, expr->operand, BINDS_PRIMARY);
  }
}

static void write_conversion(CWriter *writer, const Expr *expr) {
  if (expr->operand->type->rank)
    put(writer, "!!");
  else
    buffer_format(writer->out, "(%s)", c_scalar_type(writer, expr->type));
  write_expr(writer, expr->operand, BINDS_PREFIX);
}

static void write_operation(CWriter *writer, const Expr *expr) {
  switch (expr->kind) {
  case EXPR_NUMBER: write_c_constant(writer, expr); break;
  case EXPR_NAME:
  case EXPR_INDEX:
  case EXPR_DECAY:
  case EXPR_ADVANCE: write_place(writer, expr); break;
  case EXPR_CALL: write_call(writer, expr); break;
  case EXPR_PRINT: write_print(writer, expr->format); break;
  case EXPR_CONVERT: write_conversion(writer, expr); break;
  default: write_operator(writer, expr); break;
  }
}

static void write_expr(CWriter *writer, const Expr *expr, Precedence context) {
  intptr_t temporary = map_get_number(&writer->temporary_of, expr);
  if (temporary) {
    buffer_format(writer->out, "sysy_%d", (int)temporary);
    return;
  }
  if (expr->kind == EXPR_CAST) { // any conversion is a node of its own
    write_expr(writer, expr->operand, context);
    return;
  }
  uint32_t first = writer->operands.count;
  if (expr->kind != EXPR_AND && expr->kind != EXPR_OR) push_operands(writer, expr);
  bool is_open = fix_order(writer, first, "(");
  if (!is_open && precedence_of(expr) < context) {
    put(writer, "(");
    is_open = true;
  }
  write_operation(writer, expr);
  if (is_open) put(writer, ")");
}

void write_c_value(CWriter *writer, const Expr *expr) {
  find_calls(writer, expr);
  write_expr(writer, expr, BINDS_ANY);
}

void write_c_assignment(CWriter *writer, const Stmt *assignment) {
  find_calls(writer, assignment->value);
  find_calls(writer, assignment->target);
  push_operand(writer, assignment->value);
  push_subscripts(writer, assignment->target);
  fix_order(writer, 0, "");
  write_place(writer, assignment->target);
  put(writer, " = ");
  write_expr(writer, assignment->value, BINDS_ANY);
}
