// Following one lead: make sure of the failure, reduce it, make sure of the result, and tell.
#include "grade/hunt/hunt.h"

#include "grade/files.h"
#include "grade/reducer/reduce.h"
#include "grade/report.h"
#include "support/clock.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_PROGRESS = 80 };

Hunt start_hunt(Arena *arena, const Course *course, const Submission *submission) {
  return (Hunt){arena, course, submission, open_rig(arena, course, submission), {.arena = arena}};
}

const Dialect *dialect_of(const Hunt *hunt, const Case *test) {
  return dialect_in(dialect_flags(hunt->arena, hunt->course->options, test->flags));
}

void tell(const char *format, ...) {
  print_above_progress(&(Buffer){}, "");
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
  fflush(stdout);
}

void show_progress(const char *format, ...) {
  char line[LONGEST_PROGRESS];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  print_above_progress(&(Buffer){}, line);
}

static uint32_t line_count(const char *source) {
  uint32_t count = 0;
  for (Text rest = text_from(source); rest.length; take_line(&rest)) count++;
  return count;
}

// One reduction.
typedef struct {
  Hunt *hunt;
  const Lead *lead;
  Failure original;
  VECTOR(Result) results; // for each sample that the reducer has accepted
  Result *latest;         // for a round of candidates
  uint64_t first_trial;
  uint32_t line_count;
} Chase;

static int find_failure(void *context, const Specimen *candidates, uint32_t count) {
  Chase *chase = context;
  Rig *rig = chase->hunt->rig;
  show_progress("%u lines after %llu tries: reducing %s", chase->line_count,
                (unsigned long long)(trial_count(rig) - chase->first_trial), chase->lead->name);
  if (!try_specimens(rig, chase->lead->model, candidates, count, HASTY, chase->latest))
    return STOP_REDUCING;
  for (uint32_t i = 0; i < count; i++) {
    if (!fail_alike(&chase->original, &(Failure){candidates[i], chase->latest[i]})) continue;
    VECTOR_PUSH(chase->hunt->arena, chase->results, chase->latest[i]);
    chase->line_count = line_count(candidates[i].sample.source);
    return (int)i;
  }
  return NONE_FAILS;
}

static Outlet outlet_for(Verdict verdict) {
  if (verdict == VERDICT_WRONG_OUTPUT) return OUTLET_OUTPUT;
  return verdict == VERDICT_WRONG_EXIT_STATUS ? OUTLET_STATUS : OUTLET_NONE;
}

// Tries it again with patience, and updates the result. Without time for that, it stays as it is.
static void try_again(const Chase *chase, Failure *failure) {
  Result result;
  if (try_specimens(chase->hunt->rig, chase->lead->model, &failure->specimen, 1, PATIENT, &result))
    failure->result = result;
}

// A candidate may have failed by chance, as on a busy machine. So this takes the last of them that
// fails again.
static bool find_smallest(Chase *chase, Failure *smallest) {
  Hunt *hunt = chase->hunt;
  const Dialect *dialect = dialect_of(hunt, chase->lead->model);
  uint32_t width = hunt->course->options->jobs;
  chase->latest = ARENA_ARRAY(hunt->arena, Result, width);
  VECTOR_PUSH(hunt->arena, chase->results, chase->original.result);
  Judge judge = {find_failure, chase, width, outlet_for(chase->original.result.verdict)};
  Specimens history = reduce(hunt->arena, dialect, &chase->original.specimen, judge);
  for (uint32_t i = history.count; i-- > 0;) {
    *smallest = (Failure){history.items[i], chase->results.items[i]};
    try_again(chase, smallest);
    if (fail_alike(&chase->original, smallest)) return true;
  }
  return false;
}

Bug *follow_lead(Hunt *hunt, const Lead *lead) {
  double start = seconds_now();
  Chase chase = {.hunt = hunt,
                 .lead = lead,
                 .original = lead->failure,
                 .first_trial = trial_count(hunt->rig),
                 .line_count = line_count(lead->failure.specimen.sample.source)};
  Lead reduced = *lead;
  try_again(&chase, &chase.original);
  if (!is_students_fault(&chase.original.result) || !find_smallest(&chase, &reduced.failure))
    return nullptr;

  Bug *bug = enter_bug(&hunt->ledger, &reduced.failure);
  bool is_new = bug->reduced == 1;
  if (!is_new) add_word(hunt->arena, &bug->others, lead->name);
  if (lead->folder)
    write_specimen(hunt->arena, &reduced.failure.specimen, lead->folder, "reduced", "");
  if (!is_new && !lead->folder) return bug;

  Buffer report = {};
  buffer_format(&report, "Bug %u: %s. %s is cut from %u lines to %u in %.1f s.\n", bug->number,
                verdict_name(reduced.failure.result.verdict), lead->name,
                line_count(lead->failure.specimen.sample.source),
                line_count(reduced.failure.specimen.sample.source), seconds_now() - start);
  write_bug_report(hunt, &report, &reduced, bug);
  if (is_new) tell("%s\n", buffer_text(&report));
  if (lead->folder)
    save_or_give_up(path_in(hunt->arena, lead->folder, "report.txt"), text_of(&report));
  buffer_free(&report);
  return bug;
}
