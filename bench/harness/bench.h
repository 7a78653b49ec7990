// What the two halves of the benchmark share. Each half prints a table with a row for each case,
// and returns false if sysyc failed on one.
#ifndef SYSYC_BENCH_BENCH_H
#define SYSYC_BENCH_BENCH_H

#include "grade/cases.h"
#include "grade/supervise.h"

typedef struct {
  Arena *arena;
  Cases cases;
  const char *sysyc, *clang;
  const char *peer_folder; // holds peer.h and peer_runtime.c
  const char *flags;       // for sysyc, when the programs are timed
  bool uses_lli;           // and not an executable
  unsigned runs;           // the best of so many counts
  const char *folder;      // where every command runs
  Run run;                 // of the latest command
} Bench;

bool time_compilers(Bench *bench);
bool time_programs(Bench *bench);

// Puts the case into the folder as case.sy, and as case.c, which C and C++ compilers take. With
// `hides_names`, case.c is C++ in which only main is external.
void lay_out_case(Bench *bench, const Case *test, bool hides_names);

// A command from a template in which {sysyc} includes the case's flags. {clang}, {peers} and
// {flags} are the fields above.
Words bench_command(Bench *bench, const Case *test, const char *template);

// Returns whether the command exited with status 0. After Ctrl-C it does not return.
bool bench_run(Bench *bench, Words command, const char *input);

typedef VECTOR(double) Ratios;

// Prints their geometric mean, median and lowest, if there are any.
void print_summary(const char *title, Ratios ratios);

#endif
