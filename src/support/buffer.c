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
  prefer_huge_pages(buffer->bytes, capacity);
}

void buffer_free(Buffer *buffer) {
  free(buffer->bytes);
  *buffer = (Buffer){0};
}

void buffer_integer(Buffer *buffer, int64_t number) {
  if (buffer->capacity - buffer->length <= LONGEST_INTEGER) buffer_grow(buffer, LONGEST_INTEGER);
  char *first = buffer->bytes + buffer->length;
  if (number < 0) *first++ = '-';
  uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
  char *end = first + 1;
  for (uint64_t power = 10; power <= magnitude; power *= 10) end++;
  buffer->length = (size_t)(end - buffer->bytes);
  for (; magnitude >= 100; magnitude /= 100) {
    unsigned pair = (unsigned)(magnitude % 100);
    *--end = (char)('0' + pair % 10);
    *--end = (char)('0' + pair / 10);
  }
  end[-1] = (char)('0' + magnitude % 10);
  if (magnitude >= 10) *first = (char)('0' + magnitude / 10);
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
