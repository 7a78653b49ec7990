// cmocka, with the headers that it needs before it, and tests whose state is a fresh arena.
#ifndef SYSYC_TEST_UNIT_H
#define SYSYC_TEST_UNIT_H

#include "support/arena.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

static inline int open_arena(void **state) {
  *state = calloc(1, sizeof(Arena));
  return *state == nullptr;
}

static inline int close_arena(void **state) {
  arena_free(*state);
  free(*state);
  return 0;
}

#define ARENA_TEST(test) cmocka_unit_test_setup_teardown(test, open_arena, close_arena)

#endif
