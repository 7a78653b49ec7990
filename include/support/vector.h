// Growable arrays that live in an arena. A vector that is all zeros is empty.
//
//   VECTOR(int) primes = {0};
//   VECTOR_PUSH(arena, primes, 2);
//   VECTOR_EACH (int, prime, primes) total += *prime;
#ifndef SYSYC_SUPPORT_VECTOR_H
#define SYSYC_SUPPORT_VECTOR_H

#include "support/arena.h"

#include <stdint.h>

#define VECTOR(Type)                                                                               \
  struct {                                                                                         \
    Type *items;                                                                                   \
    uint32_t count, capacity;                                                                      \
  }

// Returns a copy with room for at least `needed` items, and raises *capacity to match.
void *vector_grow(Arena *arena, const void *items, uint32_t *capacity, size_t item_size,
                  uint32_t needed);

// `vector` is evaluated more than once, and evaluating the item must not push onto it.
#define VECTOR_PUSH(arena, vector, ...)                                                            \
  do {                                                                                             \
    if ((vector).count == (vector).capacity)                                                       \
      (vector).items =                                                                             \
          vector_grow((arena), (vector).items, &(vector).capacity, sizeof *(vector).items, 1);     \
    (vector).items[(vector).count] = (__VA_ARGS__);                                                \
    (vector).count++;                                                                              \
  } while (0)

// For a vector that is a table by ids: makes sure that it has so many items. New ones are zeros.
#define VECTOR_COVER(arena, vector, needed)                                                        \
  do {                                                                                             \
    if ((needed) <= (vector).count) break;                                                         \
    (vector).items =                                                                               \
        vector_grow((arena), (vector).items, &(vector).capacity, sizeof *(vector).items, needed);  \
    (vector).count = (vector).capacity;                                                            \
  } while (0)

#define VECTOR_LAST(vector) ((vector).items[(vector).count - 1])
#define VECTOR_POP(vector) ((vector).items[--(vector).count])

// Points `item` at each element in turn. The vector must not grow meanwhile.
#define VECTOR_EACH(Type, item, vector)                                                            \
  for (Type *item = (vector).items; (item) && (item) < (vector).items + (vector).count; (item)++)

#define ARRAY_LENGTH(array) (sizeof(array) / sizeof *(array))

#endif
