// What the parts of the C view share.
#ifndef SYSYC_VIEWS_C_WRITER_H
#define SYSYC_VIEWS_C_WRITER_H

#include "support/map.h"
#include "views/spelling.h"

typedef struct {
  const Program *program;
  Arena *arena;
  Buffer *out;
  Map function_names; // name -> the program's function of that name
  Map reserved_names; // name -> 1 if it is free in C, 2 if it is not
  bool needs_deep_stack, prints_floats;
  uint32_t helpers;                 // a bit for each Helper that is used
  VECTOR(const Symbol *) runtime;   // the runtime functions that are called
  Map is_called;                    // the same, as a set
  Map has_call;                     // the expressions that contain a call
  Map temporary_of;                 // expression -> the temporary that holds its value
  VECTOR(const Type *) temporaries; // of the current function
  VECTOR(const Expr *) operands;    // a stack of operand lists, for ordering
} CWriter;

typedef enum { HELPER_ADD, HELPER_SUBTRACT, HELPER_MULTIPLY, HELPER_NEGATE, HELPER_COUNT } Helper;

// names.c
void write_c_name(CWriter *writer, const Symbol *symbol);
const char *c_scalar_type(const CWriter *writer, const Type *type);

// expression.c
void write_c_constant(CWriter *writer, const Expr *constant);
void write_c_value(CWriter *writer, const Expr *expr);
void write_c_assignment(CWriter *writer, const Stmt *assignment);

// library.c: what stands before the program, and what follows it.
void write_c_prelude(CWriter *writer);
void write_c_ending(CWriter *writer);
const char *use_helper(CWriter *writer, Helper helper);

#endif
