// The command line of sysy-grade.
#ifndef SYSYC_GRADE_OPTIONS_H
#define SYSYC_GRADE_OPTIONS_H

#include "grade/cases.h"
#include "grade/supervise.h"
#include "grade/toolchain.h"

typedef enum { MODE_GRADE, MODE_TIMING, MODE_WRITE_EXPECTED } Mode;

typedef struct {
  Mode mode;
  Words paths;
  CaseSearch search;
  Toolchain tested;
  Toolchain reference; // in timing mode
  Words dialect;       // flags for sysyc in each of its roles
  Limits limits;
  unsigned jobs;
  bool overwrites, is_verbose;
  const char *junit_path, *gradescope_path; // or NULL
  double points;                            // for all cases together; 0 means one for each
} Options;

// Ends the process after --help or --version, and on a wrong call.
Options parse_options(Arena *arena, int count, char **arguments);

// The program named by the variable SYSYC, or else the sysyc beside this program, or on PATH.
const char *default_sysyc(Arena *arena);

// The value of the option `name`, which must be a number above zero.
double positive_number(const char *name, const char *text);

#endif
