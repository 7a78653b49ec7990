// Additions of ints may be made in any order, and to any copy.
#include "opt/histograms.h"

#include "opt/nest.h"

Histograms find_histograms(DependenceTest *test) {
  Context *context = test->context;
  const Inst *loop = test->extents.scope;
  Map additions = find_additions(context, loop), is_listed = new_map(context);
  Footprint others = {};
  InstList roots = {};
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (ir_has_trait(inst, IS_CONSTRUCT)) continue;
    bool adds = map_get(&additions, inst) && accessed_type(inst) == &ir_int;
    Inst *root = adds ? root_of(ir_operand(inst, 0)) : nullptr;
    if (!root || !is_variable(root) || is_inside(root, loop)) {
      Footprint own = get_footprint(context, inst);
      footprint_add(&others, &own);
    } else if (!map_get(&is_listed, root) &&
               movement_in(loop, ir_operand(inst, 0)) == JUMPS_ABOUT) {
      map_put(&is_listed, root, root);
      VECTOR_PUSH(context->scratch, roots, root);
    }
  }
  Histograms histograms = {.piece_count = FEWEST_PIECES};
  VECTOR_EACH (Inst *, root, roots) {
    uint64_t size = (*root)->variable->type->size;
    if (!size || footprints_conflict(
                     &others, &(Footprint){.writes = objects_of(get_memory(context), *root)}))
      continue;
    // Small copies lie apart, so that no two threads write one line of the cache.
    uint32_t stride = size < CONFLICTING_ROW_BYTES ? 2 + CACHE_LINE_BYTES / (uint32_t)size : 1;
    VECTOR_PUSH(context->scratch, histograms.arrays, (Histogram){*root, nullptr, stride});
    map_put(&test->is_private, *root, *root);
  }
  return histograms;
}

bool provide_copies(DependenceTest *test, Histograms *histograms) {
  Context *context = test->context;
  Builder *builder = &test->builder;
  uint64_t bytes = 0;
  VECTOR_EACH (Histogram, histogram, histograms->arrays)
    bytes += histogram->root->variable->type->size * histogram->stride;
  if (!bytes) return true;
  while (histograms->piece_count > 2 && histograms->piece_count * bytes > HISTOGRAM_COPY_BYTES)
    histograms->piece_count /= 2;
  bytes *= histograms->piece_count;

  const Inst *loop = test->extents.scope;
  double steps =
      (double)bytes / (context->vector_bytes ? MERGED_BYTES_PER_ROUND : (double)ir_int.size);
  require(test, build_binary(builder, OP_FGE, build_sure_rounds(context, builder, loop),
                             build_amount(builder, steps)));
  require(test, build_binary(builder, OP_FGE, build_work(context, builder, loop),
                             build_amount(builder, (double)bytes)));
  if (is_integer(test->condition, 0) || !may_take_memory(context, bytes)) return false;
  VECTOR_EACH (Histogram, histogram, histograms->arrays) {
    const Variable *array = histogram->root->variable;
    histogram->copies =
        add_spare_array(context, ir_name_after(context->module, array->name->text, "copies"),
                        ir_array_type(&context->module->types, array->type,
                                      histograms->piece_count * histogram->stride));
    Inst *address =
        build_convert(builder, OP_ADDRESS, build_load(builder, histogram->copies), &ir_long);
    require(test, build_with_constant(builder, OP_NE, address, 0));
  }
  return true;
}

Inst *build_first_copy(Builder *builder, const Histogram *histogram) {
  return build_element(builder, build_load(builder, histogram->copies), build_int(builder, 0));
}

Inst *build_own_copy(Builder *builder, const Histogram *histogram, Inst *first, Inst *piece) {
  return build_offset(builder, first,
                      build_with_constant(builder, OP_MUL, piece, histogram->stride));
}

void merge_copies(Builder *builder, const Histograms *histograms) {
  Inst *zero = build_int(builder, 0);
  VECTOR_EACH (const Histogram, histogram, histograms->arrays) {
    Inst *first = build_first_copy(builder, histogram);
    Builder pieces = open_for(builder, zero, build_int(builder, histograms->piece_count));
    pieces.region->owner->flags |= IS_MADE_UP;
    Inst *copy = build_own_copy(&pieces, histogram, first, for_index(pieces.region->owner));
    Builder cells =
        open_for(&pieces, zero, build_int(builder, scalar_count(histogram->root->variable->type)));
    Inst *index = for_index(cells.region->owner), *from = build_address(&cells, copy, index),
         *part = build_load(&cells, from);
    // Pages that nothing was added to stay untouched.
    Builder used = build_branch(&cells, build_with_constant(&cells, OP_NE, part, 0)).then;
    Inst *to = build_address(&used, histogram->root, index);
    build_store(&used, to, build_binary(&used, OP_ADD, build_load(&used, to), part));
    build_store(&used, from, zero);
  }
}
