// Int values as polynomials, so that `(i + 1) * n` and `n + n * i` are seen to be the same.
//
// Arithmetic is modulo 2^32, like the program's own, so every identity here holds whatever wraps.
// A factor is any value that is not itself a sum or product, or that was too big to take apart.
#ifndef SYSYC_ANALYSIS_POLYNOMIAL_H
#define SYSYC_ANALYSIS_POLYNOMIAL_H

#include "ir/build.h"

enum { MOST_TERMS = 12, HIGHEST_DEGREE = 4 };

typedef struct {
  int32_t coefficient; // never 0
  uint32_t degree;
  Inst *factors[HIGHEST_DEGREE]; // by rising id
} Term;

typedef struct {
  int32_t constant;
  uint32_t count;
  bool is_too_big; // an operation passed the limits above, and the rest means nothing
  Term terms[MOST_TERMS];
} Polynomial;

Polynomial polynomial_constant(int64_t value);
Polynomial polynomial_factor(Inst *value);

// Never too big. Takes constant time. The second leaves alone what is outside the construct.
Polynomial polynomial_of(Inst *value);
Polynomial polynomial_within(Inst *value, const Inst *construct);

// a + scale * b
Polynomial polynomial_add(const Polynomial *a, const Polynomial *b, int32_t scale);
Polynomial polynomial_multiply(const Polynomial *a, const Polynomial *b);

static inline bool polynomial_is_constant(const Polynomial *p) {
  return !p->is_too_big && !p->count;
}
static inline bool polynomial_equals(const Polynomial *p, int32_t value) {
  return polynomial_is_constant(p) && p->constant == value;
}

// Whether a - b is a constant, which is then stored.
bool polynomial_distance(const Polynomial *a, const Polynomial *b, int32_t *distance);
bool polynomials_are_equal(const Polynomial *a, const Polynomial *b);

// Writes p as slope * factor + rest, where `rest` lacks the factor; `slope` may still have it.
void polynomial_split(const Polynomial *p, const Inst *factor, Polynomial *slope, Polynomial *rest);

// Writes p as quotient * divisor + remainder, taking as much as plainly goes into the quotient.
// Constants are rounded to the nearest multiple. Returns false if the divisor is zero or a part is
// too big.
bool polynomial_divide(const Polynomial *p, const Polynomial *divisor, Polynomial *quotient,
                       Polynomial *remainder);

// Whether no factor lies inside the construct.
bool polynomial_is_invariant(const Polynomial *p, const Inst *construct);

bool polynomial_has_factor_in(const Polynomial *p, const Map *set);

Inst *build_polynomial(Builder *builder, const Polynomial *p);

// An address as an array and a distance into it. No array has more than 2^31 bytes, so two valid
// addresses in one array are equal just when their offsets are equal modulo 2^32.
typedef struct {
  Inst *root;        // a global, an alloca, a param, or a pointer of unknown origin
  Polynomial offset; // in scalars; may be too big
} Address;

// Whether a root is a global or an alloca, whose size is known.
static inline bool is_variable(const Inst *root) {
  return root->op == OP_GLOBAL || root->op == OP_ALLOCA;
}

// Whether a root is memory that the runtime has just handed out, or null.
static inline bool is_spare_array(const Inst *root) {
  return root->op == OP_BITCAST && ir_operand(root, 0)->op == OP_CALL;
}

static inline bool is_subscript(const Inst *pointer) {
  return pointer->op == OP_ELEMENT || pointer->op == OP_OFFSET;
}

Inst *root_of(Inst *pointer);
Address address_of(Inst *pointer);
bool addresses_are_equal(const Address *a, const Address *b);

// A pointer to the scalar at this offset from a root.
Inst *build_address(Builder *builder, Inst *root, Inst *offset);

// How many scalars a value of this type holds.
int64_t scalar_count(const IrType *type);

// Whether the first thing done with a local variable is to set all of it.
bool is_initialised(const Inst *alloca);

// Whether the address is at a constant place inside a variable.
bool is_fixed_element(const Address *address);

#endif
