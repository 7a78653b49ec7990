// Finding test cases in the layouts that courses use:
//
//   NAME.sy, .c or .sysu.c   NAME.in            NAME.out, which ends with the exit status
//   testfileN.txt            inputN.txt         outputN.txt
//   testcaseN/testfile.txt   testcaseN/in.txt   testcaseN/ans.txt
#ifndef SYSYC_GRADE_CASES_H
#define SYSYC_GRADE_CASES_H

#include "grade/command.h"

#include <regex.h>

// In a source, it marks a line where an error is expected.
#define ERROR_MARK "// ERROR"

// These tell a folder that --keep made, which holds a copy of a case and is not searched.
#define ORIGIN_FILE "origin.txt"
#define REPEAT_SCRIPT "repeat.sh"

typedef struct {
  const char *source;
  size_t size;          // of the source
  const char *root;     // the folder that the user named, or that holds the file which was named
  const char *input;    // null if there is none
  const char *expected; // where the expected output belongs; it may not exist
  bool has_exit_status; // as the last line of the expected output
  bool has_stage_file;  // with --stage, the expected file is that stage's
  const char *errors;   // where NAME.errors belongs, the error.txt that a BUAA course expects
  bool has_errors;      // that file exists
  bool must_be_refused;
  const char *flags; // the text of the file FLAGS beside it, for sysyc; or ""
  uint32_t group;    // this and the next are set by assign_groups
  bool is_hidden;
} Case;

typedef VECTOR(Case) Cases;

typedef struct {
  const regex_t *filter; // on the source's path; or null
  bool refuses_all;
  // A .c file with nothing expected of it is normally a course's library and no case.
  bool takes_bare_c_files;
} CaseSearch;

// Each path is a source file, or a folder that is searched recursively. Numbers in names sort by
// value, and files whose names start with a dot are passed over.
Cases find_cases(Arena *arena, Words paths, CaseSearch search);

// The case STEM.sy in the folder, whose files need not exist yet.
Case case_named(Arena *arena, const char *folder, const char *stem, const char *flags);

// A case for a program that the grader made up, with its files in a new scratch folder. `expected`
// ends with the exit status, and `flags` are as from a file FLAGS.
Case make_up_case(Arena *arena, const char *flags, const char *source, const char *input,
                  const char *expected);

// Whether the case has a folder to itself, as in the third layout.
bool has_own_folder(const Case *test);

// Its file's name without the suffix, or else the name of its own folder.
const char *short_name(Arena *arena, const Case *test);

#endif
