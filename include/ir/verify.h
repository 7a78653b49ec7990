// The verifier checks the rules that ir.h states: scoping, types, and the shape of control flow.
#ifndef SYSYC_IR_VERIFY_H
#define SYSYC_IR_VERIFY_H

#include "ir/ir.h"

// Returns null for a sound module, or else a description of its first fault.
const char *ir_verify(const Module *module);

#endif
