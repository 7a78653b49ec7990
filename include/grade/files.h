// The grader's small dealings with files, and its way of giving up.
#ifndef SYSYC_GRADE_FILES_H
#define SYSYC_GRADE_FILES_H

#include "support/arena.h"
#include "support/buffer.h"

#include <stdbool.h>

enum { EXIT_CANNOT_GRADE = 2 };

// For a wrong call or a broken set-up, which no case can be blamed for.
_Noreturn void cannot_grade(const char *format, ...) __attribute__((format(printf, 1, 2)));

bool is_regular_file(const char *path);

// Appends a regular file to the buffer. Like the next two, it leaves the cause of a failure in
// errno.
bool load_file(const char *path, Buffer *into);
bool save_file(const char *path, const Buffer *contents);

// Replaces the file whole or not at all.
bool replace_file(Arena *arena, const char *path, const Buffer *contents);

// A new, empty folder under TMPDIR.
const char *make_scratch_folder(Arena *arena);

// Follows no symbolic links.
void remove_folder(const char *path);

#endif
