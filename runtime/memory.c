// Memory that is not part of the module: for far globals, and for what passes can do without.
#include "libc.h"

enum {
  MARGIN = 4 << 20,
  GUARD = 64 << 10, // a whole number of any system's pages
};

int sysy_one = 1;

// Saturates where a pointer has 32 bits.
static size_t as_size(uint64_t bytes) {
  return bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

OUT_OF_LINE void sysy_stop_for_memory(void) {
  perror("no memory for the program's big arrays");
  _Exit(1);
}

void *sysy_far_memory(uint64_t bytes) {
  void *memory = calloc(as_size(bytes), 1);
  if (!memory) sysy_stop_for_memory();
  return memory;
}

void sysy_clear(void *to, uint64_t bytes) {
  memset(to, 0, (size_t)bytes);
}

void sysy_copy(void *to, const void *from, uint64_t bytes) {
  memcpy(to, from, (size_t)bytes);
}

// Advises on every huge page that the range touches: an array is used most at its start. The kernel
// passes over any part of them that is not mapped.
void sysy_huge_pages(void *start, uint64_t bytes) {
  uintptr_t from = (uintptr_t)start;
  sysy_advise_huge_pages(from - from % SYSY_HUGE_PAGE, from + (size_t)bytes + SYSY_HUGE_PAGE - 1);
}

static void *try_to_map(size_t size) {
  void *memory =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

// What is mapped from now on may lie just below the big stack, which must then not grow into it.
static void guard_stack(void) {
  if (sysy_stack_bottom)
    mprotect(sysy_stack_bottom + -(uintptr_t)sysy_stack_bottom % GUARD, GUARD, PROT_NONE);
}

OUT_OF_LINE void *sysy_hold_margin(void) {
  guard_stack();
  return try_to_map(MARGIN);
}

void sysy_release_margin(void *margin) {
  munmap(margin, MARGIN);
}

void *sysy_spare_memory(uint64_t bytes) {
  void *margin = sysy_hold_margin();
  if (!margin) return NULL;
  void *memory = try_to_map(as_size(bytes));
  sysy_release_margin(margin);
  return memory;
}
