// What the driver's files use of POSIX and WASI's libc does not declare. Every file of the
// WebAssembly build starts with this, so that none of them needs to know about that build.
#ifndef SYSYC_WASI_POSIX_H
#define SYSYC_WASI_POSIX_H

#include <sys/types.h>

// These serve to write files and to start LLVM's tools. Each fails with ENOSYS.
int execv(const char *path, char *const arguments[]);
int fchmod(int descriptor, mode_t mode);
char *mkdtemp(char *pattern);
char *realpath(const char *restrict path, char *restrict resolved);

#endif
