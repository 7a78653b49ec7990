// Tidying: an edge into a block that only jumps goes to where that block jumps. So `if (c) break;`
// is one conditional branch, as one would write it by hand.
#include "codegen/flatten.h"

// A debugger can stop at a `break` only if there is an instruction for it.
bool ends_in_removable_jump(const Writer *writer, const BasicBlock *block) {
  return block->kind == END_JUMP && !(writer->debug && block->end->flags & IS_STATEMENT);
}

bool only_jumps(const Writer *writer, const BasicBlock *block) {
  return block->first == block->limit && !block->phis && !block->loop &&
         ends_in_removable_jump(writer, block);
}

static void forward_edge(const Writer *writer, BasicBlock *block, uint32_t side) {
  Edge *edge = &block->edges[side];
  if (!only_jumps(writer, edge->to)) return;
  const Edge *onward = &edge->to->edges[0];
  BasicBlock *target = onward->to;
  // A phi cannot tell two edges from one block apart, and LLVM's loop passes prefer a single latch.
  if (target->phis && block->edge_count == 2 && block->edges[!side].to == target) return;
  if (target->loop && (target->phis || has_loop_hints(target->loop))) return;
  edge->to = target;
  edge->carrier = onward->carrier;
}

// Every edge but those to a loop's header points down the text, so going up settles each in a step.
static void forward_edges(const Writer *writer, const FlatFunction *flat) {
  for (uint32_t i = flat->blocks.count; i-- > 0;) {
    BasicBlock *block = flat->blocks.items[i];
    block->incoming = nullptr;
    block->incoming_count = 0;
    for (uint32_t side = 0; side < block->edge_count; side++) forward_edge(writer, block, side);
    if (block->kind == END_BRANCH && block->edges[0].to == block->edges[1].to) {
      block->kind = END_JUMP;
      block->edge_count = 1;
    }
  }
}

static void drop_bypassed_blocks(FlatFunction *flat) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < flat->blocks.count; i++) {
    BasicBlock *block = flat->blocks.items[i];
    if (i > 0 && !block->incoming_count) continue;
    block->position = count;
    flat->blocks.items[count++] = block;
    for (uint32_t side = 0; side < block->edge_count; side++)
      block->edges[side].to->incoming_count++;
  }
  flat->blocks.count = count;
}

// Going up leaves each list in the order of the text.
static void list_incoming_edges(const FlatFunction *flat) {
  for (uint32_t i = flat->blocks.count; i-- > 0;) {
    BasicBlock *block = flat->blocks.items[i];
    for (Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
      edge->next = edge->to->incoming;
      edge->to->incoming = edge;
    }
  }
}

void tidy_blocks(const Writer *writer, FlatFunction *flat) {
  forward_edges(writer, flat);
  drop_bypassed_blocks(flat);
  list_incoming_edges(flat);
}
