// Global variables and their initial values, in text that grows with the initialiser and not with
// the array.
//
// An array is written row by row, with `zeroinitializer` for empty rows. LLVM has no way to say
// "and zeros for the rest", so `int a[1000000] = {1, 2}` is instead a packed structure of runs,
// `<{ [2 x i32], [999998 x i32] }>`, that each use casts to the array's type.
//
// Code reaches a global by a 32-bit distance. The globals for which that leaves no room are "far":
// they are mapped before main starts, and only a pointer to each is a global of the module.
#include "codegen/debug.h"
#include "codegen/runtime.h"

enum {
  // An array is written whole if that takes at most so many items, plus so many for each value.
  ITEMS_ALWAYS_ALLOWED = 256,
  ITEMS_PER_VALUE = 4,
  MOST_NEAR_BYTES = 1920 << 20, // leaves 128 MB for code and the runtime
  SHORTEST_ZERO_RUN = 8,        // fewer zeros than this are shorter written out
};

// The initial values that are still to be written.
typedef struct {
  const InitialValue *next, *end;
} Values;

static uint64_t scalar_count(const IrType *type) {
  return type->size / ir_innermost_type(type)->size;
}

static bool has_value_below(const Values *values, uint64_t limit) {
  return values->next != values->end && values->next->index < limit;
}

static int32_t take_bits(Values *values, uint64_t index) {
  return has_value_below(values, index + 1) ? values->next++->bits : 0;
}

static void put_scalar(Buffer *out, const IrType *type, int32_t bits) {
  if (ir_is_floating(type))
    put_floating(out, float_of_bits((uint32_t)bits));
  else
    buffer_integer(out, bits);
}

static void put_scalars(Writer *writer, const IrType *scalar, uint64_t first, uint64_t limit,
                        Values *values) {
  Buffer *out = &writer->out;
  if (scalar == &ir_byte) {
    Buffer *bytes = &writer->scratch;
    for (uint64_t i = first; i < limit; i++) buffer_char(bytes, (char)take_bits(values, i));
    buffer_char(out, 'c');
    put_quoted(out, bytes->bytes, bytes->length);
    bytes->length = 0;
    return;
  }
  buffer_char(out, '[');
  for (uint64_t i = first; i < limit; i++) {
    if (i > first) buffer_string(out, ", ");
    put_type(out, scalar);
    buffer_char(out, ' ');
    put_scalar(out, scalar, take_bits(values, i));
  }
  buffer_char(out, ']');
}

// ---- Row by row.

static void put_rows(Writer *writer, const IrType *type, uint64_t first, Values *values) {
  Buffer *out = &writer->out;
  put_type(out, type);
  buffer_char(out, ' ');
  uint64_t count = scalar_count(type);
  if (type->kind != IR_ARRAY && type->kind != IR_VECTOR && type->kind != IR_POINTER) {
    put_scalar(out, type, take_bits(values, first));
  } else if (!has_value_below(values, first + count)) {
    buffer_string(out, "zeroinitializer");
  } else if (type->element->kind != IR_ARRAY) {
    put_scalars(writer, type->element, first, first + count, values);
  } else {
    for (uint64_t row = 0; row < type->length; row++) {
      buffer_string(out, row ? ", " : "[");
      put_rows(writer, type->element, first + row * (count / type->length), values);
    }
    buffer_char(out, ']');
  }
}

static bool suits_rows(const Variable *global) {
  uint64_t items = 0;
  for (const IrType *type = global->type; type->kind == IR_ARRAY; type = type->element) {
    uint64_t count = scalar_count(type), limit = 0;
    VECTOR_EACH (InitialValue, value, global->initial) {
      if (value->index < limit) continue;
      items += type->length; // one more row at this depth is not empty
      limit = (value->index / count + 1) * count;
    }
  }
  return items <= ITEMS_ALWAYS_ALLOWED + (uint64_t)ITEMS_PER_VALUE * global->initial.count;
}

// ---- Run by run.

// The end of the run of zeros, or of values with few zeros among them, that starts at `first`.
static uint64_t end_of_run(Values values, uint64_t first, uint64_t count) {
  if (!has_value_below(&values, first + 1))
    return values.next != values.end ? values.next->index : count;
  uint64_t limit = first;
  while (has_value_below(&values, limit + SHORTEST_ZERO_RUN)) limit = values.next++->index + 1;
  return limit;
}

static void put_runs(Writer *writer, const Variable *global, Values values, bool has_values) {
  const IrType *scalar = ir_innermost_type(global->type);
  uint64_t count = scalar_count(global->type);
  for (uint64_t first = 0, limit; first < count; first = limit) {
    limit = end_of_run(values, first, count);
    EMIT(writer, "$s[$d x $t]", first ? ", " : "<{ ", (int64_t)(limit - first), scalar);
    if (!has_values) {
      while (has_value_below(&values, limit)) values.next++;
    } else if (has_value_below(&values, limit)) {
      buffer_char(&writer->out, ' ');
      put_scalars(writer, scalar, first, limit, &values);
    } else {
      buffer_string(&writer->out, " zeroinitializer");
    }
  }
  buffer_string(&writer->out, " }>");
}

// ---- Far globals.

static void write_far_global(Writer *writer, const Variable *global, Spelling name) {
  const char *bare = name.text + 1;
  const IrType *type = global->type, *scalar = ir_innermost_type(type);
  EMIT(writer, "$n = internal global $t* null", name, type);
  map_put(&writer->far_globals, global, name.text);
  emit_to(writer, &writer->scratch, "%$s.far", bare);
  set_spelling(writer, global->address, keep_scratch(writer));

  need_piece(writer, "__sysy_far_memory");
  Buffer *code = &writer->start_code;
  emit_to(writer, code, "  %$s.bytes = call i8* @__sysy_far_memory(i64 $d)\n", bare,
          (int64_t)type->size);
  emit_to(writer, code, "  %$s.far = bitcast i8* %$s.bytes to $t*\n", bare, bare, type);
  emit_to(writer, code, "  store $o, $t** $n\n", global->address, type, name);
  emit_to(writer, code, "  %$s.scalars = bitcast i8* %$s.bytes to $t*\n", bare, bare, scalar);
  VECTOR_EACH (InitialValue, value, global->initial) {
    emit_to(writer, code, "  %$s.at.$u = getelementptr $t, $t* %$s.scalars, i64 $u\n  store $t ",
            bare, value->index, scalar, scalar, bare, value->index, scalar);
    put_scalar(code, scalar, value->bits);
    emit_to(writer, code, ", $t* %$s.at.$u\n", scalar, bare, value->index);
  }
}

void load_far_globals(Writer *writer, const Function *function) {
  if (!writer->far_globals.count) return;
  Map loaded = {.arena = &writer->function_arena};
  EACH_NESTED_INST (inst, &function->body) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      const Inst *address = ir_operand(inst, i);
      if (address->op != OP_GLOBAL || map_get(&loaded, address)) continue;
      map_put(&loaded, address, address);
      const char *name = map_get(&writer->far_globals, address->variable);
      if (name)
        EMIT(writer, "  $v = load $t, $t* $s\n", address, address->type, address->type, name);
    }
  }
  list_lines(writer, NO_SOURCE_OFFSET);
}

// ---- Any global.

static void write_near_global(Writer *writer, const Variable *global, Spelling name) {
  writer->near_bytes += global->type->size + global->alignment;
  const char *kind = global->is_constant ? "constant" : "global";
  uint32_t alignment = global->alignment;
  Values values = {};
  if (global->initial.count)
    values = (Values){global->initial.items, global->initial.items + global->initial.count};

  if (suits_rows(global)) {
    EMIT(writer, "$n = internal $s ", name, kind);
    put_rows(writer, global->type, 0, &values);
    set_spelling(writer, global->address, name);
  } else {
    const char *bare = name.text + 1;
    EMIT(writer, "%$s.runs = type ", bare);
    put_runs(writer, global, values, false);
    EMIT(writer, "\n$n = internal $s %$s.runs ", name, kind, bare);
    put_runs(writer, global, values, true);
    emit_to(writer, &writer->scratch, "bitcast (%$s.runs* $n to $t*)", bare, name, global->type);
    set_spelling(writer, global->address, keep_scratch(writer));
    if (!alignment) alignment = (uint32_t)ir_innermost_type(global->type)->size;
  }
  if (alignment) EMIT(writer, ", align $u", alignment);
}

void write_global(Writer *writer, const Variable *global) {
  Spelling name = new_global_name(writer, global->name);
  bool is_far =
      global->type->kind == IR_ARRAY && writer->near_bytes + global->type->size > MOST_NEAR_BYTES;
  if (is_far)
    write_far_global(writer, global, name);
  else
    write_near_global(writer, global, name);
  if (writer->debug) debug_attach_global(writer, global, is_far);
  buffer_char(&writer->out, '\n');
  list_lines(writer, global->offset);
}
