// Keeping the user told while something takes long.
#ifndef SYSYC_GRADE_HUNT_PROGRESS_H
#define SYSYC_GRADE_HUNT_PROGRESS_H

#include "grade/options.h"
#include "grade/pool.h"

// Prints above the line of progress, and removes that.
[[gnu::format(printf, 1, 2)]]
void tell(const char *format, ...);
[[gnu::format(printf, 1, 2)]]
void show_progress(const char *format, ...);

// Does the jobs at positions 0 to count - 1 on all cores, and returns their results. `what` names
// them in the line of progress. An interruption ends the process.
Result *work_through(Arena *arena, const Options *options, uint32_t count, Work work, void *context,
                     const char *what);

#endif
