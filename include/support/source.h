// A source file in memory, and positions in it.
//
// Everything downstream remembers a place as one byte offset. Lines and columns are worked out only
// when someone asks, so a compile without messages or debug information never pays for them.
#ifndef SYSYC_SUPPORT_SOURCE_H
#define SYSYC_SUPPORT_SOURCE_H

#include "support/arena.h"
#include "support/vector.h"

#include <stdint.h>

enum {
  SOURCE_SIZE_LIMIT = 256 << 20,
  SOURCE_PADDING = 2, // flex scans a buffer in place if two NULs follow it
};

// A preprocessor's `# 12 "name"`: the line after the one that holds `offset` is line 12 of that
// file.
typedef struct {
  uint32_t offset, line;
  const char *name;
} LineMarker;

typedef struct {
  Arena *arena;
  const char *name; // as messages should show it
  char *text;       // the file's bytes, unchanged, and then SOURCE_PADDING NULs
  uint32_t length;
  VECTOR(uint32_t) line_starts; // filled on first use
  VECTOR(LineMarker) markers;   // by offset; the scanner adds them
} Source;

// The bytes from `begin` up to but not including `end`.
typedef struct {
  uint32_t begin, end;
} Span;

// Both count from 1. As in clang and DWARF, a column counts bytes.
typedef struct {
  uint32_t line, column;
} Position;

// A position as the author knows it, which differs only after a line marker.
typedef struct {
  const char *name;
  uint32_t line, column;
} PresumedPlace;

// Reads a file, pipe or terminal to its end. On failure returns null and leaves the cause in errno,
// which is EFBIG for more than SOURCE_SIZE_LIMIT bytes.
Source *source_read(Arena *arena, const char *name, int descriptor);

// Copies text that is in memory already.
Source *source_from_text(Arena *arena, const char *name, const char *text, uint32_t length);

// Lines end in LF, CRLF or CR. A leading byte order mark belongs to no line.
Position source_position(Source *source, uint32_t offset);
uint32_t source_line_count(Source *source);

// What a message gives. source_position is for what shows the text itself.
PresumedPlace source_location(Source *source, uint32_t offset);

// The file in which the text ends, for whoever has room for only one name.
const char *source_main_name(const Source *source);

// One line without its line end.
Span source_line(Source *source, uint32_t line);

// The blanks just before an offset, and whether they are all that its line has before it.
Span source_blanks_before(const Source *source, uint32_t offset);
bool source_starts_line(const Source *source, uint32_t offset);

// The blanks with which the line that holds the offset starts.
Span source_indentation(Source *source, uint32_t offset);

// The offset of the first byte after the byte order mark, if there is one.
uint32_t source_start(const Source *source);

#endif
