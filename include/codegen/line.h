// The commonest lines of LLVM text, written about as fast as their bytes can be stored.
//
// A buffer tests for room at each append, and a store of a char makes C read its fields again. A
// line takes its room once and keeps its place in a register:
//
//   Line line = open_line(&writer->out);
//   LINE_TEXT(&line, "  ret ");
//   line_operand(writer, &line, value);
//   close_line(&line);
//
// Nothing else may append to the buffer meanwhile.
#ifndef SYSYC_CODEGEN_LINE_H
#define SYSYC_CODEGEN_LINE_H

#include "codegen/writer.h"
#include "support/decimal.h"

typedef struct {
  Buffer *out;
  char *next;
} Line;

// The room is for two dozen pieces, so a list of any length opens a line for each item.
enum { WORD = 8, LINE_ROOM = 24 * DECIMAL_ROOM };

// A line stays in registers only while its address goes to no function that is really called.
#define LINE_FUNCTION static inline __attribute__((always_inline))

LINE_FUNCTION Line open_line(Buffer *out) {
  buffer_reserve(out, LINE_ROOM);
  return (Line){out, out->bytes + out->length};
}

LINE_FUNCTION void close_line(const Line *line) {
  line->out->length = (size_t)(line->next - line->out->bytes);
}

// For a string literal.
#define LINE_TEXT(line, text)                                                                      \
  (memcpy((line)->next, "" text, sizeof(text) - 1), (line)->next += sizeof(text) - 1)

LINE_FUNCTION void line_integer(Line *line, int64_t number) {
  line->next = spell_integer(line->next, number);
}

// What is copied past the end of the spelling, the next piece overwrites.
LINE_FUNCTION void line_spelling(Line *line, Spelling spelling) {
  if (spelling.length > 2 * WORD) {
    close_line(line);
    buffer_bytes(line->out, spelling.text, spelling.length);
    *line = open_line(line->out);
    return;
  }
  memcpy(line->next, spelling.text, WORD);
  if (spelling.length > WORD) memcpy(line->next + WORD, spelling.text + WORD, WORD);
  line->next += spelling.length;
}

LINE_FUNCTION void line_type(Line *line, const IrType *type) {
  line_spelling(line, type->spelling);
}

LINE_FUNCTION void line_value(Writer *writer, Line *line, const Inst *value) {
  uint32_t name = writer->value_names.items[value->id];
  if (name & 1) {
    LINE_TEXT(line, "%");
    line_integer(line, name >> 1);
  } else if (name == NAMED_AS_VARIABLE) {
    LINE_TEXT(line, "%");
    line_spelling(line, spelling_of_name(value->variable->name));
  } else if (!name && value->type == &ir_int) { // a constant, and not worth keeping
    line_integer(line, value->integer);
  } else {
    if (!name) name = name_of_value(writer, value);
    line_spelling(line, writer->spellings.items[name >> 1]);
  }
}

LINE_FUNCTION void line_operand(Writer *writer, Line *line, const Inst *value) {
  line_type(line, value->type);
  LINE_TEXT(line, " ");
  line_value(writer, line, value);
}

// Starts the instruction's line, with the name of its value if it has one.
LINE_FUNCTION Line open_definition(Writer *writer, const Inst *inst) {
  Line line = open_line(&writer->out);
  LINE_TEXT(&line, "  ");
  if (inst->type == &ir_void) return line;
  line_value(writer, &line, inst);
  LINE_TEXT(&line, " = ");
  return line;
}

#endif
