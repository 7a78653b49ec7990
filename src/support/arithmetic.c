// Integer arithmetic is done on unsigned 64-bit words, where C defines wrapping, and then cut to
// the width that was asked for.
#include "support/arithmetic.h"

#include <stdlib.h>
#include <string.h>

uint64_t unsigned_integer(int64_t value, unsigned bits) {
  return (uint64_t)value & (UINT64_MAX >> (64 - bits));
}

int64_t wrap_integer(uint64_t value, unsigned bits) {
  if (bits == 1) return (int64_t)(value & 1);
  return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static bool is_defined(Arithmetic operation, unsigned bits, int64_t left, int64_t right) {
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

static uint64_t evaluate_words(Arithmetic operation, unsigned bits, int64_t left, int64_t right) {
  uint64_t a = unsigned_integer(left, bits), b = unsigned_integer(right, bits);
  switch (operation) {
  case ARITH_ADD: return a + b;
  case ARITH_SUB: return a - b;
  case ARITH_MUL: return a * b;
  case ARITH_DIV: return (uint64_t)(left / right);
  case ARITH_REM: return (uint64_t)(left % right);
  case ARITH_UDIV: return a / b; // NOLINT(clang-analyzer-core.DivideZero): see is_defined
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

bool evaluate_integers(Arithmetic operation, unsigned bits, int64_t left, int64_t right,
                       int64_t *result) {
  if (!is_defined(operation, bits, left, right)) return false;
  *result = wrap_integer(evaluate_words(operation, bits, left, right), bits);
  return true;
}

float evaluate_floats(Arithmetic operation, float left, float right) {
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

bool float_to_int(float value, int32_t *result) {
  if (!(value >= -0x1p31F && value < 0x1p31F)) return false;
  *result = (int32_t)value;
  return true;
}

uint32_t bits_of_float(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

float float_of_bits(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}
