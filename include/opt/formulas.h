// Pieces of arithmetic that several idiom passes recognise or build.
#ifndef SYSYC_OPT_FORMULAS_H
#define SYSYC_OPT_FORMULAS_H

#include "ir/edit.h"

enum { INT_BITS = 32 };

// `dividend % modulus`, or `dividend < modulus ? dividend : dividend - modulus`, which is the same
// for a dividend from 0 to below twice the modulus.
typedef struct {
  Inst *dividend, *modulus;
  bool is_subtraction;
} Reduction;

bool match_reduction(Module *module, const Inst *value, Reduction *found);

// Between ints read as unsigned and longs.
Inst *build_unsigned_long(Builder *builder, Inst *value);
Inst *build_narrowed(Builder *builder, Inst *value);

// (addend + left * right) % modulus without overflow. All are ints read as unsigned.
Inst *build_modular_product(Builder *builder, Inst *addend, Inst *left, Inst *right, Inst *modulus);

Inst *build_negated(Builder *builder, Inst *value);

// The absolute value, to be read as unsigned.
Inst *build_magnitude(Builder *builder, Inst *value);

// What is left of `value` after `rounds` (unsigned) divisions by a constant above 1.
Inst *build_repeated_quotient(Builder *builder, Inst *value, int64_t divisor, Inst *rounds);

// Whether the entries rise in equal steps, or are powers of two or masks whose exponents do.
bool is_regular(const int32_t *entries, uint32_t count);

// entries[index], as arithmetic if they are regular. Otherwise it is a load from a new constant
// global, and the index must lie inside.
Inst *build_entry(Builder *builder, const int32_t *entries, uint32_t count, Inst *index);

// Gives a global these starting values, one for each scalar, and makes it a constant.
void fill_constant(Module *module, Variable *global, const int32_t *entries);

#endif
