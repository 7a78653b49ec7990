// The command line, parsed and checked. docs/command-line.md says what each option does.
#ifndef SYSYC_DRIVER_OPTIONS_H
#define SYSYC_DRIVER_OPTIONS_H

#include "codegen/target.h"
#include "frontend/frontend.h"
#include "irgen/irgen.h"

// X(enumerator, name in --emit=NAME, summary)
#define EMIT_KINDS(X)                                                                              \
  X(EMIT_LLVM, "llvm", "LLVM IR as text (the default)")                                            \
  X(EMIT_ASM, "asm", "assembly")                                                                   \
  X(EMIT_OBJ, "obj", "an object file")                                                             \
  X(EMIT_EXE, "exe", "an executable")                                                              \
  X(EMIT_TOKENS, "tokens", "the scanner's tokens")                                                 \
  X(EMIT_AST, "ast", "the checked syntax tree")                                                    \
  X(EMIT_BUAA_LEXER, "buaa-lexer", "BUAA's lexer.txt")                                             \
  X(EMIT_BUAA_PARSER, "buaa-parser", "BUAA's parser.txt")                                          \
  X(EMIT_BUAA_SYMBOLS, "buaa-symbols", "BUAA's symbol.txt")                                        \
  X(EMIT_C, "c", "the program as one standalone C11 file")                                         \
  X(EMIT_IR, "ir", "sysyc's own IR")                                                               \
  X(EMIT_LOOPS, "loops", "each loop's induction variable and trip count")                          \
  X(EMIT_DOT, "dot", "the call graph and control-flow graphs, for Graphviz")                       \
  X(EMIT_HTML, "html", "a page with the source beside the LLVM IR after each pass")                \
  X(EMIT_RUNTIME, "runtime", "the dialect's library as LLVM IR; takes no input file")

typedef enum {
#define X(kind, name, summary) kind,
  EMIT_KINDS(X)
#undef X
      EMIT_NOTHING, // -fsyntax-only
  EMIT_MODULE,      // Compilation.module alone, for the interpreter
} Emit;

typedef enum {
  ACTION_COMPILE, // write `output`
  ACTION_RUN,     // --run, --profile and --ablate
  ACTION_COURSE,  // BUAA's call: write `output`, or else COURSE_ERROR_FILE
  ACTION_HELP,
  ACTION_VERSION,
  ACTION_LIST_PASSES,
} Action;

typedef enum { RUNNER_INTERPRETER, RUNNER_LLI, RUNNER_SOONEST } Runner;

#define COURSE_INPUT_FILE "testfile.txt"
#define COURSE_ERROR_FILE "error.txt"

// The first level that runs LLVM's optimiser after ours.
enum { LLVM_OPTIMISER_LEVEL = 3 };

typedef struct {
  Action action;
  Emit emit;
  Runner runner;
  bool profiles, ablates;
  const char *input, *output;     // "-" for a standard stream
  VECTOR(const char *) libraries; // to link into an executable

  Language language;
  DiagnosticSettings diagnostics;
  IrgenSettings irgen;

  int level;
  bool has_level;     // the call gave one
  const char *passes; // valid names with commas between, run instead of the level's; or null
  const char *disabled_passes; // likewise
  bool uses_threads;
  bool declares_runtime;
  bool has_opaque_pointers; // in text that goes to the user

  const Target *target;  // null for the host
  const char *processor; // what follows -march=, or null
  unsigned llvm_version; // 0 to let the toolchain choose

  bool verifies_each;
  bool times_passes;
  bool prints_remarks;
  const char *print_after; // names with commas between, or "all"; or null
  const char *dump_folder;
} Options;

// What `sysyc -` would do.
Options default_options();

// Reads the environment's SYSYC_FLAGS, the arguments, and then SYSYC_FINAL_FLAGS. For a wrong call,
// prints why and returns false.
bool parse_options(Arena *arena, int count, char **arguments, Options *options);

void write_help(Buffer *out);

// Whether `name` is one of the names, with commas between, in `list`.
bool list_has_name(const char *list, const char *name);

// Adds to those that are disabled already.
void disable_passes(Arena *arena, Options *options, const char *list);

// Never null.
const Target *target_of(const Options *options);

#endif
