// The embedded runtime, of which a module gets just the pieces that it needs. runtime/runtime.h
// describes them.
#ifndef SYSYC_CODEGEN_RUNTIME_H
#define SYSYC_CODEGEN_RUNTIME_H

#include "codegen/writer.h"

#define OWN_PREFIX "__sysy_"

// ---- runtime.c: choosing and writing pieces.

// Enters the pieces that suit the target and the level into the writer's table of names.
void index_runtime(Writer *writer);

// For a piece that the program's text names without its being an external function of the module.
void need_piece(Writer *writer, const char *name);

// Writes what the program calls, and the code that runs before and after it.
void write_used_runtime(Writer *writer);

// Writes every function of the dialect's library.
void write_whole_runtime(Writer *writer);

// Writes the piece and all that it names, unless the module has them.
void write_piece(Writer *writer, const char *name);

// Whether anything written so far names it.
bool is_named(Writer *writer, const char *name);

// Writes the function that calls each finisher whose file is in use, if there is need of it.
bool write_finish(Writer *writer);

// ---- start.c: the stack, and what runs before and after main.

// Adds a function that has just been flattened to the estimate of the program's need of stack.
struct FlatFunction;
void measure_stack(Writer *writer, const struct FlatFunction *flat);

// To be called once main has been measured, and before its name is asked for.
void name_main(Writer *writer);

void write_start_and_exit(Writer *writer);
void write_exit(Writer *writer);

#endif
