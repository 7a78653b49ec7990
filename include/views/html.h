// --emit=html: one page with the source beside the LLVM IR, as it was after each pass.
#ifndef SYSYC_VIEWS_HTML_H
#define SYSYC_VIEWS_HTML_H

#include "codegen/llvm.h"
#include "opt/optimiser.h"
#include "support/interner.h"

// Texts that are kept once however often they come, and known by their position.
typedef struct {
  Interner interner;
  VECTOR(const Name *) texts;
} TextPool;

typedef struct {
  const char *name;
  bool changed;
  VECTOR(uint32_t) parts; // none if the stage changed nothing, or the page was full
} PageStage;

// Start one with the first two fields set and the others zero.
typedef struct {
  Arena *arena;
  LlvmSettings llvm; // with its source

  VECTOR(PageStage) stages;
  TextPool parts;  // JSON for a function, or for the lines between two
  TextPool graphs; // Graphviz source for a function
  size_t size;     // of the parts
  uint32_t drawn_blocks;
} Page;

// Call it for the IR as it was lowered, and then after each pass.
void page_add_stage(Page *page, const char *name, const Module *module, bool changed);

// `module` is in its final state. The graphs are drawn by `dot`, if that is on PATH.
void write_page(Page *page, const Module *module, const Remark *remarks, uint32_t remark_count,
                Buffer *out);

#endif
