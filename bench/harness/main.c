// sysy-bench, behind `make bench`: sysyc's compile time beside clang's and tcc's, and the run time
// of its programs beside gcc's and clang's. It is run from the root of the checkout.
#include "bench.h"

#include "grade/files.h"
#include "grade/options.h"
#include "grade/signals.h"
#include "support/process.h"
#include "support/system.h"

#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_RUNS = 3, NEWEST_CLANG = 30, OLDEST_CLANG = 14 };

static const char USAGE[] =
    "usage: sysy-bench [OPTION]... FOLDER...\n"
    "  --compile-only, --run-only   print just one of the two tables\n"
    "  --flags=WORDS                sysyc's flags for the run time (-O3 -march=native);\n"
    "                               -O0 or -O2 alone also picks the level for compile time\n"
    "  --lli                        run sysyc's output under lli, and not as an executable\n"
    "  --runs=N                     the best of N runs counts (3)\n";

static const char *newest_clang(Arena *arena) {
  for (int version = NEWEST_CLANG; version >= OLDEST_CLANG; version--) {
    const char *name = arena_format(arena, "clang-%d", version);
    if (find_program(arena, name)) return name;
  }
  return "clang";
}

static const char *resolved(Arena *arena, const char *path) {
  const char *full = real_path(arena, path);
  if (!full) cannot_grade("cannot find '%s': %s", path, strerror(errno));
  return full;
}

// Returns the letter of --compile-only or --run-only, or 0.
static int read_options(Bench *bench, int count, char **arguments) {
  static const struct option TABLE[] = {
      {"compile-only", no_argument, nullptr, 'c'}, {"run-only", no_argument, nullptr, 'r'},
      {"flags", required_argument, nullptr, 'f'},  {"lli", no_argument, nullptr, 'l'},
      {"runs", required_argument, nullptr, 'n'},   {}};
  int only = 0;
  for (int letter; (letter = getopt_long(count, arguments, "", TABLE, nullptr)) != -1;) {
    switch (letter) {
    case 'c':
    case 'r': only = letter; break;
    case 'f': bench->flags = optarg; break;
    case 'l': bench->uses_lli = true; break;
    case 'n': bench->runs = (unsigned)ceil(positive_number("runs", optarg)); break;
    default: fputs(USAGE, stderr); exit(EXIT_CANNOT_GRADE);
    }
  }
  return only;
}

int main(int count, char **arguments) {
  Arena arena = {};
  Bench bench = {.arena = &arena, .flags = "-O3 -march=native", .runs = DEFAULT_RUNS};
  int only = read_options(&bench, count, arguments);
  Words paths = {};
  for (int i = optind; i < count; i++) add_word(&arena, &paths, arguments[i]);
  bench.cases = find_cases(&arena, paths, (CaseSearch){});
  if (bench.cases.count == 0) cannot_grade("found no case\n%s", USAGE);

  bench.sysyc = resolved(&arena, default_sysyc(&arena, own_path(&arena, arguments[0])));
  bench.peer_folder = resolved(&arena, "bench");
  bench.clang = newest_clang(&arena);
  watch_signals();
  bench.folder = make_scratch_folder(&arena);
  setvbuf(stdout, nullptr, _IOLBF, 0);
  printf("best of %u runs; clang is %s; sysyc's programs are built with %s\n", bench.runs,
         bench.clang, bench.flags);
  bool is_right = only == 'r' || time_compilers(&bench);
  is_right &= only == 'c' || time_programs(&bench);

  run_free(&bench.run);
  arena_free(&arena);
  return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
