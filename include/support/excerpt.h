// Showing source text on a terminal.
//
// A source may hold any bytes. Control characters, characters that hide or reorder text, and bytes
// that are not UTF-8 are spelled out (`<1B>`, `<U+202E>`), so that they cannot act on the terminal.
#ifndef SYSYC_SUPPORT_EXCERPT_H
#define SYSYC_SUPPORT_EXCERPT_H

#include "support/buffer.h"
#include "support/source.h"

void write_visible_text(Buffer *out, const char *text, size_t length);

typedef struct {
  uint32_t caret;
  Span underline;
  const char *fix; // shown under `fix_offset`, or null
  uint32_t fix_offset;
  const char *start_colour, *end_colour; // put round the marks; perhaps empty
} Excerpt;

// Writes the caret's line, cut round the caret if it is long, and the marks below it:
//
//     3 |   int a = 1
//       |            ^
//       |            ;
void write_excerpt(Buffer *out, Source *source, const Excerpt *excerpt);

#endif
