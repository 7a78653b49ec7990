// Finding test cases in the layouts that courses use:
//
//   NAME.sy or NAME.c        NAME.in            NAME.out, which ends with the exit status
//   testfileN.txt            inputN.txt         outputN.txt
//   testcaseN/testfile.txt   testcaseN/in.txt   testcaseN/ans.txt
#ifndef SYSYC_GRADE_CASES_H
#define SYSYC_GRADE_CASES_H

#include "grade/command.h"

#include <regex.h>
#include <stdbool.h>

typedef struct {
  const char *source;
  const char *input;    // NULL if there is none
  const char *expected; // where the expected output belongs; it may not exist
  bool has_exit_status; // as the last line of the expected output
  const char *errors;   // NAME.errors, the error.txt that a BUAA course expects; or NULL
  bool is_for_refusal;  // by its folder's name, its .errors file or the caller's word
  const char *flags;    // the text of the file FLAGS beside it, for sysyc; or ""
} Case;

typedef VECTOR(Case) Cases;

typedef struct {
  const regex_t *filter; // on the source's path; or NULL
  bool refuses_all;
  // A .c file with nothing expected of it is normally a course's library and no case.
  bool takes_bare_c_files;
} CaseSearch;

// Each path is a source file, or a folder that is searched recursively. Numbers in names sort by
// value, and hidden files are passed over.
Cases find_cases(Arena *arena, Words paths, CaseSearch search);

#endif
