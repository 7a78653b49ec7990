// If-conversion: both arms of a small `if` are run, and selects choose. Nothing can then be
// mispredicted. A store in an arm writes the old value back when that arm is not taken.
//
//   if (d[j - 1] > d[j]) d[j] = d[j - 1];   becomes   d[j] = d[j - 1] > d[j] ? d[j - 1] : d[j];
#include "opt/if_conversion.h"

#include "analysis/cost.h"
#include "analysis/safety.h"

// ---- Cost.

// A test of the last bit of data goes either way.
static bool tests_parity(const Inst *condition) {
  for (uint32_t i = 0; i < 2 && (condition->op == OP_EQ || condition->op == OP_NE); i++) {
    const Inst *side = ir_operand(condition, i);
    if ((side->op == OP_AND || side->op == OP_REM) && !is_for_index(ir_operand(side, 0)) &&
        is_integer(ir_operand(side, 1), side->op == OP_AND ? 1 : 2))
      return true;
  }
  return false;
}

static bool depends_on_memory(const Inst *value, const Inst *loop, int depth) {
  if (!depth || !is_inside(value, loop)) return false;
  for (uint32_t i = 0; i < value->operand_count; i++)
    if (depends_on_memory(ir_operand(value, i), loop, depth - 1)) return true;
  return value->op == OP_LOAD;
}

// A store pays only where the round walks past its place anyway.
static uint32_t speculation_cost(const Inst *inst, const Inst *loop) {
  // The next round may wait for the select, and so for the slower arm.
  bool is_slow = ir_has_trait(inst, MAY_TRAP) || inst->op == OP_FDIV || inst->op == OP_FMUL ||
                 (inst->op == OP_MUL && !is_constant(ir_operand(inst, 1)));
  if (is_speculatable(inst)) return is_slow ? SPECULATION_LIMIT / 2 : 1;
  if (!loop || !is_load_or_store(inst) || accessed_type(inst)->kind == IR_VECTOR) return UINT16_MAX;
  Movement movement = movement_in(loop, ir_operand(inst, 0));
  return inst->op == OP_LOAD ? 1 : movement == STEPS_UP || movement == STEPS_DOWN ? 3 : UINT16_MAX;
}

static bool is_worth_it(const Inst *branch, const Inst *loop) {
  const Inst *condition = ir_operand(branch, 0);
  bool is_erratic =
      tests_parity(condition) || (loop && depends_on_memory(condition, loop, CONDITION_REACH));
  uint32_t limit = is_erratic ? 2 * SPECULATION_LIMIT : SPECULATION_LIMIT,
           cost = branch->construct->results.count;
  EACH_REGION (arm, branch)
    for (const Inst *inst = arm->first; inst != arm->last && cost <= limit; inst = inst->next)
      cost += speculation_cost(inst, is_erratic ? loop : nullptr);
  // An address that is chosen at run time would hide its array from the analyses.
  VECTOR_EACH (Inst *, result, branch->construct->results)
    if ((*result)->type->kind == IR_POINTER) return false;
  return cost <= limit;
}

// ---- Legality.

static bool is_legal(Context *context, const Inst *branch, const Inst *loop) {
  EACH_REGION (arm, branch)
    for (const Inst *inst = arm->first; inst != arm->last; inst = inst->next) {
      if (inst->op == OP_STORE && may_dirty_pages(context, inst, loop))
        return remark_missed(context, branch, "still a branch: its store could fill a large array");
      if (is_load_or_store(inst) && !(inst->op == OP_LOAD ? may_read_at : may_rewrite_at)(
                                        context, ir_operand(inst, 0), branch))
        return remark_missed(
            context, branch,
            "still a branch: nothing shows that an element exists in the other case");
    }
  return true;
}

// ---- The rewrite.

bool convert_if(Context *context, Inst *branch, const Inst *loop) {
  if (!is_worth_it(branch, loop) || !is_legal(context, branch, loop)) return false;
  Builder builder = builder_before(context->module, branch);
  Inst *condition = ir_operand(branch, 0);
  EACH_REGION (arm, branch) {
    EACH_INST (inst, arm) {
      if (inst->op == OP_STORE) {
        Inst *values[] = {build_load(&builder, ir_operand(inst, 0)), ir_operand(inst, 1)};
        bool is_first = arm == ir_body(branch);
        inst->operands[1] = build_select(&builder, condition, values[is_first], values[!is_first]);
      }
      if (inst != arm->last) move_inst(&builder, inst);
    }
  }
  Inst *first = ir_body(branch)->last, *second = ir_else(branch)->last;
  for (uint32_t i = 0; i < first->operand_count; i++)
    first->operands[i] =
        build_select(&builder, condition, ir_operand(first, i), ir_operand(second, i));
  replace_construct(branch, first->operands);
  return true;
}

static bool convert_in(Context *context, Region *region, const Inst *loop) {
  bool changed = false;
  EACH_INST (inst, region) {
    if (inst->op != OP_IF || ir_is_cold(inst)) continue;
    EACH_REGION (arm, inst) changed |= convert_in(context, arm, loop);
    if (ends_normally(ir_body(inst)) && ends_normally(ir_else(inst)) &&
        convert_if(context, inst, loop))
      changed = remark_done(context, inst, "ran both arms, so as not to branch on data");
  }
  return changed;
}

bool convert_ifs(Context *context, Inst *loop) {
  return loop->op == OP_FOR && !(loop->flags & IS_WIDE_ENOUGH) &&
         region_size(ir_body(loop), LARGEST_CONVERTED_BODY) <= LARGEST_CONVERTED_BODY &&
         !contains_loop(ir_body(loop)) && convert_in(context, ir_body(loop), loop);
}
