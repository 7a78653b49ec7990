// Checks on the arrays that the library reads and fills. The library knows nothing of extents, so a
// loop beside the call visits each element that the call touches.
#include "irgen/checks.h"

typedef struct {
  Loop loop;
  Inst *counter, *index;
} Walk;

static Walk begin_walk(Lowering *lowering) {
  Builder *builder = &lowering->builder;
  const Name *name = ir_name(lowering->module, "check.index");
  Inst *counter = build_alloca(builder, ir_new_variable(lowering->module, name, &ir_int));
  build_store(builder, counter, build_int(builder, 0));
  Loop loop = begin_loop(lowering, ROLE_WHILE);
  loop.start.construct->flags |= IS_MADE_UP;
  return (Walk){loop, counter, build_load(builder, counter)};
}

static void end_walk(Lowering *lowering, Walk *walk) {
  Builder *builder = &lowering->builder;
  build_store(builder, walk->counter, build_with_constant(builder, OP_ADD, walk->index, 1));
  end_loop(lowering, &walk->loop);
}

// ---- Arrays of numbers.

// Checks the first `count` elements, and reads each from the input if it is written.
static void visit_elements(Lowering *lowering, Reference array, Inst *count, Access access) {
  Builder *builder = &lowering->builder;
  Walk walk = begin_walk(lowering);
  test_loop(lowering, &walk.loop, build_binary(builder, OP_LT, walk.index, count));
  Inst *element = checked_element(lowering, array, walk.index, access);
  if (access == ACCESS_WRITE) {
    Builtin get = element->type->element == &ir_float ? BUILTIN_GET_FLOAT : BUILTIN_GET_INT;
    build_store(builder, element, call_builtin(lowering, get, nullptr, 0));
  }
  end_walk(lowering, &walk);
}

static Inst *checked_get_array(Lowering *lowering, const Expr *call) {
  Reference array = lower_array_argument(lowering, call->call->arguments.items[0]);
  at(lowering, call->offset);
  Inst *count = call_builtin(lowering, BUILTIN_GET_INT, nullptr, 0);
  visit_elements(lowering, array, count, ACCESS_WRITE);
  return count;
}

static Inst *checked_put_array(Lowering *lowering, const Expr *call, Builtin builtin) {
  Inst *count = lower_value(lowering, call->call->arguments.items[0]);
  Reference array = lower_array_argument(lowering, call->call->arguments.items[1]);
  at(lowering, call->offset);
  visit_elements(lowering, array, count, ACCESS_READ);
  return call_builtin(lowering, builtin, (Inst *[]){count, array.address}, 2);
}

// ---- Strings.

// Checks the characters and the zero after them, and returns their number.
static Inst *visit_string(Lowering *lowering, Reference string, Access access) {
  Builder *builder = &lowering->builder;
  Walk walk = begin_walk(lowering);
  Inst *character = build_load(builder, checked_element(lowering, string, walk.index, access));
  test_loop(lowering, &walk.loop, build_with_constant(builder, OP_NE, character, 0));
  end_walk(lowering, &walk);
  return build_load(builder, walk.counter);
}

// A size beyond the array is a fault only if the line is that long. So the library is told of no
// more room than there is, and the line was too long if its LF has not arrived.
static Inst *checked_get_string(Lowering *lowering, const Expr *call) {
  Reference string = lower_array_argument(lowering, call->call->arguments.items[0]);
  Inst *size = lower_value(lowering, call->call->arguments.items[1]);
  Builder *builder = at(lowering, call->offset);
  Inst *zero = build_int(builder, 0), *writes = build_binary(builder, OP_GT, size, zero);
  Label end = begin_if(lowering, writes, ROLE_PLAIN);
  checked_element(lowering, string, zero, ACCESS_WRITE);
  end_if(lowering, &end);

  Inst *room = build_binary(builder, OP_SUB, string.extent.size, string.extent.position);
  Inst *is_short = build_binary(builder, OP_LT, room, build_widened(builder, size));
  Inst *limit = build_select(builder, is_short, build_narrowed(builder, room), size);
  Inst *result = call_builtin(lowering, BUILTIN_GET_STRING, (Inst *[]){string.address, limit}, 2);

  end = begin_if(lowering, writes, ROLE_PLAIN);
  Inst *length = visit_string(lowering, string, ACCESS_WRITE);
  Inst *is_empty = build_binary(builder, OP_EQ, length, zero);
  Inst *last =
      build_select(builder, is_empty, zero, build_with_constant(builder, OP_SUB, length, 1));
  Inst *ending = build_load(builder, build_offset(builder, string.address, last));
  Inst *is_cut = build_and(builder, is_short, build_with_constant(builder, OP_NE, ending, '\n'));
  checked_element(lowering, string, build_select(builder, is_cut, limit, zero), ACCESS_WRITE);
  end_if(lowering, &end);
  return result;
}

static Inst *checked_put_string(Lowering *lowering, const Expr *call) {
  Reference string = lower_array_argument(lowering, call->call->arguments.items[0]);
  at(lowering, call->offset);
  visit_string(lowering, string, ACCESS_READ);
  return call_builtin(lowering, BUILTIN_PUT_STRING, &string.address, 1);
}

Inst *lower_printed_string(Lowering *lowering, const Expr *argument) {
  Reference string = lower_array_argument(lowering, argument);
  VECTOR_PUSH(lowering->module->arena, lowering->checks->strings, string);
  return string.address;
}

void guard_printed_strings(Lowering *lowering) {
  VECTOR_EACH (Reference, string, lowering->checks->strings)
    visit_string(lowering, *string, ACCESS_READ);
  lowering->checks->strings.count = 0;
}

// ---- Any call.

Inst *checked_array_transfer(Lowering *lowering, const Expr *call) {
  Builtin builtin = call->call->callee->runtime->builtin;
  switch (builtin) {
  case BUILTIN_GET_INT_ARRAY:
  case BUILTIN_GET_FLOAT_ARRAY: return checked_get_array(lowering, call);
  case BUILTIN_PUT_INT_ARRAY:
  case BUILTIN_PUT_FLOAT_ARRAY: return checked_put_array(lowering, call, builtin);
  case BUILTIN_GET_STRING: return checked_get_string(lowering, call);
  case BUILTIN_PUT_STRING: return checked_put_string(lowering, call);
  default: return nullptr;
  }
}
