// The constant evaluator, shared by the checker and the optimiser so that both give the very bits
// that the running program would: integers wrap, and floats are rounded to single at each step.
#ifndef SYSYC_SUPPORT_ARITHMETIC_H
#define SYSYC_SUPPORT_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  ARITH_NONE,
  // For integers and floats.
  ARITH_ADD,
  ARITH_SUB,
  ARITH_MUL,
  ARITH_DIV,
  ARITH_EQ,
  ARITH_NE,
  ARITH_LT,
  ARITH_LE,
  ARITH_GT,
  ARITH_GE,
  // For integers alone. A leading U reads the operands as unsigned.
  ARITH_REM,
  ARITH_UDIV,
  ARITH_UREM,
  ARITH_ULT,
  ARITH_AND,
  ARITH_OR,
  ARITH_XOR,
  ARITH_SHL,
  ARITH_SHR,
  ARITH_USHR,
  ARITH_MIN,
  ARITH_MAX,
} Arithmetic;

// An integer of any width is held sign-extended, except that one bit is held as 0 or 1.
int64_t wrap_integer(uint64_t value, unsigned bits);
uint64_t unsigned_integer(int64_t value, unsigned bits);

// A comparison gives 0 or 1. Returns false where the result is undefined: a zero divisor, the
// lowest integer divided by -1, or a shift by the width or more.
bool evaluate_integers(Arithmetic operation, unsigned bits, int64_t left, int64_t right,
                       int64_t *result);

// A comparison gives 0.0 or 1.0.
float evaluate_floats(Arithmetic operation, float left, float right);

// Truncates. Returns false for NaN and for a value that an int cannot hold.
bool float_to_int(float value, int32_t *result);

uint32_t bits_of_float(float value);
float float_of_bits(uint32_t bits);

#endif
