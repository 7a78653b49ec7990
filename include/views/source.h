// The views of what the front end saw.
#ifndef SYSYC_VIEWS_SOURCE_H
#define SYSYC_VIEWS_SOURCE_H

#include "frontend/frontend.h"

// --emit=tokens: a line for each token. Only scans, so the source need not parse. Returns false if
// there was an error.
bool write_tokens(Arena *arena, Language language, Diagnostics *diagnostics, Buffer *out);

// --emit=ast: the checked tree, with types, conversions and positions.
void write_tree(const Program *program, Buffer *out);

// --emit=c: the program and its runtime as one C11 file.
void write_as_c(const Program *program, Buffer *out);

#endif
