// The writer: from our IR to LLVM text that LLVM 12 to 22 all read.
//
// Regions become basic blocks and phis here. The program comes first, and then those functions of
// the runtime that it calls.
#ifndef SYSYC_CODEGEN_LLVM_H
#define SYSYC_CODEGEN_LLVM_H

#include "codegen/target.h"
#include "frontend/dialect.h"
#include "ir/ir.h"
#include "support/buffer.h"
#include "support/source.h"

// ---- What the views need to know about the text. Lines count from 0, at the writer's first.

constexpr uint32_t NO_SOURCE_OFFSET = UINT32_MAX;

typedef struct {
  const char *label;
  uint32_t first_line, line_count; // of its instructions, which leaves out the label
  uint32_t successors[2];          // indices into the function's blocks: if true, and if false
  uint32_t successor_count;
} ListedBlock;

typedef struct {
  const Function *function;
  const char *name;           // in the text, without the @
  VECTOR(ListedBlock) blocks; // the entry block first
} ListedFunction;

// Start one as `LlvmListing listing = {.arena = arena}`.
typedef struct {
  Arena *arena;
  // The source offset of each line, or NO_SOURCE_OFFSET. It ends with the program's last
  // function; the lines after that are the runtime and metadata.
  VECTOR(uint32_t) line_offsets;
  VECTOR(ListedFunction) functions;
} LlvmListing;

// ---- Writing.

typedef struct {
  const Dialect *dialect;   // chooses the runtime library
  const Target *target;     // null for the host, and then the text names no triple
  bool declares_runtime;    // only declare the course's functions; sysyc's own are still defined
  bool has_fast_library;    // in place of the plain one
  bool is_optimised;        // add the attributes and metadata that only LLVM's optimiser reads
  bool has_opaque_pointers; // `ptr`, which takes LLVM 15
  bool has_fences;          // llvm.arithmetic.fence, which takes LLVM 13
  bool finishes_on_crash;   // what was printed is then not lost
  bool marks_selects;       // ask LLVM not to turn them into branches; LLVM 14 does so anyway

  bool has_debug_info;   // the module must come from IrgenSettings with the same field set
  Source *source;        // for debug info
  const char *directory; // for debug info: what a relative source name is relative to

  LlvmListing *listing; // filled in, unless it is null
} LlvmSettings;

// Appends to `out`. The module keeps its meaning, and can be optimised further and written again.
void write_llvm(const Module *module, const LlvmSettings *settings, Buffer *out);

// The same in steps, for a module that is still growing: each function is written as soon as it is
// complete, after which its body is not looked at again. Neither debug info nor a listing can be
// had this way, and a global must not change once a function has been written after it.
typedef struct Writer Writer;
Writer *start_llvm(const Module *module, const LlvmSettings *settings, size_t likely_inst_count,
                   Buffer *out);
void write_llvm_function(Writer *writer, const Function *function);
void finish_llvm(Writer *writer, Buffer *out);

// The dialect's whole library as a module of its own, to link with another compiler's output.
// Of the settings, only the dialect and the target count.
void write_llvm_runtime(const LlvmSettings *settings, Buffer *out);

// Rewrites LLVM text as LlvmSettings.has_opaque_pointers would have it.
void make_pointers_opaque(Buffer *text);

#endif
