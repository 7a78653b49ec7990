// Output buffers double when full, and always keep one spare byte for a NUL.
#include "support/buffer.h"

#include "support/system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 256, LARGEST_IN_SMALL_PAGES = 256 << 10 };

// realloc would start the text in the middle of a huge page, and so in small ones.
static char *move_to_huge_pages(const Buffer *buffer, size_t capacity) {
  char *bytes = aligned_alloc(HUGE_PAGE_SIZE, capacity);
  if (!bytes) return nullptr;
  prefer_huge_pages(bytes, capacity);
  if (buffer->length) memcpy(bytes, buffer->bytes, buffer->length);
  free(buffer->bytes);
  return bytes;
}

void buffer_grow(Buffer *buffer, size_t extra) {
  size_t capacity = buffer->capacity ? buffer->capacity : FIRST_CAPACITY;
  while (capacity <= buffer->length + extra) capacity *= 2;
  bool is_large = capacity > LARGEST_IN_SMALL_PAGES;
  if (is_large && capacity < HUGE_PAGE_SIZE) capacity = HUGE_PAGE_SIZE;
  buffer->bytes =
      is_large ? move_to_huge_pages(buffer, capacity) : realloc(buffer->bytes, capacity);
  if (!buffer->bytes) out_of_memory();
  buffer->capacity = capacity;
}

void buffer_insert(Buffer *buffer, size_t position, const Buffer *text) {
  if (!text->length) return;
  buffer_reserve(buffer, text->length);
  char *gap = buffer->bytes + position;
  memmove(gap + text->length, gap, buffer->length - position);
  memcpy(gap, text->bytes, text->length);
  buffer->length += text->length;
}

void buffer_free(Buffer *buffer) {
  free(buffer->bytes);
  *buffer = (Buffer){};
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t length = (size_t)vsnprintf(nullptr, 0, format, arguments);
  va_end(arguments);
  buffer_reserve(buffer, length);
  va_start(arguments, format);
  vsnprintf(buffer->bytes + buffer->length, length + 1, format, arguments);
  va_end(arguments);
  buffer->length += length;
}

const char *buffer_text(Buffer *buffer) {
  buffer_reserve(buffer, 0);
  buffer->bytes[buffer->length] = '\0';
  return buffer->bytes;
}
