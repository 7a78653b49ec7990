// Induction variables are read off the polynomial of each param's next value. Any sum of them is
// one too, so `n - i > 0` needs no rule of its own.
#include "analysis/induction.h"

#include "analysis/tuning.h"
#include "ir/edit.h"

bool find_step(const Inst *param, Polynomial *step) {
  if (param->op != OP_PARAM || param->type != &ir_int) return false;
  const Inst *loop = param->owner;
  Polynomial next = polynomial_within(carried_next(loop, carried_place(param)), loop), slope;
  polynomial_split(&next, param, &slope, step);
  return polynomial_equals(&slope, 1) && polynomial_is_invariant(step, loop);
}

// Gives the value in the first round, and what each round adds.
static bool follow_value(Inst *value, const Inst *loop, Polynomial *start, Polynomial *step) {
  Polynomial rest = polynomial_within(value, loop), slope, own_step;
  *start = *step = polynomial_constant(0);
  for (uint32_t i = 0; i < carried_count(loop) && !polynomial_is_invariant(&rest, loop); i++) {
    polynomial_split(&rest, carried_param(loop, i), &slope, &rest);
    if (polynomial_equals(&slope, 0)) continue;
    if (!polynomial_is_constant(&slope) || !find_step(carried_param(loop, i), &own_step))
      return false;
    Polynomial own_start = polynomial_within(carried_start(loop, i), loop);
    *start = polynomial_add(start, &own_start, slope.constant);
    *step = polynomial_add(step, &own_step, slope.constant);
  }
  *start = polynomial_add(start, &rest, 1);
  return polynomial_is_invariant(start, loop) && !step->is_too_big;
}

// ---- One condition.

bool counts_up(const LoopTest *test) {
  return test->comparison == OP_NE ? test->step.constant > 0
                                   : test->comparison == OP_LT || test->comparison == OP_LE;
}

static const char *find_direction(const LoopTest *test) {
  int32_t sign = counts_up(test) ? 1 : -1;
  int64_t stride = (int64_t)test->step.constant * sign,
          closing = (int64_t)test->bound_step.constant * -sign;
  bool is_constant_step = polynomial_is_constant(&test->step);
  bool is_plain = polynomial_equals(&test->bound_step, 0);
  if (test->comparison == OP_NE && (!is_constant_step || stride != 1 || !is_plain))
    return "its counter could step over the value that it must equal";
  if (is_constant_step && (stride <= 0 || stride > INT32_MAX))
    return "its counter does not approach its bound";
  if (is_plain && !test->is_squared) return nullptr;
  bool is_slow = is_constant_step && polynomial_is_constant(&test->bound_step) &&
                 stride <= INT8_MAX && closing >= 0 && closing <= INT8_MAX;
  return is_slow && (!test->is_squared || (is_plain && sign > 0))
             ? nullptr
             : "both sides of its condition change";
}

static const char *match_test(const Inst *loop, LoopTest *test) {
  Opcode op = test->condition->op;
  if ((op != OP_LT && op != OP_LE && op != OP_EQ && op != OP_NE) ||
      ir_operand(test->condition, 0)->type != &ir_int)
    return "its condition is not a comparison of ints";
  if (op == (test->stays ? OP_EQ : OP_NE)) return "it goes on only while two values are equal";

  // It goes on while low < high, low <= high or low != high.
  Inst *low = ir_operand(test->condition, !test->stays),
       *high = ir_operand(test->condition, test->stays);
  bool is_order = op == OP_LT || op == OP_LE, is_strict = (op == OP_LT) == test->stays;
  bool squares =
      low->op == OP_MUL && ir_operand(low, 0) == ir_operand(low, 1) && is_inside(low, loop);
  bool divides = high->op == OP_DIV && ir_operand(high, 1) == low && !is_strict;
  test->is_squared = is_order && (squares || divides);
  if (test->is_squared) *(divides ? &high : &low) = ir_operand(divides ? high : low, 0);

  bool is_mirrored = !is_inside(low, loop);
  Inst *counter = is_mirrored ? high : low;
  test->counter = polynomial_within(counter, loop);
  test->comparison = !is_order     ? OP_NE
                     : is_mirrored ? (is_strict ? OP_GT : OP_GE)
                                   : (is_strict ? OP_LT : OP_LE);
  if (!follow_value(counter, loop, &test->start, &test->step) ||
      !follow_value(is_mirrored ? low : high, loop, &test->bound, &test->bound_step))
    return "what its condition tests does not change by a fixed step";
  return find_direction(test);
}

// ---- All of them.

static uint32_t count_jumps(const Region *region, Opcode op, const Inst *target) {
  uint32_t count = 0;
  EACH_NESTED_INST (inst, region) count += inst->op == op && inst->target == target;
  return count;
}

Region *leaving_arm(const Inst *inst, const Inst *loop) {
  if (inst->op == OP_IF)
    EACH_REGION (arm, inst)
      if (!count_jumps(arm, OP_EXIT, inst) && !count_jumps(arm, OP_REPEAT, loop)) return arm;
  return nullptr;
}

void list_conjuncts(Arena *arena, const Inst *loop, Inst *condition, bool stays,
                    Conjuncts *conjuncts) {
  Conjunct parts[2] = {};
  if (negated_condition(condition)) {
    parts[0] = (Conjunct){negated_condition(condition), !stays};
  } else if (condition->op == (stays ? OP_AND : OP_OR)) {
    for (uint32_t i = 0; i < 2; i++) parts[i] = (Conjunct){ir_operand(condition, i), stays};
  } else if (condition->op == OP_RESULT && condition->owner->op == OP_IF &&
             is_inside(condition, loop)) {
    const Inst *branch = condition->owner;
    EACH_REGION (arm, branch) {
      const Region *other = other_arm(arm);
      if (!is_empty_arm(arm) || !is_integer(ir_operand(arm->last, condition->position), !stays) ||
          !ends_normally(other) || count_jumps(other, OP_EXIT, branch) > 1)
        continue;
      parts[0] = (Conjunct){ir_operand(branch, 0), other == ir_body(branch)};
      parts[1] = (Conjunct){ir_operand(other->last, condition->position), stays};
    }
  }
  // A place is taken before the parts are, which bounds the depth too.
  VECTOR_PUSH(arena, *conjuncts, (Conjunct){condition, stays});
  if (!parts[0].condition || conjuncts->count > MOST_CONJUNCTS) return;
  VECTOR_LAST(*conjuncts).condition = nullptr;
  for (int i = 0; i < 2 && parts[i].condition; i++)
    list_conjuncts(arena, loop, parts[i].condition, parts[i].stays, conjuncts);
}

static bool is_last_step(const Inst *branch, const Region *leaving, bool follows_work) {
  const Inst *inst = branch->next;
  while (is_speculatable(inst)) inst = inst->next;
  return inst->op == OP_REPEAT && leaving->first == leaving->last && is_jump(leaving->last) &&
         (follows_work || (inst == branch->next && branch->previous));
}

// Returns whether all that the `if` tests is counted.
static bool add_tests(Arena *arena, const Inst *loop, LoopTest test, LoopTests *found) {
  Conjuncts conjuncts = {};
  list_conjuncts(arena, loop, ir_operand(test.branch, 0), test.stays, &conjuncts);
  bool is_whole = true;
  VECTOR_EACH (Conjunct, conjunct, conjuncts) {
    if (!conjunct->condition) continue;
    test.condition = conjunct->condition;
    test.stays = conjunct->stays;
    test.is_fixed = !is_inside(test.condition, loop);
    const char *problem = test.is_fixed ? nullptr : match_test(loop, &test);
    if (test.is_trailing && (test.is_fixed || test.is_squared))
      problem = "it is tested only after a round";
    if (!problem) VECTOR_PUSH(arena, found->tests, test);
    if (problem && !found->problem) found->problem = problem;
    is_whole &= !problem;
  }
  return is_whole;
}

LoopTests find_loop_tests(Arena *arena, Inst *loop) {
  LoopTests found = {};
  if (!ends_in_repeat(loop) || count_jumps(ir_body(loop), OP_REPEAT, loop) > 1)
    return (LoopTests){.problem = "it is not tested in every round"};
  uint32_t size_before = 0;
  bool follows_work = false;
  for (Inst *inst = ir_body(loop)->first; inst->next; inst = inst->next) {
    const Region *leaving = leaving_arm(inst, loop);
    if (leaving && is_empty_arm(other_arm(leaving))) {
      LoopTest test = {.branch = inst,
                       .stays = leaving != ir_body(inst),
                       .is_trailing = is_last_step(inst, leaving, follows_work)};
      uint32_t count_before = found.tests.count;
      bool is_whole = test.is_trailing && add_tests(arena, loop, test, &found);
      if (!is_whole) { // only a leading test can be counted in part
        found.tests.count = count_before;
        test.is_trailing = false;
        is_whole = size_before <= LONGEST_HEADER && add_tests(arena, loop, test, &found);
      }
      found.has_side_exit |= !is_whole;
    } else {
      found.has_side_exit |= may_jump_out(inst);
      follows_work |= !ir_has_trait(inst, IS_PURE);
    }
    size_before++;
    EACH_REGION (region, inst)
      size_before += ir_is_loop(inst) || contains_loop(region)
                         ? LONGEST_HEADER
                         : region_size(region, LONGEST_HEADER);
  }
  bool is_counted = false;
  VECTOR_EACH (LoopTest, test, found.tests) is_counted |= !test->is_fixed;
  if (is_counted)
    found.problem = nullptr;
  else if (!found.problem)
    found.problem = found.has_side_exit ? "it is not tested in every round" : "it never ends";
  return found;
}

// ---- Bounds that move with an outer loop.

bool find_bound_terms(Inst *bound, Opcode clamp, const Inst *outer, BoundTerms *terms) {
  if (terms->count == MOST_BOUND_TERMS) return false;
  if (bound->op == clamp && is_inside(bound, outer) && ir_operand(bound, 1)->op != clamp)
    return find_bound_terms(ir_operand(bound, 1), clamp, outer, terms) &&
           find_bound_terms(ir_operand(bound, 0), clamp, outer, terms);
  Polynomial whole = polynomial_within(bound, outer), slope,
             *offset = &terms->offsets[terms->count];
  polynomial_split(&whole, for_index(outer), &slope, offset);
  terms->slopes[terms->count++] = slope.constant;
  return polynomial_is_constant(&slope) && slope.constant >= -1 && slope.constant <= 1 &&
         polynomial_is_invariant(offset, outer);
}

bool has_steady_bounds(const Inst *inner, const Inst *outer) {
  BoundTerms lower, upper;
  lower.count = upper.count = 0;
  return find_bound_terms(for_first(inner), OP_MAX, outer, &lower) &&
         find_bound_terms(for_limit(inner), OP_MIN, outer, &upper);
}
