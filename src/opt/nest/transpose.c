// Lets a nest read the columns of an array from a transposed copy, in which they lie side by side.
//
//   for i: for j: { for k: s += c[i][k] * c[k][j];  c[i][j] = s; }
//   becomes   t = transposed c;
//             for i: for j: { for k: s += c[i][k] * t[j][k];  c[i][j] = t[j][i] = s; }
//
// Rows are told by the stride of the walk, so the array may be flattened by hand. The copy is made
// only if the nest is sure to read it several times over, and there is room for it.
#include "opt/nest.h"

typedef struct {
  Inst *access;
  Polynomial row, column;
} Cell;

typedef struct {
  DependenceTest *test;
  Inst *nest, *root;
  Polynomial row_length;
  VECTOR(Cell) cells;
  Inst *rows, *columns; // of the copy, as longs
  uint32_t depths[2];   // the most loops round a load, and round a store
  Inst *gain;           // a float: loads that are served, less what the stores cost
} Transposer;

// ---- Cost.

// The stride of a load along the loop in which it had best be contiguous: the one with the lanes,
// or else the innermost. Its whole column must be read again further out.
static bool walks_column(Context *context, const Inst *nest, Inst *load, Polynomial *stride) {
  Inst *inner = enclosing_loop(load), *pointer = ir_operand(load, 0);
  if (inner == nest || enclosing_loop(inner) == nest || ir_is_cold(inner) ||
      contains_loop(ir_body(inner)) || load->type->kind == IR_VECTOR)
    return false;
  Inst *walking = lane_loop_of(context, inner);
  walking = walking ? walking : inner;
  if (!is_inside(walking, nest) || likely_rounds(walking) <= FEW_ROUNDS ||
      movement_in(walking, pointer) != STRIDES)
    return false;
  Polynomial offset = address_of(pointer).offset, zero = polynomial_constant(0);
  polynomial_split(&offset, for_index(walking), stride, &offset);
  if (!stride->count && stride->constant < 0) *stride = polynomial_add(&zero, stride, -1);
  return polynomial_is_invariant(stride, nest) &&
         (stride->count || stride->constant * load->type->size >= CACHE_LINE_BYTES);
}

// ---- Legality.

static void cover(Transposer *transposer, Inst **count, const Polynomial *part) {
  DependenceTest *test = transposer->test;
  Span span = tight_span(&test->extents, part);
  if (!span.low) test->obstacle = "its subscripts cannot be predicted";
  if (!span.low) return;
  require(test, build_with_constant(&test->builder, OP_GE, span.low, 0));
  *count = build_binary(&test->builder, OP_MAX, *count,
                        build_with_constant(&test->builder, OP_ADD, span.high, 1));
}

// Returns false if it cannot be told how often the access runs. Fallbacks are taken never to run.
static bool weigh(Transposer *transposer, const Inst *access) {
  Builder *builder = &transposer->test->builder;
  bool is_store = access->op == OP_STORE;
  uint32_t depth = 0;
  for (const Inst *inst = access; inst != transposer->nest; inst = inst->region->owner) {
    if (is_cold_arm(inst->region) || (ir_is_loop(inst) && ir_is_cold(inst))) return is_store;
    depth += ir_is_loop(inst->region->owner);
  }
  Inst *count = build_frequency(transposer->test->context, builder, transposer->nest, access,
                                is_store ? AT_MOST : AT_LEAST);
  if (!count) return false;
  count = build_binary(builder, OP_FMUL, count,
                       build_amount(builder, is_store ? -TRANSPOSED_REUSE : 1));
  transposer->gain = build_binary(builder, OP_FADD, transposer->gain, count);
  if (depth > transposer->depths[is_store]) transposer->depths[is_store] = depth;
  return true;
}

static void add_cell(Transposer *transposer, Inst *access) {
  DependenceTest *test = transposer->test;
  Address address = address_of(ir_operand(access, 0));
  Cell cell = {.access = access};
  bool is_weighed = weigh(transposer, access);
  if (!is_weighed && access->op == OP_LOAD) return; // it goes on reading the original
  if (!is_weighed || address.root != transposer->root || accessed_type(access)->kind == IR_VECTOR ||
      !polynomial_divide(&address.offset, &transposer->row_length, &cell.row, &cell.column)) {
    test->obstacle = "the nest uses it in ways that a copy cannot follow";
    return;
  }
  cover(transposer, &transposer->rows, &cell.row);
  cover(transposer, &transposer->columns, &cell.column);
  VECTOR_PUSH(test->context->scratch, transposer->cells, cell);
}

static void add_cells(Transposer *transposer) {
  Context *context = transposer->test->context;
  Objects objects = objects_of(get_memory(context), transposer->root);
  EACH_NESTED_INST (inst, ir_body(transposer->nest)) {
    Polynomial stride;
    if (ir_has_trait(inst, IS_PURE | IS_CONSTRUCT) || transposer->test->obstacle) continue;
    if (inst->op == OP_STORE &&
        objects_overlap(objects_of(get_memory(context), ir_operand(inst, 0)), objects))
      add_cell(transposer, inst);
    else if (objects_overlap(get_footprint(context, inst).writes, objects))
      transposer->test->obstacle = "the nest writes it in ways that a copy cannot follow";
    else if (inst->op == OP_LOAD && root_of(ir_operand(inst, 0)) == transposer->root &&
             walks_column(context, transposer->nest, inst, &stride) &&
             polynomials_are_equal(&stride, &transposer->row_length))
      add_cell(transposer, inst);
  }
}

// An odd number of cache lines for each column, so that they spread over the cache.
static Inst *build_pitch(Builder *builder, Inst *rows, int64_t line) {
  return build_with_constant(
      builder, OP_OR,
      build_with_constant(builder, OP_AND, build_with_constant(builder, OP_ADD, rows, line - 1),
                          -line),
      line);
}

// The copy reads the whole block, even where the nest would not.
static void require_fit(Transposer *transposer, Inst *pitch, int64_t room) {
  DependenceTest *test = transposer->test;
  Builder *builder = &test->builder;
  Inst *length = build_widened(builder, build_polynomial(builder, &transposer->row_length)),
       *columns = transposer->columns;
  Inst *last_row = build_binary(builder, OP_MUL,
                                build_with_constant(builder, OP_SUB, transposer->rows, 1), length);
  Inst *cells = build_binary(builder, OP_MUL, columns, pitch);
  require(test, build_binary(builder, OP_LE, columns, length));
  require(test,
          build_with_constant(builder, OP_LE, build_binary(builder, OP_ADD, last_row, columns),
                              scalar_count(transposer->root->variable->type)));
  require(test, build_with_constant(builder, OP_LE, cells, room));
  Inst *cost =
      build_convert(builder, OP_TO_FLOAT,
                    build_with_constant(builder, OP_MUL, cells, TRANSPOSED_REUSE), &ir_float);
  require(test, build_binary(builder, OP_FGE, transposer->gain, cost));
}

// ---- The rewrite.

static Inst *build_place(Builder *builder, Inst *copy, Inst *pitch, Inst *row, Inst *column) {
  return build_element(
      builder, copy,
      build_binary(builder, OP_ADD, build_binary(builder, OP_MUL, column, pitch), row));
}

static void rewrite(const Transposer *transposer, Inst *copy, Inst *pitch) {
  Module *module = transposer->test->context->module;
  Builder builder = builder_before(module, transposer->nest);
  Inst *zero = build_int(&builder, 0),
       *length = build_polynomial(&builder, &transposer->row_length);
  pitch = build_narrowed(&builder, pitch);
  Inst *column_count = build_narrowed(&builder, transposer->columns);
  Builder rows = open_for(&builder, zero, build_narrowed(&builder, transposer->rows)),
          cells = open_for(&rows, zero, column_count);
  rows.region->owner->flags |= IS_MADE_UP;
  Inst *row = for_index(rows.region->owner), *column = for_index(cells.region->owner);
  Inst *from = build_address(
      &cells, transposer->root,
      build_binary(&cells, OP_ADD, build_binary(&cells, OP_MUL, row, length), column));
  Inst *to = build_place(&cells, copy, pitch, row, column);
  build_store(&cells, to, build_load(&cells, from));

  VECTOR_EACH (Cell, cell, transposer->cells) {
    builder = builder_before(module, cell->access);
    Inst *cell_row = build_polynomial(&builder, &cell->row);
    Inst *place =
        build_place(&builder, copy, pitch, cell_row, build_polynomial(&builder, &cell->column));
    if (cell->access->op == OP_LOAD)
      cell->access->operands[0] = place;
    else
      build_store(&builder, place, ir_operand(cell->access, 1));
  }
}

static bool transpose_array(Context *context, Inst *nest, const Inst *load,
                            const Polynomial *stride) {
  DependenceTest *test = start_test(context, nest);
  Builder *builder = &test->builder;
  Inst *root = root_of(ir_operand(load, 0)), *one = build_long(builder, 1);
  Transposer transposer = {test, nest, root, *stride, {}, one, one, {}, build_amount(builder, 0)};
  add_cells(&transposer);
  if (!test->obstacle && transposer.depths[true] >= transposer.depths[false])
    test->obstacle = "it is written as often as its columns are read";
  if (test->obstacle) return remark_missed(context, load, "not transposed: %s", test->obstacle);
  uint64_t bytes = root->variable->type->size * 3 / 2 < LARGEST_TRANSPOSED_BYTES
                       ? root->variable->type->size * 3 / 2
                       : LARGEST_TRANSPOSED_BYTES;
  Inst *pitch = build_pitch(builder, transposer.rows, CACHE_LINE_BYTES / (int64_t)load->type->size);
  require_fit(&transposer, pitch, (int64_t)(bytes / load->type->size));
  if (is_integer(test->condition, 0) || !may_copy_loop(context, nest, 1)) return false;
  if (!may_take_memory(context, bytes))
    return remark_missed(context, load, "not transposed: a copy would take too much memory");

  const char *name = root->variable->name->text;
  const IrType *type =
      ir_array_type(&context->module->types, load->type, (uint32_t)(bytes / load->type->size));
  Inst *copy = build_load(
      builder, add_spare_array(context, ir_name_after(context->module, name, "transposed"), type));
  require(test, build_with_constant(builder, OP_NE,
                                    build_convert(builder, OP_ADDRESS, copy, &ir_long), 0));
  Cloner cloner = new_cloner(context);
  fork_construct(&cloner, context->module, nest, place_test(test, nest));
  rewrite(&transposer, copy, pitch);
  return remark_done(context, load, "read this column from a transposed copy of '%s'", name);
}

bool transpose(Context *context, Inst *nest) {
  if (nest->op != OP_FOR || region_size(ir_body(nest), VERSIONING_SIZE) > VERSIONING_SIZE ||
      is_recursive(context, context->function) || context->function->runs_in_threads)
    return false;
  Map is_tried = new_map(context);
  EACH_NESTED_INST (inst, ir_body(nest)) {
    Inst *root = inst->op == OP_LOAD ? root_of(ir_operand(inst, 0)) : nullptr;
    Polynomial stride;
    if (!root || !is_variable(root) || is_inside(root, nest) ||
        root->variable->type->size < SMALLEST_TRANSPOSED_BYTES || map_get(&is_tried, root) ||
        !walks_column(context, nest, inst, &stride))
      continue;
    map_put(&is_tried, root, root);
    if (transpose_array(context, nest, inst, &stride)) return true;
  }
  return false;
}
