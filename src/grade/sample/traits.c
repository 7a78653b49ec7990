// The tables of parts and traits, and sets of traits.
#include "grade/sample/traits.h"

#include "support/vector.h"

static const struct {
  const char *name;
  bool is_optional;
} PART_INFO[] = {
#define X(id, name, is_optional) {name, is_optional},
    PARTS(X)
#undef X
};

const TraitInfo trait_info[TRAIT_COUNT] = {
#define RULE(id, needs, text) {needs, true, text},
#define CASE(id, needs, text) {needs, false, text},
#include "grade/sample/traits.def"
};

const char *part_name(int number) {
  return PART_INFO[number].name;
}

bool is_optional_part(int number) {
  return PART_INFO[number].is_optional;
}

static Parts parts_lacking(const Dialect *dialect) {
  static const struct {
    Part part;
    Feature feature;
  } FEATURES[] = {{PART_STATIC, FEATURE_STATIC},
                  {PART_FLOAT, FEATURE_FLOAT},
                  {PART_CHAR, FEATURE_CHAR},
                  {PART_WHILE, FEATURE_WHILE},
                  {PART_FOR, FEATURE_FOR},
                  {PART_FOR_LISTS, FEATURE_FOR_LISTS},
                  {PART_RADIXES, FEATURE_OCTAL_AND_HEX},
                  {PART_PRINTF, FEATURE_PRINTF},
                  {PART_SWITCH, FEATURE_SWITCH},
                  {PART_CASTS, FEATURE_CASTS},
                  {PART_STRINGS, FEATURE_STRINGS}};
  Parts lacking = dialect_has(dialect, FEATURE_EXACT_TYPES) ? PART_CONVERSIONS : 0;
  for (size_t i = 0; i < ARRAY_LENGTH(FEATURES); i++)
    if (!dialect_has(dialect, FEATURES[i].feature)) lacking |= FEATURES[i].part;
  if (dialect_has(dialect, FEATURE_PRINTF)) lacking |= PART_SYLIB;
  if (dialect->official_rank == 1) lacking |= PART_MATRICES;
  if (dialect->official_rank) lacking |= PART_CUBES;
  return lacking;
}

Parts parts_of(const Dialect *dialect, Parts without) {
  // Each comes after the rows that could take it away.
  static const struct {
    Parts base, resting;
  } RESTS[] = {
      {PART_VARIABLES, PART_CONST | PART_GLOBALS | PART_STATIC | PART_ARRAYS | PART_LOOPS |
                           PART_FUNCTIONS | PART_INPUT},
      {PART_IF, PART_LOGIC | PART_LOOPS | PART_RECURSION},
      {PART_LOOPS, PART_WHILE | PART_FOR | PART_FOR_LISTS},
      {PART_ARRAYS, PART_MATRICES | PART_STRINGS},
      {PART_MATRICES, PART_CUBES},
      {PART_FUNCTIONS, PART_RECURSION},
      {PART_CHAR, PART_CASTS | PART_STRINGS},
      {PART_FLOAT | PART_CHAR, PART_CONVERSIONS},
  };
  Parts parts = ((1U << PART_COUNT) - 1) & ~without & ~parts_lacking(dialect);
  for (size_t i = 0; i < ARRAY_LENGTH(RESTS); i++)
    if (!(parts & RESTS[i].base)) parts &= ~RESTS[i].resting;
  return parts;
}

Traits traits_of_both(const Traits *left, const Traits *right) {
  Traits both = *left;
  for (int i = 0; i < TRAIT_COUNT; i++)
    if (right->of[i] < both.of[i]) both.of[i] = right->of[i];
  return both;
}

bool has_all_traits(const Traits *traits, const Traits *wanted) {
  for (int i = 0; i < TRAIT_COUNT; i++)
    if (traits->of[i] < wanted->of[i]) return false;
  return true;
}

Parts parts_needed(const Traits *traits) {
  Parts parts = 0;
  for (int i = 0; i < TRAIT_COUNT; i++)
    if (traits->of[i]) parts |= trait_info[i].needs;
  return parts;
}
