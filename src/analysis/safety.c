// An address is safe if it lies between a floor and a ceiling. Each is an access that the program
// is certain to make as well, or an end of the variable that ranges keep the address away from.
#include "analysis/safety.h"

typedef struct {
  Inst *pointer;
  bool has_floor, has_ceiling;
  int steps_left;
} Search;

static void use_ends_of_variable(Context *context, Search *search) {
  const Inst *pointer = search->pointer;
  if (!is_variable(root_of(search->pointer))) return;
  double low = 0, high = 0;
  for (; is_subscript(pointer); pointer = ir_operand(pointer, 0)) {
    const Inst *index = ir_operand(pointer, 1);
    if (index->type != &ir_int) return;
    Range range = is_constant(index) ? range_of_constant(index->integer)
                                     : range_anywhere(get_ranges(context), index);
    low += (double)range.low * (double)scalar_count(pointer->type->element);
    high += (double)range.high * (double)scalar_count(pointer->type->element);
  }
  if (!is_variable(pointer)) return;
  search->has_floor |= low >= 0;
  search->has_ceiling |= high < (double)scalar_count(pointer->variable->type);
}

// An access helps if it has the same subscripts but for small constants.
static void use_access(Search *search, const Inst *inst) {
  search->steps_left--;
  if (!is_load_or_store(inst)) return;
  int64_t distance = 0;
  for (const Inst *a = search->pointer, *b = ir_operand(inst, 0); a != b;
       a = ir_operand(a, 0), b = ir_operand(b, 0)) {
    if (a->op != b->op || a->type != b->type || !is_subscript(a)) return;
    Polynomial left = polynomial_of(ir_operand(a, 1)), right = polynomial_of(ir_operand(b, 1));
    int32_t step;
    if (!polynomial_distance(&left, &right, &step) || step < -NEAREST_NEIGHBOURS ||
        step > NEAREST_NEIGHBOURS)
      return;
    distance += step * scalar_count(a->type->element);
  }
  search->has_floor |= distance >= 0;
  search->has_ceiling |= distance <= 0;
}

static void look_back(Search *search, const Inst *place) {
  for (const Inst *level = place; level; level = level->region->owner)
    for (const Inst *inst = level->previous; inst && search->steps_left > 0; inst = inst->previous)
      use_access(search, inst);
}

// Input or output may be the last thing that the program does.
static void look_ahead(Context *context, Search *search, const Inst *place) {
  for (const Inst *inst = place; inst && search->steps_left > 0; inst = inst->next) {
    if (inst->op == OP_EXIT) {
      inst = inst->target;
      continue;
    }
    use_access(search, inst);
    EACH_REGION (region, inst) search->steps_left -= (int)region_size(region, SAFETY_WINDOW);
    if (search->steps_left <= 0 || may_jump_out(inst) || get_footprint(context, inst).has_io)
      return;
  }
}

bool may_read_at(Context *context, Inst *pointer, const Inst *place) {
  Search search = {pointer, false, false, SAFETY_WINDOW};
  look_back(&search, place);
  search.steps_left = SAFETY_WINDOW;
  if (!search.has_floor || !search.has_ceiling) look_ahead(context, &search, place);
  if (!search.has_floor || !search.has_ceiling) use_ends_of_variable(context, &search);
  return search.has_floor && search.has_ceiling;
}

bool may_rewrite_at(Context *context, Inst *pointer, const Inst *place) {
  return !may_be_constant(get_memory(context), pointer) && may_read_at(context, pointer, place);
}

bool may_dirty_pages(Context *context, const Inst *store, const Inst *loop) {
  Inst *pointer = ir_operand(store, 0);
  if (!may_be_large(get_memory(context), pointer)) return false;
  for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next)
    if (inst->op == OP_STORE && root_of(ir_operand(inst, 0)) == root_of(pointer)) return false;
  return true;
}

Inst *build_clamped_load(Builder *builder, Inst *root, Inst *offset) {
  if (!is_variable(root) || !root->variable->type->size) return nullptr;
  Inst *is_inside =
      build_with_constant(builder, OP_ULT, offset, scalar_count(root->variable->type));
  return build_load(builder,
                    build_address(builder, root,
                                  build_select(builder, is_inside, offset, build_int(builder, 0))));
}
