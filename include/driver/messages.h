// Errors that belong to no place in the source: a wrong call, a missing file or tool.
#ifndef SYSYC_DRIVER_MESSAGES_H
#define SYSYC_DRIVER_MESSAGES_H

// Prints `sysyc: error: ...` on standard error. Returns false, for the caller to pass on.
[[gnu::format(printf, 1, 2)]]
bool complain(const char *format, ...);

// Makes a path or an option safe to print on a terminal.
void mask_control_bytes(char *text);

#endif
