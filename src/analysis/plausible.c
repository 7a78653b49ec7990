// Trying a run-time test at compile time, on made-up sizes.
//
// A real dependence often gives a test that does not fold to false and yet can never pass. Acting
// on it would cost nothing in correctness, but would use up the loop for a version that never runs.
#include "analysis/extent.h"

enum { TRIALS = 16, DEPTH_OUTSIDE_TEST = 10 };

typedef struct {
  const Region *code;
  Map samples;
  uint64_t number;
  uint64_t guess_count; // which no change elsewhere in the program shifts, as it would an id
} Trial;

static uint64_t guess(Trial *trial) {
  return hash_combine(hash_combine(0, trial->number + 1), ++trial->guess_count);
}

// The first trials give all unknowns one size, as a square problem would.
static int64_t made_up_size(Trial *trial, const Inst *value) {
  static const int64_t sizes[] = {100, 24, 6, 400};
  if (value->type == &ir_bool) return 1;
  return sizes[trial->number < 6 ? trial->number % 2 : guess(trial) % 4];
}

static int64_t sample(Trial *trial, Inst *value, int depth);

static int64_t compute(Trial *trial, Inst *value, int depth) {
  if (value->op == OP_ADDRESS) return (int64_t)ir_operand(value, 0)->id << 32; // far apart
  depth -= value->region != trial->code;
  if (!depth) return made_up_size(trial, value);
  if (is_for_index(value)) {
    int64_t first = sample(trial, for_first(value->owner), depth);
    int64_t third = (sample(trial, for_limit(value->owner), depth) - first) / 3;
    return first + third * (int64_t)(guess(trial) % 3);
  }
  if (!ir_has_trait(value, IS_PURE) || !ir_is_integer(value->type) ||
      !ir_is_integer(ir_operand(value, 0)->type))
    return made_up_size(trial, value);

  // The piece of a loop that a thread is given is taken to be the whole.
  if ((value->op == OP_MIN || value->op == OP_MAX) && is_function_param(ir_operand(value, 0)))
    return sample(trial, ir_operand(value, 1), depth);
  int64_t left = sample(trial, ir_operand(value, 0), depth), result;
  if (value->op == OP_SELECT) return sample(trial, ir_operand(value, left ? 1 : 2), depth);
  if (value->operand_count == 1) return wrap_integer((uint64_t)left, ir_bit_width(value->type));
  Arithmetic arithmetic = opcode_info[value->op].arithmetic;
  return arithmetic && evaluate_integers(arithmetic, ir_bit_width(ir_operand(value, 0)->type), left,
                                         sample(trial, ir_operand(value, 1), depth), &result)
             ? result
             : 0;
}

static int64_t sample(Trial *trial, Inst *value, int depth) {
  if (is_constant(value)) return value->integer;
  int64_t *known = map_get(&trial->samples, value);
  if (!known) {
    known = ARENA_NEW(trial->samples.arena, int64_t);
    *known = compute(trial, value, depth);
    map_put(&trial->samples, value, known);
  }
  return *known;
}

// If the bounds come out unrealistic every time, as `n - 5000` does, less of them is worked out.
bool is_plausible(const Extents *extents, Inst *condition) {
  if (is_constant(condition)) return condition->integer;
  bool was_realistic = false;
  for (int depth = DEPTH_OUTSIDE_TEST; depth && !was_realistic; depth /= 2) {
    for (uint64_t number = 0; number < TRIALS; number++) {
      Trial trial = {extents->builder->region, {.arena = extents->spans.arena}, number, 0};
      if (!sample(&trial, extents->is_realistic, depth)) continue;
      if (sample(&trial, condition, depth)) return true;
      was_realistic = true;
    }
  }
  return false;
}
