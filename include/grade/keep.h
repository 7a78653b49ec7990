// --keep: a folder for each failure, with all that is needed to work on it.
#ifndef SYSYC_GRADE_KEEP_H
#define SYSYC_GRADE_KEEP_H

#include "grade/submission.h"

// Replaces the case's folder if the trial has failed, and returns it. Otherwise removes it.
const char *update_kept_files(const Trial *trial, const Submission *submission);

// Writes what the trial's compiler wrote into the folder, with the suffix of its kind.
void keep_output(const Trial *trial, const char *folder, const char *stem);

// The case's folder from this run or an earlier one; null if it has none.
const char *kept_folder(Arena *arena, const Options *options, const char *student,
                        const Case *test);

#endif
