// Reading from -O1: numbers are parsed straight from a buffer of our own. Whatever is out of the
// ordinary is handed to fscanf, so the results and what stays unread are those of plain.c.
#include "libc.h"

enum { FIRST_INPUT_SIZE = 64 << 10 };

typedef enum { INPUT_UNOPENED, INPUT_OPEN, INPUT_ENDED, INPUT_SHARED } InputState;

// The unread bytes. A NUL follows them, which ends every loop over digits or blanks.
static char no_input[1];
static char *unread = no_input, *unread_end = no_input;
static char *input_buffer;
static size_t input_size;
static InputState input_state;

// ---- The buffer.

// The buffer grows only for a word that fills it.
static bool make_room_to_read(void) {
  size_t kept = (size_t)(unread_end - unread);
  if (kept) memmove(input_buffer, unread, kept);
  char *grown = input_buffer;
  if (kept == input_size) {
    size_t size = kept ? 2 * kept : FIRST_INPUT_SIZE;
    grown = realloc(input_buffer, size + 1);
    if (!grown) return false;
    input_size = size;
  }
  unread = input_buffer = grown;
  unread_end = grown + kept;
  return true;
}

// Tells whether more bytes have arrived. It never waits for more than one.
OUT_OF_LINE static bool read_more(void) {
  if (input_state >= INPUT_ENDED) return false;
  if ((input_state == INPUT_UNOPENED && sysy_shares_streams()) || !make_room_to_read()) {
    input_state = input_buffer ? INPUT_ENDED : INPUT_SHARED;
    return false;
  }
  sysy_finish_output(); // a prompt comes before its answer
  ptrdiff_t count = read(STDIN_FILENO, unread_end, input_size - (size_t)(unread_end - unread));
  if (count > 0) unread_end += count;
  *unread_end = '\0';
  input_state = count > 0 ? INPUT_OPEN : INPUT_ENDED;
  return count > 0;
}

// For a number whose end has arrived, or never will.
OUT_OF_LINE static void scan_with_libc(const char *format, void *result) {
  if (input_state == INPUT_SHARED) {
    sysy_finish_output();
    sysy_scan(format, result);
    return;
  }
  sysy_scan_result = EOF;
  FILE *rest = unread < unread_end ? fmemopen(unread, (size_t)(unread_end - unread), "r") : NULL;
  if (!rest) return;
  sysy_scan_result = fscanf(rest, format, result);
  unread += ftell(rest);
  fclose(rest);
}

static unsigned digit_of(char byte) {
  return (unsigned char)byte - (unsigned)'0';
}

static bool is_blank(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static char *skip_blanks(void) {
  char *at = unread;
  while (is_blank(*at)) at++;
  return unread = at;
}

HOT OUT_OF_LINE int sysy_fast_get_char(void) {
  if (unread < unread_end || read_more()) return (unsigned char)*unread++;
  if (input_state != INPUT_SHARED) return EOF;
  sysy_finish_output();
  return sysy_get_char();
}

HOT unsigned char sysy_fast_get_byte(void) {
  return (unsigned char)sysy_fast_get_char();
}

// ---- Lines.

HOT static int fast_next_in_line(void) {
  if (unread == unread_end && !read_more()) {
    if (input_state != INPUT_SHARED) return EOF;
    sysy_finish_output();
    return sysy_next_in_line();
  }
  int code = (unsigned char)*unread++;
  if (code != '\r') return code;
  if ((unread < unread_end || read_more()) && *unread == '\n') unread++;
  return '\n';
}

// A line that is no more than a number is taken at once.
HOT OUT_OF_LINE int sysy_fast_get_line_as_int(void) {
  bool is_negative = *unread == '-';
  char *first = unread + is_negative, *at = first;
  unsigned magnitude = 0;
  for (; digit_of(*at) < 10; at++) magnitude = magnitude * 10 + digit_of(*at);
  char *end = at + (*at == '\r');
  if (at == first || *end != '\n') return sysy_parse_line(fast_next_in_line);
  unread = end + 1;
  return (int)(is_negative ? -magnitude : magnitude);
}

HOT void sysy_fast_get_string(void *buffer, int size) {
  sysy_keep_line(fast_next_in_line, buffer, size);
}

// ---- Ints.

// scanf reads a long and keeps its low bits, so up to this many digits it wraps as we do.
enum { MOST_INT_DIGITS = sizeof(long) == 8 ? 18 : 9 };

HOT OUT_OF_LINE int sysy_fast_get_int(void) {
  for (;;) {
    char *at = skip_blanks();
    bool is_negative = *at == '-';
    at += is_negative || *at == '+';
    const char *first = at;
    unsigned magnitude = 0;
    for (; digit_of(*at) < 10; at++) magnitude = magnitude * 10 + digit_of(*at);
    if (at < unread_end && (size_t)(at - first - 1) < MOST_INT_DIGITS) {
      unread = at;
      return (int)(is_negative ? -magnitude : magnitude);
    }
    if (at < unread_end || !read_more()) break;
  }
  int number = 0;
  scan_with_libc("%d", &number);
  return number;
}

HOT int sysy_fast_get_int_line(void) {
  int number = sysy_fast_get_int(), code = 0;
  while (code != '\n' && code != EOF) code = sysy_fast_get_char();
  return number;
}

// ---- Floats.
//
// A number is its digits times a power of 10, or of 2 if it is hexadecimal. That product is first
// taken in double precision, where it is wrong by a few units of the last place at most. Rounding
// it to a float then gives the right one, unless it lies that close to halfway between two floats.

enum {
  EXTRA_BITS = 52 - 23, // that a double has over a float
  DOUBLE_BIAS = 1023,
  MOST_ERROR = 16,
  MOST_DECIMAL_POWER = 63,
  MOST_BINARY_POWER = 255,
  MOST_WRITTEN_EXPONENT = 9999,
};

typedef struct {
  char *at;
  uint64_t digits;
  long power; // of the base
} Mantissa;

// Gives `base` or more for anything but a digit. Whether a hexadecimal one is a letter cannot be
// predicted, so they are looked up.
static unsigned digit_in_base(char byte, unsigned base) {
  // clang-format off
  static const unsigned char values_plus_one[256] = {
      ['0'] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
      ['A'] = 11, 12, 13, 14, 15, 16,
      ['a'] = 11, 12, 13, 14, 15, 16};
  // clang-format on
  return base == 10 ? digit_of(byte) : values_plus_one[(unsigned char)byte] - 1U;
}

// Digits that no longer fit are too small to matter.
__attribute__((always_inline)) static inline Mantissa read_mantissa(char *at, unsigned base) {
  const uint64_t full = INT64_MAX / base;
  uint64_t digits = 0;
  long power = 0;
  for (unsigned digit; (digit = digit_in_base(*at, base)) < base; at++) {
    if (digits < full)
      digits = digits * base + digit;
    else
      power++;
  }
  if (*at != '.') return (Mantissa){at, digits, power};
  for (unsigned digit; (digit = digit_in_base(*++at, base)) < base;) {
    if (digits >= full) continue;
    digits = digits * base + digit;
    power--;
  }
  return (Mantissa){at, digits, power};
}

// Adds what follows the letter, if that stands at `at`. Returns the end, or NULL for an odd one.
static char *read_exponent(char *at, char letter, long *power) {
  if ((*at | 0x20) != letter) return at;
  bool is_negative = *++at == '-';
  at += is_negative || *at == '+';
  if (digit_of(*at) >= 10) return NULL;
  long exponent = 0;
  for (; digit_of(*at) < 10; at++) {
    exponent = exponent * 10 + digit_of(*at);
    if (exponent > MOST_WRITTEN_EXPONENT) return NULL;
  }
  *power += is_negative ? -exponent : exponent;
  return at;
}

typedef union {
  double real;
  uint64_t bits;
} DoubleBits;

// Both give 0 for a power beyond any float.
static double times_power_of_ten(double digits, long power) {
  static const double ones[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
  static const double eights[] = {1e0, 1e8, 1e16, 1e24, 1e32, 1e40, 1e48, 1e56};
  unsigned long steps = power < 0 ? -power : power;
  if (steps > MOST_DECIMAL_POWER) return 0;
  double scale = ones[steps % 8] * eights[steps / 8];
  return power < 0 ? digits / scale : digits * scale;
}

static double times_power_of_two(double digits, long power) {
  if (power < -MOST_BINARY_POWER || power > MOST_BINARY_POWER) return 0;
  return digits * (DoubleBits){.bits = (uint64_t)(DOUBLE_BIAS + power) << 52}.real;
}

static bool rounds_safely(double number) {
  const uint64_t half = 1 << (EXTRA_BITS - 1);
  uint64_t extra = (DoubleBits){number}.bits % (2 * half);
  return extra - half + MOST_ERROR > 2 * MOST_ERROR && number >= 0x1p-126 && number < 0x1p127;
}

// Returns the number's end, or NULL if it is one for libc.
static char *parse_float(char *at, float *result) {
  bool is_negative = *at == '-';
  at += is_negative || *at == '+';
  bool is_hexadecimal = at[0] == '0' && (at[1] | 0x20) == 'x';
  if (is_hexadecimal) at += 2;
  Mantissa mantissa = is_hexadecimal ? read_mantissa(at, 16) : read_mantissa(at, 10);
  if (mantissa.at - at <= (*at == '.')) return NULL;

  long power = is_hexadecimal ? 4 * mantissa.power : mantissa.power;
  at = read_exponent(mantissa.at, is_hexadecimal ? 'p' : 'e', &power);
  double digits = (double)(int64_t)mantissa.digits;
  double number =
      is_hexadecimal ? times_power_of_two(digits, power) : times_power_of_ten(digits, power);
  if (mantissa.digits && !rounds_safely(number)) return NULL;
  *result = (float)(is_negative ? -number : number);
  return at;
}

// Whether something that cannot be part of a float has arrived after it.
static bool has_whole_word(void) {
  const char *at = unread;
  while (digit_of(*at) < 10 || ((unsigned char)*at | 0x20U) - 'a' < 26 ||
         (*at && strchr("+-._()", *at)))
    at++;
  return at < unread_end;
}

HOT OUT_OF_LINE float sysy_fast_get_float(void) {
  do {
    float number;
    char *end = parse_float(skip_blanks(), &number);
    if (end && end < unread_end) {
      unread = end;
      return number;
    }
  } while (!has_whole_word() && read_more());
  float number = 0;
  scan_with_libc("%f", &number);
  return number;
}

// ---- Arrays. One fault for each huge page that they fill takes the place of 512.

static int read_count(const void *array) {
  int count = sysy_fast_get_int();
  if (count > 0)
    sysy_advise_huge_pages((uintptr_t)array, (uintptr_t)array + (size_t)count * sizeof(int));
  return count;
}

HOT int sysy_fast_get_int_array(int *array) {
  int count = read_count(array);
  for (int i = 0; i < count; i++) array[i] = sysy_fast_get_int();
  return count;
}

HOT int sysy_fast_get_float_array(float *array) {
  int count = read_count(array);
  for (int i = 0; i < count; i++) array[i] = sysy_fast_get_float();
  return count;
}
