// The report in the formats of other tools: JUnit XML for CI systems, and Gradescope's JSON.
#include "grade/report.h"

#include "support/escape.h"

static void write_attribute(Buffer *out, const char *name, const char *value, size_t length) {
  buffer_format(out, " %s=\"", name);
  write_markup_text(out, value, length);
  buffer_char(out, '"');
}

// The folder stands for the class, by which CI systems group their tests.
static void write_junit_case(Buffer *out, const Case *test, const Result *result) {
  const char *name = basename(test->source);
  size_t folder_length = name == test->source ? 0 : (size_t)(name - test->source) - 1;
  buffer_string(out, "    <testcase");
  write_attribute(out, "classname", test->source, folder_length);
  write_attribute(out, "name", name, strlen(name));
  buffer_format(out, " time=\"%.3f\">", result->seconds);
  if (result->verdict == VERDICT_SKIPPED) buffer_string(out, "<skipped/>");
  if (has_failed(result)) {
    const char *verdict = verdict_name(result->verdict);
    buffer_format(out, "<failure type=\"%s\" message=\"%s\">", verdict, verdict);
    write_markup_text(out, result->detail, strlen(result->detail));
    buffer_string(out, "</failure>");
  }
  buffer_string(out, "</testcase>\n");
}

void write_junit(const Report *report, Buffer *out) {
  buffer_format(out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                "  <testsuite name=\"sysy-grade\" tests=\"%u\" failures=\"%u\" errors=\"0\""
                " skipped=\"%u\" time=\"%.3f\">\n",
                report->cases.count, report->failed, report->skipped,
                seconds_now() - report->start);
  for (uint32_t i = 0; i < report->cases.count; i++)
    write_junit_case(out, &report->cases.items[i], &report->results[i]);
  buffer_string(out, "  </testsuite>\n</testsuites>\n");
}

// From 0 to 1.
static double share_earned(const Report *report, const Result *result) {
  if (report->options->mode == MODE_TIMING) return speed_score(result);
  return result->verdict == VERDICT_PASSED;
}

// Gradescope takes names and output as HTML or text, so the format is stated.
static void write_gradescope_case(const Report *report, uint32_t position, double worth,
                                  Buffer *out) {
  const Result *result = &report->results[position];
  const char *name = report->cases.items[position].source;
  const char *output = arena_format(report->arena, "%s%s%s", verdict_name(result->verdict),
                                    *result->detail ? ": " : "", result->detail);
  buffer_string(out, "    {\"name\": ");
  write_json_string(out, name, strlen(name));
  buffer_format(out, ", \"status\": \"%s\", \"score\": %g, \"max_score\": %g, \"output\": ",
                has_failed(result) ? "failed" : "passed", worth * share_earned(report, result),
                worth);
  write_json_string(out, output, strlen(output));
  buffer_string(out, ", \"name_format\": \"text\", \"output_format\": \"text\"}");
}

void write_gradescope(const Report *report, Buffer *out) {
  uint32_t graded_count = report->passed + report->failed;
  double worth =
      report->options->points && graded_count ? report->options->points / graded_count : 1;
  double earned = 0;
  const char *separator = "\n";
  buffer_string(out, "{\n  \"tests\": [");
  for (uint32_t i = 0; i < report->cases.count; i++) {
    if (report->results[i].verdict == VERDICT_SKIPPED) continue;
    buffer_string(out, separator);
    separator = ",\n";
    write_gradescope_case(report, i, worth, out);
    earned += share_earned(report, &report->results[i]);
  }
  buffer_format(out, "\n  ],\n  \"score\": %g,\n  \"execution_time\": %.0f\n}\n", earned * worth,
                seconds_now() - report->start);
}
