// --reduce: the failures of a graded folder, the smallest first.
#include "grade/files.h"
#include "grade/hunt/hunt.h"
#include "grade/keep.h"
#include "grade/signals.h"

#include <errno.h>
#include <stdlib.h>

enum { OTHERS_NAMED = 5 };

// A case that passed is only evidence, and gets a moment. One that failed gets some ten seconds.
static const Patience FOR_EVIDENCE = {USUAL_WATCHED_STEPS, USUAL_WATCHED_STEPS},
                      FOR_FAILURES = {UINT64_C(4000000000), USUAL_WATCHED_STEPS};

Specimen examine_case(Arena *arena, const Dialect *dialect, const Case *test, Patience patience) {
  Buffer source = {}, input = {};
  bool is_read =
      load_file(test->source, &source) && (!test->input || load_file(test->input, &input));
  const char *cause = strerror(errno);
  Text text = text_of(&source);
  take_prefix(&text, BYTE_ORDER_MARK);
  Sample sample = {text_copy(arena, text), finish_text(arena, &input)};
  buffer_free(&source);
  if (is_read) return examine(arena, dialect, sample, patience);
  return (Specimen){sample, {.fault = arena_format(arena, "cannot read it: %s", cause)}};
}

static void gather_evidence(Hunt *hunt, const Sheet *sheet) {
  Arena scratch = {};
  Cases cases = hunt->course->cases;
  for (uint32_t i = 0; i < cases.count && !is_interrupted(); i++) {
    const Case *test = &cases.items[i];
    if (test->must_be_refused) continue;
    show_progress("reading %u/%u cases", i + 1, cases.count);
    arena_reset(&scratch);
    Specimen specimen = examine_case(&scratch, dialect_of(hunt, test), test, FOR_EVIDENCE);
    observe(&hunt->ledger, &specimen.findings.traits, sheet->results[i].verdict);
  }
  arena_free(&scratch);
}

static void follow_case(Hunt *hunt, const Case *test, Result result) {
  Arena *arena = hunt->arena;
  const Options *options = hunt->course->options;
  const char *name = printable_name(arena, test->source);
  if (test->must_be_refused) {
    tell("%s is not reduced: only a valid program can be.\n\n", name);
    return;
  }
  show_progress("running %s", name);
  Arena scratch = {};
  Failure failure = {examine_case(&scratch, dialect_of(hunt, test), test, FOR_FAILURES), result};
  const char *folder = options->keep_folder ? kept_folder(arena, options, nullptr, test) : nullptr;
  const char *fault = failure.specimen.findings.fault;
  Bug *known = fault ? nullptr : likely_cause(&hunt->ledger, &failure);
  if (known)
    add_word(arena, &known->others, name);
  else if (fault && !is_interrupted())
    tell("%s is not reduced, since sysyc cannot vouch for it: %s.\n\n", name,
         printable_name(arena, fault));
  else if (!fault && !follow_lead(hunt, &(Lead){name, test, failure, folder}))
    tell("%s is not reduced: the compiler agrees with sysyc on it. Either the failure comes and "
         "goes, or the expected file is wrong.\n\n",
         name);
  arena_free(&scratch);
}

static void tell_of_others(const Bug *bug) {
  Words others = bug->others;
  if (!others.count) return;
  tell("Bug %u is probably also why %u more fail%s:", bug->number, others.count,
       others.count == 1 ? "s" : "");
  for (uint32_t i = 0; i < others.count && i < OTHERS_NAMED; i++)
    tell("%s %s", i ? "," : "", others.items[i]);
  tell("%s\n", others.count > OTHERS_NAMED ? ", ..." : "");
}

static int compare_sizes(const void *left, const void *right) {
  const Case *a = *(const Case *const *)left, *b = *(const Case *const *)right;
  return a->size != b->size ? (a->size > b->size) - (a->size < b->size) : (a > b) - (a < b);
}

void reduce_failures(Arena *arena, const Course *course, const Sheet *sheet) {
  VECTOR(const Case *) failed = {};
  for (uint32_t i = 0; i < course->cases.count; i++)
    if (sheet->results[i].verdict >= VERDICT_COMPILE_ERROR)
      VECTOR_PUSH(arena, failed, &course->cases.items[i]);
  if (!failed.count) return;
  qsort(failed.items, failed.count, sizeof *failed.items, compare_sizes);

  Hunt hunt = start_hunt(arena, course, &sheet->submission);
  if (failed.count > 1) gather_evidence(&hunt, sheet);
  for (uint32_t i = 0; i < failed.count && has_time_left(course); i++)
    follow_case(&hunt, failed.items[i], sheet->results[failed.items[i] - course->cases.items]);
  rest_rig(hunt.rig);
  tell("%s", "");
  VECTOR_EACH (Bug *, bug, hunt.ledger.bugs) tell_of_others(*bug);
  honour_interruption();
}
