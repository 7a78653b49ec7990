// Integers as decimal text. Nearly every line of the output has two or three, so the digits are
// copied from a table, three at a time.
#ifndef SYSYC_SUPPORT_DECIMAL_H
#define SYSYC_SUPPORT_DECIMAL_H

#include <stdint.h>
#include <string.h>

// With the sign, and with one byte that may be overwritten after the end.
enum { DECIMAL_ROOM = 21 };

typedef struct {
  char digits[3];
  uint8_t leading_zeros;
} DigitGroup;

// For 0 to 999. The last is spare, since four bytes are read from any digit on.
extern const DigitGroup digit_groups[1001];

// Each of these returns the end of what it wrote.

static inline char *spell_group(char *text, uint32_t number) {
  memcpy(text, &digit_groups[number], sizeof(DigitGroup));
  return text + 3;
}

static inline char *spell_first_group(char *text, uint32_t number) {
  size_t zeros = digit_groups[number].leading_zeros;
  memcpy(text, (const char *)digit_groups + number * sizeof(DigitGroup) + zeros,
         sizeof(DigitGroup));
  return text + 3 - zeros;
}

// The slow half of spell_integer.
char *spell_long_integer(char *text, int64_t number);

static inline char *spell_integer(char *text, int64_t number) {
  if ((uint64_t)number < 1000) return spell_first_group(text, (uint32_t)number);
  if ((uint64_t)number >= 1000000) return spell_long_integer(text, number);
  return spell_group(spell_first_group(text, (uint32_t)number / 1000), (uint32_t)number % 1000);
}

#endif
