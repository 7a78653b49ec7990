// Flattening: from nested regions to basic blocks, in one walk.
//
// Each construct gets a block for its end, and each arm or loop body one for its start. An `exit`
// jumps to the end of its construct, and a `repeat` to the start. A block that no edge enters is
// skipped with all its code.
#include "codegen/flatten.h"

#include <assert.h>

// The blocks of one construct.
typedef struct {
  ConstructLabels labels;
  BasicBlock *starts[2], *end;
  // For threading.c. If the construct's result is only branched on: where to go if that is true,
  // and if it is false. An `if` that is reached in this way has no test of its own.
  BasicBlock *outcomes[2];
  bool is_decided;
} Plan;

typedef struct {
  Writer *writer;
  Arena *arena;
  FlatFunction flat;
  BasicBlock *current; // null where no run can get
  VECTOR(Plan *) plans;
} Flattener;

// ---- Blocks and edges.

static BasicBlock *new_block(Flattener *flattener, BlockLabel label) {
  BasicBlock *block = ARENA_NEW(flattener->arena, BasicBlock);
  block->label = label;
  return block;
}

static void end_block(Flattener *flattener, BlockEnd kind, const Inst *end, BasicBlock *first,
                      BasicBlock *second) {
  BasicBlock *block = flattener->current, *successors[] = {first, second};
  assert(block);
  block->kind = kind;
  block->end = end;
  block->limit = flattener->flat.code.count;
  block->edge_count = 0;
  for (uint32_t i = 0; i < 2 && successors[i]; i++) {
    block->edges[block->edge_count++] = (Edge){.from = block,
                                               .to = successors[i],
                                               .carrier = end,
                                               .is_unlikely = successors[i]->is_unlikely};
    successors[i]->incoming = &block->edges[i];
    successors[i]->incoming_count++;
  }
  flattener->current = nullptr;
}

static void branch(Flattener *flattener, const Inst *end, const Inst *condition,
                   BasicBlock *const outcomes[2]) {
  if (condition->op == OP_CONSTANT) {
    end_block(flattener, END_JUMP, end, outcomes[!condition->integer], nullptr);
    return;
  }
  flattener->current->condition = condition;
  end_block(flattener, END_BRANCH, end, outcomes[0], outcomes[1]);
}

static void replace_phis_by_copies(Flattener *flattener, BasicBlock *block) {
  for (uint32_t i = 0; i < block->phis->count; i++)
    if (block->phis->items[i]->op != OP_REPLACED)
      VECTOR_PUSH(flattener->arena, flattener->flat.copies,
                  (Copy){block->phis->items[i], edge_value(block->incoming, i)});
  block->phis = nullptr;
}

static void place_block(Flattener *flattener, BasicBlock *block) {
  block->first = flattener->flat.code.count;
  VECTOR_PUSH(flattener->arena, flattener->flat.blocks, block);
  flattener->current = block;
}

// Goes on in `block`, or in the one just ended if a jump from there is the only way in.
static void start_block(Flattener *flattener, BasicBlock *block) {
  if (!block->incoming_count) return;
  bool has_one_way_in = block->incoming_count == 1 && !block->loop;
  if (has_one_way_in && block->phis) replace_phis_by_copies(flattener, block);
  BasicBlock *previous = VECTOR_LAST(flattener->flat.blocks);
  assert(previous);
  if (!has_one_way_in || block->incoming->from != previous ||
      !ends_in_removable_jump(flattener->writer, previous)) {
    place_block(flattener, block);
    return;
  }
  flattener->current = previous;
  // What follows `if (c) break;` is the end of the `if`, and not its empty second arm.
  if (previous->incoming && only_jumps(flattener->writer, previous)) previous->label = block->label;
}

// ---- Plans.

// Null if the list has no phi to give.
static const InstList *phis_among(const InstList *values) {
  VECTOR_EACH (Inst *, value, *values)
    if ((*value)->op != OP_REPLACED) return values;
  return nullptr;
}

// A construct is no value, so its place in the table of names is free to hold its plan's number.
static Plan *plan_of(Flattener *flattener, const Inst *construct) {
  ValueName *entry = &flattener->writer->value_names.items[construct->id];
  if (entry->form == NUMBERED) return flattener->plans.items[entry->number];
  *entry = (ValueName){NUMBERED, flattener->plans.count};
  Plan *plan = ARENA_NEW(flattener->arena, Plan);
  VECTOR_PUSH(flattener->arena, flattener->plans, plan);

  const Inst *owner = construct->region->owner;
  ConstructLabels *outer = owner ? &plan_of(flattener, owner)->labels : &(ConstructLabels){};
  ConstructLabels labels = plan->labels = labels_of(flattener->arena, construct, outer);
  if (labels.start)
    plan->starts[0] = new_block(flattener, (BlockLabel){labels.start, labels.family});
  if (labels.other)
    plan->starts[1] = new_block(flattener, (BlockLabel){labels.other, labels.family});
  plan->end = new_block(flattener, (BlockLabel){labels.end, labels.family});
  plan->end->phis = phis_among(&construct->construct->results);
  if (labels.other && plan->starts[0]) plan->starts[0]->is_unlikely = ir_is_cold(construct);
  return plan;
}

// If the bool that `maker` gives is only branched on, sets the outcomes and returns its user.
static const Inst *find_outcomes(Flattener *flattener, const Inst *maker, BasicBlock *outcomes[2]) {
  OnlyUse use = only_use_after(flattener->writer, maker);
  if (!use.user) return nullptr;
  bool is_if = use.user->op == OP_IF;
  Plan *plan = plan_of(flattener, is_if ? use.user : use.user->target);
  BasicBlock *const *found = is_if ? plan->starts : plan->outcomes;
  if (!found[0]) return nullptr;
  plan->is_decided |= is_if;
  outcomes[0] = found[use.is_negated];
  outcomes[1] = found[!use.is_negated];
  return use.user;
}

// ---- The walk. Each step returns the instruction to go on with.

static void flatten_region(Flattener *flattener, const Region *region);

static void flatten_if(Flattener *flattener, const Inst *inst, const Plan *plan) {
  if (!plan->is_decided) branch(flattener, inst, ir_operand(inst, 0), plan->starts);
  for (uint32_t arm = 0; arm < 2; arm++) {
    start_block(flattener, plan->starts[arm]);
    flatten_region(flattener, &inst->construct->regions[arm]);
  }
}

static void flatten_loop(Flattener *flattener, const Inst *loop, const Plan *plan) {
  BasicBlock *header = plan->starts[0];
  assert(header);
  header->loop = loop;
  header->phis = phis_among(&loop->construct->params);
  if (loop->op == OP_FOR)
    end_block(flattener, END_FOR_GUARD, loop, header, plan->end);
  else
    end_block(flattener, END_JUMP, loop, header, nullptr);
  start_block(flattener, header);
  flatten_region(flattener, ir_body(loop));
  header->label.text = plan->labels.start; // its test has renamed it, if it has one
}

static const Inst *flatten_construct(Flattener *flattener, const Inst *inst) {
  Plan *plan = plan_of(flattener, inst);
  const Inst *user = find_outcomes(flattener, inst, plan->outcomes);
  if (inst->op == OP_IF)
    flatten_if(flattener, inst, plan);
  else if (inst->op == OP_BLOCK)
    flatten_region(flattener, ir_body(inst));
  else
    flatten_loop(flattener, inst, plan);
  start_block(flattener, plan->end);
  if (user) return user->op == OP_IF ? user : nullptr;
  return flattener->current ? inst->next : nullptr;
}

static const Inst *flatten_terminator(Flattener *flattener, const Inst *inst) {
  if (inst->op == OP_RETURN || inst->op == OP_UNREACHABLE) {
    end_block(flattener, END_LEAVE, inst, nullptr, nullptr);
    return nullptr;
  }
  const Plan *plan = plan_of(flattener, inst->target);
  if (inst->target->op == OP_FOR)
    end_block(flattener, END_FOR_LATCH, inst, plan->starts[0], plan->end);
  else if (inst->op == OP_REPEAT)
    end_block(flattener, END_JUMP, inst, plan->starts[0], nullptr);
  else if (plan->outcomes[0])
    branch(flattener, inst, ir_operand(inst, 0), plan->outcomes);
  else
    end_block(flattener, END_JUMP, inst, plan->end, nullptr);
  return nullptr;
}

static const Inst *flatten_instruction(Flattener *flattener, const Inst *inst) {
  FlatFunction *flat = &flattener->flat;
  BasicBlock *outcomes[2];
  const Inst *user = is_negation(inst) ? find_outcomes(flattener, inst, outcomes) : nullptr;
  if (user) {
    branch(flattener, user, ir_operand(inst, 0), (BasicBlock *[]){outcomes[1], outcomes[0]});
    return user->op == OP_IF ? user : nullptr;
  }
  if (inst->op == OP_ALLOCA) {
    VECTOR_PUSH(flattener->arena, flat->allocas, inst);
    flat->variable_bytes += inst->variable->type->size + inst->variable->alignment;
  } else {
    VECTOR_PUSH(flattener->arena, flat->code, inst);
    if (inst->op == OP_CALL) VECTOR_PUSH(flattener->arena, flat->calls, inst);
  }
  return inst->next;
}

static void flatten_region(Flattener *flattener, const Region *region) {
  for (const Inst *inst = flattener->current ? region->first : nullptr; inst;) {
    if (ir_has_trait(inst, IS_CONSTRUCT))
      inst = flatten_construct(flattener, inst);
    else if (ir_has_trait(inst, IS_TERMINATOR))
      inst = flatten_terminator(flattener, inst);
    else
      inst = flatten_instruction(flattener, inst);
  }
}

FlatFunction flatten(Writer *writer, const Function *function) {
  Arena *arena = &writer->function_arena;
  Flattener flattener = {.writer = writer, .arena = arena};
  place_block(&flattener, new_block(&flattener, entry_label(arena)));
  flatten_region(&flattener, &function->body);
  return flattener.flat;
}
