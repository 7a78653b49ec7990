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

static bool rises_evenly(const int32_t *entries, uint32_t count, uint32_t step) {
  for (uint32_t i = 1; i < count; i++)
    if ((uint32_t)entries[i] - (uint32_t)entries[i - 1] != step) return false;
  return true;
}

// Whether entry i is entries[0] + first_step * (2^(i * stride) - 1), as powers and masks are.
static bool rises_by_shifts(const int32_t *entries, uint32_t count, uint32_t unit,
                            uint32_t stride) {
  if ((count - 1) * stride >= INT_BITS) return false;
  for (uint32_t i = 1; i < count; i++)
    if ((uint32_t)entries[i] - (uint32_t)entries[0] != (unit << i * stride) - unit) return false;
  return true;
}

Inst *build_regular_entry(Builder *builder, const int32_t *entries, uint32_t count, Inst *index) {
  uint32_t step = count > 1 ? (uint32_t)entries[1] - (uint32_t)entries[0] : 0;
  if (rises_evenly(entries, count, step))
    return build_with_constant(builder, OP_ADD, build_with_constant(builder, OP_MUL, index, step),
                               entries[0]);
  for (uint32_t stride = 1; stride <= INT_BITS / 2; stride++) {
    uint32_t unit = step / ((1U << stride) - 1);
    if (!is_power_of_two(unit) || !rises_by_shifts(entries, count, unit, stride)) continue;
    Inst *amount = build_with_constant(builder, OP_MUL, index, stride);
    amount = build_with_constant(builder, OP_ADD, amount, __builtin_ctz(unit));
    if ((count - 1) * stride + (uint32_t)__builtin_ctz(unit) >= INT_BITS) return NULL;
    amount = build_with_constant(builder, OP_AND, amount, INT_BITS - 1);
    Inst *power = build_binary(builder, OP_SHL, build_int(builder, 1), amount);
    return build_with_constant(builder, OP_ADD, power, (int64_t)entries[0] - unit);
  }
  return NULL;
}

Inst *build_entry(Builder *builder, const int32_t *entries, uint32_t count, Inst *index) {
  if (is_constant(index)) return build_int(builder, entries[index->integer]);
  Inst *regular = build_regular_entry(builder, entries, count, index);
  if (regular) return regular;
  Module *module = builder->module;
  Variable *table =
      ir_new_global(module, "lookup.table", ir_array_type(&module->types, &ir_int, count));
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
