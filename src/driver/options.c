// One table gives getopt the options and --help its lines. Parsing takes two steps: each option is
// applied as it comes, and what depends on several of them is settled at the end.
#include "driver/options.h"

#include "driver/messages.h"
#include "driver/toolchain.h"
#include "opt/optimiser.h"

#include <getopt.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// getopt names a one-letter option by its letter, so the others come after every letter.
typedef enum {
  KEY_FILE = 1,
  KEY_HEADING = 256,
  KEY_COLOR,
  KEY_DUMP_ALL,
  KEY_EMIT,
  KEY_EMIT_IR,
  KEY_EMIT_LLVM,
  KEY_ERROR_FORMAT,
  KEY_ERROR_LIMIT,
  KEY_HELP,
  KEY_LIST_PASSES,
  KEY_LLVM_VERSION,
  KEY_MARCH,
  KEY_PASSES,
  KEY_PEDANTIC,
  KEY_POINTERS,
  KEY_PRINT_AFTER,
  KEY_REMARKS,
  KEY_RUN,
  KEY_RUNTIME,
  KEY_SANITIZE,
  KEY_STD,
  KEY_SYNTAX_ONLY,
  KEY_TARGET,
  KEY_THREADS,
  KEY_TIME_PASSES,
  KEY_VERIFY_EACH,
  KEY_VERSION,
} Key;

typedef struct {
  int key;
  // As --help shows it, which also says whether a value follows: `=` for one that must, and `[=`
  // for one that may.
  const char *spelling;
  const char *summary;
} OptionRow;

static const char letter_options[] = "-:o:O::W:Scgwh";

static const OptionRow option_rows[] = {
    {KEY_HEADING, "Output", NULL},
    {'o', "-o FILE", "write to FILE and not to standard output"},
    {KEY_EMIT, "--emit=KIND", "choose what to write (see below)"},
    {'S', "-S", "the same as --emit=asm"},
    {'c', "-c", "the same as --emit=obj"},
    {KEY_RUN, "--run", "run the program with lli, and exit with its status"},
    {KEY_SYNTAX_ONLY, "-fsyntax-only", "check the program and write nothing"},
    {KEY_RUNTIME, "--runtime=embed|declare",
     "define the library's functions, or only declare them"},
    {KEY_POINTERS, "--pointers=typed|opaque", "write i32* (the default), or ptr as LLVM 15 does"},

    {KEY_HEADING, "Language and messages", NULL},
    {KEY_STD, "--std=DIALECT", "choose the dialect (see below)"},
    {KEY_PEDANTIC, "--pedantic", "refuse what the dialect's official grammar lacks"},
    {'w', "-w", "print no warnings"},
    {'W', "-Wall", "also warn of unused variables and unreachable code"},
    {'W', "-Werror", "treat warnings as errors"},
    {'W', "-WNAME, -Wno-NAME", "switch one warning on or off"},
    {KEY_ERROR_FORMAT, "--error-format=human|json|buaa", "choose how messages are written"},
    {KEY_ERROR_LIMIT, "--error-limit=N", "stop after N errors (20); 0 for no limit"},
    {KEY_COLOR, "--color[=always|never|auto]", "colour the messages"},

    {KEY_HEADING, "Code", NULL},
    {'O', "-O0", "IR that mirrors the source (the default)"},
    {'O', "-O1", "scalar optimisations"},
    {'O', "-O2", "also whole-program, loop, vector and thread ones"},
    {'O', "-O3", "-O2 and then LLVM's optimiser"},
    {KEY_THREADS, "--threads=1|auto", "1 leaves threads out of the program"},
    {KEY_MARCH, "-march=CPU", "use the instructions of CPU; native is this one"},
    {KEY_TARGET, "--target=TRIPLE", "compile for another machine (see below)"},
    {KEY_LLVM_VERSION, "--llvm-version=N", "use clang-N and lli-N"},
    {'g', "-g", "add debug information"},
    {KEY_SANITIZE, "--sanitize[=all]", "stop the program at its first undefined behaviour"},

    {KEY_HEADING, "Watching the optimiser", NULL},
    {KEY_LIST_PASSES, "--list-passes", "list the passes"},
    {KEY_PASSES, "--passes=A,B,C", "run these passes in place of the level's"},
    {KEY_PRINT_AFTER, "--print-after=A,B|all", "print the IR after these passes"},
    {KEY_REMARKS, "--remarks", "say by line what each pass did, or why it could not"},
    {KEY_TIME_PASSES, "--time-passes", "print the time that each stage took"},
    {KEY_VERIFY_EACH, "--verify-each", "verify the IR after each pass"},
    {KEY_DUMP_ALL, "--dump-all=FOLDER", "write a numbered file for each stage"},

    {KEY_HEADING, "Other", NULL},
    {KEY_EMIT_LLVM, "-llvm", "write LLVM IR (NKU's grader)"},
    {KEY_EMIT_LLVM, "-emit-llvm", "write LLVM IR, even with -S (clang's spelling)"},
    {KEY_EMIT_IR, "-emit-ir", "write LLVM IR, by default for sysyf (USTC's grader)"},
    {KEY_HELP, "--help", "print this text"},
    {KEY_VERSION, "--version", "print the version"},
};

static const char *const emit_names[] = {
#define X(kind, name, summary) name,
    EMIT_KINDS(X)
#undef X
        NULL};

typedef enum { COLOR_ALWAYS, COLOR_NEVER, COLOR_AUTO } ColorChoice;

enum { LONGEST_NUMBER = 9, HIGHEST_OWN_LEVEL = LLVM_OPTIMISER_LEVEL - 1 };

// What must be remembered until every option has been seen.
typedef struct {
  Arena *arena;
  Options *options;
  const char *spelling; // of the option at hand, without its value
  VECTOR(const char *) files;
  ColorChoice color;
  bool has_level, has_emit, has_dialect, wants_llvm, is_ustc_call, is_syntax_only;
} Parser;

Options default_options(void) {
  return (Options){.input = "-",
                   .output = "-",
                   .language.dialect = &dialects[0],
                   .diagnostics.error_limit = DEFAULT_ERROR_LIMIT,
                   .uses_threads = true};
}

bool list_has_name(const char *list, const char *name) {
  for (size_t length = strlen(name); list; list = strchr(list, ',')) {
    list += *list == ',';
    if (strncmp(list, name, length) == 0 && (list[length] == ',' || !list[length])) return true;
  }
  return false;
}

bool targets_host(const Options *options) {
  return !options->target || options->target == target_host();
}

// ---- Help.

static void write_dialect_names(Buffer *out) {
  for (uint32_t i = 0; i < dialect_count; i++)
    buffer_format(out, "%s%s", i ? ", " : "", dialects[i].name);
}

static void write_target_names(Buffer *out) {
  for (uint32_t i = 0; i < target_count; i++)
    buffer_format(out, "%s%s", i ? ", " : "", targets[i].name);
}

void write_help(Buffer *out) {
  buffer_string(out, "usage: sysyc [OPTION]... FILE [LIBRARY]... [-o OUTPUT]\n\n"
                     "Compiles a SysY program. FILE may be - for standard input.\n"
                     "  sysyc in.sy -o out.ll && lli out.ll\n"
                     "  sysyc -O3 -march=native --emit=exe in.sy -o program\n");
  for (const OptionRow *row = option_rows; row < option_rows + ARRAY_LENGTH(option_rows); row++) {
    if (row->key == KEY_HEADING)
      buffer_format(out, "\n%s:\n", row->spelling);
    else
      buffer_format(out, "  %-31s %s\n", row->spelling, row->summary);
  }
  buffer_string(out, "\nKinds of output:\n");
#define X(kind, name, summary) buffer_format(out, "  %-8s %s\n", name, summary);
  EMIT_KINDS(X)
#undef X
  buffer_string(out, "\nDialects: ");
  write_dialect_names(out);
  buffer_string(out, "\nTargets: ");
  write_target_names(out);
  buffer_string(out, "\n\nOptions in the environment variable SYSYC_FLAGS come before all others,\n"
                     "and those in SYSYC_FINAL_FLAGS after them.\n"
                     "Exit status: 0 on success, 1 on an error, 2 for a wrong call.\n");
}

// ---- Values of options.

// Frees the text of the choices.
static bool refuse_value(const Parser *parser, const char *value, Buffer *choices) {
  complain("'%s' is no value for %s; choose from %s", value, parser->spelling,
           buffer_text(choices));
  buffer_free(choices);
  return false;
}

static bool refuse_name(const Parser *parser, const char *value, void (*write_names)(Buffer *)) {
  Buffer choices = {0};
  write_names(&choices);
  return refuse_value(parser, value, &choices);
}

// The position of the value among the choices, which end in NULL; or -1 after a complaint.
static int choose(const Parser *parser, const char *value, const char *const *choices) {
  for (int i = 0; choices[i]; i++)
    if (strcmp(value, choices[i]) == 0) return i;
  Buffer names = {0};
  for (int i = 0; choices[i]; i++) buffer_format(&names, "%s%s", i ? ", " : "", choices[i]);
  refuse_value(parser, value, &names);
  return -1;
}

#define CHOOSE(parser, value, ...) choose(parser, value, (const char *const[]){__VA_ARGS__, NULL})

static bool read_number(const Parser *parser, const char *value, unsigned *number) {
  size_t digits = strspn(value, "0123456789");
  if (!digits || digits > LONGEST_NUMBER || value[digits])
    return complain("%s takes a number, not '%s'", parser->spelling, value);
  *number = (unsigned)strtoul(value, NULL, 10);
  return true;
}

static bool is_pass_name(const char *name) {
  for (uint32_t i = 0; pass_description(i); i++)
    if (strcmp(pass_description(i)->name, name) == 0) return true;
  return false;
}

static bool check_pass_names(const Parser *parser, const char *list) {
  char *rest = arena_copy_text(parser->arena, list, strlen(list));
  for (const char *name; (name = strsep(&rest, ","));)
    if (!is_pass_name(name))
      return complain("there is no pass named '%s'; --list-passes lists them", name);
  return true;
}

// Options whose value is one of a few words. `choice` is negative after a complaint.
static bool apply_choice(Parser *parser, int key, const char *value) {
  Options *options = parser->options;
  int choice = -1;
  switch (key) {
  case 'O':
    options->level = choice = *value ? CHOOSE(parser, value, "0", "1", "2", "3") : 1;
    parser->has_level = true;
    break;
  case KEY_EMIT:
    options->emit = choice = choose(parser, value, emit_names);
    parser->has_emit = true;
    break;
  case KEY_RUNTIME:
    choice = CHOOSE(parser, value, "embed", "declare");
    options->declares_runtime = choice == 1;
    break;
  case KEY_POINTERS:
    choice = CHOOSE(parser, value, "typed", "opaque");
    options->has_opaque_pointers = choice == 1;
    break;
  case KEY_THREADS:
    options->uses_threads = strcmp(value, "auto") == 0;
    return options->uses_threads || strcmp(value, "1") == 0 ||
           complain("--threads takes 1 or auto; SYSY_THREADS sets a count when the program runs");
  case KEY_ERROR_FORMAT:
    options->diagnostics.format = choice = CHOOSE(parser, value, "human", "json", "buaa");
    break;
  case KEY_COLOR:
    parser->color = choice =
        *value ? CHOOSE(parser, value, "always", "never", "auto") : COLOR_ALWAYS;
    break;
  case KEY_SANITIZE:
    options->irgen.sanitize = choice =
        *value ? CHOOSE(parser, value, "none", "undefined", "all") : SANITIZE_UNDEFINED;
    break;
  default: abort();
  }
  return choice >= 0;
}

// `value` is empty if the option has none.
static bool apply_option(Parser *parser, int key, const char *value) {
  Options *options = parser->options;
  switch (key) {
  case KEY_FILE: VECTOR_PUSH(parser->arena, parser->files, value); break;
  case 'o':
    if (options->output) return complain("-o is given twice");
    options->output = value;
    break;
  case 'S': options->emit = EMIT_ASM; break;
  case 'c': options->emit = EMIT_OBJ; break;
  case 'g': options->irgen.has_debug_info = true; break;
  case 'w': options->diagnostics.no_warnings = true; break;
  case 'W':
    return diagnostic_settings_apply(&options->diagnostics, value) ||
           complain("unknown warning option '-W%s'", value);
  case 'h':
  case KEY_HELP: options->action = ACTION_HELP; break;
  case KEY_VERSION: options->action = ACTION_VERSION; break;
  case KEY_LIST_PASSES: options->action = ACTION_LIST_PASSES; break;
  case KEY_RUN: options->action = ACTION_RUN; break;
  case KEY_SYNTAX_ONLY: parser->is_syntax_only = true; break;
  case KEY_EMIT_IR: parser->wants_llvm = parser->is_ustc_call = true; break;
  case KEY_EMIT_LLVM: parser->wants_llvm = true; break;
  case KEY_STD:
    parser->has_dialect = true;
    options->language.dialect = dialect_named(value);
    return options->language.dialect || refuse_name(parser, value, write_dialect_names);
  case KEY_PEDANTIC: options->language.pedantic = true; break;
  case KEY_ERROR_LIMIT: return read_number(parser, value, &options->diagnostics.error_limit);
  case KEY_TARGET:
    options->target = target_named(value);
    return options->target || refuse_name(parser, value, write_target_names);
  case KEY_MARCH: options->processor = value; break;
  case KEY_LLVM_VERSION: return read_number(parser, value, &options->llvm_version);
  case KEY_PASSES: options->passes = value; return check_pass_names(parser, value);
  case KEY_PRINT_AFTER:
    options->print_after = value;
    return strcmp(value, "all") == 0 || check_pass_names(parser, value);
  case KEY_REMARKS: options->prints_remarks = true; break;
  case KEY_TIME_PASSES: options->times_passes = true; break;
  case KEY_VERIFY_EACH: options->verifies_each = true; break;
  case KEY_DUMP_ALL: options->dump_folder = value; break;
  default: return apply_choice(parser, key, value);
  }
  return true;
}

// ---- Reading the arguments.

static const struct option *long_options(Arena *arena) {
  struct option *all = ARENA_ARRAY(arena, struct option, ARRAY_LENGTH(option_rows) + 1);
  struct option *next = all;
  for (const OptionRow *row = option_rows; row < option_rows + ARRAY_LENGTH(option_rows); row++) {
    if (row->key <= KEY_HEADING) continue;
    const char *name = row->spelling + strspn(row->spelling, "-");
    size_t length = strcspn(name, "[=");
    int value = name[length] == '=' ? required_argument : no_argument;
    if (name[length] == '[') value = optional_argument;
    *next++ = (struct option){arena_copy_text(arena, name, length), value, NULL, row->key};
  }
  return all;
}

static bool only_informs(const Options *options) {
  return options->action >= ACTION_HELP;
}

static bool read_arguments(Parser *parser, int count, char **arguments) {
  const struct option *known = long_options(parser->arena);
  optind = 0;
  while (!only_informs(parser->options)) {
    const char *word = arguments[optind ? optind : 1];
    int position = -1;
    int key = getopt_long_only(count, arguments, letter_options, known, &position);
    if (key == -1) break;
    parser->spelling = arena_copy_text(parser->arena, word, key == 'O' ? 2 : strcspn(word, "="));
    // getopt would read -f as short for -fsyntax-only, and -gs as -g -s.
    bool is_abbreviated =
        position >= 0 && strcmp(parser->spelling + strspn(word, "-"), known[position].name) != 0;
    bool is_cluster = key != KEY_FILE && key < KEY_HEADING && strchr("Scgwh", key) && word[2];
    if (key == '?' || is_abbreviated || is_cluster)
      return complain("unknown option '%s'; --help lists the options", word);
    if (key == ':' || (optarg && !*optarg))
      return key == KEY_FILE ? complain("a file name is empty")
                             : complain("%s needs a value", parser->spelling);
    if (!apply_option(parser, key, optarg ? optarg : "")) return false;
  }
  while (!only_informs(parser->options) && optind < count)
    VECTOR_PUSH(parser->arena, parser->files, arguments[optind++]);
  return true;
}

static bool read_environment(Parser *parser, const char *variable) {
  const char *flags = getenv(variable);
  if (!flags) return true;
  VECTOR(char *) words = {0};
  VECTOR_PUSH(parser->arena, words, "sysyc");
  char *rest = arena_copy_text(parser->arena, flags, strlen(flags));
  for (char *word; (word = strsep(&rest, " \t\n"));)
    if (*word) VECTOR_PUSH(parser->arena, words, word);
  VECTOR_PUSH(parser->arena, words, NULL);
  return read_arguments(parser, (int)words.count - 1, words.items);
}

// ---- Settling the whole.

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

static bool settle_missing_input(Options *options) {
  if (!dialect_has(options->language.dialect, FEATURE_COURSE_FILES)) {
    if (access(COURSE_INPUT_FILE, F_OK) != 0) return complain("no input file; try --help");
    return complain("no input file; to compile " COURSE_INPUT_FILE " as BUAA's course does, name "
                    "the year with --std, here or in SYSYC_FLAGS");
  }
  options->input = COURSE_INPUT_FILE;
  if (options->action == ACTION_COMPILE && options->emit == EMIT_LLVM && !options->output) {
    options->action = ACTION_COURSE;
    options->output = COURSE_OUTPUT_FILE;
    options->diagnostics.error_limit = 0;
  }
  return true;
}

// A SysY source may end in .c too, so C is a library only after the source of an executable.
static bool is_library(const Parser *parser, const char *path) {
  const Options *options = parser->options;
  if (has_suffix(path, ".c")) return options->input && options->emit == EMIT_EXE;
  if (parser->files.count == 1) return false;
  if (has_suffix(path, ".o")) return options->output || options->emit == EMIT_EXE;
  return has_suffix(path, ".a") || has_suffix(path, ".so");
}

// Tells the source from the libraries and from an output that is named without -o.
static bool sort_files(const Parser *parser) {
  Options *options = parser->options;
  const char *second = NULL;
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

static bool settle_libraries(const Parser *parser) {
  Options *options = parser->options;
  if (!options->libraries.count) return true;
  if (options->emit == EMIT_LLVM && !parser->has_emit && !parser->wants_llvm &&
      options->action == ACTION_COMPILE)
    options->emit = EMIT_EXE;
  return options->emit == EMIT_EXE ||
         complain("'%s' is a library, which only --emit=exe links", options->libraries.items[0]);
}

static bool settle_files(const Parser *parser) {
  Options *options = parser->options;
  if (!sort_files(parser) || !settle_libraries(parser)) return false;
  if (options->action == ACTION_RUN && (options->output || options->emit != EMIT_LLVM))
    return complain("--run writes nothing, so it takes no output file and no other kind of output");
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
  const Target *owner = options->processor ? target_of_processor(options->processor) : NULL;
  if (owner && !options->target && !target_host()->processors[0] && needs_llvm(options))
    return complain("-march=%s is another kind of machine; add --target=%s", options->processor,
                    owner->name);
  if (!options->target || options->target == target_host()) return true;
  if (options->action == ACTION_RUN)
    return complain("--run cannot run a program for %s here", options->target->name);
  if (options->processor && strcmp(options->processor, "native") == 0)
    return complain("-march=native means this machine, which is not %s", options->target->name);
  return true;
}

static bool wants_colour(ColorChoice choice) {
  if (choice != COLOR_AUTO) return choice == COLOR_ALWAYS;
  const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
  return !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0) &&
         isatty(STDERR_FILENO);
}

bool parse_options(Arena *arena, int count, char **arguments, Options *options) {
  *options = default_options();
  options->input = options->output = NULL;
  Parser parser = {.arena = arena, .options = options, .color = COLOR_AUTO};
  if (!read_environment(&parser, "SYSYC_FLAGS") || !read_arguments(&parser, count, arguments) ||
      !read_environment(&parser, "SYSYC_FINAL_FLAGS"))
    return false;
  if (only_informs(options)) return true;

  if (parser.wants_llvm && options->emit == EMIT_ASM) options->emit = EMIT_LLVM;
  if (parser.is_syntax_only) options->emit = EMIT_NOTHING;
  if (parser.is_ustc_call && !parser.has_dialect)
    options->language.dialect = dialect_named("sysyf");
  // The page starts from the unoptimised IR in any case, and is there to show the passes.
  if (options->emit == EMIT_HTML && !parser.has_level) options->level = HIGHEST_OWN_LEVEL;
  options->has_opaque_pointers &= options->action != ACTION_RUN;
  options->irgen.lowers_conditions_to_jumps =
      !options->level && !options->passes && options->emit != EMIT_LOOPS;
  options->diagnostics.colour = wants_colour(parser.color);
  return settle_files(&parser) && check_machine(options);
}
