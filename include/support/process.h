// Finding and starting other programs, never through a shell, and moving whole texts through
// file descriptors.
#ifndef SYSYC_SUPPORT_PROCESS_H
#define SYSYC_SUPPORT_PROCESS_H

#include "support/arena.h"
#include "support/buffer.h"

#include <signal.h>
#include <sys/types.h>

// The path of the executable that the name stands for on PATH, or null.
const char *find_program(Arena *arena, const char *name);

// Appends what is left to read, and stops early once the buffer holds more than `limit` bytes.
// Like the next two, it leaves the cause of a failure in errno.
bool read_all(int descriptor, Buffer *into, size_t limit);
bool write_all(int descriptor, const char *bytes, size_t length);

// A nameless file that holds the bytes and is positioned at its start, or -1. Children inherit
// it and can open it as /dev/fd/N; nothing is left behind however the process ends.
int open_memory_file(const char *bytes, size_t length);

typedef struct {
  int input, output, errors;
} Streams;

// `arguments` is as for run_filter. Returns the child, or -1 with errno set.
pid_t start_program(const char *const *arguments, Streams streams);

// Runs a program to its end, with `input` as its standard input, and appends its standard output
// to `output`. `arguments` starts with the program's path and ends in null. Returns its exit
// status, 128 plus the signal that killed it, or -1 with errno set if it could not be run.
int run_filter(const char *const *arguments, const Buffer *input, Buffer *output);

// The same, but kills the program after so many seconds. What it had written is kept.
enum { STATUS_OUT_OF_TIME = 256 };
int run_filter_within(double seconds, const char *const *arguments, const Buffer *input,
                      Buffer *output);

// Between these no signal ends the process, so a temporary file needs no handler to remove it.
sigset_t hold_signals();
void release_signals(const sigset_t *before);

#endif
