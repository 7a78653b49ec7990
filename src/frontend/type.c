// Types are small and few, so they are built afresh and compared by structure.
#include "frontend/type.h"

const Type type_error = {.kind = TYPE_ERROR, .scalar = &type_error};
const Type type_void = {.kind = TYPE_VOID, .scalar = &type_void};
const Type type_char = {.kind = TYPE_CHAR, .scalar_count = 1, .scalar = &type_char};
const Type type_int = {.kind = TYPE_INT, .scalar_count = 1, .scalar = &type_int};
const Type type_float = {.kind = TYPE_FLOAT, .scalar_count = 1, .scalar = &type_float};

static const Type *derive(Arena *arena, TypeKind kind, const Type *element, uint32_t length) {
  Type *type = ARENA_NEW(arena, Type);
  *type = (Type){.kind = kind,
                 .length = length,
                 .scalar_count = length * element->scalar_count,
                 .rank = element->rank + 1,
                 .element = element,
                 .scalar = element->scalar};
  return type;
}

const Type *type_array(Arena *arena, const Type *element, uint32_t length) {
  return derive(arena, TYPE_ARRAY, element, length);
}

const Type *type_pointer(Arena *arena, const Type *element) {
  return derive(arena, TYPE_POINTER, element, 0);
}

bool type_equals(const Type *left, const Type *right) {
  for (; left != right; left = left->element, right = right->element)
    if (left->kind != right->kind || left->length != right->length) return false;
  return true;
}

uint64_t type_size(const Type *type) {
  return (uint64_t)type->scalar_count * (type->scalar == &type_char ? 1 : sizeof(int32_t));
}

void write_type(Buffer *out, const Type *type) {
  static const char *const names[] = {[TYPE_ERROR] = "?",
                                      [TYPE_VOID] = "void",
                                      [TYPE_CHAR] = "char",
                                      [TYPE_INT] = "int",
                                      [TYPE_FLOAT] = "float"};
  buffer_string(out, names[type->scalar->kind]);
  for (; type->rank; type = type->element) {
    buffer_char(out, '[');
    if (type->kind == TYPE_ARRAY) buffer_integer(out, type->length);
    buffer_char(out, ']');
  }
}

const char *type_text(Arena *arena, const Type *type) {
  Buffer text = {};
  write_type(&text, type);
  const char *copy = arena_copy_text(arena, text.bytes, text.length);
  buffer_free(&text);
  return copy;
}
