// --sanitize: run-time checks, built as ordinary IR beside the code that they guard.
//
// A failed check is `if (check) { call __sysy_fault; unreachable }`. All are made at the builder's
// place and report its position, unless they are given an expression.
#ifndef SYSYC_IRGEN_CHECKS_H
#define SYSYC_IRGEN_CHECKS_H

#include "irgen/lowering.h"

// Far deeper than an 8 MB stack allows, and yet reached within a fraction of a second.
enum { DEEPEST_RECURSION = 4000000 };

// The whole array that an address points into. An array parameter gets these as further params.
typedef struct {
  Inst *position; // long: the address, in scalars from the array's start
  Inst *size;     // long: the array's scalars
  Inst *traits;   // int: where its description is in the table of texts, times 4, plus ArrayTraits
  Inst *marks;    // a byte for each scalar, which is 1 once that is set; used if ARRAY_HAS_MARKS
} Extent;

// An array, a part of one, or an element, and how the source named it.
typedef struct {
  const Symbol *symbol;
  InstList subscripts;
  Inst *address;
  Extent extent;
} Reference;

typedef struct {
  Inst *marks;        // of a local without an initialiser; for a scalar, one bool
  bool is_unfinished; // a scalar whose initialiser is being lowered
  Extent extent;      // of an array, once asked for
} Tracked;

typedef struct Checks {
  Tracked *symbols; // by id
  Buffer text;      // of `texts`
  Variable *texts;  // the source's name, and then every message, each ending in a NUL
  Variable *sites;  // for each active call, twice its message's place, plus 1 if its result is used
  Variable *depth;  // the number of active calls, as the latest caller left it
  Variable *no_marks;
  Inst *own_depth; // that number in the current function
  bool has_recursion;
  VECTOR(Reference) strings; // those of the printf that is being lowered
} Checks;

// ---- report.c

void checks_start(Lowering *lowering);
void checks_finish(Lowering *lowering);

// Returns the place of a new text in the table.
uint32_t add_text(Lowering *lowering, const char *text);
Inst *text_address(Lowering *lowering, Inst *place);

// Goes into the arm of a check that is taken if `is_faulty`. Returns null, and does nothing, if
// that is the constant false. Otherwise the caller pushes the values for the message, a printf
// format, with push_argument, and calls end_fault.
Inst *begin_fault(Lowering *lowering, Inst *is_faulty);
void end_fault(Lowering *lowering, Inst *check, const char *message, uint32_t value_count);

// Both at once. The message shows `first` and `second`, each of which may be null.
void fault_if(Lowering *lowering, Inst *is_faulty, const char *message, Inst *first, Inst *second);
PresumedPlace here(const Lowering *lowering);

// ---- calls.c

void guard_entry(Lowering *lowering, const Symbol *function);
void guard_call(Lowering *lowering, const Function *callee, bool is_result_used);
void guard_missing_return(Lowering *lowering);
void guard_number_was_read(Lowering *lowering, Builtin builtin);

// ---- arithmetic.c

void guard_arithmetic(Lowering *lowering, Opcode op, Inst *left, Inst *right);
void guard_negation(Lowering *lowering, Inst *operand);
void guard_float_to_int(Lowering *lowering, Inst *operand);
void guard_constant(Lowering *lowering, const Expr *expr);
// The constants in its lengths and its initialiser.
void guard_declaration(Lowering *lowering, const Symbol *variable);

// ---- accesses.c: bounds, and what has been set.

void guard_new_local(Lowering *lowering, const Symbol *symbol);
void guard_initialised(Lowering *lowering, const Symbol *symbol);
Inst *checked_place(Lowering *lowering, const Expr *expr, Access access);

// The two ends of passing an array with its extent.
void push_checked_array(Lowering *lowering, const Expr *argument);
void add_extent_params(Lowering *lowering, const Symbol *parameter);

Reference lower_array_argument(Lowering *lowering, const Expr *argument);
Inst *checked_element(Lowering *lowering, Reference array, Inst *index, Access access);

// ---- library.c: the arrays that the library reads and fills.

// Lowers a call of a builtin that takes an array. Returns null for any other.
Inst *checked_array_transfer(Lowering *lowering, const Expr *call);

// An argument for %s is checked only once all arguments are evaluated, since a later one may fill
// it.
Inst *lower_printed_string(Lowering *lowering, const Expr *argument);
void guard_printed_strings(Lowering *lowering);

#endif
