// A student's LLVM IR beside sysyc's, with like instructions in one row.
#ifndef SYSYC_GRADE_HUNT_LISTING_H
#define SYSYC_GRADE_HUNT_LISTING_H

#include "grade/text.h"
#include "support/vector.h"

typedef enum {
  FAMILY_OTHER, // alike only if they have one opcode
  FAMILY_SUM,
  FAMILY_QUOTIENT,
  FAMILY_FLOAT,
  FAMILY_COMPARISON,
  FAMILY_CONVERSION,
  FAMILY_LAYOUT, // labels, allocas and plain jumps, which each compiler places in its own way
} Family;

// A line of IR, without what two correct compilers spell differently.
typedef struct {
  long number;
  const char *text;      // printable
  const char *opcode;    // or "label", "define", "global" or "}"
  const char *operation; // the same, with a comparison's predicate or a callee's name
  const char *constants; // and globals, in order
  Family family;
  const char *defined; // the local name that it gives a meaning; or null
  VECTOR(const char *) used;
} Line;

// One side may be null.
typedef struct {
  const Line *theirs, *ours;
} Row;

typedef VECTOR(Row) Rows;

// Leaves out declarations, metadata, and a runtime that the text brings with it.
Rows align_listings(Arena *arena, Text theirs, Text ours);

typedef struct {
  const Row *row;  // null if none can be made out
  const char *why; // or null, if it speaks for itself
  // Null unless it is surely the bug. Then it is the same for any program that shows that bug.
  const char *clue;
} Difference;

// Two correct compilers differ in much, and so the more they do, the more it takes to be named.
Difference telling_difference(Arena *arena, Rows rows);

#endif
