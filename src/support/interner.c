// Open addressing with linear probing. A slot keeps its name's key, so that probing and growing
// need not touch the names themselves.
#include "support/interner.h"

#include "support/map.h"

#include <string.h>

typedef struct InternerSlot {
  uint64_t key;
  const Name *name;
} InternerSlot;

enum { FIRST_CAPACITY = 256, GROWTH = 4, BLOCK_SIZE = 2048 };
static constexpr uint64_t LONG_NAME_BIT = UINT64_C(1) << 63;

// A name of up to seven bytes, which most are, is its own key, and needs no other comparison.
// A longer name's key is a hash with the top bit set. Either ends in the name's last byte.
static uint64_t key_of(const char *text, uint32_t length) {
  uint64_t key = length;
  if (length < sizeof key) {
    for (uint32_t i = 0; i < length; i++) key = key << 8 | (unsigned char)text[i];
    return key;
  }
  uint64_t word;
  for (uint32_t i = 0; i + sizeof word < length; i += sizeof word) {
    memcpy(&word, text + i, sizeof word);
    key = hash_combine(key, word);
  }
  word = 0;
  memcpy(&word, text + length - sizeof word, sizeof word - 1);
  key = hash_combine(key, word);
  return LONG_NAME_BIT | key << 8 | (unsigned char)text[length - 1];
}

// A program with very many names numbers them, and v120 to v129 then share their cache lines.
static uint32_t home_of(const Interner *interner, uint64_t key) {
  return (hash_combine(0, key >> 8) + (key & UINT8_MAX)) & (interner->capacity - 1);
}

static void grow(Interner *interner) {
  Interner old = *interner;
  interner->capacity = old.capacity ? old.capacity * GROWTH : FIRST_CAPACITY;
  interner->slots = ARENA_ARRAY(interner->arena, InternerSlot, interner->capacity);
  uint32_t mask = interner->capacity - 1;
  for (uint32_t i = 0; i < old.capacity; i++) {
    if (!old.slots[i].name) continue;
    uint32_t index = home_of(interner, old.slots[i].key);
    while (interner->slots[index].name) index = (index + 1) & mask;
    interner->slots[index] = old.slots[i];
  }
}

// Every stage comes back to the names, so they lie together and not among the nodes of the tree.
static Name *allocate_name(Interner *interner, uint32_t length) {
  size_t size = arena_aligned(sizeof(Name) + length + 1);
  if (size > interner->spare_size) {
    interner->spare_size = size > BLOCK_SIZE ? size : BLOCK_SIZE;
    interner->spare = arena_allocate(interner->arena, interner->spare_size);
  }
  Name *name = (Name *)interner->spare;
  interner->spare += size;
  interner->spare_size -= size;
  return name;
}

static const Name *add_name(Interner *interner, InternerSlot *slot, uint64_t key, const char *text,
                            uint32_t length) {
  Name *name = allocate_name(interner, length);
  name->id = interner->count++;
  name->length = length;
  memcpy(name->text, text, length);
  *slot = (InternerSlot){key, name};
  return name;
}

const Name *intern(Interner *interner, const char *text, uint32_t length) {
  if (interner->count >= interner->capacity / 2) grow(interner);
  uint64_t key = key_of(text, length);
  for (uint32_t index = home_of(interner, key);; index = (index + 1) & (interner->capacity - 1)) {
    InternerSlot *slot = &interner->slots[index];
    if (!slot->name) return add_name(interner, slot, key, text, length);
    if (slot->key != key) continue;
    if (!(key & LONG_NAME_BIT) ||
        (slot->name->length == length && memcmp(slot->name->text, text, length) == 0))
      return slot->name;
  }
}
