// Reading the source and writing the result, so that a run that fails harms nothing.
//
// In every path, "-" means the standard stream. Each function that can fail prints the cause.
#ifndef SYSYC_DRIVER_FILES_H
#define SYSYC_DRIVER_FILES_H

#include "support/buffer.h"
#include "support/source.h"

// null on failure.
Source *read_source(Arena *arena, const char *path);

// Appends the whole of a file that a tool has made.
bool read_file(const char *path, Buffer *contents);

// Fails if writing `output` would replace the regular file `input`, under any name.
bool spares_input(const char *output, const char *input);

typedef enum { FILE_PLAIN, FILE_EXECUTABLE } FileKind;

// A regular file is replaced whole or not at all, even by a run that is interrupted. Symbolic
// links are followed; devices and pipes are written to.
bool write_file(const char *path, const Buffer *contents, FileKind kind);

// Both succeed if there is nothing to do.
bool make_folder(const char *path);
bool remove_file(const char *path);

// A new one under TMPDIR, which the caller removes; null on failure.
const char *make_temporary_folder(Arena *arena);

#endif
