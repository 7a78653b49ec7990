// Output buffers: text that grows at its end.
//
// Writing the output is a large part of a compile, so the common appends are inline and avoid
// printf, which is several times slower.
#ifndef SYSYC_SUPPORT_BUFFER_H
#define SYSYC_SUPPORT_BUFFER_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// A buffer that is all zeros is empty. The bytes do not end in a NUL; see buffer_text.
typedef struct {
  char *bytes;
  size_t length, capacity;
} Buffer;

// Makes room for `extra` more bytes.
void buffer_grow(Buffer *buffer, size_t extra);
void buffer_free(Buffer *buffer);

static inline void buffer_bytes(Buffer *buffer, const char *bytes, size_t length) {
  if (length >= buffer->capacity - buffer->length) buffer_grow(buffer, length);
  memcpy(buffer->bytes + buffer->length, bytes, length);
  buffer->length += length;
}
static inline void buffer_string(Buffer *buffer, const char *text) {
  buffer_bytes(buffer, text, strlen(text));
}
static inline void buffer_char(Buffer *buffer, char byte) {
  buffer_bytes(buffer, &byte, 1);
}
void buffer_integer(Buffer *buffer, int64_t number);
void buffer_format(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

// The contents as a C string, valid until the next append.
const char *buffer_text(Buffer *buffer);

#endif
