// Takes over Ctrl-C, SIGTERM and SIGHUP, so that the process can clear up before it ends.
#ifndef SYSYC_GRADE_SIGNALS_H
#define SYSYC_GRADE_SIGNALS_H

// A child that goes on as a process of the grader calls this again.
void watch_signals();

// A descriptor that is readable when such a signal has come, or a child has ended.
int signal_descriptor();

// Empties that descriptor, and returns whether a signal has ever asked the process to end.
bool is_interrupted();

// If such a signal came, removes the scratch folders and dies of it now.
void honour_interruption();

// A pipe whose ends no command inherits. Gives up if there is none to be had.
void open_pipe(int ends[2]);

#endif
