// A pool of worker processes, each doing one job at a time.
#ifndef SYSYC_GRADE_POOL_H
#define SYSYC_GRADE_POOL_H

#include "grade/result.h"

// Its meaning is the caller's.
typedef struct {
  uint32_t sheet, position;
  double seconds;
} Job;

// Runs in a worker, which sees the context as it was when that worker was started. The arena is
// reset for each job.
typedef Result (*Work)(Arena *arena, void *context, Job job);

typedef struct Pool Pool;

// Results' details go into the arena.
Pool *make_pool(Arena *arena, unsigned size, Work work, void *context);

unsigned pool_busy_count(const Pool *pool);

// Fewer than `size` workers must be busy.
void pool_give(Pool *pool, Job job);

// Waits a moment for a job to finish, and returns whether one has. A job whose worker died is "not
// run". After an interruption, no job finishes.
bool pool_take(Pool *pool, Job *job, Result *result);

// Abandons the jobs under way, and returns when the workers have cleared up and ended.
void pool_stop(Pool *pool);

#endif
