// The span of addresses that a loop nest touches, as code that works it out before the nest runs.
//
// Sizes usually come from the input, so little can be proved at compile time; but the code is
// cheap, and folds away where everything is constant. Spans are longs, which do not wrap.
#ifndef SYSYC_ANALYSIS_EXTENT_H
#define SYSYC_ANALYSIS_EXTENT_H

#include "analysis/context.h"

typedef struct {
  Inst *low, *high; // both included
} Span;

typedef struct {
  Builder *builder;
  const RangeAnalysis *ranges;
  const Inst *scope; // the nest: what is outside it is fixed
  Map spans;
  Inst *is_sound;     // the condition under which the spans so far mean what they say
  Inst *is_realistic; // that their loops have several rounds
} Extents;

Extents start_extents(Context *context, Builder *builder, const Inst *scope);

enum { MOST_DIMENSIONS = 10 };

typedef struct {
  Inst *factor; // a value that changes within the nest, usually an index
  Polynomial stride;
  Span span;
} Dimension;

// base + the sum of each stride times some value in its span. All is fixed but those values.
typedef struct {
  Polynomial base;
  uint32_t count;
  Dimension dimensions[MOST_DIMENSIONS];
} Affine;

// An index can be taken over all that it ever holds, or as a distance from one of its loop's
// bounds, which goes into the base. The latter is exact at one end of the span even in a triangle.
typedef enum { ANCHOR_LOW = -1, ANCHOR_NONE, ANCHOR_HIGH } Anchor;

// Moves the factors that change within `loop`, other than `kept`, out of the base and into
// dimensions. Returns false if one has no known span, or a stride is not fixed.
bool add_dimensions(Extents *extents, Affine *affine, const Inst *loop, const Inst *kept,
                    Anchor anchor);

// The same for the whole of a polynomial.
bool make_affine(Extents *extents, const Polynomial *p, Anchor anchor, Affine *affine);

// polynomial_divide, on the base and on each stride.
bool divide_affine(const Affine *affine, const Polynomial *divisor, Affine *quotient,
                   Affine *remainder);

// The `low` of these two is null if the span is unknown. The second tries both anchors.
Span span_of_factor(Extents *extents, Inst *factor);
Span tight_span(Extents *extents, const Polynomial *p);

Span span_of_affine(Extents *extents, const Affine *affine);
Span span_times(Extents *extents, Span span, const Polynomial *factor);
Span span_sum(Extents *extents, Span a, Span b);

// The condition -bound < span < bound.
Inst *span_is_within(Extents *extents, Span span, Inst *bound);

// Adds to is_sound that the span fits an int.
void require_int_span(Extents *extents, Span span);

// Guesses whether a condition of the builder's code will hold in a real run, by trying typical
// sizes for the unknowns. Only trials in which `is_realistic` holds count.
bool is_plausible(const Extents *extents, Inst *condition);

#endif
