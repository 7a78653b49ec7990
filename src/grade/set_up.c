// The checks run exactly as a student's case would, in the sandbox if there is one.
#include "grade/set_up.h"

#include "grade/complaint.h"
#include "grade/files.h"
#include "grade/signals.h"

// The first that the dialect accepts is used. Each reads 41.
static const struct {
  const char *source, *expected;
} PROGRAMS[] = {
    {"int main() { int x; x = getint(); putint(x + 1); return 0; }\n", "42\n0\n"},
    {"int main() { int x; x = getint(); printf(\"%d\", x + 1); return 0; }\n", "42\n0\n"},
    {"int main() { put_int(get_int() + 1); return 0; }\n", "42\n0\n"},
    {"int main() { return 0; }\n", "0\n"},
};

bool is_set_up_checked(const Course *course) {
  const Options *options = course->options;
  return options->checks_set_up && course->tested.suits_sysyc && !course->tested.is_sysyc;
}

static Result try_with(Arena *arena, const Course *course, const Toolchain *toolchain,
                       const char *flags) {
  Result result = {.verdict = VERDICT_COMPILE_ERROR};
  for (size_t i = 0; i < ARRAY_LENGTH(PROGRAMS) && result.verdict == VERDICT_COMPILE_ERROR; i++) {
    Case test = make_up_case(arena, flags, PROGRAMS[i].source, "41\n", PROGRAMS[i].expected);
    Trial trial = trial_open(arena, course, toolchain, &test);
    trial_check_behaviour(&trial);
    result = trial.result;
    trial_close(&trial);
    honour_interruption();
  }
  return result;
}

static void check_commands(Arena *arena, Course *course, const char *flags) {
  Result result = try_with(arena, course, &course->control, flags);
  if (has_passed(&result)) return;
  // Perhaps the students' compilers bring a runtime of their own. Then so must sysyc.
  Toolchain self_contained = course->control;
  self_contained.flags = one_word(arena, "--runtime=embed");
  if (!links_runtime(&self_contained) &&
      try_with(arena, course, &self_contained, flags).verdict == VERDICT_PASSED) {
    if (course->baseline.is_sysyc) add_words(arena, &course->baseline.flags, self_contained.flags);
    return;
  }
  cannot_grade("the set-up fails on sysyc's own output, so nothing was graded: %s\n%s"
               "If the commands are not meant for what sysyc writes, give --no-check.",
               describe_result(arena, &result),
               course->sandbox ? "A tool outside the system's folders needs --allow. " : "");
}

// Asks a shell in the sandbox, with the word as its $0.
static bool holds_for_students(Arena *arena, const Course *course, const char *script,
                               const char *word) {
  Launch launch = {.folder = make_scratch_folder(arena), .limits = OWN_LIMITS};
  ADD_WORDS(arena, &launch.command, "/bin/sh", "-c", script, word);
  Run run = {};
  supervise_in(course->sandbox, nullptr, launch, &run);
  honour_interruption();
  bool holds = run_succeeded(&run);
  run_free(&run);
  return holds;
}

// A relative path is a student's to provide. A program on PATH is the assistant's, and so is an
// absolute path that a whole class shares.
static void check_words(Arena *arena, const Course *course, Words command) {
  for (uint32_t i = 0; i < command.count; i++) {
    const char *word = command.items[i];
    bool is_on_path = i == 0 && !strpbrk(word, "/{}=$\\");
    bool is_shared =
        *word == '/' && course->options->class_folder && (i == 0 || real_path(arena, word));
    if (!is_on_path && !is_shared) continue;
    if (holds_for_students(arena, course, i == 0 ? "command -v \"$0\"" : "test -e \"$0\"", word))
      continue;
    cannot_grade("submissions cannot see '%s'; --allow=FOLDER adds a folder to what they see",
                 i == 0 ? require_program(arena, word) : word);
  }
}

void check_set_up(Arena *arena, Course *course) {
  if (course->options->build)
    check_words(arena, course, rough_shell_words(arena, course->options->build));
  if (!course->tested.is_sysyc) check_words(arena, course, course->tested.compile);
  if (!is_set_up_checked(course)) return;
  Words checked = {};
  for (uint32_t i = 0; i < course->cases.count; i++) {
    const Case *test = &course->cases.items[i];
    if (course->foregone[i].verdict != VERDICT_UNFINISHED || test->must_be_refused ||
        has_word(checked, test->flags))
      continue;
    add_word(arena, &checked, test->flags);
    check_commands(arena, course, test->flags);
  }
}

void excuse_missing_symbol(Trial *trial) {
  const Course *course = trial->course;
  const ToolchainChoice *choice = &course->options->choice;
  bool is_courses_library = choice->runtime || choice->link || choice->run;
  if (!is_courses_library || !is_set_up_checked(course) || !lacks_symbol(&trial->run)) return;
  Trial control = trial_open(trial->arena, course, &course->control, trial->test);
  if (!trial_check_behaviour(&control) && lacks_symbol(&control.run))
    give_verdict(trial, VERDICT_NOT_RUN, "sysyc's output does not link either: %s",
                 control.result.detail);
  trial_close(&control);
}
