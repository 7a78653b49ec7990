// Running a program under lli, as the successor of a run that has got some way already.
#ifndef SYSYC_DRIVER_RELAY_H
#define SYSYC_DRIVER_RELAY_H

#include "driver/transcript.h"

typedef struct {
  // Called in a child process, which it turns into lli. If it returns, it has said why.
  void (*become_lli)(const void *argument);
  const void *argument;
  const char *lli;         // the path by which it names itself in its messages
  const char *source_name; // for the message of a crash; null to return after one
  bool reads_input;
} Successor;

// The program starts again on the transcript's input. What it prints is held back until it has
// printed just what the transcript has, and from then on it is the program that the user sees.
// When it ends, so does this process, with its status.
//
// Returns if the program does not start or prints something else, having shown nothing and lost no
// input. `errors` then holds what lli or the child has said.
void hand_over(Transcript *transcript, const Successor *successor, Buffer *errors);

#endif
