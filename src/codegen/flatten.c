// Flattening: from nested regions to basic blocks, in one walk and a tidying sweep.
//
// Each construct gets a block for its end, and each arm or loop body one for its start. A block
// that no edge enters is skipped with all its code. Two things keep the result close to what one
// would write by hand:
//
//   Threading.  In `r = if a { exit b } else { exit false }; if r { X } else { Y }` the bool r is
//   never made: each exit branches straight to X or Y. That is how && and || become branches.
//
//   Forwarding.  An edge into a block that only jumps goes to where that block jumps.
#include "codegen/flatten.h"

#include <assert.h>

// Labels are numbered apart for each of these.
typedef enum {
  KIND_IF,
  KIND_AND,
  KIND_OR,
  KIND_CHECK,
  KIND_WHILE,
  KIND_FOR,
  KIND_LOOP,
  KIND_BLOCK,
  KIND_RETURN,
  KIND_COUNT
} LabelKind;

// The first arm or the header, the second arm, and what follows the construct.
typedef struct {
  Spelling start, other, end;
} Labels;

static const Labels labels[KIND_COUNT] = {
    [KIND_IF] = {SPELLING("if.then"), SPELLING("if.else"), SPELLING("if.end")},
    [KIND_AND] = {SPELLING("and.rhs"), SPELLING("and.false"), SPELLING("and.end")},
    [KIND_OR] = {SPELLING("or.true"), SPELLING("or.rhs"), SPELLING("or.end")},
    [KIND_CHECK] = {SPELLING("check.failed"), SPELLING("check.passed"), SPELLING("check.end")},
    [KIND_WHILE] = {SPELLING("while.cond"), {0}, SPELLING("while.end")},
    [KIND_FOR] = {SPELLING("for.cond"), {0}, SPELLING("for.end")},
    [KIND_LOOP] = {SPELLING("loop.body"), {0}, SPELLING("loop.end")},
    [KIND_BLOCK] = {{0}, {0}, SPELLING("block.end")},
    [KIND_RETURN] = {{0}, {0}, SPELLING("return")},
};

// The arms of a source loop's test, and what follows it.
static const Labels while_test_labels = {SPELLING("while.true"), SPELLING("while.false"),
                                         SPELLING("while.body")};
static const Labels for_test_labels = {SPELLING("for.true"), SPELLING("for.false"),
                                       SPELLING("for.body")};
static const Spelling entry_label = SPELLING("entry"), step_label = SPELLING("for.step");

// The blocks of one construct.
typedef struct {
  BasicBlock *starts[2], *end;
  BasicBlock *outcomes[2]; // when threaded: where to go if its result is true, and if false
  bool is_tested;          // of a loop: an `if` has taken the label of its body
  bool has_step;           // of a loop: a block has taken the label of its step
  bool is_decided;         // of an `if`: threading has already branched to its arms
} Plan;

typedef struct {
  Writer *writer;
  Arena *arena;
  const Function *function;
  FlatFunction flat;
  BasicBlock *current; // NULL where no run can get
  VECTOR(Plan *) plans;
  uint32_t label_counts[KIND_COUNT];
  uint32_t temporary_count;
  bool has_counted_uses;
} Flattener;

// ---- Blocks and edges.

static BasicBlock *new_block(Flattener *flattener, const Spelling *label, uint32_t number) {
  BasicBlock *block = ARENA_NEW(flattener->arena, BasicBlock);
  block->label = label;
  block->label_number = number;
  return block;
}

static void number_value(Flattener *flattener, const Inst *value) {
  flattener->writer->value_names.items[value->id] = flattener->temporary_count++ * 2 + 1;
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
  flattener->current = NULL;
}

// A debugger can stop at a `break` only if there is an instruction for it.
static bool is_removable_jump(const Flattener *flattener, const BasicBlock *block) {
  return block->kind == END_JUMP && !(flattener->writer->debug && block->end->flags & IS_STATEMENT);
}

static bool only_jumps(const Flattener *flattener, const BasicBlock *block) {
  return block->first == block->limit && !block->phis && !block->loop &&
         is_removable_jump(flattener, block);
}

static void name_phis(Flattener *flattener, BasicBlock *block, bool has_one_way_in) {
  Writer *writer = flattener->writer;
  bool has_phis = false;
  for (uint32_t i = 0; i < block->phis->count; i++) {
    const Inst *phi = block->phis->items[i];
    if (phi->op == OP_REPLACED) continue;
    if (has_one_way_in) {
      writer->value_names.items[phi->id] = name_of_value(writer, edge_value(block->incoming, i));
    } else {
      number_value(flattener, phi);
      has_phis = true;
    }
  }
  if (!has_phis) block->phis = NULL;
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
  if (block->phis) name_phis(flattener, block, has_one_way_in);
  BasicBlock *previous = VECTOR_LAST(flattener->flat.blocks);
  assert(previous);
  if (!has_one_way_in || block->incoming->from != previous ||
      !is_removable_jump(flattener, previous)) {
    place_block(flattener, block);
    return;
  }
  flattener->current = previous;
  // What follows `if (c) break;` is the end of the `if`, and not its empty second arm.
  if (previous->incoming && only_jumps(flattener, previous)) {
    previous->label = block->label;
    previous->label_number = block->label_number;
  }
}

// ---- Conditions.

static void count_bool_uses(Flattener *flattener) {
  uint8_t *uses = flattener->writer->bool_uses.items;
  EACH_NESTED_INST (inst, &flattener->function->body) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      const Inst *operand = ir_operand(inst, i);
      if (operand->type == &ir_bool && uses[operand->id] < 2) uses[operand->id]++;
    }
  }
  flattener->has_counted_uses = true;
}

static bool is_used_once(Flattener *flattener, const Inst *condition) {
  if (!flattener->has_counted_uses) count_bool_uses(flattener);
  return flattener->writer->bool_uses.items[condition->id] == 1;
}

static bool is_negation(const Inst *inst) {
  if (inst->op != OP_XOR || inst->type != &ir_bool) return false;
  const Inst *right = ir_operand(inst, 1);
  return right->op == OP_CONSTANT && right->integer;
}

static void branch(Flattener *flattener, const Inst *end, const Inst *condition,
                   BasicBlock *const outcomes[2]) {
  // A negation that was made for this branch alone is taken back, and the targets swap instead.
  ConstInstList *code = &flattener->flat.code;
  bool is_negated = false;
  while (is_negation(condition) && code->count > flattener->current->first &&
         VECTOR_LAST(*code) == condition && is_used_once(flattener, condition)) {
    code->count--;
    flattener->temporary_count--;
    condition = ir_operand(condition, 0);
    is_negated = !is_negated;
  }
  if (condition->op == OP_CONSTANT) {
    end_block(flattener, END_JUMP, end, outcomes[(condition->integer != 0) == is_negated], NULL);
    return;
  }
  flattener->current->condition = condition;
  end_block(flattener, END_BRANCH, end, outcomes[is_negated], outcomes[!is_negated]);
}

// ---- Plans. A construct is no value, so its entry in `value_names` is free to find its plan.

static Plan *plan_of(const Flattener *flattener, const Inst *construct) {
  return flattener->plans.items[flattener->writer->value_names.items[construct->id] - 1];
}

static LabelKind label_kind(const Inst *construct) {
  Role role = construct->construct->role;
  switch (construct->op) {
  case OP_FOR: return KIND_LOOP;
  case OP_LOOP: return role == ROLE_WHILE ? KIND_WHILE : role == ROLE_FOR ? KIND_FOR : KIND_LOOP;
  case OP_BLOCK: return role == ROLE_RETURN ? KIND_RETURN : KIND_BLOCK;
  default: break;
  }
  switch (role) {
  case ROLE_AND: return KIND_AND;
  case ROLE_OR: return KIND_OR;
  case ROLE_CHECK: return KIND_CHECK;
  default: return KIND_IF;
  }
}

static const Labels *test_labels(const Inst *loop) {
  return loop->construct->role == ROLE_WHILE ? &while_test_labels : &for_test_labels;
}

static void plan_blocks(Flattener *flattener, Plan *plan, const Labels *names, uint32_t number) {
  if (names->start.text) plan->starts[0] = new_block(flattener, &names->start, number);
  if (names->other.text) plan->starts[1] = new_block(flattener, &names->other, number);
  plan->end = new_block(flattener, &names->end, number);
}

// The test of a source loop, and the block that `continue` leaves, are labelled after the loop.
static bool plan_as_part_of_loop(Flattener *flattener, const Inst *construct, Plan *plan) {
  const Inst *loop = construct->region->owner;
  Role role = construct->construct->role;
  if ((role != ROLE_WHILE && role != ROLE_FOR) || ir_is_loop(construct)) return false;
  if (!loop || loop->op != OP_LOOP || loop->construct->role != role) return false;

  Plan *outer = plan_of(flattener, loop);
  uint32_t number = outer->end->label_number;
  if (construct->op == OP_IF && !outer->is_tested) {
    outer->is_tested = true;
    plan_blocks(flattener, plan, test_labels(loop), number);
  } else if (construct->op == OP_BLOCK && role == ROLE_FOR && !outer->has_step) {
    outer->has_step = true;
    plan->end = new_block(flattener, &step_label, number);
  }
  return plan->end != NULL;
}

static Plan *make_plan(Flattener *flattener, const Inst *construct) {
  if (flattener->writer->value_names.items[construct->id]) return plan_of(flattener, construct);
  Plan *plan = ARENA_NEW(flattener->arena, Plan);
  VECTOR_PUSH(flattener->arena, flattener->plans, plan);
  flattener->writer->value_names.items[construct->id] = flattener->plans.count;

  if (!plan_as_part_of_loop(flattener, construct, plan)) {
    LabelKind kind = label_kind(construct);
    plan_blocks(flattener, plan, &labels[kind], ++flattener->label_counts[kind]);
    if (construct->op == OP_IF && ir_is_cold(construct)) plan->starts[0]->is_unlikely = true;
  }
  if (construct->construct->results.count) plan->end->phis = &construct->construct->results;
  return plan;
}

// Threads the construct if all that happens to its result is a branch, right after it. Returns the
// instruction to go on with, which is NULL if that branch was the region's exit.
static const Inst *thread_result(Flattener *flattener, const Inst *construct, Plan *plan) {
  const InstList *results = &construct->construct->results;
  if (results->count != 1 || construct->op == OP_FOR) return construct->next;
  const Inst *value = results->items[0], *user = construct->next;
  if (value->op != OP_RESULT || value->type != &ir_bool) return construct->next;

  bool is_negated = false;
  for (;; value = user, user = user->next, is_negated = !is_negated) {
    if (!user->operand_count || ir_operand(user, 0) != value || !is_used_once(flattener, value))
      return construct->next;
    if (!is_negation(user)) break;
  }

  BasicBlock *const *outcomes = NULL;
  if (user->op == OP_IF) {
    Plan *decided = make_plan(flattener, user);
    decided->is_decided = true;
    outcomes = decided->starts;
  } else if (user->op == OP_EXIT) {
    outcomes = plan_of(flattener, user->target)->outcomes;
  }
  if (!outcomes || !outcomes[0]) return construct->next;
  plan->outcomes[0] = outcomes[is_negated];
  plan->outcomes[1] = outcomes[!is_negated];
  return user->op == OP_IF ? user : NULL;
}

// ---- The walk.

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
  header->loop = loop;
  header->phis = &loop->construct->params;
  if (loop->op == OP_FOR)
    end_block(flattener, END_FOR_GUARD, loop, header, plan->end);
  else
    end_block(flattener, END_JUMP, loop, header, NULL);
  start_block(flattener, header);
  flatten_region(flattener, ir_body(loop));
  if (label_kind(loop) != KIND_LOOP && !plan->is_tested) header->label = &test_labels(loop)->end;
}

// Returns the instruction to go on with.
static const Inst *flatten_construct(Flattener *flattener, const Inst *inst) {
  Plan *plan = make_plan(flattener, inst);
  const Inst *next = thread_result(flattener, inst, plan);
  if (inst->op == OP_IF)
    flatten_if(flattener, inst, plan);
  else if (inst->op == OP_BLOCK)
    flatten_region(flattener, ir_body(inst));
  else
    flatten_loop(flattener, inst, plan);
  start_block(flattener, plan->end);
  return flattener->current || plan->outcomes[0] ? next : NULL;
}

static void flatten_terminator(Flattener *flattener, const Inst *inst) {
  if (inst->op == OP_RETURN || inst->op == OP_UNREACHABLE) {
    end_block(flattener, END_LEAVE, inst, NULL, NULL);
    return;
  }
  const Plan *plan = plan_of(flattener, inst->target);
  if (inst->target->op == OP_FOR)
    end_block(flattener, END_FOR_LATCH, inst, plan->starts[0], plan->end);
  else if (inst->op == OP_REPEAT)
    end_block(flattener, END_JUMP, inst, plan->starts[0], NULL);
  else if (plan->outcomes[0])
    branch(flattener, inst, ir_operand(inst, 0), plan->outcomes);
  else
    end_block(flattener, END_JUMP, inst, plan->end, NULL);
}

static void flatten_region(Flattener *flattener, const Region *region) {
  FlatFunction *flat = &flattener->flat;
  const Inst *inst = flattener->current ? region->first : NULL;
  while (inst) {
    if (ir_has_trait(inst, IS_CONSTRUCT)) {
      inst = flatten_construct(flattener, inst);
      continue;
    }
    if (ir_has_trait(inst, IS_TERMINATOR)) {
      flatten_terminator(flattener, inst);
    } else if (inst->op == OP_ALLOCA) {
      VECTOR_PUSH(flattener->arena, flat->allocas, inst);
      flat->variable_bytes += inst->variable->type->size + inst->variable->alignment;
      name_alloca(flattener->writer, inst);
    } else {
      VECTOR_PUSH(flattener->arena, flat->code, inst);
      if (inst->op == OP_CALL) VECTOR_PUSH(flattener->arena, flat->calls, inst);
      if (inst->type != &ir_void) number_value(flattener, inst);
    }
    inst = inst->next;
  }
}

// ---- The sweep.

static void forward_edge(const Flattener *flattener, BasicBlock *block, uint32_t side) {
  Edge *edge = &block->edges[side];
  if (!only_jumps(flattener, edge->to)) return;
  const Edge *onward = &edge->to->edges[0];
  BasicBlock *target = onward->to;
  // A phi cannot tell two edges from one block apart, and LLVM's loop passes prefer a single latch.
  if (target->phis && block->edge_count == 2 && block->edges[!side].to == target) return;
  if (target->loop && (target->phis || has_loop_hints(target->loop))) return;
  edge->to = target;
  edge->carrier = onward->carrier;
}

// Every edge but those to a loop's header points down the text, so going up settles each in a step.
static void forward_edges(const Flattener *flattener) {
  for (uint32_t i = flattener->flat.blocks.count; i-- > 0;) {
    BasicBlock *block = flattener->flat.blocks.items[i];
    block->incoming = NULL;
    block->incoming_count = 0;
    for (uint32_t side = 0; side < block->edge_count; side++) forward_edge(flattener, block, side);
    if (block->kind == END_BRANCH && block->edges[0].to == block->edges[1].to) {
      block->kind = END_JUMP;
      block->edge_count = 1;
    }
  }
}

static void drop_bypassed_blocks(FlatFunction *flat) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < flat->blocks.count; i++) {
    BasicBlock *block = flat->blocks.items[i];
    if (i > 0 && !block->incoming_count) continue;
    block->position = count;
    flat->blocks.items[count++] = block;
    for (uint32_t side = 0; side < block->edge_count; side++)
      block->edges[side].to->incoming_count++;
  }
  flat->blocks.count = count;
}

// Going up leaves each list in the order of the text.
static void list_incoming_edges(const FlatFunction *flat) {
  for (uint32_t i = flat->blocks.count; i-- > 0;) {
    BasicBlock *block = flat->blocks.items[i];
    for (Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
      edge->next = edge->to->incoming;
      edge->to->incoming = edge;
    }
  }
}

FlatFunction flatten(Writer *writer, const Function *function) {
  Flattener flattener = {.writer = writer, .arena = &writer->function_arena, .function = function};
  place_block(&flattener, new_block(&flattener, &entry_label, 1));
  flatten_region(&flattener, &function->body);
  forward_edges(&flattener);
  drop_bypassed_blocks(&flattener.flat);
  list_incoming_edges(&flattener.flat);
  return flattener.flat;
}
