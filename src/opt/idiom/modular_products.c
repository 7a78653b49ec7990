// Modular products: without a wider type, programs multiply modulo m by doubling and halving.
//
//   while (b) { if (b % 2) r = (r + a) % m; a = (a + a) % m; b = b / 2; }
//   becomes   r = (r + a * b) % m      in 64 bits, where a and r are below m and none is negative
//
// The same goes for a recursive function, which has no r. The claim is proved by induction on b:
// one round or call is interpreted for a few small b, and for b = 2h and b = 2h + 1, trusting the
// claim for any smaller b. Sums are followed modulo m, with a bound that shows they do not wrap.
#include "analysis/carried.h"
#include "opt/formulas.h"
#include "opt/interpreter.h"
#include "opt/wrappers.h"

// The symbolic cases have h >= LOWEST_HALF, and those below are numbers.
enum { LOWEST_HALF = 2, MOST_PARAMS = 4, MOST_MULTIPLES = 16, NO_PARAM = MOST_PARAMS };

// Exactly `halves * h + rest`; or else congruent to `a * (halves * h + rest) + sums * r`, and
// between 0 and `multiples * (m - 1)`.
typedef struct {
  bool is_exact;
  int64_t halves, rest, sums, multiples;
} Form;

typedef struct {
  Context *context;
  const Function *function;
  Inst *loop; // null if the claim is about the function
  const Region *body;
  InstList params;
  uint32_t a, b, r; // places among the params
  Inst *modulus;
  Form current_b;
  int64_t most_multiples;
} Claim;

// ---- The domain.

static Value symbolic(Claim *claim, Form form) {
  if (form.is_exact && !form.halves) return known_number(form.rest);
  if (form.multiples > MOST_MULTIPLES || form.rest > INT16_MAX || form.halves > INT16_MAX ||
      form.sums > INT16_MAX)
    return UNKNOWN_VALUE;
  if (form.multiples > claim->most_multiples) claim->most_multiples = form.multiples;
  Form *kept = ARENA_NEW(claim->context->scratch, Form);
  *kept = form;
  return (Value){VALUE_SYMBOLIC, 0, kept};
}

static bool as_exact(Value value, Form *form) {
  *form = value.kind == VALUE_SYMBOLIC ? *(const Form *)value.symbol
                                       : (Form){.is_exact = true, .rest = value.number};
  return value.kind == VALUE_NUMBER || (value.kind == VALUE_SYMBOLIC && form->is_exact);
}

static bool as_residue(Value value, Form *form) {
  *form = value.kind == VALUE_SYMBOLIC ? *(const Form *)value.symbol : (Form){};
  return value.kind == VALUE_SYMBOLIC ? !form->is_exact
                                      : value.kind == VALUE_NUMBER && !value.number;
}

static bool as_reduced(Value value, Form *form) {
  return as_residue(value, form) && form->multiples <= 1;
}

static Form add_scaled(Form a, Form b, int64_t scale) {
  return (Form){false, a.halves + scale * b.halves, a.rest + scale * b.rest,
                a.sums + scale * b.sums, a.multiples + scale * b.multiples};
}

static Value apply_to_exact(Claim *claim, Opcode op, Form form, int64_t constant) {
  int64_t lowest = form.halves * LOWEST_HALF + form.rest;
  bool is_split = form.halves == 2 && form.rest >= 0;
  if (op == OP_DIV && constant == 2 && is_split)
    return symbolic(claim, (Form){.is_exact = true, .halves = 1});
  if (((op == OP_REM && constant == 2) || (op == OP_AND && constant == 1)) && is_split)
    return known_number(form.rest);
  if (op == OP_ADD && constant <= 0 && lowest + constant >= 0)
    return symbolic(claim, (Form){true, form.halves, form.rest + constant, 0, 0});
  if ((op == OP_EQ || op == OP_NE) && constant < lowest) return known_number(op == OP_NE);
  return op == OP_LT && constant <= lowest ? known_number(false) : UNKNOWN_VALUE;
}

static Value apply_arithmetic(Claim *claim, Opcode op, Value left, Value right) {
  Form a, b;
  if (right.kind == VALUE_NUMBER && as_exact(left, &a))
    return apply_to_exact(claim, op, a, right.number);
  if (op == OP_LT && left.kind == VALUE_NUMBER && as_exact(right, &b))
    return left.number < b.halves * LOWEST_HALF + b.rest ? known_number(true) : UNKNOWN_VALUE;
  if (op == OP_ADD && as_residue(left, &a) && as_residue(right, &b))
    return symbolic(claim, add_scaled(a, b, 1));
  Value factor = left.kind == VALUE_NUMBER ? left : right;
  if (op == OP_MUL && factor.kind == VALUE_NUMBER && factor.number >= 0 &&
      as_residue(left.kind == VALUE_NUMBER ? right : left, &a))
    return symbolic(claim, add_scaled((Form){}, a, factor.number));
  return UNKNOWN_VALUE;
}

// What the claim says of the call or `repeat`, which must have a smaller b.
static Value trust_claim(Interpreter *interpreter, const Inst *inst) {
  Claim *claim = interpreter->state;
  Form a, b, r = {}, now = claim->current_b;
  if (!as_reduced(operand_value(interpreter, inst, claim->a), &a) || a.halves || a.sums ||
      !as_exact(operand_value(interpreter, inst, claim->b), &b) ||
      (claim->loop && !as_reduced(operand_value(interpreter, inst, claim->r), &r)))
    return get_stuck(interpreter);
  int64_t lowest = b.halves * LOWEST_HALF + b.rest;
  bool keeps_modulus = claim->modulus->op != OP_PARAM || claim->modulus->owner || claim->loop ||
                       ir_operand(inst, claim->modulus->position) == claim->modulus;
  if (!keeps_modulus || lowest < 0 || b.halves > now.halves ||
      lowest >= now.halves * LOWEST_HALF + now.rest)
    return get_stuck(interpreter);
  return symbolic(claim,
                  (Form){false, r.halves + a.rest * b.halves, r.rest + a.rest * b.rest, r.sums, 1});
}

static bool is_global_load(const Inst *value) {
  return value->op == OP_LOAD && ir_operand(value, 0)->op == OP_GLOBAL;
}

static bool is_modulus(const Claim *claim, const Inst *value) {
  return value == claim->modulus ||
         (!claim->loop && is_global_load(value) && is_global_load(claim->modulus) &&
          ir_operand(value, 0) == ir_operand(claim->modulus, 0));
}

static Value modular_domain(Interpreter *interpreter, const Inst *inst) {
  Claim *claim = interpreter->state;
  if (inst->op == OP_CALL && inst->callee == claim->function && !claim->loop)
    return trust_claim(interpreter, inst);
  if (!ir_has_trait(inst, IS_PURE) && inst->op != OP_LOAD) return get_stuck(interpreter);

  Remainder remainder;
  Form form;
  if (match_remainder(interpreter->module, inst, &remainder) &&
      is_modulus(claim, remainder.modulus) &&
      as_residue(value_of(interpreter, remainder.dividend), &form) &&
      (!remainder.is_subtraction || form.multiples <= 2)) {
    form.multiples = 1;
    return symbolic(claim, form);
  }
  if (!opcode_info[inst->op].arithmetic || ir_operand(inst, 0)->type != &ir_int)
    return UNKNOWN_VALUE;
  return apply_arithmetic(claim, inst->op, operand_value(interpreter, inst, 0),
                          operand_value(interpreter, inst, 1));
}

// ---- Legality.

static bool holds_for(Claim *claim, int64_t halves, int64_t rest) {
  Context *context = claim->context;
  Interpreter interpreter = new_interpreter(context->module, context->scratch, modular_domain,
                                            claim, MODULAR_PRODUCT_SIZE);
  Inst **params = claim->params.items;
  claim->current_b = (Form){true, halves, rest, 0, 0};
  bind_value(&interpreter, params[claim->a], symbolic(claim, (Form){.rest = 1, .multiples = 1}));
  bind_value(&interpreter, params[claim->b], symbolic(claim, claim->current_b));
  if (claim->loop)
    bind_value(&interpreter, params[claim->r], symbolic(claim, (Form){.sums = 1, .multiples = 1}));

  const Inst *end = run_region(&interpreter, claim->body);
  if (!end || (claim->loop && end->target != claim->loop)) return false;
  Value result =
      end->op == OP_REPEAT ? trust_claim(&interpreter, end) : operand_value(&interpreter, end, 0);
  Form form;
  return as_reduced(result, &form) && form.halves == halves && form.rest == rest &&
         form.sums == (claim->loop != nullptr);
}

static bool holds(Claim *claim) {
  if (claim->a == claim->b || claim->r == claim->a || claim->r == claim->b) return false;
  claim->most_multiples = 1;
  for (int64_t b = 0; b < 2 * (int64_t)LOWEST_HALF; b++)
    if (!holds_for(claim, 0, b)) return false;
  return holds_for(claim, 2, 0) && holds_for(claim, 2, 1);
}

// The first modulus other than the 2 that takes b apart, if it is the same throughout.
static Inst *find_modulus(const Claim *claim) {
  Remainder remainder;
  if (region_size(claim->body, MODULAR_PRODUCT_SIZE) > MODULAR_PRODUCT_SIZE) return nullptr;
  EACH_NESTED_INST (inst, claim->body) {
    if (!match_remainder(claim->context->module, inst, &remainder) ||
        is_integer(remainder.modulus, 2))
      continue;
    Inst *modulus = remainder.modulus;
    bool is_fixed = claim->loop ? !is_inside(modulus, claim->loop)
                                : is_constant(modulus) || is_global_load(modulus) ||
                                      (modulus->op == OP_PARAM && !modulus->owner);
    return is_fixed ? modulus : nullptr;
  }
  return nullptr;
}

// Tries each way to cast the params as a, b and r.
static bool is_legal(Claim *claim) {
  uint32_t count = claim->params.count;
  if (count > MOST_PARAMS) return false;
  VECTOR_EACH (Inst *, param, claim->params)
    if ((*param)->op != OP_PARAM || (*param)->type != &ir_int) return false;
  claim->modulus = find_modulus(claim);
  if (!claim->modulus) return false;
  for (claim->a = 0; claim->a < count; claim->a++) {
    for (claim->b = 0; claim->b < count; claim->b++) {
      for (uint32_t r = 0; r < (claim->loop ? count : 1); r++) {
        claim->r = claim->loop ? r : NO_PARAM;
        if (holds(claim)) return true;
      }
    }
  }
  return false;
}

// ---- The rewrite.

// Builds `if (out of range) ... else product`, and gives the product.
static Branch build_shortcut(const Claim *claim, Builder *builder, Inst *const *values,
                             Inst *modulus, Inst **product) {
  Inst *a = values[claim->a], *b = values[claim->b];
  Inst *r = claim->loop ? values[claim->r] : build_int(builder, 0);
  Inst *highest = build_with_constant(builder, OP_SUB, modulus, 1);
  Inst *applies = build_with_constant(builder, OP_ULT, highest, INT32_MAX / claim->most_multiples);
  applies = build_and(builder, applies, build_binary(builder, OP_ULT, a, modulus));
  applies = build_and(builder, applies, build_binary(builder, OP_ULT, r, modulus));
  applies = build_and(builder, applies, build_with_constant(builder, OP_GE, b, 0));
  Branch branch = build_branch(builder, build_not(builder, applies));
  branch.inst->flags |= IS_COLD;
  *product = build_modular_product(&branch.otherwise, r, a, b, modulus);
  return branch;
}

static void rewrite_loop(const Claim *claim) {
  Inst *loop = claim->loop, *product;
  Builder builder = builder_before(claim->context->module, loop);
  Branch branch = build_shortcut(claim, &builder, passed_values(claim->context, loop),
                                 claim->modulus, &product);
  move_into_arm(&branch, true, loop, &product);
  loop->flags |= IS_COLD;
}

// The recursion moves to a copy, so that the function can be inlined.
static void rewrite_function(const Claim *claim, Function *function) {
  Function *stepwise = add_variant(claim->context, function, "stepwise");
  Inst *modulus = claim->modulus, *product;
  Builder builder = empty_body(claim->context->module, function);
  if (is_global_load(modulus)) modulus = build_load(&builder, ir_operand(modulus, 0));
  Branch branch = build_shortcut(claim, &builder, function->params.items, modulus, &product);
  Inst *call = build_call(&branch.then, stepwise, function->params.items, function->params.count);
  function->body.last->operands[0] = join_branch(&branch, call, product);
}

static const char DONE[] = "replaced doubling and halving by one multiplication in 64 bits";

static bool shorten_loop(Context *context, Inst *loop) {
  Claim claim = {.context = context, .loop = loop, .body = ir_body(loop)};
  claim.params = loop->construct->params;
  if (loop->op != OP_LOOP || ir_is_cold(loop) || loop->construct->results.count != 1 ||
      result_of(loop, 0)->type != &ir_int || !is_legal(&claim) || may_jump_out(loop))
    return false;
  rewrite_loop(&claim);
  return remark_done(context, loop, DONE);
}

bool shorten_products(Context *context, Function *function) {
  bool changed = false;
  LoopList loops = get_loops(context, function);
  VECTOR_EACH (ListedLoop, listed, loops) changed |= shorten_loop(context, listed->loop);

  Claim claim = {.context = context, .function = function, .body = &function->body};
  claim.params = function->params;
  InstList own_calls = call_node(get_call_graph(context), function)->own_calls;
  if (!own_calls.count || function->result_type != &ir_int || !is_legal(&claim)) return changed;
  remark_done(context, own_calls.items[0], DONE);
  rewrite_function(&claim, function);
  return true;
}
