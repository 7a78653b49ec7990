// The report on a bug. All that comes from a case or a compiler is made printable first.
#include "grade/compare.h"
#include "grade/files.h"
#include "grade/hunt/hunt.h"
#include "grade/hunt/listing.h"
#include "grade/keep.h"
#include "grade/signals.h"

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

static void write_source(Writer writer, const Lead *reduced) {
  Text rest = text_from(reduced->failure.specimen.sample.source);
  buffer_char(writer.out, '\n');
  if (reduced->folder)
    buffer_format(writer.out, "  %s/reduced.sy:\n", printable_name(writer.arena, reduced->folder));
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

// The trial is null if there was no time for one.
static void write_behaviour(Writer writer, const Failure *failure, const Trial *trial) {
  const Findings *findings = &failure->specimen.findings;
  Verdict verdict = failure->result.verdict;
  bool has_run = trial && trial->has_run;
  if (*failure->specimen.sample.input)
    write_field(writer, "input:", text_from(failure->specimen.sample.input));
  if (verdict == VERDICT_WRONG_EXIT_STATUS)
    write_field(writer, "expected:", status_text(writer, findings->status));
  else if (verdict == VERDICT_WRONG_OUTPUT || (has_run && findings->output_length))
    write_field(writer, "expected:", (Text){findings->output, findings->output_length});

  bool has_ended = has_run && trial->result.verdict == verdict && trial->run.ending == END_EXITED;
  if (has_ended && verdict == VERDICT_WRONG_EXIT_STATUS)
    write_field(writer, "yours:", status_text(writer, trial->run.code));
  else if (has_ended && verdict == VERDICT_WRONG_OUTPUT)
    write_field(writer, "yours:", text_of(&trial->run.output));
  else
    write_field(writer, "yours:", text_from(failure->result.detail));
}

static void write_hints(Writer writer, const Ledger *ledger, const Bug *bug,
                        const Findings *findings) {
  Suspect suspect = prime_suspect(ledger, bug);
  if (suspect.tried)
    buffer_format(writer.out, "  suspect:  %s (%u of %u programs with it fail)\n",
                  trait_info[suspect.trait].text, suspect.failed, suspect.tried);
  for (int i = 0; i < LIBERTY_COUNT; i++)
    if (findings->liberties >> i & 1)
      buffer_format(writer.out, "  caution:  a correct compiler may fail, since the program %s\n",
                    liberty_text(i));
}

// ---- The code.

// The line that a tool has refused, which the result quotes as `41 | ...`.
static Difference refused_line(Rows rows, const Result *result) {
  Text detail = text_from(result->detail ? result->detail : ""), last = take_last_line(&detail);
  long number = take_number(&last);
  VECTOR_EACH (const Row, row, rows)
    if (row->theirs && row->theirs->number == number && take_prefix(&last, " | "))
      return (Difference){row, "LLVM refuses this line"};
  return (Difference){};
}

static void write_row(Writer writer, const Row *row, bool is_marked, int width) {
  const char *theirs = row->theirs ? row->theirs->text : "";
  const char *number = row->theirs ? arena_format(writer.arena, "%ld", row->theirs->number) : "";
  bool is_cut = (int)strlen(theirs) > width && !is_marked;
  buffer_format(writer.out, "%c%4s | %-*s |%s%s\n", is_marked ? '>' : ' ', number, width,
                is_cut ? arena_format(writer.arena, "%.*s...", width - 3, theirs) : theirs,
                row->ours ? " " : "", row->ours ? row->ours->text : "");
}

static void write_side_by_side(Writer writer, const Trial *trial, const Trial *control) {
  Rows rows = align_listings(writer.arena, text_of(&trial->output), text_of(&control->output));
  Difference difference = refused_line(rows, &trial->result);
  if (!difference.row) difference = telling_difference(writer.arena, rows);
  uint32_t marked = difference.row ? difference.row - rows.items : 0;
  uint32_t first = marked > MOST_CODE_LINES / 2 ? marked - MOST_CODE_LINES / 2 : 0;
  if (rows.count <= MOST_CODE_LINES) first = 0;
  uint32_t end = first + MOST_CODE_LINES < rows.count ? first + MOST_CODE_LINES : rows.count;
  int width = (int)strlen("yours");
  for (const Row *row = rows.items + first; row < rows.items + end; row++)
    if (row->theirs && (int)strlen(row->theirs->text) > width)
      width = (int)strlen(row->theirs->text);
  if (width > WIDEST_COLUMN) width = WIDEST_COLUMN;

  buffer_format(writer.out, "\n        %-*s   sysyc's\n%s", width, "yours",
                first ? "      | ...\n" : "");
  for (const Row *row = rows.items + first; row < rows.items + end; row++)
    write_row(writer, row, row == difference.row, width);
  if (end < rows.count) buffer_string(writer.out, "      | ...\n");
  if (difference.row) buffer_format(writer.out, "\n  > %s.\n", difference.why);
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

static void write_code(Writer writer, const Trial *trial, const char *folder) {
  Trial control = trial_open(writer.arena, trial->course, &trial->course->control, trial->test);
  trial_compile(&control, nullptr);
  if (folder) {
    keep_output(trial, folder, "reduced.compiler");
    keep_output(&control, folder, "reduced.sysyc");
  }
  OutputKind kind = trial->toolchain->preset.kind;
  bool has_code = trial->output.length &&
                  !memchr(trial->output.bytes, '\0', trial->output.length) &&
                  trial->result.verdict >= VERDICT_INVALID_IR;
  if (has_code && kind == OUTPUT_IR && trial->course->tested.suits_sysyc)
    write_side_by_side(writer, trial, &control);
  else if (has_code)
    write_assembly(writer, text_of(&trial->output));
  trial_close(&control);
}

void write_bug_report(Hunt *hunt, Buffer *out, const Lead *reduced, const Bug *bug) {
  Writer writer = {hunt->arena, out};
  const Failure *failure = &reduced->failure;
  Trial trial = try_in_the_open(hunt->rig, reduced->model, &failure->specimen, "reduced");
  write_source(writer, reduced);
  write_behaviour(writer, failure, is_interrupted() ? nullptr : &trial);
  write_hints(writer, &hunt->ledger, bug, &failure->specimen.findings);
  if (!is_interrupted()) write_code(writer, &trial, reduced->folder);
  trial_close(&trial);
}
