// A folder is named after its case, with a number if that name is taken. Its ORIGIN_FILE holds the
// case's path, and no folder without that file is ever removed.
#include "grade/keep.h"

#include "grade/compare.h"
#include "grade/files.h"
#include "grade/stage.h"

#include <errno.h>
#include <sys/stat.h>

// A student's folder can be handed over as it is, so hidden cases go beside it.
static const char *parent_folder(Arena *arena, const Options *options, const char *student,
                                 const Case *test) {
  if (!student) return options->keep_folder;
  return arena_format(arena, "%s/%s%s", options->keep_folder, student,
                      test->is_hidden ? ".hidden" : "");
}

static const char *origin_of(Arena *arena, const Case *test) {
  const char *folder = real_path(arena, folder_of(arena, test->source));
  return arena_format(arena, "%s/%s\n", folder ? folder : "", base_name(test->source));
}

const char *kept_folder(Arena *arena, const Options *options, const char *student,
                        const Case *test) {
  const char *parent = parent_folder(arena, options, student, test);
  const char *stem = short_name(arena, test), *origin = origin_of(arena, test), *found = nullptr;
  Arena listing = {};
  Words names;
  list_folder(&listing, parent, &names);
  VECTOR_EACH (const char *, name, names) {
    if (found || !starts_with(*name, stem)) continue;
    Buffer text = {};
    load_file(arena_format(&listing, "%s/%s/" ORIGIN_FILE, parent, *name), &text);
    if (text_equals(text_of(&text), origin)) found = path_in(arena, parent, *name);
    buffer_free(&text);
  }
  arena_free(&listing);
  return found;
}

static const char *claim_folder(Arena *arena, const char *parent, const char *stem) {
  const char *folder = path_in(arena, parent, stem);
  make_folders(arena, parent);
  for (unsigned number = 2; mkdir(folder, 0777) != 0; number++) {
    if (errno != EEXIST) cannot_grade("cannot make '%s': %s", folder, strerror(errno));
    folder = arena_format(arena, "%s/%s-%u", parent, stem, number);
  }
  return folder;
}

typedef struct {
  const Trial *trial;
  Arena *arena;
  const char *folder;
} Keeper;

static void put(const Keeper *keeper, const char *name, Text contents) {
  save_or_give_up(path_in(keeper->arena, keeper->folder, name), contents);
}

// Under their own names, so that the copy is a case in the same layout.
static void copy_case(const Keeper *keeper) {
  const Case *test = keeper->trial->test;
  const char *const files[] = {test->source, test->input, test->expected, test->errors};
  for (size_t i = 0; i < ARRAY_LENGTH(files); i++)
    if (files[i]) copy_file(files[i], path_in(keeper->arena, keeper->folder, base_name(files[i])));
  if (*test->flags)
    put(keeper, "FLAGS", text_from(arena_format(keeper->arena, "%s\n", test->flags)));
}

void keep_output(const Trial *trial, const char *folder, const char *stem) {
  static const char *const SUFFIXES[] = {[OUTPUT_IR] = ".ll",
                                         [OUTPUT_ASSEMBLY] = ".s",
                                         [OUTPUT_EXECUTABLE] = ".exe",
                                         [OUTPUT_STAGE] = ".txt"};
  OutputKind kind = trial->toolchain->preset.kind;
  const char *path = arena_format(trial->arena, "%s/%s%s", folder, stem, SUFFIXES[kind]);
  if (!trial->output.bytes) return;
  save_or_give_up(path, text_of(&trial->output));
  if (kind == OUTPUT_EXECUTABLE) chmod(path, 0755);
}

static void put_outputs_and_messages(const Keeper *keeper) {
  const Trial *trial = keeper->trial;
  Trial control = trial_open(keeper->arena, trial->course, &trial->course->control, trial->test);
  trial_compile(&control, nullptr);
  keep_output(trial, keeper->folder, "compiler");
  keep_output(&control, keeper->folder, "sysyc");
  Buffer messages = {};
  buffer_format(&messages, "%s\n\n", describe_result(keeper->arena, &trial->result));
  write_significant(&messages, text_of(&trial->transcript));
  buffer_string(&messages, "\nFor comparison:\n");
  write_significant(&messages, text_of(&control.transcript));
  put(keeper, "messages.txt", text_of(&messages));
  buffer_free(&messages);
  trial_close(&control);
}

// diff gets both texts without the differences that do not count.
static void put_difference(const Keeper *keeper, Text expected, Text actual) {
  Buffer plain = {};
  write_significant(&plain, expected);
  put(keeper, "expected.txt", text_of(&plain));
  plain.length = 0;
  write_significant(&plain, actual);
  put(keeper, "actual.txt", text_of(&plain));
  buffer_free(&plain);

  Launch launch = {.folder = keeper->folder, .limits = OWN_LIMITS};
  ADD_WORDS(keeper->arena, &launch.command, "/bin/sh", "-c",
            "diff -au expected.txt actual.txt >diff.txt");
  Run run = {};
  supervise(launch, &run);
  run_free(&run);
}

static void put_difference_from_file(const Keeper *keeper, const char *path, Text actual) {
  Buffer expected = {};
  load_file(path, &expected);
  put_difference(keeper, text_of(&expected), actual);
  buffer_free(&expected);
}

static void put_what_was_printed(const Keeper *keeper) {
  const Trial *trial = keeper->trial;
  const Case *test = trial->test;
  if (trial->toolchain->preset.kind == OUTPUT_STAGE)
    put_difference(keeper, text_of(&trial->expected), answer_given(trial));
  if (test->has_errors) put_difference_from_file(keeper, test->errors, reasons_given(trial));
  if (!trial->has_run) return;
  Text printed = text_up_to(text_of(&trial->run.output), MIB); // the start of a flood is enough
  Buffer with_status = {};
  if (trial->run.ending == END_EXITED) {
    write_as_expected(&with_status, test, text_of(&trial->run.output), trial->run.code);
    printed = text_of(&with_status);
  }
  put_difference_from_file(keeper, test->expected, printed);
  buffer_free(&with_status);
}

// A submission is built and confined again, as a class of one.
static void put_script(const Keeper *keeper, const Submission *submission) {
  Arena *arena = keeper->arena;
  const Case *test = keeper->trial->test;
  const Options *options = keeper->trial->course->options;
  Words call = one_word(arena, options->grader);
  add_words(arena, &call, options->decisive);
  if (test->must_be_refused && !options->search.refuses_all) add_word(arena, &call, "--reject");
  Buffer script = {};
  buffer_string(&script, "#!/bin/sh\n# Grades the copy of the case in this folder again.\n"
                         "case=$(cd \"$(dirname \"$0\")\" && pwd)/");
  write_for_shell(&script, one_word(arena, base_name(test->source)));
  buffer_string(&script, "\ncd ");
  write_for_shell(&script, one_word(arena, absolute_path(arena, ".")));
  buffer_string(&script, " || exit 2\n");
  if (submission->path) {
    buffer_string(&script, "class=$(mktemp -d) || exit 2\ntrap 'rm -rf \"$class\"' EXIT\nln -s ");
    write_for_shell(&script, one_word(arena, absolute_path(arena, submission->path)));
    buffer_string(&script, " \"$class\"\n");
  }
  write_for_shell(&script, call);
  buffer_string(&script, submission->path
                             ? " \\\n  --class=\"$class\" --results=\"$class/.results\" --verbose "
                               "\"$@\" \"$case\" &&\n"
                               "  grep -q ',100.00.$' \"$class/.results/marks.csv\"\n"
                             : " \"$@\" \"$case\"\n");
  put(keeper, REPEAT_SCRIPT, text_of(&script));
  chmod(path_in(arena, keeper->folder, REPEAT_SCRIPT), 0755);
  buffer_free(&script);
}

const char *update_kept_files(const Trial *trial, const Submission *submission) {
  Arena *arena = trial->arena;
  const Options *options = trial->course->options;
  const char *earlier = kept_folder(arena, options, submission->name, trial->test);
  if (earlier) remove_tree(earlier);
  if (!has_failed(&trial->result)) return nullptr;
  const char *parent = parent_folder(arena, options, submission->name, trial->test);
  Keeper keeper = {trial, arena, claim_folder(arena, parent, short_name(arena, trial->test))};
  put(&keeper, ORIGIN_FILE, text_from(origin_of(arena, trial->test)));
  put_script(&keeper, submission);
  copy_case(&keeper);
  put_outputs_and_messages(&keeper);
  put_what_was_printed(&keeper);
  return keeper.folder;
}
