// The filling is a store under one or two counted loops, of which one walks along a row. Every
// other access is split into a row and a column of that box, and the span of each is tested.
#include "analysis/coverage.h"

#include "analysis/tuning.h"

typedef struct {
  Polynomial base, row_length; // the latter is 0 for a box of one row
  Span rows, columns;
} Box;

static bool touches(MemoryAnalysis *memory, const Inst *inst, Objects objects) {
  Footprint footprint = footprint_of(memory, inst);
  return objects_overlap(footprint.reads, objects) || objects_overlap(footprint.writes, objects);
}

// The first access of a round, if it is a store that only counted loops with fixed bounds hold,
// and they read nothing of the array.
static const Inst *find_filling(MemoryAnalysis *memory, const Inst *loop, Objects objects,
                                uint32_t *depth) {
  const Inst *inst = loop;
  for (*depth = 0;; ++*depth) {
    inst = ir_body(inst)->first;
    while (inst && !touches(memory, inst, objects)) inst = inst->next;
    if (!inst || objects_overlap(footprint_of(memory, inst).reads, objects)) return nullptr;
    if (inst->op != OP_FOR) return inst->op == OP_STORE ? inst : nullptr;
    if (is_inside(for_first(inst), loop) || is_inside(for_limit(inst), loop) || may_jump_out(inst))
      return nullptr;
  }
}

static bool find_box(Extents *extents, const Inst *store, uint32_t depth, Inst *root, Box *box) {
  Address address = address_of(ir_operand(store, 0));
  Affine affine;
  if (address.root != root || depth < 1 || depth > 2 ||
      !make_affine(extents, &address.offset, ANCHOR_NONE, &affine) || affine.count != depth)
    return false;
  Span none = {build_long(extents->builder, 0), build_long(extents->builder, 0)};
  *box = (Box){affine.base, polynomial_constant(0), none, {nullptr, nullptr}};
  for (const Dimension *d = affine.dimensions; d < affine.dimensions + affine.count; d++) {
    if (!is_for_index(d->factor) || d->factor->owner == extents->scope) return false;
    if (!box->columns.low && polynomial_equals(&d->stride, 1)) {
      box->columns = d->span;
    } else {
      box->row_length = d->stride;
      box->rows = d->span;
    }
  }
  return box->columns.low;
}

static Inst *build_contains(Extents *extents, Span outer, const Affine *inner) {
  Span span = span_of_affine(extents, inner);
  Inst *starts_inside = build_binary(extents->builder, OP_LE, outer.low, span.low);
  return build_binary(extents->builder, OP_AND, starts_inside,
                      build_binary(extents->builder, OP_LE, span.high, outer.high));
}

static Inst *build_is_in_box(Extents *extents, const Box *box, const Address *address) {
  Polynomial offset = polynomial_add(&address->offset, &box->base, -1);
  Affine affine, rows, columns;
  if (!make_affine(extents, &offset, ANCHOR_NONE, &affine)) return nullptr;
  if (polynomial_equals(&box->row_length, 0)) return build_contains(extents, box->columns, &affine);
  if (!divide_affine(&affine, &box->row_length, &rows, &columns)) return nullptr;
  Inst *has_rows = build_contains(extents, box->rows, &rows);
  return build_and(extents->builder, has_rows, build_contains(extents, box->columns, &columns));
}

// A box that is the whole variable holds any access at all.
static Inst *build_is_whole(Extents *extents, const Box *box, const Inst *root) {
  if (!is_variable(root)) return nullptr;
  Builder *builder = extents->builder;
  Affine cells = {
      box->base,
      2,
      {{nullptr, box->row_length, box->rows}, {nullptr, polynomial_constant(1), box->columns}}};
  Span span = span_of_affine(extents, &cells);
  Inst *last_column = build_binary(builder, OP_SUB, box->columns.high, box->columns.low);
  Inst *pitch =
      build_magnitude(builder, build_widened(builder, build_polynomial(builder, &box->row_length)));
  // Each must be at most the one beside it: the box has cells, no gaps, and reaches both ends.
  Inst *zero = build_long(builder, 0),
       *width = build_with_constant(builder, OP_ADD, last_column, 1);
  Inst *orders[][2] = {{zero, last_column},
                       {box->rows.low, box->rows.high},
                       {pitch, width},
                       {span.low, zero},
                       {build_long(builder, scalar_count(root->variable->type) - 1), span.high}};
  Inst *is_whole = build_bool(builder, true);
  for (size_t i = 0; i < ARRAY_LENGTH(orders); i++)
    is_whole =
        build_and(builder, is_whole, build_binary(builder, OP_LE, orders[i][0], orders[i][1]));
  return is_whole;
}

Inst *build_is_refilled(Extents *extents, MemoryAnalysis *memory, Inst *root, bool reads_too) {
  const Inst *loop = extents->scope;
  if (may_jump_out(loop)) return nullptr;
  Objects objects = objects_of(memory, root);
  uint32_t depth;
  const Inst *filling = find_filling(memory, loop, objects, &depth);
  Box box;
  if (!filling || !find_box(extents, filling, depth, root, &box)) return nullptr;

  Inst *condition = build_bool(extents->builder, true);
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (inst == filling || ir_has_trait(inst, IS_CONSTRUCT) || !touches(memory, inst, objects))
      continue;
    if (!reads_too && !objects_overlap(footprint_of(memory, inst).writes, objects)) continue;
    InstList roots = {};
    if (!list_roots_among(memory, extents->spans.arena, inst, objects, &roots)) return nullptr;
    VECTOR_EACH (Inst *, other, roots)
      if (*other != root) return nullptr;
    Inst *is_in_box = build_is_whole(extents, &box, root);
    if (!(is_in_box && is_integer(is_in_box, 1)) && is_load_or_store(inst) &&
        accessed_type(inst)->kind != IR_VECTOR) {
      Address address = address_of(ir_operand(inst, 0));
      Inst *is_near = build_is_in_box(extents, &box, &address);
      is_in_box = is_near ? is_near : is_in_box;
    }
    if (!is_in_box) return nullptr;
    condition = build_and(extents->builder, condition, is_in_box);
  }
  return condition;
}

InstList find_scratch_arrays(DependenceTest *test) {
  Context *context = test->context;
  const Inst *loop = test->extents.scope;
  Map is_seen = new_map(context);
  InstList roots = {};
  EACH_NESTED_INST (inst, ir_body(loop)) {
    Inst *root = inst->op == OP_STORE ? root_of(ir_operand(inst, 0)) : nullptr;
    if (!root || map_get(&is_seen, root) || is_seen.count == MOST_REFILLED_ARRAYS) continue;
    map_put(&is_seen, root, root);
    if (!is_variable(root) || is_inside(root, loop) || root->variable->type->kind != IR_ARRAY)
      continue;
    Inst *is_refilled = build_is_refilled(&test->extents, get_memory(context), root, true);
    if (!is_refilled || !is_plausible(&test->extents, is_refilled)) continue;
    require(test, is_refilled);
    map_put(&test->is_private, root, root);
    VECTOR_PUSH(context->scratch, roots, root);
  }
  return roots;
}
