// Graphs for Graphviz, drawn from the basic blocks of the LLVM text.
#ifndef SYSYC_VIEWS_DOT_H
#define SYSYC_VIEWS_DOT_H

#include "codegen/llvm.h"

// --emit=dot: one graph, with a cluster for the calls and one for each function's blocks.
void write_dot(const Module *module, const LlvmSettings *settings, Buffer *out);

// A whole graph of one function, whose blocks show only their labels. In SVG made from it, block
// N is an element of the class `block-N`. A far jump ends at a signpost, which has that class of
// its target, and the class `signpost`.
void write_dot_outline(Arena *scratch, const ListedFunction *function, Buffer *out);

#endif
