// Putting users' text into other formats so that it stays text.
//
// Sources, file names and programs' output may hold any bytes, while JSON and XML must be valid
// UTF-8. Each byte that is not becomes U+FFFD, the replacement character.
#ifndef SYSYC_SUPPORT_ESCAPE_H
#define SYSYC_SUPPORT_ESCAPE_H

#include "support/buffer.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

// Reads the character that starts the text, which must not be empty, and returns its size in
// bytes. A byte that starts no valid sequence is read as REPLACEMENT_CHARACTER, of size 1.
size_t decode_utf8(const char *text, size_t length, uint32_t *character);

// A JSON string, with its quotes. `<` is escaped too, so the result is safe in an HTML script.
void write_json_string(Buffer *out, const char *text, size_t length);

// Text for the content of an XML or HTML element, or for an attribute between double quotes.
// Control characters that XML forbids are replaced.
void write_markup_text(Buffer *out, const char *text, size_t length);

#endif
