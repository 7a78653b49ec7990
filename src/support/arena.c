// Arenas take their memory in chunks of growing size, so a small compile touches few pages
// and a large one makes few system calls.
#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct ArenaChunk {
  struct ArenaChunk *older;
  size_t size, used;
  char bytes[];
} ArenaChunk;

enum {
  FIRST_CHUNK_SIZE = 256 << 10,
  LARGEST_CHUNK_SIZE = 32 << 20,
  // Page faults are most of the cost of fresh memory; one huge page saves 511 of them.
  HUGE_PAGE_SIZE = 2 << 20,
};

// The fuzzer's build gives each allocation a block of its own, whose ends AddressSanitizer watches.
#ifdef ARENA_ALLOCATES_SINGLY
static const bool allocates_singly = true;
#else
static const bool allocates_singly = false;
#endif

void out_of_memory(void) {
  fputs("sysyc: error: out of memory\n", stderr);
  exit(1);
}

void prefer_huge_pages(void *memory, size_t size) {
  if (size < HUGE_PAGE_SIZE) return;
  size_t into_page = (uintptr_t)memory % (size_t)getpagesize();
  madvise((char *)memory - into_page, into_page + size, MADV_HUGEPAGE);
}

static ArenaChunk *new_chunk(const Arena *arena, size_t size) {
  // The second chunk is one huge page.
  size_t chunk_size = arena->newest ? arena->newest->size * 8 : FIRST_CHUNK_SIZE;
  if (chunk_size > LARGEST_CHUNK_SIZE) chunk_size = LARGEST_CHUNK_SIZE;
  if (size > SIZE_MAX / 2) out_of_memory();
  if (allocates_singly || chunk_size < size + sizeof(ArenaChunk))
    chunk_size = size + sizeof(ArenaChunk);

  ArenaChunk *chunk = allocates_singly ? calloc(1, chunk_size)
                                       : mmap(NULL, chunk_size, PROT_READ | PROT_WRITE,
                                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (!chunk || chunk == MAP_FAILED) out_of_memory();
  prefer_huge_pages(chunk, chunk_size);
  chunk->size = chunk_size;
  return chunk;
}

static void free_chunks(ArenaChunk *chunk) {
  while (chunk) {
    ArenaChunk *older = chunk->older;
    if (allocates_singly)
      free(chunk);
    else
      munmap(chunk, chunk->size);
    chunk = older;
  }
}

void arena_add_chunk(Arena *arena, size_t size) {
  if (arena->newest) arena->newest->used = (size_t)(arena->next - arena->newest->bytes);
  ArenaChunk **spare = &arena->spare;
  while (*spare && (*spare)->size - sizeof(ArenaChunk) < size) spare = &(*spare)->older;
  ArenaChunk *chunk = *spare ? *spare : new_chunk(arena, size);
  *spare = chunk->older;
  chunk->older = arena->newest;
  arena->newest = chunk;
  arena->next = chunk->bytes;
  arena->end = (char *)chunk + chunk->size;
}

char *arena_copy_text(Arena *arena, const char *text, size_t length) {
  return memcpy(arena_allocate(arena, length + 1), text, length);
}

char *arena_format_list(Arena *arena, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
  va_end(again);
  char *text = arena_allocate(arena, size);
  vsnprintf(text, size, format, arguments);
  return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_format_list(arena, format, arguments);
  va_end(arguments);
  return text;
}

void arena_reset(Arena *arena) {
  if (allocates_singly) arena_free(arena);
  if (arena->newest) arena->newest->used = (size_t)(arena->next - arena->newest->bytes);
  while (arena->newest) {
    ArenaChunk *chunk = arena->newest;
    memset(chunk->bytes, 0, chunk->used);
    arena->newest = chunk->older;
    chunk->older = arena->spare;
    arena->spare = chunk;
  }
  arena->next = arena->end = NULL;
}

void arena_free(Arena *arena) {
  free_chunks(arena->newest);
  free_chunks(arena->spare);
  *arena = (Arena){0};
}
