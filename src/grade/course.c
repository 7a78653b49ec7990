// Whatever can go wrong without a student's help goes wrong here, before any mark is given.
#include "grade/course.h"

#include "grade/compare.h"
#include "grade/files.h"
#include "grade/runtime.h"
#include "grade/set_up.h"
#include "grade/signals.h"
#include "grade/stage.h"
#include "support/clock.h"
#include "support/process.h"

#include <stdlib.h>

Words dialect_flags(Arena *arena, const Options *options, const char *case_flags) {
  Words flags = {};
  add_words(arena, &flags, options->dialect);
  add_words(arena, &flags, split_words(arena, case_flags)); // last, and so they win
  return flags;
}

const Dialect *dialect_in(Words flags) {
  const Dialect *dialect = dialects;
  VECTOR_EACH (const char *, flag, flags) {
    if (!starts_with(*flag, "--std=")) continue;
    dialect = dialect_named(strchr(*flag, '=') + 1);
    if (!dialect) cannot_grade("%s names no dialect; see 'sysyc --help'", *flag);
  }
  return dialect;
}

const Dialect *dialect_of(const Options *options, const Case *test) {
  Arena arena = {};
  const Dialect *dialect = dialect_in(dialect_flags(&arena, options, test->flags));
  arena_free(&arena);
  return dialect;
}

bool has_time_left(const Course *course) {
  double limit = course->options->total_seconds;
  return !is_interrupted() && !(limit > 0 && seconds_now() - course->start >= limit);
}

const Runtime *runtime_for(const Course *course, const char *case_flags) {
  VECTOR_EACH (Runtime, runtime, course->runtimes)
    if (course->options->choice.runtime || strcmp(runtime->flags, case_flags) == 0) return runtime;
  return nullptr;
}

static Result foregone_result(Arena *arena, const Options *options, const Case *test) {
  const Result skipped = {.verdict = VERDICT_SKIPPED}, open = {};
  if (options->choice.stage) return open;
  if (options->mode == MODE_WRITE_EXPECTED) {
    bool is_written = test->must_be_refused ? test->has_errors : is_regular_file(test->expected);
    if (test->must_be_refused && !options->reference) return skipped;
    return is_written && !options->overwrites ? skipped : open;
  }
  if (test->must_be_refused) return options->mode == MODE_TIMING ? skipped : open;
  const char *fault = fault_of_expected(arena, test);
  return fault ? make_result(VERDICT_BROKEN_CASE, fault) : open;
}

static Words sysyc_flags(Arena *arena, const Course *course, const char *level) {
  Words flags = split_words(arena, level);
  int version = course->options->llvm_version;
  if (version && find_program(arena, arena_format(arena, "clang-%d", version)))
    add_word(arena, &flags, arena_format(arena, "--llvm-version=%d", version));
  // Even a link command that names no {runtime} normally brings the course's library.
  if (course->tested.link[0].count) add_word(arena, &flags, "--runtime=declare");
  return flags;
}

static void choose_toolchains(Arena *arena, Course *course) {
  const Options *options = course->options;
  Llvm llvm = course->llvms.items[0];
  course->tested =
      options->reference
          ? with_compiler(arena, options->choice, llvm, options->reference, options->flags)
          : make_toolchain(arena, options->choice, llvm, options->flags);
  if (options->keep_folder || options->reduces || options->choice.stage ||
      is_set_up_checked(course))
    course->control =
        with_compiler(arena, options->choice, llvm, nullptr, sysyc_flags(arena, course, ""));
  if (options->mode != MODE_TIMING) return;
  // sysyc keeps to one thread, as students' compilers do.
  Words flags = options->baseline ? (Words){} : sysyc_flags(arena, course, "-O3 --threads=1");
  course->baseline = with_compiler(arena, options->choice, llvm, options->baseline, flags);
}

static void prepare_runtimes(Arena *arena, Course *course) {
  Words compile = course->tested.compile;
  bool is_for_compiler = mentions(compile, "{runtime}") || mentions(compile, "{library}");
  for (uint32_t i = 0; i < course->cases.count; i++) {
    const Case *test = &course->cases.items[i];
    if (course->foregone[i].verdict != VERDICT_UNFINISHED || runtime_for(course, test->flags))
      continue;
    if (test->must_be_refused && !is_for_compiler) continue;
    Runtime runtime = make_runtime(arena, course, test->flags);
    VECTOR_PUSH(arena, course->runtimes, runtime);
  }
}

static const Sandbox *confine_course(Arena *arena, const Course *course, Words submissions) {
  const Options *options = course->options;
  Words shown = files_of_runtimes(arena, course), secret = one_word(arena, scratch_root());
  add_words(arena, &shown, options->allowed);
  ADD_WORDS(arena, &secret, options->class_folder, options->results_folder);
  if (options->keep_folder) add_word(arena, &secret, options->keep_folder);
  add_words(arena, &secret, submissions);
  // The files too, since each may be a link to another place.
  VECTOR_EACH (Case, test, course->cases)
    ADD_WORDS(arena, &secret, test->root, test->source, test->expected, test->errors, test->input);
  return make_sandbox(arena, options->grader, shown, secret);
}

Course prepare_course(Arena *arena, const Options *options, Cases cases, Words submissions) {
  // When a program crashes, lli would spend long on naming the frames of its own stack.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", false);
  scratch_root(); // now, so that it is this process's and not a worker's
  Course course = {.options = options,
                   .start = seconds_now(),
                   .cases = cases,
                   .groups = assign_groups(arena, cases),
                   .foregone = ARENA_ARRAY(arena, Result, cases.count),
                   .llvms = find_llvms(arena, options->llvm_version)};
  if (options->choice.stage) find_stage_files(arena, options, cases);
  for (uint32_t i = 0; i < cases.count; i++)
    course.foregone[i] = foregone_result(arena, options, &cases.items[i]);
  choose_toolchains(arena, &course);
  prepare_runtimes(arena, &course);
  if (options->is_confined) course.sandbox = confine_course(arena, &course, submissions);
  check_set_up(arena, &course);
  return course;
}
