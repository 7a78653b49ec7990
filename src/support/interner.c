// Open addressing with linear probing. A slot keeps its name's hash, so that probing and growing
// need not touch the names themselves.
#include "support/interner.h"

#include "support/map.h"

#include <string.h>

typedef struct InternerSlot {
  uint64_t hash;
  const Name *name;
} InternerSlot;

enum { FIRST_CAPACITY = 256, GROWTH = 4 };

// Mixes once for every eight bytes: most names are shorter than that.
static uint64_t hash_text(const char *text, uint32_t length) {
  uint64_t hash = 0, word = 0;
  for (uint32_t i = 0; i < length; i++) {
    word = word << 8 | (unsigned char)text[i];
    if (i % sizeof word == sizeof word - 1) hash = hash_combine(hash, word);
  }
  return hash_combine(hash_combine(hash, word), length);
}

static void grow(Interner *interner) {
  Interner old = *interner;
  interner->capacity = old.capacity ? old.capacity * GROWTH : FIRST_CAPACITY;
  interner->slots = ARENA_ARRAY(interner->arena, InternerSlot, interner->capacity);
  uint32_t mask = interner->capacity - 1;
  for (uint32_t i = 0; i < old.capacity; i++) {
    if (!old.slots[i].name) continue;
    uint32_t index = old.slots[i].hash & mask;
    while (interner->slots[index].name) index = (index + 1) & mask;
    interner->slots[index] = old.slots[i];
  }
}

const Name *intern(Interner *interner, const char *text, uint32_t length) {
  if (interner->count >= interner->capacity / 2) grow(interner);
  uint64_t hash = hash_text(text, length);
  uint32_t mask = interner->capacity - 1, index = hash & mask;
  for (; interner->slots[index].name; index = (index + 1) & mask) {
    const InternerSlot *slot = &interner->slots[index];
    if (slot->hash == hash && slot->name->length == length &&
        memcmp(slot->name->text, text, length) == 0)
      return slot->name;
  }
  Name *name = arena_allocate(interner->arena, sizeof(Name) + length + 1);
  name->id = interner->count++;
  name->length = length;
  memcpy(name->text, text, length);
  interner->slots[index] = (InternerSlot){hash, name};
  return name;
}
