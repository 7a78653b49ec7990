// Turns a grammar and a seed into one program and its input.
#ifndef SYSYC_RANDOM_EXPAND_H
#define SYSYC_RANDOM_EXPAND_H

#include "grammar.h"
#include "support/buffer.h"

// Expands the rule `program`. The source comes as one long line; see layout.h.
void expand_program(const Grammar *grammar, uint64_t seed, Buffer *source, Buffer *input);

#endif
