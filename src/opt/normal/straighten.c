// Straightening gives a loop the shape that counting reads: a row of statements and of tests that
// leave it, and one `repeat` at the end.
//
//   loop { if (done) a else { work; repeat }; exit }
//   becomes   loop { if (done) exit a; work; repeat }
//
//   while (go) { work; if (c) go = 0; }
//   becomes   if (go) loop { work; if (c) exit; repeat }
#include "analysis/induction.h"
#include "opt/pass.h"

static InstList list_jumps(Context *context, const Region *region, Opcode op, const Inst *target) {
  InstList jumps = {};
  EACH_NESTED_INST (inst, region)
    if (inst->op == op && inst->target == target) VECTOR_PUSH(context->scratch, jumps, inst);
  return jumps;
}

static bool is_short_way_on(const Inst *first) {
  uint32_t size = 0;
  for (const Inst *inst = first; inst; inst = inst->next)
    if (++size > LONGEST_THREADED_PATH || ir_has_trait(inst, IS_CONSTRUCT)) return false;
  return true;
}

// Puts a copy of what follows the `if` in the place of one of its exits, and returns the copy's
// end.
static Inst *thread_exit(Context *context, Inst *exit) {
  Cloner cloner = new_cloner(context);
  for (uint32_t i = 0; i < exit->operand_count; i++)
    clone_bind(&cloner, result_of(exit->target, i), ir_operand(exit, i));
  Builder builder = builder_before(context->module, exit);
  for (const Inst *inst = exit->target->next; inst; inst = inst->next)
    clone_inst(&cloner, &builder, inst);
  ir_remove(exit);
  return builder.region->last;
}

// ---- One way round.

// An arm that is the only way on is emptied into what follows its `if`.
static void release_arm(Context *context, Region *arm) {
  Inst *branch = arm->owner, *end = arm->last;
  Builder builder = builder_after(context->module, branch);
  move_contents(&builder, arm);
  if (ends_normally(arm)) {
    for (uint32_t i = 0; i < end->operand_count; i++)
      if (result_of(branch, i)->op != OP_REPLACED)
        ir_replace(result_of(branch, i), ir_operand(end, i));
    ir_remove(end);
  } else {
    move_inst(&builder, end);
    while (end->next) ir_remove(end->next);
  }
  branch->construct->results.count = 0;
  builder = builder_at_end(context->module, arm);
  build_exit(&builder, branch, nullptr, 0);
}

// Tail recursion leaves the only `repeat` deep in the tests.
static bool raise_repeat(Context *context, Inst *loop) {
  InstList repeats = list_jumps(context, ir_body(loop), OP_REPEAT, loop);
  if (repeats.count != 1 || ends_in_repeat(loop)) return false;
  Region *arm = repeats.items[0]->region;
  while (arm->owner->region != ir_body(loop)) arm = arm->owner->region;
  if (arm->owner->op != OP_IF || !is_short_way_on(arm->owner->next)) return false;
  EACH_REGION (each, arm->owner) {
    InstList exits = list_jumps(context, each, OP_EXIT, arm->owner);
    VECTOR_EACH (Inst *, exit, exits) thread_exit(context, *exit);
  }
  release_arm(context, arm);
  return true;
}

// `if (c) rest else break` becomes `if (c) {} else break; rest`.
static bool release_rests(Context *context, Inst *loop) {
  bool changed = false;
  for (Inst *inst = ir_body(loop)->first; inst; inst = inst->next) {
    const Region *leaving = leaving_arm(inst, loop);
    Region *staying = leaving ? other_arm(leaving) : nullptr;
    if (!staying || (is_empty_arm(staying) && !staying->last->operand_count) ||
        list_jumps(context, staying, OP_EXIT, inst).count > ends_normally(staying))
      continue;
    release_arm(context, staying);
    changed = true;
  }
  return changed;
}

// The `continue`s become exits of a block, which starts at the first statement that has one.
static bool share_repeats(Context *context, Inst *loop) {
  InstList repeats = list_jumps(context, ir_body(loop), OP_REPEAT, loop);
  if (!repeats.count || (repeats.count == 1 && ends_in_repeat(loop))) return false;
  Builder builder = builder_before(context->module, statement_in(ir_body(loop), repeats.items[0]));
  Inst *block = build_block(&builder, ROLE_PLAIN);
  builder = builder_at_end(context->module, ir_body(block));
  while (block->next) move_inst(&builder, block->next);
  VECTOR_EACH (Inst *, param, loop->construct->params)
    ir_add_result(context->module, block, (*param)->type);
  VECTOR_EACH (Inst *, repeat, repeats) {
    (*repeat)->op = OP_EXIT;
    (*repeat)->target = block;
  }
  builder = builder_after(context->module, block);
  build_repeat(&builder, loop, block->construct->results.items, block->construct->results.count);
  return true;
}

// ---- Flags.

// A part of the loop's first test that looks at one carried value alone.
typedef struct {
  Context *context;
  Inst *loop, *param;
  const Region *leaving;
  Conjunct test;
} Flag;

static Inst *build_test_of(const Flag *flag, Builder *builder, Inst *value) {
  Cloner cloner = new_cloner(flag->context);
  clone_bind(&cloner, flag->param, value);
  return clone_expression(&cloner, builder, flag->test.condition, flag->loop);
}

static bool ends_loop(const Flag *flag, Inst *value) {
  Builder apart = builder_apart(flag->context, flag->loop);
  return is_constant(value) && is_integer(build_test_of(flag, &apart, value), !flag->test.stays);
}

// Leaves the loop now, as the round that this `repeat` starts would.
static void build_leaving(const Flag *flag, Builder *builder, const Inst *repeat) {
  Cloner cloner = new_cloner(flag->context);
  for (uint32_t i = 0; i < repeat->operand_count; i++)
    clone_bind(&cloner, carried_param(flag->loop, i), ir_operand(repeat, i));
  for (const Inst *inst = ir_body(flag->loop)->first; inst != flag->leaving->owner;
       inst = inst->next)
    clone_inst(&cloner, builder, inst);
  for (const Inst *inst = flag->leaving->first; inst; inst = inst->next)
    clone_inst(&cloner, builder, inst);
  ir_remove(builder->before);
}

// `if (c) go = 0; else work;`
static bool thread_lowered_flag(const Flag *flag, const Inst *next) {
  Inst *branch = next->op == OP_RESULT ? next->owner : nullptr;
  if (!branch || branch->op != OP_IF || branch->region != ir_body(flag->loop) ||
      !is_short_way_on(branch->next))
    return false;
  EACH_REGION (arm, branch) {
    if (!ends_normally(arm) || !ends_loop(flag, ir_operand(arm->last, next->position))) continue;
    Inst *repeat = thread_exit(flag->context, arm->last);
    Builder builder = builder_before(flag->context->module, repeat);
    build_leaving(flag, &builder, repeat);
    return true;
  }
  return false;
}

// `if (c) go = 0;` or `go = !c;` is tested at the end of the round, and at its start only once.
static bool test_flag_early(const Flag *flag, Inst *next) {
  Module *module = flag->context->module;
  Inst *repeat = ir_body(flag->loop)->last,
       **passed = &repeat->operands[carried_place(flag->param)];
  Builder builder = builder_before(module, repeat);
  Inst *stays = nullptr, *kept = next;
  for (uint32_t side = 1; side <= 2 && next->op == OP_SELECT && !stays; side++) {
    if (!ends_loop(flag, ir_operand(next, side))) continue;
    kept = ir_operand(next, 3 - side);
    stays = side == 2 ? ir_operand(next, 0) : build_not(&builder, ir_operand(next, 0));
  }
  bool is_condition = next->op == OP_ZEXT && ir_operand(next, 0)->type == &ir_bool;
  if (!stays && !is_condition) return false;
  if (kept != flag->param) {
    Inst *value = build_test_of(flag, &builder, kept);
    value = flag->test.stays ? value : build_not(&builder, value);
    stays = stays ? build_and(&builder, stays, value) : value;
  }
  Branch branch = build_branch(&builder, stays);
  build_leaving(flag, &branch.otherwise, repeat);
  *passed = kept;
  builder = builder_before(module, flag->loop);
  Inst *at_start =
      build_test_of(flag, &builder, carried_start(flag->loop, carried_place(flag->param)));
  ir_replace(flag->test.condition, at_start);
  return true;
}

static bool turn_flag_into_break(Context *context, Inst *loop) {
  Inst *test = ir_body(loop)->first;
  while (ir_has_trait(test, IS_PURE)) test = test->next;
  Flag flag = {context, loop, .leaving = leaving_arm(test, loop)};
  if (!flag.leaving || !ends_in_repeat(loop) || !is_short_way_on(flag.leaving->first) ||
      region_size(ir_body(loop), VERSIONING_SIZE) > VERSIONING_SIZE)
    return false;
  Conjuncts conjuncts = {};
  list_conjuncts(context->scratch, loop, ir_operand(test, 0), flag.leaving != ir_body(test),
                 &conjuncts);
  VECTOR_EACH (Conjunct, conjunct, conjuncts) {
    const Inst *condition = conjunct->condition;
    if (!condition || !ir_has_trait(condition, IS_COMPARISON) || !is_inside(condition, loop))
      continue;
    uint32_t side = is_constant(ir_operand(condition, 0));
    flag.param = ir_operand(condition, side);
    flag.test = *conjunct;
    if (flag.param->op != OP_PARAM || flag.param->owner != loop ||
        !is_constant(ir_operand(condition, !side)))
      continue;
    Inst *next = carried_next(loop, carried_place(flag.param));
    if (thread_lowered_flag(&flag, next) || test_flag_early(&flag, next)) return true;
  }
  return false;
}

bool straighten_loop(Context *context, Inst *loop) {
  if (loop->op != OP_LOOP) return false;
  bool changed = false;
  for (int level = 0; level < HIGHEST_LOOP_NEST && raise_repeat(context, loop); level++)
    changed = true;
  changed |= release_rests(context, loop);
  changed |= share_repeats(context, loop);
  if (!turn_flag_into_break(context, loop)) return changed;
  release_rests(context, loop);
  return true;
}
