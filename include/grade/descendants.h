// The processes that this one has started, directly or not.
#ifndef SYSYC_GRADE_DESCENDANTS_H
#define SYSYC_GRADE_DESCENDANTS_H

#include <stddef.h>

// From now on, a descendant whose parent dies becomes a child of this process. So none gets out of
// reach by forking twice or by starting a session of its own.
void adopt_orphans(void);

// Their resident memory together, in bytes.
size_t memory_of_descendants(void);

// Kills them all, and returns when they are gone.
void end_descendants(void);

#endif
