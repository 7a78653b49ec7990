// Interned names: each spelling is stored once, so names are equal when their addresses are, and
// a table about names is an array indexed by their ids.
#ifndef SYSYC_SUPPORT_INTERNER_H
#define SYSYC_SUPPORT_INTERNER_H

#include "support/arena.h"

#include <stdint.h>

typedef struct {
  uint32_t id; // counts from 0 in order of first appearance
  uint32_t length;
  char text[]; // ends in a NUL
} Name;

// Start one as `Interner interner = {.arena = arena}`.
typedef struct {
  Arena *arena;
  struct InternerSlot *slots;
  uint32_t count, capacity;
  char *spare; // where the next names go
  size_t spare_size;
} Interner;

const Name *intern(Interner *interner, const char *text, uint32_t length);

#endif
