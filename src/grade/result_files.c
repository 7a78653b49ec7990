// JUnit XML for CI systems, Gradescope's JSON, and CSV for spreadsheets.
#include "grade/result_files.h"

#include "grade/files.h"
#include "support/clock.h"
#include "support/escape.h"

void publish(const char *path, Format format, const Course *course, Sheets sheets, bool is_last) {
  if (!path || (!is_last && !is_replaceable(path))) return;
  Arena arena = {};
  Buffer text = {};
  format(&arena, &text, course, sheets);
  arena_free(&arena);
  publish_file(path, &text);
}

static const char *public_name(Arena *arena, const Course *course, uint32_t position) {
  const Case *test = &course->cases.items[position];
  return test->is_hidden ? arena_format(arena, "hidden case %u", position + 1) : test->source;
}

// A build's log is told once, and not for every case.
static Result public_result(Arena *arena, const Course *course, const Sheet *sheet,
                            uint32_t position) {
  Result result = sheet->results[position];
  if (result.verdict == VERDICT_NO_COMPILER) {
    Text detail = text_from(result.detail);
    result.detail = text_copy(arena, take_line(&detail));
  } else if (course->cases.items[position].is_hidden) {
    result.detail = nullptr;
  }
  return result;
}

// ---- JUnit.

static void write_attribute(Buffer *out, const char *name, const char *value, size_t length) {
  buffer_format(out, " %s=\"", name);
  write_markup_text(out, value, length);
  buffer_char(out, '"');
}

// The folder stands for the class, by which CI systems group their tests.
static void write_junit_case(Buffer *out, const char *path, Result result) {
  const char *name = base_name(path);
  buffer_string(out, "    <testcase");
  write_attribute(out, "classname", path, name == path ? 0 : (size_t)(name - path) - 1);
  write_attribute(out, "name", name, strlen(name));
  buffer_format(out, " time=\"%.3f\">", result.seconds);
  if (result.verdict == VERDICT_SKIPPED) buffer_string(out, "<skipped/>");
  if (has_failed(&result)) {
    const char *verdict = verdict_name(result.verdict);
    buffer_format(out, "<failure type=\"%s\" message=\"%s\">", verdict, verdict);
    if (result.detail) write_markup_text(out, result.detail, strlen(result.detail));
    buffer_string(out, "</failure>");
  }
  buffer_string(out, "</testcase>\n");
}

void write_junit(Arena *arena, Buffer *out, const Course *course, Sheets sheets) {
  const Sheet *sheet = sheets.items;
  uint32_t failed = 0, skipped = 0;
  for (uint32_t i = 0; i < course->cases.count; i++) {
    failed += has_failed(&sheet->results[i]);
    skipped += sheet->results[i].verdict == VERDICT_SKIPPED;
  }
  buffer_format(out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                "  <testsuite name=\"sysy-grade\" tests=\"%u\" failures=\"%u\" errors=\"0\""
                " skipped=\"%u\" time=\"%.3f\">\n",
                course->cases.count, failed, skipped, seconds_now() - course->start);
  for (uint32_t i = 0; i < course->cases.count; i++)
    write_junit_case(out, public_name(arena, course, i), public_result(arena, course, sheet, i));
  const Result *missing = find_verdict(course, sheet, VERDICT_NO_COMPILER);
  if (missing) {
    buffer_string(out, "    <system-err>");
    write_markup_text(out, missing->detail, strlen(missing->detail));
    buffer_string(out, "</system-err>\n");
  }
  buffer_string(out, "  </testsuite>\n</testsuites>\n");
}

// ---- Gradescope. It takes names and output as HTML or text, so the format is stated.

static void write_text_field(Buffer *out, const char *name, const char *value) {
  buffer_format(out, "\"%s\": ", name);
  write_json_string(out, value, strlen(value));
}

// What the marks' 100 becomes.
static double gradescope_points(const Course *course, Marks marks) {
  if (course->options->points > 0) return course->options->points;
  return has_weights(course->groups) ? 100 : marks.total.counted;
}

// The cases that pass share their group's points evenly, so that the scores add up in timing mode
// too.
static void write_gradescope_case(Arena *arena, Buffer *out, const Course *course,
                                  const Sheet *sheet, uint32_t position, Marks marks) {
  const Case *test = &course->cases.items[position];
  Result result = public_result(arena, course, sheet, position);
  Mark mark = marks.groups[test->group];
  double scale = gradescope_points(course, marks) / 100;
  if (has_passed(&result) && course->options->mode == MODE_TIMING)
    result.detail = arena_format(arena, "%.1f ms against %.1f ms", result.program_seconds * 1e3,
                                 result.baseline_seconds * 1e3);
  buffer_string(out, "    {");
  write_text_field(out, "name", public_name(arena, course, position));
  buffer_format(out, ", \"status\": \"%s\", \"score\": %g, \"max_score\": %g, ",
                has_passed(&result) ? "passed" : "failed",
                has_passed(&result) ? scale * mark.points / mark.passed : 0,
                is_counted(&result) ? scale * mark.most_points / mark.counted : 0);
  write_text_field(out, "output", describe_result(arena, &result));
  buffer_format(out,
                ", \"name_format\": \"text\", \"output_format\": \"text\", \"visibility\": \"%s\"}",
                test->is_hidden ? "hidden" : "visible");
}

static const char *gradescope_notice(Arena *arena, const Course *course, const Sheet *sheet,
                                     Marks marks) {
  const Result *missing = find_verdict(course, sheet, VERDICT_NO_COMPILER);
  if (missing) return describe_result(arena, missing);
  if (sheet->open_count)
    return arena_format(arena, "Grading stopped early. Cases unfinished: %u.", sheet->open_count);
  return marks.total.is_open ? "The score is not final: some cases could not be run, through no "
                               "fault of yours. Please tell the course's staff."
                             : "";
}

void write_gradescope(Arena *arena, Buffer *out, const Course *course, Sheets sheets) {
  const Sheet *sheet = sheets.items;
  Marks marks = marks_of(arena, course, sheet);
  const char *separator = "\n";
  buffer_string(out, "{\n  \"tests\": [");
  for (uint32_t i = 0; i < course->cases.count; i++) {
    if (sheet->results[i].verdict == VERDICT_SKIPPED) continue;
    buffer_string(out, separator);
    separator = ",\n";
    write_gradescope_case(arena, out, course, sheet, i, marks);
  }
  buffer_format(out, "\n  ],\n  \"score\": %g,\n  ",
                marks.total.points * gradescope_points(course, marks) / 100);
  write_text_field(out, "output", gradescope_notice(arena, course, sheet, marks));
  buffer_format(out,
                ",\n  \"output_format\": \"text\",\n  \"stdout_visibility\": \"hidden\",\n  "
                "\"execution_time\": %.0f\n}\n",
                seconds_now() - course->start);
}

// ---- CSV. Excel needs the byte order mark to read UTF-8.

// An apostrophe keeps a spreadsheet from taking the text for a formula.
static void write_csv_text(Arena *arena, Buffer *out, const char *text) {
  text = printable_name(arena, text);
  const char *quote = strpbrk(text, ",;\"") ? "\"" : "", *first = text + strspn(text, " ");
  buffer_format(out, "%s%s", quote, *first && strchr("=+-@", *first) ? "'" : "");
  for (; *text; text++) {
    if (*text == '"') buffer_char(out, '"');
    buffer_char(out, *text);
  }
  buffer_string(out, quote);
}

static void write_csv_mark(Buffer *out, Mark mark) {
  buffer_char(out, ',');
  if (!mark.is_open) buffer_format(out, "%.2f", mark.points);
}

void write_marks_csv(Arena *arena, Buffer *out, const Course *course, Sheets sheets) {
  buffer_string(out, BYTE_ORDER_MARK "student,");
  VECTOR_EACH (Group, group, course->groups) {
    write_csv_text(arena, out, group->name);
    buffer_char(out, ',');
  }
  buffer_string(out, "total\r\n");
  VECTOR_EACH (Sheet, sheet, sheets) {
    Marks marks = marks_of(arena, course, sheet);
    write_csv_text(arena, out, sheet->submission.name);
    for (uint32_t i = 0; i < course->groups.count; i++) write_csv_mark(out, marks.groups[i]);
    write_csv_mark(out, marks.total);
    buffer_string(out, "\r\n");
  }
}

static void write_timing(Arena *arena, Buffer *out, const Sheet *sheet, const Case *test,
                         const Result *result) {
  if (sheet->submission.name) {
    write_csv_text(arena, out, sheet->submission.name);
    buffer_char(out, ',');
  }
  write_csv_text(arena, out, test->source);
  buffer_format(out, ",%s,", verdict_name(result->verdict));
  if (has_passed(result)) buffer_format(out, "%.6f", result->program_seconds);
  if (has_passed(result) && result->baseline_seconds > 0)
    buffer_format(out, ",%.6f,%.1f\r\n", result->baseline_seconds, speed_score(result) * 100);
  else
    buffer_string(out, ",,\r\n");
}

void write_timings_csv(Arena *arena, Buffer *out, const Course *course, Sheets sheets) {
  buffer_format(out, BYTE_ORDER_MARK "%scase,verdict,seconds,baseline_seconds,score\r\n",
                course->options->class_folder ? "student," : "");
  VECTOR_EACH (Sheet, sheet, sheets)
    for (uint32_t i = 0; i < course->cases.count; i++)
      if (!course->cases.items[i].must_be_refused)
        write_timing(arena, out, sheet, &course->cases.items[i], &sheet->results[i]);
}
