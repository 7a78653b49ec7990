// Interval arithmetic whose bounds are IR values.
#include "ir/extent.h"

#include "ir/edit.h"

#include <stdlib.h>

enum {
  // A value with a range this narrow is as good as an index.
  WIDEST_KNOWN_RANGE = 1 << 20,
  // A constant stride up to this cannot make a sum of longs overflow.
  HARMLESS_STRIDE = 1 << 24,
  SEVERAL_ROUNDS = 4,
};

Extents start_extents(Builder *builder, const RangeAnalysis *ranges, Arena *arena,
                      const Inst *scope, const Inst *subject) {
  Inst *yes = build_bool(builder, true);
  return (Extents){builder, ranges, scope, subject, {.arena = arena}, yes, yes};
}

Span span_sum(Extents *extents, Span a, Span b) {
  return (Span){build_binary(extents->builder, OP_ADD, a.low, b.low),
                build_binary(extents->builder, OP_ADD, a.high, b.high)};
}

Span span_difference(Extents *extents, Span a, Span b) {
  return (Span){build_binary(extents->builder, OP_SUB, a.low, b.high),
                build_binary(extents->builder, OP_SUB, a.high, b.low)};
}

Inst *span_is_within(Extents *extents, Span span, Inst *bound) {
  Builder *builder = extents->builder;
  Inst *negated = build_binary(builder, OP_SUB, build_long(builder, 0), bound);
  return build_binary(builder, OP_AND, build_binary(builder, OP_LT, negated, span.low),
                      build_binary(builder, OP_LT, span.high, bound));
}

void require_int_span(Extents *extents, Span span) {
  Inst *fits = span_is_within(extents, span, build_long(extents->builder, 1LL << 31));
  extents->is_sound = build_binary(extents->builder, OP_AND, extents->is_sound, fits);
}

Span span_times(Extents *extents, Span span, const Polynomial *factor) {
  Builder *builder = extents->builder;
  Inst *scale = build_widened(builder, build_polynomial(builder, factor));
  Inst *a = build_binary(builder, OP_MUL, span.low, scale);
  Inst *b = build_binary(builder, OP_MUL, span.high, scale);
  if (is_constant(scale) && labs(scale->integer) <= HARMLESS_STRIDE)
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

// ---- The span of one factor. One whose `low` is NULL is unknown.

static Span span_of_value(Extents *extents, Inst *value) {
  Polynomial p = polynomial_of(value);
  Affine affine;
  if (!make_affine(extents, &p, &affine)) return (Span){0};
  Span span = span_of_affine(extents, &affine);
  if (affine.count) require_int_span(extents, span);
  return span;
}

// Only one end of a bound's span matters, and for that one operand of `clamp` is enough.
static Span span_of_bound(Extents *extents, Inst *bound, Opcode clamp) {
  Span span = span_of_value(extents, bound);
  for (uint32_t i = 0; i < 2 && !span.low && bound->op == clamp; i++)
    span = span_of_value(extents, ir_operand(bound, i));
  return span;
}

// Finds a fixed number of rounds that the loop does not exceed, although its bounds move, as
// those of a tile or a window do.
static bool find_fixed_length(const Extents *extents, const Inst *loop, Polynomial *length) {
  if (loop == extents->subject || !is_inside(for_first(loop), extents->scope)) return false;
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
  Polynomial length;
  Span first = {build_long(builder, 0), NULL}, limit;
  if (find_fixed_length(extents, loop, &length)) {
    limit.low = limit.high = build_widened(builder, build_polynomial(builder, &length));
    extents->is_sound = build_binary(builder, OP_AND, extents->is_sound,
                                     build_with_constant(builder, OP_GE, limit.high, 0));
  } else {
    first = span_of_bound(extents, for_first(loop), OP_MAX);
    limit = span_of_bound(extents, for_limit(loop), OP_MIN);
  }
  if (!first.low || !limit.low) return (Span){0};

  Inst *rounds = build_binary(builder, OP_SUB, limit.high, first.low);
  if (!is_constant(rounds) && !ir_is_cold(loop))
    extents->is_realistic =
        build_binary(builder, OP_AND, extents->is_realistic,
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
  if (!range_is_within(range, -WIDEST_KNOWN_RANGE, WIDEST_KNOWN_RANGE)) return (Span){0};
  return (Span){build_long(builder, range.low), build_long(builder, range.high)};
}

static Span span_of_factor(Extents *extents, Inst *factor) {
  Span *known = map_get(&extents->spans, factor);
  if (!known) {
    known = ARENA_NEW(extents->spans.arena, Span);
    *known = find_span(extents, factor);
    map_put(&extents->spans, factor, known);
  }
  return *known;
}

// Inner indices go first, because their bounds may bring outer ones in.
static Inst *innermost_factor(const Extents *extents, const Polynomial *p) {
  Inst *best = NULL;
  for (const Term *term = p->terms; term < p->terms + p->count; term++)
    for (uint32_t i = 0; i < term->degree; i++)
      if (is_inside(term->factors[i], extents->scope) &&
          (!best || nesting_depth(term->factors[i]) > nesting_depth(best)))
        best = term->factors[i];
  return best;
}

bool make_affine(Extents *extents, const Polynomial *p, Affine *affine) {
  affine->base = *p;
  affine->count = 0;
  for (Inst *factor; (factor = innermost_factor(extents, &affine->base));) {
    if (affine->count == MOST_DIMENSIONS) return false;
    Dimension *dimension = &affine->dimensions[affine->count++];
    dimension->factor = factor;
    polynomial_split(&affine->base, factor, &dimension->stride, &affine->base);
    if (!polynomial_is_invariant(&dimension->stride, extents->scope)) return false;
    dimension->span = span_of_factor(extents, factor);
    if (!dimension->span.low) return false;

    Polynomial length;
    dimension->is_relative =
        is_for_index(factor) && find_fixed_length(extents, factor->owner, &length);
    if (dimension->is_relative) {
      Polynomial first = polynomial_of(for_first(factor->owner));
      first = polynomial_multiply(&first, &dimension->stride);
      affine->base = polynomial_add(&affine->base, &first, 1);
    }
  }
  return !affine->base.is_too_big;
}

Polynomial take_dimension(Affine *affine, const Inst *factor) {
  Polynomial stride = polynomial_constant(0);
  for (uint32_t i = affine->count; i--;) {
    if (affine->dimensions[i].factor != factor) continue;
    stride = polynomial_add(&stride, &affine->dimensions[i].stride, 1);
    affine->dimensions[i] = affine->dimensions[--affine->count];
  }
  return stride;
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
