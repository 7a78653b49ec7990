// Inside the front end: the warnings of src/frontend/slips, about programs that are legal but most
// likely wrong. They look at finished parts of the checked tree, so the checker need not know them.
//
// Each says only what is certain. Where an analysis cannot tell, or would take too long, it is
// silent.
#ifndef SYSYC_FRONTEND_SLIPS_H
#define SYSYC_FRONTEND_SLIPS_H

#include "frontend/checker.h"

// Variables that share a bit count as one, so two sets may seem to meet, but never seem apart.
typedef struct {
  uint64_t locals;  // with the scalar parameters
  uint64_t globals; // scalars, with statics and the two streams
  uint64_t arrays;  // global or static; an array parameter may be any of them, and has all the bits
} VariableSet;

// What running a piece of code may do.
typedef struct {
  VariableSet reads, writes;
  bool may_return;
} Footprint;

// Where a statement's text stands on its line.
typedef struct {
  const Stmt *stmt;
  Span blanks; // just before it, so their end is its start
  bool starts_line;
} Placement;

typedef struct Slips {
  Checker *checker;
  Map calls;           // function -> the Footprint of a call
  Placement following; // kept, since all the heads in `if (a) if (b) f();` have the same
  const Stmt *waiting; // the first of the statements that wait for their function's end
  uint64_t steps;
  uint32_t depth;
} Slips;

static inline VariableSet united(VariableSet left, VariableSet right) {
  return (VariableSet){left.locals | right.locals, left.globals | right.globals,
                       left.arrays | right.arrays};
}

static inline bool sets_meet(VariableSet left, VariableSet right) {
  return (left.locals & right.locals) || (left.globals & right.globals) ||
         (left.arrays & right.arrays);
}

static inline bool is_empty_set(VariableSet set) {
  return !sets_meet(set, set);
}

// ---- footprint.c

VariableSet set_of(const Symbol *variable);

// `expr` may be null. The second is for a list of statements, and the third for just one.
Footprint footprint_of_expr(Slips *slips, const Expr *expr);
Footprint footprint_of_list(Slips *slips, const Stmt *first);
Footprint footprint_of_stmt(Slips *slips, const Stmt *stmt);

// Counts a step of analysis. Once there have been too many for the size of the program, it is
// false.
bool take_step(Slips *slips);

// ---- statements.c

// Whether the text suits a message: it is short, and on one line.
bool can_quote(const Checker *checker, Span span);

// The text if so, and else "...".
const char *quote(const Checker *checker, Span span);

// ---- layout.c: `following` is the statement that comes next in the text's block, or null.

// Returns whether the body is empty, and has been reported for that.
bool look_at_layout(Slips *slips, const Stmt *head, const Stmt *body, const Stmt *following);
void look_for_dangling_else(Slips *slips, const Stmt *outer);

// ---- loops.c and recursion.c

void look_at_loop(Slips *slips, const Stmt *loop, bool has_continue);
void look_at_recursion(Slips *slips, const Symbol *function);

#endif
