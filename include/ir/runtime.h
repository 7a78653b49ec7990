// Entry points of the runtime that passes may call. Declare one with ir_external; the writer embeds
// whatever is called.
#ifndef SYSYC_IR_RUNTIME_H
#define SYSYC_IR_RUNTIME_H

// void (i8* body, i32 first, i32 limit, i32 grain)
//
// Calls `void body(i32 from, i32 to)` on disjoint chunks that cover [first, limit), on a pool of
// threads that includes the caller, and returns when all are done. `body` is an OP_FUNCTION, the
// grain is positive, and each `from - first` is a multiple of it. A body must not call this again.
#define RUNTIME_PARALLEL_FOR "__sysy_parallel_for"

// void (i8* start, i64 bytes)
//
// Asks the kernel to back the range with huge pages. It need not be aligned.
#define RUNTIME_HUGE_PAGES "__sysy_huge_pages"

// i8* (i64 bytes)
//
// Zeros, aligned to a page, of which only the pages in use take memory. Gives null where a limit on
// address space leaves no room, and the caller must then do without.
#define RUNTIME_SPARE_MEMORY "__sysy_spare_memory"

// i32 ()
//
// Not 0 if nobody can tell in which order the program reads and prints: its input is a file, and
// its output no terminal.
#define RUNTIME_IS_UNWATCHED "__sysy_is_unwatched"

#endif
