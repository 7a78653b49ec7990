// Compile time: the whole process, from source file to output file. A peer sits out a program that
// it refuses; tcc takes only those that are also C.
#include "bench.h"

#include "grade/files.h"

#include <math.h>
#include <stdio.h>

#define CLANG                                                                                      \
  "{clang} -xc++ -w -Wno-narrowing -fbracket-depth=100000 -S -emit-llvm case.c -o peer.ll"

typedef struct {
  const char *name, *level, *template;
  bool is_ours; // a peer is compared with the latest of ours before it
} Compiler;

static const Compiler COMPILERS[] = {
    {"sysyc -O0", "-O0", "{sysyc} -w -O0 case.sy -o case.ll", true},
    {"clang -O0", "-O0", CLANG " -O0", false},
    {"tcc", "-O0", "tcc -w -c case.c -o peer.o", false},
    {"sysyc -O2", "-O2", "{sysyc} -w -O2 case.sy -o case.ll", true},
    {"clang -O2", "-O2", CLANG " -O2", false},
};

// Flags that are just a level choose that level alone: clang -O2 takes minutes on a large source.
static bool takes_part(const Bench *bench, const Compiler *compiler) {
  bool is_level = !strcmp(bench->flags, "-O0") || !strcmp(bench->flags, "-O2");
  return !is_level || !strcmp(bench->flags, compiler->level);
}

// Infinite if the command fails.
static double best_seconds(Bench *bench, Words command) {
  double best = INFINITY;
  for (unsigned run = 0; run < bench->runs; run++) {
    if (!bench_run(bench, command, nullptr)) return INFINITY;
    best = fmin(best, bench->run.seconds);
  }
  return best;
}

static bool time_case(Bench *bench, const Case *test, Ratios *ratios) {
  lay_out_case(bench, test, false);
  printf("%-28s", base_name(test->source));
  double ours = 0;
  for (size_t i = 0; i < ARRAY_LENGTH(COMPILERS); i++) {
    if (!takes_part(bench, &COMPILERS[i])) continue;
    double seconds = best_seconds(bench, bench_command(bench, test, COMPILERS[i].template));
    if (isinf(seconds))
      printf(" %10s", "-");
    else
      printf(" %10.2f", seconds * 1e3);
    if (COMPILERS[i].is_ours) ours = seconds;
    if (isinf(ours)) break;
    if (!isinf(seconds)) VECTOR_PUSH(bench->arena, ratios[i], seconds / ours);
  }
  puts(isinf(ours) ? "  sysyc failed" : "");
  return !isinf(ours);
}

bool time_compilers(Bench *bench) {
  Ratios ratios[ARRAY_LENGTH(COMPILERS)] = {};
  printf("%-28s", "compile time, ms");
  for (size_t i = 0; i < ARRAY_LENGTH(COMPILERS); i++)
    if (takes_part(bench, &COMPILERS[i])) printf(" %10s", COMPILERS[i].name);
  putchar('\n');
  bool is_right = true;
  VECTOR_EACH (Case, test, bench->cases) is_right &= time_case(bench, test, ratios);
  for (size_t i = 0; i < ARRAY_LENGTH(COMPILERS); i++)
    if (!COMPILERS[i].is_ours)
      print_summary(arena_format(bench->arena, "compile speed over %s", COMPILERS[i].name),
                    ratios[i]);
  return is_right;
}
