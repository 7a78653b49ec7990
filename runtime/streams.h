// Linked into sysyc, the plain library and the timers use the streams that are set here, in place
// of the process's own. Those files define REDIRECTS_STREAMS.
#ifndef SYSYC_RUNTIME_STREAMS_H
#define SYSYC_RUNTIME_STREAMS_H

#include "libc.h"

#if __STDC_HOSTED__

typedef struct {
  FILE *input, *output, *errors;
} SysyStreams;

extern SysyStreams sysy_streams;

#ifdef REDIRECTS_STREAMS
#undef getchar
#undef putchar
#undef printf
#undef dprintf
#define scanf(...) fscanf(sysy_streams.input, __VA_ARGS__)
#define getchar() fgetc(sysy_streams.input)
#define printf(...) fprintf(sysy_streams.output, __VA_ARGS__)
#define vprintf(...) vfprintf(sysy_streams.output, __VA_ARGS__)
#define putchar(code) fputc(code, sysy_streams.output)
#define fflush(all) fflush(sysy_streams.output)
#define dprintf(descriptor, ...) fprintf(sysy_streams.errors, __VA_ARGS__)
#endif

#endif
#endif
