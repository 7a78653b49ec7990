// Side tables: a pointer or a number for each instruction, for walks over whole functions.
//
// Ids are dense and follow the text, so the table is an array, which the cache likes far better
// than a hash map. It is kept in pages, so that it costs only what one function needs.
#ifndef SYSYC_IR_SIDE_TABLE_H
#define SYSYC_IR_SIDE_TABLE_H

#include "ir/ir.h"

typedef union {
  void *pointer;
  intptr_t number;
} SideEntry;

// Start one as `SideTable table = {.pages = {.arena = arena}}`.
typedef struct {
  Map pages;
  SideEntry *last_page;
  uint32_t last_page_number;
} SideTable;

enum { SIDE_PAGE_LENGTH = 128 };

// The slow half of side_entry.
void turn_to_page(SideTable *table, uint32_t number);

// An entry starts as zero, and never moves.
static inline SideEntry *side_entry(SideTable *table, const Inst *inst) {
  uint32_t number = inst->id / SIDE_PAGE_LENGTH;
  if (!table->last_page || table->last_page_number != number) turn_to_page(table, number);
  return &table->last_page[inst->id % SIDE_PAGE_LENGTH];
}

#endif
