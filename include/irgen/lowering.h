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

// Where `break` or `continue` goes.
typedef struct {
  Inst *construct;
  bool is_taken;
} JumpTarget;

struct Lowering {
  const Program *program;
  const IrgenSettings *settings;
  Module *module;
  const Stmt *next_declaration;
  Builder builder;   // its region is NULL after a terminator, where no run can get
  Binding *bindings; // by symbol id
  Function *builtins[BUILTIN_COUNT];
  InstList arguments; // a stack: those of the calls that are being lowered

  // Of the current function.
  Function *function;
  VECTOR(JumpTarget) breaks, continues; // stacks, with the innermost loop on top
  Inst *return_block, *return_slot;     // made by the first early `return`

  // For debug info.
  uint32_t scope;
  Map visible_names; // how many declarations of each are in scope

  struct Checks *checks; // NULL without --sanitize
};

// The builder, set to make instructions that come from this place in the source.
static inline Builder *at(Lowering *lowering, uint32_t offset) {
  lowering->builder.origin.offset = offset;
  return &lowering->builder;
}

static inline bool is_reachable(const Lowering *lowering) {
  return lowering->builder.region != NULL;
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
Inst *lower_condition(Lowering *lowering, const Expr *expr);
// The address of a scalar variable or element, which is about to be accessed.
Inst *lower_place(Lowering *lowering, const Expr *expr, Access access);
// One step of an EXPR_INDEX, EXPR_ADVANCE or EXPR_DECAY from the address of its first operand.
Inst *step_address(Lowering *lowering, const Expr *expr, Inst *base, Inst *index);

// ---- call.c

Inst *lower_call(Lowering *lowering, const Expr *expr, bool is_result_used);
void lower_print(Lowering *lowering, const Expr *expr);
void push_argument(Lowering *lowering, Inst *value);
// Calls a function of the dialect's library, at the builder's place.
Inst *call_builtin(Lowering *lowering, Builtin builtin, Inst *const *arguments, uint32_t count);

// ---- statement.c

void lower_function(Lowering *lowering, const Symbol *symbol);

// Goes into the first arm of a new `if`, and then past it. The arm need not end in a terminator,
// and the other is empty.
Inst *begin_if(Lowering *lowering, Inst *condition, Role role);
void end_if(Lowering *lowering, Inst *branch);

// The same for a loop. Its test leaves it when the condition is false.
Inst *begin_loop(Lowering *lowering, Role role);
void test_loop(Lowering *lowering, Inst *loop, Inst *condition);
void end_loop(Lowering *lowering, Inst *loop);

// ---- scope.c: the scopes that a debugger sees. They are only called for debug info.

// `outer` is the scope around the declaration's block, or ANY_SCOPE outside a nested block.
#define ANY_SCOPE UINT32_MAX
void scope_declare(Lowering *lowering, const Symbol *symbol, uint32_t outer);
void scope_forget(Lowering *lowering, const Symbol *symbol);
void scope_return_to(Lowering *lowering, uint32_t outer, uint32_t offset);

#endif
