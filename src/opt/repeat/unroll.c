// Full unrolling of a loop with a constant trip count, where knowing the index pays: a short
// loop, one that reads constant tables or tests its index, one that is all that keeps a small local
// array in memory, or one with which main sets up a table.
#include "opt/pass.h"

typedef struct {
  uint32_t size, folded; // instructions in the body, and those that a constant index would remove
  bool indexes_small_local, has_inner_loop;
} Survey;

static bool becomes_constant(const Map *constants, const Inst *value) {
  return is_constant(value) || value->op == OP_GLOBAL || value->op == OP_ALLOCA ||
         map_get(constants, value);
}

static Survey survey_loop(Context *context, const Inst *loop) {
  Survey survey = {};
  Map constants = new_map(context);
  map_put(&constants, for_index(loop), loop);
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (++survey.size > LARGEST_UNROLLING) break;
    uint32_t needed = inst->op == OP_FOR      ? head_count(inst)
                      : inst->op == OP_SELECT ? 1
                                              : inst->operand_count;
    bool is_known = needed;
    for (uint32_t i = 0; i < needed; i++)
      is_known &= becomes_constant(&constants, ir_operand(inst, i));
    survey.has_inner_loop |= ir_is_loop(inst) && !(is_known && inst->op == OP_FOR);
    if (!is_known) continue;

    const Inst *root = inst->operand_count ? root_of(ir_operand(inst, 0)) : inst;
    if (inst->op == OP_ELEMENT && root->op == OP_ALLOCA)
      survey.indexes_small_local |= scalar_count(root->variable->type) <= LONGEST_SPLIT_ARRAY;
    bool reads_table = inst->op == OP_LOAD && root->op == OP_GLOBAL && root->variable->is_constant;
    if (reads_table || (ir_has_trait(inst, IS_PURE) && inst->op != OP_SELECT))
      map_put(&constants, inst, loop);
    if (inst->op == OP_IF || inst->op == OP_FOR)
      survey.folded += FOLDED_BRANCH_GAIN;
    else if (reads_table || (ir_has_trait(inst, IS_PURE) && inst->type->kind != IR_POINTER))
      survey.folded++;
  }
  return survey;
}

static bool is_worth_unrolling(const Inst *loop, int64_t rounds, Survey survey) {
  int64_t total = rounds * survey.size;
  if (survey.has_inner_loop) return false;
  if (survey.indexes_small_local && total <= SMALL_UNROLLING) return true;
  if (!enclosing_loop(loop)) return false;
  if (rounds <= FEW_ROUNDS && total <= SMALL_UNROLLING) return true;
  // A loop that only stores is better left to the vectoriser.
  return carried_count(loop) && survey.folded * 3 >= survey.size && total <= LARGEST_UNROLLING;
}

// Unrolled, its stores may all be of constants, which `globals` makes the table's initial value.
static bool fills_table(Context *context, const Inst *loop, int64_t rounds) {
  if (loop->region != &context->module->main->body ||
      rounds * region_size(ir_body(loop), SMALL_UNROLLING) > SMALL_UNROLLING)
    return false;
  bool stores = false;
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (inst->op == OP_CALL || ir_is_loop(inst)) return false;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      const Inst *operand = ir_operand(inst, i);
      bool is_table =
          operand->op == OP_GLOBAL && operand->variable->type->size <= LARGEST_TABLE_BYTES;
      if (!is_table && !is_constant(operand) && !is_inside(operand, loop)) return false;
    }
    stores |= inst->op == OP_STORE;
  }
  return stores;
}

bool unroll(Context *context, Inst *loop) {
  int64_t rounds = loop->op == OP_FOR ? constant_trip_count(loop) : -1;
  if (rounds < 0 || rounds > MOST_UNROLLED_ROUNDS) return false;
  if (rounds > 1) {
    bool pays = fills_table(context, loop, rounds) ||
                (has_reached(context, PHASE_LOOPS) &&
                 is_worth_unrolling(loop, rounds, survey_loop(context, loop)));
    if (!pays || !may_copy_body(context, loop, (uint32_t)rounds)) return false;
    remark_done(context, loop, "unrolled all %d rounds", (int)rounds);
  }

  Builder builder = builder_before(context->module, loop);
  Cloner cloner = new_cloner(context);
  Inst **carried = passed_values(context, loop);
  for (int64_t round = 0; round < rounds; round++)
    clone_round(&cloner, &builder, loop, build_int(&builder, for_first(loop)->integer + round),
                carried);
  replace_construct(loop, carried);
  return true;
}
