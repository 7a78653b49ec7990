// What only Linux offers. Elsewhere each function does the nearest thing that POSIX can.
#ifndef SYSYC_GRADE_SYSTEM_H
#define SYSYC_GRADE_SYSTEM_H

#include "support/arena.h"

// From now on, a descendant whose parent dies becomes a child of this process. So none gets out of
// reach by forking twice or by starting a session of its own. Elsewhere, such a one escapes.
void adopt_orphans(void);

// Asks for SIGTERM when the parent dies. Elsewhere, nothing is sent.
void end_with_parent(void);

// The resident memory of all descendants together, in bytes. Elsewhere, 0.
size_t memory_of_descendants(void);

// Kills them all, and returns when they are gone. Elsewhere, it only collects the dead.
void end_descendants(void);

// How many CPUs this process may keep busy, by its affinity and its container's quota; at least 1.
// Elsewhere, all that are online.
unsigned usable_cpus(void);

// The bytes that its container may use; SIZE_MAX if there is no such limit, and elsewhere.
size_t memory_quota(void);

// The absolute path of this program, which was started as `name`. Elsewhere, it is looked up on
// PATH.
const char *own_path(Arena *arena, const char *name);

#endif
