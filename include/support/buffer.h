// Output buffers: text that grows at its end.
//
// The common appends are inline and avoid printf, which is several times slower.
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

#endif
