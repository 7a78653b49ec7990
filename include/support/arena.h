// Arenas: memory that is handed out piece by piece and given back all at once.
//
// A compiler builds many small objects that die together, so nothing here is freed alone.
// Allocation never fails: when memory runs out, the process says so and exits with status 1.
#ifndef SYSYC_SUPPORT_ARENA_H
#define SYSYC_SUPPORT_ARENA_H

#include <stddef.h>
#include <stdint.h>

// An arena that is all zeros is empty and ready for use.
typedef struct Arena {
  char *next, *end;
  struct ArenaChunk *newest, *spare;
  // If set, it lends the first, small chunks while it has room, and keeps them to its own end. A
  // short-lived arena then starts in pages that are there already.
  struct Arena *lender;
} Arena;

enum {
  ARENA_ALIGNMENT = 8,
  // Page faults are most of the cost of fresh memory; one huge page costs about forty of them.
  HUGE_PAGE_SIZE = 2 << 20,
};

[[noreturn]] void out_of_memory();

// A hint that about so many bytes will be allocated, for which small pages may not be worth using.
void arena_expect(Arena *arena, size_t size);

static inline size_t arena_aligned(size_t size) {
  return (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
}

// What is left of the newest chunk.
static inline size_t arena_room(const Arena *arena) {
  return (uintptr_t)arena->end - (uintptr_t)arena->next;
}

// The slow half of arena_allocate.
void arena_add_chunk(Arena *arena, size_t size);

// Returns `size` bytes of zeros.
static inline void *arena_allocate(Arena *arena, size_t size) {
  size = arena_aligned(size);
  if (size >= arena_room(arena)) arena_add_chunk(arena, size);
  void *memory = arena->next;
  arena->next += size;
  return memory;
}

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate((arena), sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate((arena), sizeof(Type) * (count)))

// For a walk that meets objects in about the order in which they were allocated, but not so exactly
// that the processor sees it: asks for the two cache lines that lie one page further on.
static inline void arena_look_ahead(const void *object) {
  const char *ahead = (const char *)((uintptr_t)object + 4096); // NOLINT(performance-no-int-to-ptr)
  __builtin_prefetch(ahead);
  __builtin_prefetch(ahead + 64);
}

// Copies `length` bytes and ends them with a NUL.
char *arena_copy_text(Arena *arena, const char *text, size_t length);
[[gnu::format(printf, 2, 3)]]
char *arena_format(Arena *arena, const char *format, ...);

// Both forget every allocation. A reset keeps the memory, so that the next use starts warm.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#endif
