// The course calls every expected file ans.txt or outputN.txt, whatever the assignment, so such a
// file is known by its form.
#include "grade/stage.h"

#include "grade/compare.h"
#include "grade/files.h"
#include "grade/sample/lexemes.h"
#include "grade/sample/sample.h"

#include <ctype.h>

enum { SHOWN_OF_SOURCE = 100 };

// Up to 2023, the file of every stage had this name.
#define OLD_STAGE_FILE "output.txt"

// ---- The course's files.

static bool is_error_list(Text answer) {
  Text line = first_line(significant_part(answer));
  return take_number(&line) > 0 && take_prefix(&line, " ") && line.length == 1 &&
         islower((unsigned char)*line.bytes);
}

static bool has_form_of(Arena *arena, const Stage *stage, const char *path) {
  Buffer file = {};
  load_file(path, &file);
  Text rest = text_of(&file);
  const char *last = text_copy(arena, take_last_line(&rest));
  regex_t pattern;
  regcomp(&pattern, stage->last_line, REG_EXTENDED | REG_NOSUB);
  bool has_form = is_error_list(text_of(&file)) || regexec(&pattern, last, 0, nullptr, 0) == 0;
  regfree(&pattern);
  buffer_free(&file);
  return has_form;
}

static const char *course_file_of(Arena *arena, const Stage *stage, const Case *test) {
  const char *named =
      arena_format(arena, "%.*s.%s", (int)(strrchr(test->errors, '.') - test->errors), test->errors,
                   stage->name);
  const char *beside = path_in(arena, folder_of(arena, test->source), stage->file);
  if (is_regular_file(named)) return named;
  if (test->has_errors) return test->errors;
  if (has_own_folder(test) && is_regular_file(beside)) return beside;
  return !test->has_exit_status && has_form_of(arena, stage, test->expected) ? test->expected
                                                                             : nullptr;
}

void find_stage_files(Arena *arena, const Options *options, Cases cases) {
  VECTOR_EACH (Case, test, cases) {
    if (!dialect_has(dialect_of(options, test), FEATURE_COURSE_FILES))
      cannot_grade("--stage is for BUAA's dialects; name the year, as in --std=buaa2026");
    const char *file = course_file_of(arena, options->choice.stage, test);
    if (file) test->expected = file;
    test->has_stage_file = file != nullptr;
    test->must_be_refused = test->has_errors = false;
  }
}

// ---- The right answer.

Text answer_given(const Trial *trial) {
  return was_refused(trial) ? reasons_given(trial) : text_of(&trial->output);
}

static bool ask_sysyc(Trial *trial) {
  Trial control = trial_open(trial->arena, trial->course, &trial->course->control, trial->test);
  bool knows = trial_compile(&control, nullptr) &&
               (!was_refused(&control) || is_error_list(answer_given(&control)));
  Text answer = answer_given(&control);
  buffer_bytes(&trial->expected, answer.bytes, answer.length);
  trial_close(&control);
  return knows || give_verdict(trial, VERDICT_BROKEN_CASE,
                               "it has an error for which the course has no letter");
}

// Before 2024, errors were an assignment of their own, after the parser.
static bool can_find_errors(const Trial *trial) {
  const Options *options = trial->course->options;
  const char *letters = options->choice.stage->letters;
  if (!letters) return true;
  if (!dialect_has(dialect_of(options, trial->test), FEATURE_SINGLE_LOGICAL)) return false;
  for (Text rest = significant_part(text_of(&trial->expected)); rest.length;) {
    Text line = take_line(&rest);
    if (line.length && !strchr(letters, line.bytes[line.length - 1])) return false;
  }
  return true;
}

// ---- The place in the source that a line of an answer is about.

static uint32_t offset_of_token(Arena *arena, const char *source, Text answer, size_t number) {
  uint32_t count = 0;
  for (answer = significant_part(answer); number-- && answer.length;)
    count += !text_starts_with_any(take_line(&answer), (const char *[]){"<", nullptr});
  Lexemes tokens = split_code(arena, source);
  return count && count <= tokens.count ? tokens.items[count - 1].span.begin : 0;
}

// From 1; or 0 if there is none.
static long source_line_of(const Trial *trial, const char *source, size_t number) {
  Arena *arena = trial->arena;
  const Options *options = trial->course->options;
  Text expected = text_of(&trial->expected), line = first_line(from_line(expected, number));
  if (!line.length) line = first_line(from_line(answer_given(trial), number));
  long first_number = take_number(&line);
  if (is_error_list(expected)) return first_number > 0 ? first_number : 0;
  uint32_t offset = 0;
  if (options->choice.stage->lists_tokens) {
    offset = offset_of_token(arena, source, expected, number);
  } else {
    const char *name = text_copy(arena, without_leading_space(line));
    offset = offset_of_declaration(arena, dialect_of(options, trial->test), source, first_number,
                                   arena_copy_text(arena, name, strcspn(name, " ")));
    if (!offset) return 0;
  }
  return source_position(source_from_text(arena, "", source, strlen(source)), offset).line;
}

static bool compare_answers(Trial *trial, Verdict if_wrong) {
  Arena *arena = trial->arena;
  Text expected = text_of(&trial->expected), given = answer_given(trial);
  size_t number = first_differing_line(expected, given);
  if (!number) {
    trial->result = make_result(VERDICT_PASSED, nullptr);
    return true;
  }
  Buffer file = {};
  load_file(trial->test->source, &file);
  const char *source = finish_text(arena, &file);
  const char *difference = first_difference(arena, expected, given);
  long line = source_line_of(trial, source, number);
  if (!line) return give_verdict(trial, if_wrong, "%s", difference);
  Text quoted = without_leading_space(first_line(from_line(text_from(source), line)));
  return give_verdict(trial, if_wrong, "%s\n%ld | %s", difference, line,
                      printable(arena, quoted, SHOWN_OF_SOURCE));
}

bool trial_check_stage(Trial *trial) {
  if (trial->test->has_stage_file)
    load_file(trial->test->expected, &trial->expected);
  else if (!ask_sysyc(trial))
    return false;
  bool has_errors = is_error_list(text_of(&trial->expected));
  if (has_errors && !can_find_errors(trial))
    return give_verdict(trial, VERDICT_SKIPPED, "its errors are for a later stage to find");
  if (!trial_compile(trial, nullptr)) return false;
  if (!trial->output.bytes)
    load_untrusted_file(path_in(trial->arena, trial->folder, OLD_STAGE_FILE), &trial->output);
  if (!has_errors) return check_compiled(trial) && compare_answers(trial, VERDICT_WRONG_OUTPUT);
  if (was_refused(trial)) return compare_answers(trial, VERDICT_WRONG_ERRORS);
  return give_verdict(trial, VERDICT_NOT_REFUSED, "the compiler wrote no " BUAA_ERROR_FILE);
}
