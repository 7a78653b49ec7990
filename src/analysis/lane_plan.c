// The cost model for lanes, which chooses the loop of a nest and the number of lanes.
//
// It adds up issue slots, weighted by trip counts. Two things besides matter in scalar code and
// vanish in lanes: branches that depend on data, and inner loops that wait for their own float sum.
#include "analysis/carried.h"
#include "analysis/lanes.h"

#include <math.h>

// ---- One round at a time.

// With `uses_plans`, inner loops run in lanes where that pays.
static double scalar_region_cost(Context *context, const Region *region, bool uses_plans) {
  double cost = 0;
  for (Inst *inst = is_cold_arm(region) ? nullptr : region->first; inst; inst = inst->next) {
    cost += instruction_cost(inst) + miss_cost(inst);
    if (ir_is_loop(inst)) {
      double round = uses_plans ? get_lane_plan(context, inst)->best_cost
                                : scalar_region_cost(context, ir_body(inst), false);
      cost += likely_rounds(inst) * round + MISPREDICTION_COST;
      continue;
    }
    bool is_choice = inst->op == OP_IF && !ir_is_cold(inst);
    EACH_REGION (inner, inst)
      cost += scalar_region_cost(context, inner, uses_plans) / (1 + is_choice);
    if (is_choice && !may_jump_out(inst)) cost += MISPREDICTION_COST / 4.0;
  }
  return cost;
}

// Such a column lives on the prefetcher, from which separate lanes would hide their common stride.
static bool thrashes(const Inst *inst) {
  return stride_of(inst) && stride_of(inst) % CONFLICTING_ROW_BYTES == 0;
}

// ---- In lanes. Costs are for one register's worth.

static double access_cost(const LanePlan *plan, const Inst *inst, bool has_mask) {
  Polynomial step;
  Movement movement = movement_across(plan, ir_operand(inst, 0), &step);
  double width = native_width(plan->context);

  double per_lane = inst->op == OP_STORE ? 3 + 3 * has_mask : movement == STRIDES ? 2 : 5.5;
  if (movement >= STRIDES) return width * (per_lane + (thrashes(inst) ? 2 * NEW_LINE_COST : 0));
  double cost = 2 + miss_cost(inst) / 2 + ((movement == STEPS_DOWN) != plan->is_reversed) * 2;
  bool is_slow = inst->op == OP_STORE && has_mask && !has_mask_registers(plan->context);
  return cost + is_slow * MASKED_STORE_COST;
}

static double operation_cost(const LanePlan *plan, const Inst *inst) {
  double width = native_width(plan->context);

  if (ir_has_trait(inst, MAY_TRAP)) {
    const Inst *divisor = ir_operand(inst, 1);
    if (inst->type != &ir_int ||
        (!is_constant(divisor) && (inst->op == OP_UDIV || inst->op == OP_UREM) &&
         !divides_naturals(plan->context, inst)))
      return width * (instruction_cost(inst) + 3);
    return instruction_cost(inst) *
           (is_constant(divisor) && is_power_of_two(divisor->integer) ? 1 : 2);
  }
  if (inst->op == OP_LEADING_ZEROS || inst->op == OP_COUNT_ONES) return 12;
  return instruction_cost(inst) * (inst->type == &ir_long ? 3 : 1.3);
}

// How much longer an inner loop runs because all lanes wait for the slowest.
static double waiting_factor(const LanePlan *plan, const Inst *loop) {
  if (!is_masked(plan, loop)) return 1;
  // A search, by trial division or through memory, mostly ends at once and now and then runs on.
  EACH_NESTED_INST (inst, ir_body(loop))
    if ((inst->op == OP_LOAD && is_varying(plan, inst) &&
         (loop->op == OP_LOOP || may_jump_out(loop))) ||
        (ir_has_trait(inst, MAY_TRAP) && !is_speculatable(inst) &&
         !is_inside(ir_operand(inst, 0), loop)))
      return native_width(plan->context) / 2.0;
  return 1.5;
}

static double vector_region_cost(const LanePlan *plan, const Region *region, bool has_mask) {
  double cost = 0;
  for (const Inst *inst = is_cold_arm(region) ? nullptr : region->first; inst; inst = inst->next) {
    bool diverges = is_masked(plan, inst);
    double inside = 0;
    EACH_REGION (inner, inst) inside += vector_region_cost(plan, inner, has_mask || diverges);
    if (diverges) inside += 4 + 2 * inst->construct->results.count;

    if (ir_is_loop(inst)) {
      cost += likely_rounds(inst) * waiting_factor(plan, inst) * (inside + 1) + MISPREDICTION_COST;
    } else if (ir_has_trait(inst, IS_CONSTRUCT)) {
      cost += diverges || ir_is_cold(inst) ? inside : inside / ir_region_count(inst);
    } else if (!is_varying(plan, inst)) {
      cost += instruction_cost(inst);
    } else if (is_load_or_store(inst)) {
      cost += access_cost(plan, inst, has_mask);
    } else {
      cost += operation_cost(plan, inst);
    }
  }
  return cost;
}

// ---- The choice.

// Several registers at once hide latency and share the uniform work, while registers last.
static uint32_t choose_width(const LanePlan *plan) {
  uint32_t operations = 0, most_carried = carried_count(plan->loop);
  bool scatters = false, has_masked_loop = false;
  EACH_NESTED_INST (inst, ir_body(plan->loop)) {
    Polynomial step;
    operations += is_varying(plan, inst) && inst->type->kind != IR_POINTER;
    if (ir_is_loop(inst) && carried_count(inst) > most_carried) most_carried = carried_count(inst);
    has_masked_loop |= ir_is_loop(inst) && is_masked(plan, inst);
    if (is_load_or_store(inst) && is_varying(plan, inst))
      scatters |= movement_across(plan, ir_operand(inst, 0), &step) >= STRIDES;
  }
  uint32_t registers;
  if (scatters || operations > LARGE_VECTOR_BODY)
    registers = 1;
  else if (contains_loop(ir_body(plan->loop)))
    registers = has_masked_loop || most_carried > 2 ? 2 : 4;
  else
    registers = plan->is_masked.count ? 1 : operations > SMALL_VECTOR_BODY ? 2 : 4;

  // Byte lanes are four times as many already.
  if (plan->int_lane == &ir_byte) registers = ir_int.size;
  uint32_t width = registers * native_width(plan->context);
  double rounds = fmin(likely_rounds(plan->loop), most_rounds(plan->context, plan->loop));
  while (width > native_width(plan->context) && width > rounds) width /= 2;
  return width;
}

static bool mostly_steps_down(const LanePlan *plan) {
  int balance = 0;
  EACH_NESTED_INST (inst, ir_body(plan->loop)) {
    Polynomial step;
    Movement movement =
        is_load_or_store(inst) ? movement_across(plan, ir_operand(inst, 0), &step) : STAYS;
    balance += (movement == STEPS_DOWN) - (movement == STEPS_UP);
  }
  return balance > 0;
}

static void test_widest(LanePlan *plan) {
  uint32_t native = native_width(plan->context);
  for (plan->width = choose_width(plan);; plan->width = native) {
    plan->test = test_independence(plan->context, plan->loop, plan->width);
    if (!plan->test->obstacle || plan->width == native) return;
  }
}

// The model is rough, so lanes give up only where it has them lose by a wide margin.
static void find_fewest_lanes(LanePlan *plan) {
  double registers = (double)plan->width / native_width(plan->context);
  EACH_NESTED_INST (inst, ir_body(plan->loop))
    if (map_get(&plan->fewest_lanes, inst))
      map_put_number(
          &plan->fewest_lanes, inst,
          (intptr_t)ceil(registers * (vector_region_cost(plan, ir_body(inst), true) + 1) /
                         fmax(scalar_region_cost(plan->context, ir_body(inst), false),
                              latency_floor(plan->context, inst)) /
                         RAGGED_TOLERANCE));
}

static const char *make_plan(LanePlan *plan) {
  Context *context = plan->context;
  const Inst *loop = plan->loop;
  if (loop->op != OP_FOR || !context->vector_bytes) return "it is not counted";
  if (may_jump_out(loop)) return "it can end early";
  if (region_size(ir_body(loop), LARGEST_VECTOR_BODY) > LARGEST_VECTOR_BODY) return "it is too big";
  if (!carries_only_reductions(context, loop)) return "each round needs a value from the last";
  if (most_rounds(context, loop) < native_width(context)) return "it has too few rounds";
  const char *obstacle = find_divergence(plan);
  if (obstacle) return obstacle;
  plan->is_reversed = mostly_steps_down(plan);
  double cost = (vector_region_cost(plan, ir_body(loop), false) + 1) / native_width(context);
  if (cost * VECTOR_GAIN_PERCENT > plan->scalar_cost * 100)
    return contains_loop(ir_body(loop)) ? "its inner loops do better by themselves"
                                        : "it would not pay";
  test_widest(plan);
  if (plan->test->obstacle) return plan->test->obstacle;
  find_fewest_lanes(plan);
  plan->best_cost = cost;
  return nullptr;
}

const LanePlan *get_lane_plan(Context *context, Inst *loop) {
  LanePlan *plan = map_get(&context->plans, loop);
  if (plan) return plan;
  Arena *scratch = context->scratch;
  context->scratch = &context->plan_arena;
  plan = ARENA_NEW(context->scratch, LanePlan);
  *plan = (LanePlan){.context = context, .loop = loop};
  plan->issue_cost = scalar_region_cost(context, ir_body(loop), true) + 1;
  plan->best_cost = plan->scalar_cost = fmax(plan->issue_cost, latency_floor(context, loop));
  plan->obstacle = ir_is_cold(loop) ? "it is a fallback" : make_plan(plan);
  map_put(&context->plans, loop, plan);
  context->scratch = scratch;
  return plan;
}

Inst *lane_loop_of(Context *context, Inst *inst) {
  Inst *outermost = nullptr;
  for (int loops = 0; inst && loops < FEW_ENCLOSING_LOOPS; inst = inst->region->owner) {
    if (!ir_is_loop(inst)) continue;
    if (region_size(ir_body(inst), LARGEST_VECTOR_BODY) > LARGEST_VECTOR_BODY) break;
    if (!get_lane_plan(context, inst)->obstacle) outermost = inst;
    loops++;
  }
  return outermost;
}
