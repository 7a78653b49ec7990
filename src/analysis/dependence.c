// Two accesses meet where the gap between their offsets is zero. The gap is an affine form, and it
// is never zero if its span lacks zero, or if that is so of its remainder by the length of a row:
//
//   a[i][j] and a[i + d][k]:   1024 * d + (k - j) is positive
//   a[i][j] and a[k][j + d]:   1024 * (k - i) + d leaves a remainder of d
//
// Two valid addresses in an array are equal just when their offsets are congruent modulo 2^32, so
// the gap must also stay short of that.
#include "analysis/dependence.h"

#include "analysis/induction.h"

#include <stdlib.h>

static const char DEPENDS[] = "one round uses memory that another writes";

DependenceTest *start_test(Context *context, const Inst *scope) {
  DependenceTest *test = ARENA_NEW(context->scratch, DependenceTest);
  test->context = context;
  test->builder = builder_apart(context, scope);
  test->extents = start_extents(context, &test->builder, scope);
  test->condition = build_bool(&test->builder, true);
  test->is_private = new_map(context);
  return test;
}

void require(DependenceTest *test, Inst *condition) {
  test->condition = build_and(&test->builder, test->condition, condition);
}

Inst *place_test(DependenceTest *test, Inst *before) {
  require(test, test->extents.is_sound);
  Builder builder = builder_before(test->context->module, before);
  move_contents(&builder, test->builder.region);
  return test->condition;
}

Inst *place_test_if(DependenceTest *test, Inst *before, Inst *is_worth_it) {
  Builder builder = builder_before(test->context->module, before);
  Branch branch = build_branch(&builder, is_worth_it);
  return join_branch(&branch, place_test(test, branch.then.before), build_bool(&builder, false));
}

// ---- Listing the accesses.

// Whether the load is a term of the sum, and nothing else sees either.
static bool is_hidden_term(const Inst *load, const Inst *sum, const Map *uses, int depth) {
  if (map_get_number(uses, sum) != 1 || sum->region != load->region) return false;
  if (sum == load) return true;
  return depth && (sum->op == OP_ADD || sum->op == OP_SUB) &&
         (is_hidden_term(load, ir_operand(sum, 0), uses, depth - 1) ||
          (sum->op == OP_ADD && is_hidden_term(load, ir_operand(sum, 1), uses, depth - 1)));
}

// The load that the store adds to, if nothing else comes between them.
static const Inst *load_added_to(const Inst *store, const Map *uses) {
  for (const Inst *inst = store->previous;
       inst && (inst->op == OP_LOAD || ir_has_trait(inst, IS_PURE)); inst = inst->previous)
    if (inst->op == OP_LOAD && ir_operand(inst, 0) == ir_operand(store, 0) &&
        ir_is_integer(inst->type) &&
        is_hidden_term(inst, ir_operand(store, 1), uses, MOST_ADDED_TERMS))
      return inst;
  return nullptr;
}

Map find_additions(Context *context, const Inst *loop) {
  Map uses = count_uses(context->scratch, ir_body(loop)), additions = new_map(context);
  EACH_NESTED_INST (inst, ir_body(loop)) {
    const Inst *load = inst->op == OP_STORE ? load_added_to(inst, &uses) : nullptr;
    if (!load) continue;
    map_put(&additions, load, inst);
    map_put(&additions, inst, inst);
  }
  return additions;
}

// The index of the round that a test such as `i != pivot` keeps from a store, or null.
static Polynomial *find_skipped_round(Context *context, const Inst *loop, const Inst *store) {
  Conjuncts guards = {};
  for (const Region *arm = store->region; arm->owner != loop; arm = arm->owner->region)
    if (arm->owner->op == OP_IF)
      list_conjuncts(context->scratch, loop, ir_operand(arm->owner, 0), arm == ir_body(arm->owner),
                     &guards);
  VECTOR_EACH (Conjunct, guard, guards) {
    const Inst *test = guard->condition;
    if (!test || test->op != (guard->stays ? OP_NE : OP_EQ) || ir_operand(test, 0)->type != &ir_int)
      continue;
    Polynomial left = polynomial_of(ir_operand(test, 0)),
               right = polynomial_of(ir_operand(test, 1));
    Polynomial rest = polynomial_add(&left, &right, -1), slope;
    polynomial_split(&rest, for_index(loop), &slope, &rest);
    if (!polynomial_equals(&slope, 1) && !polynomial_equals(&slope, -1)) continue;
    Polynomial *skipped = ARENA_NEW(context->scratch, Polynomial);
    *skipped = polynomial_add(skipped, &rest, -slope.constant);
    return skipped;
  }
  return nullptr;
}

static void add_access(Context *context, Accesses *accesses, const Access *access) {
  VECTOR_EACH (Access, known, *accesses) {
    if (known->is_write != access->is_write ||
        !addresses_are_equal(&known->address, &access->address))
      continue;
    known->last = access->last;
    known->is_in_inner_loop |= access->is_in_inner_loop;
    known->only_adds &= access->only_adds;
    if (known->skipped &&
        !(access->skipped && polynomials_are_equal(known->skipped, access->skipped)))
      known->skipped = nullptr;
    return;
  }
  VECTOR_PUSH(context->scratch, *accesses, *access);
}

static bool touches_only_private(DependenceTest *test, const Inst *loop, const Inst *inst,
                                 Objects written) {
  InstList roots = {};
  bool is_private =
      list_roots_among(get_memory(test->context), test->context->scratch, inst, written, &roots);
  VECTOR_EACH (Inst *, root, roots)
    is_private &=
        ((*root)->op == OP_ALLOCA && is_inside(*root, loop)) || map_get(&test->is_private, *root);
  return is_private;
}

Accesses list_accesses(DependenceTest *test, const Inst *loop, const Inst *first, const Inst *end) {
  Context *context = test->context;
  Footprint whole = get_footprint(context, loop);
  if (!objects_are_none(test->only)) whole = (Footprint){.writes = test->only};
  if (may_jump_out(loop)) test->obstacle = "it can end early";
  if (whole.has_io) test->obstacle = "it does input or output";
  Accesses accesses = {};
  if (test->obstacle || objects_are_none(whole.writes)) return accesses;

  Map additions = find_additions(context, loop);
  uint32_t place = 0;
  for (const Inst *inst = first; inst != end && !test->obstacle;
       inst = ir_next_nested(inst, ir_body(loop))) {
    if (ir_has_trait(inst, IS_PURE | IS_CONSTRUCT | IS_TERMINATOR)) continue;
    Footprint own = get_footprint(context, inst);
    if (!footprints_conflict(&own, &whole)) continue;
    bool is_plain = is_load_or_store(inst) && accessed_type(inst)->kind != IR_VECTOR;
    if (touches_only_private(test, loop, inst, whole.writes)) continue;
    Inst *root = inst->op == OP_CALL ? nullptr : root_of(ir_operand(inst, 0));
    if (!root)
      test->obstacle = "it calls a function that uses memory which changes";
    else if (!is_plain || is_inside(root, test->extents.scope))
      test->obstacle = "it uses an array in a way that cannot be followed";
    else if (++place > MOST_ACCESSES)
      test->obstacle = "it has too many accesses";
    else
      add_access(
          context, &accesses,
          &(Access){address_of(ir_operand(inst, 0)), place, place, inst->op == OP_STORE,
                    enclosing_loop(inst) != loop, map_get(&additions, inst), nullptr,
                    inst->op == OP_STORE ? find_skipped_round(context, loop, inst) : nullptr});
  }
  return accesses;
}

// ---- Distances.

Lag later_rounds(DependenceTest *test, const Inst *loop, int64_t most) {
  Builder *builder = &test->builder;
  Lag lag = {loop, {build_long(builder, 1), build_long(builder, most ? most : UINT32_MAX)}};
  Span span = most ? (Span){} : span_of_factor(&test->extents, for_index(loop));
  if (span.low)
    lag.distance.high =
        build_with_constant(builder, OP_MAX, build_binary(builder, OP_SUB, span.high, span.low), 1);
  return lag;
}

Lag earlier_rounds(DependenceTest *test, const Inst *loop) {
  Inst *farthest = later_rounds(test, loop, 0).distance.high;
  return (Lag){loop, {build_negated(&test->builder, farthest), build_long(&test->builder, -1)}};
}

// ---- One pair.

typedef struct {
  DependenceTest *test;
  const Access *a, *b;
  const Reordering *reordering;
  bool has_direction; // the gap depends on which of the two comes first
} Pair;

// If both sides move alike with the loop, takes its index out of both, and returns their stride.
static Polynomial take_common_stride(Affine *sides, const Inst *loop, const Inst *scope) {
  Polynomial slopes[2], rests[2];
  for (int i = 0; i < 2; i++)
    polynomial_split(&sides[i].base, for_index(loop), &slopes[i], &rests[i]);
  Polynomial difference = polynomial_add(&slopes[0], &slopes[1], 1);
  if (!polynomial_equals(&difference, 0) || !polynomial_is_invariant(&slopes[1], scope))
    return polynomial_constant(0);
  for (int i = 0; i < 2; i++) sides[i].base = rests[i];
  return slopes[1];
}

// An access beside the inner loop is written as if it moved like the other, from its column.
static Polynomial offset_in_pair(const Access *own, const Access *other, const Inst *inner) {
  if (!own->column || other->column || !inner) return own->address.offset;
  Polynomial slope, rest, way = polynomial_factor(for_index(inner));
  polynomial_split(&other->address.offset, for_index(inner), &slope, &rest);
  way = polynomial_add(&way, own->column, -1);
  way = polynomial_multiply(&way, &slope);
  return polynomial_add(&own->address.offset, &way, 1);
}

// The offset of b less that of a.
static bool find_gap(Pair *pair, const Inst *inner, Anchor anchor, Affine *gap) {
  Extents *extents = &pair->test->extents;
  const Reordering *order = pair->reordering;
  const Inst *loops[] = {inner, order->outer.loop};
  Polynomial strides[] = {polynomial_constant(0), polynomial_constant(0)},
             a = offset_in_pair(pair->a, pair->b, inner);
  Affine sides[2];
  sides[0].base = polynomial_add(&strides[0], &a, -1);
  sides[1].base = offset_in_pair(pair->b, pair->a, inner);
  sides[0].count = sides[1].count = 0;
  for (int level = !inner; level < 2; level++) {
    for (int i = 0; i < 2; i++)
      if (!add_dimensions(extents, &sides[i], loops[level], for_index(loops[level]), anchor))
        return false;
    strides[level] = take_common_stride(sides, loops[level], extents->scope);
  }
  strides[1] = polynomial_add(&strides[1], &strides[0], -order->skew);

  // An access beside the inner loop lies a column further away, and a skew brings both nearer.
  Span distances[] = {order->inner.distance, order->outer.distance};
  if (inner)
    distances[0].low = build_with_constant(extents->builder, OP_ADD, distances[0].low,
                                           order->skew - !!pair->a->column - !!pair->b->column);
  gap->count = 0;
  for (int i = 0; i < 2; i++) {
    if (!add_dimensions(extents, &sides[i], loops[1], nullptr, anchor) ||
        gap->count + sides[i].count >= MOST_DIMENSIONS || strides[i].is_too_big)
      return false;
    for (uint32_t d = 0; d < sides[i].count; d++)
      gap->dimensions[gap->count++] = sides[i].dimensions[d];
    if (polynomial_equals(&strides[i], 0)) continue;
    gap->dimensions[gap->count++] = (Dimension){nullptr, strides[i], distances[i]};
    pair->has_direction = true;
  }
  gap->base = polynomial_add(&sides[0].base, &sides[1].base, 1);
  return add_dimensions(extents, gap, extents->scope, nullptr, anchor);
}

static Inst *build_lacks_zero(Builder *builder, Span span) {
  Inst *is_positive = build_with_constant(builder, OP_GT, span.low, 0);
  return build_binary(builder, OP_OR, is_positive,
                      build_with_constant(builder, OP_LT, span.high, 0));
}

static Inst *build_size(Builder *builder, const Polynomial *p) {
  return build_magnitude(builder, build_widened(builder, build_polynomial(builder, p)));
}

// The condition that the gap is never zero and always less than `bound`, or null if that is
// unlikely.
static Inst *build_never_zero(DependenceTest *test, const Affine *gap, Inst *bound, int depth) {
  Builder *builder = &test->builder;
  Extents *extents = &test->extents;
  Span span = span_of_affine(extents, gap);
  Inst *is_bounded = span_is_within(extents, span, bound);
  Inst *direct = build_and(builder, is_bounded, build_lacks_zero(builder, span));
  if (is_plausible(extents, direct)) return direct;
  for (const Dimension *row = gap->dimensions; depth && row < gap->dimensions + gap->count; row++) {
    Affine rows, columns;
    if ((polynomial_is_constant(&row->stride) && llabs(row->stride.constant) <= 1) ||
        !divide_affine(gap, &row->stride, &rows, &columns))
      continue;
    Inst *sound_before = extents->is_sound;
    Inst *by_columns =
        build_never_zero(test, &columns, build_size(builder, &row->stride), depth - 1);
    if (by_columns) {
      Span whole_rows = span_of_affine(extents, &rows);
      require_int_span(extents, whole_rows);
      require_int_span(extents, span_times(extents, whole_rows, &row->stride));
      by_columns = build_and(builder, by_columns, is_bounded);
      if (is_plausible(extents, by_columns)) return by_columns;
    }
    extents->is_sound = sound_before;
  }
  return nullptr;
}

static Inst *build_apart(Pair *pair, const Affine *gap, int depth) {
  DependenceTest *test = pair->test;
  Builder *builder = &test->builder;
  Inst *a = pair->a->address.root, *b = pair->b->address.root;
  if (a == b) return build_never_zero(test, gap, build_long(builder, 1LL << 32), depth);

  Span span = span_of_affine(&test->extents, gap);
  require_int_span(&test->extents, span);
  Inst *origin = build_convert(builder, OP_ADDRESS, a, &ir_long);
  Inst *bytes =
      build_binary(builder, OP_SUB, build_convert(builder, OP_ADDRESS, b, &ir_long), origin);
  Inst *distance = build_with_constant(builder, OP_SHR, bytes,
                                       __builtin_ctzll(ir_innermost_type(a->type->element)->size));
  return build_lacks_zero(builder, span_sum(&test->extents, span, (Span){distance, distance}));
}

// The index at which an access that walks comes to the place of a load that stands still.
static Inst *build_pivot(const Pair *pair) {
  const Inst *loop = pair->reordering->outer.loop;
  const Access *moving = pair->a->is_write ? pair->a : pair->b,
               *still = moving == pair->a ? pair->b : pair->a;
  Polynomial slope, rest, still_slope, index;
  polynomial_split(&still->address.offset, for_index(loop), &still_slope, &rest);
  polynomial_split(&moving->address.offset, for_index(loop), &slope, &rest);
  Polynomial gap = polynomial_add(&still->address.offset, &rest, -1);
  Affine within_round;
  Extents *extents = &pair->test->extents;
  if (still->is_write || !polynomial_equals(&still_slope, 0) ||
      moving->address.root != still->address.root ||
      !polynomial_divide(&gap, &slope, &index, &rest) ||
      !polynomial_is_invariant(&index, extents->scope) ||
      !polynomial_is_invariant(&slope, extents->scope) ||
      !make_affine(extents, &rest, ANCHOR_NONE, &within_round))
    return nullptr;
  Span span = span_of_affine(extents, &within_round);
  Inst *is_narrow = span_is_within(extents, span, build_size(extents->builder, &slope));
  return is_plausible(extents, is_narrow) ? build_polynomial(extents->builder, &index) : nullptr;
}

// A store that skips a round is made some rounds before that one, or some after. Returns the
// condition that neither meets a load which stands still, or null.
static Inst *build_apart_but_for_skipped(Pair pair) {
  Extents *extents = &pair.test->extents;
  Builder *builder = extents->builder;
  const Inst *loop = pair.reordering->outer.loop;
  bool is_first = pair.a->is_write;
  Access store = is_first ? *pair.a : *pair.b;
  if (!store.skipped || pair.a->is_write == pair.b->is_write) return nullptr;
  Polynomial slope, own, zero = polynomial_constant(0);
  polynomial_split(&(is_first ? pair.b : pair.a)->address.offset, for_index(loop), &slope, &own);
  if (!polynomial_equals(&slope, 0)) return nullptr;
  polynomial_split(&store.address.offset, for_index(loop), &slope, &own);
  Span rounds = span_of_factor(extents, for_index(loop));
  if (!rounds.low || !polynomial_is_invariant(&slope, extents->scope) ||
      !polynomial_is_invariant(store.skipped, extents->scope))
    return nullptr;

  Polynomial at_skipped = polynomial_multiply(&slope, store.skipped);
  store.address.offset = polynomial_add(&own, &at_skipped, 1);
  *(is_first ? &pair.a : &pair.b) = &store;
  Affine gap;
  if (!find_gap(&pair, nullptr, ANCHOR_NONE, &gap) || gap.count == MOST_DIMENSIONS) return nullptr;
  Inst *skipped = build_widened(builder, build_polynomial(builder, store.skipped));
  Inst *condition = build_bool(builder, true);
  Dimension *away = &gap.dimensions[gap.count++];
  for (int side = -1; side <= 1 && condition; side += 2) {
    Inst *farthest = side < 0 ? build_binary(builder, OP_SUB, skipped, rounds.low)
                              : build_binary(builder, OP_SUB, rounds.high, skipped);
    *away =
        (Dimension){nullptr,
                    polynomial_add(&zero, &slope, is_first ? -side : side),
                    {build_long(builder, 1), build_with_constant(builder, OP_MAX, farthest, 1)}};
    Inst *is_apart = build_apart(&pair, &gap, DEEPEST_ROWS);
    condition = is_apart ? build_and(builder, condition, is_apart) : nullptr;
  }
  return condition;
}

// Tries the plainest description of the gap first. Returns null, or the obstacle.
static const char *clear_pair(Pair *pair) {
  static const Anchor anchors[] = {ANCHOR_NONE, ANCHOR_HIGH, ANCHOR_LOW};
  DependenceTest *test = pair->test;
  const Inst *inner = pair->reordering->inner.loop;
  const char *obstacle = "it writes an array whose subscripts cannot be predicted";
  bool has_column = pair->a->column || pair->b->column;
  for (int attempt = 0; attempt < (has_column ? 6 : 3); attempt++) {
    Inst *sound_before = test->extents.is_sound;
    Inst *condition = attempt ? nullptr : build_apart_but_for_skipped(*pair);
    Affine gap;
    if (!condition &&
        find_gap(pair, has_column && attempt < 3 ? nullptr : inner, anchors[attempt % 3], &gap)) {
      obstacle = DEPENDS;
      condition = build_apart(pair, &gap, attempt % 3 ? 0 : DEEPEST_ROWS);
    }
    if (condition) {
      require(test, condition);
      return nullptr;
    }
    test->extents.is_sound = sound_before;
  }
  return obstacle;
}

static bool may_clash(DependenceTest *test, const Access *a, const Access *b,
                      const Reordering *order) {
  bool stays_first =
      order->is_lockstep && a->last < b->first && !a->is_in_inner_loop && !b->is_in_inner_loop;
  return (a->is_write || b->is_write) && !stays_first &&
         (order->is_concurrent || !a->only_adds || !b->only_adds) &&
         roots_may_overlap(get_memory(test->context), a->address.root, b->address.root);
}

// Outside lockstep, a store stands for the loads of its address as well.
static bool is_implied(const Access *access, Accesses all, const Reordering *order) {
  VECTOR_EACH (Access, other, all)
    if (!order->is_lockstep && !access->is_write && other->is_write &&
        other->only_adds <= access->only_adds &&
        addresses_are_equal(&other->address, &access->address))
      return true;
  return false;
}

void require_apart(DependenceTest *test, Accesses first, Accesses second,
                   const Reordering *reordering) {
  bool *is_cleared = ARENA_ARRAY(test->context->scratch, bool, (size_t)first.count *second.count);
  for (uint32_t i = 0; i < first.count; i++) {
    if (is_implied(&first.items[i], first, reordering)) continue;
    for (uint32_t j = 0; j < second.count && (!test->obstacle || test->pivot); j++) {
      Pair pair = {test, &first.items[i], &second.items[j], reordering, false};
      if (is_cleared[i * second.count + j] || !may_clash(test, pair.a, pair.b, reordering) ||
          is_implied(pair.b, second, reordering))
        continue;
      const char *obstacle =
          ++test->pair_count > MOST_PAIRS ? "it has too many accesses" : clear_pair(&pair);
      if (first.items == second.items) is_cleared[j * second.count + i] = !pair.has_direction;
      if (!obstacle) continue;
      test->obstacle = obstacle;
      test->pivot = obstacle == DEPENDS ? build_pivot(&pair) : nullptr;
    }
  }
}

void require_independent(DependenceTest *test, uint32_t lanes) {
  const Inst *loop = test->extents.scope;
  Accesses accesses = list_accesses(test, loop, ir_body(loop)->first, nullptr);
  if (!accesses.count) return;
  Reordering order = {.outer = later_rounds(test, loop, lanes ? lanes - 1 : 0),
                      .is_concurrent = true,
                      .is_lockstep = lanes};
  require_apart(test, accesses, accesses, &order);
}

DependenceTest *test_independence(Context *context, const Inst *loop, uint32_t lanes) {
  DependenceTest *test = start_test(context, loop);
  require_independent(test, lanes);
  return test;
}
