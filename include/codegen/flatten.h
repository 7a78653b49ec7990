// A function as LLVM wants it: basic blocks, with phis where regions had params and results.
//
// flatten.c makes the blocks, tidy.c takes out those that only jump, and labels.c names the rest.
#ifndef SYSYC_CODEGEN_FLATTEN_H
#define SYSYC_CODEGEN_FLATTEN_H

#include "codegen/writer.h"

typedef struct BasicBlock BasicBlock;

typedef struct Edge {
  BasicBlock *from, *to;
  const Inst *carrier; // its last operands are the values for the phis of `to`
  struct Edge *next;   // into the same block
  bool is_unlikely;
} Edge;

typedef enum {
  END_JUMP,
  END_BRANCH,    // on `condition`
  END_FOR_GUARD, // into a `for` if it has any rounds, or else past it
  END_FOR_LATCH, // steps the index; into the next round, or else out
  END_LEAVE,     // by the return or unreachable that is `end`
} BlockEnd;

// What the labels of one statement share: `if.then.2`, `if.else.2` and `if.end.2`.
typedef struct {
  uint32_t kind;   // statements are counted apart for each
  uint32_t number; // 0 until the blocks are final; the labels of number 1 do not show it
} LabelFamily;

typedef struct {
  const char *text;
  LabelFamily *family;
} BlockLabel;

struct BasicBlock {
  BlockLabel label;
  uint32_t position;     // in FlatFunction.blocks
  uint32_t first, limit; // its instructions, in FlatFunction.code
  const InstList *phis;  // null if it has none
  const Inst *loop;      // that it is the header of, or null
  uint32_t loop_metadata;
  bool is_unlikely;

  BlockEnd kind;
  const Inst *end; // what the terminator comes from
  const Inst *condition;
  Edge edges[2];
  uint32_t edge_count;

  Edge *incoming;
  uint32_t incoming_count;
};

typedef VECTOR(const Inst *) ConstInstList;

// A param or result that can get its value from one place only, and so needs no phi.
typedef struct {
  const Inst *phi, *value;
} Copy;

typedef struct FlatFunction {
  VECTOR(BasicBlock *) blocks; // all are reachable, and the entry block is first
  ConstInstList code;
  ConstInstList allocas, calls;
  VECTOR(Copy) copies;     // each after those that its value depends on
  uint64_t variable_bytes; // at most, for all the allocas
} FlatFunction;

// The value that an edge gives to the phi at this position of its target.
static inline const Inst *edge_value(const Edge *edge, uint32_t position) {
  return ir_operand(edge->carrier, edge->carrier->operand_count + position - edge->to->phis->count);
}

// Whether LLVM is to be told to leave the loop as it is.
static inline bool has_loop_hints(const Inst *loop) {
  return loop->op == OP_FOR || loop->flags & (IS_COLD | IS_WIDE_ENOUGH);
}

// ---- flatten.c

// The result lives in the function arena.
FlatFunction flatten(Writer *writer, const Function *function);

// ---- tidy.c

void tidy_blocks(const Writer *writer, FlatFunction *flat);
bool ends_in_removable_jump(const Writer *writer, const BasicBlock *block);
bool only_jumps(const Writer *writer, const BasicBlock *block);

// ---- labels.c

// Of the first arm or the loop's header, the second arm, and what follows the construct. Each text
// is null where there is no such block.
typedef struct {
  const char *start, *other, *end;
  LabelFamily *family;
  // A source loop lends its number to its test, and to the block that `continue` leaves. It does so
  // once, since the optimiser may copy them.
  bool awaits_test, awaits_step;
} ConstructLabels;

BlockLabel entry_label(Arena *arena);
// `outer` has the labels of the construct around this one, and may be changed.
ConstructLabels labels_of(Arena *arena, const Inst *construct, ConstructLabels *outer);
void number_labels(const FlatFunction *flat);

// ---- threading.c

typedef struct {
  const Inst *user; // an `if` or an `exit`; null if there is none
  bool is_negated;
} OnlyUse;

// The only use of the bool that `maker` gives, if nothing but negations of it lie between them.
OnlyUse only_use_after(Writer *writer, const Inst *maker);
bool is_negation(const Inst *inst);

// ---- names.c

// Names the allocas, and numbers the temporaries in the order of the text.
void name_values(Writer *writer, const FlatFunction *flat);

#endif
