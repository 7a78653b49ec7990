// Open addressing with linear probing, kept at most half full.
#include "support/map.h"

typedef struct MapEntry {
  const void *key, *value;
} MapEntry;

enum { FIRST_CAPACITY = 16 };

static MapEntry *find(const Map *map, const void *key) {
  uint32_t mask = map->capacity - 1;
  uint32_t slot = (uint32_t)hash_combine(0, (uintptr_t)key) & mask;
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
  return map->count ? (void *)find(map, key)->value : NULL;
}

void map_put(Map *map, const void *key, const void *value) {
  if (map->count >= map->capacity / 2) grow(map);
  MapEntry *entry = find(map, key);
  map->count += !entry->key;
  *entry = (MapEntry){key, value};
}
