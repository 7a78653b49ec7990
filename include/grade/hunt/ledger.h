// The ledger tells whether two failures are one bug.
//
// A wrong number says nothing of its cause, but a reduced program does. Where the wrong instruction
// can be made out in both, that decides. Otherwise two failures count as one bug if the traits that
// they share explain failure about as well as the traits of either, judging by all the programs
// that were tried.
#ifndef SYSYC_GRADE_HUNT_LEDGER_H
#define SYSYC_GRADE_HUNT_LEDGER_H

#include "grade/hunt/rig.h"

typedef struct {
  uint32_t number;
  Failure failure;  // as reduced
  const char *clue; // see listing.h; or null
  Traits traits;    // that all its reduced forms have
  uint32_t reduced; // how many failures have reduced to it
  Words others;     // the names of the further failures that are put down to it
} Bug;

typedef struct {
  Traits traits;
  Verdict verdict;
} Observation;

// Start one as `Ledger ledger = {.arena = arena}`.
typedef struct {
  Arena *arena;
  VECTOR(Observation) observations;
  VECTOR(Bug *) bugs;
} Ledger;

// For each program that was tried as it came, whether or not it passed.
void observe(Ledger *ledger, const Traits *traits, Verdict verdict);

// The verdict is the same, and so is the message but for its names and numbers.
bool fail_alike(const Failure *one, const Failure *other);

// Whether a known bug would all but surely make a program with these traits fail.
bool is_doomed(const Ledger *ledger, const Traits *traits);

// A known bug that makes it needless to reduce this failure, or null.
Bug *likely_cause(const Ledger *ledger, const Failure *failure);

// Finds the bug, or adds one. The reduced failure must outlive the ledger.
Bug *enter_bug(Ledger *ledger, const Failure *reduced, const Failure *original, const char *clue);

typedef struct {
  Trait trait;
  uint32_t failed, tried; // of the programs that have it; 0 if no trait stands out
} Suspect;

// The trait of the bug's that goes with failure most clearly.
Suspect prime_suspect(const Ledger *ledger, const Bug *bug);

#endif
