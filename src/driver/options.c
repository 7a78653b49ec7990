// One table gives getopt the options and --help its lines. Parsing takes two steps: each option is
// applied as it comes, and what depends on several of them is left to settle.c.
#include "driver/options.h"

#include "driver/messages.h"
#include "driver/settle.h"
#include "opt/optimiser.h"

#include <getopt.h>
#include <stdlib.h>

// getopt names a one-letter option by its letter, so the others come after every letter.
typedef enum {
  KEY_FILE = 1,
  KEY_HEADING = 256,
  KEY_ABLATE,
  KEY_COLOR,
  KEY_DISABLE_PASS,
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
  KEY_PROFILE,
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
    {KEY_HEADING, "Output", nullptr},
    {'o', "-o FILE", "write to FILE and not to standard output"},
    {KEY_EMIT, "--emit=KIND", "choose what to write (see below)"},
    {'S', "-S", "the same as --emit=asm"},
    {'c', "-c", "the same as --emit=obj"},
    {KEY_RUN, "--run[=interpret|lli]", "run the program, and exit with its status"},
    {KEY_PROFILE, "--profile", "run it, and count what each line and loop did"},
    {KEY_SYNTAX_ONLY, "-fsyntax-only", "check the program and write nothing"},
    {KEY_RUNTIME, "--runtime=embed|declare",
     "define the library's functions, or only declare them"},
    {KEY_POINTERS, "--pointers=typed|opaque", "write i32* (the default), or ptr as LLVM 15 does"},

    {KEY_HEADING, "Language and messages", nullptr},
    {KEY_STD, "--std=DIALECT", "choose the dialect (see below)"},
    {KEY_PEDANTIC, "--pedantic", "refuse what the dialect's official grammar lacks"},
    {'w', "-w", "print no warnings"},
    {'W', "-Wall", "also warn of unused names and unreachable code"},
    {'W', "-Werror", "treat warnings as errors"},
    {'W', "-WNAME, -Wno-NAME", "switch one warning on or off"},
    {KEY_ERROR_FORMAT, "--error-format=human|json|buaa", "choose how messages are written"},
    {KEY_ERROR_LIMIT, "--error-limit=N", "stop after N errors (20); 0 for no limit"},
    {KEY_COLOR, "--color[=always|never|auto]", "colour the messages"},

    {KEY_HEADING, "Code", nullptr},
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

    {KEY_HEADING, "Watching the optimiser", nullptr},
    {KEY_LIST_PASSES, "--list-passes", "list the passes"},
    {KEY_PASSES, "--passes=A,B,C", "run these passes in place of the level's"},
    {KEY_DISABLE_PASS, "--disable-pass=A,B", "leave these passes out"},
    {KEY_ABLATE, "--ablate", "time the program without each pass in turn"},
    {KEY_PRINT_AFTER, "--print-after=A,B|all", "print the IR after these passes"},
    {KEY_REMARKS, "--remarks", "say by line what each pass did, or why it could not"},
    {KEY_TIME_PASSES, "--time-passes", "print the time that each stage took"},
    {KEY_VERIFY_EACH, "--verify-each", "verify the IR after each pass"},
    {KEY_DUMP_ALL, "--dump-all=FOLDER", "write a numbered file for each stage"},

    {KEY_HEADING, "Other", nullptr},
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
        nullptr};

enum { LONGEST_NUMBER = 9 };

Options default_options() {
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

void disable_passes(Arena *arena, Options *options, const char *list) {
  options->disabled_passes = options->disabled_passes
                                 ? arena_format(arena, "%s,%s", options->disabled_passes, list)
                                 : list;
}

const Target *target_of(const Options *options) {
  return options->target ? options->target : target_host();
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
#define X(kind, name, summary) buffer_format(out, "  %-13s %s\n", name, summary);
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
static bool refuse_value(const OptionParser *parser, const char *value, Buffer *choices) {
  complain("'%s' is no value for %s; choose from %s", value, parser->spelling,
           buffer_text(choices));
  buffer_free(choices);
  return false;
}

static bool refuse_name(const OptionParser *parser, const char *value,
                        void (*write_names)(Buffer *)) {
  Buffer choices = {};
  write_names(&choices);
  return refuse_value(parser, value, &choices);
}

// The position of the value among the choices, which end in null; or -1 after a complaint.
static int choose(const OptionParser *parser, const char *value, const char *const *choices) {
  for (int i = 0; choices[i]; i++)
    if (strcmp(value, choices[i]) == 0) return i;
  Buffer names = {};
  for (int i = 0; choices[i]; i++) buffer_format(&names, "%s%s", i ? ", " : "", choices[i]);
  refuse_value(parser, value, &names);
  return -1;
}

#define CHOOSE(parser, value, ...)                                                                 \
  choose(parser, value, (const char *const[]){__VA_ARGS__, nullptr})

static bool read_number(const OptionParser *parser, const char *value, unsigned *number) {
  size_t digits = strspn(value, "0123456789");
  if (!digits || digits > LONGEST_NUMBER || value[digits])
    return complain("%s takes a number, not '%s'", parser->spelling, value);
  *number = (unsigned)strtoul(value, nullptr, 10);
  return true;
}

static bool is_pass_name(const char *name) {
  for (uint32_t i = 0; pass_description(i); i++)
    if (strcmp(pass_description(i)->name, name) == 0) return true;
  return false;
}

static bool check_pass_names(const OptionParser *parser, const char *list) {
  char *rest = arena_copy_text(parser->arena, list, strlen(list));
  for (const char *name; (name = strsep(&rest, ","));)
    if (!is_pass_name(name))
      return complain("there is no pass named '%s'; --list-passes lists them", name);
  return true;
}

// Options whose value is one of a few words. `choice` is negative after a complaint.
static bool apply_choice(OptionParser *parser, int key, const char *value) {
  Options *options = parser->options;
  int choice = -1;
  switch (key) {
  case 'O':
    options->level = choice = *value ? CHOOSE(parser, value, "0", "1", "2", "3") : 1;
    options->has_level = true;
    break;
  case KEY_EMIT:
    options->emit = choice = choose(parser, value, emit_names);
    parser->has_emit = true;
    break;
  case KEY_RUN:
    options->action = ACTION_RUN;
    options->runner = choice = *value ? CHOOSE(parser, value, "interpret", "lli") : RUNNER_SOONEST;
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
static bool apply_option(OptionParser *parser, int key, const char *value) {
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
  case KEY_PROFILE:
    options->action = ACTION_RUN;
    options->profiles = true;
    break;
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
  case KEY_DISABLE_PASS:
    disable_passes(parser->arena, options, value);
    return check_pass_names(parser, value);
  case KEY_ABLATE:
    options->action = ACTION_RUN;
    options->ablates = true;
    break;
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
    *next++ = (struct option){arena_copy_text(arena, name, length), value, nullptr, row->key};
  }
  return all;
}

static bool only_informs(const Options *options) {
  return options->action >= ACTION_HELP;
}

static bool read_arguments(OptionParser *parser, int count, char **arguments) {
  const struct option *known = long_options(parser->arena);
  optind = 0;
  while (!only_informs(parser->options)) {
    const char *word = arguments[optind ? optind : 1];
    int position = -1;
    int key = getopt_long_only(count, arguments, letter_options, known, &position);
    if (key == -1 && word && strcmp(word, "-") == 0) { // musl's getopt stops at it
      VECTOR_PUSH(parser->arena, parser->files, arguments[optind++]);
      continue;
    }
    if (key == -1 || !word) break;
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

static bool read_environment(OptionParser *parser, const char *variable) {
  const char *flags = getenv(variable);
  if (!flags) return true;
  VECTOR(char *) words = {};
  VECTOR_PUSH(parser->arena, words, "sysyc");
  char *rest = arena_copy_text(parser->arena, flags, strlen(flags));
  for (char *word; (word = strsep(&rest, " \t\n"));)
    if (*word) VECTOR_PUSH(parser->arena, words, word);
  VECTOR_PUSH(parser->arena, words, nullptr);
  return read_arguments(parser, (int)words.count - 1, words.items);
}

bool parse_options(Arena *arena, int count, char **arguments, Options *options) {
  *options = default_options();
  options->input = options->output = nullptr;
  OptionParser parser = {.arena = arena, .options = options, .color = COLOR_AUTO};
  if (!read_environment(&parser, "SYSYC_FLAGS") || !read_arguments(&parser, count, arguments) ||
      !read_environment(&parser, "SYSYC_FINAL_FLAGS"))
    return false;
  return only_informs(options) || settle_options(&parser);
}
