// Marks are worked out afresh from the results, so a change of weights needs no new grading.
#include "grade/sheet.h"

#include <math.h>

Sheet make_sheet(Arena *arena, const Course *course, Submission submission) {
  Sheet sheet = {.submission = submission,
                 .results = ARENA_ARRAY(arena, Result, course->cases.count)};
  for (uint32_t i = 0; i < course->cases.count; i++) {
    sheet.results[i] = course->foregone[i];
    sheet.open_count += sheet.results[i].verdict == VERDICT_UNFINISHED;
  }
  return sheet;
}

void settle(Sheet *sheet, uint32_t position, Result result) {
  sheet->results[position] = result;
  sheet->open_count--;
}

const Result *find_verdict(const Course *course, const Sheet *sheet, Verdict verdict) {
  for (uint32_t i = 0; i < course->cases.count; i++)
    if (sheet->results[i].verdict == verdict) return &sheet->results[i];
  return nullptr;
}

bool is_counted(const Result *result) {
  return result->verdict != VERDICT_SKIPPED && result->verdict != VERDICT_BROKEN_CASE;
}

static void count_result(Mark *mark, const Result *result) {
  mark->counted++;
  mark->passed += has_passed(result);
  mark->is_open |= !has_passed(result) && !is_students_fault(result);
}

// The groups without a weight share what is left of 100, by their numbers of cases.
static void share_out_points(Groups groups, Mark *marks) {
  double weights = 0, unweighted_cases = 0;
  for (uint32_t i = 0; i < groups.count; i++) {
    if (marks[i].counted) weights += groups.items[i].weight;
    if (!groups.items[i].has_weight) unweighted_cases += marks[i].counted;
  }
  double left = unweighted_cases > 0 ? weight_left(weights) : 0;
  for (uint32_t i = 0; i < groups.count && weights + left > 0; i++) {
    if (!marks[i].counted) continue;
    const Group *group = &groups.items[i];
    double weight = group->has_weight ? group->weight : left * marks[i].counted / unweighted_cases;
    marks[i].most_points = 100 * weight / (weights + left);
  }
}

Marks marks_of(Arena *arena, const Course *course, const Sheet *sheet) {
  Marks marks = {.groups = ARENA_ARRAY(arena, Mark, course->groups.count)};
  double *logarithms = ARENA_ARRAY(arena, double, course->groups.count);
  for (uint32_t i = 0; i < course->cases.count; i++) {
    const Result *result = &sheet->results[i];
    uint32_t group = course->cases.items[i].group;
    if (!is_counted(result)) continue;
    count_result(&marks.groups[group], result);
    count_result(&marks.total, result);
    if (course->options->mode == MODE_TIMING && has_passed(result))
      logarithms[group] += log(speed_score(result));
  }
  share_out_points(course->groups, marks.groups);
  for (uint32_t i = 0; i < course->groups.count; i++) {
    Mark *mark = &marks.groups[i];
    if (mark->passed)
      mark->points =
          mark->most_points * mark->passed / mark->counted * exp(logarithms[i] / mark->passed);
    marks.total.points += mark->points;
    marks.total.most_points += mark->most_points;
  }
  return marks;
}
