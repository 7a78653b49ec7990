// The report on a bug. All that comes from a case or a compiler is made printable first.
#include "grade/hunt/exhibit.h"
#include "grade/sample/lexemes.h"

enum {
  MOST_SOURCE_LINES = 60,
  MOST_DATA_LINES = 8,
  MOST_CODE_LINES = 40,
  MOST_CHARACTERS = 160,
  WIDEST_COLUMN = 56,
};

typedef struct {
  Arena *arena;
  Buffer *out;
} Writer;

static void write_source(Writer writer, const char *source, const char *folder) {
  Text rest = text_from(source);
  buffer_char(writer.out, '\n');
  if (folder) buffer_format(writer.out, "  %s/reduced.sy:\n", printable_name(writer.arena, folder));
  for (int number = 1; rest.length && number <= MOST_SOURCE_LINES; number++)
    buffer_format(writer.out, "%5d | %s\n", number,
                  printable(writer.arena, take_line(&rest), MOST_CHARACTERS));
  buffer_string(writer.out, rest.length ? "      | ...\n\n" : "\n");
}

static void write_field(Writer writer, const char *label, Text text) {
  text = significant_part(text);
  if (!text.length) text = text_from("(nothing)");
  for (int count = 0; text.length && count <= MOST_DATA_LINES; count++, label = "")
    buffer_format(writer.out, "  %-10s%s\n", label,
                  count < MOST_DATA_LINES
                      ? printable(writer.arena, take_line(&text), MOST_CHARACTERS)
                      : "...");
}

static Text status_text(Writer writer, int status) {
  return text_from(arena_format(writer.arena, "exit status %d", status));
}

static void write_behaviour(Writer writer, const Failure *failure, const Trial *trial) {
  const Findings *findings = &failure->specimen.findings;
  Verdict verdict = failure->result.verdict;
  if (trial->toolchain->preset.kind == OUTPUT_STAGE) {
    write_field(writer, "yours:", text_from(failure->result.detail));
    return;
  }
  if (*failure->specimen.sample.input)
    write_field(writer, "input:", text_from(failure->specimen.sample.input));
  if (verdict == VERDICT_WRONG_EXIT_STATUS)
    write_field(writer, "expected:", status_text(writer, findings->status));
  else if (verdict == VERDICT_WRONG_OUTPUT || (verdict >= VERDICT_CRASH && findings->output_length))
    write_field(writer, "expected:", (Text){findings->output, findings->output_length});

  bool has_ended =
      trial->has_run && trial->result.verdict == verdict && trial->run.ending == END_EXITED;
  if (has_ended && verdict == VERDICT_WRONG_EXIT_STATUS)
    write_field(writer, "yours:", status_text(writer, trial->run.code));
  else if (has_ended && verdict == VERDICT_WRONG_OUTPUT)
    write_field(writer, "yours:", text_of(&trial->run.output));
  else
    write_field(writer, "yours:", text_from(failure->result.detail));
}

// Of a text that could not be made tidy. Most of these do not show on a terminal.
static const char *oddity_of(const char *source) {
  if (strchr(source, '\r')) return "a carriage return, as in Windows' line ends";
  if (strchr(source, '\t')) return "a tab";
  return ends_with(source, "\n") ? "this very spacing" : "a last line without a line end";
}

static void write_hints(Writer writer, const Specimen *specimen, Suspect suspect) {
  const char *source = specimen->sample.source;
  if (suspect.tried)
    buffer_format(writer.out, "  suspect:  %s (%u of %u programs with it fail)\n",
                  trait_info[suspect.trait].text, suspect.failed, suspect.tried);
  if (strcmp(source, lay_out(writer.arena, source)) != 0)
    buffer_format(writer.out, "  layout:   the failure needs %s\n", oddity_of(source));
  for (int i = 0; i < LIBERTY_COUNT; i++)
    if (specimen->findings.liberties >> i & 1)
      buffer_format(writer.out, "  caution:  a correct compiler may fail, since the program %s\n",
                    liberty_text(i));
}

// ---- The code.

static void write_row(Writer writer, const Row *row, bool is_marked, int width) {
  const char *theirs = row->theirs ? row->theirs->text : "";
  const char *number = row->theirs ? arena_format(writer.arena, "%ld", row->theirs->number) : "";
  bool is_cut = (int)strlen(theirs) > width && !is_marked;
  buffer_format(writer.out, "%c%4s | %-*s |%s%s\n", is_marked ? '>' : ' ', number, width,
                is_cut ? arena_format(writer.arena, "%.*s...", width - 3, theirs) : theirs,
                row->ours ? " " : "", row->ours ? row->ours->text : "");
}

static int width_for(const Row *row, int least) {
  int width = row->theirs ? (int)strlen(row->theirs->text) : 0;
  if (width > WIDEST_COLUMN) return WIDEST_COLUMN;
  return width > least ? width : least;
}

static void write_side_by_side(Writer writer, Rows rows, Difference difference) {
  uint32_t marked = difference.row ? difference.row - rows.items : 0;
  uint32_t first = marked > MOST_CODE_LINES / 2 ? marked - MOST_CODE_LINES / 2 : 0;
  if (rows.count <= MOST_CODE_LINES) first = 0;
  uint32_t end = first + MOST_CODE_LINES < rows.count ? first + MOST_CODE_LINES : rows.count;
  int width = (int)strlen("yours");
  for (uint32_t i = first; i < end; i++) width = width_for(&rows.items[i], width);

  buffer_format(writer.out, "\n        %-*s   sysyc's\n%s", width, "yours",
                first ? "      | ...\n" : "");
  for (uint32_t i = first; i < end; i++)
    write_row(writer, &rows.items[i], difference.row && i == marked, width);
  if (end < rows.count) buffer_string(writer.out, "      | ...\n");
  if (difference.why) buffer_format(writer.out, "\n  > %s.\n", difference.why);
}

// Two register allocators have too little in common for a comparison to help.
static void write_assembly(Writer writer, Text code) {
  static const char *const NOISE[] = {".cfi",  ".file",      ".ident",   ".type",  ".size",
                                      ".glob", ".attribute", ".p2align", ".align", ".addrsig",
                                      "#",     "//",         nullptr};
  buffer_string(writer.out, "\n        yours\n");
  for (int number = 1, shown = 0; code.length && shown <= MOST_CODE_LINES; number++) {
    Text whole = take_line(&code), line = without_leading_space(whole);
    if (!line.length || text_starts_with_any(line, NOISE)) continue;
    char *text = (char *)text_copy(writer.arena, line);
    for (char *tab = text; (tab = strchr(tab, '\t'));) *tab = ' ';
    if (shown++ < MOST_CODE_LINES)
      buffer_format(writer.out, "%5d | %s%s\n", number, line.length < whole.length ? "  " : "",
                    printable(writer.arena, text_from(text), MOST_CHARACTERS));
    else
      buffer_string(writer.out, "      | ...\n");
  }
}

void write_bug_report(Buffer *out, const Exhibit *exhibit, const char *folder, Suspect suspect) {
  Writer writer = {exhibit->trial.arena, out};
  const Specimen *specimen = &exhibit->failure->specimen;
  write_source(writer, specimen->sample.source, folder);
  write_behaviour(writer, exhibit->failure, &exhibit->trial);
  write_hints(writer, specimen, suspect);
  if (exhibit->rows.count)
    write_side_by_side(writer, exhibit->rows, exhibit->difference);
  else if (has_code(exhibit))
    write_assembly(writer, text_of(&exhibit->trial.output));
}
