// Runs several rows of a recurrence side by side, each a column behind the one above.
//
//   for i: for j: d[i][j] = f(d[i][j - 1], d[i - 1][j])
//   becomes   for i by 4: for j: { d[i][j] = ...; d[i + 1][j - 1] = ...; ... d[i + 3][j - 3] = ...;
//   }
//
// Along one row each element waits for the last. The four rows do not wait for each other within
// a step, so the processor overlaps them.
#include "opt/nest.h"

enum { ROWS = JAM_COPIES, LAG = ROWS - 1 };

typedef struct {
  Inst *root;
  Polynomial row_step, place; // the offset is row_step * i + j + place
  bool is_write;
} Access;

typedef VECTOR(Access) Accesses;

static bool collect_accesses(PassContext *context, const Inst *outer, const Inst *inner,
                             Accesses *accesses) {
  MemoryAnalysis *memory = get_memory(context);
  Objects written = footprint_of(memory, outer).writes;
  EACH_NESTED_INST (inst, ir_body(outer)) {
    if (ir_has_trait(inst, IS_PURE | IS_TERMINATOR) || inst == inner || inst->op == OP_IF) continue;
    if (inst->op != OP_LOAD && inst->op != OP_STORE) return false;
    Address address = address_of(ir_operand(inst, 0));
    if (!objects_overlap(objects_of(memory, address.root), written)) continue;
    Access access = {.root = address.root, .is_write = inst->op == OP_STORE};
    Polynomial column_step;
    polynomial_split(&address.offset, for_index(inner), &column_step, &access.place);
    polynomial_split(&access.place, for_index(outer), &access.row_step, &access.place);
    if (!polynomial_equals(&column_step, 1) || is_inside(access.root, outer) ||
        !polynomial_is_invariant(&access.row_step, outer) ||
        !polynomial_is_invariant(&access.place, outer))
      return false;
    VECTOR_PUSH(context->scratch, *accesses, access);
  }
  return true;
}

static bool waits_for_last_column(Accesses accesses) {
  int32_t distance;
  VECTOR_EACH (Access, store, accesses)
    VECTOR_EACH (Access, load, accesses)
      if (store->is_write && !load->is_write && store->root == load->root &&
          !polynomial_equals(&store->row_step, 0) &&
          polynomial_distance(&store->place, &load->place, &distance) && distance == 1)
        return true;
  return false;
}

// If `upper` meets `lower` some rows below, the latter's column must be no further back than that
// row lags, or else outside the loop. Returns the condition, or NULL.
static Inst *build_is_legal(PassContext *context, Builder *builder, Accesses accesses,
                            Inst *columns) {
  Inst *most_columns = build_int(builder, INT32_MAX);
  VECTOR_EACH (Access, upper, accesses) {
    VECTOR_EACH (Access, lower, accesses) {
      if ((!upper->is_write && !lower->is_write) ||
          !roots_may_overlap(get_memory(context), upper->root, lower->root))
        continue;
      if (upper->root != lower->root || !polynomials_are_equal(&upper->row_step, &lower->row_step))
        return NULL;
      Polynomial back = polynomial_add(&lower->place, &upper->place, -1);
      for (int rows = 1; rows < ROWS; rows++) {
        back = polynomial_add(&back, &upper->row_step, 1);
        if (back.is_too_big) return NULL;
        Inst *distance = build_polynomial(builder, &back);
        Inst *room = build_select(builder, build_with_constant(builder, OP_LE, distance, rows),
                                  build_int(builder, INT32_MAX), distance);
        most_columns = build_binary(builder, OP_MIN, room, most_columns);
      }
    }
  }
  return build_binary(builder, OP_AND, build_with_constant(builder, OP_GT, columns, LAG),
                      build_binary(builder, OP_LE, columns, most_columns));
}

// The triangle of a group of rows that lies before, or after, the steps in which all take part.
static void build_corner(PassContext *context, Builder *builder, const Inst *outer, Inst *inner,
                         Inst *top, bool is_end) {
  Cloner cloner = new_cloner(context);
  Inst *corner = clone_inst(&cloner, builder, outer), *row = clone_of(&cloner, inner);
  corner->operands[0] = top;
  Builder before = builder_before(context->module, corner);
  corner->operands[1] = build_with_constant(&before, OP_ADD, top, ROWS);
  before = builder_before(context->module, row);
  Inst *edge =
      is_end ? for_limit(inner) : build_with_constant(&before, OP_ADD, for_first(inner), LAG);
  row->operands[!is_end] =
      build_binary(&before, OP_SUB, edge, build_binary(&before, OP_SUB, for_index(corner), top));
  mark_as_remainder(corner);
}

static void build_steps(PassContext *context, Builder *builder, const Inst *outer,
                        const Inst *inner, Inst *top) {
  Cloner rows[ROWS];
  for (int row = 0; row < ROWS; row++) {
    rows[row] = new_cloner(context);
    clone_bind(&rows[row], for_index(outer),
               build_exact(builder, OP_ADD, top, build_int(builder, row)));
    for (const Inst *inst = ir_body(outer)->first; inst != inner; inst = inst->next)
      clone_inst(&rows[row], builder, inst);
  }
  Inst *steps = build_for(builder, build_with_constant(builder, OP_ADD, for_first(inner), LAG),
                          for_limit(inner));
  Builder inside = builder_at_end(context->module, ir_body(steps));
  for (int row = 0; row < ROWS; row++)
    clone_round(&rows[row], &inside, inner,
                build_exact(&inside, OP_ADD, for_index(steps), build_int(&inside, -row)), NULL);
  build_repeat(&inside, steps, NULL, 0);
}

bool run_as_wavefront(PassContext *context, Inst *outer) {
  Inst *inner = only_inner_loop(outer);
  Accesses accesses = {0};
  if (!inner || carried_count(outer) || carried_count(inner) || likely_rounds(inner) < 4 * ROWS ||
      region_size(ir_body(outer), WAVEFRONT_SIZE) > WAVEFRONT_SIZE ||
      !collect_accesses(context, outer, inner, &accesses) || !waits_for_last_column(accesses))
    return false;

  Region code = {0};
  Builder builder = {context->module, &code, NULL, outer->origin, true};
  Inst *columns = build_trip_count(&builder, inner);
  Inst *is_legal = build_is_legal(context, &builder, accesses, columns);
  if (!is_legal || !is_plausible(context->scratch, &code, is_legal, build_bool(&builder, true)) ||
      !may_copy_loop(context, outer, ROWS + 2))
    return remark_missed(context, outer, "no wavefront: a row needs too much of the one above");

  builder = builder_before(context->module, outer);
  move_contents(&builder, &code);
  Inst *top;
  Builder inside = take_groups_of_rounds(context->module, outer, is_legal, &top);
  build_corner(context, &inside, outer, inner, top, false);
  build_steps(context, &inside, outer, inner, top);
  build_corner(context, &inside, outer, inner, top, true);
  return remark_done(context, outer, "ran %d rows of this recurrence side by side", ROWS);
}
