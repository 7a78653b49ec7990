// What the rounds of a `for` do with each value that they carry. Induction variables are not among
// them: in the normal form those are written in terms of the index.
#ifndef SYSYC_ANALYSIS_CARRIED_H
#define SYSYC_ANALYSIS_CARRIED_H

#include "analysis/context.h"

typedef enum {
  CARRIES_RECURRENCE,  // each round needs the last one's
  CARRIES_REDUCTION,   // it only gathers terms, under conditions and in inner loops too
  CARRIES_MODULAR_SUM, // a round adds one term modulo m, or none, and nothing else looks at it
} CarriedKind;

typedef struct {
  CarriedKind kind;
  Opcode combine;      // of a reduction: add, mul, min, max, and, or, xor; otherwise 0
  InstList remainders; // of a modular sum: see Remainder
} Carried;

// Walks the loop.
Carried classify_carried(Context *context, const Inst *loop, uint32_t place);

// Whether all carried values are reductions, so that the order of rounds is free.
bool carries_only_reductions(Context *context, const Inst *loop);

// The operation with which these functions do nothing but gather terms in a scalar global, or 0.
Opcode classify_global(Context *context, const Inst *global, Function *const *functions,
                       uint32_t count);
// The value that combining with changes nothing.
Inst *reduction_identity(Module *module, Opcode combine, const IrType *type);

// `dividend % modulus`, or a subtraction of the modulus from a dividend that has reached it. That
// is the same if no part of the dividend is negative, and it is below twice the modulus.
typedef struct {
  Inst *dividend, *modulus;
  bool is_subtraction;
} Remainder;

bool match_remainder(Module *module, const Inst *value, Remainder *found);

#endif
