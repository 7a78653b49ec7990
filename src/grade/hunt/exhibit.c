// IR is aligned and searched for a telling difference. A stage's file needs only its first.
#include "grade/hunt/exhibit.h"

#include "grade/compare.h"
#include "grade/signals.h"

#include <stdlib.h>

enum { STAGE_LINES_BEFORE = 6, STAGE_LINES_AFTER = 2, MOST_CHARACTERS = 120 };

// The line that a tool has refused, which the result quotes as `41 | ...`.
static Difference refused_line(Rows rows, const Result *result) {
  Text detail = text_from(result->detail ? result->detail : ""), last = take_last_line(&detail);
  long number = take_number(&last);
  VECTOR_EACH (const Row, row, rows)
    if (row->theirs && row->theirs->number == number && take_prefix(&last, " | "))
      return (Difference){.row = row, .why = "LLVM refuses this line"};
  return (Difference){};
}

static void compare_ir(Arena *arena, Exhibit *exhibit, Text theirs, Text ours) {
  exhibit->rows = align_listings(arena, theirs, ours);
  exhibit->difference = refused_line(exhibit->rows, &exhibit->trial.result);
  if (!exhibit->difference.row) exhibit->difference = telling_difference(arena, exhibit->rows);
}

static const Line *take_plain_line(Arena *arena, Text *rest, size_t number) {
  if (!rest->length) return nullptr;
  Line *line = ARENA_NEW(arena, Line);
  line->number = (long)number;
  line->text = printable(arena, take_line(rest), MOST_CHARACTERS);
  return line;
}

// A nonterminal too many, or else the code, the nonterminal or the kind of symbol that is missing.
static const char *clue_in_stage(Arena *arena, const Stage *stage, const Row *row) {
  const char *theirs = row->theirs ? row->theirs->text : "",
             *ours = row->ours ? row->ours->text : "";
  if (stage->lists_tokens)
    return *theirs == '<' && *ours != '<' ? theirs
                                          : arena_copy_text(arena, ours, strcspn(ours, " "));
  if (strcspn(theirs, " ") && strtol(theirs, nullptr, 10) != strtol(ours, nullptr, 10))
    return "scope";
  return strrchr(ours, ' ');
}

// Past the first difference, the lines no longer belong together.
static void compare_stages(Arena *arena, Exhibit *exhibit, Text theirs, Text ours) {
  size_t wrong = first_differing_line(ours, theirs);
  if (!wrong) return;
  size_t first = wrong > STAGE_LINES_BEFORE ? wrong - STAGE_LINES_BEFORE : 1;
  theirs = from_line(theirs, first);
  ours = from_line(ours, first);
  for (size_t i = first; i <= wrong + STAGE_LINES_AFTER && (theirs.length || ours.length); i++) {
    Row row = {take_plain_line(arena, &theirs, i), take_plain_line(arena, &ours, i)};
    VECTOR_PUSH(arena, exhibit->rows, row);
  }
  const Row *row = &exhibit->rows.items[wrong - first];
  exhibit->difference = (Difference){
      row, nullptr, clue_in_stage(arena, exhibit->trial.course->options->choice.stage, row)};
}

bool has_code(const Exhibit *exhibit) {
  const Trial *trial = &exhibit->trial;
  return trial->output.length && !memchr(trial->output.bytes, '\0', trial->output.length) &&
         trial->result.verdict >= VERDICT_INVALID_IR;
}

Exhibit make_exhibit(Rig *rig, const Case *model, const Failure *failure) {
  Exhibit exhibit = {failure, .trial = try_in_the_open(rig, model, failure, "reduced")};
  const Trial *trial = &exhibit.trial;
  const Course *course = trial->course;
  exhibit.control = trial_open(trial->arena, course, &course->control, trial->test);
  trial_compile(&exhibit.control, nullptr);
  if (is_interrupted() || !has_code(&exhibit)) return exhibit;
  Text theirs = text_of(&trial->output), ours = text_of(&exhibit.control.output);
  OutputKind kind = course->tested.preset.kind;
  if (kind == OUTPUT_STAGE) compare_stages(trial->arena, &exhibit, theirs, ours);
  if (kind == OUTPUT_IR && course->tested.suits_sysyc)
    compare_ir(trial->arena, &exhibit, theirs, ours);
  return exhibit;
}

void close_exhibit(Exhibit *exhibit) {
  trial_close(&exhibit->trial);
  trial_close(&exhibit->control);
}
