// The stack is one mapping, of which only the pages that are touched cost anything:
//
//   | stack for the fault handler | guard | the deep stack, growing towards the guard |
//
// We switch contexts and start no thread, which would add a fifth to the time of a small compile.
#include "driver/stack.h"

#include "support/arena.h"

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

enum {
  HANDLER_STACK_SIZE = 64 << 10,
  GUARD_SIZE = 1 << 20,
  SMALLEST_STACK_SIZE = 2 << 20,
  // Over 8 KB for each of the front end's NESTING_LIMIT levels: several times what any walk needs.
  FULL_STACK_SIZE = 2000 << 20,
  // Under a cap, the heap is left the greater part of the address space.
  CAP_DIVISOR = 4,
};

typedef struct {
  void (*task)(void *argument);
  void *argument;
} Call;

static size_t wanted_stack_size(void) {
  struct rlimit cap;
  if (getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur / CAP_DIVISOR < FULL_STACK_SIZE)
    return cap.rlim_cur / CAP_DIVISOR / GUARD_SIZE * GUARD_SIZE + SMALLEST_STACK_SIZE;
  return FULL_STACK_SIZE;
}

// Maps as much of *size as the system grants.
static char *map_stack(size_t *size) {
  for (; *size >= SMALLEST_STACK_SIZE; *size /= 2) {
    char *memory = mmap(NULL, *size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory != MAP_FAILED) return memory;
  }
  out_of_memory();
}

// Returning from here repeats the fault, which then meets the default action.
static void on_fault(int signal_number, siginfo_t *fault, void *interrupted) {
  (void)signal_number;
  static const char message[] = "sysyc: error: out of memory for a program nested this deeply\n";
  uintptr_t guard = (uintptr_t)((ucontext_t *)interrupted)->uc_stack.ss_sp + HANDLER_STACK_SIZE;
  if ((uintptr_t)fault->si_addr - guard >= GUARD_SIZE) return;
  (void)!write(STDERR_FILENO, message, sizeof message - 1);
  _exit(1);
}

// makecontext passes only ints, so the address of the call comes in halves.
static void enter(unsigned high, unsigned low) {
  uintptr_t address = (uintptr_t)((uint64_t)high << 32 | low);
  const Call *call = (const Call *)address; // NOLINT(performance-no-int-to-ptr)
  call->task(call->argument);
}

static void call_on(stack_t stack, const Call *call) {
  ucontext_t outer, inner;
  getcontext(&inner);
  inner.uc_stack = stack;
  inner.uc_link = &outer;
  uint64_t address = (uintptr_t)call;
  makecontext(&inner, (void (*)(void))enter, 2, (unsigned)(address >> 32), (unsigned)address);

  // This is swapcontext, without the warning that AddressSanitizer prints for it.
  volatile bool has_entered = false;
  getcontext(&outer);
  if (has_entered) return;
  has_entered = true;
  setcontext(&inner);
}

void call_on_deep_stack(void (*task)(void *argument), void *argument) {
  size_t size = wanted_stack_size();
  char *memory = map_stack(&size);
  mprotect(memory + HANDLER_STACK_SIZE, GUARD_SIZE, PROT_NONE);
  prefer_huge_pages(memory, size - SMALLEST_STACK_SIZE); // only a deep program gets that far

  stack_t handler_stack = {.ss_sp = memory, .ss_size = HANDLER_STACK_SIZE}, old_handler_stack;
  struct sigaction action = {.sa_sigaction = on_fault}, old_action;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  sigaltstack(&handler_stack, &old_handler_stack);
  sigaction(SIGSEGV, &action, &old_action);

  call_on((stack_t){.ss_sp = memory, .ss_size = size}, &(Call){task, argument});

  sigaction(SIGSEGV, &old_action, NULL);
  sigaltstack(&old_handler_stack, NULL);
  munmap(memory, size);
}
