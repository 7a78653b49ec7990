// Aligns global arrays to cache lines, and asks for huge pages where little of them can be wasted.
//
// A huge page saves hundreds of page faults and most misses of the address cache, but a program
// that touches one word of it pays for 2 MiB. So a few arrays get them outright, from the budget
// for memory, and the others only for a stretch that a loop is about to fill.
#include "analysis/cost.h"
#include "analysis/extent.h"
#include "ir/runtime.h"
#include "opt/pass.h"

static void build_advice(Builder *builder, Inst *start, Inst *bytes) {
  Module *module = builder->module;
  const IrType *types[] = {ir_pointer_type(&module->types, &ir_byte), &ir_long};
  Inst *arguments[] = {build_convert(builder, OP_BITCAST, start, types[0]), bytes};
  build_call(builder, ir_external(module, RUNTIME_HUGE_PAGES, &ir_void, types, 2, EFFECT_IO),
             arguments, 2);
}

// The store fills its stretch if it moves with every loop, and runs often enough.
static bool advise_if_filled(Context *context, Inst *nest, const Inst *store) {
  Address address = address_of(ir_operand(store, 0));
  Builder builder = builder_apart(context, nest);
  Extents extents = start_extents(context, &builder, nest);
  Affine affine;
  Inst *count = build_frequency(context, &builder, nest, store, AT_LEAST);
  if (!count || !make_affine(&extents, &address.offset, ANCHOR_NONE, &affine)) return false;
  for (const Inst *loop = enclosing_loop(store); loop != enclosing_loop(nest);
       loop = enclosing_loop(loop)) {
    Movement movement = movement_in(loop, ir_operand(store, 0));
    if (movement == STAYS || movement == JUMPS_ABOUT) return false;
  }
  Span span = span_of_affine(&extents, &affine);
  Inst *length = build_binary(&builder, OP_SUB, span.high, span.low);
  Inst *bytes = build_with_constant(&builder, OP_MUL, length, (int64_t)accessed_type(store)->size);
  Inst *cells = build_convert(&builder, OP_TO_FLOAT, length, &ir_float);
  Inst *is_dense = build_binary(
      &builder, OP_FLE, cells,
      build_binary(&builder, OP_FMUL, count, build_amount(&builder, SPARSEST_FILLING)));
  // Only pages that the stretch covers at least half of are advised.
  bytes = build_with_constant(&builder, OP_SUB, bytes, HUGE_PAGE_SIZE);
  Branch branch = build_branch(
      &builder, build_and(&builder, is_dense, build_with_constant(&builder, OP_GT, bytes, 0)));
  Inst *first = build_with_constant(&branch.then, OP_ADD, span.low,
                                    HUGE_PAGE_SIZE / 2 / (int64_t)accessed_type(store)->size);
  build_advice(
      &branch.then,
      build_loose_offset(&branch.then, build_first_scalar(&branch.then, address.root), first),
      bytes);
  Builder before = builder_before(context->module, nest);
  move_contents(&before, builder.region);
  return true;
}

// Only what runs once is looked at, as the advice is a system call.
static bool advise_in(Context *context, const Region *region, const Map *is_big, int depth) {
  bool changed = false;
  for (Inst *inst = region->first; inst && depth < HIGHEST_LOOP_NEST; inst = inst->next) {
    if (inst->op == OP_CALL && !inst->callee->is_external &&
        call_node(get_call_graph(context), inst->callee)->calls.count == 1 &&
        !is_recursive(context, inst->callee))
      changed |= advise_in(context, &inst->callee->body, is_big, depth + 1);
    if (!ir_is_loop(inst))
      EACH_REGION (inner, inst)
        if (!is_cold_arm(inner)) changed |= advise_in(context, inner, is_big, depth + 1);
    if (inst->op != OP_FOR || region_size(ir_body(inst), VERSIONING_SIZE) > VERSIONING_SIZE)
      continue;
    Map is_advised = new_map(context);
    EACH_NESTED_INST (store, ir_body(inst)) {
      Inst *root = store->op == OP_STORE ? root_of(ir_operand(store, 0)) : nullptr;
      if (!root || !map_get(is_big, root) || map_get(&is_advised, root) ||
          !may_grow_by(context, ADVICE_SIZE) || !advise_if_filled(context, inst, store))
        continue;
      map_put(&is_advised, root, root);
      changed = true;
    }
  }
  return changed;
}

bool place_arrays(Context *context) {
  Module *module = context->module;
  Objects written = function_footprint(get_memory(context), module->main).writes;
  uint64_t total = 0;
  VECTOR_EACH (Variable *, global, module->globals) total += (*global)->type->size;
  // The pages at an array's ends reach into its neighbours.
  uint64_t overhang = total <= MEMORY_ALLOWANCE ? 0 : HUGE_PAGE_SIZE;

  bool changed = false;
  Map is_big = new_map(context);
  Builder builder = builder_before(module, module->main->body.first);
  VECTOR_EACH (Variable *, each, module->globals) {
    Variable *global = *each;
    if (global->type->size < CACHE_LINE_BYTES || global->alignment) continue;
    global->alignment = CACHE_LINE_BYTES;
    changed = true;
    if (global->type->size < SMALLEST_HUGE_ARRAY || global->initial.count ||
        !objects_overlap(written, objects_of(get_memory(context), global->address)))
      continue;
    if (may_take_memory(context, global->type->size + overhang))
      build_advice(&builder, global->address, build_long(&builder, (int64_t)global->type->size));
    else
      map_put(&is_big, global->address, global);
  }
  return (is_big.count && advise_in(context, &module->main->body, &is_big, 0)) || changed;
}
