// The grader's dealings with files and folders, and its way of giving up.
//
// A function that returns whether it went well leaves the cause of a failure in errno.
#ifndef SYSYC_GRADE_FILES_H
#define SYSYC_GRADE_FILES_H

#include "grade/command.h"

enum { EXIT_CANNOT_GRADE = 2, MIB = 1 << 20 };

// For a wrong call or a broken set-up, which no student can be blamed for.
[[gnu::format(printf, 1, 2)]] [[noreturn]] void cannot_grade(const char *format, ...);

// ---- Paths.

// What follows the last slash.
const char *base_name(const char *path);

// What comes before it; "." if there is none.
const char *folder_of(Arena *arena, const char *path);

const char *without_final_slashes(Arena *arena, const char *path);
const char *path_in(Arena *arena, const char *folder, const char *name);
const char *absolute_path(Arena *arena, const char *path);

// Absolute and free of links; null if there is no such file.
const char *real_path(Arena *arena, const char *path);

// Whether the path is the folder or lies under it, going by their spelling.
bool lies_within(const char *path, const char *folder);

bool is_regular_file(const char *path);
bool is_folder(const char *path);

// ---- Files.

// Appends a regular file to the buffer.
bool load_file(const char *path, Buffer *into);

// The same for a file that a student's code made. It must not be a link, since the grader can see
// more than that code.
bool load_untrusted_file(const char *path, Buffer *into);

bool save_file(const char *path, Text contents);
void save_or_give_up(const char *path, Text contents);

// Replaces the file, or a link in its place, whole or not at all.
bool replace_file(Arena *arena, const char *path, Text contents);

// Whether replace_file suits the path: it is no link, device or pipe that the user means to keep.
bool is_replaceable(const char *path);

// Writes a file of results, whole if it is replaceable, or gives up. Frees the buffer.
void publish_file(const char *path, Buffer *contents);

// To a new file, with the same time and execute bit.
bool copy_file(const char *from, const char *to);

// Stirs the contents into a digest. A path that is null, or cannot be read, counts as well.
uint64_t digest_file(uint64_t digest, const char *path);

// ---- Folders. Links inside them are never followed.

// The names in natural order, without "." and "..".
bool list_folder(Arena *arena, const char *path, Words *names);

// Makes its parents too, where they are missing.
bool make_folders(Arena *arena, const char *path);

// These take a file as well. Devices and pipes are left out.
bool copy_tree(const char *from, const char *to);
uint64_t digest_tree(uint64_t digest, const char *path);
void remove_tree(const char *path);

// The run's own folder under TMPDIR. The first call makes it, and it is removed when the process
// that made it exits or calls remove_scratch_root.
const char *scratch_root();
void remove_scratch_root();

// A new, empty folder in it.
const char *make_scratch_folder(Arena *arena);

#endif
