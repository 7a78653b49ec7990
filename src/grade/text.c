// Nothing here relies on a NUL at the end of a Text, or on there being none inside.
#include "grade/text.h"

#include "support/escape.h"
#include "support/map.h"

#include <ctype.h>
#include <limits.h>

static const char DIGITS[] = "0123456789";

Text text_of(const Buffer *buffer) {
  return (Text){buffer->length ? buffer->bytes : "", buffer->length};
}

Text text_from(const char *string) {
  return (Text){string, strlen(string)};
}

Text text_after(Text text, size_t count) {
  return (Text){text.bytes + count, text.length - count};
}

Text text_up_to(Text text, size_t most_bytes) {
  return (Text){text.bytes, text.length < most_bytes ? text.length : most_bytes};
}

const char *text_copy(Arena *arena, Text text) {
  return arena_copy_text(arena, text.bytes, text.length);
}

const char *finish_text(Arena *arena, Buffer *buffer) {
  const char *copy = text_copy(arena, text_of(buffer));
  buffer_free(buffer);
  return copy;
}

bool text_contains(Text text, const char *part) {
  return memmem(text.bytes, text.length, part, strlen(part)) != nullptr;
}

bool text_equals(Text text, const char *string) {
  return take_prefix(&text, string) && !text.length;
}

bool text_contains_any(Text text, const char *const *parts) {
  while (*parts && !text_contains(text, *parts)) parts++;
  return *parts != nullptr;
}

bool text_starts_with_any(Text text, const char *const *prefixes) {
  while (*prefixes && !take_prefix(&text, *prefixes)) prefixes++;
  return *prefixes != nullptr;
}

bool take_prefix(Text *text, const char *prefix) {
  size_t length = strlen(prefix);
  if (text->length < length || memcmp(text->bytes, prefix, length) != 0) return false;
  *text = text_after(*text, length);
  return true;
}

long take_number(Text *text) {
  long number = -1;
  for (; text->length && isdigit((unsigned char)text->bytes[0]); *text = text_after(*text, 1))
    if (number < LONG_MAX / 10) number = (number < 0 ? 0 : number * 10) + (text->bytes[0] - '0');
  return number;
}

static bool is_line_end(char byte) {
  return byte == '\n' || byte == '\r';
}

static Text without_trailing_space(Text text) {
  while (text.length && isspace((unsigned char)text.bytes[text.length - 1])) text.length--;
  return text;
}

Text first_line(Text text) {
  return take_line(&text);
}

Text from_line(Text text, size_t number) {
  for (text = significant_part(text); number > 1 && text.length; number--) take_line(&text);
  return text;
}

Text without_leading_space(Text text) {
  while (text.length && isspace((unsigned char)text.bytes[0])) text = text_after(text, 1);
  return text;
}

Text significant_part(Text text) {
  take_prefix(&text, BYTE_ORDER_MARK);
  return without_trailing_space(text);
}

Text take_line(Text *text) {
  Text line = {text->bytes, 0};
  while (line.length < text->length && !is_line_end(line.bytes[line.length])) line.length++;
  *text = text_after(*text, line.length);
  take_prefix(text, "\r");
  take_prefix(text, "\n");
  return without_trailing_space(line);
}

Text take_last_line(Text *text) {
  Text whole = *text = without_trailing_space(*text);
  while (text->length && !is_line_end(text->bytes[text->length - 1])) text->length--;
  return text_after(whole, text->length);
}

const char *printable(Arena *arena, Text text, size_t most_characters) {
  Buffer shown = {};
  for (size_t count = 0; text.length && count < most_characters; count++) {
    uint32_t character;
    size_t size = decode_utf8(text.bytes, text.length, &character);
    bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
    if (is_control || character == REPLACEMENT_CHARACTER) {
      buffer_format(&shown, "\\x%02X", (unsigned char)text.bytes[0]);
      size = 1;
    } else {
      buffer_bytes(&shown, text.bytes, size);
    }
    text = text_after(text, size);
  }
  if (text.length) buffer_string(&shown, "...");
  return finish_text(arena, &shown);
}

const char *printable_name(Arena *arena, const char *name) {
  return printable(arena, text_from(name), SIZE_MAX);
}

bool ends_with(const char *string, const char *suffix) {
  size_t length = strlen(string), suffix_length = strlen(suffix);
  return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

int compare_naturally(const char *left, const char *right) {
  const char *a = left, *b = right;
  while (*a && *b) {
    size_t length = 1;
    if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
      a += strspn(a, "0");
      b += strspn(b, "0");
      length = strspn(a, DIGITS);
      if (length != strspn(b, DIGITS)) return length < strspn(b, DIGITS) ? -1 : 1;
    }
    int order = memcmp(a, b, length);
    if (order) return order;
    a += length;
    b += length;
  }
  return *a || *b ? strcmp(a, b) : strcmp(left, right);
}

uint64_t digest_text(uint64_t digest, Text text) {
  digest = hash_combine(digest, text.length + 1);
  while (text.length) {
    uint64_t word = 0;
    size_t size = text.length < sizeof word ? text.length : sizeof word;
    memcpy(&word, text.bytes, size);
    digest = hash_combine(digest, word);
    text = text_after(text, size);
  }
  return digest;
}
