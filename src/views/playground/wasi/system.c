// support/system.h and support/process.h for WASI, as far as the playground calls them. There is
// memory, and there are no other programs and no signals.
#include "support/system.h"
#include "support/process.h"

#include <errno.h>
#include <unistd.h>

// ---- Memory. It can only grow, and new pages hold zeros that cost nothing until they are used.

enum { WASM_PAGE_SIZE = 64 << 10 };

// Memory that was given back. Arenas ask for the same few sizes again and again.
typedef struct Spare {
  struct Spare *next;
  size_t size;
} Spare;

static Spare *spares;

void *map_zeros(size_t size) {
  for (Spare **link = &spares; *link; link = &(*link)->next) {
    Spare *spare = *link;
    if (spare->size != size) continue;
    *link = spare->next;
    return memset(spare, 0, size);
  }
  size_t first_page = __builtin_wasm_memory_grow(0, size / WASM_PAGE_SIZE + 1);
  if (first_page == SIZE_MAX) return nullptr;
  return (void *)(first_page * WASM_PAGE_SIZE); // NOLINT(performance-no-int-to-ptr)
}

void unmap_zeros(void *memory, size_t size) {
  Spare *spare = memory;
  *spare = (Spare){spares, size};
  spares = spare;
}

void prefer_huge_pages(void *, size_t) {}

// ---- What cannot be done.

static int refuse() {
  errno = ENOSYS;
  return -1;
}

static void *refuse_pointer() {
  refuse();
  return nullptr;
}

int execv(const char *, char *const[]) {
  return refuse();
}

int fchmod(int, mode_t) {
  return refuse();
}

char *mkdtemp(char *) {
  return refuse_pointer();
}

char *realpath(const char *restrict, char *restrict) {
  return refuse_pointer();
}

bool swap_files(const char *, const char *) {
  return refuse() == 0;
}

bool claim_space(int, size_t) {
  return true;
}

const char *find_program(Arena *, const char *) {
  return nullptr;
}

int run_filter(const char *const *, const Buffer *, Buffer *) {
  return refuse();
}

bool read_all(int, Buffer *, size_t) {
  return refuse() == 0;
}

bool write_all(int, const char *, size_t) {
  return refuse() == 0;
}

sigset_t hold_signals() {
  return 0;
}

void release_signals(const sigset_t *) {}
