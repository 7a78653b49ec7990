// Which variables a pointer can point into, and what an instruction or a function reads and writes.
//
// SysY cannot store or return a pointer, so every array argument traces back to a declaration.
// The answers stay true, if no longer sharp, while a pass adds variables and functions.
#ifndef SYSYC_ANALYSIS_MEMORY_H
#define SYSYC_ANALYSIS_MEMORY_H

#include "analysis/polynomial.h"

// A set of variables. Each has one bit, and beyond 256 variables they share: the set stays small
// in a huge program, at the price of overlaps that are not real.
enum { OBJECT_WORDS = 4, OBJECT_BITS = OBJECT_WORDS * 64 };
typedef struct {
  uint64_t words[OBJECT_WORDS];
} Objects;

static inline void objects_add(Objects *set, Objects more) {
  for (int i = 0; i < OBJECT_WORDS; i++) set->words[i] |= more.words[i];
}
static inline void objects_remove(Objects *set, Objects less) {
  for (int i = 0; i < OBJECT_WORDS; i++) set->words[i] &= ~less.words[i];
}

static inline bool objects_overlap(Objects a, Objects b) {
  uint64_t common = 0;
  for (int i = 0; i < OBJECT_WORDS; i++) common |= a.words[i] & b.words[i];
  return common;
}
static inline bool objects_are_none(Objects set) {
  return !objects_overlap(set, set);
}

// The lowest bit of the set that is at least `from`, or OBJECT_BITS.
unsigned next_object(Objects set, unsigned from);

typedef struct {
  Objects reads, writes;
  bool has_io;
} Footprint;

void footprint_add(Footprint *footprint, const Footprint *more);

// Whether running them in the other order could be told apart.
bool footprints_conflict(const Footprint *a, const Footprint *b);

static inline bool has_side_effects(const Footprint *footprint) {
  return footprint->has_io || !objects_are_none(footprint->writes);
}

typedef struct MemoryAnalysis MemoryAnalysis;

MemoryAnalysis *analyse_memory(const Module *module, Arena *arena);

Objects objects_of(MemoryAnalysis *analysis, Inst *pointer);

// Whether the pointer may be into a constant, to which not even its own value may be written.
bool may_be_constant(MemoryAnalysis *analysis, Inst *pointer);

// Whether it may be into an array whose untouched pages are worth keeping untouched.
bool may_be_large(MemoryAnalysis *analysis, Inst *pointer);

// Whether it may be into an array of more than 2^29 scalars, as only one of chars can be.
bool may_be_huge(MemoryAnalysis *analysis, Inst *pointer);

// Whether two roots (see Address) of one function can lie in the same variable.
bool roots_may_overlap(MemoryAnalysis *analysis, Inst *a, Inst *b);

// Whether two scalars can be the same, when their factors have the same values.
bool may_overlap(MemoryAnalysis *analysis, const Address *a, const Address *b);

// For a construct this walks all that is inside.
Footprint footprint_of(MemoryAnalysis *analysis, const Inst *inst);

// What a call of the function can do that any caller could see.
Footprint function_footprint(MemoryAnalysis *analysis, const Function *function);

// The part of that which does not go through its arguments.
Footprint global_footprint(MemoryAnalysis *analysis, const Function *function);
// Lists the roots of the instruction's addresses that may lie in these objects. Returns false for a
// call that reaches them in some other way too.
bool list_roots_among(MemoryAnalysis *analysis, Arena *arena, const Inst *inst, Objects objects,
                      InstList *roots);
// Whether a call can read, or write, through the argument at this position.
bool reads_argument(MemoryAnalysis *analysis, const Function *callee, uint32_t position);
bool writes_argument(MemoryAnalysis *analysis, const Function *callee, uint32_t position);

#endif
