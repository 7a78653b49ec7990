// Open addressing with linear probing, kept at most half full.
#include "support/map.h"

typedef struct MapEntry {
  const void *key, *value;
} MapEntry;

enum { FIRST_CAPACITY = 16 };

static uint32_t home_of(const Map *map, const void *key) {
  return (uint32_t)hash_combine(0, (uintptr_t)key) & (map->capacity - 1);
}

static MapEntry *find(const Map *map, const void *key) {
  uint32_t mask = map->capacity - 1;
  uint32_t slot = home_of(map, key);
  while (map->entries[slot].key && map->entries[slot].key != key) slot = (slot + 1) & mask;
  return &map->entries[slot];
}

static void grow(Map *map) {
  Map old = *map;
  map->capacity = old.capacity ? old.capacity * 4 : FIRST_CAPACITY;
  map->entries = ARENA_ARRAY(map->arena, MapEntry, map->capacity);
  for (uint32_t i = 0; i < old.capacity; i++)
    if (old.entries[i].key) *find(map, old.entries[i].key) = old.entries[i];
}

void *map_get(const Map *map, const void *key) {
  return map->count ? (void *)find(map, key)->value : nullptr;
}

// Later entries of the same run move up, so that a search for them never meets a hole.
static void remove_entry(Map *map, MapEntry *entry) {
  uint32_t mask = map->capacity - 1, hole = (uint32_t)(entry - map->entries);
  for (uint32_t slot = (hole + 1) & mask; map->entries[slot].key; slot = (slot + 1) & mask) {
    if (((slot - home_of(map, map->entries[slot].key)) & mask) < ((slot - hole) & mask)) continue;
    map->entries[hole] = map->entries[slot];
    hole = slot;
  }
  map->entries[hole] = (MapEntry){};
  map->count--;
}

void map_put(Map *map, const void *key, const void *value) {
  if (!value) {
    if (map_get(map, key)) remove_entry(map, find(map, key));
    return;
  }
  if (map->count >= map->capacity / 2) grow(map);
  MapEntry *entry = find(map, key);
  map->count += !entry->key;
  *entry = (MapEntry){key, value};
}
