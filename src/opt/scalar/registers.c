// Scalar replacement: what a round stores, the same round or the next takes from a register.
//
//   for k: c[i][j] = c[i][j] + f(k)   becomes   t = c[i][j]; for k: t = t + f(k); c[i][j] = t
//   for j: d[j] = f(d[j - 1])         becomes   t = d[first - 1]; for j: d[j] = t = f(t)
//
// No other access may hit the cell, which a run-time test can show. The register starts as a local,
// of which SSA construction makes a carried value.
#include "analysis/safety.h"
#include "opt/nest.h"

typedef struct {
  Context *context;
  Inst *loop, *store;
  Address stored, loaded; // the same for a cell that stays
  InstList accesses;      // that the register serves
  Accesses others;        // that may hit the cell
} Cell;

// Returns false if something other than a scalar load or store may touch the cell.
static bool find_accesses(Cell *cell, bool stays) {
  MemoryAnalysis *memory = get_memory(cell->context);
  Footprint own = {.writes = objects_of(memory, cell->stored.root)};
  EACH_NESTED_INST (inst, ir_body(cell->loop)) {
    if (ir_has_trait(inst, IS_PURE | IS_CONSTRUCT | IS_TERMINATOR)) continue;
    Footprint footprint = footprint_of(memory, inst);
    if (!footprints_conflict(&footprint, &own)) continue;
    if (!is_load_or_store(inst) || accessed_type(inst)->kind == IR_VECTOR) return false;
    Access access = {.address = address_of(ir_operand(inst, 0))};
    if (addresses_are_equal(&access.address, &cell->loaded) && (stays || inst->op == OP_LOAD))
      VECTOR_PUSH(cell->context->scratch, cell->accesses, inst);
    else if ((stays || (inst->op == OP_STORE && inst != cell->store)) &&
             (may_overlap(memory, &access.address, &cell->stored) ||
              may_overlap(memory, &access.address, &cell->loaded)))
      VECTOR_PUSH(cell->context->scratch, cell->others, access);
  }
  return cell->accesses.count;
}

static Inst *use_local(const Cell *cell, Builder *builder, Inst *start) {
  Inst *local = build_local(builder, start);
  VECTOR_EACH (Inst *, access, cell->accesses) (*access)->operands[0] = local;
  return local;
}

// The load is made only if the loop has rounds.
static Inst *build_first_load(Builder *builder, const Inst *loop, Inst *pointer) {
  Branch branch = build_branch(builder, build_has_rounds(builder, loop));
  return join_branch(&branch, build_load(&branch.then, pointer),
                     ir_zero(builder->module, pointer->type->element));
}

// ---- A cell that stays.

// The test stands in front of as many of the loops round this one as it can.
static bool assume_cell_is_apart(const Cell *cell) {
  Inst *scopes[FEW_ENCLOSING_LOOPS], *loop = cell->loop;
  if (loop->op != OP_FOR || !has_reached(cell->context, PHASE_NESTS) ||
      contains_loop(ir_body(loop)))
    return false;
  int count = 0;
  for (Inst *scope = loop; scope && scope->op == OP_FOR && count < FEW_ENCLOSING_LOOPS;
       scope = scope->region->owner)
    scopes[count++] = scope;
  Access own = {.address = cell->stored, .is_write = true};
  while (count--) {
    DependenceTest *test = start_test(cell->context, scopes[count]);
    bool are_fixed = !is_inside(own.address.root, scopes[count]);
    VECTOR_EACH (Access, other, cell->others)
      are_fixed &= !is_inside(other->address.root, scopes[count]);
    if (!are_fixed) continue;
    require_apart(test, (Accesses){&own, 1, 1}, cell->others,
                  &(Reordering){.outer = later_rounds(test, loop, 1)});
    if (!test->obstacle && assume_test_passes(test, scopes[count])) return true;
  }
  return false;
}

// A local that is not 0 once the loop has stored to the cell.
static Inst *note_stores(const Cell *cell, Builder *builder) {
  Inst *is_stored = build_local(builder, build_int(builder, 0));
  VECTOR_EACH (Inst *, access, cell->accesses) {
    if ((*access)->op != OP_STORE) continue;
    Builder here = builder_before(builder->module, *access);
    build_store(&here, is_stored,
                build_with_constant(&here, OP_OR, build_load(&here, is_stored), 1));
  }
  return is_stored;
}

static void write_back(Builder builder, Inst *pointer, Inst *local, Inst *is_stored) {
  if (is_stored)
    builder = build_branch(&builder,
                           build_with_constant(&builder, OP_NE, build_load(&builder, is_stored), 0))
                  .then;
  build_store(&builder, pointer, build_load(&builder, local));
}

static bool keep_cell(Cell *cell) {
  Context *context = cell->context;
  Inst *loop = cell->loop, *pointer = ir_operand(cell->store, 0);
  bool spares_pages = may_dirty_pages(context, cell->store, loop);
  if (!find_accesses(cell, true)) return false;
  bool needs_guard = !may_rewrite_at(context, pointer, loop);
  if ((needs_guard && !may_rewrite_at(context, pointer, ir_body(loop)->first)) ||
      (cell->others.count && !assume_cell_is_apart(cell)))
    return false;
  needs_guard &= loop->op == OP_FOR;
  Builder builder = builder_before(context->module, loop);
  Inst *start =
      needs_guard ? build_first_load(&builder, loop, pointer) : build_load(&builder, pointer);
  Inst *local = use_local(cell, &builder, start),
       *is_stored = spares_pages ? note_stores(cell, &builder) : nullptr;
  builder = builder_after(context->module, loop);
  if (needs_guard) builder = build_branch(&builder, build_has_rounds(&builder, loop)).then;
  write_back(builder, pointer, local, is_stored);
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (!is_jump(inst) || inst->target == loop || is_inside(inst->target, loop)) continue;
    write_back(builder_before(context->module, inst), pointer, local, is_stored);
  }
  return remark_done(context, cell->store, "kept this in a register for the whole loop");
}

// ---- A cell that walks.

static bool carry_cell(Cell *cell) {
  Context *context = cell->context;
  Inst *loop = cell->loop;
  if (loop->op != OP_FOR || cell->store->region != ir_body(loop) ||
      !has_reached(context, PHASE_LOWERING))
    return false;
  Polynomial step, rest;
  polynomial_split(&cell->stored.offset, for_index(loop), &step, &rest);
  cell->loaded.offset = polynomial_add(&cell->stored.offset, &step, -1);
  if (!polynomial_is_constant(&step) || !step.constant || !polynomial_is_invariant(&rest, loop) ||
      is_inside(cell->stored.root, loop) || !find_accesses(cell, false) || cell->others.count)
    return false;

  Builder builder = builder_apart(context, loop);
  Polynomial last_round = polynomial_of(for_first(loop));
  last_round.constant = (int32_t)((uint32_t)last_round.constant - 1);
  rest = polynomial_add(&rest, &last_round, step.constant);
  Inst *offset = build_polynomial(&builder, &rest), *root = cell->stored.root;
  Inst *start = may_read_at(context, ir_operand(cell->accesses.items[0], 0), ir_body(loop)->first)
                    ? build_first_load(&builder, loop, build_address(&builder, root, offset))
                    : build_clamped_load(&builder, root, offset);
  if (!start || rest.is_too_big) return false;
  Inst *local = use_local(cell, &builder, start);
  Builder before = builder_before(context->module, loop),
          end = builder_at_end(context->module, ir_body(loop));
  move_contents(&before, builder.region);
  build_store(&end, local, ir_operand(cell->store, 1));
  return remark_done(context, cell->accesses.items[0],
                     "took this value from the last round's store");
}

bool keep_in_registers(Context *context, Inst *loop) {
  InstList stores = {};
  Map is_listed = new_map(context);
  bool is_small = region_size(ir_body(loop), LARGEST_CARRYING_BODY) <= LARGEST_CARRYING_BODY &&
                  !contains_loop(ir_body(loop));
  EACH_NESTED_INST (inst, ir_body(loop)) {
    Inst *pointer = inst->op == OP_STORE ? ir_operand(inst, 0) : nullptr;
    if (!pointer || map_get(&is_listed, pointer) || stores.count == MOST_REGISTER_CELLS ||
        (!is_small && is_inside(pointer, loop)))
      continue;
    map_put(&is_listed, pointer, inst);
    VECTOR_PUSH(context->scratch, stores, inst);
  }
  bool changed = false;
  VECTOR_EACH (Inst *, store, stores) {
    Inst *pointer = ir_operand(*store, 0);
    if (pointer->op == OP_ALLOCA) continue;
    Cell cell = {context, loop, *store, .stored = address_of(pointer)};
    cell.loaded = cell.stored;
    changed |= is_inside(pointer, loop) ? carry_cell(&cell) : keep_cell(&cell);
  }
  return changed;
}
