// The one evaluator, shared by the checker, the optimiser and the interpreter so that all give the
// very bits that compiled code would: integers wrap, and floats are rounded to single at each step.
#ifndef SYSYC_SUPPORT_ARITHMETIC_H
#define SYSYC_SUPPORT_ARITHMETIC_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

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

// The interpreter names a constant operation and width, so that a call becomes one instruction.
// Without optimisation nothing would fold, and clang would need gigabytes for the copies.
#ifdef __OPTIMIZE__
#define ALWAYS_INLINE [[gnu::always_inline]] static inline
#else
#define ALWAYS_INLINE static inline
#endif

// An integer of any width is held sign-extended, except that one bit is held as 0 or 1.
ALWAYS_INLINE uint64_t unsigned_integer(int64_t value, unsigned bits) {
  return (uint64_t)value & (UINT64_MAX >> (64 - bits));
}

ALWAYS_INLINE int64_t wrap_integer(uint64_t value, unsigned bits) {
  if (bits == 1) return (int64_t)(value & 1);
  return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

ALWAYS_INLINE bool is_defined_arithmetic(Arithmetic operation, unsigned bits, int64_t left,
                                         int64_t right) {
  switch (operation) {
  case ARITH_DIV:
  case ARITH_REM: return right && !(right == -1 && left == wrap_integer(1ULL << (bits - 1), bits));
  case ARITH_UDIV:
  case ARITH_UREM: return right;
  case ARITH_SHL:
  case ARITH_SHR:
  case ARITH_USHR: return right >= 0 && right < bits;
  default: return true;
  }
}

// On unsigned words, where C defines wrapping.
ALWAYS_INLINE uint64_t evaluate_words(Arithmetic operation, unsigned bits, int64_t left,
                                      int64_t right) {
  uint64_t a = unsigned_integer(left, bits), b = unsigned_integer(right, bits);
  switch (operation) {
  case ARITH_ADD: return a + b;
  case ARITH_SUB: return a - b;
  case ARITH_MUL: return a * b;
  // Many processors take three times as long to divide longs.
  case ARITH_DIV: return (uint64_t)(bits == 32 ? (int32_t)left / (int32_t)right : left / right);
  case ARITH_REM: return (uint64_t)(bits == 32 ? (int32_t)left % (int32_t)right : left % right);
  case ARITH_UDIV: return a / b; // NOLINT(clang-analyzer-core.DivideZero): ruled out
  case ARITH_UREM: return a % b; // NOLINT(clang-analyzer-core.DivideZero)
  case ARITH_EQ: return left == right;
  case ARITH_NE: return left != right;
  case ARITH_LT: return left < right;
  case ARITH_LE: return left <= right;
  case ARITH_GT: return left > right;
  case ARITH_GE: return left >= right;
  case ARITH_ULT: return a < b;
  case ARITH_AND: return a & b;
  case ARITH_OR: return a | b;
  case ARITH_XOR: return a ^ b;
  case ARITH_SHL: return a << b;
  case ARITH_SHR: return (uint64_t)(left >> b);
  case ARITH_USHR: return a >> b;
  case ARITH_MIN: return left < right ? a : b;
  case ARITH_MAX: return left > right ? a : b;
  case ARITH_NONE: break;
  }
  abort();
}

// A comparison gives 0 or 1. Returns false where the result is undefined: a zero divisor, the
// lowest integer divided by -1, or a shift by the width or more.
ALWAYS_INLINE bool evaluate_integers(Arithmetic operation, unsigned bits, int64_t left,
                                     int64_t right, int64_t *result) {
  if (!is_defined_arithmetic(operation, bits, left, right)) return false;
  *result = wrap_integer(evaluate_words(operation, bits, left, right), bits);
  return true;
}

// A comparison gives 0.0 or 1.0.
ALWAYS_INLINE float evaluate_floats(Arithmetic operation, float left, float right) {
  switch (operation) {
  case ARITH_ADD: return left + right;
  case ARITH_SUB: return left - right;
  case ARITH_MUL: return left * right;
  case ARITH_DIV: return left / right;
  case ARITH_EQ: return (float)(left == right);
  case ARITH_NE: return (float)(left != right);
  case ARITH_LT: return (float)(left < right);
  case ARITH_LE: return (float)(left <= right);
  case ARITH_GT: return (float)(left > right);
  case ARITH_GE: return (float)(left >= right);
  default: abort();
  }
}

// Truncates. Returns false for NaN and for a value that an int cannot hold.
ALWAYS_INLINE bool float_to_int(float value, int32_t *result) {
  if (!(value >= -0x1p31F && value < 0x1p31F)) return false;
  *result = (int32_t)value;
  return true;
}

ALWAYS_INLINE uint32_t bits_of_float(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

ALWAYS_INLINE float float_of_bits(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

#endif
