// Following one lead: make sure of the failure, reduce it, make sure of the result, and tell.
#include "grade/hunt/hunt.h"

#include "grade/files.h"
#include "grade/hunt/exhibit.h"
#include "grade/keep.h"
#include "grade/reducer/reduce.h"
#include "support/clock.h"

static constexpr Temper PATIENT = {.is_patient = true};

Hunt start_hunt(Arena *arena, const Course *course, const Submission *submission) {
  return (Hunt){arena, course, submission, open_rig(arena, course, submission), {.arena = arena}};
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
  bool is_slow_crash;     // as endless recursion is; then a time-out will do as well
  VECTOR(Result) results; // for each sample that the reducer has accepted
  Result *latest;         // for a round of candidates
  uint64_t first_trial;
  uint32_t line_count;
} Chase;

static bool fails_the_same(const Chase *chase, const Failure *failure) {
  // A wild access may crash in one run and print rubbish in the next.
  const Failure *as_graded = &chase->lead->failure;
  return fail_alike(&chase->original, failure) ||
         (as_graded->result.verdict != VERDICT_TIME_OUT && fail_alike(as_graded, failure)) ||
         (chase->is_slow_crash && failure->result.verdict == VERDICT_TIME_OUT);
}

static int find_failure(void *context, const Specimen *candidates, uint32_t count) {
  Chase *chase = context;
  Rig *rig = chase->hunt->rig;
  show_progress("%u lines after %llu tries: reducing %s", chase->line_count,
                (unsigned long long)(trial_count(rig) - chase->first_trial), chase->lead->name);
  Temper temper = {.seconds_seen = chase->is_slow_crash ? 0 : VECTOR_LAST(chase->results).seconds};
  if (!try_specimens(rig, chase->lead->model, candidates, count, temper, chase->latest))
    return STOP_REDUCING;
  for (uint32_t i = 0; i < count; i++) {
    if (!fails_the_same(chase, &(Failure){candidates[i], chase->latest[i]})) continue;
    VECTOR_PUSH(chase->hunt->arena, chase->results, chase->latest[i]);
    chase->line_count = line_count(candidates[i].sample.source);
    return (int)i;
  }
  return NONE_FAILS;
}

static Outlet outlet_for(const Options *options, Verdict verdict) {
  if (options->choice.stage) return OUTLET_NONE;
  if (verdict == VERDICT_WRONG_OUTPUT) return OUTLET_OUTPUT;
  return verdict == VERDICT_WRONG_EXIT_STATUS ? OUTLET_STATUS : OUTLET_NONE;
}

// Without time for that, the result stays as it is.
static Result try_again(const Chase *chase, const Failure *failure, Temper temper) {
  Result result;
  bool is_tried =
      try_specimens(chase->hunt->rig, chase->lead->model, &failure->specimen, 1, temper, &result);
  return is_tried ? result : failure->result;
}

static bool fails_again(Chase *chase) {
  Failure *original = &chase->original;
  original->result = try_again(chase, original, PATIENT);
  Verdict verdict = original->result.verdict;
  chase->is_slow_crash = (verdict == VERDICT_CRASH || verdict == VERDICT_MEMORY_LIMIT) &&
                         try_again(chase, original, (Temper){}).verdict == VERDICT_TIME_OUT;
  return is_students_fault(&original->result);
}

// A candidate may have failed by chance, as on a busy machine. So this takes the last of them that
// fails again.
static bool find_smallest(Chase *chase, Failure *smallest) {
  Hunt *hunt = chase->hunt;
  const Options *options = hunt->course->options;
  const Dialect *dialect = dialect_of(options, chase->lead->model);
  uint32_t width = options->jobs;
  chase->latest = ARENA_ARRAY(hunt->arena, Result, width);
  VECTOR_PUSH(hunt->arena, chase->results, chase->original.result);
  Judge judge = {find_failure, chase, width, outlet_for(options, chase->original.result.verdict),
                 parts_of(dialect, options->without)};
  Specimens history = reduce(hunt->arena, dialect, &chase->original.specimen, judge);
  for (uint32_t i = history.count; i-- > 0;) {
    *smallest = (Failure){history.items[i], chase->results.items[i]};
    smallest->result = try_again(chase, smallest, PATIENT);
    if (fails_the_same(chase, smallest)) return true;
  }
  return false;
}

static void keep_exhibit(const Exhibit *exhibit, const char *folder, Text report) {
  Arena *arena = exhibit->trial.arena;
  write_specimen(arena, &exhibit->failure->specimen, folder, "reduced", "");
  keep_output(&exhibit->trial, folder, "reduced.compiler");
  keep_output(&exhibit->control, folder, "reduced.sysyc");
  save_or_give_up(path_in(arena, folder, "report.txt"), report);
}

Bug *follow_lead(Hunt *hunt, const Lead *lead) {
  double start = seconds_now();
  uint32_t lines_before = line_count(lead->failure.specimen.sample.source);
  Chase chase = {.hunt = hunt,
                 .lead = lead,
                 .original = lead->failure,
                 .first_trial = trial_count(hunt->rig),
                 .line_count = lines_before};
  Failure smallest;
  if (!fails_again(&chase) || !find_smallest(&chase, &smallest)) return nullptr;

  Exhibit exhibit = make_exhibit(hunt->rig, lead->model, &smallest);
  Bug *bug = enter_bug(&hunt->ledger, &smallest, &lead->failure, exhibit.difference.clue);
  Buffer report = {};
  buffer_format(&report, "Bug %u: %s. %s %s cut from %u lines to %u in %.1f s.\n", bug->number,
                verdict_name(smallest.result.verdict), lead->name,
                has_time_left(hunt->course) ? "is" : "was so far", lines_before,
                line_count(smallest.specimen.sample.source), seconds_now() - start);
  write_bug_report(&report, &exhibit, lead->folder, prime_suspect(&hunt->ledger, bug));
  if (lead->folder) keep_exhibit(&exhibit, lead->folder, text_of(&report));
  if (bug->reduced == 1)
    tell("%s\n", buffer_text(&report));
  else
    add_word(hunt->arena, &bug->others, lead->name);
  buffer_free(&report);
  close_exhibit(&exhibit);
  return bug;
}
