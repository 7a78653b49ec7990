// What the interpreted program has read and printed, so that a second run of it can take over.
#ifndef SYSYC_DRIVER_TRANSCRIPT_H
#define SYSYC_DRIVER_TRANSCRIPT_H

#include "support/buffer.h"
#include "support/system.h"

#include <stdio.h>
#include <sys/types.h>

enum { MOST_KEPT_INPUT = 16 << 20 };

// Stands for a text of any length.
typedef struct {
  uint64_t length, hash;
} Digest;

void add_to_digest(Digest *digest, const char *bytes, size_t length);

// One that is all zeros tells of a program that has not started.
typedef struct {
  FILE *input, *output; // for the interpreter, in place of stdin and stdout
  StreamTap reader, writer;

  // A regular file can be read again. From anything else, what is read is kept.
  bool is_input_a_file;
  off_t input_start;
  Buffer kept_input;
  size_t served; // how much of that the interpreter has had
  bool has_input_ended;
  bool is_incomplete; // there was too much to keep

  Digest printed;
} Transcript;

// The transcript must not move until it is closed.
void open_transcript(Transcript *transcript);
void close_transcript(Transcript *transcript);

// Waits for more of the standard input, and keeps it.
void keep_more_input(Transcript *transcript);

#endif
