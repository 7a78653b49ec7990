// Writes diagnostics in source order, in each of the three formats.
//
// The parser reports before the checker does, so the limit on errors applies here, after sorting:
// the errors shown are the first in the file.
#include "support/diagnostics.h"
#include "support/escape.h"
#include "support/excerpt.h"

#include <stdlib.h>

static int compare(uint32_t left, uint32_t right) {
  return (left > right) - (left < right);
}

static int by_caret(const void *left, const void *right) {
  const Diagnostic *a = *(Diagnostic *const *)left, *b = *(Diagnostic *const *)right;
  return a->caret != b->caret ? compare(a->caret, b->caret) : compare(a->sequence, b->sequence);
}

static int by_anchor(const void *left, const void *right) {
  const Diagnostic *a = *(Diagnostic *const *)left, *b = *(Diagnostic *const *)right;
  return a->anchor != b->anchor ? compare(a->anchor, b->anchor) : by_caret(left, right);
}

static void sort(Diagnostics *diagnostics, int (*order)(const void *, const void *)) {
  if (diagnostics->list.count)
    qsort(diagnostics->list.items, diagnostics->list.count, sizeof(Diagnostic *), order);
}

static uint32_t count_to_show(const Diagnostics *diagnostics) {
  uint32_t limit = diagnostics->settings.error_limit, count = 0;
  if (limit == 0 || diagnostics->error_count <= limit) return diagnostics->list.count;
  for (uint32_t errors = 0; errors < limit; count++)
    errors += diagnostics->list.items[count]->is_error;
  return count;
}

// ---- For a person ----

typedef struct {
  const char *bold, *error, *warning, *note, *marks, *reset;
} Palette;

static const Palette plain = {"", "", "", "", "", ""};
static const Palette coloured = {"\33[1m",    "\33[1;31m", "\33[1;35m",
                                 "\33[1;36m", "\33[1;32m", "\33[0m"};

static void write_heading(Buffer *out, Source *source, const Palette *palette, uint32_t offset,
                          const char *colour, const char *severity, const char *message) {
  PresumedPlace position = source_location(source, offset);
  buffer_string(out, palette->bold);
  write_visible_text(out, position.name, strlen(position.name));
  buffer_format(out, ":%u:%u: %s%s: %s%s", position.line, position.column, colour, severity,
                palette->reset, palette->bold);
  write_visible_text(out, message, strlen(message));
  buffer_string(out, palette->reset);
}

static void write_note(Buffer *out, Source *source, const Palette *palette,
                       const DiagnosticNote *note) {
  if (!note->has_place) {
    buffer_format(out, "      = %snote: %s", palette->note, palette->reset);
    write_visible_text(out, note->message, strlen(note->message));
    buffer_char(out, '\n');
    return;
  }
  write_heading(out, source, palette, note->span.begin, palette->note, "note", note->message);
  buffer_char(out, '\n');
  write_excerpt(
      out, source,
      &(Excerpt){note->span.begin, note->span, nullptr, 0, palette->marks, palette->reset});
}

static void write_for_person(Buffer *out, Source *source, const Palette *palette,
                             const Diagnostic *diagnostic) {
  write_heading(out, source, palette, diagnostic->caret,
                diagnostic->is_error ? palette->error : palette->warning,
                diagnostic->is_error ? "error" : "warning", diagnostic->message);
  bool has_switch = diagnostic_level(diagnostic->kind) != LEVEL_ERROR;
  buffer_format(out, " [%s%s%s]\n", has_switch && diagnostic->is_error ? "-Werror," : "",
                has_switch ? "-W" : "", diagnostic_name(diagnostic->kind));
  write_excerpt(out, source,
                &(Excerpt){diagnostic->caret, diagnostic->span, diagnostic->fix,
                           diagnostic->fix_span.begin, palette->marks, palette->reset});
  for (const DiagnosticNote *note = diagnostic->notes; note; note = note->next)
    write_note(out, source, palette, note);
}

static void render_for_person(Diagnostics *diagnostics, Buffer *out) {
  const Palette *palette = diagnostics->settings.colour ? &coloured : &plain;
  uint32_t count = count_to_show(diagnostics);
  for (uint32_t i = 0; i < count; i++)
    write_for_person(out, diagnostics->source, palette, diagnostics->list.items[i]);
  if (count < diagnostics->list.count)
    buffer_format(out, "sysyc: too many errors; stopped after %u\n",
                  diagnostics->settings.error_limit);
}

// ---- JSON ----

static void write_json_text(Buffer *out, const char *before, const char *text) {
  buffer_string(out, before);
  write_json_string(out, text, strlen(text));
}

static void write_json_position(Buffer *out, Source *source, uint32_t offset) {
  PresumedPlace position = source_location(source, offset);
  buffer_format(out, "\"line\": %u, \"column\": %u", position.line, position.column);
}

static void write_json_range(Buffer *out, Source *source, Span span) {
  buffer_string(out, ", \"begin\": {");
  write_json_position(out, source, span.begin);
  buffer_string(out, "}, \"end\": {");
  write_json_position(out, source, span.end);
  buffer_char(out, '}');
}

static void write_json(Buffer *out, Source *source, const Diagnostic *diagnostic) {
  const char *file = source_location(source, diagnostic->caret).name;
  write_json_text(out, "{\"file\": ", file);
  buffer_string(out, ", ");
  write_json_position(out, source, diagnostic->caret);
  write_json_text(out, ", \"severity\": ", diagnostic->is_error ? "error" : "warning");
  write_json_text(out, ", \"name\": ", diagnostic_name(diagnostic->kind));
  write_json_text(out, ", \"message\": ", diagnostic->message);
  write_json_range(out, source, diagnostic->span);
  if (diagnostic->fix) {
    write_json_text(out, ", \"fix\": {\"text\": ", diagnostic->fix);
    write_json_range(out, source, diagnostic->fix_span);
    buffer_char(out, '}');
  }
  buffer_string(out, ", \"notes\": [");
  for (const DiagnosticNote *note = diagnostic->notes; note; note = note->next) {
    write_json_text(out, "{\"message\": ", note->message);
    if (note->has_place) {
      const char *own_file = source_location(source, note->span.begin).name;
      if (strcmp(own_file, file) != 0) write_json_text(out, ", \"file\": ", own_file);
      buffer_string(out, ", ");
      write_json_position(out, source, note->span.begin);
    }
    buffer_string(out, note->next ? "}, " : "}");
  }
  buffer_string(out, "]}");
}

static void render_json(Diagnostics *diagnostics, Buffer *out) {
  uint32_t count = count_to_show(diagnostics);
  buffer_char(out, '[');
  for (uint32_t i = 0; i < count; i++) {
    buffer_string(out, i ? ",\n  " : "\n  ");
    write_json(out, diagnostics->source, diagnostics->list.items[i]);
  }
  buffer_string(out, count ? "\n]\n" : "]\n");
}

// ---- BUAA's letters ----

static uint32_t letter_bit(DiagnosticKind kind) {
  char letter = diagnostic_letter(kind);
  return letter ? 1U << (letter - 'a') : 0;
}

// A letter appears once for a line. Where a line had to be mended, its calls are a guess, and the
// course does not count them as wrong as well.
static void write_letters(Buffer *out, uint32_t line, Diagnostic **first, Diagnostic **end,
                          bool stops_at_one) {
  uint32_t letters = 0;
  for (Diagnostic **each = first; each < end; each++) letters |= letter_bit((*each)->kind);
  if (letters & (letter_bit(ERROR_MISSING_SEMICOLON) | letter_bit(ERROR_MISSING_PARENTHESIS) |
                 letter_bit(ERROR_MISSING_BRACKET)))
    letters &= ~(letter_bit(ERROR_ARGUMENT_COUNT) | letter_bit(ERROR_ARGUMENT_TYPE) |
                 letter_bit(ERROR_FORMAT_ARGUMENTS));
  for (Diagnostic **each = first; each < end; each++) {
    if (!(letters & letter_bit((*each)->kind))) continue;
    letters &= ~letter_bit((*each)->kind);
    buffer_format(out, "%u %c\n", line, diagnostic_letter((*each)->kind));
    if (stops_at_one) return;
  }
}

static void render_letters(Diagnostics *diagnostics, Buffer *out) {
  Diagnostic **list = diagnostics->list.items;
  for (uint32_t first = 0, end = 0; first < diagnostics->list.count; first = end) {
    uint32_t line = source_position(diagnostics->source, list[first]->anchor).line;
    while (end < diagnostics->list.count &&
           source_position(diagnostics->source, list[end]->anchor).line == line)
      end++;
    write_letters(out, line, list + first, list + end, diagnostics->has_one_letter_a_line);
  }
}

void diagnostics_render(Diagnostics *diagnostics, Buffer *out) {
  DiagnosticFormat format = diagnostics->settings.format;
  sort(diagnostics, format == DIAGNOSTICS_BUAA ? by_anchor : by_caret);
  switch (format) {
  case DIAGNOSTICS_HUMAN: render_for_person(diagnostics, out); break;
  case DIAGNOSTICS_JSON: render_json(diagnostics, out); break;
  case DIAGNOSTICS_BUAA: render_letters(diagnostics, out); break;
  }
}
