// The library in its plainest form. --emit=c quotes those paragraphs of this file that a program
// needs, so each defines one name, and uses only names from above it.
#define REDIRECTS_STREAMS
#include "streams.h"

#if __STDC_HOSTED__
SysyStreams sysy_streams;
#endif

// ---- Reading. What was printed is shown first, so that a prompt comes before its answer even
// through a pipe.

int sysy_scan_result = 1;

void sysy_scan(const char *format, void *result) {
  fflush(0);
  sysy_scan_result = scanf(format, result);
}

int sysy_get_char(void) {
  fflush(0);
  return getchar();
}

int sysy_get_int(void) {
  int number = 0;
  sysy_scan("%d", &number);
  return number;
}

int sysy_get_int_line(void) {
  int number = sysy_get_int(), code = 0;
  while (code != '\n' && code >= 0) code = getchar();
  return number;
}

float sysy_get_float(void) {
  float number = 0;
  sysy_scan("%f", &number);
  return number;
}

int sysy_get_int_array(int *array) {
  int count = sysy_get_int();
  for (int i = 0; i < count; i++) array[i] = sysy_get_int();
  return count;
}

int sysy_get_float_array(float *array) {
  int count = sysy_get_int();
  for (int i = 0; i < count; i++) array[i] = sysy_get_float();
  return count;
}

unsigned char sysy_get_byte(void) {
  return (unsigned char)sysy_get_char();
}

// ---- Reading by lines.

int sysy_parse_line(int (*next)(void)) {
  int code = next();
  while (code == ' ' || code == '\t' || code == '\v' || code == '\f') code = next();
  int is_blank = code == '\n', is_negative = code == '-';
  if (is_negative || code == '+') code = next();
  sysy_scan_result = code < 0 ? code : is_blank || (code >= '0' && code <= '9');
  unsigned magnitude = 0;
  for (; code >= '0' && code <= '9'; code = next()) magnitude = magnitude * 10 + (code - '0');
  while (code != '\n' && code >= 0) code = next();
  return (int)(is_negative ? -magnitude : magnitude);
}

void sysy_keep_line(int (*next)(void), unsigned char *buffer, int size) {
  int kept = 0;
  for (int code; (code = next()) != '\n' && code >= 0;)
    if (kept + 1 < size) buffer[kept++] = (unsigned char)code;
  if (kept + 1 < size) buffer[kept++] = '\n';
  if (size > 0) buffer[kept] = 0;
}

int sysy_next_in_line(void) {
  int code = getchar();
  if (code != '\r') return code;
  (void)!scanf("%*1[\n]"); // takes an LF, and leaves anything else
  return '\n';
}

int sysy_get_line_as_int(void) {
  fflush(0);
  return sysy_parse_line(sysy_next_in_line);
}

void sysy_get_string(void *buffer, int size) {
  fflush(0);
  sysy_keep_line(sysy_next_in_line, buffer, size);
}

// ---- Printing.

void sysy_put_int(int number) {
  printf("%d", number);
}

void sysy_put_char(int code) {
  putchar(code);
}

void sysy_put_byte(unsigned char byte) {
  putchar(byte);
}

void sysy_put_string(const void *text) {
  printf("%s", (const char *)text);
}

double sysy_printable(float number) {
  union {
    unsigned long long bits;
    double value;
  } positive_nan = {0x7FF8ULL << 48};
  return number == number ? number : positive_nan.value;
}

void sysy_put_float(float number) {
  printf("%a", sysy_printable(number));
}

void sysy_put_decimal(float number) {
  printf("%f", sysy_printable(number));
}

void sysy_put_int_array(int count, const int *array) {
  printf("%d:", count);
  for (int i = 0; i < count; i++) printf(" %d", array[i]);
  putchar('\n');
}

void sysy_put_float_array(int count, const float *array) {
  printf("%d:", count);
  for (int i = 0; i < count; i++) printf(" %a", sysy_printable(array[i]));
  putchar('\n');
}

void sysy_put_decimal_array(int count, const float *array) {
  printf("%d:", count);
  for (int i = 0; i < count; i++) printf(" %f", sysy_printable(array[i]));
  putchar('\n');
}

void sysy_put_format(const char *format, ...) {
  Arguments arguments = {0};
  va_start(arguments.list, format);
  vprintf(format, LIST_OF(arguments));
  va_end(arguments.list);
}
