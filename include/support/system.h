// All that differs between systems. Each function uses what Linux offers, and elsewhere does the
// nearest thing that POSIX can. -DPOSIX_ONLY builds those fallbacks on Linux too, for the tests.
#ifndef SYSYC_SUPPORT_SYSTEM_H
#define SYSYC_SUPPORT_SYSTEM_H

#include "support/arena.h"

#include <stdio.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

// ---- Memory.

// Advises the kernel about whole pages that are soon to be filled. Elsewhere, nothing happens.
void prefer_huge_pages(void *memory, size_t size);

// Zeros of which only the pages in use take memory, or null.
void *map_zeros(size_t size);
void unmap_zeros(void *memory, size_t size);

// Returns when the task has run on that stack, which is a whole number of pages. With glibc this
// switches contexts. Elsewhere it takes a thread, which adds a fifth to a small compile.
void call_on_stack(void *stack, size_t size, void (*task)(void *argument), void *argument);

// ---- Files. Each leaves the cause of a failure in errno.

// An empty file without a name, which children inherit; or -1. Elsewhere, it is not in memory.
int open_nameless_file();

// Gives each of two files the other's name, at once. Elsewhere, it fails.
bool swap_files(const char *one, const char *other);

// Makes sure that the disk has room for so many bytes of the file. Elsewhere, it cannot tell.
bool claim_space(int descriptor, size_t length);

// A stream whose bytes come from a function, or go to it. That returns how many it has moved, which
// is 0 at the end of the input. POSIX has no such thing, but each system has its own.
typedef struct {
  size_t (*move)(void *owner, char *bytes, size_t size);
  void *owner;
} StreamTap;

// `mode` is "r" or "w". The tap must outlive the stream.
FILE *open_tap(StreamTap *tap, const char *mode);

// ---- Processes.

// From now on, a descendant whose parent dies becomes a child of this process. So none gets out of
// reach by forking twice or by starting a session of its own. Elsewhere, such a one escapes.
void adopt_orphans();

// Asks for SIGTERM when the parent dies. Elsewhere, nothing is sent.
void end_with_parent();

// The resident memory of all descendants together, in bytes. Elsewhere, 0.
size_t memory_of_descendants();

// Kills them all, and returns when they are gone. Elsewhere, it only collects the dead.
void end_descendants();

// ---- This process.

// How many CPUs this process may keep busy, by its affinity and its container's quota; at least 1.
// Elsewhere, all that are online.
unsigned usable_cpus();

// The bytes that its container may use; SIZE_MAX if there is no such limit, and elsewhere.
size_t memory_quota();

// The absolute path of this program, which was started as `name`. Elsewhere, it is looked up on
// PATH.
const char *own_path(Arena *arena, const char *name);

#endif
