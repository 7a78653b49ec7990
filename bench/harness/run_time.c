// Run time: between starttime() and stoptime(), beside the fastest peer whose output is right.
//
// The peers get every advantage that keeps floats exact. Each sees the whole program, and is tried
// with and without -fwrapv. The contestants take turns, so that a busy moment hits them alike.
#include "bench.h"

#include "grade/compare.h"
#include "grade/files.h"

#include <math.h>
#include <stdio.h>

// One program that is folded or memoised away must not carry the mean.
static const double RATIO_CAP = 10;

#define PEER_FLAGS                                                                                 \
  " -O3 -march=native -ffp-contract=off -mcmodel=medium -w -Wno-narrowing"                         \
  " -xc++ case.c -xnone peer_runtime.o"

enum { OURS, GCC, GCC_WRAPPING, CLANG, CLANG_WRAPPING, CONTESTANT_COUNT };

static const char *const PEER_BUILDS[CONTESTANT_COUNT] = {
    [GCC] = "g++" PEER_FLAGS,
    [GCC_WRAPPING] = "g++ -fwrapv" PEER_FLAGS,
    [CLANG] = "{clang}" PEER_FLAGS,
    [CLANG_WRAPPING] = "{clang} -fwrapv" PEER_FLAGS,
};

typedef struct {
  Words command; // empty once it is out of the race
  double seconds;
} Contestant;

static Contestant build_contestant(Bench *bench, const Case *test, int who) {
  const char *build = PEER_BUILDS[who], *run = "";
  if (who == OURS)
    build = bench->uses_lli ? "{sysyc} {flags} case.sy" : "{sysyc} {flags} --emit=exe case.sy";
  if (who == OURS && bench->uses_lli) run = "lli";
  Contestant contestant = {.seconds = INFINITY};
  build = arena_format(bench->arena, "%s -o program%d", build, who);
  if (bench_run(bench, bench_command(bench, test, build), nullptr))
    contestant.command =
        split_words(bench->arena, arena_format(bench->arena, "%s ./program%d", run, who));
  return contestant;
}

static void take_turn(Bench *bench, const Case *test, Contestant *contestant) {
  if (!contestant->command.count) return;
  bench_run(bench, contestant->command, test->input);
  if (bench->run.ending == END_EXITED &&
      check_output(bench->arena, test, &bench->run).verdict == VERDICT_PASSED)
    contestant->seconds = fmin(contestant->seconds, timed_seconds(&bench->run));
  else
    *contestant = (Contestant){.seconds = INFINITY};
}

static bool time_case(Bench *bench, const Case *test, Ratios *ratios) {
  lay_out_case(bench, test, true);
  Contestant contestants[CONTESTANT_COUNT];
  for (int who = 0; who < CONTESTANT_COUNT; who++)
    contestants[who] = build_contestant(bench, test, who);
  for (unsigned run = 0; run < bench->runs; run++)
    for (int who = 0; who < CONTESTANT_COUNT; who++) take_turn(bench, test, &contestants[who]);

  double ours = contestants[OURS].seconds;
  double gcc = fmin(contestants[GCC].seconds, contestants[GCC_WRAPPING].seconds);
  double clang = fmin(contestants[CLANG].seconds, contestants[CLANG_WRAPPING].seconds);
  printf("%-28s %10.1f %10.1f %10.1f", base_name(test->source), ours * 1e3, gcc * 1e3, clang * 1e3);
  if (isinf(ours) || isinf(fmin(gcc, clang))) {
    puts(isinf(ours) ? "  sysyc failed; sysy-grade says how" : "  no peer runs it");
    return !isinf(ours);
  }
  double ratio = fmax(fmin(gcc, clang), TIME_FLOOR) / fmax(ours, TIME_FLOOR);
  printf(" %9.2fx\n", ratio);
  VECTOR_PUSH(bench->arena, *ratios, fmin(ratio, RATIO_CAP));
  return true;
}

bool time_programs(Bench *bench) {
  bench_run(bench, bench_command(bench, bench->cases.items, "gcc -O2 -c {peers}/peer_runtime.c"),
            nullptr);
  printf("%-28s %10s %10s %10s %10s\n", "run time, ms", "sysyc", "gcc", "clang", "ratio");
  Ratios ratios = {};
  bool is_right = true;
  VECTOR_EACH (Case, test, bench->cases) is_right &= time_case(bench, test, &ratios);
  print_summary(
      arena_format(bench->arena, "run speed over the best peer (at most %gx each)", RATIO_CAP),
      ratios);
  return is_right;
}
