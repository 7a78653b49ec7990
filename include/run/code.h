// The form in which the interpreter runs a function: a flat list of steps on numbered registers.
//
//   while (i < n) { s = s + a[i]; i = i + 1; }      0  unless_lt  i, n -> 5
//                                                   1  load       t = [a + 4 * i]
//                                                   2  add        s = s, t
//                                                   3  add        i = i, 1
//                                                   4  unless_ge  i, n -> 1
//
// A register holds an integer or an address as wrap_integer says, a float's bits as if they were
// an int, or a double's bits. A vector takes a register for each lane. Register 0 is always zero,
// and the right operand of a step is a register plus a constant, so no step needs a second form
// for constants.
#ifndef SYSYC_RUN_CODE_H
#define SYSYC_RUN_CODE_H

#include "ir/ir.h"

typedef int64_t Word;
typedef uint32_t Register;

enum { ZERO_REGISTER, FIRST_PARAM_REGISTER };

// clang-format off
// X(step, the opcode that it does, the width at which it does it): result = left, right.
// Those of width 0 give the right word for integers of any width.
#define INTEGER_STEPS(X)                                                                           \
  X(ADD, ADD, 32) X(SUB, SUB, 32) X(MUL, MUL, 32) X(DIV, DIV, 32) X(REM, REM, 32)                  \
  X(SHL, SHL, 32) X(SHR, SHR, 32) X(USHR, USHR, 32)                                                \
  X(LONG_ADD, ADD, 64) X(LONG_SUB, SUB, 64) X(LONG_MUL, MUL, 64)                                   \
  X(AND, AND, 0) X(OR, OR, 0) X(XOR, XOR, 0) X(MIN, MIN, 0) X(MAX, MAX, 0)                         \
  X(EQ, EQ, 0) X(NE, NE, 0) X(LT, LT, 0) X(LE, LE, 0) X(GT, GT, 0) X(GE, GE, 0) X(ULT, ULT, 0)

// X(step and opcode, operation, what makes a word of the evaluator's result)
#define FLOAT_STEPS(X)                                                                             \
  X(FADD, ADD, word_of_float) X(FSUB, SUB, word_of_float) X(FMUL, MUL, word_of_float)              \
  X(FDIV, DIV, word_of_float) X(FEQ, EQ, (bool)) X(FNE, NE, (bool)) X(FLT, LT, (bool))             \
  X(FLE, LE, (bool)) X(FGT, GT, (bool)) X(FGE, GE, (bool))

#define OTHER_STEPS(X)                                                                             \
  X(MOVE)          /* result = right */                                                            \
  X(UNSIGNED_BYTE) /* result = right, a byte, from 0 to 255 */                                     \
  X(SIGNED_BYTE)   /* result = right, cut to a byte */                                             \
  X(TO_FLOAT)      /* result = right, an int */                                                    \
  X(TO_INT)        /* result = right, a float */                                                   \
  X(LOCAL)         /* result = the address that lies .constant below the top of the stack */       \
  X(INDEX)         /* result = left * .stride + right */                                           \
  X(LOAD)          /* result = the 4 bytes at left * 4 + right */                                  \
  X(STORE)         /* the reverse: .result is read */                                              \
  X(LOAD_BYTE)                                                                                     \
  X(STORE_BYTE)

// X(comparison, its opposite): UNLESS_LT jumps unless left < right.
#define BRANCH_STEPS(X) X(EQ, NE) X(NE, EQ) X(LT, GE) X(GE, LT) X(LE, GT) X(GT, LE)

#define CONTROL_STEPS(X)                                                                           \
  X(JUMP)                                                                                          \
  X(GENERAL)       /* .inst, whatever it is, on the registers .left, .right and .third */          \
  X(CALL)          /* result = .routine, whose registers start at .left, of .right arguments */    \
  X(LIBRARY)       /* the same for an external function */                                         \
  X(ARGUMENT)      /* right; these follow their call, which reads them */                          \
  X(RETURN)        /* right */                                                                     \
  X(COUNT)         /* adds 1 to the count of .inst */                                              \
  X(UNREACHABLE)

typedef enum {
#define X(comparison, opposite) STEP_UNLESS_##comparison,
  BRANCH_STEPS(X)
#undef X
#define X(step, ...) STEP_##step,
  CONTROL_STEPS(X) OTHER_STEPS(X) INTEGER_STEPS(X) FLOAT_STEPS(X)
#undef X
  STEP_KIND_COUNT
} StepKind;
// clang-format on

typedef struct Routine Routine;

typedef struct {
  StepKind kind;
  union {
    Register result;
    int32_t target; // of a jump: an index, until tidy_jumps makes it a distance
  };
  Register left, right;
  union {
    Word constant;
    Register third;
    Routine *routine;
  };
  union {
    const Inst *inst;
    uint64_t stride;
  };
  const void *code; // in `execute`
} Step;

typedef VECTOR(Step) Steps;

struct Routine {
  const Function *function;
  Step *steps; // null until the first call
  uint32_t step_count, register_count;
  uint64_t array_bytes; // of its locals that live in memory
  int service;          // of an external function: what library.c does for it
};

// ---- jumps.c

// With a condition or without.
static inline bool is_jump(const Step *step) {
  return step->kind <= STEP_JUMP;
}

// Drops and shortens jumps, and moves each loop's test to its end.
void tidy_jumps(Arena *scratch, Steps *steps);

// ---- Words.

static inline Word word_of_float(float value) {
  return (int32_t)bits_of_float(value);
}

static inline float float_of_word(Word word) {
  return float_of_bits((uint32_t)word);
}

static inline Word word_of_double(double value) {
  Word word;
  memcpy(&word, &value, sizeof word);
  return word;
}

static inline double double_of_word(Word word) {
  double value;
  memcpy(&value, &word, sizeof value);
  return value;
}

// What is undefined, because it does not fit, gives what x86 does.
static inline Word truncated(double real, unsigned bits) {
  Word lowest = wrap_integer(UINT64_C(1) << (bits - 1), bits);
  return real >= (double)lowest && real < -(double)lowest ? (Word)real : lowest;
}

// `size` is 1, 4 or 8.
ALWAYS_INLINE Word read_word(const char *bytes, uint64_t size) {
  int32_t narrow;
  Word wide;
  if (size == sizeof narrow) return *(int32_t *)memcpy(&narrow, bytes, sizeof narrow);
  if (size == sizeof wide) return *(Word *)memcpy(&wide, bytes, sizeof wide);
  return wrap_integer((unsigned char)*bytes, 8);
}

ALWAYS_INLINE void write_word(char *bytes, uint64_t size, Word word) {
  if (size == sizeof(int32_t))
    memcpy(bytes, &(int32_t){(int32_t)word}, sizeof(int32_t));
  else if (size == sizeof word)
    memcpy(bytes, &word, sizeof word);
  else
    *bytes = (char)word;
}

// A size in bytes, rounded up.
static inline uint64_t whole_words(uint64_t size) {
  return (size + sizeof(Word) - 1) / sizeof(Word) * sizeof(Word);
}

static inline uint32_t lane_count(const IrType *type) {
  return type->kind == IR_VECTOR ? type->length : 1;
}

#endif
