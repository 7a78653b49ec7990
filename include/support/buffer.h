// Output buffers: text that grows at its end.
//
// The common appends are inline and avoid printf, which is several times slower.
#ifndef SYSYC_SUPPORT_BUFFER_H
#define SYSYC_SUPPORT_BUFFER_H

#include "support/decimal.h"
#include "support/spelling.h"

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

// Most are short, and one word is copied much faster than a few bytes are.
static inline void buffer_spelling(Buffer *buffer, Spelling spelling) {
  buffer_reserve(buffer, spelling.length + sizeof(uint64_t));
  char *end = buffer->bytes + buffer->length;
  buffer->length += spelling.length;
  if (spelling.length <= sizeof(uint64_t))
    memcpy(end, spelling.text, sizeof(uint64_t));
  else
    memcpy(end, spelling.text, spelling.length);
}

static inline void buffer_integer(Buffer *buffer, int64_t number) {
  buffer_reserve(buffer, DECIMAL_ROOM);
  char *start = buffer->bytes;
  buffer->length = (size_t)(spell_integer(start + buffer->length, number) - start);
}

// Appends the text as far as its end or the first `stop`, and returns the rest. It goes in runs of
// a fixed length, so that no byte needs a test for room.
static inline const char *buffer_until(Buffer *buffer, const char *text, char stop) {
  enum { RUN = 16 };
  while (*text && *text != stop) {
    buffer_reserve(buffer, RUN);
    char *end = buffer->bytes + buffer->length;
    size_t count = 0;
#pragma GCC unroll 16
    for (; count < RUN; count++) {
      char byte = text[count];
      if (!byte || byte == stop) break;
      end[count] = byte;
    }
    buffer->length += count;
    text += count;
  }
  return text;
}

void buffer_insert(Buffer *buffer, size_t position, const Buffer *text);
[[gnu::format(printf, 2, 3)]]
void buffer_format(Buffer *buffer, const char *format, ...);

// The contents as a C string, valid until the next append.
const char *buffer_text(Buffer *buffer);

#endif
