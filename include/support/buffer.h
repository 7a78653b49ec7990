// Output buffers: text that grows at its end.
//
// Writing the output is a large part of a compile, so the common appends are inline and avoid
// printf, which is several times slower.
#ifndef SYSYC_SUPPORT_BUFFER_H
#define SYSYC_SUPPORT_BUFFER_H

#include <endian.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// A buffer that is all zeros is empty. The bytes do not end in a NUL; see buffer_text.
typedef struct {
  char *bytes;
  size_t length, capacity;
} Buffer;

// The slow half of buffer_reserve.
void buffer_grow(Buffer *buffer, size_t extra);
void buffer_free(Buffer *buffer);

// Makes room for `extra` more bytes.
static inline void buffer_reserve(Buffer *buffer, size_t extra) {
  if (extra >= buffer->capacity - buffer->length) buffer_grow(buffer, extra);
}

static inline void buffer_bytes(Buffer *buffer, const char *bytes, size_t length) {
  buffer_reserve(buffer, length);
  char *end = buffer->bytes + buffer->length;
  buffer->length += length;
  if (length) memcpy(end, bytes, length);
}
static inline void buffer_string(Buffer *buffer, const char *text) {
  buffer_bytes(buffer, text, strlen(text));
}
static inline void buffer_char(Buffer *buffer, char byte) {
  buffer_bytes(buffer, &byte, 1);
}
void buffer_insert(Buffer *buffer, size_t position, const Buffer *text);
void buffer_integer(Buffer *buffer, int64_t number);
void buffer_format(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

// The contents as a C string, valid until the next append.
const char *buffer_text(Buffer *buffer);

// ---- Integers in decimal.

enum { LONGEST_INTEGER = 20, EIGHT_DIGITS = 100000000 };

// The slow half of spell_integer.
char *spell_any_integer(char *text, int64_t number);

// Each digit in a byte of its own, the first lowest. The number is split into halves, quarters and
// eighths, and at each step one multiplication divides all the parts.
static inline uint64_t spread_eight_digits(uint32_t number) {
  uint64_t halves = number / 10000 | (uint64_t)(number % 10000) << 32;
  uint64_t hundreds = halves * 10486 >> 20 & 0x0000007F0000007F;
  uint64_t quarters = hundreds | (halves - hundreds * 100) << 16;
  uint64_t tens = quarters * 103 >> 10 & 0x000F000F000F000F;
  return tens | (quarters - tens * 10) << 8;
}

// Stores eight characters.
static inline void store_digits(char *text, uint64_t digits) {
  uint64_t characters = htole64(digits | 0x3030303030303030);
  memcpy(text, &characters, sizeof characters);
}

// Returns the end of the text. It may overwrite LONGEST_INTEGER bytes, however short that is.
static inline char *spell_integer(char *text, int64_t number) {
  if (number >= 0 && number < 10) {
    *text = (char)('0' + number);
    return text + 1;
  }
  if (number < 0 || number >= EIGHT_DIGITS) return spell_any_integer(text, number);
  uint64_t digits = spread_eight_digits((uint32_t)number);
  int leading_zeros = __builtin_ctzll(digits) / 8;
  store_digits(text, digits >> 8 * leading_zeros);
  return text + 8 - leading_zeros;
}

#endif
