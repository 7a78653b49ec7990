// Follows the running value through the loop. Wherever paths meet, it must arrive on all of them.
#include "analysis/carried.h"

// ---- Remainders.

// Whether the condition is `value < bound`, or with `holds` false its opposite. Gives the bound.
static Inst *bound_in(Module *module, const Inst *condition, bool holds, Inst **value) {
  if (condition->op != OP_LT && condition->op != OP_LE) return nullptr;
  Inst *other = ir_operand(condition, holds);
  *value = ir_operand(condition, !holds);
  if ((condition->op == OP_LT) == holds) return other;
  return is_constant(other) && other->integer < INT32_MAX
             ? ir_integer_constant(module, &ir_int, other->integer + 1)
             : nullptr;
}

// Terms of other values could cancel in the sum, and hide that `m - b` wraps.
static bool is_one_term(const Inst *value) {
  return value->op != OP_ADD && value->op != OP_SUB && value->op != OP_MUL && value->op != OP_SHL;
}

// `a < m - b` is how careful programs spell `a + b < m`. Gives m.
static Inst *modulus_of_gap(const Inst *sum, const Inst *a, Inst *gap) {
  if (sum->op != OP_ADD || gap->op != OP_SUB) return nullptr;
  Inst *b = ir_operand(gap, 1);
  uint32_t side = ir_operand(sum, 0) == b;
  bool is_plain = is_one_term(a) && is_one_term(b);
  return is_plain && ir_operand(sum, side) == a && ir_operand(sum, !side) == b ? ir_operand(gap, 0)
                                                                               : nullptr;
}

bool match_remainder(Module *module, const Inst *value, Remainder *found) {
  if (value->type != &ir_int) return false;
  if (value->op == OP_REM || value->op == OP_UREM) {
    *found = (Remainder){ir_operand(value, 0), ir_operand(value, 1), false};
    return true;
  }
  for (uint32_t arm = 1; arm <= 2 && value->op == OP_SELECT; arm++) {
    Inst *dividend = ir_operand(value, arm), *tested;
    Inst *modulus = bound_in(module, ir_operand(value, 0), arm == 1, &tested);
    if (modulus && tested != dividend) modulus = modulus_of_gap(dividend, tested, modulus);
    if (!modulus) continue;
    Polynomial whole = polynomial_of(dividend), step = polynomial_of(modulus);
    Polynomial lowered = polynomial_of(ir_operand(value, 3 - arm));
    Polynomial restored = polynomial_add(&lowered, &step, 1);
    *found = (Remainder){dividend, modulus, true};
    if (polynomials_are_equal(&whole, &restored)) return true;
  }
  return false;
}

// ---- The chain.

typedef struct {
  Context *context;
  const Inst *loop;
  Inst *param;
  Map is_running; // the value so far
  Map is_other;   // params and results that something else has reached
  Map is_partial; // of a modular sum: what is worked out on the way to a remainder
  Carried carried;
} Chain;

static bool flow_on(Chain *chain, const Inst *inst, InstList receivers) {
  bool leaves = chain->loop && is_jump(inst) && inst->target != chain->loop &&
                !is_inside(inst->target, chain->loop);
  for (uint32_t i = 0; i < receivers.count; i++) {
    bool runs = map_get(&chain->is_running, passed_value(inst, i));
    if ((runs && leaves) || map_get(&chain->is_partial, passed_value(inst, i)) ||
        map_get(runs ? &chain->is_other : &chain->is_running, receivers.items[i]))
      return false;
    map_put(runs ? &chain->is_running : &chain->is_other, receivers.items[i], inst);
  }
  return true;
}

static bool extends_reduction(Chain *chain, const Inst *inst) {
  if (inst->operand_count != 2) return false;
  bool is_left = map_get(&chain->is_running, ir_operand(inst, 0));
  Opcode op = inst->op == OP_SUB && is_left ? OP_ADD : inst->op;
  if ((opcode_info[op].traits & (IS_COMMUTATIVE | IS_COMPARISON)) != IS_COMMUTATIVE ||
      (is_left && map_get(&chain->is_running, ir_operand(inst, 1))) ||
      (chain->carried.combine && chain->carried.combine != op))
    return false;
  chain->carried.combine = op;
  map_put(&chain->is_running, inst, inst);
  return true;
}

static bool extends_modular_sum(Chain *chain, Inst *inst) {
  Remainder own, first;
  InstList *remainders = &chain->carried.remainders;
  if (!match_remainder(chain->context->module, inst, &own)) {
    map_put(&chain->is_partial, inst, inst);
    return is_speculatable(inst);
  }
  VECTOR_PUSH(chain->context->scratch, *remainders, inst);
  match_remainder(chain->context->module, remainders->items[0], &first);
  map_put(&chain->is_running, inst, inst);
  Polynomial dividend = polynomial_within(own.dividend, chain->loop), slope, term;
  polynomial_split(&dividend, chain->param, &slope, &term);
  return polynomial_equals(&slope, 1) && !polynomial_has_factor_in(&term, &chain->is_running) &&
         !polynomial_has_factor_in(&term, &chain->is_partial) && own.modulus == first.modulus &&
         !is_inside(own.modulus, chain->loop) && enclosing_loop(inst) == chain->loop;
}

static bool is_touched(const Chain *chain, const Inst *value) {
  return map_get(&chain->is_running, value) || map_get(&chain->is_partial, value);
}

static bool follows_chain(Chain *chain, Inst *inst) {
  for (uint32_t i = 0; i < head_count(inst); i++)
    if (is_touched(chain, ir_operand(inst, i))) return false;
  if (is_jump(inst) || ir_is_loop(inst))
    return flow_on(chain, inst, receivers_of(inst)) &&
           (inst->op != OP_FOR || flow_on(chain, inst, inst->construct->results));
  if (!has_operand_in(&chain->is_running, inst) && !has_operand_in(&chain->is_partial, inst))
    return true;
  if (inst->op == OP_SELECT && !is_touched(chain, ir_operand(inst, 0))) {
    map_put(&chain->is_running, inst, inst);
    return map_get(&chain->is_running, ir_operand(inst, 1)) &&
           map_get(&chain->is_running, ir_operand(inst, 2));
  }
  return chain->carried.kind == CARRIES_REDUCTION ? extends_reduction(chain, inst)
                                                  : extends_modular_sum(chain, inst);
}

Carried classify_carried(Context *context, const Inst *loop, uint32_t place) {
  Inst *param = carried_param(loop, place);
  bool is_candidate = (param->type == &ir_int || param->type == &ir_long) &&
                      carried_count(loop) <= MOST_CARRIED_VALUES;
  for (CarriedKind kind = CARRIES_REDUCTION; is_candidate && kind <= CARRIES_MODULAR_SUM; kind++) {
    Map empty = new_map(context);
    Chain chain = {context, loop, param, empty, empty, empty, {.kind = kind}};
    for (uint32_t i = 0; i < carried_count(loop); i++)
      map_put(i == place ? &chain.is_running : &chain.is_other, carried_param(loop, i), loop);
    Inst *inst = ir_body(loop)->first;
    while (inst && follows_chain(&chain, inst)) inst = ir_next_nested(inst, ir_body(loop));
    if (!inst && (chain.carried.combine || chain.carried.remainders.count)) return chain.carried;
  }
  return (Carried){.kind = CARRIES_RECURRENCE};
}

// Whatever is loaded is the value so far, and nothing else may be stored.
Opcode classify_global(Context *context, const Inst *global, Function *const *functions,
                       uint32_t count) {
  Map empty = new_map(context);
  Chain chain = {context, nullptr, nullptr, empty, empty, empty, {.kind = CARRIES_REDUCTION}};
  for (uint32_t i = 0; i < count; i++) {
    EACH_NESTED_INST (inst, &functions[i]->body) {
      if (!inst->operand_count || ir_operand(inst, 0) != global) {
        if (!follows_chain(&chain, inst)) return 0;
      } else if (inst->op == OP_LOAD && inst->type == &ir_int) {
        map_put(&chain.is_running, inst, inst);
      } else if (inst->op != OP_STORE || !map_get(&chain.is_running, ir_operand(inst, 1))) {
        return 0;
      }
    }
  }
  return chain.carried.combine;
}

bool carries_only_reductions(Context *context, const Inst *loop) {
  for (uint32_t i = 0; i < carried_count(loop); i++)
    if (classify_carried(context, loop, i).kind != CARRIES_REDUCTION) return false;
  return true;
}

Inst *reduction_identity(Module *module, Opcode combine, const IrType *type) {
  int64_t highest = ir_lane_type(type) == &ir_long ? INT64_MAX : INT32_MAX;
  switch (combine) {
  case OP_MUL: return ir_integer_constant(module, type, 1);
  case OP_AND: return ir_integer_constant(module, type, -1);
  case OP_MIN: return ir_integer_constant(module, type, highest);
  case OP_MAX: return ir_integer_constant(module, type, ~highest);
  default: return ir_zero(module, type);
  }
}
