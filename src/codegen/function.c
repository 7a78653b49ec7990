// One function as LLVM text: its heading, its allocas, and then the blocks that flatten.c laid out.
#include "codegen/debug.h"
#include "codegen/flatten.h"
#include "codegen/runtime.h"

// LLVM cannot lay out a frame of 2 GB, which inlining may make of several smaller ones. Arrays
// past this size are therefore allocated at run time, by a count that LLVM cannot see to be 1.
enum { LARGEST_FIXED_FRAME = 256 << 20 };

static inline void end_line(Writer *writer, const Inst *inst) {
  if (writer->debug) debug_attach_location(writer, inst);
  buffer_char(&writer->out, '\n');
  if (writer->settings->listing) list_lines(writer, inst->origin.offset);
}

// ---- Phis.

static void put_incoming(Writer *writer, const Edge *edge, uint32_t position) {
  const BasicBlock *block = edge->to;
  bool is_index = position == 0 && block->loop && block->loop->op == OP_FOR;
  if (is_index && edge->carrier != block->loop)
    EMIT(writer, "[ %loop.next.$u, %$l ]", block->label.family->number, edge->from);
  else
    EMIT(writer, "[ $v, %$l ]", is_index ? ir_operand(block->loop, 0) : edge_value(edge, position),
         edge->from);
}

static void write_phis(Writer *writer, const BasicBlock *block) {
  for (uint32_t position = 0; position < block->phis->count; position++) {
    const Inst *phi = block->phis->items[position];
    if (phi->op == OP_REPLACED) continue;
    EMIT(writer, "  $v = phi $t ", phi, phi->type);
    for (const Edge *edge = block->incoming; edge; edge = edge->next) {
      put_incoming(writer, edge, position);
      if (edge->next) buffer_string(&writer->out, ", ");
    }
    buffer_char(&writer->out, '\n');
    list_lines(writer, phi->origin.offset);
  }
}

// ---- Terminators.

static void put_loop_hints(Writer *writer, BasicBlock *header) {
  if (!header->loop_metadata) {
    uint32_t node = header->loop_metadata = new_metadata(writer);
    const Inst *loop = header->loop;
    // Unrolling by a count that is only known at run time costs short loops more than it gives
    // long ones on an out-of-order processor.
    EMIT_METADATA(
        writer, "!$u = distinct !{!$u, !{!\"llvm.loop.unroll.$sdisable\"}$s}\n", node, node,
        ir_is_cold(loop) ? "" : "runtime.",
        loop->flags & (IS_COLD | IS_WIDE_ENOUGH) ? ", !{!\"llvm.loop.isvectorized\", i32 1}" : "");
  }
  EMIT(writer, ", !llvm.loop !$u", header->loop_metadata);
}

// write_for_test starts the branches of a `for`.
static void write_branch(Writer *writer, const BasicBlock *block) {
  const Edge *edges = block->edges;
  if (block->kind == END_BRANCH) EMIT(writer, "  br i1 $v, ", block->condition);
  if (block->kind == END_JUMP)
    EMIT(writer, "  br label %$l", edges[0].to);
  else
    EMIT(writer, "label %$l, label %$l", edges[0].to, edges[1].to);
  BasicBlock *first = edges[0].to;
  if (first->loop && first->position <= block->position && has_loop_hints(first->loop))
    put_loop_hints(writer, first);
  if (block->kind == END_BRANCH && edges[0].is_unlikely != edges[1].is_unlikely)
    EMIT(writer, ", !prof !{!\"branch_weights\", $s}",
         edges[0].is_unlikely ? "i32 1, i32 2000" : "i32 2000, i32 1");
}

// A `for` is rotated: one test lets it start, and another ends each round.
static void write_for_test(Writer *writer, const BasicBlock *block) {
  const BasicBlock *header = block->edges[0].to;
  const Inst *loop = header->loop, *limit = ir_operand(loop, 1);
  uint32_t number = header->label.family->number;
  if (block->kind == END_FOR_GUARD) {
    EMIT(writer, "  %loop.runs.$u = icmp slt $o, $v", number, ir_operand(loop, 0), limit);
    end_line(writer, loop);
    EMIT(writer, "  br i1 %loop.runs.$u, ", number);
    return;
  }
  EMIT(writer, "  %loop.next.$u = add nsw $o, 1", number, loop->construct->params.items[0]);
  end_line(writer, loop);
  EMIT(writer, "  %loop.more.$u = icmp slt i32 %loop.next.$u, $v", number, number, limit);
  end_line(writer, loop);
  EMIT(writer, "  br i1 %loop.more.$u, ", number);
}

static void write_terminator(Writer *writer, const BasicBlock *block) {
  const Inst *end = block->end;
  if (block->kind == END_FOR_GUARD || block->kind == END_FOR_LATCH) write_for_test(writer, block);
  if (block->kind != END_LEAVE)
    write_branch(writer, block);
  else if (end->operand_count)
    EMIT(writer, "  ret $o", ir_operand(end, 0));
  else
    buffer_string(&writer->out, end->op == OP_RETURN ? "  ret void" : "  unreachable");
  end_line(writer, end);
}

// ---- Blocks.

static void write_allocas(Writer *writer, const FlatFunction *flat) {
  uint64_t frame_bytes = 0;
  VECTOR_EACH (const Inst *, inst, flat->allocas) {
    const Variable *variable = (*inst)->variable;
    bool is_fixed = frame_bytes + variable->type->size <= LARGEST_FIXED_FRAME ||
                    variable->type->kind != IR_ARRAY;
    if (is_fixed)
      frame_bytes += variable->type->size;
    else
      EMIT(writer, "  %.$u = load volatile i32, i32* @__sysy_one\n", writer->helper_count);
    EMIT(writer, "  $v = alloca $t", *inst, variable->type);
    if (!is_fixed) {
      EMIT(writer, ", i32 %.$u", writer->helper_count++);
      need_piece(writer, "__sysy_one");
    }
    if (variable->alignment) EMIT(writer, ", align $u", variable->alignment);
    buffer_char(&writer->out, '\n');
    if (writer->debug) debug_declare_local(writer, *inst);
    if (writer->settings->listing) list_lines(writer, (*inst)->origin.offset);
  }
}

static void list_block(Writer *writer, const BasicBlock *block, uint32_t first_line) {
  LlvmListing *listing = writer->settings->listing;
  emit_to(writer, &writer->scratch, "$l", block);
  Spelling label = keep_scratch(writer);
  ListedBlock listed = {.label = arena_copy_text(listing->arena, label.text, label.length),
                        .first_line = first_line,
                        .line_count = listing->line_offsets.count - first_line,
                        .successor_count = block->edge_count};
  for (uint32_t i = 0; i < block->edge_count; i++)
    listed.successors[i] = block->edges[i].to->position;
  VECTOR_PUSH(listing->arena, VECTOR_LAST(listing->functions).blocks, listed);
}

static void write_block(Writer *writer, const FlatFunction *flat, const BasicBlock *block) {
  LlvmListing *listing = writer->settings->listing;
  EMIT(writer, block->position ? "\n$l:\n" : "$l:\n", block);
  if (listing) list_lines(writer, NO_SOURCE_OFFSET);
  uint32_t first_line = listing ? listing->line_offsets.count : 0;

  if (block->position == 0) {
    write_allocas(writer, flat);
    load_far_globals(writer, writer->function);
  }
  if (block->phis) write_phis(writer, block);
  for (uint32_t i = block->first; i < block->limit; i++) {
    write_instruction(writer, flat->code.items[i]);
    end_line(writer, flat->code.items[i]);
  }
  write_terminator(writer, block);
  if (listing) list_block(writer, block, first_line);
}

// ---- The function.

static const char *effects_attribute(const Function *function) {
  if (function->effects & (EFFECT_WRITES | EFFECT_IO)) return "";
  return function->effects & EFFECT_READS ? " readonly" : " readnone";
}

static void write_heading(Writer *writer, const Function *function) {
  Spelling name = function_name(writer, function);
  bool is_entry = strcmp(name.text, "@main") == 0;
  EMIT(writer, "define $s$t $n(", is_entry ? "" : "internal ", function->result_type, name);
  for (uint32_t i = 0; i < function->params.count; i++) {
    const Inst *param = function->params.items[i];
    EMIT(writer, "$s$t $s$v", i ? ", " : "", param->type, param->flags & NO_ALIAS ? "noalias " : "",
         param);
  }
  // Inlined into the runtime, main would lose its debug info.
  bool stays_apart =
      function->keeps_own_frame || (writer->debug && function == writer->module->main);
  EMIT(writer, ")$s$s #0", effects_attribute(function), stays_apart ? " noinline" : "");
  if (writer->debug) EMIT(writer, " !dbg !$u", debug_subprogram(writer, function));
  buffer_string(&writer->out, " {\n");
  list_lines(writer, function->offset);

  LlvmListing *listing = writer->settings->listing;
  if (!listing) return;
  ListedFunction listed = {.function = function,
                           .name = arena_copy_text(listing->arena, name.text + 1, name.length - 1)};
  VECTOR_PUSH(listing->arena, listing->functions, listed);
}

void write_function(Writer *writer, const Function *function) {
  arena_reset(&writer->function_arena);
  writer->function = function;
  writer->helper_count = 0;
  writer->bool_uses = (Map){};
  FlatFunction flat = flatten(writer, function);
  tidy_blocks(writer, &flat);
  number_labels(&flat);
  name_params(writer, function);
  name_values(writer, &flat);
  measure_stack(writer, &flat);
  if (function == writer->module->main) name_main(writer);

  if (writer->out.length) buffer_char(&writer->out, '\n');
  list_lines(writer, NO_SOURCE_OFFSET);
  write_heading(writer, function);
  VECTOR_EACH (BasicBlock *, block, flat.blocks) write_block(writer, &flat, *block);
  buffer_string(&writer->out, "}\n");
  list_lines(writer, NO_SOURCE_OFFSET);
}
