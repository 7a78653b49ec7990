// What a program is made of. A *part* is a large piece of the language, which a dialect or an early
// lab may lack. A *trait* is one rule of the grammar, or one case of the semantics.
//
// Traits are what --coverage counts, what --without forbids, and what tells two bugs apart.
#ifndef SYSYC_GRADE_SAMPLE_TRAITS_H
#define SYSYC_GRADE_SAMPLE_TRAITS_H

#include "frontend/dialect.h"

// X(enumerator, name, whether --without takes it)
#define PARTS(X)                                                                                   \
  X(VARIABLES, "variables", true)                                                                  \
  X(CONST, "const", true)                                                                          \
  X(GLOBALS, "globals", true)                                                                      \
  X(STATIC, "static", true)                                                                        \
  X(ARRAYS, "arrays", true)                                                                        \
  X(MATRICES, "matrices", true)                                                                    \
  X(FLOAT, "float", true)                                                                          \
  X(CHAR, "char", true)                                                                            \
  X(CASTS, "casts", true)                                                                          \
  X(IF, "if", true)                                                                                \
  X(LOGIC, "logic", true)                                                                          \
  X(LOOPS, "loops", true)                                                                          \
  X(SWITCH, "switch", true)                                                                        \
  X(FUNCTIONS, "functions", true)                                                                  \
  X(RECURSION, "recursion", true)                                                                  \
  X(INPUT, "input", true)                                                                          \
  X(OUTPUT, "output", true)                                                                        \
  X(COMMENTS, "comments", true)                                                                    \
  X(WHILE, "while", false)                                                                         \
  X(FOR, "for", false)                                                                             \
  X(FOR_LISTS, "for_lists", false)                                                                 \
  X(RADIXES, "radixes", false)         /* octal and hexadecimal */                                 \
  X(CUBES, "cubes", false)             /* three dimensions or more */                              \
  X(PRINTF, "printf", false)           /* BUAA's library */                                        \
  X(SYLIB, "sylib", false)             /* the contest's */                                         \
  X(CONVERSIONS, "conversions", false) /* implicit ones */                                         \
  X(STRINGS, "strings", false)         /* read and printed whole */

enum {
#define X(id, name, is_optional) PART_NUMBER_##id,
  PARTS(X)
#undef X
      PART_COUNT
};

typedef enum {
#define X(id, name, is_optional) PART_##id = 1 << PART_NUMBER_##id,
  PARTS(X)
#undef X
} Part;

typedef uint32_t Parts;

const char *part_name(int number);
bool is_optional_part(int number);

// What is left of the dialect without those parts, and without all that rests on them.
Parts parts_of(const Dialect *dialect, Parts without);

typedef enum {
#define RULE(id, needs, text) TRAIT_##id,
#define CASE RULE
#include "grade/sample/traits.def"
  TRAIT_COUNT
} Trait;

typedef struct {
  Parts needs;
  bool is_rule; // of the grammar
  const char *text;
} TraitInfo;

extern const TraitInfo trait_info[TRAIT_COUNT];

typedef enum { ABSENT, WRITTEN, EXERCISED } Presence;

// A Presence for each trait.
typedef struct {
  uint8_t of[TRAIT_COUNT];
} Traits;

Traits traits_of_both(const Traits *left, const Traits *right);
bool has_all_traits(const Traits *traits, const Traits *wanted);
Parts parts_needed(const Traits *traits);

#endif
