// The runtime: LLVM text from runtime/*.ll, of which a module gets just the pieces that it needs.
#ifndef SYSYC_CODEGEN_RUNTIME_H
#define SYSYC_CODEGEN_RUNTIME_H

#include "codegen/writer.h"

// One function, declaration or variable. scripts/embed-runtime.awk makes the table at build time.
typedef struct RuntimePiece {
  const char *file; // without folder and suffix
  const char *name; // without the @
  const char *text;
} RuntimePiece;

extern const RuntimePiece runtime_pieces[];
extern const uint32_t runtime_piece_count;

// Enters the pieces that suit the dialect and the target into the writer's table of names.
void index_runtime(Writer *writer);

// For a piece that the program's text names without its being an external function of the module.
void need_piece(Writer *writer, const char *name);

// To be called once main's need of stack is known, and before its name is.
void name_main(Writer *writer);

// Writes what the program calls, and the code that runs before and after it.
void write_used_runtime(Writer *writer);

// Writes every function of the dialect's library.
void write_whole_runtime(Writer *writer);

#endif
