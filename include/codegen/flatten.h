// A function as LLVM wants it: basic blocks, with phis where regions had params and results.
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

struct BasicBlock {
  const Spelling *label;
  uint32_t label_number; // 1 for the first construct of its kind, whose labels show no number
  uint32_t position;     // in FlatFunction.blocks
  uint32_t first, limit; // its instructions, in FlatFunction.code
  const InstList *phis;  // NULL if it has none
  const Inst *loop;      // that it is the header of, or NULL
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

typedef struct FlatFunction {
  VECTOR(BasicBlock *) blocks; // all are reachable, and the entry block is first
  ConstInstList code;
  ConstInstList allocas, calls;
  uint64_t variable_bytes; // at most, for all the allocas
} FlatFunction;

// Also numbers the temporaries, in the order of the text. The result lives in the function arena.
FlatFunction flatten(Writer *writer, const Function *function);

// The value that an edge gives to the phi at this position of its target.
static inline const Inst *edge_value(const Edge *edge, uint32_t position) {
  return ir_operand(edge->carrier, edge->carrier->operand_count + position - edge->to->phis->count);
}

// Whether LLVM is to be told to leave the loop as it is.
static inline bool has_loop_hints(const Inst *loop) {
  return loop->op == OP_FOR || loop->flags & (IS_COLD | IS_WIDE_ENOUGH);
}

#endif
