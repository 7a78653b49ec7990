// Workers take the cases of the first submission that is built. While one builds a submission, the
// others go on to the next, so only a few copies exist at a time.
#include "grade/schedule.h"

#include "grade/files.h"
#include "grade/grade.h"
#include "grade/pool.h"
#include "support/clock.h"

#include <stdlib.h>

enum {
  // Cases are cut short after so many time-outs, if these outnumber the passes by that factor.
  TIME_OUTS_BEFORE_CUT = 5,
  TIME_OUTS_PER_PASS = 4,
  WRITING_PAUSE_FACTOR = 20,
};

typedef struct {
  uint32_t time_outs, passes; // of programs that ran
} Tally;

typedef struct {
  enum { UNBUILT, BUILDING, BUILT } phase;
  uint32_t next; // in the order of cases
  Tally whole, *groups;
} Progress;

typedef struct {
  uint64_t rank;
  uint32_t position;
} Turn;

struct Schedule {
  Arena *arena;
  const Course *course;
  Sheets sheets;
  const Journal *journal;
  Pool *pool;
  unsigned worker_count;
  Progress *progress; // for each sheet
  uint32_t first_open_sheet;
  Turn *order;
  double *baseline_seconds; // for each case, so that all submissions meet the same; or 0
};

static Result work(Arena *arena, void *context, Job job) {
  Schedule *schedule = context;
  const Course *course = schedule->course;
  Submission *submission = &schedule->sheets.items[job.sheet].submission;
  if (job.position == THE_BUILD) return build_submission(arena, course, submission);
  return grade_case(arena, course, submission, &course->cases.items[job.position], job.seconds);
}

// ---- Cutting short.

static void take_note(Schedule *schedule, uint32_t sheet, uint32_t position) {
  const Result *result = &schedule->sheets.items[sheet].results[position];
  const Case *test = &schedule->course->cases.items[position];
  Tally *tallies[] = {&schedule->progress[sheet].whole,
                      &schedule->progress[sheet].groups[test->group]};
  for (size_t i = 0; i < ARRAY_LENGTH(tallies); i++) {
    tallies[i]->time_outs += result->verdict == VERDICT_TIME_OUT;
    tallies[i]->passes += has_passed(result) && !test->must_be_refused;
  }
  if (result->baseline_seconds > 0) schedule->baseline_seconds[position] = result->baseline_seconds;
}

static bool keeps_timing_out(Tally tally, uint32_t least) {
  return tally.time_outs >= least && tally.time_outs > tally.passes * TIME_OUTS_PER_PASS;
}

// Every group gets a chance of its own, since slow programs in one say little about the next.
static bool is_cut_short(const Schedule *schedule, const Progress *progress, const Case *test) {
  uint32_t least =
      keeps_timing_out(progress->whole, TIME_OUTS_BEFORE_CUT) ? 1 : TIME_OUTS_BEFORE_CUT;
  return schedule->journal && keeps_timing_out(progress->groups[test->group], least);
}

static int compare_turns(const void *left, const void *right) {
  const Turn *a = left, *b = right;
  return (a->rank > b->rank) - (a->rank < b->rank);
}

// Alike cases have alike names. A class's are scattered, so that a run of hard ones does not pass
// for the whole group.
static Turn *order_cases(Arena *arena, const Course *course, const Journal *journal) {
  Turn *order = ARENA_ARRAY(arena, Turn, course->cases.count);
  for (uint32_t i = 0; i < course->cases.count; i++)
    order[i] = (Turn){journal ? journal->case_keys[i] : i, i};
  qsort(order, course->cases.count, sizeof *order, compare_turns);
  return order;
}

// ---- Giving out jobs.

Schedule *start_schedule(Arena *arena, const Course *course, Sheets sheets,
                         const Journal *journal) {
  Schedule *schedule = ARENA_NEW(arena, Schedule);
  uint64_t job_count = (uint64_t)sheets.count * course->cases.count;
  *schedule = (Schedule){.arena = arena,
                         .course = course,
                         .sheets = sheets,
                         .journal = journal,
                         .worker_count = job_count < course->options->jobs ? (unsigned)job_count
                                                                           : course->options->jobs,
                         .progress = ARENA_ARRAY(arena, Progress, sheets.count),
                         .order = order_cases(arena, course, journal),
                         .baseline_seconds = ARENA_ARRAY(arena, double, course->cases.count)};
  schedule->pool = make_pool(arena, schedule->worker_count, work, schedule);
  for (uint32_t sheet = 0; sheet < sheets.count; sheet++) {
    schedule->progress[sheet].groups = ARENA_ARRAY(arena, Tally, course->groups.count);
    for (uint32_t i = 0; i < course->cases.count; i++) take_note(schedule, sheet, i);
  }
  return schedule;
}

static void enter_result(Schedule *schedule, uint32_t index, uint32_t position, Result result) {
  Sheet *sheet = &schedule->sheets.items[index];
  settle(sheet, position, result);
  take_note(schedule, index, position);
  if (sheet->open_count == 0 && sheet->submission.path) remove_tree(sheet->submission.folder);
}

static bool give_job_of(Schedule *schedule, uint32_t index) {
  const Sheet *sheet = &schedule->sheets.items[index];
  Progress *progress = &schedule->progress[index];
  Cases cases = schedule->course->cases;
  for (; progress->phase != BUILDING && progress->next < cases.count; progress->next++) {
    uint32_t position = schedule->order[progress->next].position;
    if (sheet->results[position].verdict != VERDICT_UNFINISHED) continue;
    if (is_cut_short(schedule, progress, &cases.items[position])) {
      enter_result(
          schedule, index, position,
          make_result(VERDICT_CUT_SHORT, "not tried, because the submission kept timing out"));
      continue;
    }
    bool is_built = progress->phase == BUILT;
    pool_give(schedule->pool,
              (Job){index, is_built ? position : THE_BUILD, schedule->baseline_seconds[position]});
    if (is_built)
      progress->next++;
    else
      progress->phase = BUILDING;
    return true;
  }
  return false;
}

static void give_jobs(Schedule *schedule) {
  Sheets sheets = schedule->sheets;
  while (schedule->first_open_sheet < sheets.count &&
         !sheets.items[schedule->first_open_sheet].open_count)
    schedule->first_open_sheet++;
  for (uint32_t index = schedule->first_open_sheet;
       index < sheets.count && pool_busy_count(schedule->pool) < schedule->worker_count;)
    if (!give_job_of(schedule, index)) index++;
}

static void finish_job(Schedule *schedule, Job job, Result result) {
  const Sheet *sheet = &schedule->sheets.items[job.sheet];
  if (schedule->journal) record_result(schedule->journal, sheet, job.position, &result);
  if (job.position != THE_BUILD) {
    enter_result(schedule, job.sheet, job.position, result);
    return;
  }
  schedule->progress[job.sheet].phase = BUILT;
  for (uint32_t i = 0; i < schedule->course->cases.count && !has_passed(&result); i++)
    if (sheet->results[i].verdict == VERDICT_UNFINISHED)
      enter_result(schedule, job.sheet, i, result);
}

bool advance_schedule(Schedule *schedule) {
  bool goes_on = has_time_left(schedule->course);
  if (goes_on) give_jobs(schedule);
  if (!goes_on || pool_busy_count(schedule->pool) == 0) {
    pool_stop(schedule->pool);
    return false;
  }
  Job job;
  Result result;
  if (pool_take(schedule->pool, &job, &result)) {
    finish_job(schedule, job, result);
    give_jobs(schedule); // now, so that no worker waits while the caller writes
  }
  return true;
}

void write_at_pace(Pace *pace, void (*write)(void *context), void *context) {
  double start = seconds_now();
  if (!pace->is_stale || start < pace->next) return;
  write(context);
  *pace = (Pace){.next = start + (seconds_now() - start) * WRITING_PAUSE_FACTOR};
}
