// The files on which BUAA's course grades the stages of a compiler. docs/dialects.md has their
// forms.
#ifndef SYSYC_VIEWS_BUAA_H
#define SYSYC_VIEWS_BUAA_H

#include "frontend/frontend.h"

// Each takes a checked program in one of BUAA's dialects.
void write_buaa_lexer(const Program *program, Buffer *out);
void write_buaa_parser(const Program *program, Buffer *out);
void write_buaa_symbols(const Program *program, Buffer *out);

#endif
