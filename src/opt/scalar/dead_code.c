// Dead code elimination: keep what output, memory or the function's result depends on.
//
// Everything is presumed dead, so a loop that only feeds itself goes too; like C, we assume that
// a loop with an exit ends. A live instruction makes its operands and its construct live; a live
// construct its jumps; a live result or param the matching operand of each jump.
#include "opt/pass.h"

typedef struct {
  Arena *arena;
  MemoryAnalysis *memory;
  SideTable *jumps, is_live;
  InstList work;
} Marker;

static void mark(Marker *marker, Inst *value) {
  if (!value->region || side_entry(&marker->is_live, value)->number) return;
  side_entry(&marker->is_live, value)->number = true;
  VECTOR_PUSH(marker->arena, marker->work, value);
}

static void mark_jump_operands(Marker *marker, const Inst *construct, Opcode op,
                               uint32_t position) {
  InstList jumps = jumps_to(marker->jumps, construct);
  VECTOR_EACH (Inst *, jump, jumps)
    if ((*jump)->op == op) mark(marker, ir_operand(*jump, position));
}

static void mark_inputs_of_param(Marker *marker, const Inst *param) {
  Inst *loop = param->owner;
  if (!loop || is_for_index(param)) return;
  mark(marker, carried_start(loop, carried_place(param)));
  mark_jump_operands(marker, loop, OP_REPEAT, carried_place(param));
}

static void mark_inputs_of_result(Marker *marker, const Inst *result) {
  Inst *owner = result->owner;
  mark(marker, owner);
  if (owner->op != OP_FOR) {
    mark_jump_operands(marker, owner, OP_EXIT, result->position);
    return;
  }
  mark(marker, carried_start(owner, result->position));
  mark(marker, carried_next(owner, result->position));
}

static void mark_inputs(Marker *marker, const Inst *inst) {
  if (inst->region->owner) mark(marker, inst->region->owner);
  if (inst->op == OP_PARAM) mark_inputs_of_param(marker, inst);
  if (inst->op == OP_RESULT) mark_inputs_of_result(marker, inst);
  if (ir_has_trait(inst, IS_CONSTRUCT)) {
    InstList jumps = jumps_to(marker->jumps, inst);
    VECTOR_EACH (Inst *, jump, jumps) mark(marker, *jump);
  }
  uint32_t needed = ir_is_loop(inst) || is_jump(inst) ? head_count(inst) : inst->operand_count;
  for (uint32_t i = 0; i < needed; i++) mark(marker, ir_operand(inst, i));
}

static bool is_observable(const Marker *marker, const Inst *inst) {
  if (inst->op == OP_CALL) {
    Footprint footprint = footprint_of(marker->memory, inst);
    return has_side_effects(&footprint);
  }
  bool is_endless = inst->op == OP_LOOP && inst->next->op == OP_UNREACHABLE;
  return is_endless || ir_has_trait(inst, WRITES_MEMORY) || inst->op == OP_RETURN;
}

// ---- Sweeping.

static bool is_live(Marker *marker, const Inst *value) {
  return side_entry(&marker->is_live, value)->number;
}

static void keep_operands(Inst *inst, const bool *keeps) {
  uint32_t first = head_count(inst), count = first;
  for (uint32_t i = first; i < inst->operand_count; i++)
    if (keeps[i - first]) inst->operands[count++] = inst->operands[i];
  inst->operand_count = count;
}

// The last `count` values of the list are the ones in question.
static bool keep_values(InstList *values, uint32_t count, const bool *keeps) {
  uint32_t first = values->count - count;
  values->count = first;
  for (uint32_t i = 0; i < count; i++) {
    if (!keeps[i]) continue;
    values->items[first + i]->position = values->count;
    values->items[values->count++] = values->items[first + i];
  }
  return values->count != first + count;
}

static bool sweep_values(Marker *marker, Inst *inst) {
  InstList params = carried_params(inst), *results = &inst->construct->results;
  bool *keeps_param = ARENA_ARRAY(marker->arena, bool, params.count);
  bool *keeps_result =
      inst->op == OP_FOR ? keeps_param : ARENA_ARRAY(marker->arena, bool, results->count);
  for (uint32_t i = 0; i < params.count; i++) keeps_param[i] = is_live(marker, params.items[i]);
  for (uint32_t i = 0; i < results->count; i++)
    keeps_result[i] |= is_live(marker, results->items[i]);

  InstList jumps = jumps_to(marker->jumps, inst);
  VECTOR_EACH (Inst *, jump, jumps)
    keep_operands(*jump, (*jump)->op == OP_EXIT ? keeps_result : keeps_param);
  keep_operands(inst, keeps_param);
  bool changed = keep_values(&inst->construct->params, params.count, keeps_param);
  return keep_values(results, results->count, keeps_result) || changed;
}

static bool sweep(Marker *marker, Region *region) {
  bool changed = false;
  EACH_INST (inst, region) {
    if (!is_live(marker, inst) && inst->op != OP_UNREACHABLE) {
      ir_remove(inst);
      changed = true;
    } else if (ir_has_trait(inst, IS_CONSTRUCT)) {
      changed |= sweep_values(marker, inst);
      EACH_REGION (inner, inst) changed |= sweep(marker, inner);
    }
  }
  return changed;
}

bool remove_dead_code(Context *context, Function *function) {
  Marker marker = {.arena = context->scratch,
                   .memory = get_memory(context),
                   .jumps = collect_jumps(context->scratch, &function->body),
                   .is_live = new_side_table(context)};
  EACH_NESTED_INST (inst, &function->body) {
    if (is_observable(&marker, inst)) mark(&marker, inst);
    while (marker.work.count) mark_inputs(&marker, VECTOR_POP(marker.work));
  }
  return sweep(&marker, &function->body);
}
