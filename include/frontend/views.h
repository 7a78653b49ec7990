// Inside the front end: what the tree view and the C view share, and the parts of the C view.
#ifndef SYSYC_FRONTEND_VIEWS_H
#define SYSYC_FRONTEND_VIEWS_H

#include "frontend/frontend.h"
#include "support/map.h"

// ---- spelling.c ----

// Deeper lines are indented no further, which keeps a view linear in the size of the source.
enum { DEEPEST_INDENT = 32 };

void write_indent(Buffer *out, uint32_t depth);

// Of a unary, binary or logical operator.
const char *operator_text(const Expr *expr);

// The shortest decimal that reads back as this float, with a point or an exponent; or inf or nan.
void write_float(Buffer *out, float value);

// Text for the inside of a C string literal.
void write_escaped(Buffer *out, Text text);

// ---- The C view ----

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

// c_names.c
void write_c_name(CWriter *writer, const Symbol *symbol);
const char *c_scalar_type(const Type *type);

// c_expression.c
void write_c_constant(CWriter *writer, const Expr *constant);
void write_c_value(CWriter *writer, const Expr *expr);
void write_c_assignment(CWriter *writer, const Stmt *assignment);

// c_runtime.c: what stands before the program, and what follows it.
void write_c_prelude(CWriter *writer);
void write_c_ending(CWriter *writer);
const char *use_helper(CWriter *writer, Helper helper);

#endif
