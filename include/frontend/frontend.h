// The front end: from source text to a checked tree.
//
//   scanner.l -> tokens -> parser.y -> syntax tree -> checker -> checked tree (see ast.h)
#ifndef SYSYC_FRONTEND_FRONTEND_H
#define SYSYC_FRONTEND_FRONTEND_H

#include "frontend/ast.h"
#include "support/buffer.h"
#include "support/diagnostics.h"

// What lies beyond these limits, or SOURCE_SIZE_LIMIT, is refused with a message.
enum {
  // The depth of statements and expressions together. Each link of `a + b + c` or of an
  // else-if chain counts as a level, and so does a block. With its conversions, a path through a
  // checked tree has at most 3 * NESTING_LIMIT nodes: whoever recurses needs a stack for that.
  NESTING_LIMIT = 250000,
  RANK_LIMIT = 256, // dimensions of one array
};
constexpr uint64_t ARRAY_SIZE_LIMIT = UINT64_C(2) << 30; // in bytes

typedef struct {
  const Dialect *dialect;
  bool pedantic; // refuse what the dialect's official grammar does not have
} Language;

// Parses and checks `diagnostics->source`. Returns null if there was an error. Either way, the
// caller renders the diagnostics.
Program *frontend_analyse(Arena *arena, Language language, Diagnostics *diagnostics);

#endif
