// Turns a grammar and a seed into one program and its inputs.
#ifndef SYSYC_RANDOM_EXPAND_H
#define SYSYC_RANDOM_EXPAND_H

#include "grammar.h"
#include "support/buffer.h"

// Expands the rule `program`. A setting, NAME=TEXT, takes the place of the rule NAME. The
// source comes as one long line; see layout.h. An empty line stands between two inputs.
void expand_program(const Grammar *grammar, uint64_t seed, Texts settings, Buffer *source,
                    Buffer *inputs);

#endif
