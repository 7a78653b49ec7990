// A truth table becomes the smallest formula over a few masks for each int: where its digits are
// 1, where they are -1, and so on. Formulas are tried by rising size, one for each truth table.
#include "opt/digits.h"

enum { LARGEST_FORMULA = 3 };

static uint32_t state_count(const Digits *digits) {
  if (digits->are_natural) return digits->knows_rest ? 3 : 2;
  return digits->knows_rest ? NEGATIVE_REST + 1 : MINUS_DIGIT + 1;
}

uint32_t case_count(const Digits *digits) {
  uint32_t count = 1;
  for (uint32_t i = 0; i < digits->source_count; i++) count *= state_count(digits);
  return count;
}

DigitState state_in_case(const Digits *digits, uint32_t number, uint32_t source) {
  while (source--) number /= state_count(digits);
  DigitState state = (DigitState)(number % state_count(digits));
  return digits->are_natural && state == MINUS_DIGIT ? POSITIVE_REST : state;
}

typedef struct {
  Cases truth;
  Opcode op;
  uint32_t left, right; // earlier formulas
  Inst *leaf;           // or null
} Formula;

typedef struct {
  Builder *builder;
  Arena *arena;
  VECTOR(Formula) formulas;
  uint32_t ends[LARGEST_FORMULA + 1]; // of the formulas of each size
  uint32_t size;                      // the largest that has been listed
  Map is_listed;
} Search;

static void add_formula(Search *search, Formula formula) {
  const void *key = map_key_of_hash((uint64_t)formula.truth * 2);
  if (map_get(&search->is_listed, key)) return;
  map_put(&search->is_listed, key, key);
  VECTOR_PUSH(search->arena, search->formulas, formula);
}

static Cases cases_with(const Digits *digits, uint32_t source, DigitState state) {
  Cases cases = 0;
  for (uint32_t number = 0; number < case_count(digits); number++)
    cases |= (Cases)(state_in_case(digits, number, source) == state) << number;
  return cases;
}

// Ones from the highest 1 downwards.
static Inst *build_spread(Builder *builder, Inst *value) {
  Inst *zeros = build_unsigned_long(builder, build_unary(builder, OP_LEADING_ZEROS, value));
  Inst *ones = build_unsigned_long(builder, build_int(builder, -1));
  return build_narrowed(builder, build_binary(builder, OP_USHR, ones, zeros));
}

static void add_leaves(Search *search, const Digits *digits, uint32_t source) {
  Builder *builder = search->builder;
  Inst *value = digits->sources[source];
  Inst *positive = digits->are_natural ? value : build_with_constant(builder, OP_MAX, value, 0);
  Inst *negative = build_negated(builder, build_with_constant(builder, OP_MIN, value, 0));
  Inst *masks[] = {positive, negative, build_binary(builder, OP_ADD, positive, negative)};
  Cases ones[] = {cases_with(digits, source, ONE_DIGIT), cases_with(digits, source, MINUS_DIGIT),
                  0};
  Cases rests[] = {cases_with(digits, source, POSITIVE_REST),
                   cases_with(digits, source, NEGATIVE_REST), 0};
  ones[2] = ones[0] | ones[1];
  rests[2] = rests[0] | rests[1];
  for (size_t i = 0; i < ARRAY_LENGTH(masks); i++)
    add_formula(search, (Formula){.truth = ones[i], .leaf = masks[i]});
  for (size_t i = 0; i < ARRAY_LENGTH(masks) && digits->knows_rest; i++)
    add_formula(search,
                (Formula){.truth = ones[i] | rests[i], .leaf = build_spread(builder, masks[i])});
}

static void list_next_size(Search *search) {
  uint32_t size = ++search->size;
  for (uint32_t small = 0, large = size - 1; 2 * small < size; small++, large--) {
    for (uint32_t i = small ? search->ends[small - 1] : 0; i < search->ends[small]; i++) {
      for (uint32_t j = large ? search->ends[large - 1] : 0; j < search->ends[large]; j++) {
        Cases a = search->formulas.items[i].truth, b = search->formulas.items[j].truth;
        add_formula(search, (Formula){a & b, OP_AND, i, j, nullptr});
        add_formula(search, (Formula){a | b, OP_OR, i, j, nullptr});
        add_formula(search, (Formula){a ^ b, OP_XOR, i, j, nullptr});
      }
    }
  }
  search->ends[size] = search->formulas.count;
}

static Inst *build_formula(Search *search, uint32_t place) {
  Formula formula = search->formulas.items[place];
  if (formula.leaf) return formula.leaf;
  Inst *left = build_formula(search, formula.left), *right = build_formula(search, formula.right);
  return build_binary(search->builder, formula.op, left, right);
}

static Inst *build_truth(Search *search, Cases wanted, Cases matter) {
  for (uint32_t i = 0; i < search->formulas.count || search->size < LARGEST_FORMULA; i++) {
    while (i == search->formulas.count && search->size < LARGEST_FORMULA) list_next_size(search);
    if (i < search->formulas.count && !((search->formulas.items[i].truth ^ wanted) & matter))
      return build_formula(search, i);
  }
  // No small formula fits, so a leaf splits the cases. Any two cases differ in some leaf.
  const Formula *leaf = search->formulas.items;
  while (!(leaf->truth & matter) || !(~leaf->truth & matter)) leaf++;
  Builder *builder = search->builder;
  Inst *with = build_truth(search, wanted, matter & leaf->truth);
  Inst *without = build_truth(search, wanted, matter & ~leaf->truth);
  Inst *difference = build_binary(builder, OP_XOR, with, without);
  return build_binary(builder, OP_XOR, without, build_and(builder, difference, leaf->leaf));
}

Inst *build_case_mask(Builder *builder, Arena *scratch, const Digits *digits, Cases wanted,
                      Cases matter) {
  Cases all = (Cases)((1ULL << case_count(digits)) - 1);
  Search search = {.builder = builder, .arena = scratch, .is_listed = {.arena = scratch}};
  add_formula(&search, (Formula){.truth = 0, .leaf = build_int(builder, 0)});
  add_formula(&search, (Formula){.truth = all, .leaf = build_int(builder, -1)});
  for (uint32_t source = 0; source < digits->source_count; source++)
    add_leaves(&search, digits, source);
  search.ends[0] = search.formulas.count;
  return build_truth(&search, wanted, matter & all);
}
