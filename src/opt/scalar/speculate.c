// Moves loads out of the arms of a small `if` in a loop, where they provably stay inside their
// array. The `if` can then become a select, which cannot be mispredicted.
//
//   d[i][j] = if (a[i] == b[j]) d[i - 1][j - 1] + 1 else max(d[i - 1][j], d[i][j - 1])
//
// A load is safe if it lies between two bounds, each either an access that every round makes, or
// an end of the variable that ranges keep such an access away from.
#include "opt/pass.h"

typedef struct {
  double low, high;
} Offsets;

static Offsets offsets_by_ranges(const RangeAnalysis *ranges, const Inst *pointer) {
  Offsets offsets = {0, 0};
  for (; pointer->op == OP_ELEMENT || pointer->op == OP_OFFSET; pointer = ir_operand(pointer, 0)) {
    Range range = range_of_operand(ranges, pointer, 1);
    if (range_is_empty(range)) range = ANY_INT;
    offsets.low += (double)range.low * (double)scalar_count(pointer->type->element);
    offsets.high += (double)range.high * (double)scalar_count(pointer->type->element);
  }
  return offsets;
}

// Whether the two have the same subscripts but for small constants. If so, gives a - b.
static bool are_neighbours(Inst *a, Inst *b, double *distance) {
  for (*distance = 0; a != b; a = ir_operand(a, 0), b = ir_operand(b, 0)) {
    if (a->op != b->op || a->type != b->type || (a->op != OP_ELEMENT && a->op != OP_OFFSET))
      return false;
    Polynomial left = polynomial_of(ir_operand(a, 1)), right = polynomial_of(ir_operand(b, 1));
    int32_t step;
    if (!polynomial_distance(&left, &right, &step) || step < -WIDEST_BORDER || step > WIDEST_BORDER)
      return false;
    *distance += (double)step * (double)scalar_count(a->type->element);
  }
  return true;
}

static bool is_safe_in(PassContext *context, const Inst *loop, Inst *pointer) {
  const Inst *root = root_of(pointer);
  bool has_floor = false, has_ceiling = false;
  for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next) {
    if (inst->op != OP_LOAD && inst->op != OP_STORE) continue;
    double distance;
    if (!are_neighbours(pointer, ir_operand(inst, 0), &distance)) continue;
    Offsets offsets = offsets_by_ranges(get_ranges(context), ir_operand(inst, 0));
    has_floor |= distance >= 0 || (is_variable(root) && offsets.low + distance >= 0);
    has_ceiling |=
        distance <= 0 ||
        (is_variable(root) && offsets.high + distance < (double)scalar_count(root->variable->type));
  }
  return has_floor && has_ceiling;
}

static bool depends_on_memory(const Inst *value, const Inst *loop, int depth) {
  if (!is_inside(value, loop) || !depth) return false;
  for (uint32_t i = 0; i < value->operand_count; i++)
    if (depends_on_memory(ir_operand(value, i), loop, depth - 1)) return true;
  return value->op == OP_LOAD;
}

static bool speculate_branch(PassContext *context, const Inst *loop, Inst *branch) {
  InstList loads = {0};
  EACH_REGION (arm, branch) {
    if (!ends_normally(arm) || region_size(arm, 2 * SPECULATION_LIMIT) > 2 * SPECULATION_LIMIT)
      return false;
    for (Inst *inst = arm->first; inst != arm->last; inst = inst->next) {
      if (is_speculatable(inst)) continue;
      if (inst->op != OP_LOAD || inst->type->kind == IR_VECTOR) return false;
      if (!is_safe_in(context, loop, ir_operand(inst, 0))) return false;
      VECTOR_PUSH(context->scratch, loads, inst);
    }
  }
  Builder builder = builder_before(context->module, branch);
  VECTOR_EACH (Inst *, load, loads)
    if (lift_value(ir_operand(*load, 0), branch)) move_inst(&builder, *load);
  return loads.count &&
         remark_done(context, branch, "loaded for both arms, so as not to branch on data");
}

bool speculate_loads(PassContext *context, Inst *loop) {
  if (loop->op != OP_FOR || region_size(ir_body(loop), UNSWITCHING_SIZE) > UNSWITCHING_SIZE ||
      contains_loop(ir_body(loop)) || footprint_of(get_memory(context), loop).has_io)
    return false;
  // One branch only: the ranges of the loads that move no longer hold.
  for (Inst *inst = ir_body(loop)->first; inst; inst = inst->next)
    if (inst->op == OP_IF && depends_on_memory(ir_operand(inst, 0), loop, SPECULATION_LIMIT / 2) &&
        speculate_branch(context, loop, inst))
      return true;
  return false;
}
