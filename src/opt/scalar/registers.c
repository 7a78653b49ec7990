// Keeps a memory cell that a loop updates in a local for as long as the loop runs.
//
//   for k: c[i][j] = c[i][j] + f(k)   becomes   t = c[i][j]; for k: t = t + f(k); c[i][j] = t
//
// The cell is a global scalar or an element at a fixed address, which the loop reaches by no
// other name; a run-time test can show that. SSA construction then makes the local a carried value.
#include "opt/nest.h"

// Collects the loads and stores of the cell. Returns false if more than those may touch it.
static bool find_accesses(PassContext *context, const Inst *loop, const Address *cell,
                          InstList *accesses, bool *needs_test) {
  MemoryAnalysis *memory = get_memory(context);
  Objects objects = objects_of(memory, cell->root);
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (ir_has_trait(inst, IS_PURE | IS_CONSTRUCT | IS_TERMINATOR)) continue;
    Footprint footprint = footprint_of(memory, inst);
    if (!objects_overlap(footprint.reads, objects) && !objects_overlap(footprint.writes, objects))
      continue;
    if (inst->op != OP_LOAD && inst->op != OP_STORE) return false;
    if (accessed_type(inst)->kind == IR_VECTOR) return false;
    Address address = address_of(ir_operand(inst, 0));
    if (addresses_are_equal(&address, cell))
      VECTOR_PUSH(context->scratch, *accesses, inst);
    else
      *needs_test |= may_overlap(memory, &address, cell);
  }
  return true;
}

static bool is_reached_in_every_round(PassContext *context, const Inst *loop, InstList accesses) {
  if (loop->op != OP_FOR || footprint_of(get_memory(context), loop).has_io) return false;
  VECTOR_EACH (Inst *, access, accesses)
    if ((*access)->region == ir_body(loop)) return true;
  return false;
}

// As in `d[i] = 1; for j: if (...) d[i] = ...`.
static bool is_reached_just_before(const Inst *loop, const Inst *pointer) {
  const Inst *inst = loop->previous;
  for (int age = 0; inst && age < RECENT_INSTRUCTIONS; age++, inst = inst->previous)
    if ((inst->op == OP_LOAD || inst->op == OP_STORE) && ir_operand(inst, 0) == pointer)
      return true;
  return false;
}

static void keep_in_local(Module *module, Inst *loop, Inst *pointer, InstList accesses) {
  Builder builder = builder_before(module, loop);
  Inst *local = build_alloca(
      &builder, ir_new_variable(module, ir_name(module, "cell."), pointer->type->element));
  build_store(&builder, local, build_load(&builder, pointer));
  VECTOR_EACH (Inst *, access, accesses) (*access)->operands[0] = local;

  builder = builder_after(module, loop);
  build_store(&builder, pointer, build_load(&builder, local));
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (!is_jump(inst) || inst->target == loop || is_inside(inst->target, loop)) continue;
    builder = builder_before(module, inst);
    build_store(&builder, pointer, build_load(&builder, local));
  }
}

static bool assume_cell_is_apart(PassContext *context, Inst *loop, const Address *cell) {
  if (contains_loop(ir_body(loop))) return false;
  DependenceQuery query = dependence_query(context, loop);
  query.cell = cell;
  Independence test = test_independence(&query);
  return !test.obstacle && assume_test_passes(context, &test, loop);
}

static bool keep_cells(PassContext *context, Inst *loop, bool may_test) {
  InstList stores = {0};
  Map is_listed = {.arena = context->scratch};
  EACH_NESTED_INST (inst, ir_body(loop)) {
    Inst *pointer = inst->op == OP_STORE ? ir_operand(inst, 0) : NULL;
    if (!pointer || pointer->op == OP_ALLOCA || is_inside(pointer, loop) ||
        map_get(&is_listed, pointer) || stores.count == MOST_REGISTER_CELLS)
      continue;
    map_put(&is_listed, pointer, inst);
    VECTOR_PUSH(context->scratch, stores, inst);
  }

  bool changed = false, has_rounds = loop->op == OP_FOR && constant_trip_count(loop) > 0;
  VECTOR_EACH (Inst *, store, stores) {
    Inst *pointer = ir_operand(*store, 0);
    Address cell = address_of(pointer);
    InstList accesses = {0};
    bool needs_test = false,
         is_valid = is_always_valid(&cell) || is_reached_just_before(loop, pointer);
    if (pointer->op == OP_ALLOCA || may_be_constant(get_memory(context), pointer) ||
        !find_accesses(context, loop, &cell, &accesses, &needs_test) ||
        (!is_valid && !is_reached_in_every_round(context, loop, accesses)) ||
        (needs_test &&
         !(may_test && loop->op == OP_FOR && assume_cell_is_apart(context, loop, &cell))))
      continue;
    if (!is_valid && !has_rounds) guard_against_no_rounds(context->module, loop);
    has_rounds |= !is_valid;
    keep_in_local(context->module, loop, pointer, accesses);
    changed = remark_done(context, *store, "kept this in a register for the whole loop");
  }
  return changed;
}

bool keep_in_registers(PassContext *context, Inst *loop) {
  return keep_cells(context, loop, false);
}

bool keep_tested_in_registers(PassContext *context, Inst *loop) {
  return keep_cells(context, loop, true);
}
