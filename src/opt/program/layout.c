// Changes the layout of big global arrays, where no access can tell.
//
// An array of ints that only ever holds 0 to 255, such as a sieve, becomes an array of bytes and
// takes a quarter of the cache and of a vector. A matrix whose rows are a multiple of a large power
// of two, which puts each column in a few sets of the cache, gets rows one cache line longer.
//
// Both need an array that is only read and written an element at a time. A subscript may legally
// run past its row, so padding also needs proof that none does.
#include "opt/pass.h"

typedef struct {
  InstList uses; // in the order of the text
  bool is_used_whole, may_leave_rows;
} Usage;

static void note_use(Context *context, Usage *usage, Inst *inst, uint32_t position) {
  const IrType *pointee = ir_operand(inst, position)->type->element;
  if (is_subscript(inst)) {
    usage->may_leave_rows |=
        inst->op == OP_OFFSET || (ir_operand(inst, 0)->op != OP_GLOBAL &&
                                  !range_is_within(range_of_operand(get_ranges(context), inst, 1),
                                                   0, (int64_t)pointee->length - 1));
  } else {
    usage->is_used_whole |= position || (!is_load_or_store(inst)) || accessed_type(inst) != pointee;
  }
  VECTOR_PUSH(context->scratch, usage->uses, inst);
}

static const IrType *with_bytes(Map *types, const IrType *type) {
  return type->kind == IR_ARRAY
             ? ir_array_type(types, with_bytes(types, type->element), type->length)
             : &ir_byte;
}

static const IrType *with_longer_rows(Map *types, const IrType *type) {
  const IrType *row = type->element;
  if (row->kind != IR_ARRAY || row->element->kind == IR_ARRAY ||
      row->size % CONFLICTING_ROW_BYTES || type->size > INT32_MAX / 2)
    return type;
  uint32_t padding = (uint32_t)(CACHE_LINE_BYTES / row->element->size);
  return ir_array_type(types, ir_array_type(types, row->element, row->length + padding),
                       type->length);
}

static void retype_use(Module *module, Inst *use) {
  const IrType *pointer = ir_operand(use, 0)->type;
  Builder builder = builder_before(module, use);
  if (use->op == OP_ELEMENT)
    use->type = ir_pointer_type(&module->types, pointer->element->element);
  else if (use->op == OP_OFFSET)
    use->type = pointer;
  else if (use->op == OP_STORE)
    use->operands[1] = build_convert(&builder, OP_TRUNC, ir_operand(use, 1), pointer->element);
  else if (use->type != pointer->element)
    ir_replace(use,
               build_convert(&builder, OP_ZEXT, build_load(&builder, ir_operand(use, 0)), &ir_int));
}

static bool reshape(Context *context, Variable *global, const Usage *usage) {
  Map *types = &context->module->types;
  bool narrows =
      ir_innermost_type(global->type) == &ir_int &&
      range_is_within(range_in_memory(get_ranges(context), global->address), 0, UINT8_MAX);
  const IrType *type = narrows ? with_bytes(types, global->type) : global->type;
  const IrType *padded = usage->may_leave_rows ? type : with_longer_rows(types, type);
  if (padded->size - type->size <= MOST_PADDING_BYTES &&
      may_take_memory(context, padded->size - type->size))
    type = padded;
  if (type == global->type) return false;

  remark_done(context, usage->uses.items[0],
              narrows ? "made '%s' an array of bytes" : "padded the rows of '%s'",
              global->name->text);
  global->type = type;
  global->address->type = ir_pointer_type(types, type);
  VECTOR_EACH (Inst *, use, usage->uses) retype_use(context->module, *use);
  return true;
}

bool lay_out_arrays(Context *context) {
  Module *module = context->module;
  Map usages = new_map(context);
  VECTOR_EACH (Variable *, global, module->globals)
    if ((*global)->type->size >= SMALLEST_RESHAPED_ARRAY && !(*global)->initial.count)
      map_put(&usages, (*global)->address, ARENA_NEW(context->scratch, Usage));
  if (!usages.count) return false;

  VECTOR_EACH (Function *, function, module->functions) {
    EACH_NESTED_INST (inst, &(*function)->body) {
      for (uint32_t i = 0; i < inst->operand_count; i++) {
        Inst *operand = ir_operand(inst, i);
        Usage *usage =
            operand->type->kind == IR_POINTER ? map_get(&usages, root_of(operand)) : nullptr;
        if (usage) note_use(context, usage, inst, i);
      }
    }
  }

  bool changed = false;
  VECTOR_EACH (Variable *, global, module->globals) {
    const Usage *usage = map_get(&usages, (*global)->address);
    if (usage && usage->uses.count && !usage->is_used_whole)
      changed |= reshape(context, *global, usage);
  }
  return changed;
}
