// Scalar types are constants; the others are made on demand and interned by their parts.
#include "ir/type.h"

#include <string.h>

#define SCALAR_TYPE(type_kind, bytes, text)                                                        \
  {.kind = (type_kind), .size = (bytes), .spelling = SPELLING(text)}

const IrType ir_void = SCALAR_TYPE(IR_VOID, 0, "void");
const IrType ir_bool = SCALAR_TYPE(IR_BOOL, 1, "i1");
const IrType ir_byte = SCALAR_TYPE(IR_BYTE, 1, "i8");
const IrType ir_int = SCALAR_TYPE(IR_INT, 4, "i32");
const IrType ir_long = SCALAR_TYPE(IR_LONG, 8, "i64");
const IrType ir_float = SCALAR_TYPE(IR_FLOAT, 4, "float");
const IrType ir_double = SCALAR_TYPE(IR_DOUBLE, 8, "double");

enum { POINTER_SIZE = 8 };

static const IrType *intern_type(Map *types, IrTypeKind kind, const IrType *element,
                                 uint32_t length) {
  const void *key =
      map_key_of_hash(hash_combine(hash_combine(kind, (uintptr_t)element), (uint64_t)length));
  const IrType *first = map_get(types, key);
  for (const IrType *type = first; type; type = type->same_hash)
    if (type->kind == kind && type->element == element && type->length == length) return type;

  const char *inner = element->spelling.text;
  const char *text = kind == IR_POINTER ? arena_format(types->arena, "%s*", inner)
                     : kind == IR_ARRAY ? arena_format(types->arena, "[%u x %s]", length, inner)
                                        : arena_format(types->arena, "<%u x %s>", length, inner);
  IrType *type = ARENA_NEW(types->arena, IrType);
  *type = (IrType){.kind = kind,
                   .length = length,
                   .element = element,
                   .size = kind == IR_POINTER ? POINTER_SIZE : length * element->size,
                   .spelling = {text, (uint32_t)strlen(text)},
                   .same_hash = first};
  map_put(types, key, type);
  return type;
}

const IrType *ir_pointer_type(Map *types, const IrType *pointee) {
  return intern_type(types, IR_POINTER, pointee, 0);
}

const IrType *ir_array_type(Map *types, const IrType *element, uint32_t length) {
  return intern_type(types, IR_ARRAY, element, length);
}

const IrType *ir_vector_type(Map *types, const IrType *element, uint32_t lanes) {
  return intern_type(types, IR_VECTOR, element, lanes);
}

const IrType *ir_shaped_like(Map *types, const IrType *lane, const IrType *model) {
  return model->kind == IR_VECTOR ? ir_vector_type(types, lane, model->length) : lane;
}

const IrType *ir_innermost_type(const IrType *type) {
  while (type->kind == IR_ARRAY) type = type->element;
  return type;
}

bool ir_is_integer(const IrType *type) {
  IrTypeKind kind = ir_lane_type(type)->kind;
  return kind >= IR_BOOL && kind <= IR_LONG;
}

bool ir_is_floating(const IrType *type) {
  IrTypeKind kind = ir_lane_type(type)->kind;
  return kind == IR_FLOAT || kind == IR_DOUBLE;
}

unsigned ir_bit_width(const IrType *type) {
  const IrType *lane = ir_lane_type(type);
  return lane->kind == IR_BOOL ? 1 : (unsigned)lane->size * 8;
}
