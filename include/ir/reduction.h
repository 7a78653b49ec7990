// Reductions: carried values that only gather terms, so that the terms may come in any order.
#ifndef SYSYC_IR_REDUCTION_H
#define SYSYC_IR_REDUCTION_H

#include "ir/ir.h"

// How a `for` combines terms into this carried int (add, mul, min, max, and, or, xor), under
// conditions and in inner loops too. OP_CONSTANT if the loop looks at the value in any other way.
// Walks the loop once.
Opcode find_reduction(Arena *scratch, const Inst *loop, uint32_t position);

#define NOT_A_REDUCTION OP_CONSTANT

// The value that combining with changes nothing.
Inst *reduction_identity(Module *module, Opcode combine, const IrType *type);

#endif
