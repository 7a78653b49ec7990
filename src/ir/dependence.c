// Each pair of accesses that could clash is cleared by one of three arguments.
//
//   rows:     each round stays within its own stride            a[i][j], a[i][k]      over i
//   columns:  rounds differ modulo the length of a row          a[i][j], a[k][j]      over j
//   apart:    the two never touch the same stretch of memory    a[j][k], a[i][k]      over j > i
//
// Two valid addresses in an array are equal just when their offsets are congruent modulo 2^32, so
// each argument also shows that the difference stays short of that.
#include "ir/dependence.h"

#include "ir/edit.h"

#include <stdlib.h>

// More than these make a test that is too slow to build, or to run.
enum { MOST_ACCESSES = 256, MOST_PAIRS = 160 };

typedef struct {
  Address address;
  bool is_write, is_in_inner_loop, is_repeated;
} Access;

typedef struct {
  const DependenceQuery *query;
  Builder builder;
  Extents extents;
  VECTOR(Access) accesses;
  Inst *farthest; // the greatest distance between two rounds that matters, as a long
} Tester;

// ---- Collecting the accesses.

static void add_access(Tester *tester, const Inst *inst) {
  const DependenceQuery *query = tester->query;
  Access access = {address_of(ir_operand(inst, 0)), inst->op == OP_STORE,
                   enclosing_loop(inst) != query->loop, false};
  VECTOR_EACH (Access, known, tester->accesses) {
    if (!addresses_are_equal(&known->address, &access.address)) continue;
    // Text order helps only an access that happens once; but a write is tested as the last.
    known->is_repeated |= known->is_write || !access.is_write;
    known->is_in_inner_loop |= access.is_in_inner_loop;
    if (known->is_write || !access.is_write) return;
  }
  VECTOR_PUSH(query->scratch, tester->accesses, access);
}

static bool is_private(const DependenceQuery *query, const Inst *root) {
  VECTOR_EACH (Inst *, each, query->private_roots)
    if (*each == root) return true;
  return root->op == OP_ALLOCA && is_inside(root, query->loop);
}

// Only the early loads matter, and the writes that could reach them.
static const char *collect_early_accesses(Tester *tester) {
  const DependenceQuery *query = tester->query;
  Objects read = {0};
  EACH_NESTED_INST (inst, ir_body(query->loop))
    if (inst->op == OP_LOAD && map_get(query->early_loads, inst))
      objects_add(&read, objects_of(query->memory, ir_operand(inst, 0)));
  EACH_NESTED_INST (inst, ir_body(query->loop)) {
    if (ir_has_trait(inst, IS_CONSTRUCT)) continue;
    bool is_write = objects_overlap(footprint_of(query->memory, inst).writes, read);
    if (!is_write && (inst->op != OP_LOAD || !map_get(query->early_loads, inst))) continue;
    if ((is_write && (inst->op != OP_STORE || ir_operand(inst, 1)->type->kind == IR_VECTOR)) ||
        is_inside(root_of(ir_operand(inst, 0)), query->scope))
      return "it uses an array in a way that cannot be followed";
    VECTOR_PUSH(query->scratch, tester->accesses,
                (Access){address_of(ir_operand(inst, 0)), is_write,
                         enclosing_loop(inst) != query->loop, false});
  }
  return NULL;
}

static const char *collect_accesses(Tester *tester) {
  const DependenceQuery *query = tester->query;
  Footprint whole = footprint_of(query->memory, query->scope);
  if (whole.has_io) return "it does input or output";
  EACH_NESTED_INST (inst, ir_body(query->loop)) {
    if (inst->type->kind == IR_VECTOR) return "it is vectorised already";
    if (inst->op == OP_CALL) {
      Footprint call = footprint_of(query->memory, inst);
      if (has_side_effects(&call) || objects_overlap(call.reads, whole.writes))
        return "it calls a function that uses memory which changes";
    }
    if (!ir_has_trait(inst, READS_MEMORY | WRITES_MEMORY)) continue;
    Inst *root = root_of(ir_operand(inst, 0));
    if (inst->op == OP_COPY &&
        objects_overlap(objects_of(query->memory, ir_operand(inst, 1)), whole.writes))
      return "it copies an array that changes";
    if (is_private(query, root)) continue;
    if (!objects_overlap(objects_of(query->memory, root), whole.writes)) continue;
    if (is_inside(root, query->scope) || (inst->op != OP_LOAD && inst->op != OP_STORE) ||
        (inst->op == OP_STORE && ir_operand(inst, 1)->type->kind == IR_VECTOR))
      return "it uses an array in a way that cannot be followed";
    if (tester->accesses.count == MOST_ACCESSES) return "it has too many accesses";
    add_access(tester, inst);
  }
  return NULL;
}

// ---- The three arguments.

static Inst *both(Tester *tester, Inst *a, Inst *b) {
  return build_binary(&tester->builder, OP_AND, a, b);
}

static Inst *either(Tester *tester, Inst *a, Inst *b) {
  return build_binary(&tester->builder, OP_OR, a, b);
}

static Inst *build_magnitude(Tester *tester, const Polynomial *p) {
  Builder *builder = &tester->builder;
  Inst *value = build_widened(builder, build_polynomial(builder, p));
  return build_binary(builder, OP_MAX, value,
                      build_binary(builder, OP_SUB, build_long(builder, 0), value));
}

static Inst *lacks_zero(Tester *tester, Span span) {
  return either(tester, build_with_constant(&tester->builder, OP_GT, span.low, 0),
                build_with_constant(&tester->builder, OP_LT, span.high, 0));
}

// The condition that all the rounds that matter, at this stride, fit within `room`.
static Inst *rounds_fit(Tester *tester, Inst *stride, Inst *room) {
  Builder *builder = &tester->builder;
  Inst *rounds = build_with_constant(builder, OP_ADD, tester->farthest, 1);
  return build_binary(builder, OP_LE, build_binary(builder, OP_MUL, stride, rounds), room);
}

static Span span_of_gap(Tester *tester, const Affine *a, const Affine *b) {
  Affine left = *a, right = *b;
  left.base = polynomial_add(&a->base, &b->base, -1);
  if (left.base.is_too_big)
    left.base = a->base;
  else
    right.base = polynomial_constant(0);
  return span_difference(&tester->extents, span_of_affine(&tester->extents, &left),
                         span_of_affine(&tester->extents, &right));
}

// With `keeps_order`, a always runs before b for the same or a later round.
static Inst *argue_by_rows(Tester *tester, const Polynomial *slope, const Affine *a,
                           const Affine *b, bool keeps_order) {
  Builder *builder = &tester->builder;
  Inst *stride = build_magnitude(tester, slope), *no_wrap = build_long(builder, 1LL << 32);
  Span gap = span_of_gap(tester, a, b);
  Inst *stays_in_row = span_is_within(&tester->extents, gap, stride);
  if (!is_integer(stride, 1))
    stays_in_row = both(tester, stays_in_row, rounds_fit(tester, stride, no_wrap));
  if (is_integer(stays_in_row, 1)) return stays_in_row;

  Inst *nearest = keeps_order
                      ? build_long(builder, 1)
                      : build_binary(builder, OP_SUB, build_long(builder, 0), tester->farthest);
  Span all = span_sum(&tester->extents, gap,
                      span_times(&tester->extents, (Span){nearest, tester->farthest}, slope));
  return either(
      tester, stays_in_row,
      both(tester, lacks_zero(tester, all), span_is_within(&tester->extents, all, no_wrap)));
}

static Inst *argue_by_columns(Tester *tester, const Polynomial *slope, const Affine *a,
                              const Affine *b, const Polynomial *row) {
  Affine rows_a, rows_b, columns_a, columns_b;
  if (!divide_affine(a, row, &rows_a, &columns_a) || !divide_affine(b, row, &rows_b, &columns_b))
    return build_bool(&tester->builder, false);
  Inst *stride = build_magnitude(tester, slope);
  Inst *stays_in_column =
      span_is_within(&tester->extents, span_of_gap(tester, &columns_a, &columns_b), stride);
  if (is_integer(stays_in_column, 0)) return stays_in_column;

  Span rows = span_of_gap(tester, &rows_a, &rows_b);
  require_int_span(&tester->extents, rows);
  require_int_span(&tester->extents, span_times(&tester->extents, rows, row));
  return both(tester, stays_in_column, rounds_fit(tester, stride, build_magnitude(tester, row)));
}

static Span span_in_memory(Tester *tester, const Affine *affine, Inst *root, bool needs_root) {
  Builder *builder = &tester->builder;
  Span span = span_of_affine(&tester->extents, affine);
  require_int_span(&tester->extents, span);
  if (!needs_root) return span;
  Inst *start =
      build_with_constant(builder, OP_UDIV, build_convert(builder, OP_ADDRESS, root, &ir_long),
                          (int64_t)ir_innermost_type(root->type->element)->size);
  return span_sum(&tester->extents, span, (Span){start, start});
}

// ---- One pair.

static bool is_worth_running(Tester *tester, Inst *condition) {
  return is_plausible(tester->query->scratch, tester->builder.region, condition,
                      tester->extents.is_realistic);
}

static Inst *argue_by_stride(Tester *tester, const Polynomial *slope, const Affine *a,
                             const Affine *b, bool keeps_order) {
  Inst *condition = argue_by_rows(tester, slope, a, b, keeps_order);
  if (is_integer(condition, 1)) return condition;
  if (!is_worth_running(tester, condition)) condition = build_bool(&tester->builder, false);
  for (uint32_t i = 0; i < a->count + b->count; i++) {
    const Polynomial *row =
        i < a->count ? &a->dimensions[i].stride : &b->dimensions[i - a->count].stride;
    if (polynomial_is_constant(row) && labs(row->constant) <= 1) continue;
    Inst *sound_before = tester->extents.is_sound;
    Inst *by_columns = argue_by_columns(tester, slope, a, b, row);
    if (is_worth_running(tester, by_columns)) return either(tester, condition, by_columns);
    tester->extents.is_sound = sound_before;
  }
  return condition;
}

// The index at which `moving` comes to the place of `still`, if no other round does.
static Inst *build_pivot(Tester *tester, const Affine *moving, const Polynomial *slope,
                         const Affine *still) {
  Polynomial gap = polynomial_add(&still->base, &moving->base, -1), index, rest;
  if (!polynomial_divide(&gap, slope, &index, &rest)) return NULL;
  Affine within_round = *still;
  within_round.base = polynomial_add(&moving->base, &rest, 1);
  Inst *is_narrow = span_is_within(&tester->extents, span_of_gap(tester, moving, &within_round),
                                   build_magnitude(tester, slope));
  return is_worth_running(tester, is_narrow) ? build_polynomial(&tester->builder, &index) : NULL;
}

// `a` comes first in the text.
static const char *clear_pair(Tester *tester, const Access *a, const Access *b,
                              Independence *result) {
  const DependenceQuery *query = tester->query;
  Affine whole_a, whole_b;
  if (!make_affine(&tester->extents, &a->address.offset, &whole_a) ||
      !make_affine(&tester->extents, &b->address.offset, &whole_b))
    return "it writes an array whose subscripts cannot be predicted";
  Affine rest_a = whole_a, rest_b = whole_b;
  Polynomial slope_a = take_dimension(&rest_a, for_index(query->loop));
  Polynomial slope_b = take_dimension(&rest_b, for_index(query->loop));
  Inst *root_a = a->address.root, *root_b = b->address.root, *condition;

  // The arguments by stride allow a meeting within one round. An early load can bear that only if
  // it came first anyway.
  bool may_meet = !query->cell && (!query->early_loads || (!a->is_write && !a->is_in_inner_loop));
  if (may_meet && root_a == root_b && polynomials_are_equal(&slope_a, &slope_b)) {
    bool keeps_order =
        query->lanes && !a->is_in_inner_loop && !b->is_in_inner_loop && !a->is_repeated;
    condition = argue_by_stride(tester, &slope_a, &rest_a, &rest_b, keeps_order);
  } else {
    Span gap = span_difference(&tester->extents,
                               span_in_memory(tester, &whole_a, root_a, root_a != root_b),
                               span_in_memory(tester, &whole_b, root_b, root_a != root_b));
    condition = lacks_zero(tester, gap);
  }
  if (is_worth_running(tester, condition)) {
    result->condition = both(tester, result->condition, condition);
    return NULL;
  }

  bool a_moves = !polynomial_equals(&slope_a, 0), b_moves = !polynomial_equals(&slope_b, 0);
  if (root_a == root_b && a_moves != b_moves && (a_moves ? !b->is_write : !a->is_write))
    result->pivot = a_moves ? build_pivot(tester, &rest_a, &slope_a, &rest_b)
                            : build_pivot(tester, &rest_b, &slope_b, &rest_a);
  return "one round uses memory that another writes";
}

static const char *clear_all_pairs(Tester *tester, Independence *result) {
  const Access *accesses = tester->accesses.items;
  const char *obstacle = NULL;
  for (uint32_t second = 0, pairs = 0; second < tester->accesses.count; second++) {
    for (uint32_t first = 0; first <= second; first++) {
      const Access *a = &accesses[first], *b = &accesses[second];
      if ((!a->is_write && !b->is_write) ||
          (a->is_write && b->is_write && tester->query->early_loads) ||
          !roots_may_overlap(tester->query->memory, a->address.root, b->address.root))
        continue;
      Inst *pivot = result->pivot;
      result->pivot = NULL;
      const char *problem =
          ++pairs > MOST_PAIRS ? "it has too many accesses" : clear_pair(tester, a, b, result);
      if (problem) result->culprit = b->address.root;
      if (problem && !result->pivot) return problem;
      if (problem) obstacle = problem;
      if (pivot) result->pivot = pivot;
    }
  }
  return obstacle;
}

static const char *clear_cell(Tester *tester, Independence *result) {
  Access cell = {.address = *tester->query->cell, .is_write = true};
  VECTOR_EACH (Access, other, tester->accesses) {
    if (addresses_are_equal(&other->address, &cell.address) ||
        !may_overlap(tester->query->memory, &other->address, &cell.address))
      continue;
    const char *problem = clear_pair(tester, &cell, other, result);
    if (problem) return problem;
  }
  return NULL;
}

Independence test_independence(const DependenceQuery *query) {
  Independence result = {.code = ARENA_NEW(query->scratch, Region)};
  Tester tester = {.query = query,
                   .builder = {query->module, result.code, NULL, query->loop->origin, true}};
  Builder *builder = &tester.builder;
  result.obstacle =
      query->early_loads ? collect_early_accesses(&tester) : collect_accesses(&tester);
  if (result.obstacle) return result;

  tester.extents = start_extents(builder, query->ranges, query->scratch, query->scope, query->loop);
  Inst *rounds = query->lanes ? build_long(builder, query->lanes)
                              : build_convert(builder, OP_ZEXT,
                                              build_trip_count(builder, query->loop), &ir_long);
  tester.farthest = build_with_constant(builder, OP_SUB, rounds, 1);
  result.condition = build_bool(builder, true);
  result.obstacle = query->cell ? clear_cell(&tester, &result) : clear_all_pairs(&tester, &result);
  result.condition = both(&tester, result.condition, tester.extents.is_sound);
  return result;
}

Inst *place_test(Module *module, const Independence *independence, Inst *before) {
  Builder builder = builder_before(module, before);
  move_contents(&builder, independence->code);
  return independence->condition;
}

Movement movement_in(const Inst *loop, Inst *pointer) {
  Address address = address_of(pointer);
  if (address.offset.is_too_big) return JUMPS_ABOUT;
  for (const Term *term = address.offset.terms; term < address.offset.terms + address.offset.count;
       term++)
    for (uint32_t i = 0; i < term->degree; i++)
      if (!is_for_index(term->factors[i]) && is_inside(term->factors[i], loop)) return JUMPS_ABOUT;
  if (loop->op != OP_FOR) return STAYS;
  Polynomial slope, rest;
  polynomial_split(&address.offset, for_index(loop), &slope, &rest);
  return polynomial_equals(&slope, 0)    ? STAYS
         : polynomial_equals(&slope, 1)  ? STEPS_UP
         : polynomial_equals(&slope, -1) ? STEPS_DOWN
                                         : STRIDES;
}
