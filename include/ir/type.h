// The types of IR values. They are interned, so two types are equal when their addresses are.
#ifndef SYSYC_IR_TYPE_H
#define SYSYC_IR_TYPE_H

#include "support/map.h"
#include "support/spelling.h"

typedef enum {
  IR_VOID,
  IR_BOOL,   // i1
  IR_BYTE,   // i8: chars and strings
  IR_INT,    // i32
  IR_LONG,   // i64: made by the optimiser and by run-time checks
  IR_FLOAT,  // float
  IR_DOUBLE, // double: made for putf's arguments and by the optimiser
  IR_POINTER,
  IR_ARRAY,
  IR_VECTOR,
} IrTypeKind;

typedef struct IrType {
  IrTypeKind kind;
  uint32_t length;              // of an array or a vector
  const struct IrType *element; // of an array or a vector; what a pointer points to
  uint64_t size;                // in bytes, a pointer counting as 8
  Spelling spelling;            // LLVM's: `[3 x i32]*`
  const struct IrType *same_hash;
} IrType;

extern const IrType ir_void, ir_bool, ir_byte, ir_int, ir_long, ir_float, ir_double;

// `types` is the module's table of the types made so far.
const IrType *ir_pointer_type(Map *types, const IrType *pointee);
const IrType *ir_array_type(Map *types, const IrType *element, uint32_t length);
const IrType *ir_vector_type(Map *types, const IrType *element, uint32_t lanes);

// The type of one lane of a vector; any other type is its own.
static inline const IrType *ir_lane_type(const IrType *type) {
  return type->kind == IR_VECTOR ? type->element : type;
}

// `lane`, or a vector of it with as many lanes as `model` if that is a vector.
const IrType *ir_shaped_like(Map *types, const IrType *lane, const IrType *model);

// What is left of an array type without any of its dimensions.
const IrType *ir_innermost_type(const IrType *type);

// These three look at the lanes of a vector. A bool counts as an integer of one bit.
bool ir_is_integer(const IrType *type);
bool ir_is_floating(const IrType *type);
unsigned ir_bit_width(const IrType *type);

#endif
