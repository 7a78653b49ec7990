// Settling a call once all its options are known: which file is what, and whether they go together.
#include "driver/settle.h"

#include "driver/messages.h"
#include "driver/toolchain.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HIGHEST_OWN_LEVEL = LLVM_OPTIMISER_LEVEL - 1 };

static bool has_suffix(const char *path, const char *suffix) {
  const char *dot = strrchr(path, '.');
  return dot && strcmp(dot, suffix) == 0;
}

// Two graders name the output without -o, but so does whoever types `sysyc *.sy`. A source may
// have any suffix, so a file that exists is replaced only if it is named like our output.
static bool can_be_output(const char *path, Emit emit) {
  if (has_suffix(path, ".sy") || has_suffix(path, ".c")) return false;
  if (has_suffix(path, emit == EMIT_ASM ? ".s" : emit == EMIT_OBJ ? ".o" : ".ll")) return true;
  struct stat status;
  return stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0;
}

// What BUAA's course calls this kind of output, or null.
static const char *course_file(Emit emit) {
  switch (emit) {
  case EMIT_LLVM: return "llvm_ir.txt";
  case EMIT_BUAA_LEXER: return "lexer.txt";
  case EMIT_BUAA_PARSER: return "parser.txt";
  case EMIT_BUAA_SYMBOLS: return "symbol.txt";
  default: return nullptr;
  }
}

static bool check_stage(const Options *options) {
  return options->emit == EMIT_LLVM || !course_file(options->emit) ||
         dialect_has(options->language.dialect, FEATURE_COURSE_FILES) ||
         complain("BUAA's %s differs by year; name one with --std, such as --std=%s",
                  course_file(options->emit), dialects[dialect_count - 1].name);
}

static bool settle_missing_input(Options *options) {
  if (!dialect_has(options->language.dialect, FEATURE_COURSE_FILES)) {
    if (access(COURSE_INPUT_FILE, F_OK) != 0) return complain("no input file; try --help");
    return complain("no input file; to compile " COURSE_INPUT_FILE " as BUAA's course does, name "
                    "the year with --std, here or in SYSYC_FLAGS");
  }
  options->input = COURSE_INPUT_FILE;
  if (options->action == ACTION_COMPILE && course_file(options->emit) && !options->output) {
    options->action = ACTION_COURSE;
    options->output = course_file(options->emit);
    options->diagnostics.error_limit = 0;
  }
  return true;
}

// A SysY source may end in .c too, so C is a library only after the source of an executable.
static bool is_library(const OptionParser *parser, const char *path) {
  const Options *options = parser->options;
  if (has_suffix(path, ".c")) return options->input && options->emit == EMIT_EXE;
  if (parser->files.count == 1) return false;
  if (has_suffix(path, ".o")) return options->output || options->emit == EMIT_EXE;
  return has_suffix(path, ".a") || has_suffix(path, ".so");
}

// Tells the source from the libraries and from an output that is named without -o.
static bool sort_files(const OptionParser *parser) {
  Options *options = parser->options;
  const char *second = nullptr;
  VECTOR_EACH (const char *, path, parser->files) {
    if (is_library(parser, *path))
      VECTOR_PUSH(parser->arena, options->libraries, *path);
    else if (second)
      return complain("too many files at '%s': a SysY program is one file", *path);
    else
      *(options->input ? &second : &options->input) = *path;
  }
  if (!second) return true;
  if (options->output)
    return complain("'%s' may be a second source, and a SysY program is one file%s", second,
                    has_suffix(second, ".c") ? "; to link it as a library, add --emit=exe" : "");
  if (!can_be_output(second, options->emit))
    return complain(
        "'%s' may be a second source, and a SysY program is one file; name the output with -o",
        second);
  options->output = second;
  return true;
}

static bool settle_libraries(const OptionParser *parser) {
  Options *options = parser->options;
  if (!options->libraries.count) return true;
  if (options->emit == EMIT_LLVM && !parser->has_emit && !parser->wants_llvm &&
      options->action == ACTION_COMPILE)
    options->emit = EMIT_EXE;
  return options->emit == EMIT_EXE ||
         complain("'%s' is a library, which only --emit=exe links", options->libraries.items[0]);
}

static const char *running_option(const Options *options) {
  return options->ablates ? "--ablate" : options->profiles ? "--profile" : "--run";
}

static bool settle_files(const OptionParser *parser) {
  Options *options = parser->options;
  if (!sort_files(parser) || !settle_libraries(parser)) return false;
  if (options->action == ACTION_RUN && (options->output || options->emit != EMIT_LLVM))
    return complain("%s writes nothing, so it takes no output file and no other kind of output",
                    running_option(options));
  if (options->emit == EMIT_RUNTIME) {
    if (options->input) return complain("--emit=runtime takes no input file");
  } else if (!options->input && !settle_missing_input(options)) {
    return false;
  }
  if (!options->output) options->output = "-";
  bool is_binary = options->emit == EMIT_OBJ || options->emit == EMIT_EXE;
  if (is_binary && strcmp(options->output, "-") == 0 && isatty(STDOUT_FILENO))
    return complain("a binary file cannot be written to a terminal; name one with -o");
  return true;
}

static bool check_machine(const Options *options) {
  if (options->declares_runtime && !options->libraries.count &&
      (options->action == ACTION_RUN || options->emit == EMIT_EXE))
    return complain("--runtime=declare leaves out the library that the program needs to run");
  const Target *owner = options->processor ? target_of_processor(options->processor) : nullptr;
  if (owner && !options->target && !target_host()->processors[0] && needs_llvm(options))
    return complain("-march=%s is another kind of machine; add --target=%s", options->processor,
                    owner->name);
  if (!options->target || options->target == target_host()) return true;
  if (options->action == ACTION_RUN)
    return complain("%s cannot run a program for %s here", running_option(options),
                    options->target->name);
  if (options->processor && strcmp(options->processor, "native") == 0)
    return complain("-march=native means this machine, which is not %s", options->target->name);
  return true;
}

static bool settle_ablation(Options *options) {
  if (options->profiles || options->runner == RUNNER_LLI)
    return complain("--ablate times executables, and so goes with neither --profile nor --run=lli");
  if (!options->processor) options->processor = "native"; // as under lli
  options->emit = EMIT_MODULE;
  return options->level || options->passes ||
         complain("-O0 runs no pass, so --ablate has none to leave out");
}

static bool settle_runner(Options *options) {
  if (options->action != ACTION_RUN) return true;
  if (options->ablates) return settle_ablation(options);
  if (options->runner == RUNNER_LLI)
    return !options->profiles || complain("--profile needs the interpreter, and so not --run=lli");
  if (options->profiles) options->runner = RUNNER_INTERPRETER;
  options->emit = EMIT_MODULE;
  return true;
}

static bool wants_colour(ColorChoice choice) {
  if (choice != COLOR_AUTO) return choice == COLOR_ALWAYS;
  const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
  return !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0) &&
         isatty(STDERR_FILENO);
}

bool settle_options(const OptionParser *parser) {
  Options *options = parser->options;
  if (parser->wants_llvm && options->emit == EMIT_ASM) options->emit = EMIT_LLVM;
  if (parser->is_syntax_only) options->emit = EMIT_NOTHING;
  if (parser->is_ustc_call && !parser->has_dialect)
    options->language.dialect = dialect_named("sysyf");
  // The page starts from the unoptimised IR in any case, and is there to show the passes.
  if (options->emit == EMIT_HTML && !options->has_level) options->level = HIGHEST_OWN_LEVEL;
  if (options->ablates && !options->has_level) options->level = HIGHEST_OWN_LEVEL;
  options->has_opaque_pointers &= options->action != ACTION_RUN;
  options->irgen.lowers_conditions_to_jumps =
      !options->level && !options->passes && options->emit != EMIT_LOOPS;
  options->diagnostics.colour = wants_colour(parser->color);
  return check_stage(options) && settle_files(parser) && check_machine(options) &&
         settle_runner(options);
}
