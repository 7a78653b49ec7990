// The vectoriser's cost model, which chooses the loop of a nest and the number of lanes.
//
// It adds up issue slots, weighted by trip counts. Two things besides matter in scalar code and
// vanish in lanes: branches that depend on data, and inner loops that wait for their own float sum.
#include "opt/lanes.h"

#include <math.h>
#include <stdlib.h>

static uint32_t native_width(const PassContext *context) {
  return context->settings->vector_bytes / (uint32_t)ir_int.size;
}

double latency_floor(const Inst *loop) {
  double floor = 0;
  for (uint32_t i = loop->op == OP_FOR; i < loop->construct->params.count; i++) {
    const Inst *param = loop->construct->params.items[i];
    if (param->type == &ir_float) floor = fmax(floor, FLOAT_LATENCY_COST);
    if (loop->op == OP_FOR && ir_has_trait(carried_next(loop, i - 1), MAY_TRAP))
      floor = fmax(floor, 3.0 * FLOAT_LATENCY_COST);
  }
  return floor;
}

// How many bytes each round of the innermost loop moves the access by, if it strides: 0 if it does
// not, and a cache line if by an unknown amount.
static uint64_t stride_of(const Inst *inst) {
  if (inst->op != OP_LOAD && inst->op != OP_STORE) return 0;
  const Inst *loop = enclosing_loop(inst);
  if (movement_in(loop, ir_operand(inst, 0)) != STRIDES) return 0;
  Address address = address_of(ir_operand(inst, 0));
  Polynomial step, rest;
  polynomial_split(&address.offset, for_index(loop), &step, &rest);
  return polynomial_is_constant(&step) ? labs(step.constant) * ir_int.size : CACHE_LINE_BYTES;
}

static double miss_cost(const Inst *inst) {
  return stride_of(inst) >= CACHE_LINE_BYTES ? NEW_LINE_COST : 0;
}

// Such a column lives on the prefetcher, from which separate lanes would hide their common stride.
static bool thrashes(const Inst *inst) {
  return stride_of(inst) && stride_of(inst) % CONFLICTING_ROW_BYTES == 0;
}

bool walks_down_column(const Inst *loop) {
  for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next)
    if (stride_of(inst) >= CACHE_LINE_BYTES) return true;
  return false;
}

// ---- One round at a time, with inner loops vectorised where that pays.

static double scalar_round_cost(PassContext *context, const Inst *loop);
static double vector_round_cost(const Lanes *lanes);
static const char *plan_against(PassContext *context, Inst *loop, double scalar_cost, Lanes *lanes,
                                uint32_t *width, Independence *test);

static double best_round_cost(PassContext *context, Inst *loop) {
  Lanes lanes;
  uint32_t width;
  Independence test;
  double scalar = scalar_round_cost(context, loop);
  return loop->op == OP_FOR && !plan_against(context, loop, scalar, &lanes, &width, &test)
             ? vector_round_cost(&lanes)
             : scalar;
}

static double scalar_region_cost(PassContext *context, const Region *region) {
  double cost = 0;
  for (Inst *inst = region->first; inst; inst = inst->next) {
    cost += instruction_cost(inst) + miss_cost(inst);
    if (ir_is_loop(inst)) {
      cost += likely_rounds(inst) * best_round_cost(context, inst) + MISPREDICTION_COST;
      continue;
    }
    EACH_REGION (inner, inst) cost += scalar_region_cost(context, inner) / ir_region_count(inst);
    if (inst->op == OP_IF && !may_jump_out(inst)) cost += MISPREDICTION_COST / 4.0;
  }
  return cost;
}

static double scalar_round_cost(PassContext *context, const Inst *loop) {
  return fmax(scalar_region_cost(context, ir_body(loop)) + 1, latency_floor(loop));
}

// ---- In lanes. Costs are for one register's worth.

static double access_cost(const Lanes *lanes, const Inst *inst, bool has_mask) {
  Polynomial step;
  Movement movement = movement_across(lanes, ir_operand(inst, 0), &step);
  double width = native_width(lanes->context);

  double per_lane = inst->op == OP_STORE ? 3 + 3 * has_mask : movement == STRIDES ? 2 : 3.5;
  if (movement >= STRIDES) return width * (per_lane + (thrashes(inst) ? 2 * NEW_LINE_COST : 0));
  double cost = 2 + miss_cost(inst) / 2 + (movement == STEPS_DOWN) * 2;
  return cost + (inst->op == OP_STORE && has_mask ? MASKED_STORE_COST : 0);
}

static double operation_cost(const Lanes *lanes, const Inst *inst) {
  double width = native_width(lanes->context);

  if (ir_has_trait(inst, MAY_TRAP)) {
    const Inst *divisor = ir_operand(inst, 1);
    if (inst->type != &ir_int ||
        (!is_constant(divisor) && (inst->op == OP_UDIV || inst->op == OP_UREM) &&
         !divides_naturals(lanes->context, inst)))
      return width * (instruction_cost(inst) + 3);
    return instruction_cost(inst) *
           (is_constant(divisor) && is_power_of_two(divisor->integer) ? 1 : 2);
  }
  if (inst->op == OP_LEADING_ZEROS || inst->op == OP_COUNT_ONES) return 12;
  return instruction_cost(inst) * (inst->type == &ir_long ? 3 : 1.3);
}

// How much longer an inner loop runs because all lanes wait for the slowest.
static double waiting_factor(const Lanes *lanes, const Inst *loop) {
  if (!is_masked(lanes, loop)) return 1;
  // A search, by trial division or through memory, mostly ends at once and now and then runs on.
  EACH_NESTED_INST (inst, ir_body(loop))
    if ((inst->op == OP_LOAD && is_varying(lanes, inst) && loop->op == OP_LOOP) ||
        (ir_has_trait(inst, MAY_TRAP) && !is_speculatable(inst) &&
         !is_inside(ir_operand(inst, 0), loop)))
      return native_width(lanes->context) / 2.0;
  return 1.5;
}

static double vector_region_cost(const Lanes *lanes, const Region *region, bool has_mask) {
  double cost = 0;
  for (const Inst *inst = region->first; inst; inst = inst->next) {
    bool diverges = is_masked(lanes, inst);
    double inside = 0;
    EACH_REGION (inner, inst) inside += vector_region_cost(lanes, inner, has_mask || diverges);
    if (diverges) inside += 4 + 2 * inst->construct->results.count;

    if (ir_is_loop(inst)) {
      cost += likely_rounds(inst) * waiting_factor(lanes, inst) * (inside + 1) + MISPREDICTION_COST;
    } else if (ir_has_trait(inst, IS_CONSTRUCT)) {
      cost += diverges ? inside : inside / ir_region_count(inst);
    } else if (is_serial(lanes, inst)) {
      cost += native_width(lanes->context) * (instruction_cost(inst) + miss_cost(inst) + 1);
    } else if (!is_varying(lanes, inst)) {
      cost += instruction_cost(inst);
    } else if (inst->op == OP_LOAD || inst->op == OP_STORE) {
      cost += access_cost(lanes, inst, has_mask);
    } else {
      cost += operation_cost(lanes, inst);
    }
  }
  return cost;
}

static double vector_round_cost(const Lanes *lanes) {
  double cost =
      (vector_region_cost(lanes, ir_body(lanes->loop), false) + 1) / native_width(lanes->context);
  return lanes->has_serial_part ? fmax(cost, latency_floor(lanes->loop)) : cost;
}

// ---- The choice.

// Several registers at once hide latency and share the uniform work, while registers last.
static uint32_t choose_width(const Lanes *lanes) {
  uint32_t operations = 0, most_carried = carried_count(lanes->loop);
  bool scatters = false;
  EACH_NESTED_INST (inst, ir_body(lanes->loop)) {
    Polynomial step;
    operations += is_varying(lanes, inst) && inst->type->kind != IR_POINTER;
    if (ir_is_loop(inst) && inst->construct->params.count - (inst->op == OP_FOR) > most_carried)
      most_carried = inst->construct->params.count - (inst->op == OP_FOR);
    if ((inst->op == OP_LOAD || inst->op == OP_STORE) && is_varying(lanes, inst))
      scatters |= movement_across(lanes, ir_operand(inst, 0), &step) >= STRIDES;
  }
  uint32_t registers;
  if (scatters || lanes->serial_roots.count || operations > LARGE_VECTOR_BODY)
    registers = 1;
  else if (contains_loop(ir_body(lanes->loop)))
    registers = lanes->has_masked_loop || most_carried > 2 ? 2 : 4;
  else
    registers = lanes->has_serial_part || lanes->is_masked.count ? 1
                : operations > SMALL_VECTOR_BODY                 ? 2
                                                                 : 4;

  // Byte lanes are four times as many already.
  if (lanes->int_lane == &ir_byte) registers = ir_int.size;
  uint32_t width = registers * native_width(lanes->context);
  while (width > native_width(lanes->context) && width > likely_rounds(lanes->loop)) width /= 2;
  return width;
}

static Independence test_widest(const Lanes *lanes, uint32_t *width) {
  DependenceQuery query = dependence_query(lanes->context, lanes->loop);
  query.private_roots = lanes->serial_roots;
  for (*width = choose_width(lanes);; *width = native_width(lanes->context)) {
    query.lanes = *width;
    Independence test = test_independence(&query);
    if (!test.obstacle || *width == native_width(lanes->context)) return test;
  }
}

static const char *plan_against(PassContext *context, Inst *loop, double scalar_cost, Lanes *lanes,
                                uint32_t *width, Independence *test) {
  if (most_rounds(context, loop) < native_width(context)) return "it has too few rounds";
  // An array that ties the rounds together moves to the serial part, if enough is left.
  InstList serial_roots = {0};
  for (const char *dependence = NULL;; dependence = test->obstacle) {
    const char *obstacle = analyse_lanes(context, loop, serial_roots, lanes);
    if (!obstacle && vector_round_cost(lanes) * VECTOR_GAIN_PERCENT > scalar_cost * 100)
      obstacle = contains_loop(ir_body(loop)) ? "its inner loops do better by themselves"
                                              : "it would not pay";
    if (obstacle) return dependence ? dependence : obstacle;

    *test = test_widest(lanes, width);
    if (!test->obstacle || !test->culprit || serial_roots.count == MOST_SERIAL_ARRAYS)
      return test->obstacle;
    VECTOR_PUSH(context->scratch, serial_roots, test->culprit);
  }
}

const char *plan_vectors(PassContext *context, Inst *loop, Lanes *lanes, uint32_t *width,
                         Independence *test) {
  if (context->settings->vector_bytes < 2 * ir_long.size) return "the target has no vectors";
  if (region_size(ir_body(loop), LARGEST_VECTOR_BODY) > LARGEST_VECTOR_BODY) return "it is too big";
  const char *obstacle = analyse_lanes(context, loop, (InstList){0}, lanes);
  return obstacle
             ? obstacle
             : plan_against(context, loop, scalar_round_cost(context, loop), lanes, width, test);
}

static bool has_plan(PassContext *context, Inst *loop, Lanes *lanes) {
  uint32_t width;
  Independence test;
  return loop->op == OP_FOR && !plan_vectors(context, loop, lanes, &width, &test);
}

bool runs_wholly_in_lanes(PassContext *context, Inst *loop) {
  Lanes lanes;
  return has_plan(context, loop, &lanes) && !lanes.has_serial_part;
}

Inst *loop_to_be_vectorised(PassContext *context, Inst *construct) {
  Lanes lanes;
  Inst *outermost = NULL;
  for (int loops = 0; construct && loops < FEW_ENCLOSING_LOOPS;
       construct = construct->region->owner) {
    if (has_plan(context, construct, &lanes)) outermost = construct;
    loops += ir_is_loop(construct);
  }
  return outermost;
}

const Inst *walking_loop(PassContext *context, Map *known, const Inst *access) {
  Inst *innermost = enclosing_loop(access);
  if (!innermost || ir_is_cold(innermost) ||
      region_size(ir_body(innermost), UNSWITCHING_SIZE) > UNSWITCHING_SIZE ||
      contains_loop(ir_body(innermost)))
    return NULL;
  if (!map_get(known, innermost)) {
    const Inst *vectorised = loop_to_be_vectorised(context, innermost);
    map_put(known, innermost, vectorised ? vectorised : innermost);
  }
  return map_get(known, innermost);
}
