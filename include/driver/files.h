// Reading the source and writing the result, so that a run that fails harms nothing.
//
// In every path, "-" means the standard stream. Each function that can fail prints the cause.
#ifndef SYSYC_DRIVER_FILES_H
#define SYSYC_DRIVER_FILES_H

#include "support/buffer.h"

#include <stdbool.h>

// Stops reading once it has more than `limit` bytes, so that an endless input is refused quickly.
bool read_file(const char *path, size_t limit, Buffer *contents);

// Whether writing `output` would replace the regular file `input`, under any name.
bool would_overwrite(const char *output, const char *input);

typedef enum { FILE_PLAIN, FILE_EXECUTABLE } FileKind;

// A regular file is replaced whole or not at all, even by a run that is interrupted. Symbolic
// links are followed; devices and pipes are written to.
bool write_file(const char *path, const Buffer *contents, FileKind kind);

// A file that does not exist counts as removed.
bool remove_file(const char *path);

#endif
