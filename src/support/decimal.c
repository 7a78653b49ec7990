// The table of digits, and the integers that take more than two of its entries or a sign.
#include "support/decimal.h"

// clang-format off
#define GROUP(a, b, c) {{'0' + (a), '0' + (b), '0' + (c)}, (a) ? 0 : (b) ? 1 : 2}
#define TEN(a, b)  GROUP(a, b, 0), GROUP(a, b, 1), GROUP(a, b, 2), GROUP(a, b, 3), GROUP(a, b, 4), \
                   GROUP(a, b, 5), GROUP(a, b, 6), GROUP(a, b, 7), GROUP(a, b, 8), GROUP(a, b, 9)
#define HUNDRED(a) TEN(a, 0), TEN(a, 1), TEN(a, 2), TEN(a, 3), TEN(a, 4),                          \
                   TEN(a, 5), TEN(a, 6), TEN(a, 7), TEN(a, 8), TEN(a, 9)
// clang-format on

const DigitGroup digit_groups[1001] = {HUNDRED(0), HUNDRED(1), HUNDRED(2), HUNDRED(3), HUNDRED(4),
                                       HUNDRED(5), HUNDRED(6), HUNDRED(7), HUNDRED(8), HUNDRED(9)};

char *spell_long_integer(char *text, int64_t number) {
  if (number < 0) *text++ = '-';
  uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
  if (magnitude < 1000) return spell_first_group(text, (uint32_t)magnitude);
  return spell_group(spell_integer(text, (int64_t)(magnitude / 1000)),
                     (uint32_t)(magnitude % 1000));
}
