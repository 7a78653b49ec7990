// Interval arithmetic whose bounds are IR values.
#include "analysis/extent.h"

#include <stdlib.h>

enum {
  // A value with a range this narrow is as good as an index.
  WIDEST_KNOWN_RANGE = 1 << 20,
  // A constant stride up to this cannot make a sum of longs overflow.
  HARMLESS_STRIDE = 1 << 24,
  SEVERAL_ROUNDS = 4,
};

Extents start_extents(Context *context, Builder *builder, const Inst *scope) {
  Inst *yes = build_bool(builder, true);
  return (Extents){builder, get_ranges(context), scope, new_map(context), yes, yes};
}

Span span_sum(Extents *extents, Span a, Span b) {
  return (Span){build_binary(extents->builder, OP_ADD, a.low, b.low),
                build_binary(extents->builder, OP_ADD, a.high, b.high)};
}

Inst *span_is_within(Extents *extents, Span span, Inst *bound) {
  Builder *builder = extents->builder;
  Inst *negated = build_negated(builder, bound);
  Inst *starts_inside = build_binary(builder, OP_LT, negated, span.low);
  return build_and(builder, starts_inside, build_binary(builder, OP_LT, span.high, bound));
}

void require_int_span(Extents *extents, Span span) {
  Inst *fits = span_is_within(extents, span, build_long(extents->builder, 1LL << 31));
  extents->is_sound = build_and(extents->builder, extents->is_sound, fits);
}

Span span_times(Extents *extents, Span span, const Polynomial *factor) {
  Builder *builder = extents->builder;
  Inst *scale = build_widened(builder, build_polynomial(builder, factor));
  Inst *a = build_binary(builder, OP_MUL, span.low, scale);
  Inst *b = build_binary(builder, OP_MUL, span.high, scale);
  if (is_constant(scale) && llabs(scale->integer) <= HARMLESS_STRIDE)
    return scale->integer >= 0 ? (Span){a, b} : (Span){b, a};
  Span product = {build_binary(builder, OP_MIN, a, b), build_binary(builder, OP_MAX, a, b)};
  require_int_span(extents, product);
  return product;
}

Span span_of_affine(Extents *extents, const Affine *affine) {
  Inst *base = build_widened(extents->builder, build_polynomial(extents->builder, &affine->base));
  Span span = {base, base};
  for (const Dimension *d = affine->dimensions; d < affine->dimensions + affine->count; d++)
    span = span_sum(extents, span, span_times(extents, d->span, &d->stride));
  return span;
}

// ---- The span of one factor.

static Span span_of_value(Extents *extents, Inst *value) {
  Polynomial p = polynomial_of(value);
  Affine affine;
  if (!make_affine(extents, &p, ANCHOR_NONE, &affine)) return (Span){};
  Span span = span_of_affine(extents, &affine);
  if (affine.count) require_int_span(extents, span);
  return span;
}

// Only one end of a bound's span matters, and for that one operand of `clamp` is enough.
static Inst *known_part(Extents *extents, Inst *bound, Opcode clamp) {
  if (bound->op != clamp || !is_inside(bound, extents->scope) || span_of_factor(extents, bound).low)
    return bound;
  Inst *left = known_part(extents, ir_operand(bound, 0), clamp);
  return span_of_value(extents, left).low ? left : ir_operand(bound, 1);
}

// Finds a fixed number of rounds that the loop does not exceed, although its bounds move, as
// those of a tile or a window do.
static bool find_fixed_length(const Extents *extents, const Inst *loop, Polynomial *length) {
  if (!is_inside(for_first(loop), extents->scope)) return false;
  Polynomial first = polynomial_of(for_first(loop));
  Inst *limit = for_limit(loop);
  for (uint32_t i = 0; i < (limit->op == OP_MIN ? 2 : 1); i++) {
    Polynomial end = polynomial_of(limit->op == OP_MIN ? ir_operand(limit, i) : limit);
    *length = polynomial_add(&end, &first, -1);
    if (polynomial_is_invariant(length, extents->scope)) return true;
  }
  return false;
}

static Span span_of_index(Extents *extents, const Inst *loop) {
  Builder *builder = extents->builder;
  Span first = span_of_value(extents, known_part(extents, for_first(loop), OP_MAX)),
       limit = span_of_value(extents, known_part(extents, for_limit(loop), OP_MIN));
  if (!first.low || !limit.low) return (Span){};
  Inst *rounds = build_binary(builder, OP_SUB, limit.high, first.low);
  if (!is_constant(rounds) && !ir_is_cold(loop))
    extents->is_realistic = build_and(builder, extents->is_realistic,
                                      build_with_constant(builder, OP_GE, rounds, SEVERAL_ROUNDS));
  return (Span){first.low, build_with_constant(builder, OP_SUB, limit.high, 1)};
}

static Span find_span(Extents *extents, Inst *factor) {
  Builder *builder = extents->builder;
  if (is_for_index(factor)) {
    Span span = span_of_index(extents, factor->owner);
    if (span.low) return span;
  }
  bool is_select = factor->op == OP_SELECT;
  if (is_select || factor->op == OP_MIN || factor->op == OP_MAX) {
    Span a = span_of_value(extents, ir_operand(factor, is_select));
    Span b = span_of_value(extents, ir_operand(factor, is_select + 1));
    if (a.low && b.low)
      return (Span){build_binary(builder, is_select ? OP_MIN : factor->op, a.low, b.low),
                    build_binary(builder, is_select ? OP_MAX : factor->op, a.high, b.high)};
  }
  Range range = range_of(extents->ranges, factor);
  if (!range_is_within(range, -WIDEST_KNOWN_RANGE, WIDEST_KNOWN_RANGE)) return (Span){};
  return (Span){build_long(builder, range.low), build_long(builder, range.high)};
}

Span span_of_factor(Extents *extents, Inst *factor) {
  Span *known = map_get(&extents->spans, factor);
  if (!known) {
    known = ARENA_NEW(extents->spans.arena, Span);
    *known = find_span(extents, factor);
    map_put(&extents->spans, factor, known);
  }
  return *known;
}

// ---- Affine forms.

// Inner indices go first, because their bounds may bring outer ones in.
static Inst *innermost_factor(const Polynomial *p, const Inst *loop, const Inst *kept) {
  Inst *best = nullptr;
  for (const Term *term = p->terms; term < p->terms + p->count; term++)
    for (Inst *const *factor = term->factors; factor < term->factors + term->degree; factor++)
      if (*factor != kept && is_inside(*factor, loop) &&
          (!best || nesting_depth(*factor) > nesting_depth(best)))
        best = *factor;
  return best;
}

// Writes the index as `first + t` or as `limit - 1 - t`, and makes the dimension that of t.
static void anchor_index(Extents *extents, Affine *affine, Dimension *dimension, Inst *bound,
                         bool at_limit, Inst *farthest) {
  Polynomial origin = polynomial_of(bound), zero = polynomial_constant(0);
  origin = polynomial_multiply(&origin, &dimension->stride);
  affine->base = polynomial_add(&affine->base, &origin, 1);
  if (at_limit) {
    dimension->stride = polynomial_add(&zero, &dimension->stride, -1);
    affine->base = polynomial_add(&affine->base, &dimension->stride, 1);
  }
  dimension->span = (Span){build_long(extents->builder, 0), farthest};
}

static bool find_dimension_span(Extents *extents, Affine *affine, Dimension *dimension,
                                Anchor anchor) {
  Builder *builder = extents->builder;
  const Inst *loop = is_for_index(dimension->factor) ? dimension->factor->owner : nullptr;
  Polynomial length;
  if (loop && find_fixed_length(extents, loop, &length)) {
    Inst *rounds = build_widened(builder, build_polynomial(builder, &length));
    extents->is_sound =
        build_and(builder, extents->is_sound, build_with_constant(builder, OP_GE, rounds, 0));
    anchor_index(extents, affine, dimension, for_first(loop), false,
                 build_with_constant(builder, OP_SUB, rounds, 1));
    return true;
  }
  Span span = dimension->span = span_of_factor(extents, dimension->factor);
  if (!span.low || !loop || !anchor) return span.low;
  const Polynomial *stride = &dimension->stride;
  bool at_limit = ((stride->count ? stride->terms[0].coefficient : stride->constant) > 0) ==
                  (anchor == ANCHOR_HIGH);
  Inst *bound = at_limit ? known_part(extents, for_limit(loop), OP_MIN)
                         : known_part(extents, for_first(loop), OP_MAX);
  if (is_inside(bound, extents->scope))
    anchor_index(extents, affine, dimension, bound, at_limit,
                 build_binary(builder, OP_SUB, span.high, span.low));
  return true;
}

bool add_dimensions(Extents *extents, Affine *affine, const Inst *loop, const Inst *kept,
                    Anchor anchor) {
  for (Inst *factor; (factor = innermost_factor(&affine->base, loop, kept));) {
    if (affine->count == MOST_DIMENSIONS) return false;
    Dimension *dimension = &affine->dimensions[affine->count++];
    dimension->factor = factor;
    polynomial_split(&affine->base, factor, &dimension->stride, &affine->base);
    if (!polynomial_is_invariant(&dimension->stride, extents->scope) ||
        !find_dimension_span(extents, affine, dimension, anchor))
      return false;
  }
  return !affine->base.is_too_big;
}

bool make_affine(Extents *extents, const Polynomial *p, Anchor anchor, Affine *affine) {
  affine->base = *p;
  affine->count = 0;
  return add_dimensions(extents, affine, extents->scope, nullptr, anchor);
}

Span tight_span(Extents *extents, const Polynomial *p) {
  Affine low, high;
  if (!make_affine(extents, p, ANCHOR_LOW, &low) || !make_affine(extents, p, ANCHOR_HIGH, &high))
    return (Span){};
  Span spans[] = {span_of_affine(extents, &low), span_of_affine(extents, &high)};
  for (int i = 0; i < 2; i++) require_int_span(extents, spans[i]);
  return (Span){spans[0].low, spans[1].high};
}

bool divide_affine(const Affine *affine, const Polynomial *divisor, Affine *quotient,
                   Affine *remainder) {
  *quotient = *remainder = *affine;
  bool fits = polynomial_divide(&affine->base, divisor, &quotient->base, &remainder->base);
  for (uint32_t i = 0; i < affine->count; i++)
    fits &= polynomial_divide(&affine->dimensions[i].stride, divisor,
                              &quotient->dimensions[i].stride, &remainder->dimensions[i].stride);
  return fits;
}
