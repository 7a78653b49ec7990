// The opcode table as data.
#include "ir/opcodes.h"

const OpcodeInfo opcode_info[OPCODE_COUNT] = {
#define X(opcode, name, llvm, operands, arithmetic, traits)                                        \
  [OP_##opcode] = {name, SPELLING(llvm), operands, ARITH_##arithmetic, traits},
    IR_OPCODES(X)
#undef X
};
