// Vectors double when full. The old copy stays in the arena, which at most doubles the cost.
#include "support/vector.h"

#include <string.h>

// A table that is given its size at once is mostly asked for a little more soon after.
enum { FIRST_CAPACITY = 4, SPARE_DIVISOR = 16 };

void *vector_grow(Arena *arena, const void *items, uint32_t *capacity, size_t item_size,
                  uint32_t needed) {
  uint32_t count = *capacity;
  if (count > UINT32_MAX / 2 || needed > UINT32_MAX / 2) out_of_memory();
  *capacity = count ? count * 2 : FIRST_CAPACITY;
  if (*capacity < needed) *capacity = needed + needed / SPARE_DIVISOR;
  void *larger = arena_allocate(arena, *capacity * item_size);
  return count ? memcpy(larger, items, count * item_size) : larger;
}
