// Spellings: pieces of text that know their length, and can be copied eight bytes at a time.
#ifndef SYSYC_SUPPORT_SPELLING_H
#define SYSYC_SUPPORT_SPELLING_H

#include "support/interner.h"

// The text ends in a NUL, and can be read on to a multiple of eight bytes, as all text in an arena
// can.
typedef struct {
  const char *text;
  uint32_t length;
} Spelling;

// An initialiser, from a string literal.
#define SPELLING(text) {text "\0\0\0\0\0\0\0", sizeof(text) - 1}

static inline Spelling spelling_of_name(const Name *name) {
  return (Spelling){name->text, name->length};
}

#endif
