// What the page of --emit=html and the playground show, gathered as the compiler runs.
#ifndef SYSYC_VIEWS_PAGE_DATA_H
#define SYSYC_VIEWS_PAGE_DATA_H

#include "codegen/llvm.h"
#include "frontend/frontend.h"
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

typedef struct {
  const char *outline; // for Graphviz
  uint32_t block_count;
  uint32_t first_snapshot, last_snapshot; // that show it
} PageGraph;

// Start one with the first two fields set and the others zero.
typedef struct {
  Arena *arena;
  LlvmSettings llvm; // with its source

  const char *tokens, *tree; // null for a large source
  VECTOR(PageStage) stages;
  uint32_t snapshot_count; // of the stages that have parts
  TextPool parts;          // JSON for a function, or for the lines between two
  size_t size;             // of the parts
  TextPool outlines;
  VECTOR(PageGraph) graphs; // one for each outline
} Page;

void page_add_front_end(Page *page, Language language, const Program *program);

// Call it for the IR as it was lowered, and then after each pass.
void page_add_stage(Page *page, const char *name, const Module *module, bool changed);

// Writes a Graph of page/data.d.ts for each of the page's, with commas between.
typedef void GraphWriter(const Page *page, Buffer *out);

// One JSON object, which is safe inside a script element. `module` is in its final state.
void write_page_data(Page *page, const Module *module, const Remark *remarks, uint32_t remark_count,
                     GraphWriter *write_graphs, Buffer *out);

#endif
