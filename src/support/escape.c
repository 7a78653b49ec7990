// Each format walks the text by characters, and copies those that mean nothing special in it.
#include "support/escape.h"

static const char replacement_in_utf8[] = "\xEF\xBF\xBD";

static bool is_scalar_value(uint32_t character) {
  return character <= 0x10FFFF && (character < 0xD800 || character > 0xDFFF);
}

size_t decode_utf8(const char *text, size_t length, uint32_t *character) {
  static const uint32_t lowest_of_size[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
  const unsigned char *bytes = (const unsigned char *)text;
  *character = bytes[0] < 0x80 ? bytes[0] : REPLACEMENT_CHARACTER;
  if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) return 1;

  size_t size = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
  if (size > length) return 1;
  uint32_t value = bytes[0] & (0x7FU >> size);
  for (size_t i = 1; i < size; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return 1;
    value = value << 6 | (bytes[i] & 0x3F);
  }
  if (value < lowest_of_size[size] || !is_scalar_value(value)) return 1;
  *character = value;
  return size;
}

void write_json_string(Buffer *out, const char *text, size_t length) {
  buffer_char(out, '"');
  for (size_t at = 0, size = 0; at < length; at += size) {
    uint32_t character;
    size = decode_utf8(text + at, length - at, &character);
    switch (character) {
    case '"': buffer_string(out, "\\\""); break;
    case '\\': buffer_string(out, "\\\\"); break;
    case '\n': buffer_string(out, "\\n"); break;
    case '\t': buffer_string(out, "\\t"); break;
    case REPLACEMENT_CHARACTER: buffer_string(out, replacement_in_utf8); break;
    default:
      if (character < ' ' || character == '<' || character == 0x7F)
        buffer_format(out, "\\u%04x", character);
      else
        buffer_bytes(out, text + at, size);
    }
  }
  buffer_char(out, '"');
}

static bool is_allowed_in_xml(uint32_t character) {
  if (character < ' ') return character == '\t' || character == '\n' || character == '\r';
  return character < REPLACEMENT_CHARACTER || character > 0xFFFF;
}

void write_markup_text(Buffer *out, const char *text, size_t length) {
  for (size_t at = 0, size = 0; at < length; at += size) {
    uint32_t character;
    size = decode_utf8(text + at, length - at, &character);
    switch (character) {
    case '&': buffer_string(out, "&amp;"); break;
    case '<': buffer_string(out, "&lt;"); break;
    case '>': buffer_string(out, "&gt;"); break;
    case '"': buffer_string(out, "&quot;"); break;
    default:
      if (is_allowed_in_xml(character))
        buffer_bytes(out, text + at, size);
      else
        buffer_string(out, replacement_in_utf8);
    }
  }
}
