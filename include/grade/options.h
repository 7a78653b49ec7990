// The command line of sysy-grade.
#ifndef SYSYC_GRADE_OPTIONS_H
#define SYSYC_GRADE_OPTIONS_H

#include "grade/cases.h"
#include "grade/sample/traits.h"
#include "grade/supervise.h"
#include "grade/toolchain.h"

typedef enum {
  MODE_GRADE,
  MODE_TIMING,
  MODE_WRITE_EXPECTED,
  MODE_FUZZ,
  MODE_GENERATE,
  MODE_COVERAGE
} Mode;

// A text or a pattern that was not given is null, and such a number is 0.
typedef struct {
  Mode mode;
  const char *grader; // this program
  Words paths;
  CaseSearch search;

  ToolchainChoice choice;
  Words flags;   // for the compiler under test
  Words dialect; // flags for sysyc in each of its roles
  const char *build, *reference, *baseline;
  int llvm_version;
  const regex_t *error_line;

  Limits limits;
  double build_seconds, total_seconds;
  unsigned jobs;

  const char *class_folder, *results_folder;
  bool is_confined;
  Words allowed; // in sight of a confined command

  const char *keep_folder, *junit_path, *gradescope_path, *timings_path;
  double points; // for all cases together
  bool checks_set_up, overwrites, reruns_failed, is_verbose;
  bool reduces; // with MODE_GRADE, or always with MODE_FUZZ

  double fuzz_seconds;
  uint32_t generated_count, seed;
  Parts without;

  // The options that can change a verdict, as the user gave them.
  Words decisive;
} Options;

// Ends the process after --help or --version, and on a wrong call.
Options parse_grader_options(Arena *arena, int count, char **arguments);
void options_free(Options *options);

// The program named by the variable SYSYC, or else the sysyc beside `grader`, or on PATH.
const char *default_sysyc(Arena *arena, const char *grader);

// The value of the option `name`, which must be a number above zero.
double positive_number(const char *name, const char *text);

#endif
