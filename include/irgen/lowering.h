// The state that the parts of lowering share. Nothing outside src/irgen needs it.
#ifndef SYSYC_IRGEN_LOWERING_H
#define SYSYC_IRGEN_LOWERING_H

#include "ir/build.h"
#include "irgen/irgen.h"

// What a symbol has become.
typedef union {
  Inst *address;
  Function *function;
} Binding;

// A place to jump to: the end of a construct, or the start of a loop.
typedef struct {
  Inst *construct;
  bool is_loop_start;
  bool is_taken; // by some jump so far
} Label;

// Where `break` and `continue` go at present.
typedef struct {
  Label *on_break, *on_continue;
} Jumps;

typedef struct {
  Label start, end;
} Loop;

struct Lowering {
  const Program *program;
  const IrgenSettings *settings;
  Module *module;
  const Stmt *next_declaration;
  Builder builder;   // its region is null after a terminator, where no run can get
  Binding *bindings; // by symbol id
  Function *builtins[BUILTIN_COUNT];
  InstList arguments; // a stack: those of the calls that are being lowered

  // Of the current function.
  Function *function;
  Jumps jumps;
  Label return_label; // these two are made by the first early `return`
  Inst *return_slot;

  // For debug info.
  uint32_t scope;
  Map visible_names; // how many declarations of each are in scope

  struct Checks *checks; // null without --sanitize
};

// The builder, set to make instructions that come from this place in the source.
static inline Builder *at(Lowering *lowering, uint32_t offset) {
  lowering->builder.origin.offset = offset;
  return &lowering->builder;
}

static inline bool is_reachable(const Lowering *lowering) {
  return lowering->builder.region != nullptr;
}

// ---- variable.c

const IrType *lower_type(Lowering *lowering, const Type *type);
Inst *lower_constant(Lowering *lowering, const Type *type, Scalar value);
Inst *long_constant(Lowering *lowering, int64_t value);
void clear_array(Lowering *lowering, Inst *array);
// A char* to a constant copy of the text.
Inst *lower_string(Lowering *lowering, Text text);
void set_initial_bytes(Module *module, Variable *global, const char *bytes, uint32_t length);
// A variable or constant of any kind but a parameter.
void lower_declaration(Lowering *lowering, const Symbol *symbol);
void lower_parameter(Lowering *lowering, const Symbol *symbol, Inst *param, uint32_t number);

// ---- expression.c

typedef enum { ACCESS_READ, ACCESS_WRITE } Access;

Opcode integer_opcode(Arithmetic operation);
// An array's value is its address.
Inst *lower_value(Lowering *lowering, const Expr *expr);
// A comparison gives a bool here.
Inst *lower_binary(Lowering *lowering, const Expr *expr);
bool is_comparison(const Expr *expr);
// The address of a scalar variable or element, which is about to be accessed.
Inst *lower_place(Lowering *lowering, const Expr *expr, Access access);
// One step of an EXPR_INDEX, EXPR_ADVANCE or EXPR_DECAY from the address of its first operand.
Inst *step_address(Lowering *lowering, const Expr *expr, Inst *base, Inst *index);

// ---- condition.c

// Goes on at one label or the other.
void lower_branch(Lowering *lowering, const Expr *condition, Label *if_true, Label *if_false);
// Whether a statement is to use that, and not an `if` on the bool that lower_truth gives.
bool needs_targets(const Lowering *lowering, const Expr *condition);
Inst *lower_truth(Lowering *lowering, const Expr *expr);

// ---- call.c

Inst *lower_call(Lowering *lowering, const Expr *expr, bool is_result_used);
void lower_print(Lowering *lowering, const Expr *expr);
void push_argument(Lowering *lowering, Inst *value);
// Calls a function of the dialect's library, at the builder's place.
Inst *call_builtin(Lowering *lowering, Builtin builtin, Inst *const *arguments, uint32_t count);

// ---- statement.c

// The body of a function is not nested.
void lower_block(Lowering *lowering, const Stmt *block, bool is_nested);

// ---- function.c

void lower_function(Lowering *lowering, const Symbol *symbol);
void lower_return(Lowering *lowering, const Stmt *statement);

// ---- control.c

Label new_label(Lowering *lowering, Role role);
// Does nothing, and returns null, where no run can get.
Inst *jump_to(Lowering *lowering, Label *label);
void branch_to(Lowering *lowering, Inst *condition, Label *if_true, Label *if_false);
// What has just been lowered falls through to the label.
void place_label(Lowering *lowering, Label *label);
void end_unreachably(Lowering *lowering);

// The first goes into the first arm of a new `if`, and returns the label of its end. Either
// begin_else and place_label follow, or end_if where the second arm is empty.
Label begin_if(Lowering *lowering, Inst *condition, Role role);
void begin_else(Lowering *lowering, Label *end);
void end_if(Lowering *lowering, Label *end);

// The test leaves the loop when the condition is false.
Loop begin_loop(Lowering *lowering, Role role);
void test_loop(Lowering *lowering, Loop *loop, Inst *condition);
void end_loop(Lowering *lowering, Loop *loop);

// ---- scope.c: the scopes that a debugger sees. They are only called for debug info.

// `outer` is the scope around the declaration's block, or ANY_SCOPE outside a nested block.
constexpr uint32_t ANY_SCOPE = UINT32_MAX;
void scope_declare(Lowering *lowering, const Symbol *symbol, uint32_t outer);
void scope_forget(Lowering *lowering, const Symbol *symbol);
void scope_return_to(Lowering *lowering, uint32_t outer, uint32_t offset);

#endif
