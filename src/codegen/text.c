// The small pieces of LLVM text: patterns, strings and floats. Also the listing's count of lines.
#include "codegen/flatten.h"

#include <stdarg.h>

static void put_hexadecimal(Buffer *out, uint64_t number, unsigned digits) {
  while (digits-- > 0) buffer_char(out, "0123456789ABCDEF"[(number >> (4 * digits)) & 15]);
}

void put_quoted(Buffer *out, const char *bytes, size_t length) {
  buffer_char(out, '"');
  for (size_t i = 0; i < length; i++) {
    unsigned char byte = (unsigned char)bytes[i];
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
      buffer_char(out, (char)byte);
    } else {
      buffer_char(out, '\\');
      put_hexadecimal(out, byte, 2);
    }
  }
  buffer_char(out, '"');
}

// LLVM reads a float as the bits of the double that has the same value.
void put_floating(Buffer *out, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  buffer_string(out, "0x");
  put_hexadecimal(out, bits, 16);
}

static void put_mangled_type(Buffer *out, const IrType *type) {
  if (type->kind == IR_VECTOR) {
    buffer_char(out, 'v');
    buffer_integer(out, type->length);
  }
  buffer_char(out, ir_is_floating(type) ? 'f' : 'i');
  buffer_integer(out, (int64_t)ir_bit_width(type));
}

static void put_value(Writer *writer, Buffer *out, const Inst *value) {
  ValueName name = writer->value_names.items[value->id];
  if (name.form == UNNAMED && value->type == &ir_int) { // too common a constant to keep its text
    buffer_integer(out, value->integer);
    return;
  }
  if (name.form == UNNAMED) name = name_of_value(writer, value);
  if (name.form == SPELT) {
    buffer_spelling(out, writer->spellings.items[name.number]);
  } else {
    buffer_char(out, '%');
    buffer_integer(out, name.number);
  }
}

static void put_label(Buffer *out, const BasicBlock *block) {
  buffer_string(out, block->label.text);
  if (block->label.family->number == 1) return;
  buffer_char(out, '.');
  buffer_integer(out, block->label.family->number);
}

static void put_directive(Writer *writer, Buffer *out, char directive, va_list *arguments) {
  switch (directive) {
  case 's': buffer_string(out, va_arg(*arguments, const char *)); break;
  case 'q': {
    const char *text = va_arg(*arguments, const char *);
    put_quoted(out, text, strlen(text));
    break;
  }
  case 'd': buffer_integer(out, va_arg(*arguments, int64_t)); break;
  case 'u': buffer_integer(out, va_arg(*arguments, uint32_t)); break;
  case 'n': buffer_spelling(out, va_arg(*arguments, Spelling)); break;
  case 'l': put_label(out, va_arg(*arguments, const BasicBlock *)); break;
  case 't': put_type(out, va_arg(*arguments, const IrType *)); break;
  case 'm': put_mangled_type(out, va_arg(*arguments, const IrType *)); break;
  default: {
    const Inst *value = va_arg(*arguments, const Inst *);
    if (directive == 'o') {
      put_type(out, value->type);
      buffer_char(out, ' ');
    }
    put_value(writer, out, value);
  }
  }
}

void emit_to(Writer *writer, Buffer *out, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  while (*(pattern = buffer_until(out, pattern, '$'))) {
    put_directive(writer, out, pattern[1], &arguments);
    pattern += 2;
  }
  va_end(arguments);
}

bool is_first_writing(Writer *writer, const char *name, size_t length) {
  const void *key = name_key(name, length);
  if (map_get_number(&writer->written, key)) return false;
  map_put_number(&writer->written, key, true);
  return true;
}

void list_lines(Writer *writer, uint32_t offset) {
  LlvmListing *listing = writer->settings->listing;
  if (!listing) return;
  for (; writer->listed_length < writer->out.length; writer->listed_length++)
    if (writer->out.bytes[writer->listed_length] == '\n')
      VECTOR_PUSH(listing->arena, listing->line_offsets, offset ? offset : NO_SOURCE_OFFSET);
}
