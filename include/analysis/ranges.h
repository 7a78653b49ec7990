// Value ranges and known bits of ints and bools, over the whole program.
//
// Ranges flow through arithmetic, arguments, results and variables in memory, and are narrowed by
// the conditions that lead to each instruction. They hold only where the instruction stands: a
// pass that moves code must not ask about it afterwards.
#ifndef SYSYC_ANALYSIS_RANGES_H
#define SYSYC_ANALYSIS_RANGES_H

#include "analysis/memory.h"

// A bool is 0 or 1. Code that is never reached has low > high.
typedef struct {
  int32_t low, high;
  uint32_t zeros; // bits that are 0 in every value
} Range;

static const Range ANY_INT = {INT32_MIN, INT32_MAX, 0};

static inline bool range_is_empty(Range range) {
  return range.low > range.high;
}
static inline bool range_is_within(Range range, int64_t low, int64_t high) {
  return !range_is_empty(range) && range.low >= low && range.high <= high;
}
static inline bool range_is_not_negative(Range range) {
  return range_is_within(range, 0, INT32_MAX);
}

// ---- Arithmetic on ranges.

// Anything, if the bounds do not fit an int.
Range range_between(int64_t low, int64_t high);
Range range_of_constant(int64_t value);
Range range_union(Range a, Range b);
Range range_intersection(Range a, Range b);

// The range of `a op b`, for an arithmetic opcode or a comparison on ints.
Range range_of_operation(Opcode op, Range a, Range b);

// The same for an add, sub or mul that is known not to wrap.
Range range_without_wrap(Opcode op, Range left, Range right);

// Whether add, sub or mul is sure not to wrap.
bool range_cannot_wrap(Opcode op, Range left, Range right);

// ---- The analysis.

typedef struct RangeAnalysis RangeAnalysis;

RangeAnalysis *analyse_ranges(const Module *module, MemoryAnalysis *memory, Arena *arena);

// Any int, for a value that is newer than the analysis or of another type.
Range range_of(const RangeAnalysis *analysis, const Inst *value);

// The range of an operand as this instruction sees it, which may be narrower than its own.
Range range_of_operand(const RangeAnalysis *analysis, const Inst *inst, uint32_t position);

// A range that owes nothing to where the value's arithmetic stands, which may be new or have moved.
Range range_anywhere(const RangeAnalysis *analysis, const Inst *value);

// Notes on a load of an int what is known of its value, for later analyses and for LLVM.
void set_load_bounds(Inst *load, Range range);

// All that the variables behind a pointer ever hold.
Range range_in_memory(const RangeAnalysis *analysis, Inst *pointer);

#endif
