// The stack is one mapping, of which only the pages that are touched cost anything:
//
//   | stack for the fault handler | guard | the deep stack, growing towards the guard |
#include "driver/stack.h"

#include "support/system.h"

#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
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

// For the handler, which can be given nothing.
static struct {
  void (*task)(void *argument);
  char *memory;
} deep;

static size_t size_under(int resource) {
  struct rlimit cap;
  if (getrlimit(resource, &cap) == 0 && cap.rlim_cur / CAP_DIVISOR < FULL_STACK_SIZE)
    return cap.rlim_cur / CAP_DIVISOR / GUARD_SIZE * GUARD_SIZE + SMALLEST_STACK_SIZE;
  return FULL_STACK_SIZE;
}

// The mapping counts against `ulimit -v` and `ulimit -d` alike, touched or not.
static size_t wanted_stack_size() {
  size_t of_addresses = size_under(RLIMIT_AS), of_data = size_under(RLIMIT_DATA);
  return of_addresses < of_data ? of_addresses : of_data;
}

// Maps as much of *size as the system grants.
static char *map_stack(size_t *size) {
  for (; *size >= SMALLEST_STACK_SIZE; *size = *size / 2 / GUARD_SIZE * GUARD_SIZE) {
    char *memory = map_zeros(*size);
    if (memory) return memory;
  }
  out_of_memory();
}

// Returning from here repeats the fault, which then meets the default action.
static void on_fault(int signal_number, siginfo_t *fault, void *interrupted) {
  (void)signal_number, (void)interrupted;
  static const char message[] = "sysyc: error: out of memory for a program nested this deeply\n";
  uintptr_t guard = (uintptr_t)deep.memory + HANDLER_STACK_SIZE;
  if ((uintptr_t)fault->si_addr - guard >= GUARD_SIZE) return;
  (void)!write(STDERR_FILENO, message, sizeof message - 1);
  _exit(1);
}

// A guard page gives SIGSEGV on Linux, and SIGBUS on macOS.
static void run_guarded(void *argument) {
  stack_t handler_stack = {.ss_sp = deep.memory, .ss_size = HANDLER_STACK_SIZE}, old_handler_stack;
  struct sigaction action = {.sa_sigaction = on_fault}, old_actions[2];
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  sigaltstack(&handler_stack, &old_handler_stack);
  sigaction(SIGSEGV, &action, &old_actions[0]);
  sigaction(SIGBUS, &action, &old_actions[1]);

  deep.task(argument);

  sigaction(SIGSEGV, &old_actions[0], nullptr);
  sigaction(SIGBUS, &old_actions[1], nullptr);
  sigaltstack(&old_handler_stack, nullptr);
}

void call_on_deep_stack(void (*task)(void *argument), void *argument) {
  size_t size = wanted_stack_size();
  char *memory = deep.memory = map_stack(&size);
  deep.task = task;
  mprotect(memory + HANDLER_STACK_SIZE, GUARD_SIZE, PROT_NONE);
  prefer_huge_pages(memory, size - SMALLEST_STACK_SIZE); // only a deep program gets that far
  call_on_stack(memory, size, run_guarded, argument);
  unmap_zeros(memory, size);
}
