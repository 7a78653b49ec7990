// Nodes are named by number, so names from the source appear only inside quoted labels.
#include "views/dot.h"

#include "views/listing.h"

// Graphviz refuses a quoted string of over 16 KB, so a label is many short ones joined by `+`.
enum { LONGEST_SHOWN_LINE = 200 };

// In blocks. Graphviz gives an edge a place in each row that it passes, and a few dozen long ones
// keep it busy for minutes. No eye could follow them either.
enum { LONGEST_DRAWN_JUMP = 32 };

static const char style[] = "  fontname=\"Helvetica\";\n"
                            "  node [shape=box, fontname=\"Courier\", fontsize=10];\n"
                            "  edge [fontname=\"Helvetica\", fontsize=9];\n";

// The ending is written as it is, inside the quotes.
static void write_quoted(Buffer *out, const char *text, size_t length, const char *ending) {
  buffer_char(out, '"');
  for (size_t i = 0; i < length && i < LONGEST_SHOWN_LINE; i++) {
    if (text[i] == '"' || text[i] == '\\') buffer_char(out, '\\');
    buffer_char(out, text[i]);
  }
  if (length > LONGEST_SHOWN_LINE) buffer_string(out, "...");
  buffer_string(out, ending);
  buffer_char(out, '"');
}

static void write_name(Buffer *out, const char *name, const char *ending) {
  write_quoted(out, name, strlen(name), ending);
}

static void write_edge_style(const ListedFunction *function, uint32_t from, uint32_t which,
                             Buffer *out) {
  const ListedBlock *block = &function->blocks.items[from];
  if (block->successor_count == 2)
    buffer_string(out, which ? " [label=\" F\"]" : " [label=\" T\"]");
  if (block->successors[which] <= from) buffer_string(out, " [style=dashed]");
  buffer_string(out, ";\n");
}

// ---- Outlines.

// For each block, the last one before it that jumps to it.
static const uint32_t *nearest_predecessors(Arena *arena, const ListedFunction *function) {
  uint32_t *nearest = ARENA_ARRAY(arena, uint32_t, function->blocks.count);
  for (uint32_t from = 0; from < function->blocks.count; from++) {
    const ListedBlock *block = &function->blocks.items[from];
    for (uint32_t i = 0; i < block->successor_count; i++)
      if (block->successors[i] > from) nearest[block->successors[i]] = from;
  }
  return nearest;
}

static void write_outline_edge(const ListedFunction *function, const uint32_t *nearest,
                               uint32_t from, uint32_t which, Buffer *out) {
  uint32_t to = function->blocks.items[from].successors[which];
  uint32_t distance = to > from ? to - from : from - to;
  if (distance <= LONGEST_DRAWN_JUMP || nearest[to] == from) {
    buffer_format(out, "  b%u -> b%u", from, to);
  } else {
    buffer_format(out, "  s%u_%u [class=\"signpost block-%u\", label=\"to \" + ", from, which, to);
    write_name(out, function->blocks.items[to].label, "");
    buffer_format(out, "];\n  b%u -> s%u_%u", from, from, which);
  }
  write_edge_style(function, from, which, out);
}

void write_dot_outline(Arena *scratch, const ListedFunction *function, Buffer *out) {
  buffer_format(out, "digraph {\n%s  bgcolor=transparent; nodesep=0.2; ranksep=0.2;\n", style);
  buffer_string(out, "  node [style=rounded, height=0.3]; edge [arrowsize=0.6];\n");
  for (uint32_t i = 0; i < function->blocks.count; i++) {
    buffer_format(out, "  b%u [class=\"block-%u\", label=", i, i);
    write_name(out, function->blocks.items[i].label, "");
    buffer_string(out, "];\n");
  }
  const uint32_t *nearest = nearest_predecessors(scratch, function);
  for (uint32_t from = 0; from < function->blocks.count; from++)
    for (uint32_t i = 0; i < function->blocks.items[from].successor_count; i++)
      write_outline_edge(function, nearest, from, i, out);
  buffer_string(out, "}\n");
}

// ---- --emit=dot.

static void write_edges(const ListedFunction *function, uint32_t number, Buffer *out) {
  for (uint32_t from = 0; from < function->blocks.count; from++) {
    const ListedBlock *block = &function->blocks.items[from];
    for (uint32_t i = 0; i < block->successor_count; i++) {
      buffer_format(out, "    f%u_%u -> f%u_%u", number, from, number, block->successors[i]);
      write_edge_style(function, from, i, out);
    }
  }
}

static void write_flow_graph(const Listing *listing, uint32_t number, Buffer *out) {
  const ListedFunction *function = &listing->facts.functions.items[number];
  buffer_format(out, "  subgraph cluster_f%u {\n    label=", number);
  write_name(out, function->name, "");
  buffer_string(out, ";\n");
  for (uint32_t i = 0; i < function->blocks.count; i++) {
    const ListedBlock *block = &function->blocks.items[i];
    buffer_format(out, "    f%u_%u [label=", number, i);
    write_name(out, block->label, ":\\l");
    const Line *lines = &listing->lines[block->first_line];
    for (const Line *line = lines; line < lines + block->line_count; line++) {
      buffer_string(out, "\n      + ");
      write_quoted(out, line->text, line->length, "\\l");
    }
    buffer_string(out, "];\n");
  }
  write_edges(function, number, out);
  buffer_string(out, "  }\n");
}

typedef struct {
  Buffer *out;
  Map numbers;     // of the functions that have a node, from 1
  Map last_caller; // of each function, so that an edge is drawn once
} CallGraph;

static intptr_t call_node(CallGraph *graph, const Function *function) {
  intptr_t number = map_get_number(&graph->numbers, function);
  if (number) return number;
  number = graph->numbers.count + 1;
  map_put_number(&graph->numbers, function, number);
  buffer_format(graph->out, "    c%td [shape=ellipse%s, label=", number,
                function->is_external ? ", style=dashed" : "");
  write_name(graph->out, function->name, "");
  buffer_string(graph->out, "];\n");
  return number;
}

static void write_call_graph(const Module *module, Buffer *out) {
  CallGraph graph = {out, {.arena = module->arena}, {.arena = module->arena}};
  buffer_string(out, "  subgraph cluster_calls {\n    label=\"call graph\";\n");
  VECTOR_EACH (Function *, caller, module->functions) {
    intptr_t from = call_node(&graph, *caller);
    EACH_NESTED_INST (inst, &(*caller)->body) {
      // A loop that was moved to threads is a function passed as an argument.
      for (uint32_t i = 0; inst->op == OP_CALL && i <= inst->operand_count; i++) {
        const Inst *use = i < inst->operand_count ? ir_operand(inst, i) : inst;
        if (use != inst && use->op != OP_FUNCTION) continue;
        if (map_get(&graph.last_caller, use->callee) == *caller) continue;
        map_put(&graph.last_caller, use->callee, *caller);
        intptr_t to = call_node(&graph, use->callee);
        buffer_format(out, "    c%td -> c%td;\n", from, to);
      }
    }
  }
  buffer_string(out, "  }\n");
}

void write_dot(const Module *module, const LlvmSettings *settings, Buffer *out) {
  Listing listing = list_module(module->arena, module, *settings);
  buffer_format(out, "digraph program {\n%s", style);
  write_call_graph(module, out);
  for (uint32_t i = 0; i < listing.facts.functions.count; i++) write_flow_graph(&listing, i, out);
  buffer_string(out, "}\n");
  buffer_free(&listing.text);
}
