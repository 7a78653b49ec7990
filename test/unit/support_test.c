// Arenas, vectors, maps, buffers, the interner and the constant evaluator.
#include "support/arithmetic.h"
#include "support/buffer.h"
#include "support/interner.h"
#include "support/map.h"
#include "support/vector.h"

#include "unit.h"

#include <math.h>

enum { MANY = 100000 };

static void arena_gives_aligned_zeros_even_after_a_reset(void **state) {
  Arena *arena = *state;
  for (int round = 0; round < 2; round++) {
    for (size_t size = 1; size < 4 << 20; size = size * 3 + 1) {
      char *memory = arena_allocate(arena, size);
      assert_int_equal((uintptr_t)memory % ARENA_ALIGNMENT, 0);
      assert_true(memory[0] == 0 && memcmp(memory, memory + 1, size - 1) == 0);
      memset(memory, 1, size);
    }
    arena_reset(arena);
  }
}

static void arena_with_a_lender_keeps_apart_from_it(void **state) {
  Arena *lender = *state, borrower = {.lender = lender};
  char *before = memset(arena_allocate(lender, 100), 1, 100);
  void *borrowed = &borrower;
  arena_gives_aligned_zeros_even_after_a_reset(&borrowed);
  arena_free(&borrower);
  const char *after = arena_allocate(lender, MANY);
  assert_true(before[0] == 1 && memcmp(before, before + 1, 99) == 0);
  assert_true(after[0] == 0 && memcmp(after, after + 1, MANY - 1) == 0);
}

static void vector_covers_ids_with_zeros(void **state) {
  VECTOR(uint32_t) table = {};
  for (uint32_t id = 0; id < MANY; id = id * 3 + 1) {
    VECTOR_COVER(*state, table, id + 1);
    assert_int_equal(table.items[id], 0);
    assert_int_equal(table.items[id / 3], id / 3);
    table.items[id] = id;
  }
}

static void vector_keeps_its_items_as_it_grows(void **state) {
  VECTOR(int) numbers = {};
  for (int i = 0; i < MANY; i++) VECTOR_PUSH(*state, numbers, i);
  int expected = 0;
  VECTOR_EACH (int, number, numbers) assert_int_equal(*number, expected++);
  assert_int_equal(expected, MANY);
  assert_int_equal(VECTOR_POP(numbers), MANY - 1);
}

static void map_finds_what_was_put_last(void **state) {
  Map map = {.arena = *state};
  const char *keys = arena_allocate(*state, MANY + 1);
  assert_null(map_get(&map, keys));
  for (int i = 0; i < MANY; i++) map_put_number(&map, keys + i, 1);
  for (int i = 0; i < MANY; i++) map_put_number(&map, keys + i, i);
  for (int i = 0; i < MANY; i++) assert_int_equal(map_get_number(&map, keys + i), i);
  assert_int_equal(map.count, MANY - 1); // putting 0 removed the first key
  assert_null(map_get(&map, keys + MANY));
}

static void buffer_writes_the_extreme_integers(void **state) {
  (void)state;
  Buffer buffer = {};
  assert_string_equal(buffer_text(&buffer), "");
  buffer_integer(&buffer, INT64_MIN);
  buffer_format(&buffer, " %s ", "and");
  buffer_integer(&buffer, 0);
  assert_string_equal(buffer_text(&buffer), "-9223372036854775808 and 0");
  buffer_free(&buffer);
}

static void expect_spelled_as_by_printf(int64_t number) {
  Buffer ours = {}, theirs = {};
  buffer_integer(&ours, number);
  buffer_format(&theirs, "%lld", (long long)number);
  assert_string_equal(buffer_text(&ours), buffer_text(&theirs));
  buffer_free(&ours);
  buffer_free(&theirs);
}

static void buffer_writes_integers_of_every_length(void **state) {
  (void)state;
  for (int64_t group = 0; group < 1000; group++) expect_spelled_as_by_printf(group * 1001);
  for (int64_t power = 1; power <= INT64_MAX / 10; power *= 10)
    for (int64_t near = -1; near <= 1; near++) {
      expect_spelled_as_by_printf(power * 10 + near);
      expect_spelled_as_by_printf(-power * 10 + near);
    }
}

// The lengths lie on both sides of seven bytes, where the kind of key changes.
static void interner_gives_one_name_for_each_spelling(void **state) {
  Interner interner = {.arena = *state};
  for (int round = 0; round < 2; round++)
    for (int i = 0; i < MANY; i++) {
      const char *text = arena_format(*state, "%.*s%d", i % 20, "abcdefghijklmnopqrst", i);
      const Name *name = intern(&interner, text, strlen(text));
      assert_int_equal(name->id, i);
      assert_string_equal(name->text, text);
    }
  assert_ptr_equal(intern(&interner, "0 and more", 1), intern(&interner, "0", 1));
}

static void integers_wrap_and_undefined_results_are_refused(void **state) {
  (void)state;
  int64_t result;
  assert_true(evaluate_integers(ARITH_ADD, 32, INT32_MAX, 1, &result) && result == INT32_MIN);
  assert_true(evaluate_integers(ARITH_MUL, 32, 65536, 65536, &result) && result == 0);
  assert_true(evaluate_integers(ARITH_DIV, 32, -7, 2, &result) && result == -3);
  assert_true(evaluate_integers(ARITH_REM, 32, -7, 2, &result) && result == -1);
  assert_false(evaluate_integers(ARITH_DIV, 32, 1, 0, &result));
  assert_false(evaluate_integers(ARITH_REM, 32, INT32_MIN, -1, &result));
  assert_false(evaluate_integers(ARITH_SHL, 32, 1, 32, &result));
}

static void floats_round_to_single_at_each_step(void **state) {
  (void)state;
  assert_int_equal(bits_of_float(evaluate_floats(ARITH_ADD, 0x1p24F, 1)), bits_of_float(0x1p24F));
  assert_true(evaluate_floats(ARITH_NE, NAN, NAN) == 1);
  int32_t integer;
  assert_true(float_to_int(-0x1p31F, &integer) && integer == INT32_MIN);
  assert_true(float_to_int(-1.9F, &integer) && integer == -1);
  assert_false(float_to_int(0x1p31F, &integer));
  assert_false(float_to_int(NAN, &integer));
}

int main() {
  const struct CMUnitTest tests[] = {
      ARENA_TEST(arena_gives_aligned_zeros_even_after_a_reset),
      ARENA_TEST(arena_with_a_lender_keeps_apart_from_it),
      ARENA_TEST(vector_covers_ids_with_zeros),
      ARENA_TEST(vector_keeps_its_items_as_it_grows),
      ARENA_TEST(map_finds_what_was_put_last),
      ARENA_TEST(buffer_writes_the_extreme_integers),
      ARENA_TEST(buffer_writes_integers_of_every_length),
      ARENA_TEST(interner_gives_one_name_for_each_spelling),
      ARENA_TEST(integers_wrap_and_undefined_results_are_refused),
      ARENA_TEST(floats_round_to_single_at_each_step),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
