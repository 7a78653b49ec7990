// Closed forms: a counted loop that only computes is replaced by formulas for its results.
//
//   s = s + i * i              becomes   a sum of binomial coefficients of the trip count
//   x = x * 4,  x = x / 10     become    one shift, and one division
//   x = (x + c) % m            becomes   (x + n * c) % m, in 64 bits
//   a, b = b, (a + b) % m      becomes   a matrix raised to the n-th power by squaring
//
// Wrapping is arithmetic modulo 2^32, so it does these no harm. `% m` is arithmetic modulo m only
// while nothing is negative or wraps: that is tested at run time, with the loop as the fallback.
#include "analysis/carried.h"
#include "opt/formulas.h"
#include "opt/pass.h"

// The state of a recurrence is the carried values, the index and the constant 1.
enum { MOST_CARRIED = 12, INDEX = MOST_CARRIED, ONE, STATE_SIZE, NO_DEGREE = 100 };

typedef enum { BY_RECURRENCE, BY_DIFFERENCES, BY_SHIFT, BY_DIVISION } Method;

typedef struct {
  Method method;
  Polynomial next;
  int64_t factor;  // for a shift or a division
  uint32_t degree; // as a polynomial in the number of rounds; 0 until it is known
} Solution;

typedef struct {
  Module *module;
  Inst *loop;
  Solution *carried;

  // One recurrence: a carried value and all that it depends on.
  bool is_member[STATE_SIZE];
  uint32_t members[STATE_SIZE], member_count;
  Inst *modulus; // null for 2^32
  int remainders_left;
} Solver;

typedef VECTOR(Solver) Recurrences;

// The place of a factor in the state, or -1.
static int place_of(const Solver *solver, const Inst *factor) {
  if (factor->op != OP_PARAM || factor->owner != solver->loop) return -1;
  return factor->position ? (int)factor->position - 1 : INDEX;
}

// ---- Legality: polynomials.

static uint32_t degree_of_carried(Solver *solver, uint32_t place);

static uint32_t degree_of(Solver *solver, const Polynomial *p) {
  uint32_t highest = p->is_too_big ? NO_DEGREE : 0;
  for (const Term *term = p->terms; term < p->terms + p->count; term++) {
    uint32_t degree = 0;
    for (uint32_t i = 0; i < term->degree; i++) {
      int place = place_of(solver, term->factors[i]);
      if (place >= 0)
        degree += place == INDEX ? 1 : degree_of_carried(solver, (uint32_t)place);
      else if (is_inside(term->factors[i], solver->loop))
        degree = NO_DEGREE;
    }
    if (degree > highest) highest = degree;
  }
  return highest < NO_DEGREE ? highest : NO_DEGREE;
}

static uint32_t degree_of_carried(Solver *solver, uint32_t place) {
  Solution *carried = &solver->carried[place];
  if (carried->degree) return carried->degree;
  carried->degree = NO_DEGREE; // if it is met again, it feeds its own increment
  Polynomial self = polynomial_factor(carried_param(solver->loop, place));
  Polynomial increment = polynomial_add(&carried->next, &self, -1);
  return carried->degree = degree_of(solver, &increment) + 1;
}

static Method choose_method(Solver *solver, uint32_t place) {
  Solution *carried = &solver->carried[place];
  Inst *param = carried_param(solver->loop, place), *dividend;
  if (degree_of_carried(solver, place) <= HIGHEST_SUM_DEGREE) return BY_DIFFERENCES;
  if (match_with_constant(carried_next(solver->loop, place), OP_DIV, &dividend, &carried->factor) &&
      dividend == param && carried->factor > 1)
    return BY_DIVISION;
  Polynomial slope, rest;
  polynomial_split(&carried->next, param, &slope, &rest);
  carried->factor = slope.constant;
  return polynomial_is_constant(&slope) && is_power_of_two(slope.constant) &&
                 polynomial_equals(&rest, 0)
             ? BY_SHIFT
             : BY_RECURRENCE;
}

// ---- Legality: linear recurrences.

static bool add_member(Solver *solver, uint32_t place);
static bool is_linear(Solver *solver, const Polynomial *p);

static bool is_linear_factor(Solver *solver, const Inst *factor) {
  int place = place_of(solver, factor);
  if (place >= 0) return add_member(solver, (uint32_t)place);
  Remainder remainder;
  if (!match_remainder(solver->module, factor, &remainder) || --solver->remainders_left < 0 ||
      is_inside(remainder.modulus, solver->loop) ||
      (solver->modulus && solver->modulus != remainder.modulus))
    return false;
  solver->modulus = remainder.modulus;
  Polynomial dividend = polynomial_within(remainder.dividend, solver->loop);
  for (uint32_t i = 0; i < dividend.count; i++)
    if (dividend.terms[i].coefficient < 0) return false; // the run-time test would always fail
  return dividend.constant >= 0 && is_linear(solver, &dividend);
}

static bool is_linear(Solver *solver, const Polynomial *p) {
  if (p->constant) add_member(solver, ONE);
  for (const Term *term = p->terms; term < p->terms + p->count; term++) {
    uint32_t varying = 0;
    for (uint32_t i = 0; i < term->degree; i++)
      if (is_inside(term->factors[i], solver->loop) &&
          (varying++ || !is_linear_factor(solver, term->factors[i])))
        return false;
    if (!varying) add_member(solver, ONE);
  }
  return true;
}

static bool add_member(Solver *solver, uint32_t place) {
  if (solver->is_member[place]) return true;
  solver->is_member[place] = true;
  solver->members[solver->member_count++] = place;
  return place >= INDEX ? add_member(solver, ONE) : is_linear(solver, &solver->carried[place].next);
}

// Whether, after a few rounds, the carried value is a remainder or a copy of one.
static bool ends_up_reduced(const Solver *solver, uint32_t place) {
  for (int copies = 0; copies < MOST_CARRIED; copies++) {
    const Inst *next = carried_next(solver->loop, place);
    int copied = place_of(solver, next);
    Remainder remainder;
    if (copied < 0 || copied == INDEX)
      return is_inside(next, solver->loop) && match_remainder(solver->module, next, &remainder);
    place = (uint32_t)copied;
  }
  return false;
}

static const char *find_recurrence(Solver *solver, uint32_t place) {
  if (!add_member(solver, place))
    return "no closed form: a carried value is not linear in the others";
  for (uint32_t i = 0; i < carried_count(solver->loop) && solver->modulus; i++)
    if (solver->is_member[i] && !ends_up_reduced(solver, i))
      return "no closed form: only some of its carried values are remainders";
  return solver->member_count > LARGEST_MATRIX ? "no closed form: its matrix would be too big"
                                               : nullptr;
}

static bool is_in_some(const Recurrences *recurrences, uint32_t place) {
  VECTOR_EACH (Solver, recurrence, *recurrences)
    if (recurrence->is_member[place]) return true;
  return false;
}

static const char *find_obstacle(Arena *arena, Solver *solver, Recurrences *recurrences) {
  const Inst *loop = solver->loop;
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    if (carried_param(loop, i)->op != OP_PARAM || carried_param(loop, i)->type != &ir_int)
      return "no closed form: it carries a value that is not an int";
    solver->carried[i].next = polynomial_within(carried_next(loop, i), loop);
  }
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    solver->carried[i].method = choose_method(solver, i);
    if (solver->carried[i].method != BY_RECURRENCE || is_in_some(recurrences, i)) continue;
    VECTOR_PUSH(arena, *recurrences, *solver);
    const char *obstacle = find_recurrence(&VECTOR_LAST(*recurrences), i);
    if (obstacle) return obstacle;
  }
  return nullptr;
}

// ---- Cost.

// Whether the recurrence is `x = (x + c) % m` alone. If so, gives c.
static bool is_modular_walk(const Solver *solver, Polynomial *step) {
  Remainder remainder;
  if (!solver->modulus || solver->member_count != 2 || !solver->is_member[ONE] ||
      !match_remainder(solver->module, carried_next(solver->loop, solver->members[0]), &remainder))
    return false;
  Polynomial dividend = polynomial_within(remainder.dividend, solver->loop), slope;
  polynomial_split(&dividend, carried_param(solver->loop, solver->members[0]), &slope, step);
  return polynomial_equals(&slope, 1) && polynomial_is_invariant(step, solver->loop);
}

static uint32_t fewest_rounds_worth_it(const Recurrences *recurrences) {
  uint32_t rounds = 0;
  VECTOR_EACH (Solver, recurrence, *recurrences) {
    Polynomial step;
    uint32_t size = recurrence->member_count;
    rounds +=
        is_modular_walk(recurrence, &step) ? FEWEST_WALK_ROUNDS : SQUARING_ROUNDS * size * size;
  }
  return rounds;
}

// ---- The rewrite: the test that a recurrence is one modulo m.

typedef struct {
  const Solver *solver;
  Builder *builder;
  Inst *highest; // of the members, a long
  Inst *excess;  // the `or` of longs that must all fit an int
} Bounder;

static Inst *must_fit(Bounder *bounder, Inst *wide) {
  bounder->excess = build_binary(bounder->builder, OP_OR, bounder->excess, wide);
  return wide;
}

// The int as a long. It must not be negative.
static Inst *natural(Bounder *bounder, Inst *value) {
  return must_fit(bounder, build_unsigned_long(bounder->builder, value));
}

static Inst *bound_polynomial(Bounder *bounder, const Polynomial *p);

static Inst *bound_factor(Bounder *bounder, const Inst *factor) {
  const Solver *solver = bounder->solver;
  Builder *builder = bounder->builder;
  if (factor == for_index(solver->loop)) {
    natural(bounder, for_first(solver->loop));
    return natural(bounder, for_limit(solver->loop));
  }
  Remainder remainder;
  if (!match_remainder(solver->module, factor, &remainder)) return bounder->highest;
  Polynomial dividend = polynomial_within(remainder.dividend, solver->loop);
  Inst *bound = bound_polynomial(bounder, &dividend);
  Inst *modulus = build_unsigned_long(builder, solver->modulus);
  Inst *highest = build_with_constant(builder, OP_SUB, modulus, 1);
  if (remainder.is_subtraction) {
    Inst *slack =
        build_binary(builder, OP_SUB, build_binary(builder, OP_ADD, highest, modulus), bound);
    must_fit(bounder, build_with_constant(builder, OP_MIN, slack, 0));
  }
  return highest;
}

static Inst *bound_polynomial(Bounder *bounder, const Polynomial *p) {
  Builder *builder = bounder->builder;
  Inst *sum = natural(bounder, build_int(builder, p->constant));
  for (const Term *term = p->terms; term < p->terms + p->count; term++) {
    Inst *coefficient = build_int(builder, term->coefficient);
    Inst *varying = build_unsigned_long(builder, build_int(builder, 1));
    for (uint32_t i = 0; i < term->degree; i++) {
      if (is_inside(term->factors[i], bounder->solver->loop))
        varying = bound_factor(bounder, term->factors[i]);
      else
        coefficient = build_binary(builder, OP_MUL, coefficient, term->factors[i]);
    }
    Inst *product = build_binary(builder, OP_MUL, natural(bounder, coefficient), varying);
    sum = must_fit(bounder, build_binary(builder, OP_ADD, sum, product));
  }
  return sum;
}

// Whether no dividend is ever negative or wraps.
static Inst *build_modular_test(const Solver *solver, Builder *builder) {
  Bounder bounder = {solver, builder, nullptr, ir_zero(solver->module, &ir_long)};
  Inst *top = must_fit(&bounder,
                       build_with_constant(builder, OP_SUB, natural(&bounder, solver->modulus), 1));
  bounder.highest = build_with_constant(builder, OP_MAX, top, 1);
  for (uint32_t i = 0; i < carried_count(solver->loop); i++)
    if (solver->is_member[i])
      bounder.highest = build_binary(builder, OP_MAX, bounder.highest,
                                     natural(&bounder, carried_start(solver->loop, i)));
  for (uint32_t i = 0; i < carried_count(solver->loop); i++)
    if (solver->is_member[i]) bound_polynomial(&bounder, &solver->carried[i].next);
  return build_with_constant(builder, OP_ULT, bounder.excess, (int64_t)INT32_MAX + 1);
}

// ---- The rewrite: formulas.

typedef struct {
  Inst *at[STATE_SIZE];
} State;

static Inst *build_in_state(const Solver *solver, Builder *builder, Polynomial p,
                            const State *state) {
  for (Term *term = p.terms; term < p.terms + p.count; term++) {
    for (Inst **factor = term->factors; factor < term->factors + term->degree; factor++) {
      int place = place_of(solver, *factor);
      Remainder remainder;
      if (place >= 0) {
        *factor = state->at[place];
      } else if (is_inside(*factor, solver->loop) &&
                 match_remainder(solver->module, *factor, &remainder)) {
        Polynomial dividend = polynomial_within(remainder.dividend, solver->loop);
        *factor = build_binary(builder, OP_UREM, build_in_state(solver, builder, dividend, state),
                               solver->modulus);
      }
    }
  }
  return build_polynomial(builder, &p);
}

// One round, for the members of the recurrence or else for the polynomials.
static State build_round(const Solver *solver, Builder *builder, const State *state,
                         bool of_members) {
  State next = *state;
  for (uint32_t i = 0; i < carried_count(solver->loop); i++)
    if (of_members ? solver->is_member[i] : solver->carried[i].method == BY_DIFFERENCES)
      next.at[i] = build_in_state(solver, builder, solver->carried[i].next, state);
  next.at[INDEX] = build_with_constant(builder, OP_ADD, state->at[INDEX], 1);
  return next;
}

// The product is taken in 64 bits, which leaves room to shift out the twos of k!. Its odd part
// has an inverse modulo 2^32.
static Inst *build_binomial(Builder *builder, Inst *n, uint32_t k) {
  Inst *wide = build_unsigned_long(builder, n), *product = wide;
  uint32_t factorial = 1;
  for (uint32_t i = 1; i < k; i++) {
    product = build_binary(builder, OP_MUL, product, build_with_constant(builder, OP_SUB, wide, i));
    factorial *= i + 1;
  }
  uint32_t twos = (uint32_t)__builtin_ctz(factorial), odd = factorial >> twos, inverse = odd;
  while (odd * inverse != 1) inverse *= 2 - odd * inverse;
  Inst *shifted = build_narrowed(builder, build_with_constant(builder, OP_USHR, product, twos));
  return build_with_constant(builder, OP_MUL, shifted, inverse);
}

// Newton's formula, from the values after the first few rounds.
static Inst *build_by_differences(const Solver *solver, Builder *builder, State state,
                                  uint32_t place, Inst *rounds) {
  uint32_t degree = solver->carried[place].degree;
  Inst *differences[HIGHEST_SUM_DEGREE + 1] = {state.at[place]}, *sum = state.at[place];
  for (uint32_t i = 1; i <= degree; i++) {
    state = build_round(solver, builder, &state, false);
    differences[i] = state.at[place];
  }
  for (uint32_t k = 1; k <= degree; k++) {
    for (uint32_t i = degree; i >= k; i--)
      differences[i] = build_binary(builder, OP_SUB, differences[i], differences[i - 1]);
    Inst *term = build_binary(builder, OP_MUL, differences[k], build_binomial(builder, rounds, k));
    sum = build_binary(builder, OP_ADD, sum, term);
  }
  return sum;
}

static Inst *build_by_shift(Builder *builder, Inst *start, int64_t factor, Inst *rounds) {
  int stride = __builtin_ctzll((uint64_t)factor);
  Inst *is_kept = build_with_constant(builder, OP_ULT, rounds, (INT_BITS + stride - 1) / stride);
  Inst *amount = build_with_constant(builder, OP_MUL, rounds, stride);
  amount = build_with_constant(builder, OP_AND, amount, INT_BITS - 1);
  return build_select(builder, is_kept, build_binary(builder, OP_SHL, start, amount),
                      build_int(builder, 0));
}

// ---- The rewrite: matrices. A matrix is a state for each member: what a round makes of its unit.

static State build_product(const Solver *solver, Builder *builder, const State *matrix,
                           const State *vector) {
  State product = *vector;
  for (uint32_t i = 0; i < solver->member_count; i++) {
    uint32_t row = solver->members[i];
    if (row == ONE) continue;
    Inst *sum = build_int(builder, 0);
    for (uint32_t column = 0; column < solver->member_count; column++) {
      Inst *a = matrix[column].at[row], *b = vector->at[solver->members[column]];
      sum = solver->modulus
                ? build_modular_product(builder, sum, a, b, solver->modulus)
                : build_binary(builder, OP_ADD, sum, build_binary(builder, OP_MUL, a, b));
    }
    product.at[row] = sum;
  }
  return product;
}

static State build_column(const Solver *solver, Builder *builder, uint32_t place) {
  State zero;
  for (uint32_t i = 0; i < STATE_SIZE; i++) zero.at[i] = build_int(builder, 0);
  State unit = zero;
  unit.at[place] = build_int(builder, 1);
  State column = build_round(solver, builder, &unit, true);
  if (place == ONE) return column;
  State offset = build_round(solver, builder, &zero, true);
  for (uint32_t i = 0; i < solver->member_count; i++) {
    Inst **entry = &column.at[solver->members[i]];
    *entry = build_binary(builder, OP_SUB, *entry, offset.at[solver->members[i]]);
    if (solver->modulus) *entry = build_binary(builder, OP_ADD, *entry, solver->modulus);
  }
  return column;
}

// A loop over the bits of `rounds` carries the matrix, and the vector as one more column.
static State build_power(const Solver *solver, Builder *builder, const State *start, Inst *rounds) {
  uint32_t size = solver->member_count;
  State columns[LARGEST_MATRIX + 1], result = *start;
  for (uint32_t i = 0; i < size; i++)
    columns[i] = build_column(solver, builder, solver->members[i]);
  columns[size] = *start;
  Inst *length = build_binary(builder, OP_SUB, build_int(builder, INT_BITS),
                              build_unary(builder, OP_LEADING_ZEROS, rounds));
  Inst *loop = build_for(builder, build_int(builder, 0), length);
  loop->flags |= IS_COLD;
  for (uint32_t column = 0; column <= size; column++) {
    for (uint32_t i = 0; i < size; i++) {
      uint32_t row = solver->members[i];
      if (row == ONE) continue;
      columns[column].at[row] = add_carried(solver->module, loop, columns[column].at[row]);
      result.at[row] = VECTOR_LAST(loop->construct->results);
    }
  }

  Builder inside = builder_at_end(solver->module, ir_body(loop));
  Inst *bit = build_with_constant(&inside, OP_AND,
                                  build_binary(&inside, OP_USHR, rounds, for_index(loop)), 1);
  Inst *is_set = build_with_constant(&inside, OP_NE, bit, 0);
  Inst *next[LARGEST_MATRIX * (LARGEST_MATRIX + 1)];
  uint32_t count = 0;
  for (uint32_t column = 0; column <= size; column++) {
    State product = build_product(solver, &inside, columns, &columns[column]);
    for (uint32_t i = 0; i < size; i++) {
      uint32_t row = solver->members[i];
      if (row == ONE) continue;
      next[count++] = column < size
                          ? product.at[row]
                          : build_select(&inside, is_set, product.at[row], columns[size].at[row]);
    }
  }
  build_repeat(&inside, loop, next, count);
  return result;
}

static State build_recurrence(const Solver *solver, Builder *builder, State state, Inst *rounds) {
  Polynomial step;
  if (!is_modular_walk(solver, &step)) return build_power(solver, builder, &state, rounds);
  Inst **walker = &state.at[solver->members[0]];
  *walker = build_modular_product(builder, *walker, rounds, build_polynomial(builder, &step),
                                  solver->modulus);
  return state;
}

static void keep_fallback(Context *context, Inst *loop, const Recurrences *recurrences) {
  Builder builder = builder_before(context->module, loop);
  Inst *too_few = build_int(&builder, fewest_rounds_worth_it(recurrences) - 1);
  Inst *applies = build_binary(&builder, OP_ULT, too_few, build_trip_count(&builder, loop));
  VECTOR_EACH (Solver, recurrence, *recurrences)
    if (recurrence->modulus)
      applies = build_and(&builder, applies, build_modular_test(recurrence, &builder));
  version_construct(context->module, context->scratch, loop, applies);
}

static void rewrite(Context *context, const Solver *solver, const Recurrences *recurrences) {
  Inst *loop = solver->loop;
  if (recurrences->count) keep_fallback(context, loop, recurrences);
  Builder builder = builder_before(context->module, loop);
  Inst *rounds = build_trip_count(&builder, loop);
  State start = {{[INDEX] = for_first(loop), [ONE] = build_int(&builder, 1)}};
  for (uint32_t i = 0; i < carried_count(loop); i++) start.at[i] = carried_start(loop, i);
  State end = start;
  VECTOR_EACH (Solver, recurrence, *recurrences) {
    State solved = build_recurrence(recurrence, &builder, start, rounds);
    for (uint32_t i = 0; i < carried_count(loop); i++)
      if (recurrence->is_member[i]) end.at[i] = solved.at[i];
  }
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    const Solution *carried = &solver->carried[i];
    if (is_in_some(recurrences, i)) continue;
    end.at[i] = carried->method == BY_DIFFERENCES
                    ? build_by_differences(solver, &builder, start, i, rounds)
                : carried->method == BY_SHIFT
                    ? build_by_shift(&builder, start.at[i], carried->factor, rounds)
                    : build_repeated_quotient(&builder, start.at[i], carried->factor, rounds);
  }
  replace_construct(loop, end.at);
}

static bool only_computes(const Inst *loop) {
  for (const Inst *inst = ir_body(loop)->first; inst->next; inst = inst->next)
    if (!ir_has_trait(inst, IS_PURE)) return false;
  return true;
}

bool find_closed_forms(Context *context, Inst *loop) {
  if (loop->op != OP_FOR || carried_count(loop) > MOST_CARRIED || !only_computes(loop))
    return false;
  Solver solver = {.module = context->module, .loop = loop, .remainders_left = 2 * MOST_CARRIED};
  solver.carried = ARENA_ARRAY(context->scratch, Solution, carried_count(loop));
  Recurrences recurrences = {};
  const char *obstacle = find_obstacle(context->scratch, &solver, &recurrences);
  if (obstacle) return remark_missed(context, loop, "%s", obstacle);

  int64_t rounds = constant_trip_count(loop);
  if (rounds >= 0 && rounds < fewest_rounds_worth_it(&recurrences))
    return remark_missed(context, loop, "no closed form: the loop is quicker");
  VECTOR_EACH (Solver, recurrence, recurrences) {
    uint32_t size = recurrence->member_count;
    if (!may_grow_by(context, 2 * size * size * size + SQUARING_SIZE)) return false;
  }
  remark_done(context, loop, "replaced the loop by a closed form%s",
              recurrences.count ? " of a linear recurrence" : "");
  rewrite(context, &solver, &recurrences);
  return true;
}
