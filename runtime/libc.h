// What the runtime uses of the C library.
//
// Built natively, it gets the system's headers. The LLVM text is made without any, from the
// declarations here, which hold for glibc, musl and macOS alike. They name no stream, because
// `stdin` and its kin are different symbols on each.
#ifndef SYSYC_RUNTIME_LIBC_H
#define SYSYC_RUNTIME_LIBC_H

#include "runtime.h"

#include <stdarg.h>

#if __STDC_HOSTED__

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifndef __wasi__ // which gets the plain library and the timers alone
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#endif

#ifdef __linux__
#define IS_LINUX true
#else
#define IS_LINUX false
#define MADV_HUGEPAGE 0
#endif

typedef struct {
  va_list list;
} Arguments;
#define LIST_OF(arguments) ((arguments).list)

#else

extern const bool sysy_is_linux; // from the writer; otherwise the system is macOS
#define IS_LINUX sysy_is_linux

// A va_list is either one pointer, passed by value, or a structure of at most four words, passed by
// its address. Which it is shows in whether va_start has set a second word.
typedef union {
  void *words[4];
  va_list list;
} Arguments;
#define LIST_OF(arguments) ((arguments).words[1] ? (va_list)(arguments).words : (arguments).list)

// ---- ISO C. Text made at -O0 uses no more, but for dprintf and vdprintf to reach standard error.

typedef void FILE;
struct timespec {
  long tv_sec, tv_nsec;
};
enum { EOF = -1, TIME_UTC = 1 };

int scanf(const char *format, ...);
int getchar(void);
int printf(const char *format, ...);
int vprintf(const char *format, va_list arguments);
int putchar(int code);
void perror(const char *text);
int snprintf(char *text, size_t size, const char *format, ...);
int vsnprintf(char *text, size_t size, const char *format, va_list arguments);
FILE *fopen(const char *path, const char *mode);
int fscanf(FILE *file, const char *format, ...);
long ftell(FILE *file);
int fflush(FILE *file);
int fclose(FILE *file);
void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void *realloc(void *memory, size_t size);
void free(void *memory);
void *memset(void *to, int byte, size_t size);
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
char *strchr(const char *text, int byte);
char *strrchr(const char *text, int byte);
size_t strlen(const char *text);
long strtol(const char *text, char **end, int base);
char *getenv(const char *name);
int timespec_get(struct timespec *time, int base);
_Noreturn void _Exit(int status);

// ---- POSIX. Each opaque type is at least as large as any system's.

typedef void *pthread_t;
typedef struct {
  int64_t room[16];
} pthread_attr_t, pthread_mutex_t, pthread_cond_t;

struct sigaction {
  void (*sa_handler)(int);
  int64_t room[31];
};

enum { SIGILL = 4, SIGTRAP = 5, SIGFPE = 8, SIGSEGV = 11 };
#define SIGBUS (IS_LINUX ? 7 : 10)
#define SIG_DFL NULL
enum { STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO };
enum { SEEK_CUR = 1 };
enum { PROT_NONE, PROT_READ, PROT_WRITE, MAP_PRIVATE = 2, MADV_HUGEPAGE = 14 };
#define MAP_FAILED ((void *)-1)
#define MAP_ANONYMOUS (IS_LINUX ? 0x20 : 0x1000)
#define MAP_NORESERVE (IS_LINUX ? 0x4000 : 0x40)
#define _SC_NPROCESSORS_ONLN (IS_LINUX ? 84 : 58)

int dprintf(int descriptor, const char *format, ...);
int vdprintf(int descriptor, const char *format, va_list arguments);
FILE *fmemopen(void *bytes, size_t size, const char *mode);
ptrdiff_t read(int descriptor, void *bytes, size_t size);
ptrdiff_t write(int descriptor, const void *bytes, size_t size);
long lseek(int descriptor, long offset, int whence);
int isatty(int descriptor);
long sysconf(int name);
void *mmap(void *at, size_t size, int protection, int flags, int descriptor, long offset);
int munmap(void *memory, size_t size);
int mprotect(void *memory, size_t size, int protection);
int madvise(void *memory, size_t size, int advice);
int sigaction(int signal_number, const struct sigaction *action, struct sigaction *old_action);
void *signal(int signal_number, void (*handler)(int));
int raise(int signal_number);
unsigned sleep(unsigned seconds);
int sched_yield(void);
int pthread_attr_init(pthread_attr_t *attributes);
int pthread_attr_setstacksize(pthread_attr_t *attributes, size_t size);
int pthread_attr_destroy(pthread_attr_t *attributes);
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument);
int pthread_join(pthread_t thread, void **result);
int pthread_mutex_init(pthread_mutex_t *mutex, const void *attributes);
int pthread_mutex_lock(pthread_mutex_t *mutex);
int pthread_mutex_unlock(pthread_mutex_t *mutex);
int pthread_cond_init(pthread_cond_t *condition, const void *attributes);
int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex);
int pthread_cond_broadcast(pthread_cond_t *condition);

#endif

// lli generates code anew on each run, and does so in half the time for a function that it need not
// optimise. So only those are optimised that are marked as HOT.
#define HOT __attribute__((hot))
// Keeps one copy, and keeps a rare path out of the common one.
#define OUT_OF_LINE __attribute__((noinline))

#endif
