// Pieces of arithmetic that several idiom passes build.
#ifndef SYSYC_OPT_FORMULAS_H
#define SYSYC_OPT_FORMULAS_H

#include "ir/edit.h"

enum { INT_BITS = 32 };

// (addend + left * right) % modulus without overflow. All are ints read as unsigned.
Inst *build_modular_product(Builder *builder, Inst *addend, Inst *left, Inst *right, Inst *modulus);

// What is left of `value` after `rounds` (unsigned) divisions by a constant above 1.
Inst *build_repeated_quotient(Builder *builder, Inst *value, int64_t divisor, Inst *rounds);

#endif
