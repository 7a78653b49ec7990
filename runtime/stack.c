// A big stack for a program that recurses or has big locals, by means that every system has.
//
// The stack is a block from malloc, of which only the pages in use take memory. To get there we
// declare an array that is as long as the way from here to the block's end, and never touch it: the
// stack pointer steps over it, and the next call lands in the block.
//
// ISO C has no guard pages. Nothing is mapped below the block until memory.c does so, and that
// sets one first.
#include "libc.h"

enum {
  MEGABYTE = 1 << 20,
  ROOM_FOR_LIBC = MEGABYTE,
  SMALL_FRAMES = 2 * MEGABYTE, // which may take their chance on the ordinary stack
};

char *sysy_stack_bottom;

// Each `volatile` keeps an optimiser from removing the step, or inlining the program above it.
int sysy_call_on_big_stack(int (*body)(void)) {
  static int (*volatile call)(void);
  call = body;
  void *volatile held = malloc(ROOM_FOR_LIBC);
  size_t size = sysy_frame_bytes + sysy_spare_stack_bytes;
  char *block;
  while (!(block = malloc(size)) && size >= sysy_frame_bytes + 2 * MEGABYTE) size -= MEGABYTE;
  free(held);
  if (!block && sysy_frame_bytes > SMALL_FRAMES) sysy_stop_for_memory();

  sysy_stack_bottom = block;
  char way[block ? (uintptr_t)&held - (uintptr_t)(block + size) : 1];
  held = way;
  return call();
}
