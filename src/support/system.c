// Linux's own calls come first, and then their fallbacks. The rest is read from /proc and from the
// files of cgroups; where those are missing, the same code gives the fallback. What a compiled
// program needs as well is in runtime/system.c.
#include "support/system.h"

#include "../../runtime/runtime.h"
#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PROC_PATH_SIZE = 64 };

#if defined __linux__ && !defined POSIX_ONLY

#include <sys/prctl.h>
#include <sys/syscall.h>

int open_nameless_file() {
  return memfd_create("sysyc", 0);
}

bool swap_files(const char *one, const char *other) {
  enum { EXCHANGE = 2 }; // musl has neither the name nor the function
  return syscall(SYS_renameat2, AT_FDCWD, one, AT_FDCWD, other, EXCHANGE) == 0;
}

bool claim_space(int descriptor, size_t length) {
  errno = length ? posix_fallocate(descriptor, 0, (off_t)length) : 0;
  return !errno || errno == EOPNOTSUPP;
}

void adopt_orphans() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void end_with_parent() {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

#else

int open_nameless_file() {
  FILE *file = tmpfile();
  if (!file) return -1;
  int descriptor = dup(fileno(file));
  fclose(file);
  return descriptor;
}

bool swap_files(const char *one, const char *other) {
  (void)one, (void)other;
  errno = ENOSYS;
  return false;
}

bool claim_space(int descriptor, size_t length) {
  (void)descriptor, (void)length;
  return true;
}

void adopt_orphans() {}
void end_with_parent() {}

#endif

void prefer_huge_pages(void *memory, size_t size) {
  sysy_advise_huge_pages((uintptr_t)memory, (uintptr_t)memory + size);
}

void *map_zeros(size_t size) {
  void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return memory == MAP_FAILED ? nullptr : memory;
}

void unmap_zeros(void *memory, size_t size) {
  munmap(memory, size);
}

// ---- Taps.

#ifdef __APPLE__
typedef int TapSize, TapResult;
#else
typedef size_t TapSize;
typedef ssize_t TapResult;
#endif

static TapResult read_tap(void *cookie, char *bytes, TapSize size) {
  const StreamTap *tap = cookie;
  return (TapResult)tap->move(tap->owner, bytes, (size_t)size);
}

static TapResult write_tap(void *cookie, const char *bytes, TapSize size) {
  return read_tap(cookie, (char *)bytes, size);
}

FILE *open_tap(StreamTap *tap, const char *mode) {
#ifdef __APPLE__
  return funopen(tap, *mode == 'r' ? read_tap : nullptr, *mode == 'w' ? write_tap : nullptr,
                 nullptr, nullptr);
#else
  return fopencookie(tap, mode, (cookie_io_functions_t){.read = read_tap, .write = write_tap});
#endif
}

// ---- Another stack.

typedef struct {
  void (*task)(void *argument);
  void *argument;
  sigset_t blocked;
} Call;

// AddressSanitizer can follow a thread to another stack, but not a context.
#if defined __GLIBC__ && !defined POSIX_ONLY && !defined __SANITIZE_ADDRESS__

#include <ucontext.h>

// makecontext passes only ints, so the address of the call comes in halves.
static void enter(unsigned high, unsigned low) {
  uintptr_t address = (uintptr_t)((uint64_t)high << 32 | low);
  const Call *call = (const Call *)address; // NOLINT(performance-no-int-to-ptr)
  call->task(call->argument);
}

void call_on_stack(void *stack, size_t size, void (*task)(void *argument), void *argument) {
  Call call = {.task = task, .argument = argument};
  ucontext_t outer, inner;
  getcontext(&inner);
  inner.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
  inner.uc_link = &outer;
  uint64_t address = (uintptr_t)&call;
  makecontext(&inner, (void (*)(void))enter, 2, (unsigned)(address >> 32), (unsigned)address);

  // This is swapcontext, without the warning that AddressSanitizer prints for it.
  volatile bool has_entered = false;
  getcontext(&outer);
  if (has_entered) return;
  has_entered = true;
  setcontext(&inner);
}

#else

static void *enter(void *address) {
  const Call *call = address;
  release_signals(&call->blocked);
  call->task(call->argument);
  return nullptr;
}

// The thread that waits takes no signal, so that the task can hold them back.
void call_on_stack(void *stack, size_t size, void (*task)(void *argument), void *argument) {
  Call call = {task, argument, hold_signals()};
  pthread_attr_t attributes;
  pthread_t thread;
  if (pthread_attr_init(&attributes) || pthread_attr_setstack(&attributes, stack, size) ||
      pthread_create(&thread, &attributes, enter, &call))
    out_of_memory();
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  release_signals(&call.blocked);
}

#endif

// ---- Descendants. Each thread of a process lists its children.

typedef size_t (*Visit)(pid_t process);

static size_t sum_over_listed(const char *path, Visit visit) {
  FILE *list = fopen(path, "r");
  if (!list) return 0;
  size_t sum = 0, capacity = 0;
  char *word = nullptr;
  while (getdelim(&word, &capacity, ' ', list) > 0) {
    pid_t child = (pid_t)strtol(word, nullptr, 10);
    if (child > 0) sum += visit(child);
  }
  free(word);
  fclose(list);
  return sum;
}

static size_t sum_over_children(pid_t parent, Visit visit) {
  char pattern[PROC_PATH_SIZE];
  snprintf(pattern, sizeof pattern, "/proc/%d/task/*/children", parent);
  glob_t lists;
  if (glob(pattern, GLOB_NOSORT, nullptr, &lists) != 0) return 0;
  size_t sum = 0;
  for (size_t i = 0; i < lists.gl_pathc; i++) sum += sum_over_listed(lists.gl_pathv[i], visit);
  globfree(&lists);
  return sum;
}

static size_t resident_pages_of_tree(pid_t root) {
  char path[PROC_PATH_SIZE];
  snprintf(path, sizeof path, "/proc/%d", root);
  return (size_t)sysy_number_in_file(path, "statm", 1) +
         sum_over_children(root, resident_pages_of_tree);
}

static size_t kill_child(pid_t child) {
  return kill(child, SIGKILL) == 0;
}

size_t memory_of_descendants() {
  return sum_over_children(getpid(), resident_pages_of_tree) * (size_t)sysconf(_SC_PAGESIZE);
}

// Only children are killed, since their ids cannot be reused before they are waited for. Their own
// children then become ours, for the next round.
void end_descendants() {
  for (pid_t ended; (ended = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (ended > 0) continue;
    if (sum_over_children(getpid(), kill_child) == 0) return;
    waitpid(-1, nullptr, 0);
  }
}

// ---- This process.

unsigned usable_cpus() {
  return (unsigned)sysy_usable_processors("");
}

// By version 2 of cgroups, or by version 1.
static double memory_quota_of(const char *group) {
  return fmax(sysy_number_in_file(group, "memory.max", 0),
              sysy_number_in_file(group, "memory.limit_in_bytes", 0));
}

size_t memory_quota() {
  double quota = sysy_least_quota("", memory_quota_of);
  return quota > 0 && quota < (double)(SIZE_MAX / 4) ? (size_t)quota : SIZE_MAX;
}

const char *own_path(Arena *arena, const char *name) {
  char *path = arena_allocate(arena, PATH_MAX);
  if (realpath("/proc/self/exe", path)) return path;
  const char *found = find_program(arena, name);
  return found && realpath(found, path) ? path : name;
}
