// Lengthens the rows of a global matrix by a cache line where their size is a multiple of a large
// power of two, which would put each column in a few sets of the cache.
//
// A subscript may legally run past its row, so this needs proof that none does: the matrix is
// only ever read and written an element at a time, with column numbers in range.
#include "opt/pass.h"

typedef struct {
  InstList rows; // the addresses `matrix[i]`
  bool can_tell;
} Matrix;

static bool has_conflicting_rows(const Variable *global) {
  const IrType *row = global->type->kind == IR_ARRAY ? global->type->element : &ir_void;
  return row->kind == IR_ARRAY && row->element->kind != IR_ARRAY && row->size &&
         row->size % CONFLICTING_ROW_BYTES == 0 && global->type->size >= SMALLEST_HUGE_ARRAY / 4 &&
         global->type->size <= INT32_MAX / 2 && !global->initial.count;
}

static bool is_blind_use(PassContext *context, const Inst *inst, uint32_t position) {
  const IrType *pointee = ir_operand(inst, position)->type->element;
  if (pointee->kind != IR_ARRAY)
    return position == 0 && (inst->op == OP_LOAD || inst->op == OP_STORE) &&
           (inst->op == OP_LOAD ? inst : ir_operand(inst, 1))->type == pointee;
  if (inst->op != OP_ELEMENT) return false;
  return pointee->element->kind == IR_ARRAY ||
         range_is_within(range_of_operand(get_ranges(context), inst, 1), 0, pointee->length - 1);
}

static void survey(PassContext *context, const Map *matrices, Inst *inst) {
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    Inst *operand = ir_operand(inst, i);
    Matrix *matrix = operand->type->kind == IR_POINTER ? map_get(matrices, root_of(operand)) : NULL;
    if (!matrix || matrix->can_tell) continue;
    matrix->can_tell = !is_blind_use(context, inst, i);
    if (operand->op == OP_GLOBAL) VECTOR_PUSH(context->scratch, matrix->rows, inst);
  }
}

static void pad(Module *module, Variable *global, InstList rows) {
  const IrType *row = global->type->element;
  row = ir_array_type(&module->types, row->element,
                      row->length + (uint32_t)(CACHE_LINE_BYTES / row->element->size));
  global->type = ir_array_type(&module->types, row, global->type->length);
  global->address->type = ir_pointer_type(&module->types, global->type);
  VECTOR_EACH (Inst *, address, rows) (*address)->type = ir_pointer_type(&module->types, row);
}

bool pad_rows(PassContext *context) {
  Module *module = context->module;
  Map matrices = {.arena = context->scratch};
  VECTOR_EACH (Variable *, global, module->globals)
    if (has_conflicting_rows(*global))
      map_put(&matrices, (*global)->address, ARENA_NEW(context->scratch, Matrix));
  if (!matrices.count) return false;
  VECTOR_EACH (Function *, function, module->functions)
    EACH_NESTED_INST (inst, &(*function)->body) survey(context, &matrices, inst);

  bool changed = false;
  VECTOR_EACH (Variable *, global, module->globals) {
    const Matrix *matrix = map_get(&matrices, (*global)->address);
    if (!matrix || matrix->can_tell || !matrix->rows.count) continue;
    pad(module, *global, matrix->rows);
    changed =
        remark_done(context, matrix->rows.items[0], "padded the rows of '%s'", (*global)->name);
  }
  return changed;
}
