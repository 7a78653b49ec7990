// Printing from -O1: numbers are spelt straight into a buffer of our own, exactly as printf would.
// A terminal is left to plain.c, whose lines appear as they are printed.
#include "libc.h"

enum {
  OUTPUT_SIZE = 64 << 10,
  LONGEST_NUMBER = 64, // the largest float has 47 characters as a decimal
};

typedef enum { OUTPUT_UNOPENED, OUTPUT_OWN, OUTPUT_SHARED } OutputState;

// While `printed` is below `print_limit`, any number fits. The limit is 0 unless the buffer is
// used.
static char output_buffer[OUTPUT_SIZE + LONGEST_NUMBER];
static size_t printed, print_limit;
static OutputState output_state;

// ---- The buffer.

OUT_OF_LINE bool sysy_shares_streams(void) {
  for (int i = 0; sysy_linked_functions[i]; i++) {
    // Only an address that is placed as ours are is sure to have something before it.
    const char *function = sysy_linked_functions[i];
    uint64_t signature;
    if ((uintptr_t)function % SYSY_FUNCTION_ALIGNMENT != sizeof signature) return true;
    __builtin_memcpy(&signature, function - sizeof signature, sizeof signature);
    if (signature != SYSY_SIGNATURE) return true;
  }
  return false;
}

OUT_OF_LINE void sysy_finish_output(void) {
  fflush(NULL);
  for (size_t done = 0; done < printed;) {
    ptrdiff_t count = write(STDOUT_FILENO, output_buffer + done, printed - done);
    if (count <= 0) break;
    done += (size_t)count;
  }
  printed = 0;
}

OUT_OF_LINE static bool make_room_to_print(void) {
  if (output_state == OUTPUT_UNOPENED)
    output_state = isatty(STDOUT_FILENO) || sysy_shares_streams() ? OUTPUT_SHARED : OUTPUT_OWN;
  if (output_state == OUTPUT_SHARED) return false;
  sysy_finish_output();
  print_limit = OUTPUT_SIZE;
  return true;
}

// False if printing is left to plain.c.
static bool has_room(void) {
  return __builtin_expect(printed < print_limit, true) || make_room_to_print();
}

static void end_at(const char *end) {
  printed = (size_t)(end - output_buffer);
}

// ---- Text.

HOT OUT_OF_LINE void sysy_fast_put_char(int code) {
  if (has_room())
    output_buffer[printed++] = (char)code;
  else
    sysy_put_char(code);
}

HOT void sysy_fast_put_byte(unsigned char byte) {
  sysy_fast_put_char(byte);
}

HOT void sysy_fast_put_string(const void *text) {
  for (const char *next = text; *next; next++) sysy_fast_put_char(*next);
}

OUT_OF_LINE void sysy_fast_put_format(const char *format, ...) {
  Arguments arguments = {0};
  va_start(arguments.list, format);
  if (!has_room()) {
    vprintf(format, LIST_OF(arguments));
    va_end(arguments.list);
    return;
  }
  size_t room = sizeof output_buffer - printed;
  size_t length = (size_t)vsnprintf(output_buffer + printed, room, format, LIST_OF(arguments));
  va_end(arguments.list);
  if (length < room) {
    printed += length;
    return;
  }
  sysy_finish_output();
  va_start(arguments.list, format);
  vdprintf(STDOUT_FILENO, format, LIST_OF(arguments));
  va_end(arguments.list);
}

// ---- Ints. Each `spell` returns the end of what it wrote, and may write up to 8 bytes past it.

#define EVERY_BYTE(byte) ((byte) * UINT64_C(0x0101010101010101))

// The digits of a number below 10^8, one in each byte, the first in the lowest. The word is split
// into two numbers of four digits, four of two and eight of one; each multiplication and shift
// divides.
static uint64_t eight_digits(uint32_t number) {
  uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
  uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007F;
  uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
  uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
  return tens | (twos - tens * 10) << 8;
}

// Every target keeps the lowest byte of a word first.
static char *spell_last_digits(char *at, uint64_t digits, int count) {
  uint64_t text = (digits | EVERY_BYTE('0')) >> (64 - 8 * count);
  __builtin_memcpy(at, &text, sizeof text);
  return at + count;
}

__attribute__((always_inline)) static inline char *spell_unsigned(char *at, uint32_t number) {
  uint32_t top = number / 100000000;
  uint64_t digits = eight_digits(number % 100000000);
  if (!top)
    return spell_last_digits(at, digits, 8 - __builtin_ctzll(digits | UINT64_C(1) << 56) / 8);
  *at = (char)('0' + top / 10);
  at += top >= 10;
  *at++ = (char)('0' + top % 10);
  return spell_last_digits(at, digits, 8);
}

// What follows overwrites the minus if it is not wanted.
static char *spell_sign(bool is_negative) {
  char *at = output_buffer + printed;
  *at = '-';
  return at + is_negative;
}

HOT OUT_OF_LINE void sysy_fast_put_int(int number) {
  if (has_room())
    end_at(
        spell_unsigned(spell_sign(number < 0), number < 0 ? -(uint32_t)number : (uint32_t)number));
  else
    sysy_put_int(number);
}

// ---- Floats.

enum { FRACTION_BITS = 23, FLOAT_BIAS = 127, INFINITE_EXPONENT = 255 };

static uint32_t bits_of(float number) {
  uint32_t bits;
  __builtin_memcpy(&bits, &number, sizeof bits);
  return bits;
}

// As %a: -0x1.8p+1. Infinities, NaNs and denormals are left to libc.
HOT OUT_OF_LINE void sysy_fast_put_float(float number) {
  uint32_t bits = bits_of(number);
  int biased = (int)(bits >> FRACTION_BITS & INFINITE_EXPONENT);
  uint32_t fraction = bits << (32 - FRACTION_BITS);
  if (biased == INFINITE_EXPONENT || (!biased && fraction) || !has_room()) {
    sysy_fast_put_format("%a", sysy_printable(number));
    return;
  }
  char *at = spell_sign(bits >> 31);
  __builtin_memcpy(at, biased ? "0x1." : "0x0.", 4);
  at += fraction ? 4 : 3;
  for (; fraction; fraction <<= 4) *at++ = "0123456789abcdef"[fraction >> 28];
  int exponent = biased ? biased - FLOAT_BIAS : 0;
  *at++ = 'p';
  *at++ = exponent < 0 ? '-' : '+';
  end_at(spell_unsigned(at, (uint32_t)(exponent < 0 ? -exponent : exponent)));
}

// As %f. A float times a million is exact in a double, and adding 2^52 rounds it to a whole number
// as printf does, to the even one at a tie.
HOT OUT_OF_LINE void sysy_fast_put_decimal(float number) {
  double magnitude = __builtin_fabs(number);
  if (!(magnitude < 0x1p32) || !has_room()) {
    sysy_fast_put_format("%f", sysy_printable(number));
    return;
  }
  uint64_t millionths = (uint64_t)(int64_t)(magnitude * 1e6 + 0x1p52) - (UINT64_C(1) << 52);
  char *at = spell_unsigned(spell_sign(bits_of(number) >> 31), (uint32_t)(millionths / 1000000));
  *at++ = '.';
  end_at(spell_last_digits(at, eight_digits((uint32_t)(millionths % 1000000)), 6));
}

// ---- Arrays.

#define PUT_ARRAY(put, count, array)                                                               \
  do {                                                                                             \
    sysy_fast_put_int(count);                                                                      \
    sysy_fast_put_char(':');                                                                       \
    for (int i = 0; i < (count); i++) {                                                            \
      sysy_fast_put_char(' ');                                                                     \
      put((array)[i]);                                                                             \
    }                                                                                              \
    sysy_fast_put_char('\n');                                                                      \
  } while (false)

HOT void sysy_fast_put_int_array(int count, const int *array) {
  PUT_ARRAY(sysy_fast_put_int, count, array);
}

HOT void sysy_fast_put_float_array(int count, const float *array) {
  PUT_ARRAY(sysy_fast_put_float, count, array);
}

HOT void sysy_fast_put_decimal_array(int count, const float *array) {
  PUT_ARRAY(sysy_fast_put_decimal, count, array);
}
