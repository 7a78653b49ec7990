// Packing: moves the instructions of a function next to each other, in the order of the text.
//
// Passes leave the survivors strewn among dead instructions. That is harmless while the program
// fits the cache; beyond that, every later walk would wait for memory at each step.
#ifndef SYSYC_IR_PACK_H
#define SYSYC_IR_PACK_H

#include "ir/ir.h"

// Whether packing would pay.
bool is_scattered(const Function *function);

// Each instruction is replaced by a copy with a new id, so no analysis stays valid.
void pack_function(Module *module, Function *function);

#endif
