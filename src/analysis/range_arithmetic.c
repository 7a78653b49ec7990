// Interval arithmetic with known zero bits. Bounds are worked out in 64 bits, and a result that
// might wrap is any int.
#include "analysis/ranges.h"

static int64_t lesser(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static int64_t greater(int64_t a, int64_t b) {
  return a > b ? a : b;
}

// All bits up to the highest one that is set.
static uint32_t smear(uint32_t bits) {
  return bits ? UINT32_MAX >> __builtin_clz(bits) : 0;
}

static Range with_zeros(Range range, uint32_t zeros) {
  range.zeros |= zeros;
  if (range.zeros >> 31) {
    range.low = (int32_t)greater(range.low, 0);
    range.high = (int32_t)lesser(range.high, ~range.zeros);
  }
  if (range_is_not_negative(range)) range.zeros |= ~smear((uint32_t)range.high);
  return range;
}

Range range_between(int64_t low, int64_t high) {
  if (low > high) return (Range){1, 0, UINT32_MAX};
  if (low < INT32_MIN || high > INT32_MAX) return ANY_INT;
  return with_zeros((Range){(int32_t)low, (int32_t)high, 0}, low == high ? ~(uint32_t)low : 0);
}

Range range_of_constant(int64_t value) {
  return range_between(value, value);
}

Range range_union(Range a, Range b) {
  if (range_is_empty(a)) return b;
  if (range_is_empty(b)) return a;
  return (Range){(int32_t)lesser(a.low, b.low), (int32_t)greater(a.high, b.high),
                 a.zeros & b.zeros};
}

Range range_intersection(Range a, Range b) {
  return with_zeros(range_between(greater(a.low, b.low), lesser(a.high, b.high)),
                    a.zeros | b.zeros);
}

typedef struct {
  int64_t low, high;
} Bounds;

static Bounds bounds_of_four(int64_t a, int64_t b, int64_t c, int64_t d) {
  return (Bounds){lesser(lesser(a, b), lesser(c, d)), greater(greater(a, b), greater(c, d))};
}

static Bounds exact_bounds(Opcode op, Range a, Range b) {
  int64_t low = a.low, high = a.high;
  if (op == OP_ADD) return (Bounds){low + b.low, high + b.high};
  if (op == OP_SUB) return (Bounds){low - b.high, high - b.low};
  return bounds_of_four(low * b.low, low * b.high, high * b.low, high * b.high);
}

bool range_cannot_wrap(Opcode op, Range left, Range right) {
  Bounds bounds = exact_bounds(op, left, right);
  return !range_is_empty(left) && !range_is_empty(right) && bounds.low >= INT32_MIN &&
         bounds.high <= INT32_MAX;
}

Range range_without_wrap(Opcode op, Range left, Range right) {
  Bounds bounds = exact_bounds(op, left, right);
  return range_intersection(
      range_of_operation(op, left, right),
      range_between(greater(bounds.low, INT32_MIN), lesser(bounds.high, INT32_MAX)));
}

static int trailing_zeros(Range range) {
  return range.zeros == UINT32_MAX ? 32 : __builtin_ctz(~range.zeros);
}

static Range ring_operation(Opcode op, Range a, Range b) {
  Bounds bounds = exact_bounds(op, a, b);
  int64_t zeros = op == OP_MUL ? trailing_zeros(a) + trailing_zeros(b)
                               : lesser(trailing_zeros(a), trailing_zeros(b));
  return with_zeros(range_between(bounds.low, bounds.high),
                    (uint32_t)((1ULL << lesser(zeros, 32)) - 1));
}

static int64_t magnitude(Range range) {
  return greater(-(int64_t)range.low, range.high);
}

static Range quotient(Range a, Range b) {
  if (b.low < 0 || b.high == 0) return range_between(-magnitude(a), magnitude(a));
  int64_t least = greater(b.low, 1);
  Bounds bounds = bounds_of_four(a.low / least, a.low / b.high, a.high / least, a.high / b.high);
  return range_between(bounds.low, bounds.high);
}

// The dividend's size is ignored on purpose: a running sum modulo m then settles at once.
static Range remainder_range(Range a, Range b) {
  int64_t largest = greater(magnitude(b) - 1, 0);
  if (largest > INT32_MAX / 2) largest = lesser(largest, magnitude(a));
  return range_between(a.low < 0 ? -largest : 0, a.high > 0 ? largest : 0);
}

static Range shift(Opcode op, Range a, Range b) {
  if (!range_is_within(b, 0, 31)) b = range_between(0, 31);
  if (op == OP_SHL && b.high < 31)
    return ring_operation(OP_MUL, a, range_between(1LL << b.low, 1LL << b.high));
  if (op == OP_SHL) return ANY_INT;
  if (op == OP_USHR && a.low < 0) return range_between(0, UINT32_MAX >> b.low);
  return range_between(lesser(a.low >> b.low, a.low >> b.high),
                       greater(a.high >> b.low, a.high >> b.high));
}

static Range conjunction(Range a, Range b) {
  Range range = ANY_INT;
  if (a.low >= 0) range = range_between(0, a.high);
  if (b.low >= 0) range = range_intersection(range, range_between(0, b.high));
  return with_zeros(range, a.zeros | b.zeros);
}

static Range truth(bool is_always, bool is_never) {
  return range_between(is_always, !is_never);
}

Range range_of_operation(Opcode op, Range a, Range b) {
  if (range_is_empty(a)) return a;
  if (range_is_empty(b)) return b;
  int64_t exact;
  if (a.low == a.high && b.low == b.high &&
      evaluate_integers(opcode_info[op].arithmetic, 32, a.low, b.low, &exact))
    return range_of_constant(exact);

  bool are_apart = range_is_empty(range_intersection(a, b));
  bool are_natural = a.low >= 0 && b.low >= 0;
  switch (op) {
  case OP_ADD:
  case OP_SUB:
  case OP_MUL: return ring_operation(op, a, b);
  case OP_DIV: return quotient(a, b);
  case OP_REM: return remainder_range(a, b);
  case OP_UDIV: return are_natural ? quotient(a, b) : ANY_INT;
  case OP_UREM: return b.low >= 0 ? range_between(0, greater(b.high - 1, 0)) : ANY_INT;
  case OP_SHL:
  case OP_SHR:
  case OP_USHR: return shift(op, a, b);
  case OP_AND: return conjunction(a, b);
  case OP_OR:
    return with_zeros(range_between(are_natural ? greater(a.low, b.low) : INT32_MIN, INT32_MAX),
                      a.zeros & b.zeros);
  case OP_XOR: return with_zeros(ANY_INT, a.zeros & b.zeros);
  case OP_MIN: return range_between(lesser(a.low, b.low), lesser(a.high, b.high));
  case OP_MAX: return range_between(greater(a.low, b.low), greater(a.high, b.high));
  case OP_EQ: return truth(false, are_apart);
  case OP_NE: return truth(are_apart, false);
  case OP_LT: return truth(a.high < b.low, a.low >= b.high);
  case OP_LE: return truth(a.high <= b.low, a.low > b.high);
  case OP_GT: return truth(a.low > b.high, a.high <= b.low);
  case OP_GE: return truth(a.low >= b.high, a.high < b.low);
  case OP_ULT: return are_natural ? truth(a.high < b.low, a.low >= b.high) : truth(false, false);
  default: return ANY_INT;
  }
}
