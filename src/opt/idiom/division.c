// Division by a value that is not a constant, but stays fixed for a loop or for the whole run.
//
//   x / d   becomes   p = x * M;  (p >> s) + (p < 0),   with M and s worked out beforehand
//
// With l = ceil(log2 |d|), s is 31 + l and M is 2^s / |d| + 1 with the sign of d. M is below 2^32,
// so the product fits a long, and its error is too small to reach the next quotient. A divisor of
// zero is taken as 1 when M is worked out, which may be before the program would have divided.
//
// A global that main sets outside any loop gets two more globals, which hold its M and s.
#include "opt/formulas.h"
#include "opt/wrappers.h"

typedef struct {
  Inst *multiplier, *shift; // longs, or the addresses of globals that hold them
} Reciprocal;

typedef struct {
  InstList stores;
  bool changes_often;
  Reciprocal globals; // made when first needed
} GlobalDivisor;

typedef struct {
  PassContext *context;
  Map globals; // address -> GlobalDivisor
  InstList loops;
  bool changed;
} Divider;

static bool gives_quotient(const Inst *inst) {
  return inst->op == OP_DIV || inst->op == OP_UDIV;
}

static bool is_not_negative(Divider *divider, const Inst *inst, uint32_t position) {
  return range_is_not_negative(range_of_operand(get_ranges(divider->context), inst, position));
}

// ---- Reciprocals.

static Reciprocal build_reciprocal(Builder *builder, Inst *divisor, bool may_be_negative) {
  Inst *wide = build_convert(builder, OP_SEXT, divisor, &ir_long);
  Inst *size = build_with_constant(builder, OP_MAX, build_magnitude(builder, wide), 1);
  Inst *zeros =
      build_unary(builder, OP_LEADING_ZEROS, build_with_constant(builder, OP_SUB, size, 1));
  Inst *shift =
      build_with_constant(builder, OP_ADD, build_negated(builder, zeros), 3 * INT_BITS - 1);
  Inst *power =
      build_binary(builder, OP_SHL, ir_integer_constant(builder->module, &ir_long, 1), shift);
  Inst *multiplier =
      build_with_constant(builder, OP_ADD, build_binary(builder, OP_UDIV, power, size), 1);
  if (may_be_negative)
    multiplier = build_select(builder, build_with_constant(builder, OP_LT, divisor, 0),
                              build_negated(builder, multiplier), multiplier);
  return (Reciprocal){multiplier, shift};
}

static Inst *divide_by_reciprocal(Builder *builder, const Inst *inst, Reciprocal reciprocal,
                                  bool is_unsigned) {
  Inst *dividend = ir_operand(inst, 0);
  Inst *wide = build_convert(builder, is_unsigned ? OP_ZEXT : OP_SEXT, dividend, &ir_long);
  Inst *product = build_binary(builder, OP_MUL, wide, reciprocal.multiplier);
  Inst *quotient = build_binary(builder, is_unsigned ? OP_USHR : OP_SHR, product, reciprocal.shift);
  if (!is_unsigned)
    quotient = build_binary(builder, OP_ADD, quotient,
                            build_with_constant(builder, OP_USHR, product, 2 * INT_BITS - 1));
  quotient = build_narrowed(builder, quotient);
  if (gives_quotient(inst)) return quotient;
  return build_binary(builder, OP_SUB, dividend,
                      build_binary(builder, OP_MUL, quotient, ir_operand(inst, 1)));
}

// ---- Divisors that are fixed in a loop.

// The outermost loop in which the divisor is fixed, if that is likely to divide often enough. A
// lone `while` that can end at any time may be as short as `while (n % p == 0)`.
static Inst *find_fixing_loop(const Divider *divider, const Inst *inst) {
  InstList loops = divider->loops;
  uint32_t first = loops.count;
  while (first && !is_inside(ir_operand(inst, 1), loops.items[first - 1])) first--;
  if (first == loops.count) return NULL;
  Inst *loop = loops.items[first];
  if (first + 1 < loops.count) return loop;
  if (loop->op != OP_FOR)
    return !first && divider->context->function == divider->context->module->main ? loop : NULL;
  int64_t rounds = constant_trip_count(loop);
  return rounds < 0 || rounds >= FEWEST_DIVISIONS ? loop : NULL;
}

// ---- Divisors that are fixed for the rest of the run.

static bool is_int_global(const Inst *address) {
  return address->op == OP_GLOBAL && address->variable->type == &ir_int;
}

static void find_stores(Divider *divider, const Region *region, bool runs_often) {
  Arena *arena = divider->context->scratch;
  for (Inst *inst = region->first; inst; inst = inst->next) {
    EACH_REGION (inner, inst) find_stores(divider, inner, runs_often || ir_is_loop(inst));
    if (!ir_has_trait(inst, WRITES_MEMORY) || !is_int_global(ir_operand(inst, 0))) continue;
    GlobalDivisor *global = map_get(&divider->globals, ir_operand(inst, 0));
    if (!global)
      map_put(&divider->globals, ir_operand(inst, 0), global = ARENA_NEW(arena, GlobalDivisor));
    global->changes_often |= runs_often || inst->op != OP_STORE;
    VECTOR_PUSH(arena, global->stores, inst);
  }
}

static void store_reciprocal(Module *module, Inst *before, Reciprocal globals, Inst *divisor) {
  Builder builder = builder_before(module, before);
  Reciprocal reciprocal = build_reciprocal(&builder, divisor, true);
  build_store(&builder, globals.multiplier, reciprocal.multiplier);
  build_store(&builder, globals.shift, reciprocal.shift);
}

static Inst *new_companion(Module *module, const Variable *global, const char *suffix) {
  return ir_new_global(module, ir_name_after(module, global->name->text, suffix), &ir_long)
      ->address;
}

static bool load_reciprocal(Divider *divider, Inst *divisor, Reciprocal *reciprocal) {
  Module *module = divider->context->module;
  GlobalDivisor *global =
      divisor->op == OP_LOAD ? map_get(&divider->globals, ir_operand(divisor, 0)) : NULL;
  if (!global || global->changes_often) return false;
  if (!global->globals.multiplier) {
    const Variable *variable = ir_operand(divisor, 0)->variable;
    global->globals = (Reciprocal){new_companion(module, variable, "multiplier"),
                                   new_companion(module, variable, "shift")};
    VECTOR_EACH (Inst *, store, global->stores)
      store_reciprocal(module, *store, global->globals, ir_operand(*store, 1));
    store_reciprocal(module, module->main->body.first, global->globals,
                     initial_element(module, variable, 0));
  }
  Builder builder = builder_before(module, divisor);
  reciprocal->multiplier = build_load(&builder, global->globals.multiplier);
  reciprocal->shift = build_load(&builder, global->globals.shift);
  return true;
}

// ---- Vectors, which divide ints as doubles and truncate.

// The reciprocal is a little too large, so that rounding never leaves a quotient just short of a
// whole number. Times any int, the excess is still far below the 1 / d that would reach the next.
static const double RECIPROCAL_EXCESS = 0x1p-40;

static Inst *cheaper_vector_division(Divider *divider, Inst *inst) {
  const Inst *quotient = ir_operand(inst, 0);
  if (quotient->op != OP_FDIV || ir_lane_type(quotient->type) != &ir_double ||
      !divider->loops.count)
    return NULL;
  Inst *dividend = ir_operand(quotient, 0), *divisor = ir_operand(quotient, 1);
  if (dividend->op != OP_TO_FLOAT || divisor->op != OP_TO_FLOAT ||
      !lift_value(divisor, VECTOR_LAST(divider->loops)))
    return NULL;
  Module *module = divider->context->module;
  Builder outside = builder_before(module, VECTOR_LAST(divider->loops));
  Builder builder = builder_before(module, inst);
  Inst *one = ir_float_constant(module, quotient->type, 1 + RECIPROCAL_EXCESS);
  Inst *reciprocal = build_binary(&outside, OP_FDIV, one, divisor);
  return build_convert(&builder, OP_TO_INT, build_binary(&builder, OP_FMUL, dividend, reciprocal),
                       inst->type);
}

// ---- The walk.

static Inst *cheaper_division(Divider *divider, Inst *inst) {
  Module *module = divider->context->module;
  Inst *divisor = ir_operand(inst, 1);
  bool is_unsigned = is_not_negative(divider, inst, 0) && is_not_negative(divider, inst, 1);
  if (!is_unsigned && (inst->op == OP_UDIV || inst->op == OP_UREM)) return NULL;
  Inst *loop = find_fixing_loop(divider, inst);
  Reciprocal reciprocal;
  if (loop) {
    Builder outside = builder_before(module, loop);
    reciprocal = build_reciprocal(&outside, divisor, !is_not_negative(divider, inst, 1));
  } else if (divider->context->function == module->main ||
             !load_reciprocal(divider, divisor, &reciprocal)) {
    return NULL;
  }
  Builder builder = builder_before(module, inst);
  return divide_by_reciprocal(&builder, inst, reciprocal, is_unsigned);
}

static bool is_seldom_run(const Region *region) {
  return ir_is_cold(region->owner) && region == ir_body(region->owner);
}

static void divide_in(Divider *divider, Region *region, uint32_t depth) {
  EACH_INST (inst, region) {
    if (ir_is_loop(inst)) VECTOR_PUSH(divider->context->scratch, divider->loops, inst);
    if (depth < DEEPEST_NESTING && divider->loops.count <= HIGHEST_LOOP_NEST)
      EACH_REGION (inner, inst)
        if (!is_seldom_run(inner)) divide_in(divider, inner, depth + 1);
    divider->loops.count -= ir_is_loop(inst);
    bool divides =
        ir_has_trait(inst, MAY_TRAP) && inst->type == &ir_int && !is_constant(ir_operand(inst, 1));
    Inst *cheaper = divides                 ? cheaper_division(divider, inst)
                    : inst->op == OP_TO_INT ? cheaper_vector_division(divider, inst)
                                            : NULL;
    if (!cheaper) continue;
    divider->changed = remark_done(divider->context, inst,
                                   "replaced a division by a fixed value with a multiplication");
    ir_replace(inst, cheaper);
  }
}

bool replace_divisions(PassContext *context) {
  Divider divider = {.context = context, .globals = {.arena = context->scratch}};
  const Function *main = context->module->main;
  bool main_runs_once = !call_node(get_call_graph(context), main)->own_calls.count;
  VECTOR_EACH (Function *, function, context->module->functions)
    find_stores(&divider, &(*function)->body, *function != main || !main_runs_once);
  VECTOR_EACH (Function *, function, context->module->functions) {
    context->function = *function;
    divide_in(&divider, &(*function)->body, 0);
  }
  context->function = NULL;
  return divider.changed;
}
