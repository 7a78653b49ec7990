// Transposes a block of an array ahead of a loop whose every round walks the block's columns.
//
//   for i: for j: for k: c[i][j] += a[i][k] * b[j * m + k]
//   becomes   for j: for k: t[k * n + j] = b[j * m + k];   for i: for j: for k: ... * t[k * n + j]
//
// The lanes of j then lie side by side. The loop must not write the array, which may be flattened
// by hand; mirror.c is for matrices that change on the way.
#include "opt/lanes.h"

// The load is of root[base + stride * across + along], and `across` is the index that walks.
typedef struct {
  Inst *load, *root;
  Affine affine;
  const Dimension *across, *along;
} Block;

// ---- Legality.

// A copy would be wasted on a load that is seldom reached. The `if`s that other passes put round an
// inner loop do not count: their other arm is empty for no rounds, or holds a fallback.
static bool is_mostly_reached(const Inst *load, const Inst *loop) {
  for (const Region *region = load->region; region->owner != loop; region = region->owner->region) {
    const Inst *owner = region->owner;
    if (owner->op == OP_FOR) continue;
    if (owner->op != OP_IF || region != ir_body(owner)) return false;
    const Inst *test = ir_operand(owner, 0), *inner = region->first,
               *fallback = ir_else(owner)->first;
    while (inner->next && inner->op != OP_FOR) inner = inner->next;
    bool has_rounds = inner->op == OP_FOR && test->op == OP_LT &&
                      ir_operand(test, 0) == for_first(inner) &&
                      ir_operand(test, 1) == for_limit(inner);
    if (!has_rounds && !(ir_is_loop(fallback) && ir_is_cold(fallback))) return false;
  }
  return true;
}

static bool find_block(Extents *extents, Inst *load, Block *block) {
  Address address = address_of(ir_operand(load, 0));
  *block = (Block){.load = load, .root = address.root};
  if (!is_variable(address.root) || is_inside(address.root, extents->scope) ||
      load->type->kind == IR_VECTOR ||
      address.root->variable->type->size < SMALLEST_TRANSPOSED_BYTES ||
      address.root->variable->type->size > LARGEST_BLOAT_BYTES ||
      !make_affine(extents, &address.offset, &block->affine) || block->affine.count != 2 ||
      !is_mostly_reached(load, extents->scope))
    return false;
  uint32_t first_is_along = polynomial_equals(&block->affine.dimensions[0].stride, 1);
  block->across = &block->affine.dimensions[first_is_along];
  block->along = &block->affine.dimensions[!first_is_along];
  const Inst *across = block->across->factor, *along = block->along->factor;
  return polynomial_equals(&block->along->stride, 1) && !block->across->is_relative &&
         !block->along->is_relative && is_for_index(across) && is_for_index(along) &&
         across->owner != extents->scope && along->owner != extents->scope &&
         likely_rounds(across->owner) > FEW_ROUNDS &&
         movement_in(across->owner, ir_operand(load, 0)) == STRIDES;
}

static Inst *build_length(Builder *builder, Span span) {
  return build_with_constant(builder, OP_ADD, build_binary(builder, OP_SUB, span.high, span.low),
                             1);
}

// An odd number of cache lines, for each column of the block, so that they spread over the cache.
static Inst *build_pitch(Builder *builder, const Block *block) {
  int64_t line = CACHE_LINE_BYTES / (int64_t)block->load->type->size;
  Inst *last = build_binary(builder, OP_SUB, block->across->span.high, block->across->span.low);
  Inst *whole =
      build_with_constant(builder, OP_ADD, build_with_constant(builder, OP_AND, last, -line), line);
  return build_with_constant(builder, OP_OR, whole, line);
}

static int64_t room_for(const Block *block) {
  return 2 * scalar_count(block->root->variable->type);
}

static Inst *build_is_within(Builder *builder, Span span, int64_t low, int64_t high) {
  return build_binary(builder, OP_AND, build_with_constant(builder, OP_GE, span.low, low),
                      build_with_constant(builder, OP_LE, span.high, high));
}

// The copy reads the whole block, even where the loop would not.
static Inst *build_fits(Extents *extents, const Block *block) {
  Builder *builder = extents->builder;
  int64_t size = scalar_count(block->root->variable->type);
  Inst *columns = build_length(builder, block->along->span);
  Inst *rows = build_length(builder, block->across->span);
  Inst *needed = build_binary(builder, OP_MUL, columns, build_pitch(builder, block));
  Inst *conditions[] = {build_is_within(builder, (Span){columns, columns}, 1, size),
                        build_is_within(builder, (Span){rows, rows}, 1, size),
                        build_with_constant(builder, OP_LE, needed, room_for(block))};
  Inst *fits = build_is_within(builder, span_of_affine(extents, &block->affine), 0, size - 1);
  for (size_t i = 0; i < ARRAY_LENGTH(conditions); i++)
    fits = build_binary(builder, OP_AND, fits, conditions[i]);
  return fits;
}

// ---- The rewrite.

static Inst *as_int(Builder *builder, Inst *wide) {
  return build_convert(builder, OP_TRUNC, wide, &ir_int);
}

static void read_from_copy(PassContext *context, Inst *loop, const Block *block) {
  Module *module = context->module;
  const Name *name = ir_name_after(module, block->root->variable->name->text, "transposed");
  const IrType *type = ir_array_type(&module->types, block->load->type, (uint32_t)room_for(block));
  Inst *copy = ir_new_global(module, name, type)->address;
  Builder builder = builder_before(module, loop);
  Inst *pitch = as_int(&builder, build_pitch(&builder, block));
  Inst *top = as_int(&builder, block->across->span.low),
       *left = as_int(&builder, block->along->span.low);
  Inst *base = build_polynomial(&builder, &block->affine.base);
  Inst *stride = build_polynomial(&builder, &block->across->stride);

  Builder rows =
      open_rounds(&builder, as_int(&builder, build_length(&builder, block->across->span)));
  Builder cells = open_rounds(&rows, as_int(&rows, build_length(&rows, block->along->span)));
  Inst *row = for_index(rows.region->owner), *column = for_index(cells.region->owner);
  Inst *from = build_binary(&cells, OP_MUL, build_binary(&cells, OP_ADD, row, top), stride);
  from = build_binary(&cells, OP_ADD, build_binary(&cells, OP_ADD, from, base),
                      build_binary(&cells, OP_ADD, column, left));
  Inst *to = build_binary(&cells, OP_ADD, build_binary(&cells, OP_MUL, column, pitch), row);
  build_store(
      &cells, build_element(&cells, copy, to),
      build_load(&cells, build_offset(&cells, build_first_scalar(&cells, block->root), from)));

  builder = builder_before(module, block->load);
  Inst *place = build_binary(&builder, OP_MUL,
                             build_binary(&builder, OP_SUB, block->along->factor, left), pitch);
  place = build_binary(&builder, OP_ADD, place,
                       build_binary(&builder, OP_SUB, block->across->factor, top));
  block->load->operands[0] = build_element(&builder, copy, place);
  remark_done(context, block->load, "transposed this part of '%s' ahead of the loops round it",
              block->root->variable->name->text);
}

bool transpose_ahead(PassContext *context, Inst *loop) {
  if (loop->op != OP_FOR || likely_rounds(loop) <= FEW_ROUNDS || !contains_loop(ir_body(loop)) ||
      region_size(ir_body(loop), VERSIONING_SIZE) > VERSIONING_SIZE || is_recursive(context))
    return false;
  Builder builder = builder_apart(context, loop);
  Extents extents = start_extents(&builder, get_ranges(context), context->scratch, loop, NULL);
  Objects written = footprint_of(get_memory(context), loop).writes;
  Block blocks[MOST_TRANSPOSED_BLOCKS];
  Map walking_loops = {.arena = context->scratch};
  uint32_t count = 0;
  Independence test = {.condition = build_binary(&builder, OP_LT, for_first(loop), for_limit(loop)),
                       .code = builder.region};
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (inst->op != OP_LOAD || count == MOST_TRANSPOSED_BLOCKS ||
        objects_overlap(written, objects_of(get_memory(context), ir_operand(inst, 0))) ||
        !find_block(&extents, inst, &blocks[count]) ||
        walking_loop(context, &walking_loops, inst) != blocks[count].across->factor->owner)
      continue;
    if (!may_take_memory(context, (uint64_t)room_for(&blocks[count]) * inst->type->size)) {
      remark_missed(context, inst, "not transposed: the copy would take too much memory");
      continue;
    }
    test.condition =
        build_binary(&builder, OP_AND, test.condition, build_fits(&extents, &blocks[count++]));
  }
  test.condition = build_binary(&builder, OP_AND, test.condition, extents.is_sound);
  if (!count) return false;
  if (!is_plausible(context->scratch, test.code, test.condition, extents.is_realistic) ||
      !assume_test_passes(context, &test, loop))
    return remark_missed(context, blocks[0].load,
                         "not transposed: the part that is read cannot be shown to fit a copy");
  for (uint32_t i = 0; i < count; i++) read_from_copy(context, loop, &blocks[i]);
  return true;
}
