// Small formulas, built from the builder's single instructions.
#include "opt/formulas.h"

#include "ir/polynomial.h"

// ---- Modular arithmetic.

// Whether the condition is `value < bound`, or with `holds` false its opposite. Gives the bound.
static Inst *bound_in(Module *module, const Inst *condition, const Inst *value, bool holds) {
  if (condition->op != OP_LT && condition->op != OP_LE) return NULL;
  if (ir_operand(condition, !holds) != value) return NULL;
  Inst *other = ir_operand(condition, holds);
  if ((condition->op == OP_LT) == holds) return other;
  return is_constant(other) && other->integer < INT32_MAX
             ? ir_integer_constant(module, &ir_int, other->integer + 1)
             : NULL;
}

bool match_reduction(Module *module, const Inst *value, Reduction *found) {
  if (value->type != &ir_int) return false;
  if (value->op == OP_REM || value->op == OP_UREM) {
    *found = (Reduction){ir_operand(value, 0), ir_operand(value, 1), false};
    return true;
  }
  for (uint32_t arm = 1; arm <= 2 && value->op == OP_SELECT; arm++) {
    Inst *dividend = ir_operand(value, arm);
    Inst *modulus = bound_in(module, ir_operand(value, 0), dividend, arm == 1);
    if (!modulus) continue;
    Polynomial whole = polynomial_of(dividend), step = polynomial_of(modulus);
    Polynomial lowered = polynomial_of(ir_operand(value, 3 - arm));
    Polynomial restored = polynomial_add(&lowered, &step, 1);
    *found = (Reduction){dividend, modulus, true};
    if (polynomials_are_equal(&whole, &restored)) return true;
  }
  return false;
}

Inst *build_unsigned_long(Builder *builder, Inst *value) {
  return build_convert(builder, OP_ZEXT, value, &ir_long);
}

Inst *build_narrowed(Builder *builder, Inst *value) {
  return build_convert(builder, OP_TRUNC, value, &ir_int);
}

Inst *build_modular_product(Builder *builder, Inst *addend, Inst *left, Inst *right,
                            Inst *modulus) {
  Inst *wide_left = build_unsigned_long(builder, left),
       *wide_right = build_unsigned_long(builder, right);
  Inst *product = build_binary(builder, OP_MUL, wide_left, wide_right);
  Inst *sum = build_binary(builder, OP_ADD, product, build_unsigned_long(builder, addend));
  return build_narrowed(builder,
                        build_binary(builder, OP_UREM, sum, build_unsigned_long(builder, modulus)));
}

// ---- Signs and quotients.

Inst *build_negated(Builder *builder, Inst *value) {
  return build_binary(builder, OP_SUB, ir_zero(builder->module, value->type), value);
}

Inst *build_magnitude(Builder *builder, Inst *value) {
  return build_binary(builder, OP_MAX, value, build_negated(builder, value));
}

Inst *build_repeated_quotient(Builder *builder, Inst *value, int64_t divisor, Inst *rounds) {
  int32_t powers[INT_BITS];
  uint32_t count = 0;
  int64_t power = 1;
  for (; power <= INT32_MAX; power *= divisor) powers[count++] = (int32_t)power;

  // Past the powers that an int can hold, nothing is left but for INT_MIN / 2^31.
  Inst *beyond = build_int(builder, 0);
  if (power == -(int64_t)INT32_MIN) {
    Inst *is_next = build_with_constant(builder, OP_EQ, rounds, count);
    beyond = build_select(builder, is_next, build_with_constant(builder, OP_DIV, value, divisor),
                          beyond);
  }
  Inst *is_listed = build_with_constant(builder, OP_ULT, rounds, count);
  Inst *index = build_select(builder, is_listed, rounds, build_int(builder, count - 1));
  Inst *dividend = build_select(builder, is_listed, value, beyond);
  return build_binary(builder, OP_DIV, dividend, build_entry(builder, powers, count, index));
}

// ---- Tables.

static uint32_t rise_to(const int32_t *entries, uint32_t index) {
  return (uint32_t)entries[index] - (uint32_t)entries[0];
}

static bool rises_evenly(const int32_t *entries, uint32_t count) {
  for (uint32_t i = 2; i < count; i++)
    if (rise_to(entries, i) != i * rise_to(entries, 1)) return false;
  return true;
}

// Whether entry i is 2^(first + i * stride) plus a constant.
static bool rises_by_shifts(const int32_t *entries, uint32_t count, uint32_t *first,
                            uint32_t *stride) {
  uint32_t step = rise_to(entries, 1);
  if (!step) return false;
  *first = (uint32_t)__builtin_ctz(step);
  *stride = (uint32_t)__builtin_popcount(step);
  if (*first + (count - 1) * *stride >= INT_BITS) return false;
  for (uint32_t i = 1; i < count; i++)
    if (rise_to(entries, i) != ((1U << i * *stride) - 1) << *first) return false;
  return true;
}

bool is_regular(const int32_t *entries, uint32_t count) {
  uint32_t first, stride;
  return rises_evenly(entries, count) || rises_by_shifts(entries, count, &first, &stride);
}

static Inst *build_line(Builder *builder, Inst *index, int64_t slope, int64_t start) {
  return build_with_constant(builder, OP_ADD, build_with_constant(builder, OP_MUL, index, slope),
                             start);
}

Inst *build_entry(Builder *builder, const int32_t *entries, uint32_t count, Inst *index) {
  uint32_t first, stride;
  if (is_constant(index) && (uint64_t)index->integer < count)
    return build_int(builder, entries[index->integer]);
  if (count > 2 && rises_by_shifts(entries, count, &first, &stride)) {
    Inst *amount = build_with_constant(builder, OP_AND, build_line(builder, index, stride, first),
                                       INT_BITS - 1);
    Inst *power = build_binary(builder, OP_SHL, build_int(builder, 1), amount);
    return build_with_constant(builder, OP_ADD, power, entries[0] - (1LL << first));
  }
  if (rises_evenly(entries, count))
    return build_line(builder, index, rise_to(entries, count > 1), entries[0]);
  Module *module = builder->module;
  Variable *table = ir_new_global(module, ir_name(module, "lookup.table"),
                                  ir_array_type(&module->types, &ir_int, count));
  fill_constant(module, table, entries);
  return build_load(builder, build_element(builder, table->address, index));
}

void fill_constant(Module *module, Variable *global, const int32_t *entries) {
  global->is_constant = true;
  global->initial.items = NULL;
  global->initial.count = global->initial.capacity = 0;
  for (uint32_t i = 0; i < scalar_count(global->type); i++)
    if (entries[i]) VECTOR_PUSH(module->arena, global->initial, (InitialValue){i, entries[i]});
}
