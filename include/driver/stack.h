// A deep stack for the compiler, whose walks over the tree and the IR recurse once for each level
// of nesting in the source.
#ifndef SYSYC_DRIVER_STACK_H
#define SYSYC_DRIVER_STACK_H

// Calls `task` on a stack that holds the deepest program that the front end accepts. Under a cap
// on address space the stack is smaller; overflowing it then ends the process with a message and
// status 1, as any other lack of memory does.
void call_on_deep_stack(void (*task)(void *argument), void *argument);

#endif
