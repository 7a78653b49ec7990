// Small formulas, built from the builder's single instructions.
#include "opt/formulas.h"

Inst *build_modular_product(Builder *builder, Inst *addend, Inst *left, Inst *right,
                            Inst *modulus) {
  Inst *wide_left = build_unsigned_long(builder, left),
       *wide_right = build_unsigned_long(builder, right);
  Inst *product = build_binary(builder, OP_MUL, wide_left, wide_right);
  Inst *sum = build_binary(builder, OP_ADD, product, build_unsigned_long(builder, addend));
  return build_narrowed(builder,
                        build_binary(builder, OP_UREM, sum, build_unsigned_long(builder, modulus)));
}

// The exponent must be below `count`.
static Inst *build_power(Builder *builder, int64_t base, uint32_t count, Inst *exponent) {
  if (is_power_of_two(base))
    return build_binary(
        builder, OP_SHL, build_int(builder, 1),
        build_with_constant(builder, OP_MUL, exponent, __builtin_ctzll((uint64_t)base)));
  Module *module = builder->module;
  Variable *table = ir_new_global(module, ir_name(module, "powers."),
                                  ir_array_type(&module->types, &ir_int, count));
  table->is_constant = true;
  int64_t power = 1;
  for (uint32_t i = 0; i < count; i++, power *= base)
    VECTOR_PUSH(module->arena, table->initial, (InitialValue){i, (int32_t)power});
  return build_load(builder, build_element(builder, table->address, exponent));
}

Inst *build_repeated_quotient(Builder *builder, Inst *value, int64_t divisor, Inst *rounds) {
  uint32_t count = 0;
  int64_t power = 1;
  for (; power <= INT32_MAX; power *= divisor) count++;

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
  return build_binary(builder, OP_DIV, dividend, build_power(builder, divisor, count, index));
}
