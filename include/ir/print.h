// Our own IR as text, for people. Nothing reads it back.
#ifndef SYSYC_IR_PRINT_H
#define SYSYC_IR_PRINT_H

#include "ir/ir.h"
#include "support/buffer.h"

void ir_print(const Module *module, Buffer *out);

#endif
