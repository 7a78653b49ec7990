// Frees a sum modulo m from its order, a block of rounds at a time.
//
//   for i: s = (s + t(i)) % m
//   becomes   for each block: { for i: note t(i); s = (s + total of the block) % m }
//
// The sign of a remainder depends on the order of the terms, unless they all have one sign and
// nothing wraps. The block's least and greatest term tell; where they do not, the terms, which
// are kept, are added in order. Either way the loop that makes them carries only reductions, so
// it can go to vectors and threads.
#include "opt/nest.h"

// A block's total is kept as two ints, for the low and the high halves of its terms.
enum { HALF_BITS = 16, BLOCK_ROUNDS = 1 << (HALF_BITS - 1) };
// A term is small if it is this many bits shorter than the modulus.
enum { SMALL_TERM_BITS = 3 };
enum { LOW_TOTAL, HIGH_TOTAL, LEAST, GREATEST, STATISTICS };

typedef struct {
  uint32_t position;
  Inst *modulus;
  Polynomial term;
} ModularSum;

// Whether the value reaches the param through a chain of additions that nothing else uses.
static bool is_private_sum(const Map *uses, const Inst *value, const Inst *param, int depth) {
  if (map_get_number(uses, value) != 1) return false;
  if (value == param) return true;
  if (!depth || (value->op != OP_ADD && value->op != OP_SUB)) return false;
  return is_private_sum(uses, ir_operand(value, 0), param, depth - 1) ||
         (value->op == OP_ADD && is_private_sum(uses, ir_operand(value, 1), param, depth - 1));
}

static bool match_sum(PassContext *context, const Inst *loop, uint32_t position, ModularSum *sum) {
  Inst *next = carried_next(loop, position), *param = carried_param(loop, position);
  if (next->op != OP_REM || is_inside(ir_operand(next, 1), loop)) return false;
  Map uses = count_uses(context->scratch, ir_body(loop));
  if (map_get_number(&uses, next) != 1 ||
      !is_private_sum(&uses, ir_operand(next, 0), param, MOST_TERMS))
    return false;
  Polynomial whole = polynomial_within(ir_operand(next, 0), loop), slope;
  polynomial_split(&whole, param, &slope, &sum->term);
  sum->position = position;
  sum->modulus = ir_operand(next, 1);
  return polynomial_equals(&slope, 1);
}

static bool find_sum(PassContext *context, const Inst *loop, ModularSum *sum) {
  bool is_found = false;
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    if (!is_found && match_sum(context, loop, i, sum))
      is_found = true;
    else if (find_reduction(context->scratch, loop, i) == NOT_A_REDUCTION)
      return false;
  }
  return is_found;
}

// Where the loop round this one can go to vectors itself, each lane keeps its own sum in order.
static bool has_independent_parent(PassContext *context, const Inst *loop) {
  Inst *parent = loop->region->owner;
  return parent && parent->op == OP_FOR && !carried_count(parent) &&
         !ask_independence(context, parent, parent, 0).obstacle;
}

// Makes the loop keep and survey its terms, and leave the sum alone.
static void note_terms(Module *module, Inst *loop, const ModularSum *sum, Inst *terms,
                       Inst **statistics) {
  static const Opcode combine[STATISTICS] = {OP_ADD, OP_ADD, OP_MIN, OP_MAX};
  Inst *repeat = ir_body(loop)->last;
  Builder builder = builder_before(module, repeat);
  Inst *term = build_polynomial(&builder, &sum->term);
  Inst *place = build_binary(&builder, OP_SUB, for_index(loop), for_first(loop));
  build_store(&builder, build_element(&builder, terms, place), term);
  Inst *parts[STATISTICS] = {build_with_constant(&builder, OP_AND, term, (1 << HALF_BITS) - 1),
                             build_with_constant(&builder, OP_SHR, term, HALF_BITS), term, term};
  for (int i = 0; i < STATISTICS; i++) {
    Inst *param = add_carried(module, loop, build_int(&builder, 0));
    ir_add_operand(module, repeat, build_binary(&builder, combine[i], param, parts[i]));
    statistics[i] = VECTOR_LAST(loop->construct->results);
  }
  repeat->operands[sum->position] = carried_param(loop, sum->position);
}

static Inst *build_is_order_free(Builder *builder, Inst *start, Inst *modulus, Inst **statistics) {
  Inst *least = statistics[LEAST], *greatest = statistics[GREATEST];
  Inst *room = build_binary(builder, OP_SUB, build_int(builder, INT32_MAX), modulus);
  Inst *zero = build_int(builder, 0);
  Inst *conditions[] = {
      build_binary(builder, OP_OR, build_binary(builder, OP_EQ, least, zero),
                   build_binary(builder, OP_EQ, greatest, zero)),
      build_binary(builder, OP_LE, greatest, room),
      build_binary(builder, OP_GE, least, build_binary(builder, OP_SUB, zero, room)),
      build_binary(builder, OP_LT, start, modulus),
      build_binary(builder, OP_GT, start, build_binary(builder, OP_SUB, zero, modulus))};
  Inst *all = build_binary(builder, OP_GT, modulus, zero);
  for (size_t i = 0; i < ARRAY_LENGTH(conditions); i++)
    all = build_binary(builder, OP_AND, all, conditions[i]);
  return all;
}

// Small terms seldom take the sum past the modulus, and a branch then beats a division.
static void add_in_order(Module *module, Region *arm, const Inst *loop, const ModularSum *sum,
                         Inst *terms, bool are_small) {
  Builder builder = builder_at_end(module, arm);
  Inst *in_order = build_for(&builder, build_int(&builder, 0), build_trip_count(&builder, loop));
  in_order->flags |= IS_COLD;
  Inst *running = add_carried(module, in_order, carried_start(loop, sum->position));
  exit_with_results(module, arm, in_order);

  builder = builder_at_end(module, ir_body(in_order));
  Inst *term = build_load(&builder, build_element(&builder, terms, for_index(in_order)));
  running = build_binary(&builder, OP_ADD, running, term);
  Inst *largest = build_with_constant(&builder, OP_SUB, sum->modulus, 1);
  Inst *is_past = build_binary(&builder, OP_ULT, build_binary(&builder, OP_ADD, largest, largest),
                               build_binary(&builder, OP_ADD, running, largest));
  Inst *branch = build_if(&builder, are_small ? is_past : build_bool(&builder, true), ROLE_PLAIN);
  branch->flags |= IS_COLD;
  Inst *next = ir_add_result(module, branch, &ir_int);
  build_repeat(&builder, in_order, &next, 1);
  builder = builder_at_end(module, ir_else(branch));
  build_exit(&builder, branch, &running, 1);
  builder = builder_at_end(module, ir_body(branch));
  running = build_binary(&builder, OP_REM, running, sum->modulus);
  build_exit(&builder, branch, &running, 1);
}

static Inst *build_new_sum(Module *module, Inst *loop, const ModularSum *sum, Inst *terms,
                           Inst **statistics) {
  Builder builder = builder_after(module, loop);
  Inst *start = carried_start(loop, sum->position);
  Inst *branch = build_if(&builder, build_is_order_free(&builder, start, sum->modulus, statistics),
                          ROLE_PLAIN);

  builder = builder_at_end(module, ir_body(branch));
  Inst *total = build_with_constant(&builder, OP_SHL,
                                    build_widened(&builder, statistics[HIGH_TOTAL]), HALF_BITS);
  total = build_binary(&builder, OP_ADD, total, build_widened(&builder, statistics[LOW_TOTAL]));
  total = build_binary(&builder, OP_ADD, total, build_widened(&builder, start));
  total = build_binary(&builder, OP_REM, total, build_widened(&builder, sum->modulus));
  total = build_convert(&builder, OP_TRUNC, total, &ir_int);
  build_exit(&builder, branch, &total, 1);

  builder = builder_at_end(module, ir_else(branch));
  Inst *small = build_with_constant(&builder, OP_SHR, sum->modulus, SMALL_TERM_BITS);
  Inst *are_small =
      build_binary(&builder, OP_AND, build_binary(&builder, OP_LT, statistics[GREATEST], small),
                   build_binary(&builder, OP_GT, statistics[LEAST],
                                build_with_constant(&builder, OP_MUL, small, -1)));
  Inst *by_size = build_if(&builder, are_small, ROLE_PLAIN);
  ir_add_result(module, by_size, &ir_int);
  exit_with_results(module, ir_else(branch), by_size);
  EACH_REGION (arm, by_size) add_in_order(module, arm, loop, sum, terms, arm == ir_body(by_size));
  return ir_add_result(module, branch, &ir_int);
}

bool reorder_modular_sum(PassContext *context, Inst *loop) {
  ModularSum sum;
  if (loop->op != OP_FOR || likely_rounds(loop) < GUESSED_FOR_ROUNDS ||
      carried_count(loop) > MOST_CARRIED_VALUES || !find_sum(context, loop, &sum) ||
      is_recursive(context) || ask_independence(context, loop, loop, FUSION_LANES).obstacle ||
      has_independent_parent(context, loop))
    return false;

  Module *module = context->module;
  Builder builder = builder_before(module, loop);
  Inst *terms =
      build_alloca(&builder, ir_new_variable(module, ir_name(module, "terms."),
                                             ir_array_type(&module->types, &ir_int, BLOCK_ROUNDS)));
  Inst *blocks = wrap_in_strips(module, loop, BLOCK_ROUNDS), *statistics[STATISTICS];
  note_terms(module, loop, &sum, terms, statistics);
  ir_body(blocks)->last->operands[sum.position] =
      build_new_sum(module, loop, &sum, terms, statistics);
  return remark_done(context, loop, "added up this modular sum a block at a time");
}
