// What the passes on loop nests share: shapes, legality and bounds.
#include "opt/nest.h"

enum { LARGEST_MOVING_BOUND = 1 << 29 };

static bool is_fixed_in(const Region *code, const Inst *condition, const Inst *loop) {
  for (const Inst *inst = code->first; inst; inst = inst->next)
    for (uint32_t i = 0; i < inst->operand_count; i++)
      if (is_inside(ir_operand(inst, i), loop)) return false;
  return !is_inside(condition, loop);
}

bool assume_test_passes(DependenceTest *test, Inst *scope) {
  Context *context = test->context;
  require(test, test->extents.is_sound);
  if (test->obstacle || is_integer(test->condition, 0)) return false;
  bool is_sure = is_integer(test->condition, 1);
  for (Inst *outer; (outer = scope->region->owner) && outer->op == OP_FOR && !is_sure;
       scope = outer)
    if (!is_fixed_in(test->builder.region, test->condition, outer) ||
        region_size(ir_body(outer), SMALL_NEST_SIZE) > SMALL_NEST_SIZE)
      break;
  if (!is_sure && !may_copy_loop(context, scope, 1)) return false;
  Inst *condition = place_test(test, scope);
  if (!is_sure) version_construct(context->module, context->scratch, scope, condition);
  return true;
}

Inst *only_inner_loop(const Inst *loop) {
  if (loop->op != OP_FOR) return nullptr;
  Inst *inner = nullptr;
  for (Inst *inst = ir_body(loop)->first; inst; inst = inst->next) {
    if (!ir_is_loop(inst)) continue;
    if (inner || inst->op != OP_FOR || ir_is_cold(inst)) return nullptr;
    inner = inst;
  }
  return inner && has_steady_bounds(inner, loop) ? inner : nullptr;
}

// Whether the inner loop's total goes into the outer one's as it is.
static bool passes_total_on(Context *context, const Inst *outer, const Inst *inner, uint32_t i) {
  const Inst *next = carried_next(outer, i), *total = next;
  if (next->op != OP_RESULT) {
    if (next->operand_count != 2 || ir_operand(next, 0) != carried_param(outer, i)) return false;
    total = ir_operand(next, 1);
  }
  if (total->op != OP_RESULT || total->owner != inner) return false;
  Opcode combine = classify_carried(context, inner, total->position).combine;
  const Inst *start = carried_start(inner, total->position);
  return total == next ? start == carried_param(outer, i)
                       : combine == next->op &&
                             start == reduction_identity(context->module, combine, start->type);
}

bool is_perfect_nest(Context *context, const Inst *outer, const Inst *inner) {
  if (!carries_only_reductions(context, outer) || !carries_only_reductions(context, inner))
    return false;
  for (uint32_t i = 0; i < carried_count(outer); i++)
    if (!passes_total_on(context, outer, inner, i)) return false;
  if (carried_count(outer) != carried_count(inner)) return false;
  for (const Inst *inst = ir_body(outer)->first; inst->next; inst = inst->next)
    if (inst != inner && !ir_has_trait(inst, IS_PURE)) return false;
  return true;
}

void require_permutable(DependenceTest *test, const Inst *outer, const Inst *inner) {
  Accesses accesses = list_accesses(test, outer, ir_body(outer)->first, nullptr);
  require_apart(
      test, accesses, accesses,
      &(Reordering){.outer = later_rounds(test, outer, 0), .inner = earlier_rounds(test, inner)});
}

static void require_small(DependenceTest *test, Span span) {
  if (span.low)
    require(test,
            span_is_within(&test->extents, span, build_long(&test->builder, LARGEST_MOVING_BOUND)));
  else
    test->obstacle = "its bounds cannot be predicted";
}

// The least or the greatest that a bound becomes.
static Inst *build_extreme(DependenceTest *test, const BoundTerms *terms, Opcode clamp, Span rows) {
  Builder *builder = &test->builder;
  Inst *extreme = nullptr;
  for (uint32_t i = 0; i < terms->count; i++) {
    Inst *term = build_polynomial(builder, &terms->offsets[i]),
         *wide = build_widened(builder, term);
    if (terms->slopes[i]) {
      require_small(test, (Span){wide, wide});
      require_small(test, rows);
      Inst *row = build_narrowed(builder, (terms->slopes[i] > 0) == (clamp == OP_MIN) ? rows.high
                                                                                      : rows.low);
      term = build_binary(builder, terms->slopes[i] > 0 ? OP_ADD : OP_SUB, term, row);
    }
    extreme = extreme ? build_binary(builder, clamp, extreme, term) : term;
  }
  return extreme;
}

Columns require_columns(DependenceTest *test, const Inst *outer, const Inst *inner) {
  Builder *builder = &test->builder;
  Columns columns = {};
  find_bound_terms(for_first(inner), OP_MAX, outer, &columns.lower);
  find_bound_terms(for_limit(inner), OP_MIN, outer, &columns.upper);
  Span rows = {build_widened(builder, for_first(outer)),
               build_widened(builder, build_with_constant(builder, OP_SUB, for_limit(outer), 1))};
  columns.first = build_extreme(test, &columns.lower, OP_MAX, rows);
  columns.limit = build_extreme(test, &columns.upper, OP_MIN, rows);
  require(test, build_has_rounds(builder, outer));
  if (is_inside(for_first(inner), outer) || is_inside(for_limit(inner), outer))
    require_small(
        test, (Span){build_widened(builder, columns.first), build_widened(builder, columns.limit)});
  return columns;
}

// Solves `offset + slope * row <= last` and `first < offset + slope * row` for the row.
void keep_rows_with(Module *module, Inst *rows, const Columns *columns, Inst *first, Inst *last) {
  Builder builder = builder_before(module, rows);
  Inst *bounds[] = {for_first(rows), for_limit(rows)};
  for (int is_upper = 0; is_upper < 2; is_upper++) {
    const BoundTerms *terms = is_upper ? &columns->upper : &columns->lower;
    for (uint32_t i = 0; i < terms->count; i++) {
      if (!terms->slopes[i]) continue;
      bool rises = terms->slopes[i] > 0, is_limit = rises != is_upper;
      Inst *column = is_upper ? first : last,
           *offset = build_polynomial(&builder, &terms->offsets[i]);
      Inst *row = build_with_constant(
          &builder, OP_ADD,
          build_binary(&builder, OP_SUB, rises ? column : offset, rises ? offset : column), rises);
      bounds[is_limit] = build_binary(&builder, is_limit ? OP_MIN : OP_MAX, bounds[is_limit], row);
    }
  }
  set_bounds(rows, bounds[0], bounds[1]);
}
