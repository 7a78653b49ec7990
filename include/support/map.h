// Hash maps from addresses (or other nonzero words) to pointers, for side tables.
//
// A map cannot be iterated, so the order of addresses can never leak into the compiler's output.
#ifndef SYSYC_SUPPORT_MAP_H
#define SYSYC_SUPPORT_MAP_H

#include "support/arena.h"

#include <stdint.h>

// Start one as `Map map = {.arena = arena}`.
typedef struct {
  Arena *arena;
  struct MapEntry *entries;
  uint32_t count, capacity;
} Map;

// Null for a key that was never put. Putting null removes the key.
void *map_get(const Map *map, const void *key);
void map_put(Map *map, const void *key, const void *value);

// The same for maps to numbers, where a missing key reads as 0.
static inline intptr_t map_get_number(const Map *map, const void *key) {
  return (intptr_t)map_get(map, key);
}
static inline void map_put_number(Map *map, const void *key, intptr_t number) {
  map_put(map, key, (const void *)number); // NOLINT(performance-no-int-to-ptr)
}

// Stirs one more word into a hash.
static inline uint64_t hash_combine(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 32);
}

// Makes a hash usable as a key. The map's value then heads the list of things with that hash.
static inline const void *map_key_of_hash(uint64_t hash) {
  return (const void *)(uintptr_t)(hash | 1); // NOLINT(performance-no-int-to-ptr)
}

#endif
