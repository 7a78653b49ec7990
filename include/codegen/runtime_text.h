// The runtime as text, in pieces. scripts/embed-runtime.awk makes the tables at build time.
#ifndef SYSYC_CODEGEN_RUNTIME_TEXT_H
#define SYSYC_CODEGEN_RUNTIME_TEXT_H

// One function, declaration or variable.
typedef struct {
  const char *file; // under runtime/, without the suffix
  const char *name;
  const char *text;
} RuntimePiece;

// Each table ends in a piece without a name.
extern const RuntimePiece runtime_text_32[], runtime_text_64[]; // LLVM's, by the size of a pointer
extern const RuntimePiece runtime_source[]; // the C of the plain library and the timers

#endif
