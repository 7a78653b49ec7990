// Keeps a transposed copy of a matrix whose columns are walked far more often than it is written.
//
//   for k: best = min(best, c[i][k] + c[k][j]);  c[i][j] = best;
//   becomes   for k: best = min(best, c[i][k] + mirror[j][k]);  c[i][j] = mirror[j][i] = best;
//
// A subscript may run past its row, so places in the copy come from whole offsets. Two accesses to
// the copy meet just when the originals do, so what was independent stays so.
#include "opt/lanes.h"

#include <stdlib.h>

typedef struct {
  InstList stores, column_loads;
  uint32_t deepest_store, deepest_load; // in loops, counting those round calls
  bool is_written_otherwise;
} Matrix;

typedef struct {
  PassContext *context;
  Map matrices; // address of a global -> Matrix
  Map depths;   // function -> loops round its calls
  Map walking_loops;
  Objects written_otherwise;
} Survey;

// ---- The survey.

static bool is_plain_matrix(const Variable *global) {
  const IrType *type = global->type;
  return type->size >= SMALLEST_RESHAPED_ARRAY && type->size <= LARGEST_BLOAT_BYTES &&
         type->element->kind == IR_ARRAY && type->element->element->kind != IR_ARRAY &&
         type->element->size >= CACHE_LINE_BYTES && !global->initial.count;
}

// Whether the load is of a[k + c][j], where k is the loop's index and j does not depend on it.
static bool walks_column(Inst *load, const Inst *loop) {
  Inst *cell = ir_operand(load, 0);
  if (!loop || loop->op != OP_FOR || cell->op != OP_ELEMENT || load->type->kind == IR_VECTOR ||
      movement_in(loop, cell) != STRIDES)
    return false;
  for (const Inst *step = cell; step->op != OP_GLOBAL; step = ir_operand(step, 0))
    if (step->op == OP_BITCAST) return false;
  Address row = address_of(ir_operand(cell, 0));
  Polynomial column = polynomial_of(ir_operand(cell, 1)), slope, rest;
  polynomial_split(&column, for_index(loop), &slope, &rest);
  if (!polynomial_equals(&slope, 0)) return false;
  polynomial_split(&row.offset, for_index(loop), &slope, &rest);
  return polynomial_is_constant(&slope) &&
         labs(slope.constant) == row.root->variable->type->element->length;
}

static void note_inst(Survey *survey, Inst *inst, uint32_t depth, uint32_t nesting) {
  PassContext *context = survey->context;
  bool is_scalar_store = inst->op == OP_STORE && ir_operand(inst, 1)->type->kind != IR_VECTOR;
  Matrix *matrix = is_scalar_store || inst->op == OP_LOAD
                       ? map_get(&survey->matrices, root_of(ir_operand(inst, 0)))
                       : NULL;
  const Function *callee = inst->op == OP_CALL ? function_run_by(inst) : NULL;
  if (callee) {
    if (depth > map_get_number(&survey->depths, callee))
      map_put_number(&survey->depths, callee, depth);
  } else if (!matrix) {
    objects_add(&survey->written_otherwise, footprint_of(get_memory(context), inst).writes);
  } else if (is_scalar_store) {
    VECTOR_PUSH(context->scratch, matrix->stores, inst);
    matrix->is_written_otherwise |= address_of(ir_operand(inst, 0)).offset.is_too_big;
    if (depth > matrix->deepest_store) matrix->deepest_store = depth;
  } else if (depth >= MIRROR_DEPTH && nesting < HIGHEST_LOOP_NEST &&
             walks_column(inst, walking_loop(context, &survey->walking_loops, inst))) {
    VECTOR_PUSH(context->scratch, matrix->column_loads, inst);
    if (depth > matrix->deepest_load) matrix->deepest_load = depth;
  }
}

static void survey_region(Survey *survey, const Region *region, uint32_t depth, uint32_t nesting) {
  for (Inst *inst = region->first; inst; inst = inst->next) {
    if (!ir_has_trait(inst, IS_CONSTRUCT | IS_PURE)) note_inst(survey, inst, depth, nesting);
    bool is_hot = ir_is_loop(inst) && !ir_is_cold(inst) &&
                  (inst->op != OP_FOR || likely_rounds(inst) > FEW_ROUNDS);
    EACH_REGION (inner, inst) survey_region(survey, inner, depth + is_hot, nesting + 1);
  }
}

// NULL if there is none, and then the copy's memory has been granted.
static const char *obstacle_to_mirror(const Survey *survey, const Variable *global,
                                      const Matrix *matrix) {
  PassContext *context = survey->context;
  if (matrix->is_written_otherwise ||
      objects_overlap(survey->written_otherwise, objects_of(get_memory(context), global->address)))
    return "no transposed copy: the matrix is also written in ways that a copy cannot follow";
  if (matrix->deepest_load <= matrix->deepest_store)
    return "no transposed copy: the matrix is written about as often as this column is read";
  return may_take_memory(context, global->type->size)
             ? NULL
             : "no transposed copy: it would take too much memory";
}

// ---- The rewrite.

static void copy_store(Module *module, Inst *store, Inst *mirror) {
  Builder builder = builder_after(module, store);
  Address address = address_of(ir_operand(store, 0));
  Inst *offset = build_polynomial(&builder, &address.offset);
  int64_t width = mirror->variable->type->length;
  Inst *column =
      build_element(&builder, mirror, build_with_constant(&builder, OP_UREM, offset, width));
  build_store(
      &builder,
      build_element(&builder, column, build_with_constant(&builder, OP_UDIV, offset, width)),
      ir_operand(store, 1));
}

static void redirect_load(Module *module, Inst *load, Inst *mirror) {
  Builder builder = builder_before(module, load);
  const Inst *cell = ir_operand(load, 0);
  int64_t width = mirror->variable->type->length;
  Inst *column = ir_operand(cell, 1), *row = build_int(&builder, 0);
  for (Inst *step = ir_operand(cell, 0); step->op != OP_GLOBAL; step = ir_operand(step, 0))
    row = build_binary(&builder, OP_ADD, row, ir_operand(step, 1));
  // The rows that the column lies beyond its own, rounded down.
  Inst *is_behind =
      build_with_constant(&builder, OP_LT, build_with_constant(&builder, OP_REM, column, width), 0);
  Inst *spill = build_binary(&builder, OP_SUB, build_with_constant(&builder, OP_DIV, column, width),
                             build_convert(&builder, OP_ZEXT, is_behind, &ir_int));
  column =
      build_binary(&builder, OP_SUB, column, build_with_constant(&builder, OP_MUL, spill, width));
  load->operands[0] = build_element(&builder, build_element(&builder, mirror, column),
                                    build_binary(&builder, OP_ADD, row, spill));
}

static void add_mirror(PassContext *context, const Variable *global, const Matrix *matrix) {
  Module *module = context->module;
  const IrType *row = global->type->element;
  const IrType *column = ir_array_type(&module->types, row->element, global->type->length);
  Inst *mirror = ir_new_global(module, ir_name_after(module, global->name->text, "mirror"),
                               ir_array_type(&module->types, column, row->length))
                     ->address;
  VECTOR_EACH (Inst *, store, matrix->stores) copy_store(module, *store, mirror);
  VECTOR_EACH (Inst *, load, matrix->column_loads) {
    redirect_load(module, *load, mirror);
    remark_done(context, *load, "read this column from a transposed copy of '%s'",
                global->name->text);
  }
}

bool mirror_matrices(PassContext *context) {
  Module *module = context->module;
  Map empty = {.arena = context->scratch};
  Survey survey = {.context = context, .matrices = empty, .depths = empty, .walking_loops = empty};
  VECTOR_EACH (Variable *, global, module->globals)
    if (is_plain_matrix(*global))
      map_put(&survey.matrices, (*global)->address, ARENA_NEW(context->scratch, Matrix));
  if (!survey.matrices.count) return false;
  for (uint32_t i = module->functions.count; i--;) {
    const Function *function = context->function = module->functions.items[i];
    uint32_t depth = (uint32_t)map_get_number(&survey.depths, function) + is_recursive(context);
    survey_region(&survey, &function->body, depth, 0);
  }
  context->function = NULL;

  bool changed = false;
  for (uint32_t i = module->globals.count; i--;) {
    const Variable *global = module->globals.items[i];
    const Matrix *matrix = map_get(&survey.matrices, global->address);
    if (!matrix || !matrix->column_loads.count) continue;
    const char *obstacle = obstacle_to_mirror(&survey, global, matrix);
    if (obstacle)
      remark_missed(context, matrix->column_loads.items[0], obstacle);
    else
      add_mirror(context, global, matrix);
    changed |= !obstacle;
  }
  return changed;
}
