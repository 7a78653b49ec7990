// The table of opcodes, which drives the builder, the folder, the verifier and the printers.
//
// Arithmetic, comparisons, conversions and `select` work on vectors too, lane by lane.
#ifndef SYSYC_IR_OPCODES_H
#define SYSYC_IR_OPCODES_H

#include "support/arithmetic.h"
#include "support/spelling.h"

typedef enum {
  IS_PURE = 1 << 0,        // the value depends on the operands alone, and nothing else happens
  MAY_TRAP = 1 << 1,       // pure, but undefined for some operands, so not to be run on a guess
  IS_COMMUTATIVE = 1 << 2, // the two operands may be swapped
  IS_COMPARISON = 1 << 3,  // gives a bool
  IS_CONVERSION = 1 << 4,  // gives its one operand in another type
  ON_FLOATS = 1 << 5,      // arithmetic or a comparison on floating operands
  READS_MEMORY = 1 << 6,   // at the address that is operand 0
  WRITES_MEMORY = 1 << 7,  // likewise
  IS_CONSTRUCT = 1 << 8,   // holds regions
  IS_TERMINATOR = 1 << 9,  // the last instruction of a region
  IS_UNLISTED = 1 << 10,   // a value that stands in no region's list
} OpcodeTrait;

enum { ANY_COUNT = -1 };

// clang-format off
// X(opcode, name, LLVM's spelling where that is one instruction, operands, evaluator, traits)
#define IR_OPCODES(X)                                                                              \
  /* Values without a place. */                                                                    \
  X(CONSTANT,     "constant",     "",         0, NONE, IS_UNLISTED) /* of a vector: every lane */  \
  X(LANE_NUMBERS, "lane_numbers", "",         0, NONE, IS_UNLISTED) /* <0, 1, 2, ...> */           \
  X(GLOBAL,       "global",       "",         0, NONE, IS_UNLISTED) /* address of .variable */     \
  X(FUNCTION,     "function",     "",         0, NONE, IS_UNLISTED) /* address of .callee, i8* */  \
  X(PARAM,        "param",        "",         0, NONE, IS_UNLISTED) /* of a function or loop */    \
  X(RESULT,       "result",       "",         0, NONE, IS_UNLISTED) /* of a construct */           \
  X(REPLACED,     "replaced",     "",         0, NONE, IS_UNLISTED) /* see ir_replace */           \
  /* Integers. They wrap. */                                                                       \
  X(ADD,          "add",          "add",      2, ADD,  IS_PURE | IS_COMMUTATIVE)                   \
  X(SUB,          "sub",          "sub",      2, SUB,  IS_PURE)                                    \
  X(MUL,          "mul",          "mul",      2, MUL,  IS_PURE | IS_COMMUTATIVE)                   \
  X(DIV,          "div",          "sdiv",     2, DIV,  IS_PURE | MAY_TRAP)                         \
  X(REM,          "rem",          "srem",     2, REM,  IS_PURE | MAY_TRAP)                         \
  X(UDIV,         "udiv",         "udiv",     2, UDIV, IS_PURE | MAY_TRAP)                         \
  X(UREM,         "urem",         "urem",     2, UREM, IS_PURE | MAY_TRAP)                         \
  X(AND,          "and",          "and",      2, AND,  IS_PURE | IS_COMMUTATIVE)                   \
  X(OR,           "or",           "or",       2, OR,   IS_PURE | IS_COMMUTATIVE)                   \
  X(XOR,          "xor",          "xor",      2, XOR,  IS_PURE | IS_COMMUTATIVE)                   \
  X(SHL,          "shl",          "shl",      2, SHL,  IS_PURE)                                    \
  X(SHR,          "shr",          "ashr",     2, SHR,  IS_PURE)                                    \
  X(USHR,         "ushr",         "lshr",     2, USHR, IS_PURE)                                    \
  X(MIN,          "min",          "",         2, MIN,  IS_PURE | IS_COMMUTATIVE)                   \
  X(MAX,          "max",          "",         2, MAX,  IS_PURE | IS_COMMUTATIVE)                   \
  X(LEADING_ZEROS, "leading_zeros", "",       1, NONE, IS_PURE) /* the width, for 0 */             \
  X(COUNT_ONES,   "count_ones",   "",         1, NONE, IS_PURE)                                    \
  X(EQ,           "eq",           "icmp eq",  2, EQ,   IS_PURE | IS_COMPARISON | IS_COMMUTATIVE)   \
  X(NE,           "ne",           "icmp ne",  2, NE,   IS_PURE | IS_COMPARISON | IS_COMMUTATIVE)   \
  X(LT,           "lt",           "icmp slt", 2, LT,   IS_PURE | IS_COMPARISON)                    \
  X(LE,           "le",           "icmp sle", 2, LE,   IS_PURE | IS_COMPARISON)                    \
  X(GT,           "gt",           "icmp sgt", 2, GT,   IS_PURE | IS_COMPARISON)                    \
  X(GE,           "ge",           "icmp sge", 2, GE,   IS_PURE | IS_COMPARISON)                    \
  X(ULT,          "ult",          "icmp ult", 2, ULT,  IS_PURE | IS_COMPARISON)                    \
  /* Floats. */                                                                                    \
  X(FADD,         "fadd",         "fadd",     2, ADD,  IS_PURE | ON_FLOATS)                        \
  X(FSUB,         "fsub",         "fsub",     2, SUB,  IS_PURE | ON_FLOATS)                        \
  X(FMUL,         "fmul",         "fmul",     2, MUL,  IS_PURE | ON_FLOATS)                        \
  X(FDIV,         "fdiv",         "fdiv",     2, DIV,  IS_PURE | ON_FLOATS)                        \
  X(FNEG,         "fneg",         "fneg",     1, NONE, IS_PURE | ON_FLOATS)                        \
  X(SQUARE_ROOT,  "square_root",  "",         1, NONE, IS_PURE | ON_FLOATS) /* of a double */      \
  X(FEQ,          "feq",          "fcmp oeq", 2, EQ,   IS_PURE | ON_FLOATS | IS_COMPARISON)        \
  X(FNE,          "fne",          "fcmp une", 2, NE,   IS_PURE | ON_FLOATS | IS_COMPARISON)        \
  X(FLT,          "flt",          "fcmp olt", 2, LT,   IS_PURE | ON_FLOATS | IS_COMPARISON)        \
  X(FLE,          "fle",          "fcmp ole", 2, LE,   IS_PURE | ON_FLOATS | IS_COMPARISON)        \
  X(FGT,          "fgt",          "fcmp ogt", 2, GT,   IS_PURE | ON_FLOATS | IS_COMPARISON)        \
  X(FGE,          "fge",          "fcmp oge", 2, GE,   IS_PURE | ON_FLOATS | IS_COMPARISON)        \
  /* Conversions. */                                                                               \
  X(ZEXT,         "zext",         "zext",     1, NONE, IS_PURE | IS_CONVERSION)                    \
  X(SEXT,         "sext",         "sext",     1, NONE, IS_PURE | IS_CONVERSION)                    \
  X(TRUNC,        "trunc",        "trunc",    1, NONE, IS_PURE | IS_CONVERSION)                    \
  X(TO_FLOAT,     "to_float",     "sitofp",   1, NONE, IS_PURE | IS_CONVERSION)                    \
  X(TO_INT,       "to_int",       "fptosi",   1, NONE, IS_PURE | IS_CONVERSION)                    \
  X(TO_DOUBLE,    "to_double",    "fpext",    1, NONE, IS_PURE | IS_CONVERSION)                    \
  X(BITCAST,      "bitcast",      "bitcast",  1, NONE, IS_PURE | IS_CONVERSION)                    \
  X(ADDRESS,      "address",      "ptrtoint", 1, NONE, IS_PURE | IS_CONVERSION)                    \
  X(FREEZE,       "freeze",       "freeze",   1, NONE, IS_PURE) /* LLVM's poison made a value */   \
  X(SELECT,       "select",       "select",   3, NONE, IS_PURE) /* condition, then, else */        \
  /* Memory. A vector is loaded from, and stored to, the address of its first lane. */             \
  X(ALLOCA,       "alloca",       "",         0, NONE, 0) /* fresh .variable, to region's end */   \
  X(ELEMENT,      "element",      "",         2, NONE, IS_PURE) /* [n x T]*, index -> T* */        \
  X(OFFSET,       "offset",       "",         2, NONE, IS_PURE) /* T*, index -> T* */              \
  X(LOAD,         "load",         "",         1, NONE, READS_MEMORY)  /* address */                \
  X(STORE,        "store",        "",         2, NONE, WRITES_MEMORY) /* address, value */         \
  X(CLEAR,        "clear",        "",         2, NONE, WRITES_MEMORY) /* address, long bytes */    \
  X(COPY,         "copy",         "",         3, NONE, WRITES_MEMORY) /* to, from, long bytes */   \
  X(ATOMIC,       "atomic",       "",         2, NONE, READS_MEMORY | WRITES_MEMORY)               \
                                              /* address, value: combined by .combine; void */     \
  X(CALL,         "call",         "",   ANY_COUNT, NONE, 0)                                        \
  /* Vectors. Lanes that a mask turns off touch no memory, and load zero. */                       \
  X(SPLAT,        "splat",        "",         1, NONE, IS_PURE) /* scalar */                       \
  X(EXTRACT,      "extract",      "extractelement", 2, NONE, IS_PURE) /* vector, lane */           \
  X(INSERT,       "insert",       "insertelement",  3, NONE, IS_PURE) /* vector, scalar, lane */   \
  X(SHUFFLE,      "shuffle",      "",         2, NONE, IS_PURE) /* two vectors, by .lanes */       \
  X(REDUCE,       "reduce",       "",         1, NONE, IS_PURE) /* all lanes, by .combine */       \
  X(COUNT_LANES,  "count_lanes",  "",         1, NONE, IS_PURE) /* the bools that are true */      \
  X(OPAQUE,       "opaque",       "",         1, NONE, IS_PURE) /* ints; hides their origin */     \
  X(MASKED_LOAD,  "masked_load",  "",         2, NONE, READS_MEMORY)  /* address, mask */          \
  X(MASKED_STORE, "masked_store", "",         3, NONE, WRITES_MEMORY) /* address, value, mask */   \
  X(GATHER,       "gather",       "",         3, NONE, READS_MEMORY)  /* base, indices, mask */    \
  /* Control; ir.h explains it. */                                                                 \
  X(BLOCK,        "block",        "",           0, NONE, IS_CONSTRUCT)                             \
  X(IF,           "if",           "",           1, NONE, IS_CONSTRUCT)                             \
  X(LOOP,         "loop",         "",   ANY_COUNT, NONE, IS_CONSTRUCT)                             \
  X(FOR,          "for",          "",   ANY_COUNT, NONE, IS_CONSTRUCT)                             \
  X(EXIT,         "exit",         "",   ANY_COUNT, NONE, IS_TERMINATOR)                            \
  X(REPEAT,       "repeat",       "",   ANY_COUNT, NONE, IS_TERMINATOR)                            \
  X(RETURN,       "return",       "",   ANY_COUNT, NONE, IS_TERMINATOR)                            \
  X(UNREACHABLE,  "unreachable",  "",           0, NONE, IS_TERMINATOR)

typedef enum {
#define X(opcode, ...) OP_##opcode,
  IR_OPCODES(X)
#undef X
  OPCODE_COUNT
} Opcode;
// clang-format on

typedef struct {
  const char *name;
  Spelling llvm;
  int operand_count;
  Arithmetic arithmetic;
  unsigned traits;
} OpcodeInfo;

extern const OpcodeInfo opcode_info[OPCODE_COUNT];

#endif
