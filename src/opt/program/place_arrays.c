// Aligns global arrays to cache lines, and asks for huge pages for big ones that loops work on.
//
// A huge page saves hundreds of page faults and most misses of the address cache. An array that
// is used from its start wastes at most one; a matrix with very long rows, of which a program may
// use just a corner, could waste nearly all, and is left out.
#include "ir/runtime.h"
#include "opt/pass.h"

static void find_looped_over(MemoryAnalysis *memory, const Region *region, bool repeats,
                             Objects *found) {
  for (const Inst *inst = region->first; inst; inst = inst->next) {
    EACH_REGION (inner, inst) find_looped_over(memory, inner, repeats || ir_is_loop(inst), found);
    if (!ir_has_trait(inst, IS_CONSTRUCT) && (repeats || inst->op == OP_CALL))
      objects_add(found, footprint_of(memory, inst).writes);
  }
}

static bool suits_huge_pages(const Variable *global) {
  const IrType *type = global->type;
  if (type->size < SMALLEST_HUGE_ARRAY || global->initial.count) return false;
  // With few rows, each is an array of its own.
  while (type->element->kind == IR_ARRAY && type->length <= FEW_ROUNDS) type = type->element;
  return type->element->size <= LONGEST_HUGE_ROW_BYTES || type->size <= LARGEST_BLOAT_BYTES;
}

bool place_arrays(PassContext *context) {
  Module *module = context->module;
  Objects looped_over = {0};
  find_looped_over(get_memory(context), &module->main->body, false, &looped_over);

  bool changed = false;
  Builder builder = builder_before(module, module->main->body.first);
  const IrType *types[] = {ir_pointer_type(&module->types, &ir_byte), &ir_long};
  VECTOR_EACH (Variable *, each, module->globals) {
    Variable *global = *each;
    if (global->type->size < CACHE_LINE_BYTES || global->alignment) continue;
    global->alignment = CACHE_LINE_BYTES;
    changed = true;
    if (!suits_huge_pages(global) ||
        !objects_overlap(looped_over, objects_of(get_memory(context), global->address)))
      continue;
    Inst *arguments[] = {build_convert(&builder, OP_BITCAST, global->address, types[0]),
                         ir_integer_constant(module, &ir_long, (int64_t)global->type->size)};
    build_call(&builder, ir_external(module, RUNTIME_HUGE_PAGES, &ir_void, types, 2, EFFECT_IO),
               arguments, 2);
  }
  return changed;
}
