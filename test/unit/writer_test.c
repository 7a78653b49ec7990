// The opcodes that only the optimiser makes: each test builds a main that prints what they compute,
// writes it as LLVM text, and runs that with every lli that is installed.
#include "codegen/llvm.h"
#include "ir/build.h"
#include "ir/runtime.h"
#include "ir/verify.h"
#include "support/process.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { LANES = 4, TABLE_LENGTH = 8 };

typedef struct {
  Arena arena;
  Interner names;
  Module *module;
  Builder builder;
  Inst *table; // int* to 10, 11, ..., 17
  const IrType *ints;
} Fixture;

static void enter(Fixture *fixture, Region *region) {
  fixture->builder = (Builder){.module = fixture->module, .region = region};
}

static void start_main(Fixture *fixture) {
  Module *module = fixture->module;
  Variable *table = ir_new_global(module, ir_name(module, "table"),
                                  ir_array_type(&module->types, &ir_int, TABLE_LENGTH));
  for (uint32_t i = 0; i < TABLE_LENGTH; i++)
    VECTOR_PUSH(module->arena, table->initial, (InitialValue){i, 10 + (int32_t)i});
  module->main = ir_new_function(module, "main", &ir_int);
  enter(fixture, &module->main->body);
  fixture->table = build_first_scalar(&fixture->builder, table->address);
}

static int set_up(void **state) {
  Fixture *fixture = *state = calloc(1, sizeof(Fixture));
  fixture->names.arena = &fixture->arena;
  fixture->module = ir_new_module(&fixture->arena, &fixture->names);
  fixture->ints = ir_vector_type(&fixture->module->types, &ir_int, LANES);
  return 0;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  arena_free(&fixture->arena);
  free(fixture);
  return 0;
}

static void call(Fixture *fixture, const char *name, Inst *const *arguments, uint32_t count) {
  const IrType *types[4];
  for (uint32_t i = 0; i < count; i++) types[i] = arguments[i]->type;
  Function *callee = ir_external(fixture->module, name, &ir_void, types, count, EFFECT_ALL);
  build_call(&fixture->builder, callee, arguments, count);
}

// An int, or each lane of a vector of them, followed by a space.
static void print(Fixture *fixture, Inst *value) {
  Builder *builder = &fixture->builder;
  if (value->type->kind != IR_VECTOR) {
    call(fixture, "putint", &value, 1);
    call(fixture, "putch", (Inst *[]){build_int(builder, ' ')}, 1);
    return;
  }
  for (uint32_t lane = 0; lane < value->type->length; lane++)
    print(fixture,
          build_inst(builder, OP_EXTRACT, &ir_int, (Inst *[]){value, build_int(builder, lane)}, 2));
}

// Also checks that the text holds `part`.
static void expect_output(Fixture *fixture, const char *expected, const char *part) {
  build_return(&fixture->builder, build_int(&fixture->builder, 0));
  assert_null(ir_verify(fixture->module));
  Buffer text = {};
  write_llvm(fixture->module, &(LlvmSettings){.dialect = dialects, .is_optimised = true}, &text);
  assert_non_null(strstr(buffer_text(&text), part));

  static const char *const names[] = {"lli", "lli-19", "lli-22"};
  for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
    const char *lli = find_program(&fixture->arena, names[i]);
    if (i > 0 && !lli) continue;
    assert_non_null(lli);
    Buffer output = {};
    assert_int_equal(run_filter((const char *[]){lli, nullptr}, &text, &output), 0);
    assert_string_equal(buffer_text(&output), expected);
    buffer_free(&output);
  }
  buffer_free(&text);
}

static Inst *lane_numbers(Fixture *fixture) {
  return ir_new_inst(fixture->module, OP_LANE_NUMBERS, fixture->ints, 0);
}

static void counts_bits_and_takes_extremes(void **state) {
  Fixture *fixture = *state;
  Builder *builder = &fixture->builder;
  start_main(fixture);
  Inst *ten = build_load(builder, fixture->table);
  print(fixture, build_unary(builder, OP_LEADING_ZEROS, ten));
  print(fixture, build_unary(builder, OP_LEADING_ZEROS, build_int(builder, 0)));
  print(fixture, build_unary(builder, OP_COUNT_ONES, build_unary(builder, OP_FREEZE, ten)));
  print(fixture, build_with_constant(builder, OP_MIN, ten, -3));
  print(fixture, build_with_constant(builder, OP_MAX, lane_numbers(fixture), 2));
  expect_output(fixture, "28 32 2 -3 2 2 2 3 ", "@llvm.smax.v4i32");
}

static void moves_lanes(void **state) {
  Fixture *fixture = *state;
  Builder *builder = &fixture->builder;
  start_main(fixture);
  Inst *loaded = build_inst(builder, OP_LOAD, fixture->ints, &fixture->table, 1);
  Inst *sevens = build_inst(builder, OP_SPLAT, fixture->ints, (Inst *[]){build_int(builder, 7)}, 1);
  Inst *mixed = build_inst(builder, OP_SHUFFLE, fixture->ints, (Inst *[]){loaded, sevens}, 2);
  mixed->lanes = (const int[]){3, 4, 0, 1};
  mixed = build_inst(builder, OP_INSERT, fixture->ints,
                     (Inst *[]){mixed, build_int(builder, -1), build_int(builder, 3)}, 3);
  print(fixture, mixed);
  static const Opcode combines[] = {OP_ADD, OP_MUL, OP_MIN, OP_MAX, OP_AND, OP_OR, OP_XOR};
  for (size_t i = 0; i < ARRAY_LENGTH(combines); i++) {
    Inst *reduced = build_inst(builder, OP_REDUCE, &ir_int, &mixed, 1);
    reduced->combine = combines[i];
    print(fixture, reduced);
  }
  expect_output(fixture, "13 7 10 -1 29 -910 -1 13 0 -1 -1 ", "shufflevector");
}

static void masked_lanes_touch_no_memory(void **state) {
  Fixture *fixture = *state;
  Builder *builder = &fixture->builder;
  start_main(fixture);
  Inst *lanes = lane_numbers(fixture), *table = fixture->table;
  Inst *mask = build_with_constant(builder, OP_LT, lanes, 2);
  print(fixture, build_inst(builder, OP_MASKED_LOAD, fixture->ints, (Inst *[]){table, mask}, 2));
  Inst *indices = build_with_constant(builder, OP_MUL, lanes, 5);
  print(fixture,
        build_inst(builder, OP_GATHER, fixture->ints, (Inst *[]){table, indices, mask}, 3));
  build_inst(builder, OP_MASKED_STORE, &ir_void, (Inst *[]){table, indices, mask}, 3)->alias_class =
      1;
  Inst *stored = build_inst(builder, OP_LOAD, fixture->ints, &table, 1);
  stored->alias_class = 1;
  print(fixture, stored);
  expect_output(fixture, "10 11 0 0 10 15 0 0 0 5 12 13 ", "!tbaa");
}

// The sum of the indices from `first` up to `limit`.
static Inst *build_sum(Fixture *fixture, Inst *first, Inst *limit) {
  Builder *builder = &fixture->builder;
  Module *module = fixture->module;
  Inst *loop = build_for(builder, first, limit);
  loop->flags |= IS_COLD;
  ir_add_operand(module, loop, build_int(builder, 0));
  Inst *sum = ir_add_param(module, loop, &ir_int);
  enter(fixture, ir_body(loop));
  sum = build_binary(builder, OP_ADD, sum, loop->construct->params.items[0]);
  build_repeat(builder, loop, &sum, 1);
  enter(fixture, loop->region);
  return ir_add_result(module, loop, &ir_int);
}

static void counted_loops_may_have_no_rounds(void **state) {
  Fixture *fixture = *state;
  start_main(fixture);
  Inst *ten = build_load(&fixture->builder, fixture->table);
  print(fixture, build_sum(fixture, build_int(&fixture->builder, 3), ten));
  print(fixture, build_sum(fixture, ten, ten));
  expect_output(fixture, "42 0 ", "llvm.loop.unroll.disable");
}

static void two_empty_arms_keep_their_values_apart(void **state) {
  Fixture *fixture = *state;
  Builder *builder = &fixture->builder;
  start_main(fixture);
  for (int bound = 10; bound <= 11; bound++) {
    Inst *condition =
        build_with_constant(builder, OP_LT, build_load(builder, fixture->table), bound);
    Inst *branch = build_if(builder, condition, ROLE_PLAIN);
    EACH_REGION (arm, branch) {
      enter(fixture, arm);
      build_exit(builder, branch, (Inst *[]){build_int(builder, arm == ir_body(branch) ? 1 : 2)},
                 1);
    }
    enter(fixture, branch->region);
    print(fixture, ir_add_result(fixture->module, branch, &ir_int));
  }
  expect_output(fixture, "2 1 ", "phi i32");
}

static void parallel_loops_add_atomically(void **state) {
  Fixture *fixture = *state;
  Builder *builder = &fixture->builder;
  Module *module = fixture->module;
  Variable *total = ir_new_global(module, ir_name(module, "total"), &ir_int);
  Function *body = ir_new_function(module, "main.loop", &ir_void);
  Inst *from = ir_add_function_param(module, body, &ir_int);
  Inst *to = ir_add_function_param(module, body, &ir_int);
  enter(fixture, &body->body);
  Inst *operands[] = {total->address, build_sum(fixture, from, to)};
  build_inst(builder, OP_ATOMIC, &ir_void, operands, 2)->combine = OP_ADD;
  build_return(builder, nullptr);

  start_main(fixture);
  const IrType *bytes = ir_pointer_type(&module->types, &ir_byte);
  Inst *address = ir_new_inst(module, OP_FUNCTION, bytes, 0);
  address->callee = body;
  call(fixture, RUNTIME_HUGE_PAGES,
       (Inst *[]){build_convert(builder, OP_BITCAST, fixture->table, bytes),
                  ir_integer_constant(module, &ir_long, sizeof(int32_t) * TABLE_LENGTH)},
       2);
  call(
      fixture, RUNTIME_PARALLEL_FOR,
      (Inst *[]){address, build_int(builder, -10), build_int(builder, 1001), build_int(builder, 7)},
      4);
  print(fixture, build_load(builder, total->address));
  expect_output(fixture, "500445 ", "atomicrmw add");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main() {
  const struct CMUnitTest tests[] = {
      TEST(counts_bits_and_takes_extremes),         TEST(moves_lanes),
      TEST(masked_lanes_touch_no_memory),           TEST(counted_loops_may_have_no_rounds),
      TEST(two_empty_arms_keep_their_values_apart), TEST(parallel_loops_add_atomically),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
