// What --sanitize needs at run time.
#include "libc.h"

enum { CALLS_AT_EACH_END = 10, ROOM_FOR_A_REPORT = 256 << 10 };

void sysy_fault(const char *texts, const int *sites, int depth, int message, ...) {
  fflush(NULL);
  sysy_finish();
  dprintf(STDERR_FILENO, "%s", texts);
  Arguments arguments = {0};
  va_start(arguments.list, message);
  vdprintf(STDERR_FILENO, texts + message, LIST_OF(arguments));
  va_end(arguments.list);

  for (int left = depth; left > 0; left--) {
    if (left == depth - CALLS_AT_EACH_END && left > CALLS_AT_EACH_END + 1) {
      dprintf(STDERR_FILENO, "  ... %d more calls\n", left - CALLS_AT_EACH_END);
      left = CALLS_AT_EACH_END;
    }
    dprintf(STDERR_FILENO, texts + sites[left - 1] / 2, texts);
  }
  dprintf(STDERR_FILENO, "  in main\n");
  _Exit(SYSY_FAULT_STATUS);
}

HOT OUT_OF_LINE bool sysy_is_stack_full(void) {
  char here;
  return (uintptr_t)&here - (uintptr_t)sysy_stack_bottom < sysy_frame_bytes + ROOM_FOR_A_REPORT;
}

HOT int sysy_last_scan(void) {
  return sysy_scan_result;
}
