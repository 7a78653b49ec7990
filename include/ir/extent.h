// The span of addresses that a loop nest touches, as code that works it out before the nest runs.
//
// Sizes usually come from the input, so little can be proved at compile time; but the code is
// cheap, and folds away where everything is constant. Spans are longs, which do not wrap.
#ifndef SYSYC_IR_EXTENT_H
#define SYSYC_IR_EXTENT_H

#include "ir/ranges.h"

typedef struct {
  Inst *low, *high; // both included
} Span;

// Start one with every field but the last three.
typedef struct {
  Builder *builder;
  const RangeAnalysis *ranges;
  const Inst *scope;   // the nest: what is outside it is fixed
  const Inst *subject; // a `for` whose index is kept as it is; may be NULL
  Map spans;
  Inst *is_sound;     // the condition under which the spans so far mean what they say
  Inst *is_realistic; // that their loops have several rounds
} Extents;

Extents start_extents(Builder *builder, const RangeAnalysis *ranges, Arena *arena,
                      const Inst *scope, const Inst *subject);

enum { MOST_DIMENSIONS = 8 };

typedef struct {
  Inst *factor; // a value that changes within the nest, usually an index
  Polynomial stride;
  Span span;
  bool is_relative; // to the start of a window that moves, which has gone into the base
} Dimension;

// base + the sum of each stride times some value in its span. All is fixed but those values.
typedef struct {
  Polynomial base;
  uint32_t count;
  Dimension dimensions[MOST_DIMENSIONS];
} Affine;

// Returns false if the polynomial is not of that form, or a factor has no known span.
bool make_affine(Extents *extents, const Polynomial *p, Affine *affine);

// Takes a dimension out, and returns its stride: zero if there is none.
Polynomial take_dimension(Affine *affine, const Inst *factor);

// polynomial_divide, on the base and on each stride.
bool divide_affine(const Affine *affine, const Polynomial *divisor, Affine *quotient,
                   Affine *remainder);

Span span_of_affine(Extents *extents, const Affine *affine);
Span span_times(Extents *extents, Span span, const Polynomial *factor);
Span span_sum(Extents *extents, Span a, Span b);
Span span_difference(Extents *extents, Span a, Span b);

// The condition -bound < span < bound.
Inst *span_is_within(Extents *extents, Span span, Inst *bound);

// Adds to is_sound that the span fits an int.
void require_int_span(Extents *extents, Span span);

// Guesses whether a condition will hold in a real run, by trying typical sizes for the unknowns.
// Only trials in which `is_realistic` holds count.
bool is_plausible(Arena *scratch, const Region *code, Inst *condition, Inst *is_realistic);

#endif
