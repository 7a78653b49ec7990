// The rig tries specimens on the compiler under test, on all cores.
//
// The user's time limit is for the longest of tests. Here a specimen gets a few times as long as it
// should need, since many never end once they are compiled wrongly.
#ifndef SYSYC_GRADE_HUNT_RIG_H
#define SYSYC_GRADE_HUNT_RIG_H

#include "grade/sample/sample.h"
#include "grade/submission.h"

typedef struct Rig Rig;

Rig *open_rig(Arena *arena, const Course *course, const Submission *submission);

typedef struct {
  bool is_patient;     // leaves so much time that a busy machine cannot explain a time-out
  double seconds_seen; // that a program like this one has needed; or 0
} Temper;

typedef struct {
  Specimen specimen;
  Result result;
} Failure;

// `model` is one of the course's cases, and lends its flags and whether the exit status counts.
// Returns false if the process is interrupted or the run's time is up.
bool try_specimens(Rig *rig, const Case *model, const Specimen *specimens, uint32_t count,
                   Temper temper, Result *results);

// Writes the specimen as the case STEM.sy in the folder. An empty input gets no file.
Case write_specimen(Arena *arena, const Specimen *specimen, const char *folder, const char *stem,
                    const char *flags);

// A finished trial in this process, for its files. trial_close must follow.
Trial try_in_the_open(Rig *rig, const Case *model, const Failure *failure, const char *stem);

uint64_t trial_count(const Rig *rig);

// Ends the workers. A further try starts them again.
void rest_rig(Rig *rig);

#endif
