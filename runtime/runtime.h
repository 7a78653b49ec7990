// The runtime: what a compiled program calls besides its own functions.
//
// This C is used in three ways. scripts/compile-runtime.sh turns it into the LLVM text under
// generated/, of which each output gets the pieces that it needs; run `make runtime` after any
// change here. --emit=c quotes plain.c and timers.c. And it builds natively, for sysyc and its
// tests.
//
// The one text serves every system, so the code may use only what libc.h declares. In that text
// `sysy_get_int` is `__sysy_get_int`, or the name by which the dialect links it.
#ifndef SYSYC_RUNTIME_RUNTIME_H
#define SYSYC_RUNTIME_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// ---- What the writer defines for each program.

extern const size_t sysy_frame_bytes;       // the most that its calls need, without recursion
extern const size_t sysy_spare_stack_bytes; // what it would like on top of that

// The library's functions that it calls, as they were linked, and then NULL. Those that are still
// our own have SYSY_SIGNATURE in the eight bytes before their code.
enum { SYSY_MOST_LINKED = 20, SYSY_FUNCTION_ALIGNMENT = 16 };
#define SYSY_SIGNATURE 0x2e63797379737f00
extern const char *volatile sysy_linked_functions[SYSY_MOST_LINKED];

// Runs at exit. It calls the `sysy_finish_...` of each file that the program uses.
void sysy_finish(void);

// ---- plain.c: the library of -O0, on ISO C's streams.

// What scanf last returned: 1, or else 0 if the input held no number and EOF if it had ended.
extern int sysy_scan_result;

// Reads one number. The result stays as it is if there is none.
void sysy_scan(const char *format, void *result);

int sysy_get_int(void);
int sysy_get_int_line(void); // discards the rest of the line
int sysy_get_char(void);
float sysy_get_float(void);
int sysy_get_int_array(int *array);
int sysy_get_float_array(float *array);

// These take a whole line, which ends in LF, CR or CRLF. A blank line is 0. The fast library shares
// the first two, whose `next` gives a line's next byte, or else LF or EOF.
int sysy_parse_line(int (*next)(void));
void sysy_keep_line(int (*next)(void), unsigned char *buffer, int size);
int sysy_next_in_line(void);
int sysy_get_line_as_int(void);
void sysy_get_string(void *buffer, int size);
unsigned char sysy_get_byte(void);

// A float prints as %a, and a decimal as %f.
void sysy_put_int(int number);
void sysy_put_char(int code);
void sysy_put_float(float number);
void sysy_put_decimal(float number);
void sysy_put_int_array(int count, const int *array);
void sysy_put_float_array(int count, const float *array);
void sysy_put_decimal_array(int count, const float *array);
void sysy_put_byte(unsigned char byte);
void sysy_put_string(const void *text);
void sysy_put_format(const char *format, ...);

// The number for printf, which would show a NaN's sign.
double sysy_printable(float number);

// ---- fast_input.c, fast_output.c: the same from -O1, with buffers of their own.

int sysy_fast_get_int(void);
int sysy_fast_get_int_line(void);
int sysy_fast_get_char(void);
float sysy_fast_get_float(void);
int sysy_fast_get_int_array(int *array);
int sysy_fast_get_float_array(float *array);
int sysy_fast_get_line_as_int(void);
void sysy_fast_get_string(void *buffer, int size);
unsigned char sysy_fast_get_byte(void);

void sysy_fast_put_int(int number);
void sysy_fast_put_char(int code);
void sysy_fast_put_float(float number);
void sysy_fast_put_decimal(float number);
void sysy_fast_put_int_array(int count, const int *array);
void sysy_fast_put_float_array(int count, const float *array);
void sysy_fast_put_decimal_array(int count, const float *array);
void sysy_fast_put_byte(unsigned char byte);
void sysy_fast_put_string(const void *text);
void sysy_fast_put_format(const char *format, ...);

// Whether a course's library has replaced one of the functions. It would not see our buffers, so
// then all go through libc's.
bool sysy_shares_streams(void);

// Writes out what has been printed. More may follow.
void sysy_finish_output(void);

// ---- timers.c

void sysy_start_time(int line);
void sysy_stop_time(int line);
void sysy_finish_timers(void);
long long sysy_microseconds(void);

// PKU's library links the timers under their names in the source, and passes no line.
void sysy_start_time_without_line(void);
void sysy_stop_time_without_line(void);

// ---- stack.c

extern char *sysy_stack_bottom; // NULL on the ordinary stack

// Under a limit on address space, the spare part of the stack is as large as there is room for.
int sysy_call_on_big_stack(int (*body)(void));

// ---- memory.c

// Zeros for a global that is too far away to be part of the module. It does not fail.
void *sysy_far_memory(uint64_t bytes);
_Noreturn void sysy_stop_for_memory(void);

// With -g these stand between the program and libc, so that a debugger steps over them.
void sysy_clear(void *to, uint64_t bytes);
void sysy_copy(void *to, const void *from, uint64_t bytes);

// The count of an array that is too big for a fixed frame.
extern int sysy_one;

// include/ir/runtime.h has the contracts of these and of sysy_parallel_for.
void sysy_huge_pages(void *start, uint64_t bytes);
void *sysy_spare_memory(uint64_t bytes);

// Whoever takes memory that the program can do without holds a margin meanwhile, so that room
// remains for libc and the ordinary stack. NULL if even that is too much.
void *sysy_hold_margin(void);
void sysy_release_margin(void *margin);

// ---- threads.c

void sysy_parallel_for(void *body, int first, int limit, int grain);
int sysy_is_unwatched(void);
void sysy_finish_workers(void);

// ---- checks.c: what --sanitize needs. src/irgen/checks explains the tables.

// EX_SOFTWARE of sysexits.h. Standard error then holds a line with ": runtime error: ".
enum { SYSY_FAULT_STATUS = 70 };

_Noreturn void sysy_fault(const char *texts, const int *sites, int depth, int message, ...);
// Whether one more chain of calls, and a report, might not fit.
bool sysy_is_stack_full(void);
int sysy_last_scan(void);

// ---- crashes.c

// From now on, a crash first writes out what has been printed.
void sysy_watch_for_crashes(void);

// ---- system.c: what only Linux offers, each with its fallback.

// Advises on whole huge pages. Elsewhere it does nothing.
enum { SYSY_HUGE_PAGE = 2 << 20 };
void sysy_advise_huge_pages(uintptr_t from, uintptr_t to);

// `root` stands before /proc and /sys, and is empty but in tests.
//
// How many processors the process may keep busy, by its affinity and its container's quota; at
// least 1. Elsewhere, all that are online.
int sysy_usable_processors(const char *root);

// The least that `quota_of` finds in the folders of the process's cgroups and of those above them.
// Both give no number above 0 where there is no limit.
double sysy_least_quota(const char *root, double (*quota_of)(const char *folder));

// The first or the second number in a file, or 0.
double sysy_number_in_file(const char *folder, const char *name, int position);

#endif
