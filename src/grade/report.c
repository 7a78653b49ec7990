// The report on the terminal. Results go to standard output, and the progress line, which is
// redrawn in place, to standard error.
#include "grade/report.h"

#include "grade/compare.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char ERASE_LINE[] = "\r\033[K";

static void draw_progress(const Report *report) {
  if (!report->shows_progress) return;
  fprintf(stderr, "%u/%u cases, %u failed", report->passed + report->failed + report->skipped,
          report->cases.count, report->failed);
}

static void erase_progress(const Report *report) {
  if (report->shows_progress) fputs(ERASE_LINE, stderr);
}

Report report_start(Arena *arena, const Options *options, Cases cases) {
  const char *terminal = getenv("TERM");
  Report report = {
      .arena = arena,
      .options = options,
      .cases = cases,
      .results = ARENA_ARRAY(arena, Result, cases.count),
      .is_known = ARENA_ARRAY(arena, bool, cases.count),
      .shows_progress = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0),
      .start = seconds_now(),
  };
  draw_progress(&report);
  return report;
}

static const char *for_terminal(const Report *report, const char *text) {
  return printable(report->arena, (Text){text, strlen(text)}, SIZE_MAX);
}

static void print_case(const Report *report, const Case *test, const Result *result) {
  Mode mode = report->options->mode;
  bool has_passed = result->verdict == VERDICT_PASSED;
  if (has_failed(result))
    printf("%s: %s: %s\n", for_terminal(report, test->source), verdict_name(result->verdict),
           for_terminal(report, result->detail));
  else if (has_passed && mode == MODE_TIMING)
    printf("%s: %.1f ms, sysyc %.1f ms, score %.1f\n", for_terminal(report, test->source),
           result->program_seconds * 1e3, result->reference_seconds * 1e3,
           speed_score(result) * 100);
  else if (has_passed && mode == MODE_WRITE_EXPECTED)
    printf("%s: written\n", for_terminal(report, test->expected));
  else if (report->options->is_verbose)
    printf("%s: %s\n", for_terminal(report, test->source), verdict_name(result->verdict));
}

void report_result(void *observer, uint32_t position, const Result *result) {
  Report *report = observer;
  report->results[position] = *result;
  report->is_known[position] = true;
  report->passed += result->verdict == VERDICT_PASSED;
  report->skipped += result->verdict == VERDICT_SKIPPED;
  report->failed += has_failed(result);

  erase_progress(report);
  uint32_t next = report->printed_count;
  for (; next < report->cases.count && report->is_known[next]; next++)
    print_case(report, &report->cases.items[next], &report->results[next]);
  report->printed_count = next;
  fflush(stdout);
  draw_progress(report);
}

void report_finish(const Report *report) {
  erase_progress(report);
  uint32_t scored_count = report->passed + report->failed;
  if (report->options->mode == MODE_TIMING && scored_count > 0) {
    double total = 0;
    for (uint32_t i = 0; i < report->cases.count; i++) total += speed_score(&report->results[i]);
    printf("speed score %.1f of 100\n", total / scored_count * 100);
  }
  printf("%u passed, %u failed", report->passed, report->failed);
  if (report->skipped) printf(", %u skipped", report->skipped);
  putchar('\n');
}
