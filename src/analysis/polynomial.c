// Polynomials are short unsorted lists of terms, small enough to pass around by value.
#include "analysis/polynomial.h"

#include "ir/edit.h"

#include <math.h>

// How many instructions of one expression are taken apart.
enum { EXPANSION_BUDGET = 48 };

static int32_t wrapping_add(int32_t a, int32_t b) {
  return (int32_t)((uint32_t)a + (uint32_t)b);
}

static int32_t wrapping_multiply(int32_t a, int32_t b) {
  return (int32_t)((uint32_t)a * (uint32_t)b);
}

Polynomial polynomial_constant(int64_t value) {
  Polynomial p; // the terms are many bytes, and need no clearing
  p.constant = (int32_t)value;
  p.count = 0;
  p.is_too_big = false;
  return p;
}

Polynomial polynomial_factor(Inst *value) {
  Polynomial p = polynomial_constant(0);
  p.terms[p.count++] = (Term){1, 1, {value}};
  return p;
}

static bool have_same_factors(const Term *a, const Term *b) {
  if (a->degree != b->degree) return false;
  for (uint32_t i = 0; i < a->degree; i++)
    if (a->factors[i] != b->factors[i]) return false;
  return true;
}

static void add_term(Polynomial *p, Term term, int32_t scale) {
  term.coefficient = wrapping_multiply(term.coefficient, scale);
  if (!term.coefficient) return;
  if (!term.degree) {
    p->constant = wrapping_add(p->constant, term.coefficient);
    return;
  }
  for (Term *known = p->terms; known < p->terms + p->count; known++) {
    if (!have_same_factors(known, &term)) continue;
    known->coefficient = wrapping_add(known->coefficient, term.coefficient);
    if (!known->coefficient) *known = p->terms[--p->count];
    return;
  }
  if (p->count == MOST_TERMS)
    p->is_too_big = true;
  else
    p->terms[p->count++] = term;
}

static void accumulate(Polynomial *sum, const Polynomial *addend, int32_t scale) {
  sum->is_too_big |= addend->is_too_big;
  sum->constant = wrapping_add(sum->constant, wrapping_multiply(addend->constant, scale));
  for (uint32_t i = 0; i < addend->count; i++) add_term(sum, addend->terms[i], scale);
}

Polynomial polynomial_add(const Polynomial *a, const Polynomial *b, int32_t scale) {
  Polynomial sum = *a;
  accumulate(&sum, b, scale);
  return sum;
}

static Term multiply_terms(const Term *a, const Term *b) {
  Term product = {.coefficient = wrapping_multiply(a->coefficient, b->coefficient)};
  for (uint32_t i = 0, j = 0; i < a->degree || j < b->degree;) {
    bool takes_a = j == b->degree || (i < a->degree && a->factors[i]->id < b->factors[j]->id);
    product.factors[product.degree++] = takes_a ? a->factors[i++] : b->factors[j++];
  }
  return product;
}

Polynomial polynomial_multiply(const Polynomial *a, const Polynomial *b) {
  Polynomial product = polynomial_constant(0);
  product.is_too_big = a->is_too_big;
  accumulate(&product, b, a->constant);
  for (const Term *left = a->terms; left < a->terms + a->count; left++) {
    add_term(&product, *left, b->constant);
    for (const Term *right = b->terms; right < b->terms + b->count; right++) {
      if (left->degree + right->degree > HIGHEST_DEGREE)
        product.is_too_big = true;
      else
        add_term(&product, multiply_terms(left, right), 1);
    }
  }
  return product;
}

static Polynomial expand(Inst *value, const Inst *within, int *budget) {
  if (value->type != &ir_int) return polynomial_factor(value);
  if (is_constant(value)) return polynomial_constant(value->integer);
  bool is_scaling = value->op == OP_SHL && is_constant(ir_operand(value, 1));
  bool is_compound =
      value->op == OP_ADD || value->op == OP_SUB || value->op == OP_MUL || is_scaling;
  if (!is_compound || --*budget < 0 || (within && !is_inside(value, within)))
    return polynomial_factor(value);

  Polynomial left = expand(ir_operand(value, 0), within, budget);
  Polynomial right = is_scaling ? polynomial_constant(1LL << (ir_operand(value, 1)->integer & 31))
                                : expand(ir_operand(value, 1), within, budget);
  if (value->op == OP_MUL || is_scaling)
    left = polynomial_multiply(&left, &right);
  else
    accumulate(&left, &right, value->op == OP_ADD ? 1 : -1);
  return left.is_too_big ? polynomial_factor(value) : left;
}

Polynomial polynomial_within(Inst *value, const Inst *construct) {
  int budget = EXPANSION_BUDGET;
  return expand(ir_current(value), construct, &budget);
}

Polynomial polynomial_of(Inst *value) {
  return polynomial_within(value, nullptr);
}

bool polynomial_distance(const Polynomial *a, const Polynomial *b, int32_t *distance) {
  if (a->is_too_big || b->is_too_big || a->count != b->count) return false;
  for (const Term *left = a->terms; left < a->terms + a->count; left++) {
    const Term *right = b->terms;
    while (right < b->terms + b->count && !have_same_factors(left, right)) right++;
    if (right == b->terms + b->count || right->coefficient != left->coefficient) return false;
  }
  *distance = (int32_t)((uint32_t)a->constant - (uint32_t)b->constant);
  return true;
}

bool polynomials_are_equal(const Polynomial *a, const Polynomial *b) {
  int32_t distance;
  return polynomial_distance(a, b, &distance) && !distance;
}

void polynomial_split(const Polynomial *p, const Inst *factor, Polynomial *slope,
                      Polynomial *rest) {
  Polynomial with = polynomial_constant(0), without = polynomial_constant(p->constant);
  with.is_too_big = without.is_too_big = p->is_too_big;
  for (uint32_t i = 0; i < p->count; i++) {
    Term term = p->terms[i];
    uint32_t place = 0;
    while (place < term.degree && term.factors[place] != factor) place++;
    bool has_factor = place < term.degree;
    for (term.degree -= has_factor; place < term.degree; place++)
      term.factors[place] = term.factors[place + 1];
    add_term(has_factor ? &with : &without, term, 1);
  }
  *slope = with;
  *rest = without;
}

// The quotient of two terms, or one with a coefficient of 0. A constant is a term of degree 0.
static Term divide_terms(const Term *term, const Term *divisor) {
  Term quotient = {};
  uint32_t matched = 0;
  for (uint32_t i = 0; i < term->degree; i++) {
    if (matched < divisor->degree && term->factors[i] == divisor->factors[matched])
      matched++;
    else
      quotient.factors[quotient.degree++] = term->factors[i];
  }
  if (matched == divisor->degree)
    quotient.coefficient = (int32_t)llrint((double)term->coefficient / divisor->coefficient);
  return quotient;
}

bool polynomial_divide(const Polynomial *p, const Polynomial *divisor, Polynomial *quotient,
                       Polynomial *remainder) {
  Term leading = {.coefficient = divisor->constant};
  for (uint32_t i = 0; i < divisor->count; i++)
    if (divisor->terms[i].degree > leading.degree) leading = divisor->terms[i];
  if (!leading.coefficient) return false;

  Polynomial result = polynomial_constant(0);
  add_term(&result, divide_terms(&(Term){.coefficient = p->constant}, &leading), 1);
  for (uint32_t i = 0; i < p->count; i++)
    add_term(&result, divide_terms(&p->terms[i], &leading), 1);
  Polynomial taken = polynomial_multiply(&result, divisor);
  *remainder = polynomial_add(p, &taken, -1);
  *quotient = result;
  return !remainder->is_too_big;
}

bool polynomial_is_invariant(const Polynomial *p, const Inst *construct) {
  for (const Term *term = p->terms; term < p->terms + p->count; term++)
    for (uint32_t i = 0; i < term->degree; i++)
      if (is_inside(term->factors[i], construct)) return false;
  return !p->is_too_big;
}

bool polynomial_has_factor_in(const Polynomial *p, const Map *set) {
  for (const Term *term = p->terms; term < p->terms + p->count; term++)
    for (uint32_t i = 0; i < term->degree; i++)
      if (map_get(set, term->factors[i])) return true;
  return false;
}

static uint32_t depth_of_term(const Term *term) {
  uint32_t deepest = 0;
  for (uint32_t i = 0; i < term->degree; i++)
    if (nesting_depth(term->factors[i]) > deepest) deepest = nesting_depth(term->factors[i]);
  return deepest;
}

// Outer terms are added first, so that their sum can leave the inner loops.
Inst *build_polynomial(Builder *builder, const Polynomial *p) {
  Polynomial rest = *p;
  Inst *sum = build_int(builder, 0);
  while (rest.count) {
    Term *term = rest.terms;
    for (Term *other = rest.terms + 1; other < rest.terms + rest.count; other++)
      if (depth_of_term(other) < depth_of_term(term)) term = other;
    Inst *product = ir_current(term->factors[0]);
    for (uint32_t i = 1; i < term->degree; i++)
      product = build_binary(builder, OP_MUL, product, ir_current(term->factors[i]));
    product = build_with_constant(builder, OP_MUL, product, term->coefficient);
    sum = build_binary(builder, OP_ADD, sum, product);
    *term = rest.terms[--rest.count];
  }
  return build_with_constant(builder, OP_ADD, sum, p->constant);
}

Inst *root_of(Inst *pointer) {
  while (is_subscript(pointer) || (pointer->op == OP_BITCAST && !is_spare_array(pointer)))
    pointer = ir_operand(pointer, 0);
  return pointer;
}

int64_t scalar_count(const IrType *type) {
  return (int64_t)(type->size / ir_lane_type(ir_innermost_type(type))->size);
}

Address address_of(Inst *pointer) {
  Address address = {root_of(pointer), polynomial_constant(0)};
  for (; is_subscript(pointer); pointer = ir_operand(pointer, 0)) {
    Polynomial index = polynomial_of(ir_operand(pointer, 1));
    index.is_too_big |= ir_operand(pointer, 1)->type != &ir_int;
    accumulate(&address.offset, &index, (int32_t)scalar_count(pointer->type->element));
  }
  address.offset.is_too_big |= pointer != address.root;
  return address;
}

bool addresses_are_equal(const Address *a, const Address *b) {
  return a->root == b->root && polynomials_are_equal(&a->offset, &b->offset);
}

Inst *build_address(Builder *builder, Inst *root, Inst *offset) {
  return build_offset(builder, build_first_scalar(builder, root), offset);
}

bool is_initialised(const Inst *alloca) {
  const Inst *next = alloca->next;
  while (ir_has_trait(next, IS_PURE)) next = next->next;
  if (!ir_has_trait(next, WRITES_MEMORY) || root_of(ir_operand(next, 0)) != alloca) return false;
  const Inst *last = ir_operand(next, next->operand_count - 1);
  uint64_t size = alloca->variable->type->size;
  return next->op == OP_STORE ? last->type->size == size : is_integer(last, (int64_t)size);
}

bool is_fixed_element(const Address *address) {
  const Inst *root = address->root;
  return is_variable(root) && polynomial_is_constant(&address->offset) &&
         address->offset.constant >= 0 &&
         address->offset.constant < scalar_count(root->variable->type);
}
