// The intermediate representation: SSA with structured control flow.
//
// SysY has no goto, so a function is not a graph of basic blocks but a tree of regions. A region
// is a list of instructions that ends in a terminator, and four constructs hold regions:
//
//   results = block { ... }
//   results = if condition { ... } else { ... }
//   results = loop (params = operands) { ... }
//   results = for (index = first; index < limit; index + 1) (params = operands) { ... }
//
// `exit C, values` leaves the enclosing construct C, whose results become the values; that is
// also how an arm of an `if` ends normally. `repeat L, values` starts the next round of the
// enclosing loop L with the values as its params. Params and results do the work of phi nodes.
// What follows a construct that no `exit` names is never run.
//
// A `for` is a counted loop, made by the optimiser. Its operands are first, limit and then the
// starting values; its params are the index and then the carried values; its results are the
// carried values after the last round. Its body ends in the only jump that names it, a `repeat`
// that passes the carried values. A jump from inside it to a construct outside is a side exit.
//
// A value is visible to the end of its region, nested regions included, so dominance is scoping.
// A `return` can only be the last instruction of a function's body.
#ifndef SYSYC_IR_IR_H
#define SYSYC_IR_IR_H

#include "ir/opcodes.h"
#include "ir/type.h"
#include "support/interner.h"
#include "support/vector.h"

typedef struct Inst Inst;
typedef struct Function Function;
typedef VECTOR(Inst *) InstList;

// Where in the source an instruction comes from.
typedef struct {
  uint32_t offset;      // in bytes
  uint32_t inline_site; // 0, or 1 + an index into Module.inline_sites
} Origin;

// A call that was inlined: code with this site belongs to `callee`, as called from `call`.
typedef struct {
  Origin call;
  const Function *callee;
} InlineSite;

typedef struct {
  Inst *first, *last;
  Inst *owner; // null for the body of a function
} Region;

// What the source called a construct. It chooses LLVM labels, and nothing else.
typedef enum {
  ROLE_PLAIN,  // if.then, if.else, if.end; block.end
  ROLE_AND,    // the `if` of &&
  ROLE_OR,     // the `if` of ||
  ROLE_WHILE,  // a loop, and the `if` that tests its condition
  ROLE_FOR,    // the same for a `for` statement, and the block that its `continue` leaves
  ROLE_RETURN, // the block that a `return` statement leaves
  ROLE_CHECK,  // a check of --sanitize
  // Blocks whose ends are the targets of a condition's jumps; so are some of ROLE_AND and ROLE_OR.
  ROLE_THEN,
  ROLE_ELSE,
  ROLE_END_IF,
  ROLE_LOOP_BODY,
  // Blocks that end where a `switch` ends, and where each case starts; and the `if` of each label.
  ROLE_END_SWITCH,
  ROLE_CASE,
} Role;

typedef struct {
  Region regions[2]; // then and else; other constructs use the first alone
  InstList params, results;
  Role role;
} Construct;

// One element of a variable that does not start as zero.
typedef struct {
  uint32_t index; // in scalars, row-major
  int32_t bits;   // an integer, or the bits of a float
} InitialValue;

// What a debugger shows under a variable's name.
typedef enum {
  SHOWN_NEVER,
  SHOWN_ITSELF,
  SHOWN_POINTEE, // a local that holds the address of a static or constant kept as a global
} Shown;

typedef struct {
  const Name *name; // from the source, or made up with a dot in it; need not be unique
  const IrType *type;
  uint32_t offset;    // of its declaration
  uint32_t alignment; // in bytes; 0 for that of its scalars
  bool is_constant;   // never written

  Shown shown : 8;
  uint32_t parameter_number; // of the local that holds a parameter, from 1
  // For a global:
  Inst *address;
  VECTOR(InitialValue) initial; // by rising index
} Variable;

typedef enum {
  NO_SIGNED_WRAP = 1 << 0, // on add, sub and mul: proved not to overflow
  MAY_BE_OUTSIDE = 1 << 1, // on element and offset: the address may lie outside its array
  NO_ALIAS = 1 << 2,       // on a function's param: no other name in the call reaches its array
  HAS_BOUNDS = 1 << 3,     // on a load of an int: the value lies within .bounds
  IS_MADE_UP = 1 << 4,     // on a loop: the source has none like it, so it gets no remarks
  IS_COLD = 1 << 5, // on an `if`: hardly ever true; on a loop: hardly any time is spent in it
  IS_WIDE_ENOUGH = 1 << 6, // on a loop: LLVM is not to vectorise it
  IS_STATEMENT = 1 << 7,   // on exit and repeat: a break, continue or return of the source
} InstFlag;

// An instruction, which is also the value that it computes.
struct Inst {
  Opcode op : 8;
  unsigned flags : 8;
  uint32_t id; // unique in the module, and below Module.inst_count
  Origin origin;
  const IrType *type;
  Inst **operands; // read them with ir_operand
  uint32_t operand_count;
  union {
    uint32_t position;    // param, result: its place in its list
    uint32_t alias_class; // access to memory: two different classes, neither 0, never overlap
  };
  Region *region; // holding it; for a param the body, for a result the region of the construct
  Inst *previous, *next;
  union {
    int64_t integer;      // constant of an integer type, held as wrap_integer says
    double real;          // constant of a floating type
    Variable *variable;   // global, alloca
    Function *callee;     // call, function
    Construct *construct; // block, if, loop, for
    Inst *target;         // exit, repeat
    Inst *owner;          // result, param (null for a function's)
    Inst *replacement;    // replaced
    Opcode combine;       // reduce, atomic: add, mul (reduce only), min, max, and, or, xor
    const int *lanes;     // shuffle: for each lane, an index into both operands end to end
    struct {
      int32_t low, high;
    } bounds; // load
  };
};

// What a call can do besides giving its result.
typedef enum {
  EFFECT_READS = 1 << 0,  // reads memory that the caller can see
  EFFECT_WRITES = 1 << 1, // writes such memory
  EFFECT_IO = 1 << 2,     // reads input, prints, looks at the clock or stops the program
  EFFECT_ALL = EFFECT_READS | EFFECT_WRITES | EFFECT_IO,
} Effect;

// The one stream that an external function uses, if it does nothing else that shows.
typedef enum { STREAM_ANY, STREAM_INPUT, STREAM_OUTPUT } Stream;

struct Function {
  const char *name; // from the source, or made up with a dot; for an external one, its link name
  const IrType *result_type;
  InstList params;
  const Name **param_names; // null where the source gave none
  Region body;
  uint32_t id;      // unique in the module
  uint32_t offset;  // of its name
  unsigned effects; // at most these; an external one reaches memory through its arguments alone
  Stream stream;
  bool is_external; // it has no body: the runtime defines it
  bool is_variadic;
  bool keeps_own_frame; // LLVM is not to inline it
  bool runs_in_threads; // so it must not fork
};

// For debug info: a stretch of the source in which the same locals are visible. It lasts until the
// next stretch begins. Scopes are named by 1 + the index of their first stretch, and 0 stands for a
// function's outermost scope.
typedef struct {
  uint32_t offset;
  uint32_t scope, parent;
} ScopeStretch;

enum { SMALL_INT_PAGE = 512 };

typedef struct {
  Arena *arena;
  Arena *body_arena; // for what only one function's body refers to; at first the same as `arena`
  Interner *names;
  // A function comes after all that it calls, so the only recursion is a call of itself.
  VECTOR(Function *) functions;
  VECTOR(Function *) externals;
  VECTOR(Variable *) globals;
  VECTOR(InlineSite) inline_sites;
  VECTOR(ScopeStretch) scopes; // by rising offset
  Function *main;
  uint32_t inst_count, function_count;
  Map types, constants;
  Inst **small_ints[SMALL_INT_PAGE]; // pages of constants, by value
} Module;

// ---- Making things. build.h makes instructions.

Module *ir_new_module(Arena *arena, Interner *names);

// Names that are not the source's. The second is `name.suffix`.
const Name *ir_name(const Module *module, const char *text);
const Name *ir_name_after(const Module *module, const char *name, const char *suffix);

// The function is added to the end of the module.
Function *ir_new_function(Module *module, const char *name, const IrType *result_type);
Inst *ir_add_function_param(Module *module, Function *function, const IrType *type);

// Finds the external function of this name, or declares it.
Function *ir_external(Module *module, const char *name, const IrType *result_type,
                      const IrType *const *param_types, uint32_t param_count, unsigned effects);

// The first makes a local.
Variable *ir_new_variable(Module *module, const Name *name, const IrType *type);
Variable *ir_new_global(Module *module, const Name *name, const IrType *type);

// Constants are interned. With a vector type, every lane has the value.
Inst *ir_integer_constant(Module *module, const IrType *type, int64_t value);
Inst *ir_float_constant(Module *module, const IrType *type, double value);
Inst *ir_zero(Module *module, const IrType *type);

// An instruction that is in no region yet, with room for its operands.
Inst *ir_new_inst(Module *module, Opcode op, const IrType *type, uint32_t operand_count);

// The same, as a twin of `original` but for its regions, which are empty. Operands, target and
// variable are still the original's.
Inst *ir_copy_inst(Module *module, const Inst *original);

// Each adds to one list. The caller keeps the operands of loops and terminators in step.
Inst *ir_add_param(Module *module, Inst *loop, const IrType *type);
Inst *ir_add_result(Module *module, Inst *construct, const IrType *type);
void ir_add_operand(Module *module, Inst *inst, Inst *operand);

// ---- Reading.

static inline bool ir_has_trait(const Inst *inst, unsigned traits) {
  return opcode_info[inst->op].traits & traits;
}

// The value that stands for this one, after any ir_replace.
static inline Inst *ir_current(Inst *value) {
  while (value->op == OP_REPLACED) {
    if (value->replacement->op == OP_REPLACED) value->replacement = value->replacement->replacement;
    value = value->replacement;
  }
  return value;
}

static inline Inst *ir_operand(const Inst *inst, uint32_t position) {
  return ir_current(inst->operands[position]);
}

static inline uint32_t ir_region_count(const Inst *inst) {
  return inst->op == OP_IF ? 2 : ir_has_trait(inst, IS_CONSTRUCT);
}

// The body of a block or loop, or the first arm of an `if`.
static inline Region *ir_body(const Inst *construct) {
  return &construct->construct->regions[0];
}

static inline Region *ir_else(const Inst *branch) {
  return &branch->construct->regions[1];
}

static inline bool ir_is_cold(const Inst *construct) {
  return construct->flags & IS_COLD;
}

static inline bool ir_is_loop(const Inst *inst) {
  return inst->op == OP_LOOP || inst->op == OP_FOR;
}

// The next instruction in the order of the text, which enters constructs; null at the end of
// `within`.
Inst *ir_next_nested(const Inst *inst, const Region *within);

// The first two may remove or move the instruction that they are at, and no other.
#define EACH_INST(inst, region)                                                                    \
  for (Inst *inst = (region)->first, *inst##_next;                                                 \
       (inst) && (arena_look_ahead(inst), inst##_next = (inst)->next, 1); (inst) = inst##_next)
#define EACH_INST_BACKWARDS(inst, region)                                                          \
  for (Inst *inst = (region)->last, *inst##_next; (inst) && (inst##_next = (inst)->previous, 1);   \
       (inst) = inst##_next)
#define EACH_NESTED_INST(inst, region)                                                             \
  for (Inst *inst = (region)->first; inst; (inst) = ir_next_nested(inst, region))
#define EACH_REGION(region, inst)                                                                  \
  for (Region *region = ir_region_count(inst) ? ir_body(inst) : nullptr; region;                   \
       (region) = (inst)->op == OP_IF && (region) == ir_body(inst) ? ir_else(inst) : nullptr)

// ---- Changing.

// Puts the instruction in front of `before`, or at the region's end if that is null.
void ir_insert(Region *region, Inst *before, Inst *inst);
void ir_remove(Inst *inst);

// Makes every use of `old` a use of `value`, in constant time, and takes `old` out of its region.
// A param or result stays in its list, unused, until dead code is removed.
void ir_replace(Inst *old, Inst *value);

#endif
