// The types of SysY values. Scalar types are the constants below, so their addresses can be
// compared; for arrays and pointers use type_equals.
#ifndef SYSYC_FRONTEND_TYPE_H
#define SYSYC_FRONTEND_TYPE_H

#include "support/arena.h"
#include "support/buffer.h"

#include <stdint.h>

typedef enum {
  TYPE_ERROR, // of an expression that was already reported; never in a checked tree
  TYPE_VOID,
  TYPE_CHAR, // 8 bits; the dialect says whether it has a sign
  TYPE_INT,
  TYPE_FLOAT,
  TYPE_ARRAY,
  TYPE_POINTER, // an array of unknown length: the parameter `int a[][3]` points to int[3]
} TypeKind;

typedef struct Type {
  TypeKind kind;
  uint32_t length;            // of an array
  uint32_t scalar_count;      // in the whole of an array; 1 for a scalar
  uint32_t rank;              // the number of subscripts that lead to a scalar
  const struct Type *element; // of an array or a pointer
  const struct Type *scalar;  // what is left without any dimensions; a scalar's is itself
} Type;

extern const Type type_error, type_void, type_char, type_int, type_float;

const Type *type_array(Arena *arena, const Type *element, uint32_t length);
const Type *type_pointer(Arena *arena, const Type *element);

bool type_equals(const Type *left, const Type *right);

static inline bool type_is_scalar(const Type *type) {
  return type->kind >= TYPE_CHAR && type->kind <= TYPE_FLOAT;
}

// In bytes, of a scalar or an array.
uint64_t type_size(const Type *type);

// As a message shows it: `int`, `float[2][3]`, `int[][3]`.
void write_type(Buffer *out, const Type *type);
const char *type_text(Arena *arena, const Type *type);

#endif
