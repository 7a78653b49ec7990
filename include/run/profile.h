// What --profile prints: the source with its counts, the hottest loops, and instructions by kind.
#ifndef SYSYC_RUN_PROFILE_H
#define SYSYC_RUN_PROFILE_H

#include "ir/ir.h"
#include "support/buffer.h"
#include "support/source.h"

typedef struct {
  bool has_code;
  uint64_t times;        // that its most frequent instruction ran
  uint64_t instructions; // that ran for it in all
} LineCount;

// `counts` are those of RunSettings, after a run. The result is indexed by line, from 1.
LineCount *count_lines(Arena *arena, const Module *module, Source *source, const uint64_t *counts);

void write_profile(const Module *module, Source *source, const uint64_t *counts, Buffer *out);

#endif
