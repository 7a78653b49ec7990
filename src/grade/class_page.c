// The page about a class: the spread of marks, the cases that fail most, and students against
// cases. It has no script, and loads nothing.
#include "grade/result_files.h"
#include "support/escape.h"

#include <ctype.h>
#include <stdlib.h>

enum { BAND_COUNT = 10, BAND_POINTS = 10, HARDEST_SHOWN = 10 };

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Class "
    "results</title>\n<style>\n"
    "body { font: 14px/1.4 system-ui, sans-serif; margin: 24px; color: #1d2430; background: #fff "
    "}\n"
    "h1 { margin: 0 } h2 { font-size: 16px; margin: 24px 0 8px } a { color: inherit }\n"
    "table { border-spacing: 0 } th { text-align: left; font-weight: 600 }\n"
    ".top { display: flex; flex-wrap: wrap; column-gap: 64px }\n"
    ".top td, .top th { padding: 1px 14px 1px 0; white-space: nowrap }\n"
    ".bar { display: inline-block; height: 12px; margin-right: 6px; background: #4878b0 }\n"
    ".grid { overflow: auto; max-height: 92vh } .grid table { border-spacing: 1px }\n"
    ".grid td, .key b { min-width: 13px; padding: 0; text-align: center; font-size: 10px }\n"
    ".grid th { background: #fff; white-space: nowrap; font-weight: 400; padding: 0 8px 0 0 }\n"
    ".grid thead { position: sticky; top: 0; z-index: 1; vertical-align: bottom }\n"
    ".grid tbody th:first-child { position: sticky; left: 0; max-width: 16em; overflow: hidden }\n"
    ".grid th.case { padding: 0 } .grid th.mark { text-align: right }\n"
    ".grid th.group { font-weight: 600; border-bottom: 2px solid; max-width: 0; overflow: hidden "
    "}\n"
    ".case div { writing-mode: vertical-rl; rotate: 180deg; font-size: 10px; line-height: 13px;\n"
    "  max-height: 13em; overflow: hidden }\n"
    ".grid tbody tr:hover th { background: #fff3c4 }\n"
    ".key b { display: inline-block; height: 14px; margin: 0 4px 0 12px; vertical-align: middle }\n"
    ".pass { background: #cfe8d2 } .open { background: #e4e6ea } .wrong { background: #f2b544 }\n"
    ".compile { background: #c8372d; color: #fff } .run { background: #7a4fb0; color: #fff }\n"
    ".limit { background: #2f6fb5; color: #fff } .none { background: #555c68; color: #fff }\n"
    "</style>\n<h1>Class results</h1>\n";

// Each kind of result has a letter as well as a colour.
typedef struct {
  const char *style, *letter, *meaning;
} Kind;

enum { PASS, WRONG, COMPILE, RUN, LIMIT, NONE, OPEN };

static const Kind KINDS[] = {
    [PASS] = {"pass", "", "passed"},
    [WRONG] = {"wrong", "W", "wrong answer"},
    [COMPILE] = {"compile", "C", "did not compile or link"},
    [RUN] = {"run", "R", "crashed when run"},
    [LIMIT] = {"limit", "L", "over a limit"},
    [NONE] = {"none", "", "no compiler, or cut short"},
    [OPEN] = {"open", "?", "not graded"},
};

static const Kind *kind_of(Verdict verdict) {
  switch (verdict) {
  case VERDICT_PASSED: return &KINDS[PASS];
  case VERDICT_WRONG_OUTPUT:
  case VERDICT_WRONG_EXIT_STATUS:
  case VERDICT_NOT_REFUSED:
  case VERDICT_WRONG_ERRORS: return &KINDS[WRONG];
  case VERDICT_COMPILE_ERROR:
  case VERDICT_COMPILER_CRASH:
  case VERDICT_INVALID_IR:
  case VERDICT_INVALID_ASSEMBLY: return &KINDS[COMPILE];
  case VERDICT_CRASH:
  case VERDICT_UNDEFINED: return &KINDS[RUN];
  case VERDICT_TIME_OUT:
  case VERDICT_MEMORY_LIMIT:
  case VERDICT_OUTPUT_LIMIT: return &KINDS[LIMIT];
  case VERDICT_NO_COMPILER:
  case VERDICT_CUT_SHORT: return &KINDS[NONE];
  default: return &KINDS[OPEN];
  }
}

typedef struct {
  Arena *arena;
  Buffer *out;
  const Course *course;
  Sheets sheets;
  Marks *marks; // for each sheet
} Page;

static void write_text(const Page *page, const char *before, const char *text, const char *after) {
  buffer_string(page->out, before);
  write_markup_text(page->out, text, strlen(text));
  buffer_string(page->out, after);
}

static void write_bar(const Page *page, uint32_t count) {
  buffer_format(page->out, "<td><span class=\"bar\" style=\"width: %.0fpx\"></span>%u</td>",
                240.0 * count / page->sheets.count, count);
}

static int compare_points(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

static void write_spread(const Page *page) {
  double *totals = ARENA_ARRAY(page->arena, double, page->sheets.count), sum = 0;
  uint32_t count = 0, bands[BAND_COUNT] = {};
  for (uint32_t i = 0; i < page->sheets.count; i++) {
    if (page->marks[i].total.is_open) continue;
    sum += totals[count] = page->marks[i].total.points;
    int band = (int)((totals[count++] + 0.005) / BAND_POINTS); // as it is printed
    bands[band < BAND_COUNT ? band : BAND_COUNT - 1]++;
  }
  qsort(totals, count, sizeof *totals, compare_points);
  buffer_format(page->out, "<p>%u of %u students marked, on %u cases.", count, page->sheets.count,
                page->course->cases.count);
  if (count)
    buffer_format(page->out, " Median %.1f, mean %.1f, from %.1f to %.1f.",
                  (totals[(count - 1) / 2] + totals[count / 2]) / 2, sum / count, totals[0],
                  totals[count - 1]);
  buffer_string(page->out, " This page is for staff: it names every student and every case.</p>\n"
                           "<div class=\"top\">\n<section><h2>Spread of "
                           "marks</h2>\n<table>\n<tr><th>mark<th>students\n");
  for (int band = BAND_COUNT - 1; band >= 0; band--) {
    buffer_format(page->out, "<tr><td>%d to %s%d</td>", band * BAND_POINTS,
                  band < BAND_COUNT - 1 ? "under " : "", (band + 1) * BAND_POINTS);
    write_bar(page, bands[band]);
    buffer_char(page->out, '\n');
  }
  buffer_string(page->out, "</table></section>\n");
}

typedef struct {
  uint32_t position, failures;
  Verdict commonest;
} Difficulty;

// A case that was never tried says nothing, and the verdict of a compiler that passes none says
// little.
static Difficulty difficulty_of(const Page *page, uint32_t position) {
  Difficulty difficulty = {.position = position};
  uint32_t counts[VERDICT_COUNT] = {};
  VECTOR_EACH (Sheet, sheet, page->sheets) {
    const Result *result = &sheet->results[position];
    if (!is_students_fault(result) || kind_of(result->verdict) == &KINDS[NONE]) continue;
    difficulty.failures++;
    counts[result->verdict] +=
        page->marks[sheet - page->sheets.items].total.passed ? page->sheets.count : 1;
    if (counts[result->verdict] > counts[difficulty.commonest])
      difficulty.commonest = result->verdict;
  }
  return difficulty;
}

static int compare_difficulties(const void *left, const void *right) {
  const Difficulty *a = left, *b = right;
  return a->failures != b->failures ? (int)b->failures - (int)a->failures
                                    : (int)a->position - (int)b->position;
}

static void write_hardest(const Page *page) {
  Cases cases = page->course->cases;
  Difficulty *all = ARENA_ARRAY(page->arena, Difficulty, cases.count);
  for (uint32_t i = 0; i < cases.count; i++) all[i] = difficulty_of(page, i);
  qsort(all, cases.count, sizeof *all, compare_difficulties);
  buffer_string(
      page->out,
      "<section><h2>Cases that fail most</h2>\n<table>\n<tr><th>case<th>most often<th>students\n");
  for (uint32_t i = 0; i < cases.count && i < HARDEST_SHOWN && all[i].failures; i++) {
    write_text(page, "<tr><td>", cases.items[all[i].position].source, "</td>");
    write_text(page, "<td>", verdict_name(all[i].commonest), "</td>");
    write_bar(page, all[i].failures);
    buffer_char(page->out, '\n');
  }
  buffer_string(page->out, "</table></section>\n</div>\n");
}

static void write_headings(const Page *page) {
  Cases cases = page->course->cases;
  buffer_string(page->out,
                "<thead><tr><th rowspan=\"2\">student<th rowspan=\"2\" class=\"mark\">total");
  for (uint32_t i = 0, end = 0; i < cases.count; i = end) {
    while (end < cases.count && cases.items[end].group == cases.items[i].group) end++;
    buffer_format(page->out, "<th class=\"group\" colspan=\"%u\">", end - i);
    write_text(page, "", page->course->groups.items[cases.items[i].group].name, "</th>");
  }
  buffer_string(page->out, "\n<tr>");
  VECTOR_EACH (Case, test, cases) {
    write_text(page, "<th class=\"case\" title=\"", test->source, "\">");
    write_text(page, "<div>", short_name(page->arena, test), "</div></th>\n");
  }
  buffer_string(page->out, "</thead>\n");
}

static void write_student(const Page *page, const Sheet *sheet, Mark total) {
  buffer_string(page->out, "<tr><th><a href=\"");
  for (const unsigned char *byte = (const unsigned char *)sheet->submission.name; *byte; byte++)
    buffer_format(page->out, isalnum(*byte) ? "%c" : "%%%02X", *byte);
  write_text(page, ".txt\">", sheet->submission.name, "</a><th class=\"mark\">");
  if (!total.is_open) buffer_format(page->out, "%.1f", total.points);
  for (uint32_t i = 0; i < page->course->cases.count; i++) {
    const Result *result = &sheet->results[i];
    const Kind *kind = kind_of(result->verdict);
    buffer_format(page->out, "<td class=\"%s\"", kind->style);
    if (result->detail) {
      write_text(page, " title=\"", page->course->cases.items[i].source, ": ");
      write_text(page, "", headline_of(page->arena, result), "\"");
    }
    buffer_format(page->out, ">%s", kind->letter);
  }
  buffer_char(page->out, '\n');
}

void write_class_page(Arena *arena, Buffer *out, const Course *course, Sheets sheets) {
  Page page = {arena, out, course, sheets, ARENA_ARRAY(arena, Marks, sheets.count)};
  for (uint32_t i = 0; i < sheets.count; i++)
    page.marks[i] = marks_of(arena, course, &sheets.items[i]);
  buffer_string(out, HEAD);
  write_spread(&page);
  write_hardest(&page);
  buffer_string(
      out, "<h2>Students against cases</h2>\n<p class=\"key\">Point at a failure for its verdict.");
  for (size_t i = 0; i < ARRAY_LENGTH(KINDS); i++)
    buffer_format(out, " <b class=\"%s\">%s</b>%s", KINDS[i].style, KINDS[i].letter,
                  KINDS[i].meaning);
  buffer_string(out, "</p>\n<div class=\"grid\"><table>\n");
  write_headings(&page);
  buffer_string(out, "<tbody>\n");
  for (uint32_t i = 0; i < sheets.count; i++)
    write_student(&page, &sheets.items[i], page.marks[i].total);
  buffer_string(out, "</tbody></table></div>\n</html>\n");
}
