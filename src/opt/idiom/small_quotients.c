// Small quotients: an int holds a modulus near 10^9 only a few times, so comparisons can find the
// quotient sooner than multiplications do.
//
//   x % m   becomes   x - (x < m ? 0 : x < 2m ? m : 2m)      for 0 <= x < 3m
//
// The usual mending of a negative remainder, `r < 0 ? r + m : r`, is taken in. This makes more
// instructions but a shorter wait, so it is done only where the next round waits for the result.
#include "opt/formulas.h"
#include "opt/pass.h"

typedef struct {
  Inst *dividend;
  int64_t modulus;
  bool rounds_down; // and not towards zero
} Remainder;

static int64_t quotient_of(const Remainder *remainder, int64_t dividend) {
  int64_t quotient = dividend / remainder->modulus;
  return quotient - (remainder->rounds_down && dividend % remainder->modulus < 0);
}

static int64_t lowest_dividend(const Remainder *remainder, int64_t quotient) {
  int64_t multiple = quotient * remainder->modulus;
  return remainder->rounds_down || quotient > 0 ? multiple : multiple - remainder->modulus + 1;
}

// The multiple of the modulus, by a binary search among these quotients.
static Inst *build_multiple(Builder *builder, const Remainder *remainder, int64_t low,
                            int64_t high) {
  if (low == high) return build_int(builder, low * remainder->modulus);
  int64_t middle = low + (high - low + 1) / 2;
  Inst *below = build_multiple(builder, remainder, low, middle - 1);
  Inst *above = build_multiple(builder, remainder, middle, high);
  return build_select(
      builder,
      build_with_constant(builder, OP_LT, remainder->dividend, lowest_dividend(remainder, middle)),
      below, above);
}

// The remainder r, if the value is `r < 0 ? r + m : r`; otherwise the value.
static const Inst *before_mending(const Inst *value) {
  Inst *tested, *raised;
  int64_t zero, modulus;
  bool is_mended = value->op == OP_SELECT &&
                   match_with_constant(ir_operand(value, 0), OP_LT, &tested, &zero) && !zero &&
                   match_with_constant(ir_operand(value, 1), OP_ADD, &raised, &modulus) &&
                   tested == raised && tested == ir_operand(value, 2) && tested->op == OP_REM &&
                   is_integer(ir_operand(tested, 1), modulus);
  return is_mended ? tested : value;
}

static Inst *build_by_comparing(PassContext *context, Inst *value) {
  const Inst *division = before_mending(value);
  Remainder remainder = {.rounds_down = division != value};
  if (value->type != &ir_int || (division->op != OP_REM && division->op != OP_UREM) ||
      !match_with_constant(division, division->op, &remainder.dividend, &remainder.modulus) ||
      remainder.modulus <= 0 || is_power_of_two(remainder.modulus))
    return NULL;
  Range range = range_of_operand(get_ranges(context), division, 0);
  int64_t low = quotient_of(&remainder, range.low), high = quotient_of(&remainder, range.high);
  if (low > high || high - low >= MOST_COMPARED_QUOTIENTS ||
      (division->op == OP_UREM && range.low < 0))
    return NULL;
  Builder builder = builder_before(context->module, value);
  return build_binary(&builder, OP_SUB, remainder.dividend,
                      build_multiple(&builder, &remainder, low, high));
}

// The values of the body that are worked out from a carried one.
static Map find_late_values(Arena *arena, const Inst *loop) {
  Map is_late = {.arena = arena};
  VECTOR_EACH (Inst *, param, loop->construct->params)
    if (!is_for_index(*param)) map_put(&is_late, *param, *param);
  for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next)
    for (uint32_t i = 0; i < inst->operand_count; i++)
      if (ir_has_trait(inst, IS_PURE) && map_get(&is_late, ir_operand(inst, i)))
        map_put(&is_late, inst, inst);
  return is_late;
}

bool compare_for_quotients(PassContext *context, Inst *loop) {
  const Inst *repeat = ir_body(loop)->last;
  if (repeat->op != OP_REPEAT || repeat->target != loop) return false;
  Map is_late = find_late_values(context->scratch, loop), is_awaited = {.arena = context->scratch};
  bool changed = false;
  EACH_INST_BACKWARDS (inst, ir_body(loop)) {
    if (inst != repeat && !(map_get(&is_awaited, inst) && map_get(&is_late, inst))) continue;
    Inst *compared = build_by_comparing(context, inst);
    const Inst *user = compared ? before_mending(inst) : inst;
    for (uint32_t i = 0; i < user->operand_count; i++)
      map_put(&is_awaited, ir_operand(user, i), user);
    if (!compared) continue;
    changed = remark_done(context, inst, "replaced a remainder by comparisons");
    ir_replace(inst, compared);
  }
  return changed;
}
