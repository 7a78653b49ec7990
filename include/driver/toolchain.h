// LLVM's tools: which ones to use, and how to call them.
//
// Text from -O3 suits only the LLVM that made it, so it comes from the same LLVM as the plain `lli`
// on PATH. Machine code suits any, so it comes from the newest clang there, whose code is best.
// Options.llvm_version overrides both. Each function prints the cause of a failure.
#ifndef SYSYC_DRIVER_TOOLCHAIN_H
#define SYSYC_DRIVER_TOOLCHAIN_H

#include "driver/options.h"

// Whether the LLVM text that we write is not yet what the options ask for.
bool needs_llvm(const Options *options);

// Replaces LLVM text with the optimised text, assembly, object or executable made from it.
bool finish_with_llvm(Arena *arena, const Options *options, Buffer *text);

// Its path, or null without a message.
const char *find_lli(Arena *arena, const Options *options);

// Runs the text in place of this process, and returns only if that fails. In a hurry, lli makes
// slower code in a fifth of the time.
void become_lli(Arena *arena, const Options *options, const Buffer *text, bool hurries);

// The width in bytes of the vectors that the optimiser should make.
unsigned vector_width(const Options *options);

#endif
