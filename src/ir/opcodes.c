// The opcode table as data.
#include "ir/opcodes.h"

#include <stddef.h>

const OpcodeInfo opcode_info[OPCODE_COUNT] = {
#define X(opcode, name, llvm, operands, arithmetic, traits)                                        \
  [OP_##opcode] = {name, llvm, operands, ARITH_##arithmetic, traits},
    IR_OPCODES(X)
#undef X
};
