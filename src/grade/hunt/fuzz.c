// --fuzz: rounds of generated programs, each followed by the reduction of what has failed in it.
#include "grade/files.h"
#include "grade/generator/generate.h"
#include "grade/hunt/hunt.h"
#include "grade/keep.h"
#include "grade/modes.h"
#include "grade/signals.h"
#include "support/clock.h"

#include <errno.h>
#include <stdlib.h>

enum {
  PROGRAMS_FOR_A_WORKER = 8, // at a time
  // The first round goes through the topics more than once, so that the ledger has figures.
  FIRST_ROUND_LAPS = 3,
  MOST_PASSED_OVER = 8,
  ROUNDS_AT_LEAST = 5, // a slow compiler's are cut short for this
};

typedef struct {
  uint64_t number;
  size_t size;
  Result result;
} Miss;

typedef struct {
  Hunt hunt;
  const Generator *generator;
  double deadline;
  uint64_t drawn, tried, failed, unexplained;
  VECTOR(Miss) misses; // of this round
} Fuzzer;

static bool is_on(const Fuzzer *fuzzer, double deadline) {
  return seconds_now() < deadline && has_time_left(fuzzer->hunt.course);
}

// A known bug hides all else in a program that has it, so few of those are worth the time.
static Specimen next_program(Fuzzer *fuzzer, Arena *scratch) {
  for (int passed_over = 0;; passed_over++) {
    Specimen specimen = generate(scratch, fuzzer->generator, fuzzer->drawn++).specimen;
    if (passed_over == MOST_PASSED_OVER ||
        !is_doomed(&fuzzer->hunt.ledger, &specimen.findings.traits))
      return specimen;
  }
}

static void try_batch(Fuzzer *fuzzer, Arena *scratch, uint32_t count) {
  Hunt *hunt = &fuzzer->hunt;
  Specimen *specimens = ARENA_ARRAY(scratch, Specimen, count);
  uint64_t *numbers = ARENA_ARRAY(scratch, uint64_t, count);
  Result *results = ARENA_ARRAY(scratch, Result, count);
  for (uint32_t i = 0; i < count; i++) {
    specimens[i] = next_program(fuzzer, scratch);
    numbers[i] = fuzzer->drawn - 1;
  }
  if (!try_specimens(hunt->rig, hunt->course->cases.items, specimens, count, (Temper){}, results))
    return;
  fuzzer->tried += count;
  for (uint32_t i = 0; i < count; i++) {
    if (results[i].verdict == VERDICT_NOT_RUN) cannot_grade("%s", results[i].detail);
    observe(&hunt->ledger, &specimens[i].findings.traits, results[i].verdict);
    if (has_failed(&results[i]))
      VECTOR_PUSH(hunt->arena, fuzzer->misses,
                  (Miss){numbers[i], strlen(specimens[i].sample.source), results[i]});
  }
}

static void try_round(Fuzzer *fuzzer, Arena *scratch) {
  const Options *options = fuzzer->hunt.course->options;
  uint64_t end =
      fuzzer->tried + topic_count(fuzzer->generator) * (fuzzer->tried ? 1 : FIRST_ROUND_LAPS);
  uint32_t batch = options->jobs * PROGRAMS_FOR_A_WORKER;
  double pause = seconds_now() + options->fuzz_seconds / ROUNDS_AT_LEAST;
  do {
    show_progress("%llu programs, %u bugs, %.0f s to go", (unsigned long long)fuzzer->tried,
                  fuzzer->hunt.ledger.bugs.count, fuzzer->deadline - seconds_now());
    arena_reset(scratch);
    try_batch(fuzzer, scratch, end - fuzzer->tried < batch ? end - fuzzer->tried : batch);
  } while (fuzzer->tried < end &&
           is_on(fuzzer, pause < fuzzer->deadline ? pause : fuzzer->deadline));
}

static const char *keep_program(Hunt *hunt, const Failure *failure, const char *topic) {
  if (!hunt->course->options->keep_folder) return nullptr;
  Trial trial = try_in_the_open(hunt->rig, hunt->course->cases.items, failure, topic);
  const char *folder = is_interrupted() ? nullptr : update_kept_files(&trial, hunt->submission);
  trial_close(&trial);
  return folder;
}

// Returns false if it was no failure after all.
static bool follow_miss(Fuzzer *fuzzer, Arena *scratch, Miss miss) {
  Hunt *hunt = &fuzzer->hunt;
  Generated generated = generate(scratch, fuzzer->generator, miss.number);
  Failure failure = {generated.specimen, miss.result};
  if (likely_cause(&hunt->ledger, &failure)) return true;
  // The time may run out while a first bug is still being cut down.
  if (!has_time_left(hunt->course) ||
      (hunt->ledger.bugs.count && !is_on(fuzzer, fuzzer->deadline))) {
    bool is_sure = miss.result.verdict != VERDICT_TIME_OUT;
    fuzzer->unexplained += is_sure;
    return is_sure;
  }
  const char *name = arena_format(hunt->arena, "Program %llu (%s)",
                                  (unsigned long long)miss.number + 1, generated.topic);
  Lead lead = {name, hunt->course->cases.items, failure,
               keep_program(hunt, &failure, generated.topic)};
  const Bug *bug = follow_lead(hunt, &lead);
  if (lead.folder && (!bug || bug->reduced > 1)) remove_tree(lead.folder);
  return bug != nullptr;
}

// Time-outs are the slowest to reduce, and another failure often explains them.
static int compare_misses(const void *left, const void *right) {
  const Miss *a = left, *b = right;
  int slower = (a->result.verdict == VERDICT_TIME_OUT) - (b->result.verdict == VERDICT_TIME_OUT);
  if (slower) return slower;
  if (a->size != b->size) return a->size < b->size ? -1 : 1;
  return a->number < b->number ? -1 : 1;
}

static void follow_misses(Fuzzer *fuzzer, Arena *scratch) {
  if (fuzzer->misses.count)
    qsort(fuzzer->misses.items, fuzzer->misses.count, sizeof(Miss), compare_misses);
  VECTOR_EACH (Miss, miss, fuzzer->misses) {
    arena_reset(scratch);
    fuzzer->failed += follow_miss(fuzzer, scratch, *miss);
  }
  fuzzer->misses.count = 0;
}

int fuzz_one_compiler(Arena *arena, const Options *options) {
  const Dialect *dialect = dialect_in(options->dialect);
  if (options->keep_folder && !make_folders(arena, options->keep_folder))
    cannot_grade("cannot make '%s': %s", options->keep_folder, strerror(errno));
  Case model = make_up_case(arena, "", "", "", "0\n");
  model.has_exit_status = !dialect_has(dialect, FEATURE_COURSE_FILES);
  Course course = prepare_course(arena, options, (Cases){&model, 1, 1}, (Words){});
  Submission submission = {.folder = absolute_path(arena, ".")};
  Result built = build_submission(arena, &course, &submission);
  honour_interruption();
  if (!has_passed(&built)) cannot_grade("%s", built.detail);

  Fuzzer fuzzer = {.hunt = start_hunt(arena, &course, &submission),
                   .generator = make_generator(arena, dialect, parts_of(dialect, options->without),
                                               options->seed),
                   .deadline = seconds_now() + options->fuzz_seconds};
  tell("Fuzzing for %g s with --seed=%u.\n\n", options->fuzz_seconds, options->seed);
  Arena scratch = {};
  do {
    try_round(&fuzzer, &scratch);
    follow_misses(&fuzzer, &scratch);
  } while (is_on(&fuzzer, fuzzer.deadline));
  arena_free(&scratch);
  rest_rig(fuzzer.hunt.rig);

  if (fuzzer.unexplained)
    tell("The time ran out with %llu failure%s not looked into; there may be further bugs.\n",
         (unsigned long long)fuzzer.unexplained, fuzzer.unexplained == 1 ? "" : "s");
  uint32_t bug_count = fuzzer.hunt.ledger.bugs.count;
  tell("%u bug%s found\n%llu passed, %llu failed\n", bug_count, bug_count == 1 ? "" : "s",
       (unsigned long long)(fuzzer.tried - fuzzer.failed), (unsigned long long)fuzzer.failed);
  honour_interruption();
  return fuzzer.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
