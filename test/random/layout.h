// Gives a generated program its lines and indentation.
#ifndef SYSYC_RANDOM_LAYOUT_H
#define SYSYC_RANDOM_LAYOUT_H

#include <stdio.h>

// Writes one statement to a line, and each closing brace on a line of its own, which is the form
// that shrink.sh deletes from.
void write_laid_out(FILE *file, const char *source);

#endif
