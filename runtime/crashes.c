// For --run: a program that crashes under lli still shows all that it has printed.
#include "libc.h"

#if __STDC_HOSTED__
#include <signal.h> // not in libc.h, since WASI has none
#endif

// The first thread to crash does the work, and any other gives it a second to do so. That also
// bounds the harm of flushing in a handler, which may itself crash.
static void on_crash(int signal_number) {
  static int crash_count;
  sysy_watch_for_crashes(); // lli's flags make a handler serve once
  if (__atomic_fetch_add(&crash_count, 1, __ATOMIC_SEQ_CST)) {
    sleep(1);
  } else {
    fflush(NULL);
    sysy_finish();
  }
  signal(signal_number, SIG_DFL);
  raise(signal_number);
}

// Only the handler changes. lli's flags stay, and with them its spare stack for a full one.
void sysy_watch_for_crashes(void) {
  const int crashes[] = {SIGILL, SIGTRAP, SIGFPE, SIGBUS, SIGSEGV};
  for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) {
    struct sigaction action;
    sigaction(crashes[i], NULL, &action);
    action.sa_handler = on_crash;
    sigaction(crashes[i], &action, NULL);
  }
}
