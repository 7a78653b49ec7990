// Unroll-and-jam: several rounds of an outer loop share one pass through its inner loops.
//
//   for i: for k: s += a[i][k] * b[k]
//   becomes   for i by 4: for k: { s0 += a[i][k] * b[k]; ... s3 += a[i + 3][k] * b[k]; }
//
// What the rows have in common is then loaded, or stored, once; and where each round waits for the
// last, the processor overlaps the four waits. A row that needs the one above runs a column behind
// it. The columns that not all rows have, as in a triangle, get small loops of their own.
#include "opt/nest.h"

typedef struct {
  Context *context;
  const Inst *loop;
  const Inst *only_shared; // unless null, no other inner loop is shared
  int32_t skew;
  Cloner rows[JAM_COPIES];
} Jammer;

static bool is_shared(const Jammer *jammer, const Inst *inst) {
  if (jammer->only_shared) return inst == jammer->only_shared;
  return inst->op == OP_FOR && !ir_is_cold(inst) && has_steady_bounds(inst, jammer->loop);
}

// ---- The rewrite.

// The rows' way through one inner loop.
typedef struct {
  const Inst *inner;
  Inst *end; // of the steps that all rows have made together
  Inst **carried[JAM_COPIES];
} Passage;

static void jam_region(Jammer *jammer, Builder *builder, const Region *region, Inst **carried);

static Inst *build_skewed(const Jammer *jammer, Builder *builder, Inst *value, int rows) {
  return build_with_constant(builder, OP_ADD, value, (int64_t)rows * jammer->skew);
}

static Passage jam_inner_loop(Jammer *jammer, Builder *builder, const Inst *inner) {
  Passage passage = {inner, nullptr, {}};
  Inst *start = nullptr, *end = nullptr;
  for (int row = 0; row < JAM_COPIES; row++) {
    Inst *first =
        build_skewed(jammer, builder, clone_of(&jammer->rows[row], for_first(inner)), row);
    Inst *limit =
        build_skewed(jammer, builder, clone_of(&jammer->rows[row], for_limit(inner)), row);
    start = row ? build_binary(builder, OP_MAX, start, first) : first;
    end = row ? build_binary(builder, OP_MIN, end, limit) : limit;
  }
  passage.end = build_binary(builder, OP_MAX, start, end);

  Builder apart = builder_apart(jammer->context, inner), inside = open_for(&apart, start, end);
  Inst *steps = inside.region->owner;
  for (int row = 0; row < JAM_COPIES; row++) {
    Cloner *cloner = &jammer->rows[row];
    Inst **carried = passage.carried[row] = passed_values(jammer->context, inner);
    for (uint32_t i = 0; i < carried_count(inner); i++) carried[i] = clone_of(cloner, carried[i]);
    Inst *limit = build_binary(builder, OP_MIN, clone_of(cloner, for_limit(inner)),
                               build_skewed(jammer, builder, start, -row));
    if (jammer->skew || is_inside(for_first(inner), jammer->loop))
      mark_as_cold(
          clone_rounds(cloner, builder, inner, clone_of(cloner, for_first(inner)), limit, carried));
    clone_bind(cloner, for_index(inner),
               jammer->skew
                   ? build_exact(&inside, OP_ADD, for_index(steps), build_int(&inside, -row))
                   : for_index(steps));
    for (uint32_t i = 0; i < carried_count(inner); i++) {
      clone_bind(cloner, carried_param(inner, i), add_carried(builder->module, steps, carried[i]));
      carried[i] = VECTOR_LAST(steps->construct->results);
    }
  }
  move_inst(builder, steps);
  jam_region(jammer, &inside, ir_body(inner), nullptr);
  for (int row = 0; row < JAM_COPIES; row++)
    for (uint32_t i = 0; i < carried_count(inner); i++)
      ir_add_operand(builder->module, inside.before,
                     clone_of(&jammer->rows[row], carried_next(inner, i)));
  return passage;
}

static void finish_passage(Jammer *jammer, Builder *builder, const Passage *passage, int row) {
  const Inst *inner = passage->inner;
  Cloner *cloner = &jammer->rows[row];
  if (jammer->skew || is_inside(for_limit(inner), jammer->loop))
    mark_as_cold(clone_rounds(cloner, builder, inner,
                              build_skewed(jammer, builder, passage->end, -row),
                              clone_of(cloner, for_limit(inner)), passage->carried[row]));
  for (uint32_t i = 0; i < carried_count(inner); i++)
    clone_bind(cloner, result_of(inner, i), passage->carried[row][i]);
}

// Each stretch between shared loops is copied whole for one row after another. What the outer loop
// carries goes from row to row in the last stretch.
static void jam_region(Jammer *jammer, Builder *builder, const Region *region, Inst **carried) {
  const Inst *loop = jammer->loop;
  Passage passage = {};
  for (const Inst *start = region->first, *end; start; start = end->next) {
    for (end = start; end->next && !is_shared(jammer, end);) end = end->next;
    uint32_t count = carried && !end->next ? carried_count(loop) : 0;
    for (int row = 0; row < JAM_COPIES; row++) {
      Cloner *cloner = &jammer->rows[row];
      if (passage.inner) finish_passage(jammer, builder, &passage, row);
      for (uint32_t i = 0; i < count; i++) clone_bind(cloner, carried_param(loop, i), carried[i]);
      for (const Inst *inst = start; inst != end; inst = inst->next)
        clone_inst(cloner, builder, inst);
      for (uint32_t i = 0; i < count; i++) carried[i] = clone_of(cloner, carried_next(loop, i));
    }
    if (end->next) passage = jam_inner_loop(jammer, builder, end);
  }
}

static void jam_rounds(Jammer *jammer, Inst *loop, Inst *is_legal) {
  Inst *length = ir_integer_constant(jammer->context->module, &ir_int, JAM_COPIES);
  Groups groups = open_groups(jammer->context, loop, is_legal, length, false);
  for (int row = 0; row < JAM_COPIES; row++) {
    jammer->rows[row] = new_cloner(jammer->context);
    clone_bind(&jammer->rows[row], for_index(loop),
               build_exact(&groups.builder, OP_ADD, groups.first, build_int(&groups.builder, row)));
  }
  jam_region(jammer, &groups.builder, ir_body(loop), groups.carried);
  close_groups(&groups);
  loop->flags |= IS_COLD;
}

// ---- Legality.

static bool carries_only_after(const Inst *loop, const Inst *inner) {
  for (const Inst *inst = ir_body(loop)->first; inst != inner->next;
       inst = ir_next_nested(inst, ir_body(loop)))
    for (uint32_t i = 0; i < inst->operand_count; i++)
      if (ir_operand(inst, i)->op == OP_PARAM && ir_operand(inst, i)->owner == loop &&
          !is_for_index(ir_operand(inst, i)))
        return false;
  return true;
}

static void place_in_column(Context *context, Accesses accesses, Inst *bound, int32_t shift) {
  Polynomial *column = ARENA_NEW(context->scratch, Polynomial), own = polynomial_of(bound),
             offset = polynomial_constant(shift);
  *column = polynomial_add(&own, &offset, 1);
  VECTOR_EACH (Access, access, accesses) access->column = column;
}

// A later row overtakes an earlier one's further columns. What stands before and after the inner
// loop counts as one more column, unless the rows are so ragged that it cannot.
static DependenceTest *test_overtaking(const Jammer *jammer) {
  const Inst *loop = jammer->loop, *inner = jammer->only_shared;
  DependenceTest *test = start_test(jammer->context, loop);
  Accesses head = list_accesses(test, loop, ir_body(loop)->first, inner),
           body = list_accesses(test, loop, inner, inner->next);
  Accesses tail = list_accesses(test, loop, inner->next, nullptr);
  Reordering order = {later_rounds(test, loop, JAM_COPIES - 1), earlier_rounds(test, inner),
                      .skew = jammer->skew};
  Reordering any_column = {.outer = order.outer};
  bool is_square_at_start = !is_inside(for_first(inner), loop),
       is_square = is_square_at_start && !is_inside(for_limit(inner), loop);
  if (jammer->skew) {
    if (!is_square) test->obstacle = "its rows are ragged";
    Builder *builder = &test->builder;
    if (is_square)
      require(test,
              build_with_constant(builder, OP_GE, build_trip_count(builder, inner), JAM_COPIES));
    if (is_square)
      require(test, build_with_constant(builder, OP_LT, for_limit(inner), INT32_MAX - JAM_COPIES));
  }
  place_in_column(jammer->context, head, for_first(inner), -1);
  place_in_column(jammer->context, tail, for_limit(inner), 0);
  require_apart(test, body, body, &order);
  require_apart(test, body, head, &any_column);
  require_apart(test, tail, body, is_square_at_start ? &order : &any_column);
  require_apart(test, tail, head, &any_column);
  return test;
}

static DependenceTest *find_order(Jammer *jammer, const Inst *inner) {
  DependenceTest *test = test_independence(jammer->context, jammer->loop, JAM_COPIES);
  if (test->obstacle) jammer->only_shared = inner;
  for (int32_t skew = 0; test->obstacle && skew <= has_reached(jammer->context, PHASE_LOWERING);
       skew++) {
    jammer->skew = skew;
    test = test_overtaking(jammer);
  }
  return test;
}

// ---- Cost.

// Whether the rows load or store the same, and each has rows of its own besides.
static bool shares_accesses(const Inst *loop, const Inst *inner) {
  const Inst *innermost = inner;
  while (innermost && contains_loop(ir_body(innermost))) innermost = only_inner_loop(innermost);
  if (!innermost || !has_steady_bounds(innermost, loop) ||
      region_size(ir_body(loop), JAM_SIZE) > JAM_SIZE)
    return false;
  bool shares[2] = {false, false}, has_own_rows = false;
  EACH_NESTED_INST (inst, ir_body(innermost)) {
    if (!is_load_or_store(inst)) continue;
    Movement across = movement_in(loop, ir_operand(inst, 0)),
             along = movement_in(innermost, ir_operand(inst, 0));
    if (along >= STRIDES && across != STAYS)
      return false; // rounds side by side are the vectoriser's
    shares[inst->op == OP_STORE] |= across == STAYS && along != STAYS;
    has_own_rows |= across != STAYS;
  }
  return has_own_rows && (shares[true] ? inner == innermost && !carried_count(inner)
                                       : shares[false] && carried_count(innermost));
}

// With more carried values or a longer round, the loop has enough work of its own to overlap.
static bool waits(Context *context, const Inst *loop, const Inst *inner) {
  return !(inner->flags & IS_WIDE_ENOUGH) && carried_count(inner) <= MOST_WAITING_VALUES &&
         likely_rounds(inner) >= FEWEST_WAITING_ROUNDS &&
         region_size(ir_body(loop), LARGEST_WAITING_ROW) <= LARGEST_WAITING_ROW &&
         !contains_loop(ir_body(inner)) &&
         latency_floor(context, inner) * WAITING_PERCENT >
             get_lane_plan(context, (Inst *)inner)->issue_cost * 100;
}

bool unroll_and_jam(Context *context, Inst *loop) {
  Jammer jammer = {.context = context, .loop = loop};
  Inst *inner =
      loop->op == OP_FOR && !(loop->flags & IS_WIDE_ENOUGH) && likely_rounds(loop) >= 2 * JAM_COPIES
          ? ir_body(loop)->first
          : nullptr;
  while (inner && !ir_is_loop(inner)) inner = inner->next;
  if (!inner || !is_shared(&jammer, inner) || !carries_only_after(loop, inner)) return false;
  bool is_late = has_reached(context, PHASE_LOWERING), is_alone = only_inner_loop(loop);
  if (!(is_late && waits(context, loop, inner)) &&
      !(is_alone && !(inner->flags & IS_WIDE_ENOUGH) && !is_late && shares_accesses(loop, inner)))
    return false;
  if (!is_alone) jammer.only_shared = inner;

  DependenceTest *test = find_order(&jammer, inner);
  if (test->obstacle || !may_copy_body(context, loop, JAM_COPIES + 2 * jammer.skew))
    return remark_missed(context, loop, "not jammed: %s",
                         test->obstacle ? test->obstacle : "the program is big enough");
  jam_rounds(&jammer, loop, place_test(test, loop));
  return remark_done(context, loop, "ran %d rounds of this loop side by side%s", JAM_COPIES,
                     jammer.skew ? ", each a column behind" : "");
}
