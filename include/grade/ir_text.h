// What the grader needs to know of a student's LLVM IR, from its text alone. The text may be
// anything, valid or not.
#ifndef SYSYC_GRADE_IR_TEXT_H
#define SYSYC_GRADE_IR_TEXT_H

#include "grade/text.h"

// A word, a string, either of them after a sigil, or any other byte. Empty at the end.
Text take_token(Text *text);

// The oldest LLVM that knows all its words, such as 15 for `ptr`; 0 if it has no such word.
int llvm_version_needed(Text ir);

// Appends the IR with OWN_NAME_SUFFIX added to each name that it defines, but for main. A program
// may well have a `malloc` or an `exit`, which the runtime and lli must not take for libc's.
void write_with_own_names(Buffer *out, Text ir);

#define OWN_NAME_SUFFIX ".own_"

#endif
