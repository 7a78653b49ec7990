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

// Most pieces of text are a few bytes, which two overlapping moves copy sooner than a call would.
static inline void copy_bytes(char *to, const char *from, size_t length) {
  if (length > 16 || __builtin_constant_p(length)) {
    memcpy(to, from, length);
  } else if (length >= 8) {
    memcpy(to, from, 8);
    memcpy(to + length - 8, from + length - 8, 8);
  } else if (length >= 4) {
    memcpy(to, from, 4);
    memcpy(to + length - 4, from + length - 4, 4);
  } else if (length) {
    to[0] = from[0];
    to[length / 2] = from[length / 2];
    to[length - 1] = from[length - 1];
  }
}

static inline void buffer_bytes(Buffer *buffer, const char *bytes, size_t length) {
  if (length >= buffer->capacity - buffer->length) buffer_grow(buffer, length);
  char *end = buffer->bytes + buffer->length;
  buffer->length += length;
  copy_bytes(end, bytes, length);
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
