// --reduce: the failures of a graded folder, the smallest first.
#include "grade/files.h"
#include "grade/hunt/hunt.h"
#include "grade/keep.h"
#include "grade/reducer/mend.h"
#include "grade/signals.h"

#include <errno.h>
#include <stdlib.h>

enum { OTHERS_NAMED = 5 };

// Milliseconds, a tenth of a second, and some ten seconds.
static const Patience BRIEF = {USUAL_WATCHED_STEPS, USUAL_WATCHED_STEPS},
                      MODERATE = {30000000, USUAL_WATCHED_STEPS},
                      LONG = {UINT64_C(4000000000), USUAL_WATCHED_STEPS};

Specimen examine_case(Arena *arena, const Dialect *dialect, const Case *test, Patience patience) {
  Buffer source = {}, input = {};
  bool is_read =
      load_file(test->source, &source) && (!test->input || load_file(test->input, &input));
  const char *cause = strerror(errno);
  Sample sample = {finish_text(arena, &source), finish_text(arena, &input)};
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
    Specimen specimen =
        examine_case(&scratch, dialect_of(hunt->course->options, test), test, BRIEF);
    observe(&hunt->ledger, &specimen.findings.traits, sheet->results[i].verdict);
  }
  arena_free(&scratch);
}

// Such a failure does not depend on the run, and so a long one need not be waited for.
static bool comes_before_running(const Options *options, Verdict verdict) {
  return options->choice.stage || verdict < VERDICT_CRASH;
}

// A long run is reduced as it stands only if no shorter one fails, since each try takes as long.
static bool follow_despite_fault(Hunt *hunt, Arena *scratch, Lead *lead) {
  const Options *options = hunt->course->options;
  const Dialect *dialect = dialect_of(options, lead->model);
  Specimen *specimen = &lead->failure.specimen;
  Specimens forms = mended_forms(scratch, dialect, specimen, MODERATE);
  VECTOR_EACH (const Specimen, form, forms) {
    Lead mended = *lead;
    mended.failure.specimen = *form;
    if (has_time_left(hunt->course) && follow_lead(hunt, &mended)) return true;
  }
  if (!specimen->findings.is_too_long ||
      comes_before_running(options, lead->failure.result.verdict))
    return false;
  *specimen = examine(scratch, dialect, specimen->sample, LONG);
  return !specimen->findings.fault && follow_lead(hunt, lead);
}

static void follow_case(Hunt *hunt, Arena *scratch, const Case *test, Result result) {
  Arena *arena = hunt->arena;
  const Options *options = hunt->course->options;
  const char *name = printable_name(arena, test->source);
  if (test->must_be_refused || result.verdict == VERDICT_NOT_REFUSED ||
      result.verdict == VERDICT_WRONG_ERRORS) {
    tell("%s is not reduced: only a valid program can be.\n\n", name);
    return;
  }
  show_progress("running %s", name);
  Patience patience = comes_before_running(options, result.verdict) ? BRIEF : MODERATE;
  Lead lead = {name,
               test,
               {examine_case(scratch, dialect_of(options, test), test, patience), result},
               options->keep_folder ? kept_folder(arena, options, nullptr, test) : nullptr};
  const Findings *findings = &lead.failure.specimen.findings;
  Bug *known = likely_cause(&hunt->ledger, &lead.failure);
  if (known) {
    add_word(arena, &known->others, name);
    return;
  }
  if (findings->fault ? follow_despite_fault(hunt, scratch, &lead)
                      : follow_lead(hunt, &lead) != nullptr)
    return;
  if (!has_time_left(hunt->course)) return;
  if (findings->fault)
    tell("%s is not reduced, since sysyc cannot vouch for it: %s.\n\n", name,
         printable_name(arena, findings->fault));
  else
    tell("%s is not reduced: the compiler agrees with sysyc on it. Either the failure comes and "
         "goes, or the expected file is wrong.\n\n",
         name);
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
  Arena scratch = {};
  for (uint32_t i = 0; i < failed.count && has_time_left(course); i++) {
    const Case *test = failed.items[i];
    arena_reset(&scratch);
    follow_case(&hunt, &scratch, test, sheet->results[test - course->cases.items]);
  }
  arena_free(&scratch);
  rest_rig(hunt.rig);
  tell("%s", "");
  VECTOR_EACH (Bug *, bug, hunt.ledger.bugs) tell_of_others(*bug);
  honour_interruption();
}
