// Confining a command with bubblewrap: no network, no other processes, and few files in sight.
#ifndef SYSYC_GRADE_SANDBOX_H
#define SYSYC_GRADE_SANDBOX_H

#include "grade/supervise.h"

typedef struct Sandbox Sandbox;

// A confined command can read the system's folders and the `shown` paths, but not the `secret`
// ones, wherever they lie. `grader` is this program. Gives up if bubblewrap is missing or cannot
// start.
const Sandbox *make_sandbox(Arena *arena, const char *grader, Words shown, Words secret);

// Like supervise, which it is if the sandbox is null. The command can write to its own folder, and
// can also read the folder `readable`, unless that is null.
void supervise_in(const Sandbox *sandbox, const char *readable, Launch launch, Run *run);

// bubblewrap tells of a death by signal 11 as of the exit status 139. So the grader itself is the
// first process inside, starts the command and reports how it ended. If these arguments ask for
// that, this does so and does not return.
void serve_inside_sandbox(int count, char **arguments);

#endif
