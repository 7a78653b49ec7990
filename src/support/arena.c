// Arenas take their memory in chunks of growing size, so a small compile touches few pages
// and a large one makes few system calls.
#include "support/arena.h"

#include "support/system.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ArenaChunk {
  struct ArenaChunk *older;
  size_t size;
  size_t used; // of a spare chunk: what must be cleared before it serves again
  bool is_borrowed;
  alignas(ARENA_ALIGNMENT) char bytes[];
} ArenaChunk;

// Either series of sizes comes to exactly one huge page.
enum {
  FIRST_BORROWED_SIZE = 32 << 10,
  FIRST_CHUNK_SIZE = 256 << 10,
  GROWTH = 8,
  LARGEST_CHUNK_SIZE = 32 << 20,
};

// The fuzzer's build gives each allocation a block of its own, whose ends AddressSanitizer watches.
#ifdef ARENA_ALLOCATES_SINGLY
static const bool allocates_singly = true;
#else
static const bool allocates_singly = false;
#endif

void out_of_memory() {
  fputs("sysyc: error: out of memory\n", stderr);
  exit(1);
}

static size_t next_chunk_size(const Arena *arena, size_t needed) {
  if (needed > SIZE_MAX / 2) out_of_memory();
  needed += sizeof(ArenaChunk);
  if (allocates_singly) return needed;
  size_t size = arena->lender ? FIRST_BORROWED_SIZE : FIRST_CHUNK_SIZE;
  while (size < LARGEST_CHUNK_SIZE &&
         (size < needed || (arena->newest && size <= arena->newest->size)))
    size *= GROWTH;
  if (size > LARGEST_CHUNK_SIZE) size = LARGEST_CHUNK_SIZE;
  // The kernel starts a mapping at a huge page if it is a whole number of them.
  return size >= needed ? size : (needed / HUGE_PAGE_SIZE + 1) * HUGE_PAGE_SIZE;
}

static ArenaChunk *new_chunk(const Arena *arena, size_t needed) {
  size_t size = next_chunk_size(arena, needed);
  bool borrows = arena->lender && size < HUGE_PAGE_SIZE && size < arena_room(arena->lender);
  ArenaChunk *chunk = borrows            ? arena_allocate(arena->lender, size)
                      : allocates_singly ? calloc(1, size)
                                         : map_zeros(size);
  if (!chunk) out_of_memory();
  prefer_huge_pages(chunk, size);
  chunk->size = size;
  chunk->is_borrowed = borrows;
  return chunk;
}

static void free_chunks(ArenaChunk *chunk) {
  while (chunk) {
    ArenaChunk *older = chunk->older;
    if (allocates_singly)
      free(chunk);
    else if (!chunk->is_borrowed)
      unmap_zeros(chunk, chunk->size);
    chunk = older;
  }
}

void arena_add_chunk(Arena *arena, size_t size) {
  if (arena->newest) arena->newest->used = (size_t)(arena->next - arena->newest->bytes);
  ArenaChunk **spare = &arena->spare;
  while (*spare && (*spare)->size - sizeof(ArenaChunk) < size) spare = &(*spare)->older;
  ArenaChunk *chunk = *spare ? *spare : new_chunk(arena, size);
  *spare = chunk->older;
  memset(chunk->bytes, 0, chunk->used);
  chunk->older = arena->newest;
  arena->newest = chunk;
  arena->next = chunk->bytes;
  arena->end = (char *)chunk + chunk->size;
}

void arena_expect(Arena *arena, size_t size) {
  bool is_in_small_pages = !arena->newest || arena->newest->size < HUGE_PAGE_SIZE;
  if (size > FIRST_CHUNK_SIZE && is_in_small_pages && !allocates_singly)
    arena_add_chunk(arena, FIRST_CHUNK_SIZE);
}

char *arena_copy_text(Arena *arena, const char *text, size_t length) {
  return memcpy(arena_allocate(arena, length + 1), text, length);
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = arena_allocate(arena, size);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

void arena_reset(Arena *arena) {
  if (allocates_singly) arena_free(arena);
  if (arena->newest) arena->newest->used = (size_t)(arena->next - arena->newest->bytes);
  while (arena->newest) {
    ArenaChunk *chunk = arena->newest;
    arena->newest = chunk->older;
    chunk->older = arena->spare;
    arena->spare = chunk;
  }
  arena->next = arena->end = nullptr;
}

void arena_free(Arena *arena) {
  free_chunks(arena->newest);
  free_chunks(arena->spare);
  *arena = (Arena){.lender = arena->lender};
}
