// Lays out a source line cell by cell, building the line of marks alongside, so that the two agree
// under tabs, wide characters and spelled-out bytes.
#include "support/excerpt.h"

#include "support/escape.h"

#include <locale.h>
#include <wchar.h>

enum {
  TAB_WIDTH = 4,
  LONGEST_LINE = 160, // in bytes; a longer line is cut
  CUT_CONTEXT = 60,   // the bytes kept on each side of the caret
  LONGEST_CHARACTER = 4,
};

// The C library knows how wide a character is, but only in a UTF-8 locale. It is loaded at the
// first character outside ASCII, because that takes longer than most compiles.
typedef struct {
  bool was_tried;
  locale_t utf8;
} Widths;

static int character_width(Widths *widths, uint32_t character) {
  if (character < 0x80) return character >= ' ' && character <= '~' ? 1 : -1;
  if (!widths->was_tried) *widths = (Widths){true, newlocale(LC_CTYPE_MASK, "C.UTF-8", 0)};
  if (!widths->utf8) return -1;
  locale_t previous = uselocale(widths->utf8);
  int width = wcwidth((wchar_t)character);
  uselocale(previous);
  return width;
}

static void free_widths(Widths *widths) {
  if (widths->utf8) freelocale(widths->utf8);
}

// Writes the character at *text, steps over it, and returns the number of cells that it fills.
static size_t write_character(Buffer *out, Widths *widths, const char **text, const char *end) {
  const char *bytes = *text;
  uint32_t character;
  size_t size = decode_utf8(bytes, (size_t)(end - bytes), &character), before = out->length;
  *text += size;
  int width = size == 1 && character >= 0x80 ? -1 : character_width(widths, character);
  if (width > 0) {
    buffer_bytes(out, bytes, size);
    return (size_t)width;
  }
  if (size == 1)
    buffer_format(out, "<%02X>", (unsigned char)*bytes);
  else
    buffer_format(out, "<U+%04X>", character);
  return out->length - before;
}

void write_visible_text(Buffer *out, const char *text, size_t length) {
  Widths widths = {};
  for (const char *end = text + length; text < end;) write_character(out, &widths, &text, end);
  free_widths(&widths);
}

static void write_repeated(Buffer *out, char byte, size_t count) {
  while (count--) buffer_char(out, byte);
}

static uint32_t start_of_character(const char *text, uint32_t offset) {
  for (int i = 1; i < LONGEST_CHARACTER && (text[offset] & 0xC0) == 0x80; i++) offset--;
  return offset;
}

static Span part_to_show(const Source *source, Span line, uint32_t caret) {
  if (line.end - line.begin <= LONGEST_LINE) return line;
  Span part = line;
  if (caret > line.begin + CUT_CONTEXT + LONGEST_CHARACTER)
    part.begin = start_of_character(source->text, caret - CUT_CONTEXT);
  if (caret + CUT_CONTEXT < line.end)
    part.end = start_of_character(source->text, caret + CUT_CONTEXT);
  return part;
}

// Writes the part and fills `marks`. Returns the cell at which the fix belongs, or -1.
static ptrdiff_t write_cells(Buffer *out, Buffer *marks, const Source *source, Span part,
                             const Excerpt *excerpt) {
  Widths widths = {};
  ptrdiff_t fix_cell = -1;
  const char *next = source->text + part.begin, *end = source->text + part.end;
  while (next < end) {
    uint32_t offset = next - source->text;
    if (offset == excerpt->fix_offset) fix_cell = (ptrdiff_t)marks->length;
    size_t width = TAB_WIDTH - marks->length % TAB_WIDTH;
    if (*next == '\t') {
      write_repeated(out, ' ', width);
      next++;
    } else {
      width = write_character(out, &widths, &next, end);
    }
    bool is_underlined = offset >= excerpt->underline.begin && offset < excerpt->underline.end;
    bool has_caret = offset <= excerpt->caret && source->text + excerpt->caret < next;
    if (has_caret) buffer_char(marks, '^');
    write_repeated(marks, is_underlined ? '~' : ' ', width - has_caret);
  }
  if (excerpt->fix_offset == part.end) fix_cell = (ptrdiff_t)marks->length;
  if (excerpt->caret >= part.end) buffer_char(marks, '^');
  free_widths(&widths);
  return fix_cell;
}

static void write_below(Buffer *out, int gutter, size_t indent, const char *text,
                        const Excerpt *excerpt) {
  buffer_format(out, "%*s%*s%s%s%s\n", gutter, "| ", (int)indent, "", excerpt->start_colour, text,
                excerpt->end_colour);
}

void write_excerpt(Buffer *out, Source *source, const Excerpt *excerpt) {
  uint32_t number = source_position(source, excerpt->caret).line;
  Span line = source_line(source, number), part = part_to_show(source, line, excerpt->caret);
  size_t before = out->length;
  buffer_format(out, "%5u | ", source_location(source, excerpt->caret).line);
  int gutter = (int)(out->length - before);

  Buffer marks = {};
  if (part.begin > line.begin) {
    buffer_string(out, "...");
    buffer_string(&marks, "   ");
  }
  ptrdiff_t fix_cell = write_cells(out, &marks, source, part, excerpt);
  buffer_string(out, part.end < line.end ? "...\n" : "\n");

  while (marks.length && marks.bytes[marks.length - 1] == ' ') marks.length--;
  write_below(out, gutter, 0, buffer_text(&marks), excerpt);
  if (excerpt->fix && *excerpt->fix && *excerpt->fix != ' ' && fix_cell >= 0)
    write_below(out, gutter, (size_t)fix_cell, excerpt->fix, excerpt);
  buffer_free(&marks);
}
