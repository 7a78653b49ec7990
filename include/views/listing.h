// The LLVM text of a module, cut into lines, with what the writer knows about each.
#ifndef SYSYC_VIEWS_LISTING_H
#define SYSYC_VIEWS_LISTING_H

#include "codegen/llvm.h"

typedef struct {
  const char *text;
  size_t length; // without the line end
} Line;

typedef struct {
  Buffer text;
  Line *lines; // one for each of facts.line_offsets, so the runtime is left out
  LlvmListing facts;
} Listing;

// The caller frees the text.
Listing list_module(Arena *arena, const Module *module, LlvmSettings settings);

#endif
