// Views of text that may be large and may hold any bytes, and small dealings with C strings.
#ifndef SYSYC_GRADE_TEXT_H
#define SYSYC_GRADE_TEXT_H

#include "support/arena.h"
#include "support/buffer.h"
#include "support/strings.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
  const char *bytes;
  size_t length;
} Text;

Text text_of(const Buffer *buffer);
Text text_from(const char *string);
Text text_after(Text text, size_t count);
Text text_up_to(Text text, size_t most_bytes);
const char *text_copy(Arena *arena, Text text);

// Moves the contents to the arena, as a C string, and frees the buffer.
const char *finish_text(Arena *arena, Buffer *buffer);

bool text_contains(Text text, const char *part);
bool text_equals(Text text, const char *string);

// These take a list that ends in null.
bool text_contains_any(Text text, const char *const *parts);
bool text_starts_with_any(Text text, const char *const *prefixes);

bool take_prefix(Text *text, const char *prefix);

// Takes the decimal digits that start the text; -1 if there are none.
long take_number(Text *text);

// Takes the first line off the text, and returns it without its end (LF, CRLF or CR) and blanks
// before that. Past the last line, all lines are empty.
Text take_line(Text *text);

// The same for the last line that is not blank.
Text take_last_line(Text *text);

Text first_line(Text text);

// The significant part of the text from that line on, counting from 1.
Text from_line(Text text, size_t number);

Text without_leading_space(Text text);

// Without a byte order mark at the start, or white space at the end.
Text significant_part(Text text);

// The start of the text, with control characters and stray bytes spelled as \xNN, so that it is
// safe on a terminal.
const char *printable(Arena *arena, Text text, size_t most_characters);

// The same for the whole of a name.
const char *printable_name(Arena *arena, const char *name);

bool ends_with(const char *string, const char *suffix);

// Like strcmp, but numbers are ordered by their values.
int compare_naturally(const char *left, const char *right);

// Stirs the text into a digest, by which a change is noticed.
uint64_t digest_text(uint64_t digest, Text text);

#endif
