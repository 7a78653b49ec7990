// The builder makes instructions and puts them in a region.
//
// Of a call's arguments, at most one may make instructions. C leaves their order open, and sysyc
// must write the same text whichever compiler built it.
#ifndef SYSYC_IR_BUILD_H
#define SYSYC_IR_BUILD_H

#include "ir/ir.h"

typedef struct {
  Module *module;
  Region *region;
  Inst *before;  // new instructions go in front of this one; null for the end of the region
  Origin origin; // given to each new instruction
  bool folds;    // return a simpler value where a rule of fold.h finds one
} Builder;

// Builders for the optimiser. They fold, and take the origin of the instruction or of the
// region's owner. The last goes in front of the terminator, if there is one yet.
Builder builder_before(Module *module, Inst *inst);
Builder builder_after(Module *module, Inst *inst);
Builder builder_at_end(Module *module, Region *region);

// Any instruction, unfolded. The caller sets what else its opcode needs.
Inst *build_inst(Builder *builder, Opcode op, const IrType *type, Inst *const *operands,
                 uint32_t count);

Inst *build_int(Builder *builder, int64_t value);
Inst *build_long(Builder *builder, int64_t value);
Inst *build_bool(Builder *builder, bool value);

Inst *build_unary(Builder *builder, Opcode op, Inst *operand);
Inst *build_binary(Builder *builder, Opcode op, Inst *left, Inst *right);
// The right operand is an integer constant of the left one's type.
Inst *build_with_constant(Builder *builder, Opcode op, Inst *left, int64_t right);
// An add or mul of ints that the caller knows not to wrap wherever it is reached.
Inst *build_exact(Builder *builder, Opcode op, Inst *left, Inst *right);
Inst *build_not(Builder *builder, Inst *condition);
Inst *build_and(Builder *builder, Inst *left, Inst *right);
Inst *build_negated(Builder *builder, Inst *value);
// The absolute value, to be read as unsigned.
Inst *build_magnitude(Builder *builder, Inst *value);
Inst *build_convert(Builder *builder, Opcode op, Inst *operand, const IrType *type);
// An int as a long of the same sign, an int read as unsigned, and the way back.
Inst *build_widened(Builder *builder, Inst *value);
Inst *build_unsigned_long(Builder *builder, Inst *value);
Inst *build_narrowed(Builder *builder, Inst *value);
Inst *build_select(Builder *builder, Inst *condition, Inst *if_true, Inst *if_false);

Inst *build_alloca(Builder *builder, Variable *variable);
Inst *build_element(Builder *builder, Inst *array, Inst *index);
Inst *build_offset(Builder *builder, Inst *pointer, Inst *index);
// One that may lie outside the array.
Inst *build_loose_offset(Builder *builder, Inst *pointer, Inst *index);
// The address of the first scalar of an array of any rank; any other pointer is its own.
Inst *build_first_scalar(Builder *builder, Inst *pointer);
Inst *build_load(Builder *builder, Inst *address);
Inst *build_store(Builder *builder, Inst *address, Inst *value);
Inst *build_call(Builder *builder, Function *callee, Inst *const *arguments, uint32_t count);

// Constructs start with empty regions and no results; a `for` starts with its index. Lowering fills
// them as it goes, and passes use the complete forms below.
Inst *build_block(Builder *builder, Role role);
Inst *build_if(Builder *builder, Inst *condition, Role role);
Inst *build_loop(Builder *builder, Role role);
Inst *build_for(Builder *builder, Inst *first, Inst *limit);

// An `if` whose arms already end in their exits, and a builder for each arm.
typedef struct {
  Inst *inst;
  Builder then, otherwise;
} Branch;

Branch build_branch(Builder *builder, Inst *condition);

// Gives the `if` one more result, which is one of these values.
Inst *join_branch(const Branch *branch, Inst *if_true, Inst *if_false);

// Builds a `for` whose body is its `repeat`, and returns a builder for the body.
Builder open_for(Builder *builder, Inst *first, Inst *limit);

// A new local that holds the value. SSA construction later sorts out what flows through it.
Inst *build_local(Builder *builder, Inst *value);

Inst *build_exit(Builder *builder, Inst *target, Inst *const *values, uint32_t count);
Inst *build_repeat(Builder *builder, Inst *loop, Inst *const *values, uint32_t count);
// `value` is null in a void function.
Inst *build_return(Builder *builder, Inst *value);
Inst *build_unreachable(Builder *builder);

#endif
