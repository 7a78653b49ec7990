// Output buffers double when full, and always keep one spare byte for a NUL.
#include "support/buffer.h"

#include "support/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 256, LONGEST_INTEGER = 20 };

void buffer_grow(Buffer *buffer, size_t extra) {
  size_t capacity = buffer->capacity ? buffer->capacity : FIRST_CAPACITY;
  while (capacity <= buffer->length + extra) capacity *= 2;
  if (capacity == buffer->capacity) return;
  buffer->bytes = realloc(buffer->bytes, capacity);
  if (!buffer->bytes) out_of_memory();
  buffer->capacity = capacity;
}

void buffer_free(Buffer *buffer) {
  free(buffer->bytes);
  *buffer = (Buffer){0};
}

void buffer_integer(Buffer *buffer, int64_t number) {
  char digits[LONGEST_INTEGER];
  char *end = digits + LONGEST_INTEGER, *first = end;
  uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
  do {
    *--first = (char)('0' + magnitude % 10);
    magnitude /= 10;
  } while (magnitude);
  if (number < 0) *--first = '-';
  buffer_bytes(buffer, first, (size_t)(end - first));
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  buffer_grow(buffer, length);
  va_start(arguments, format);
  vsnprintf(buffer->bytes + buffer->length, length + 1, format, arguments);
  va_end(arguments);
  buffer->length += length;
}

const char *buffer_text(Buffer *buffer) {
  buffer_grow(buffer, 0);
  buffer->bytes[buffer->length] = '\0';
  return buffer->bytes;
}
