// Running commands for the benchmark, and summing up its ratios.
#include "bench.h"

#include "grade/signals.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const Limits LIMITS = {.seconds = 300, .memory_bytes = SIZE_MAX, .output_bytes = 1 << 30};

Words bench_command(Bench *bench, const Case *test, const char *template) {
  Arena *arena = bench->arena;
  Words sysyc = {}, peers = {};
  add_word(arena, &sysyc, bench->sysyc);
  add_words(arena, &sysyc, split_words(arena, test->flags));
  add_word(arena, &peers, bench->peer_folder);
  const Placeholder placeholders[] = {{"{sysyc}", sysyc},
                                      {"{peers}", peers},
                                      {"{clang}", split_words(arena, bench->clang)},
                                      {"{flags}", split_words(arena, bench->flags)},
                                      {}};
  return fill_template(arena, split_words(arena, template), placeholders);
}

bool bench_run(Bench *bench, Words command, const char *input) {
  supervise((Launch){.command = command, .folder = bench->folder, .input = input, .limits = LIMITS},
            &bench->run);
  honour_interruption();
  return run_succeeded(&bench->run);
}

static int compare_ratios(const void *left, const void *right) {
  double difference = *(const double *)left - *(const double *)right;
  return (difference > 0) - (difference < 0);
}

void print_summary(const char *title, Ratios ratios) {
  if (ratios.count == 0) return;
  qsort(ratios.items, ratios.count, sizeof *ratios.items, compare_ratios);
  double logarithms = 0;
  VECTOR_EACH (double, ratio, ratios) logarithms += log(*ratio);
  double median = (ratios.items[(ratios.count - 1) / 2] + ratios.items[ratios.count / 2]) / 2;
  printf("%s: mean %.2fx, median %.2fx, worst %.2fx\n", title, exp(logarithms / ratios.count),
         median, ratios.items[0]);
}
