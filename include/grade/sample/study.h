// All that examining a sample finds out, for those who need more than the findings: its statements
// and expressions as flat lists, each with its text, whether it ran and the values that it had.
#ifndef SYSYC_GRADE_SAMPLE_STUDY_H
#define SYSYC_GRADE_SAMPLE_STUDY_H

#include "frontend/ast.h"
#include "grade/sample/lexemes.h"
#include "grade/sample/sample.h"
#include "ir/ir.h"
#include "run/interpreter.h"

typedef enum {
  SEAT_IN_LIST,   // of a block, or of the program
  SEAT_AS_BODY,   // of an if, a loop or a function
  SEAT_AS_CLAUSE, // of a for
  SEAT_AS_PARAMETER,
} Seat;

// A statement, one declarator of a declaration, a parameter or a function.
typedef struct Node {
  const Stmt *stmt;
  Seat seat;
  Span span; // what to cut out to be rid of it: of an item in a list, with one of its commas
  const struct Node *parent, *previous;
  const struct Node *function; // that it is in, or that it is; null for a global
  const struct Node *loop;     // the nearest round it
  uint32_t depth;
  bool is_reached;
  Span specifiers, declarator;      // of a declaration: `const int`, and `a[2] = {1}`
  VECTOR(const struct Term *) uses; // the names or calls of what it declares
} Node;

typedef enum { USE_VALUE, USE_CONDITION, USE_TARGET, USE_LENGTH, USE_INITIALISER } Use;

// An expression. One that the checker has added has the span of its operand.
typedef struct Term {
  const Expr *expr;
  Use use; // of the whole expression that it is a part of
  const struct Term *parent;
  const Node *node;
  bool is_reached;
  bool has_call;
  uint64_t times; // that a value was seen
  Scalar first, last, lowest, highest;
} Term;

typedef struct {
  Arena *arena;
  Sample sample;
  Findings findings;
  const Program *program; // null if it is not legal; then only the lexemes follow
  Lexemes lexemes;
  VECTOR(Node *) nodes; // each before those inside it
  VECTOR(Term *) terms; // likewise
  Node **declarations;  // by the id of a symbol; null for the library's
  Map term_of;          // by expression
  size_t input_used;
  uint32_t fault_offset;              // of undefined behaviour, or 0
  uint32_t *code_before, *run_before; // by offset: the instructions up to it, and those that ran
} Study;

Study *study_sample(Arena *arena, const Dialect *dialect, Sample sample, Patience patience);

// ---- For reading a study.

const char *text_in(const Study *study, Span span);

// The operands, arguments or items, in order; null past the last.
const Expr *operand_of(const Expr *expr, uint32_t position);

// The node is the checker's, and the source has only its operand.
bool is_implicit(const Expr *expr);
const Expr *as_written(const Expr *expr);

// A number that stands in the source as the name from a #define.
bool is_macro(const Study *study, const Expr *expr);

// The name at the root of an element or of a part of an array; null for anything else.
const Symbol *variable_of(const Expr *expr);

// The function of the library that it calls, or BUILTIN_COUNT.
Builtin builtin_of(const Expr *expr);

// How this source would call that function.
const char *library_name(const Study *study, Builtin builtin);

bool is_input(Builtin builtin);
bool is_comparing(const Expr *expr);
bool declares(const Node *node, SymbolKind kind);
bool is_loop(const Node *node);
bool is_jump(const Stmt *stmt);

// ---- The steps of a study, each in the file of its name.

void note_trait(Study *study, Trait trait, bool is_exercised);
void take_liberty(Study *study, Liberty liberty);

// Runs the module on the sample's input. `settings` needs only what is special to this run.
RunResult run_on_input(Study *study, const Module *module, RunSettings settings, uint64_t steps,
                       Findings *outcome);

void outline(Study *study);
void take_census(Study *study);
void check_order(Study *study);
void watch_values(Study *study, uint64_t steps);

#endif
