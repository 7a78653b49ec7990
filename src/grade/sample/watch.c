// Runs the program once more with a probe after each expression's instruction. The values give the
// reducer its replacements, and show the traits and liberties that no reading of the text could.
#include "grade/sample/study.h"

#include "ir/build.h"
#include "irgen/irgen.h"

#include <math.h>

enum { PROBE_TERM, PROBE_VALUE, PROBE_LEFT, PROBE_RIGHT, PROBE_SIZE };

static void note_if(Study *study, bool is_so, Trait trait) {
  if (is_so) note_trait(study, trait, true);
}

static double number_of(const Expr *expr, Scalar value) {
  return expr->type == &type_float ? (double)value.real : (double)value.integer;
}

// ---- Rounding. In C a literal is a double, and a product may be fused with a sum.

static bool is_sign(const Expr *expr) {
  return expr->kind == EXPR_PLUS || expr->kind == EXPR_NEGATE;
}

static bool is_double_in_c(const Expr *expr) {
  if (is_sign(expr)) return is_double_in_c(expr->operand);
  if (expr->kind == EXPR_BINARY)
    return expr->left->type == &type_float && (expr->type == &type_float || is_comparing(expr)) &&
           (is_double_in_c(expr->right) || is_double_in_c(expr->left));
  return expr->kind == EXPR_NUMBER && expr->type == &type_float;
}

// A value that is stored, passed or returned at once is rounded by every compiler.
static void note_rounding(Study *study, const Term *term) {
  const Term *parent = term->parent;
  while (parent && is_sign(parent->expr)) parent = parent->parent;
  if (!parent || parent->expr->kind == EXPR_CALL || parent->expr->kind == EXPR_LIST) return;
  const Expr *expr = term->expr, *user = parent->expr;
  bool may_fuse = expr->operation == ARITH_MUL &&
                  (user->operation == ARITH_ADD || user->operation == ARITH_SUB);
  if (may_fuse || is_double_in_c(expr->kind == EXPR_CONVERT ? user : expr))
    take_liberty(study, LIBERTY_PRECISION);
}

static bool is_exact(Arithmetic operation, double left, double right, double result) {
  switch (operation) {
  case ARITH_ADD: return left + right == result;
  case ARITH_SUB: return left - right == result;
  case ARITH_MUL: return left * right == result;
  case ARITH_DIV: return left / right == result;
  default: return true;
  }
}

// ---- One value.

static void see_operands(Study *study, const Term *term, double left, double right, double result) {
  Arithmetic operation = term->expr->operation;
  if (term->expr->left->type == &type_float) {
    note_if(study, is_comparing(term->expr) && left == right, TRAIT_EQUAL_FLOATS);
    if (!is_exact(operation, left, right, result)) note_rounding(study, term);
  } else if (operation == ARITH_DIV) {
    note_if(study, left < 0 && result * right != left, TRAIT_NEGATIVE_DIVIDEND);
    note_if(study, right < 0, TRAIT_NEGATIVE_DIVISOR);
  } else if (operation == ARITH_REM) {
    note_if(study, left < 0, TRAIT_NEGATIVE_REMAINDER);
    note_if(study, right < 0, TRAIT_NEGATIVE_MODULUS);
  } else if (operation >= ARITH_LT && operation <= ARITH_GE) {
    note_if(study, (left < 0) != (right < 0), TRAIT_MIXED_SIGNS);
    note_if(study, left == right, TRAIT_EQUAL_INTS);
  }
}

static void see_conversion(Study *study, const Term *conversion, double from) {
  const Type *type = conversion->expr->type;
  if (type == &type_float) {
    note_if(study, from < 0, TRAIT_NEGATIVE_TO_FLOAT);
    if ((float)from != from) note_rounding(study, conversion);
  } else if (type == &type_char) {
    note_if(study, from < 0 || from > UINT8_MAX, TRAIT_TRUNCATED_CHAR);
  } else if (conversion->expr->operand->type == &type_float) {
    note_if(study, from < 0, TRAIT_NEGATIVE_TO_INT);
  } else {
    note_if(study, from > INT8_MAX, TRAIT_HIGH_CHAR);
    if (from < 0) take_liberty(study, LIBERTY_CHAR_SIGN);
  }
}

static bool is_tested(const Term *term) {
  if (!term->parent) return term->use == USE_CONDITION;
  ExprKind user = term->parent->expr->kind;
  return user == EXPR_NOT || user == EXPR_AND || user == EXPR_OR;
}

static void see_value(Study *study, Term *term, Scalar value) {
  const Expr *expr = term->expr;
  double number = number_of(expr, value);
  if (!term->times++) term->first = term->lowest = term->highest = value;
  term->last = value;
  if (number < number_of(expr, term->lowest)) term->lowest = value;
  if (number > number_of(expr, term->highest)) term->highest = value;

  if (expr->type == &type_float && number != 0 && !isnormal(value.real))
    take_liberty(study, LIBERTY_ODD_FLOAT);
  note_if(study, is_tested(term) && number != 0 && number != 1, TRAIT_ODD_TRUTH);
  if (term->parent && term->parent->expr->kind == EXPR_CONVERT)
    see_conversion(study, term->parent, number);
}

static void see_constant(Study *study, Term *term) {
  const Expr *expr = term->expr;
  see_value(study, term, expr->value);
  if (expr->kind == EXPR_BINARY)
    see_operands(study, term, number_of(expr->left, expr->left->value),
                 number_of(expr->right, expr->right->value), number_of(expr, expr->value));
  if (expr->kind != EXPR_NUMBER || expr->type != &type_float) return;
  if (is_macro(study, expr) ||
      strtod(study->sample.source + expr->offset, nullptr) == expr->value.real)
    return;
  note_trait(study, TRAIT_INEXACT_LITERAL, true);
  note_rounding(study, term);
}

static void on_probe(void *observer, const int64_t *arguments) {
  Study *study = observer;
  Term *term = study->terms.items[arguments[PROBE_TERM]];
  const Expr *expr = term->expr;
  Scalar value = {.integer = (int32_t)arguments[PROBE_VALUE]},
         left = {.integer = (int32_t)arguments[PROBE_LEFT]},
         right = {.integer = (int32_t)arguments[PROBE_RIGHT]};
  Builtin builtin = builtin_of(expr);
  if ((builtin == BUILTIN_GET_CHAR || builtin == BUILTIN_GET_BYTE) && value.integer < 0)
    take_liberty(study, LIBERTY_END_OF_INPUT);
  if (expr->type == &type_char)
    value.integer = dialect_char_value(study->program->dialect, value.integer);
  see_value(study, term, value);
  if (expr->kind == EXPR_BINARY)
    see_operands(study, term, number_of(expr->left, left), number_of(expr->right, right),
                 number_of(expr, value));
}

// ---- Placing the probes.

// The first such instruction at an expression's offset is its own; later ones test or convert it.
static bool can_be_value_of(const Inst *inst, const Expr *expr) {
  bool is_scalar = inst->type == &ir_int || inst->type == &ir_float || inst->type == &ir_byte ||
                   inst->type == &ir_bool;
  return is_scalar && (expr->kind != EXPR_BINARY || inst->operand_count == 2);
}

static void add_probes(const Study *study, Module *module, uint32_t *term_after) {
  const IrType *const types[PROBE_SIZE] = {&ir_int, &ir_int, &ir_int, &ir_int};
  Function *probe = ir_external(module, RUN_PROBE, &ir_void, types, PROBE_SIZE, EFFECT_IO);
  VECTOR_EACH (Function *, function, module->functions) {
    EACH_NESTED_INST (inst, &(*function)->body) {
      uint32_t *after = &term_after[inst->origin.offset];
      const Expr *expr = *after ? study->terms.items[*after - 1]->expr : nullptr;
      if (!expr || !can_be_value_of(inst, expr)) continue;
      Builder builder = builder_after(module, inst);
      bool is_binary = expr->kind == EXPR_BINARY;
      Inst *const arguments[PROBE_SIZE] = {build_int(&builder, *after - 1), inst,
                                           is_binary ? ir_operand(inst, 0) : inst,
                                           is_binary ? ir_operand(inst, 1) : inst};
      build_call(&builder, probe, arguments, PROBE_SIZE);
      *after = 0;
    }
  }
}

static bool has_own_instruction(const Term *term) {
  ExprKind kind = term->expr->kind;
  if (term->use == USE_TARGET && !term->parent) return false;
  return kind == EXPR_NAME || kind == EXPR_INDEX || kind == EXPR_CALL || kind == EXPR_BINARY ||
         kind == EXPR_NEGATE;
}

void watch_values(Study *study, uint64_t steps) {
  // By offset: 1 more than the position of the term that stands there, or 0.
  uint32_t *term_after = ARENA_ARRAY(study->arena, uint32_t, study->program->source->length + 1);
  for (uint32_t i = 0; i < study->terms.count; i++) {
    Term *term = study->terms.items[i];
    const Expr *expr = term->expr;
    if (!term->is_reached || !expr->type || !type_is_scalar(expr->type)) continue;
    if (expr->is_constant)
      see_constant(study, term);
    else if (has_own_instruction(term))
      term_after[expr->offset] = i + 1;
  }
  Module *module = generate_ir(study->arena, study->program, &(IrgenSettings){});
  add_probes(study, module, term_after);
  run_on_input(study, module, (RunSettings){.on_probe = on_probe, .observer = study}, steps,
               nullptr);
}
