// The IR's arithmetic: folding, ranges and polynomials, each against the constant evaluator; and
// the verifier.
#include "unit.h"

#include "analysis/ranges.h"
#include "ir/edit.h"
#include "ir/verify.h"

#include <string.h>

static const int32_t samples[] = {INT32_MIN, INT32_MIN + 1, -65537,   -8, -3, -1, 0, 1, 2, 7, 8, 31,
                                  65536,     INT32_MAX - 1, INT32_MAX};
static const Opcode operations[] = {
    OP_ADD, OP_SUB,  OP_MUL, OP_DIV, OP_REM, OP_UDIV, OP_UREM, OP_AND, OP_OR, OP_XOR, OP_SHL,
    OP_SHR, OP_USHR, OP_MIN, OP_MAX, OP_EQ,  OP_NE,   OP_LT,   OP_LE,  OP_GT, OP_GE,  OP_ULT};
enum { SAMPLES = ARRAY_LENGTH(samples), OPERATIONS = ARRAY_LENGTH(operations) };

typedef struct {
  Arena arena;
  Interner names;
  Builder builder;
  Inst *x, *y;
} Bench;

static void start_bench(Bench *bench) {
  *bench = (Bench){.names = {.arena = &bench->arena}};
  Module *module = ir_new_module(&bench->arena, &bench->names);
  Function *function = module->main = ir_new_function(module, "main", &ir_int);
  bench->builder = builder_at_end(module, &function->body);
  bench->x = ir_add_function_param(module, function, &ir_int);
  bench->y = ir_add_function_param(module, function, &ir_int);
}

// The value of an expression of constants and one param; false where it is undefined.
static bool evaluate(const Inst *value, int64_t x, int64_t *result) {
  *result = is_constant(value) ? value->integer : x;
  int64_t left, right;
  return !value->operand_count ||
         (evaluate(ir_operand(value, 0), x, &left) && evaluate(ir_operand(value, 1), x, &right) &&
          evaluate_integers(opcode_info[value->op].arithmetic,
                            ir_bit_width(ir_operand(value, 0)->type), left, right, result));
}

static void check_folding(Bench *bench, Opcode inner, int32_t a, Opcode outer, int32_t b) {
  Inst *values[2];
  for (int folds = 0; folds < 2; folds++) {
    bench->builder.folds = folds;
    values[folds] = build_with_constant(
        &bench->builder, outer, build_with_constant(&bench->builder, inner, bench->x, a), b);
  }
  for (int i = 0; i < SAMPLES; i++) {
    int64_t expected, actual;
    if (!evaluate(values[0], samples[i], &expected)) continue;
    assert_true(evaluate(values[1], samples[i], &actual));
    assert_int_equal(actual, expected);
  }
}

static void folding_keeps_every_value(void **state) {
  (void)state;
  Bench bench;
  start_bench(&bench);
  for (int inner = 0; !(opcode_info[operations[inner]].traits & IS_COMPARISON); inner++)
    for (int outer = 0; outer < OPERATIONS; outer++)
      for (int pair = 0; pair < SAMPLES * SAMPLES; pair++)
        check_folding(&bench, operations[inner], samples[pair / SAMPLES], operations[outer],
                      samples[pair % SAMPLES]);
  arena_free(&bench.arena);
}

static void check_range(Opcode op, int low_a, int high_a, int low_b, int high_b) {
  Range range = range_of_operation(op, range_between(samples[low_a], samples[high_a]),
                                   range_between(samples[low_b], samples[high_b]));
  for (int a = low_a; a <= high_a; a++) {
    for (int b = low_b; b <= high_b; b++) {
      int64_t value;
      if (!evaluate_integers(opcode_info[op].arithmetic, 32, samples[a], samples[b], &value))
        continue;
      assert_true(range.low <= value && value <= range.high);
      assert_int_equal((uint32_t)value & range.zeros, 0);
    }
  }
}

static void ranges_hold_every_result(void **state) {
  (void)state;
  for (int op = 0; op < OPERATIONS; op++)
    for (int a = 0; a < SAMPLES * SAMPLES; a++)
      for (int b = 0; b < SAMPLES * SAMPLES; b++)
        check_range(operations[op], a / SAMPLES, a % SAMPLES, b / SAMPLES, b % SAMPLES);
}

static void polynomials_see_through_spelling(void **state) {
  (void)state;
  Bench bench;
  start_bench(&bench);
  Builder *builder = &bench.builder;
  Inst *width = build_with_constant(builder, OP_ADD, bench.y, 1);
  Polynomial row = polynomial_of(build_binary(builder, OP_MUL, bench.x, width));
  Polynomial expanded =
      polynomial_of(build_binary(builder, OP_ADD, build_binary(builder, OP_MUL, bench.y, bench.x),
                                 build_with_constant(builder, OP_SUB, bench.x, 5)));
  int32_t distance;
  assert_true(polynomial_distance(&row, &expanded, &distance));
  assert_int_equal(distance, 5);

  Polynomial divisor = polynomial_of(width), x = polynomial_factor(bench.x), quotient, remainder;
  assert_true(polynomial_divide(&expanded, &divisor, &quotient, &remainder));
  assert_true(polynomials_are_equal(&quotient, &x));
  assert_true(polynomial_equals(&remainder, -5));
  arena_free(&bench.arena);
}

static void verifier_finds_a_value_out_of_scope(void **state) {
  (void)state;
  Bench bench;
  start_bench(&bench);
  Module *module = bench.builder.module;
  Inst *block = build_block(&bench.builder, ROLE_PLAIN);
  Builder inside = builder_at_end(module, ir_body(block));
  Inst *sum = build_binary(&inside, OP_ADD, bench.x, bench.y);
  build_exit(&inside, block, &sum, 1);
  Inst *end = build_return(&bench.builder, ir_add_result(module, block, &ir_int));
  assert_null(ir_verify(module));

  end->operands[0] = sum;
  assert_non_null(strstr(ir_verify(module), "not a value in scope"));
  end->operands[0] = build_bool(&inside, true);
  assert_non_null(strstr(ir_verify(module), "the types do not fit"));
  arena_free(&bench.arena);
}

static void verifier_refuses_a_bitcast_between_sizes(void **state) {
  (void)state;
  Bench bench;
  start_bench(&bench);
  Inst *cast = build_convert(&bench.builder, OP_BITCAST, bench.x, &ir_float);
  build_return(&bench.builder, bench.y);
  assert_null(ir_verify(bench.builder.module));
  cast->type = &ir_byte;
  assert_non_null(strstr(ir_verify(bench.builder.module), "the types do not fit"));
  arena_free(&bench.arena);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(folding_keeps_every_value),
      cmocka_unit_test(ranges_hold_every_result),
      cmocka_unit_test(polynomials_see_through_spelling),
      cmocka_unit_test(verifier_finds_a_value_out_of_scope),
      cmocka_unit_test(verifier_refuses_a_bitcast_between_sizes),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
