// Range analysis by abstract interpretation.
//
// Each sweep walks the whole module in the order of the text. A value that is fed from further
// on (a loop's param, a function's param or result, a variable in memory) is a cell: it starts
// empty and grows, in ever bigger steps, until a sweep changes none. Conditions narrow values for
// the rest of their region, and an undo log takes that back.
#include "analysis/ranges.h"

#include "analysis/tuning.h"

#include "analysis/call_graph.h"
#include "ir/edit.h"

enum {
  EXACT_GROWTHS = 3, // a cell grows exactly this often, and from then on by thresholds
  MOST_SWEEPS = 16,  // after these, every cell holds anything
  CONDITION_DEPTH = 6,
  EXPRESSION_DEPTH = 5,
};

typedef struct {
  Range range;
  uint32_t growths; // 0 while it is empty
} Cell;

typedef struct {
  Cell own;
  Range narrowed;    // at the point that the sweep has reached
  Range operands[2]; // as this instruction sees them
  uint32_t exits;    // of a construct: how many the sweep has passed
} ValueFacts;

typedef struct {
  const Inst *value;
  Range old;
} Narrowing;

struct RangeAnalysis {
  Arena *arena;
  MemoryAnalysis *memory;
  uint32_t inst_count;
  uint32_t *places; // by id: where in `facts`, or 0
  VECTOR(ValueFacts) facts;
  Map results; // function -> Cell
  Cell variables[OBJECT_BITS];
  VECTOR(Narrowing) undo;
  const Function *function;
  bool has_grown, has_given_up;
};

static bool is_tracked(const Inst *value) {
  return value->type == &ir_int || value->type == &ir_bool;
}

static Range anything(const Inst *value) {
  return value->type == &ir_bool ? range_between(0, 1) : ANY_INT;
}

static ValueFacts *facts_of(const RangeAnalysis *analysis, const Inst *value) {
  uint32_t place = value->id < analysis->inst_count ? analysis->places[value->id] : 0;
  return place ? &analysis->facts.items[place] : nullptr;
}

static Range read_cell(const RangeAnalysis *analysis, const Cell *cell) {
  return analysis->has_given_up ? ANY_INT : cell->growths ? cell->range : range_between(1, 0);
}

// Stops just short of the limits, where a counter that was tested can still be stepped.
static Range widen(Range old, Range range) {
  if (range.low < old.low)
    range.low = range.low >= 0          ? 0
                : range.low == -1       ? -1
                : range.low > INT32_MIN ? -INT32_MAX
                                        : INT32_MIN;
  if (range.high > old.high) range.high = range.high < INT32_MAX ? INT32_MAX - 1 : INT32_MAX;
  range.zeros = 0;
  return range_intersection(range, ANY_INT);
}

static void feed(RangeAnalysis *analysis, Cell *cell, Range more) {
  Range old = read_cell(analysis, cell), range = range_union(old, more);
  if (range.low == old.low && range.high == old.high && range.zeros == old.zeros) return;
  cell->range = cell->growths++ < EXACT_GROWTHS ? range : widen(old, range);
  analysis->has_grown = true;
}

static Cell *result_cell(RangeAnalysis *analysis, const Function *function) {
  Cell *cell = map_get(&analysis->results, function);
  if (!cell) map_put(&analysis->results, function, cell = ARENA_NEW(analysis->arena, Cell));
  return cell;
}

Range range_of(const RangeAnalysis *analysis, const Inst *value) {
  if (!is_tracked(value)) return ANY_INT;
  if (is_constant(value)) return range_of_constant(value->integer);
  const ValueFacts *facts = facts_of(analysis, value);
  return facts ? facts->narrowed : anything(value);
}

Range range_of_operand(const RangeAnalysis *analysis, const Inst *inst, uint32_t position) {
  const ValueFacts *facts = facts_of(analysis, inst);
  return facts && position < 2 ? facts->operands[position]
                               : range_of(analysis, ir_operand(inst, position));
}

static Range range_to_depth(const RangeAnalysis *analysis, const Inst *value, int depth) {
  if (!ir_has_trait(value, IS_PURE)) return range_of(analysis, value);
  if (!depth || !opcode_info[value->op].arithmetic || ir_operand(value, 0)->type != &ir_int)
    return anything(value);
  return range_of_operation(value->op, range_to_depth(analysis, ir_operand(value, 0), depth - 1),
                            range_to_depth(analysis, ir_operand(value, 1), depth - 1));
}

Range range_anywhere(const RangeAnalysis *analysis, const Inst *value) {
  Range range = range_to_depth(analysis, value, EXPRESSION_DEPTH);
  return range_is_empty(range) ? ANY_INT : range;
}

void set_load_bounds(Inst *load, Range range) {
  if (range_is_empty(range) || (range.low <= INT32_MIN + 1 && range.high >= INT32_MAX - 1)) return;
  load->flags |= HAS_BOUNDS;
  load->bounds.low = range.low;
  load->bounds.high = range.high;
}

Range range_in_memory(const RangeAnalysis *analysis, Inst *pointer) {
  Objects objects = objects_of(analysis->memory, pointer);
  Range range = range_of_constant(0); // as globals and cleared locals start
  for (unsigned i = next_object(objects, 0); i < OBJECT_BITS; i = next_object(objects, i + 1))
    range = range_union(range, read_cell(analysis, &analysis->variables[i]));
  return range;
}

static void feed_memory(RangeAnalysis *analysis, Inst *pointer, Range range) {
  Objects objects = objects_of(analysis->memory, pointer);
  for (unsigned i = next_object(objects, 0); i < OBJECT_BITS; i = next_object(objects, i + 1))
    feed(analysis, &analysis->variables[i], range);
}

// ---- Conditions.

static void narrow(RangeAnalysis *analysis, const Inst *value, Range range) {
  ValueFacts *facts = is_tracked(value) ? facts_of(analysis, value) : nullptr;
  if (!facts) return;
  VECTOR_PUSH(analysis->arena, analysis->undo, (Narrowing){value, facts->narrowed});
  facts->narrowed = range_intersection(facts->narrowed, range);
}

static void undo_to(RangeAnalysis *analysis, uint32_t count) {
  while (analysis->undo.count > count) {
    Narrowing last = VECTOR_POP(analysis->undo);
    facts_of(analysis, last.value)->narrowed = last.old;
  }
}

// low + gap <= high
static void assume_order(RangeAnalysis *analysis, const Inst *low, const Inst *high, int gap) {
  narrow(analysis, low, range_between(INT32_MIN, (int64_t)range_of(analysis, high).high - gap));
  narrow(analysis, high, range_between((int64_t)range_of(analysis, low).low + gap, INT32_MAX));
}

static void assume_equality(RangeAnalysis *analysis, const Inst *a, const Inst *b, bool holds) {
  Range left = range_of(analysis, a), right = range_of(analysis, b);
  Inst *masked;
  int64_t mask;
  if (holds) {
    narrow(analysis, a, right);
    narrow(analysis, b, left);
    if (is_integer(b, 0) && match_with_constant(a, OP_AND, &masked, &mask))
      narrow(analysis, masked, (Range){INT32_MIN, INT32_MAX, (uint32_t)mask});
  } else if (right.low == right.high) {
    narrow(analysis, a,
           range_between((int64_t)left.low + (left.low == right.low),
                         (int64_t)left.high - (left.high == right.low)));
  }
}

static void assume(RangeAnalysis *analysis, const Inst *condition, bool holds, int depth) {
  narrow(analysis, condition, range_of_constant(holds));
  if (!depth || !ir_has_trait(condition, IS_PURE) || condition->operand_count != 2) return;
  const Inst *a = ir_operand(condition, 0), *b = ir_operand(condition, 1);
  if (!is_tracked(a)) return;
  switch (condition->op) {
  case OP_AND:
  case OP_OR:
    if (holds != (condition->op == OP_AND)) return;
    assume(analysis, a, holds, depth - 1);
    assume(analysis, b, holds, depth - 1);
    return;
  case OP_XOR:
    if (negated_condition(condition)) assume(analysis, a, !holds, depth - 1);
    return;
  case OP_LT: assume_order(analysis, holds ? a : b, holds ? b : a, holds); return;
  case OP_LE: assume_order(analysis, holds ? a : b, holds ? b : a, !holds); return;
  case OP_ULT:
    if (!holds || !range_is_not_negative(range_of(analysis, b))) return;
    narrow(analysis, a, range_between(0, INT32_MAX));
    assume_order(analysis, a, b, 1);
    return;
  case OP_EQ:
  case OP_NE: assume_equality(analysis, a, b, holds == (condition->op == OP_EQ)); return;
  default: return;
  }
}

// ---- Instructions.

// One arm of a select. A last step such as the `x + m` of `x < 0 ? x + m : x` is worked out again
// under the condition.
static Range range_of_arm(RangeAnalysis *analysis, const Inst *select, bool is_first) {
  uint32_t mark = analysis->undo.count;
  assume(analysis, ir_operand(select, 0), is_first, CONDITION_DEPTH);
  const Inst *arm = ir_operand(select, is_first ? 1 : 2);
  Range range = range_of(analysis, arm);
  if (arm->op == OP_ADD || arm->op == OP_SUB)
    range = range_intersection(range,
                               range_of_operation(arm->op, range_of(analysis, ir_operand(arm, 0)),
                                                  range_of(analysis, ir_operand(arm, 1))));
  if (range_is_empty(range_of(analysis, ir_operand(select, 0)))) range = range_between(1, 0);
  undo_to(analysis, mark);
  return range;
}

// A loop that counts down is `limit - index`, which is positive although the two ranges overlap.
static Range range_of_difference(const RangeAnalysis *analysis, const Inst *inst,
                                 const Range *operands) {
  const Inst *index = ir_operand(inst, 1);
  if (is_for_index(index) && for_limit(index->owner) == ir_operand(inst, 0))
    return range_between(1, (int64_t)operands[0].high - range_of(analysis, index).low);
  return range_of_operation(OP_SUB, operands[0], operands[1]);
}

// Bytes are followed only between ints and memory, and read as unsigned.
static Range range_of_byte(const RangeAnalysis *analysis, const Inst *byte) {
  Range range = is_constant(byte)      ? range_of_constant(byte->integer)
                : byte->op == OP_LOAD  ? range_in_memory(analysis, ir_operand(byte, 0))
                : byte->op == OP_TRUNC ? range_of(analysis, ir_operand(byte, 0))
                                       : ANY_INT;
  return range_is_empty(range) || range_is_within(range, 0, UINT8_MAX)
             ? range
             : range_between(0, UINT8_MAX);
}

static Range range_of_stored(const RangeAnalysis *analysis, const Inst *write) {
  if (write->op != OP_STORE) return ANY_INT;
  const Inst *value = ir_operand(write, 1);
  return value->type == &ir_byte ? range_of_byte(analysis, value) : range_of(analysis, value);
}

static Range evaluate(RangeAnalysis *analysis, const Inst *inst, const Range *operands) {
  switch (inst->op) {
  case OP_SELECT:
    return range_union(range_of_arm(analysis, inst, true), range_of_arm(analysis, inst, false));
  case OP_ZEXT:
    return ir_operand(inst, 0)->type == &ir_bool ? operands[0]
                                                 : range_of_byte(analysis, ir_operand(inst, 0));
  case OP_LEADING_ZEROS:
  case OP_COUNT_ONES: return range_between(0, 32);
  case OP_FREEZE: return operands[0];
  case OP_ADD:
  case OP_MUL:
    return inst->flags & NO_SIGNED_WRAP ? range_without_wrap(inst->op, operands[0], operands[1])
                                        : range_of_operation(inst->op, operands[0], operands[1]);
  case OP_SUB: return range_of_difference(analysis, inst, operands);
  case OP_LOAD:
    return inst->flags & HAS_BOUNDS ? range_between(inst->bounds.low, inst->bounds.high)
                                    : range_in_memory(analysis, ir_operand(inst, 0));
  case OP_CALL:
    return inst->callee->is_external ? ANY_INT
                                     : read_cell(analysis, result_cell(analysis, inst->callee));
  default:
    if (!opcode_info[inst->op].arithmetic || !is_tracked(ir_operand(inst, 0))) return ANY_INT;
    return range_of_operation(inst->op, operands[0], operands[1]);
  }
}

static void feed_values(RangeAnalysis *analysis, const Inst *inst, InstList receivers) {
  for (uint32_t i = 0; i < receivers.count; i++)
    feed(analysis, &facts_of(analysis, receivers.items[i])->own,
         range_of(analysis, passed_value(inst, i)));
}

static void read_cells(RangeAnalysis *analysis, InstList values) {
  VECTOR_EACH (Inst *, value, values) {
    ValueFacts *facts = facts_of(analysis, *value);
    facts->narrowed = range_intersection(read_cell(analysis, &facts->own), anything(*value));
  }
}

static void visit_call(RangeAnalysis *analysis, const Inst *call) {
  const Function *run = function_run_by(call);
  if (run == call->callee) {
    feed_values(analysis, call, run->params);
  } else if (run) {
    VECTOR_EACH (Inst *, param, run->params)
      feed(analysis, &facts_of(analysis, *param)->own, ANY_INT);
  } else if (call->callee->effects & EFFECT_WRITES) {
    for (uint32_t i = 0; i < call->operand_count; i++)
      if (ir_operand(call, i)->type->kind == IR_POINTER)
        feed_memory(analysis, ir_operand(call, i), ANY_INT);
  }
}

// Results are fed from earlier in the same sweep, so they start afresh and need no widening.
static void visit_exit(RangeAnalysis *analysis, const Inst *jump) {
  bool is_first = !facts_of(analysis, jump->target)->exits++;
  for (uint32_t i = 0; i < jump->operand_count; i++) {
    Range *result = &facts_of(analysis, result_of(jump->target, i))->narrowed;
    Range range = range_of(analysis, ir_operand(jump, i));
    *result = is_first ? range : range_union(*result, range);
  }
}

static void visit_region(RangeAnalysis *analysis, const Region *region);

static void visit_if(RangeAnalysis *analysis, const Inst *branch) {
  const uint32_t *exits = &facts_of(analysis, branch)->exits;
  uint32_t mark = analysis->undo.count, exits_of_first_arm = 0;
  EACH_REGION (arm, branch) {
    exits_of_first_arm = *exits;
    assume(analysis, ir_operand(branch, 0), arm == ir_body(branch), CONDITION_DEPTH);
    visit_region(analysis, arm);
    undo_to(analysis, mark);
  }
  if (!exits_of_first_arm || exits_of_first_arm == *exits)
    assume(analysis, ir_operand(branch, 0), exits_of_first_arm, CONDITION_DEPTH);
}

static void visit_for(RangeAnalysis *analysis, const Inst *loop) {
  uint32_t mark = analysis->undo.count;
  feed_values(analysis, loop, receivers_of(loop));
  read_cells(analysis, loop->construct->params);
  facts_of(analysis, for_index(loop))->narrowed =
      range_between(range_of(analysis, for_first(loop)).low,
                    (int64_t)range_of(analysis, for_limit(loop)).high - 1);
  assume_order(analysis, for_first(loop), for_limit(loop), 1);
  visit_region(analysis, ir_body(loop));
  undo_to(analysis, mark);
  for (uint32_t i = 0; i < carried_count(loop); i++)
    facts_of(analysis, result_of(loop, i))->narrowed =
        range_intersection(read_cell(analysis, &facts_of(analysis, carried_param(loop, i))->own),
                           anything(result_of(loop, i)));
}

static void visit_effects(RangeAnalysis *analysis, const Inst *inst) {
  switch (inst->op) {
  case OP_RETURN:
    if (inst->operand_count)
      feed(analysis, result_cell(analysis, analysis->function),
           range_of(analysis, ir_operand(inst, 0)));
    break;
  case OP_CALL: visit_call(analysis, inst); break;
  case OP_ALLOCA:
    if (!is_initialised(inst)) feed_memory(analysis, (Inst *)inst, ANY_INT);
    break;
  case OP_CLEAR: break;
  case OP_COPY:
    feed_memory(analysis, ir_operand(inst, 0), range_in_memory(analysis, ir_operand(inst, 1)));
    break;
  default:
    if (ir_has_trait(inst, WRITES_MEMORY))
      feed_memory(analysis, ir_operand(inst, 0), range_of_stored(analysis, inst));
  }
}

static void visit_inst(RangeAnalysis *analysis, const Inst *inst) {
  ValueFacts *facts = facts_of(analysis, inst);
  facts->exits = 0;
  for (uint32_t i = 0; i < 2 && i < inst->operand_count; i++)
    facts->operands[i] = range_of(analysis, ir_operand(inst, i));

  switch (inst->op) {
  case OP_IF: visit_if(analysis, inst); break;
  case OP_FOR: visit_for(analysis, inst); break;
  case OP_LOOP:
  case OP_BLOCK:
    feed_values(analysis, inst, receivers_of(inst));
    read_cells(analysis, inst->construct->params);
    visit_region(analysis, ir_body(inst));
    break;
  case OP_EXIT: visit_exit(analysis, inst); break;
  case OP_REPEAT: feed_values(analysis, inst, receivers_of(inst)); break;
  default: visit_effects(analysis, inst);
  }
  if (is_tracked(inst))
    facts->narrowed = range_intersection(evaluate(analysis, inst, facts->operands), anything(inst));
}

static void visit_region(RangeAnalysis *analysis, const Region *region) {
  uint32_t mark = analysis->undo.count;
  for (const Inst *inst = region->first; inst; inst = inst->next) visit_inst(analysis, inst);
  undo_to(analysis, mark);
}

// ---- The whole module.

static void track(RangeAnalysis *analysis, const Inst *value) {
  analysis->places[value->id] = analysis->facts.count;
  VECTOR_PUSH(analysis->arena, analysis->facts, (ValueFacts){.narrowed = anything(value)});
}

static void track_all(RangeAnalysis *analysis, InstList values) {
  VECTOR_EACH (Inst *, value, values) track(analysis, *value);
}

static void prepare(RangeAnalysis *analysis, const Module *module) {
  VECTOR_PUSH(analysis->arena, analysis->facts, (ValueFacts){}); // place 0 means none
  VECTOR_EACH (Function *, function, module->functions) {
    track_all(analysis, (*function)->params);
    if (module->inst_count > LONGEST_FUNCTION &&
        region_size(&(*function)->body, LONGEST_FUNCTION) > LONGEST_FUNCTION)
      continue;
    EACH_NESTED_INST (inst, &(*function)->body) {
      track(analysis, inst);
      if (!ir_has_trait(inst, IS_CONSTRUCT)) continue;
      track_all(analysis, inst->construct->params);
      track_all(analysis, inst->construct->results);
    }
  }
  VECTOR_EACH (Variable *, global, module->globals) {
    Range range = range_of_constant(0);
    VECTOR_EACH (InitialValue, value, (*global)->initial)
      range = range_union(range, range_of_constant(value->bits));
    feed_memory(analysis, (*global)->address, range);
  }
}

RangeAnalysis *analyse_ranges(const Module *module, MemoryAnalysis *memory, Arena *arena) {
  RangeAnalysis *analysis = ARENA_NEW(arena, RangeAnalysis);
  analysis->arena = analysis->results.arena = arena;
  analysis->memory = memory;
  analysis->inst_count = module->inst_count;
  analysis->places = ARENA_ARRAY(arena, uint32_t, module->inst_count);
  prepare(analysis, module);

  analysis->has_grown = true;
  for (int sweep = 0; analysis->has_grown; sweep++) {
    analysis->has_grown = false;
    analysis->has_given_up = sweep == MOST_SWEEPS;
    for (uint32_t i = module->functions.count; i--;) {
      analysis->function = module->functions.items[i];
      read_cells(analysis, analysis->function->params);
      const Region *body = &analysis->function->body;
      if (facts_of(analysis, body->first))
        visit_region(analysis, body);
      else
        EACH_NESTED_INST (inst, body) visit_effects(analysis, inst);
    }
  }
  return analysis;
}
