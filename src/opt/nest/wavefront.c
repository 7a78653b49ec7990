// Runs several rows of a recurrence side by side, each a column behind the one above.
//
//   for i: for j: d[i][j] = f(d[i][j - 1], d[i - 1][j])
//   becomes   for i by 4: for j: { d[i][j] = ...; d[i + 1][j - 1] = ...; and two more }
//
// Along one row each element waits for the last. The four rows do not wait for each other within
// a step, so the processor overlaps them. The same goes for a value that a row carries along, such
// as the carry of a long multiplication.
#include "opt/nest.h"

enum { ROWS = JAM_COPIES, LAG = ROWS - 1 };

// Where in a row an access stands. Outside the row's loop it counts as one more column.
typedef enum { IN_LOOP, BEFORE_LOOP, AFTER_LOOP, PART_COUNT } Part;

typedef struct {
  Inst *root;
  Polynomial row_step, place; // the offset is row_step * i + j + place
  bool is_write;
  Part part;
} Access;

typedef VECTOR(Access) Accesses;

// Offsets are counted in the direction in which rows are walked, which the first access sets.
static bool describe_access(const Inst *outer, const Inst *inner, const Inst *inst, Part part,
                            int32_t *direction, Access *access) {
  Address address = address_of(ir_operand(inst, 0));
  *access = (Access){.root = address.root, .is_write = inst->op == OP_STORE, .part = part};
  Polynomial column_step, place;
  polynomial_split(&address.offset, for_index(inner), &column_step, &place);
  if (!*direction) *direction = polynomial_equals(&column_step, -1) ? -1 : 1;

  access->place = polynomial_constant(part == BEFORE_LOOP);
  access->place = polynomial_add(&access->place, &place, *direction);
  Polynomial column = polynomial_of(part == AFTER_LOOP ? for_limit(inner) : for_first(inner));
  if (part != IN_LOOP) access->place = polynomial_add(&access->place, &column, -1);
  polynomial_split(&access->place, for_index(outer), &access->row_step, &access->place);
  return (part != IN_LOOP || polynomial_equals(&column_step, *direction)) &&
         !is_inside(access->root, outer) && polynomial_is_invariant(&access->row_step, outer) &&
         polynomial_is_invariant(&access->place, outer);
}

// The starts of all rows come before the end of the first, and the ends stay in their order. So an
// end may do anything that the rows and their starts cannot tell.
static bool collect_accesses(PassContext *context, const Inst *outer, const Inst *inner,
                             Accesses *accesses) {
  MemoryAnalysis *memory = get_memory(context);
  Footprint whole = footprint_of(memory, outer), rows = {0};
  for (const Inst *inst = ir_body(outer)->first; inst != inner->next; inst = inst->next) {
    Footprint own = footprint_of(memory, inst);
    footprint_add(&rows, &own);
    if (inst != inner && ir_has_trait(inst, IS_CONSTRUCT) && has_side_effects(&own)) return false;
  }
  const Inst *starts[] = {inner, ir_body(outer)->first, inner->next};
  const Inst *ends[] = {inner->next, inner, NULL};
  int32_t direction = 0;
  for (Part part = IN_LOOP; part < PART_COUNT; part++) {
    for (const Inst *inst = starts[part]; inst != ends[part];
         inst = ir_next_nested(inst, ir_body(outer))) {
      if (ir_has_trait(inst, IS_CONSTRUCT)) continue;
      Footprint own = footprint_of(memory, inst);
      if (!footprints_conflict(&own, part == AFTER_LOOP ? &rows : &whole)) continue;
      Access access;
      if ((inst->op != OP_LOAD && inst->op != OP_STORE) || accessed_type(inst)->kind == IR_VECTOR ||
          !describe_access(outer, inner, inst, part, &direction, &access))
        return false;
      VECTOR_PUSH(context->scratch, *accesses, access);
    }
  }
  return true;
}

// The end of a row may use what the outer loop carries.
static bool starts_afresh(const Inst *outer, const Inst *inner) {
  for (const Inst *inst = ir_body(outer)->first; inst != inner->next;
       inst = ir_next_nested(inst, ir_body(outer)))
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      const Inst *operand = ir_operand(inst, i);
      if (operand->op == OP_PARAM && operand->owner == outer && !is_for_index(operand))
        return false;
    }
  return true;
}

// The first loop in the body, if it is counted, innermost, and the same for every row.
static Inst *find_row_loop(const Inst *outer) {
  Inst *inner = outer->op == OP_FOR ? ir_body(outer)->first : NULL;
  while (inner && !ir_is_loop(inner)) inner = inner->next;
  bool is_row = inner && inner->op == OP_FOR && !ir_is_cold(inner) &&
                !(inner->flags & IS_WIDE_ENOUGH) && !is_inside(for_first(inner), outer) &&
                !is_inside(for_limit(inner), outer) && !contains_loop(ir_body(inner));
  return is_row ? inner : NULL;
}

static bool waits_for_last_column(Accesses accesses) {
  int32_t distance;
  VECTOR_EACH (Access, store, accesses)
    VECTOR_EACH (Access, load, accesses)
      if (store->is_write && !load->is_write && store->root == load->root &&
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
        Inst *room = build_with_constant(
            builder, OP_SUB, distance, (upper->part == AFTER_LOOP) + (lower->part == BEFORE_LOOP));
        room = build_select(builder, build_with_constant(builder, OP_LE, distance, rows),
                            build_int(builder, INT32_MAX), room);
        most_columns = build_binary(builder, OP_MIN, room, most_columns);
      }
    }
  }
  return build_binary(builder, OP_AND, build_with_constant(builder, OP_GT, columns, LAG),
                      build_binary(builder, OP_LE, columns, most_columns));
}

// One row of a group, between the pieces of its loop.
typedef struct {
  Cloner cloner;
  Inst **carried;
} Row;

// The columns of one row that lie before, or after, the steps in which all rows take part.
static void build_corner(Builder *builder, Row *row, const Inst *inner, Inst *first, Inst *limit) {
  Inst *corner = clone_inst(&row->cloner, builder, inner);
  corner->operands[0] = first;
  corner->operands[1] = limit;
  for (uint32_t i = 0; i < carried_count(inner); i++) {
    corner->operands[i + 2] = row->carried[i];
    row->carried[i] = result_of(corner, i);
  }
  mark_as_cold(corner);
}

static void build_steps(Builder *builder, Row *rows, const Inst *inner) {
  Module *module = builder->module;
  uint32_t count = carried_count(inner);
  Inst *steps = build_for(builder, build_with_constant(builder, OP_ADD, for_first(inner), LAG),
                          for_limit(inner));
  Builder inside = builder_at_end(module, ir_body(steps));
  Inst *repeat = inside.before = build_repeat(&inside, steps, NULL, 0);
  for (int number = 0; number < ROWS; number++) {
    Row *row = &rows[number];
    for (uint32_t i = 0; i < count; i++)
      row->carried[i] = add_carried(module, steps, row->carried[i]);
    clone_round(&row->cloner, &inside, inner,
                build_exact(&inside, OP_ADD, for_index(steps), build_int(&inside, -number)),
                row->carried);
    for (uint32_t i = 0; i < count; i++) {
      ir_add_operand(module, repeat, row->carried[i]);
      row->carried[i] = result_of(steps, number * count + i);
    }
  }
}

static void build_group(PassContext *context, Builder *builder, Inst *outer, const Inst *inner,
                        Inst *top) {
  Row rows[ROWS];
  for (int number = 0; number < ROWS; number++) {
    Row *row = &rows[number];
    *row = (Row){new_cloner(context), operands_from(context, inner, 2)};
    clone_bind(&row->cloner, for_index(outer),
               build_exact(builder, OP_ADD, top, build_int(builder, number)));
    for (const Inst *inst = ir_body(outer)->first; inst != inner; inst = inst->next)
      clone_inst(&row->cloner, builder, inst);
    for (uint32_t i = 0; i < carried_count(inner); i++)
      row->carried[i] = clone_of(&row->cloner, row->carried[i]);
    build_corner(builder, row, inner, for_first(inner),
                 build_with_constant(builder, OP_ADD, for_first(inner), LAG - number));
  }
  build_steps(builder, rows, inner);

  Inst *groups = builder->region->owner, **carried = operands_from(context, outer, 2);
  for (uint32_t i = 0; i < carried_count(outer); i++) {
    carried[i] = add_carried(context->module, groups, carried[i]);
    outer->operands[i + 2] = result_of(groups, i);
  }
  for (int number = 0; number < ROWS; number++) {
    Cloner *cloner = &rows[number].cloner;
    build_corner(builder, &rows[number], inner,
                 build_with_constant(builder, OP_SUB, for_limit(inner), number), for_limit(inner));
    for (uint32_t i = 0; i < carried_count(outer); i++)
      clone_bind(cloner, carried_param(outer, i), carried[i]);
    for (const Inst *inst = inner->next; inst->next; inst = inst->next)
      clone_inst(cloner, builder, inst);
    for (uint32_t i = 0; i < carried_count(outer); i++)
      carried[i] = clone_of(cloner, carried_next(outer, i));
  }
  for (uint32_t i = 0; i < carried_count(outer); i++)
    ir_add_operand(context->module, builder->before, carried[i]);
}

bool run_as_wavefront(PassContext *context, Inst *outer) {
  Inst *inner = find_row_loop(outer);
  Accesses accesses = {0};
  if (!inner || carried_count(inner) > MOST_WAITING_VALUES || likely_rounds(inner) < 4 * ROWS ||
      region_size(ir_body(inner), WAVEFRONT_SIZE) > WAVEFRONT_SIZE ||
      region_size(ir_body(outer), 2 * WAVEFRONT_SIZE) > 2 * WAVEFRONT_SIZE ||
      !starts_afresh(outer, inner) || !collect_accesses(context, outer, inner, &accesses) ||
      (!waits_for_last_column(accesses) && carries_only_reductions(context, inner)))
    return false;

  Builder builder = builder_apart(context, outer);
  Region *code = builder.region;
  Inst *columns = build_trip_count(&builder, inner);
  Inst *is_legal = build_is_legal(context, &builder, accesses, columns);
  if (!is_legal || !is_plausible(context->scratch, code, is_legal, build_bool(&builder, true)) ||
      !may_copy_loop(context, outer, ROWS + 2))
    return remark_missed(context, outer, "no wavefront: a row needs too much of the one above");

  builder = builder_before(context->module, outer);
  move_contents(&builder, code);
  Inst *top;
  Builder inside = take_groups_of_rounds(context->module, outer, is_legal, &top);
  build_group(context, &inside, outer, inner, top);
  return remark_done(context, outer, "ran %d rows of this recurrence side by side", ROWS);
}
