// How the tree view and the C view spell things.
#ifndef SYSYC_VIEWS_SPELLING_H
#define SYSYC_VIEWS_SPELLING_H

#include "views/source.h"

// Deeper lines are indented no further, which keeps a view linear in the size of the source.
enum { DEEPEST_INDENT = 32 };

void write_indent(Buffer *out, uint32_t depth);

// Of a unary, binary or logical operator.
const char *operator_text(const Expr *expr);

// The shortest decimal that reads back as this float, with a point or an exponent; or inf or nan.
void write_float(Buffer *out, float value);

// Text for the inside of a C string literal.
void write_escaped(Buffer *out, Text text);

#endif
