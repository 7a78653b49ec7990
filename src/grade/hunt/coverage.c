// --coverage: the traits that no case has, and those that are written but never run.
#include "grade/files.h"
#include "grade/hunt/hunt.h"
#include "grade/modes.h"

#include <stdlib.h>

// A second or so for each of a case's runs.
static const Patience PATIENCE = {400000000, 100000000};

typedef struct {
  Traits traits;
  Parts parts;
} Coverage;

static bool applies(const Coverage *coverage, Trait trait, bool is_rule) {
  return trait_info[trait].is_rule == is_rule && !(trait_info[trait].needs & ~coverage->parts);
}

static uint32_t count_traits(const Coverage *coverage, bool is_rule, Presence least) {
  uint32_t count = 0;
  for (int trait = 0; trait < TRAIT_COUNT; trait++)
    count += applies(coverage, trait, is_rule) && coverage->traits.of[trait] >= least;
  return count;
}

static void list_traits(const Coverage *coverage, bool is_rule, Presence presence,
                        const char *heading) {
  bool is_first = true;
  for (int trait = 0; trait < TRAIT_COUNT; trait++) {
    if (!applies(coverage, trait, is_rule) || coverage->traits.of[trait] != presence) continue;
    if (is_first) tell("%s:\n", heading);
    tell("  %s\n", trait_info[trait].text);
    is_first = false;
  }
  if (!is_first) tell("\n");
}

typedef struct {
  const Options *options;
  Cases cases;
} Survey;

// The detail is a digit for each trait, and then the lines that the user should see.
static Result survey_case(Arena *arena, void *context, Job job) {
  const Survey *survey = context;
  const Case *test = &survey->cases.items[job.position];
  if (test->must_be_refused) return make_result(VERDICT_SKIPPED, nullptr);
  const char *name = printable_name(arena, test->source);
  Findings findings =
      examine_case(arena, dialect_of(survey->options, test), test, PATIENCE).findings;
  Buffer detail = {};
  for (int trait = 0; trait < TRAIT_COUNT; trait++)
    buffer_integer(&detail, findings.traits.of[trait]);
  if (findings.fault)
    buffer_format(&detail, "%s counts only in part: %s\n", name,
                  printable_name(arena, findings.fault));
  for (int i = 0; i < LIBERTY_COUNT; i++)
    if (survey->options->is_verbose && !findings.fault && findings.liberties >> i & 1)
      buffer_format(&detail, "%s: it %s\n", name, liberty_text(i));
  return make_result(VERDICT_PASSED, finish_text(arena, &detail));
}

int report_coverage(Arena *arena, const Options *options, Cases cases) {
  Coverage coverage = {};
  VECTOR_EACH (const Case, test, cases)
    if (!test->must_be_refused)
      coverage.parts |= parts_of(dialect_of(options, test), options->without);
  const Result *results =
      work_through(arena, options, cases.count, survey_case, &(Survey){options, cases}, "cases");
  for (uint32_t i = 0; i < cases.count; i++) {
    if (!has_passed(&results[i])) continue;
    for (int trait = 0; trait < TRAIT_COUNT; trait++)
      if (results[i].detail[trait] - '0' > coverage.traits.of[trait])
        coverage.traits.of[trait] = results[i].detail[trait] - '0';
    tell("%s", results[i].detail + TRAIT_COUNT);
  }
  if (!coverage.parts) return EXIT_FAILURE;
  list_traits(&coverage, true, ABSENT, "Rules of the grammar that no case uses");
  list_traits(&coverage, true, WRITTEN, "Rules that are used only in code that never runs");
  list_traits(&coverage, false, ABSENT, "Semantic cases that never arise");
  list_traits(&coverage, false, WRITTEN, "Semantic cases that are only in code that never runs");
  tell("grammar: %u of %u rules written, %u run\nsemantics: %u of %u cases run\n",
       count_traits(&coverage, true, WRITTEN), count_traits(&coverage, true, ABSENT),
       count_traits(&coverage, true, EXERCISED), count_traits(&coverage, false, EXERCISED),
       count_traits(&coverage, false, ABSENT));
  return EXIT_SUCCESS;
}
