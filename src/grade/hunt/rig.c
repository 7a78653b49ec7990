// A specimen goes to a worker as the files of a case, named after its position.
#include "grade/hunt/rig.h"

#include "grade/compare.h"
#include "grade/files.h"
#include "grade/pool.h"
#include "support/clock.h"

#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

// In seconds. An emulator running unoptimised code takes a tenth of the time for a step.
static const double LEAST_TIME = 0.15, TIME_FOR_A_STEP = 2e-8, TIME_FOR_A_BYTE = 5e-5,
                    LEAST_PATIENT_TIME = 5;

enum {
  TIMES_THE_EMPTY_PROGRAM = 4,
  TIMES_WHAT_WAS_SEEN = 3,
  PATIENCE_FACTOR = 10,
  TIMES_THE_OUTPUT = 4
};

struct Rig {
  Arena *arena;
  const Course *course;
  Toolchain toolchain;
  Pool *pool;
  const char *folder;
  double empty_seconds; // that the commands take for a program that does nothing
  uint64_t trial_count;
};

static Trial run_trial(Arena *arena, const Rig *rig, const Case *test, double seconds) {
  Trial trial = trial_open(arena, rig->course, &rig->toolchain, test);
  struct stat expected = {};
  stat(test->expected, &expected);
  size_t plenty = MIB + TIMES_THE_OUTPUT * (size_t)expected.st_size;
  if (plenty < trial.limits.output_bytes) trial.limits.output_bytes = plenty;
  trial.limits.seconds = fmin(trial.limits.seconds, seconds);
  double start = seconds_now();
  trial_check_behaviour(&trial);
  // How long a time-out has taken says nothing of the program.
  if (trial.result.verdict != VERDICT_TIME_OUT) trial.result.seconds = seconds_now() - start;
  return trial;
}

static Case case_at(Arena *arena, const Rig *rig, const Case *model, uint32_t position) {
  Case test = case_named(arena, rig->folder, arena_format(arena, "%u", position), model->flags);
  test.has_exit_status = model->has_exit_status;
  return test;
}

static Result work(Arena *arena, void *context, Job job) {
  const Rig *rig = context;
  Case test = case_at(arena, rig, &rig->course->cases.items[job.sheet], job.position);
  Trial trial = run_trial(arena, rig, &test, job.seconds);
  trial_close(&trial);
  return trial.result;
}

// A file is removed first, since ext4 would write one that replaces another to the disk at once.
static void write_files(const Case *test, const Specimen *specimen) {
  const Findings *findings = &specimen->findings;
  Buffer expected = {};
  write_as_expected(&expected, test, (Text){findings->output, findings->output_length},
                    findings->status);
  const char *const paths[] = {test->source, test->input, test->expected};
  const Text texts[] = {text_from(specimen->sample.source), text_from(specimen->sample.input),
                        text_of(&expected)};
  for (size_t i = 0; i < ARRAY_LENGTH(paths); i++) {
    unlink(paths[i]);
    save_or_give_up(paths[i], texts[i]);
  }
  buffer_free(&expected);
}

Case write_specimen(Arena *arena, const Specimen *specimen, const char *folder, const char *stem,
                    const char *flags) {
  Case test = case_named(arena, folder, stem, flags);
  write_files(&test, specimen);
  if (*specimen->sample.input) return test;
  unlink(test.input);
  test.input = nullptr;
  return test;
}

// Rounded up, since a message may name it.
static double time_for(const Rig *rig, const Specimen *specimen, Temper temper) {
  double seconds = LEAST_TIME + TIMES_THE_EMPTY_PROGRAM * rig->empty_seconds +
                   TIME_FOR_A_STEP * (double)specimen->findings.steps +
                   TIME_FOR_A_BYTE * (double)strlen(specimen->sample.source);
  if (temper.is_patient) seconds = ceil(fmax(LEAST_PATIENT_TIME, PATIENCE_FACTOR * seconds));
  seconds = fmax(seconds, TIMES_WHAT_WAS_SEEN * temper.seconds_seen);
  return ceil(seconds * 100) / 100;
}

Rig *open_rig(Arena *arena, const Course *course, const Submission *submission) {
  Rig *rig = ARENA_NEW(arena, Rig);
  *rig = (Rig){.arena = arena,
               .course = course,
               .toolchain = toolchain_of(arena, course, submission),
               .folder = make_scratch_folder(arena)};
  rig->pool = make_pool(arena, course->options->jobs, work, rig);
  const Case *model = course->cases.items;
  for (uint32_t i = 0; i < course->cases.count; i++)
    if (runtime_for(course, course->cases.items[i].flags)) model = &course->cases.items[i];
  Case empty = make_up_case(arena, model->flags, "int main() {\n  return 0;\n}\n", "", "0\n");
  Trial trial = run_trial(arena, rig, &empty, INFINITY);
  rig->empty_seconds = trial.result.seconds;
  trial_close(&trial);
  return rig;
}

bool try_specimens(Rig *rig, const Case *model, const Specimen *specimens, uint32_t count,
                   Temper temper, Result *results) {
  Arena paths = {};
  uint32_t given = 0, model_position = model - rig->course->cases.items;
  bool goes_on = true;
  while ((goes_on = has_time_left(rig->course)) && (given < count || pool_busy_count(rig->pool))) {
    for (; given < count && pool_busy_count(rig->pool) < rig->course->options->jobs; given++) {
      Case test = case_at(&paths, rig, model, given);
      write_files(&test, &specimens[given]);
      pool_give(rig->pool, (Job){model_position, given, time_for(rig, &specimens[given], temper)});
      rig->trial_count++;
    }
    Job job;
    Result result;
    if (pool_take(rig->pool, &job, &result)) results[job.position] = result;
  }
  if (!goes_on) rest_rig(rig);
  arena_free(&paths);
  return goes_on;
}

Trial try_in_the_open(Rig *rig, const Case *model, const Failure *failure, const char *stem) {
  const Specimen *specimen = &failure->specimen;
  rest_rig(rig); // the workers would be killed as leftovers of the trial's commands
  Case *test = ARENA_NEW(rig->arena, Case);
  *test = write_specimen(rig->arena, specimen, make_scratch_folder(rig->arena), stem, model->flags);
  return run_trial(rig->arena, rig, test,
                   time_for(rig, specimen, (Temper){.seconds_seen = failure->result.seconds}));
}

uint64_t trial_count(const Rig *rig) {
  return rig->trial_count;
}

void rest_rig(Rig *rig) {
  pool_stop(rig->pool);
}
