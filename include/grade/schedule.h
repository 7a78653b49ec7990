// Filling in sheets: building each submission, and grading its cases in parallel.
//
//   Schedule *schedule = start_schedule(arena, course, sheets, null);
//   while (advance_schedule(schedule)) show(sheets);
#ifndef SYSYC_GRADE_SCHEDULE_H
#define SYSYC_GRADE_SCHEDULE_H

#include "grade/journal.h"

typedef struct Schedule Schedule;

// With a journal, the sheets are a class's: results are recorded, and a submission that keeps
// timing out is cut short.
Schedule *start_schedule(Arena *arena, const Course *course, Sheets sheets, const Journal *journal);

// Goes on for a moment. Returns false once the sheets are full, the time is up or the process is
// interrupted; no worker is left then.
bool advance_schedule(Schedule *schedule);

// Keeps files current without spending more than a twentieth of the time on them.
typedef struct {
  bool is_stale; // set by the caller
  double next;   // when they may be written again
} Pace;

// Calls `write` if the files are stale and it is time.
void write_at_pace(Pace *pace, void (*write)(void *context), void *context);

#endif
