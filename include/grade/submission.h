// Submissions: finding those of a class, and getting from each to a compiler that can be called.
#ifndef SYSYC_GRADE_SUBMISSION_H
#define SYSYC_GRADE_SUBMISSION_H

#include "grade/refusal.h"

typedef struct {
  const char *name;   // the student's; null for a compiler that is graded alone
  const char *path;   // the folder or archive that was handed in; null likewise
  const char *folder; // where its compiler is: a copy of what was handed in, or the current folder
  Acceptance acceptance;
} Submission;

typedef VECTOR(Submission) Submissions;

// The folders and archives in the class's folder, in order of their names.
Submissions find_submissions(Arena *arena, const Options *options);

// Copies or unpacks it into its folder, builds it and looks for its compiler. The result is a pass,
// or else what each of its cases gets.
Result build_submission(Arena *arena, const Course *course, const Submission *submission);

// The course's commands, with this submission's compiler.
Toolchain toolchain_of(Arena *arena, const Course *course, const Submission *submission);

#endif
