// Reads the command line with getopt_long, then settles what follows from it.
#include "grade/options.h"

#include "grade/files.h"
#include "support/process.h"
#include "support/version.h"

#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_SECONDS = 60, DEFAULT_MEMORY_MIB = 2048, DEFAULT_OUTPUT_MIB = 64, MIB = 1 << 20 };

// Keeps every product with a unit inside its type.
static const double LARGEST_NUMBER = 1e9;

#define OPTIONS(X)                                                                                 \
  X(COMPILER, "compiler", "COMMAND",                                                               \
    "test this compiler, called as the preset says, and not sysyc")                                \
  X(PRESET, "preset", "NAME", "how the compiler is called, and what it writes")                    \
  X(COMPILE, "compile", "TEMPLATE", "the whole command that compiles")                             \
  X(LINK, "link", "TEMPLATE", "the command that links")                                            \
  X(RUN, "run", "TEMPLATE", "the command that runs the program")                                   \
  X(RUNTIME, "runtime", "FILE", "link the course's library, and not sysyc's")                      \
  X(FLAGS, "flags", "WORDS", "flags for the compiler under test")                                  \
  X(STD, "std", "DIALECT", "the dialect of the cases, for sysyc and its runtime")                  \
  X(SYSYC, "sysyc", "PATH", "which sysyc to use")                                                  \
  X(FILTER, "filter", "REGEX", "only the cases whose path matches")                                \
  X(REJECT, "reject", "", "every case must be refused")                                            \
  X(JOBS, "jobs", "N", "cases at a time (one for each CPU; one when timing)")                      \
  X(TIMEOUT, "timeout", "SECONDS", "for each command (60)")                                        \
  X(MEMORY, "memory", "MIB", "resident memory for each command (2048)")                            \
  X(OUTPUT, "output-limit", "MIB", "output of each command (64)")                                  \
  X(JUNIT, "junit", "FILE", "also write JUnit XML")                                                \
  X(GRADESCOPE, "gradescope", "FILE", "also write Gradescope's results.json")                      \
  X(POINTS, "points", "N", "Gradescope points for all cases together (one for each)")              \
  X(TIMING, "timing", "", "score the programs' speed against sysyc -O3")                           \
  X(WRITE, "write-expected", "", "write the missing expected files, with sysyc --sanitize")        \
  X(OVERWRITE, "overwrite", "", "with --write-expected: replace those that exist")                 \
  X(VERBOSE, "verbose", "", "also list the cases that pass")                                       \
  X(HELP, "help", "", "print this text")                                                           \
  X(VERSION, "version", "", "print the version")

#define AS_ENUMERATOR(id, name, value, summary) OPTION_##id,
#define AS_ROW(id, name, value, summary) {name, value, summary},
#define AS_GETOPT(id, name, value, summary)                                                        \
  {name, sizeof(value) > 1 ? required_argument : no_argument, NULL, OPTION_##id},

enum { OPTIONS(AS_ENUMERATOR) OPTION_COUNT };

static const struct { const char *name, *value, *summary; } ROWS[] = {OPTIONS(AS_ROW)};

// The last value of each option: NULL if it was not given, and "" if it takes none.
typedef const char *Given[OPTION_COUNT];

static _Noreturn void print_help(Arena *arena) {
  puts("usage: sysy-grade [OPTION]... FOLDER...\n"
       "Compiles and runs the SysY test cases in the folders, and checks what they print.\n\n"
       "Options:");
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    const char *usage =
        arena_format(arena, "--%s%s%s", ROWS[i].name, *ROWS[i].value ? "=" : "", ROWS[i].value);
    printf("  %-20s %s\n", usage, ROWS[i].summary);
  }
  puts("\nPresets (by default lli for sysyc, and llvm for another compiler):");
  for (size_t i = 0; preset_at(i); i++)
    printf("  %-20s %s\n", preset_at(i)->name, preset_at(i)->summary);
  puts("\nTemplates may use {source}, {output}, {runtime}, {program}, {flags}, {compiler},\n"
       "{sysyc} and {here}. This is not a sandbox: run it where students' code can do no harm.");
  exit(EXIT_SUCCESS);
}

static void read_options(int count, char **arguments, Given given) {
  static const struct option TABLE[] = {OPTIONS(AS_GETOPT){0}};
  for (int id; (id = getopt_long(count, arguments, "j:v", TABLE, NULL)) != -1;) {
    if (id == '?') cannot_grade("see 'sysy-grade --help'");
    if (id == 'j') id = OPTION_JOBS;
    if (id == 'v') id = OPTION_VERBOSE;
    given[id] = optarg ? optarg : "";
  }
}

double positive_number(const char *name, const char *text) {
  char *end = NULL;
  double number = strtod(text, &end);
  if (*end || !(number > 0 && number <= LARGEST_NUMBER))
    cannot_grade("--%s needs a number above zero, not '%s'", name, text);
  return number;
}

static double number_option(Given given, int id, double otherwise) {
  return given[id] ? positive_number(ROWS[id].name, given[id]) : otherwise;
}

const char *default_sysyc(Arena *arena) {
  const char *named = getenv("SYSYC");
  if (named && *named) return named;
  char self[PATH_MAX] = "";
  if (readlink("/proc/self/exe", self, sizeof self - 1) < 0) return "sysyc";
  const char *beside = arena_format(arena, "%.*ssysyc", (int)(basename(self) - self), self);
  return find_program(arena, beside) ? beside : "sysyc";
}

static unsigned usable_cpus(void) {
  cpu_set_t cpus;
  return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (unsigned)CPU_COUNT(&cpus) : 1;
}

static const Preset *find_preset(const char *name) {
  if (!name) return NULL;
  for (size_t i = 0; preset_at(i); i++)
    if (strcmp(preset_at(i)->name, name) == 0) return preset_at(i);
  cannot_grade("there is no preset '%s'; see 'sysy-grade --help'", name);
}

static const regex_t *compile_filter(Arena *arena, const char *pattern) {
  if (!pattern) return NULL;
  regex_t *filter = ARENA_NEW(arena, regex_t);
  if (regcomp(filter, pattern, REG_EXTENDED | REG_NOSUB) != 0)
    cannot_grade("--filter needs an extended regular expression, not '%s'", pattern);
  return filter;
}

static Mode choose_mode(Given given) {
  static const int NOT_WHEN_WRITING[] = {OPTION_COMPILER, OPTION_COMPILE, OPTION_RUNTIME,
                                         OPTION_TIMING, OPTION_REJECT};
  if (given[OPTION_OVERWRITE] && !given[OPTION_WRITE])
    cannot_grade("--overwrite needs --write-expected");
  if (!given[OPTION_WRITE]) return given[OPTION_TIMING] ? MODE_TIMING : MODE_GRADE;
  for (size_t i = 0; i < ARRAY_LENGTH(NOT_WHEN_WRITING); i++)
    if (given[NOT_WHEN_WRITING[i]])
      cannot_grade("--write-expected does not go with --%s", ROWS[NOT_WHEN_WRITING[i]].name);
  return MODE_WRITE_EXPECTED;
}

static void choose_toolchains(Arena *arena, Given given, Options *options) {
  ToolchainChoice choice = {
      .sysyc = given[OPTION_SYSYC] ? given[OPTION_SYSYC] : default_sysyc(arena),
      .preset = find_preset(given[OPTION_PRESET]),
      .compiler = given[OPTION_COMPILER],
      .compile = given[OPTION_COMPILE],
      .link = given[OPTION_LINK],
      .run = given[OPTION_RUN],
      .runtime = given[OPTION_RUNTIME],
  };
  Words flags = split_words(arena, options->mode == MODE_WRITE_EXPECTED ? "--sanitize" : "");
  if (given[OPTION_FLAGS]) add_words(arena, &flags, split_words(arena, given[OPTION_FLAGS]));
  options->tested = make_toolchain(arena, choice, flags);
  if (options->mode != MODE_TIMING) return;

  // The reference is linked and run in the same way, and keeps to one thread as students' do.
  choice.preset = options->tested.preset;
  choice.compiler = choice.compile = NULL;
  options->reference = make_toolchain(arena, choice, split_words(arena, "-O3 --threads=1"));
}

Options parse_options(Arena *arena, int count, char **arguments) {
  Given given = {0};
  read_options(count, arguments, given);
  if (given[OPTION_HELP]) print_help(arena);
  if (given[OPTION_VERSION]) {
    puts("sysy-grade " SYSYC_VERSION);
    exit(EXIT_SUCCESS);
  }
  if (optind == count) cannot_grade("name a folder of cases; see 'sysy-grade --help'");

  Mode mode = choose_mode(given);
  Options options = {
      .mode = mode,
      .limits = {number_option(given, OPTION_TIMEOUT, DEFAULT_SECONDS),
                 (size_t)(number_option(given, OPTION_MEMORY, DEFAULT_MEMORY_MIB) * MIB),
                 (size_t)(number_option(given, OPTION_OUTPUT, DEFAULT_OUTPUT_MIB) * MIB)},
      .jobs = (unsigned)ceil(
          number_option(given, OPTION_JOBS, mode == MODE_TIMING ? 1 : usable_cpus())),
      .overwrites = given[OPTION_OVERWRITE] != NULL,
      .is_verbose = given[OPTION_VERBOSE] != NULL,
      .junit_path = given[OPTION_JUNIT],
      .gradescope_path = given[OPTION_GRADESCOPE],
      .points = number_option(given, OPTION_POINTS, 0),
  };
  for (int i = optind; i < count; i++) add_word(arena, &options.paths, arguments[i]);
  if (given[OPTION_STD])
    add_word(arena, &options.dialect, arena_format(arena, "--std=%s", given[OPTION_STD]));
  choose_toolchains(arena, given, &options);
  options.search = (CaseSearch){.filter = compile_filter(arena, given[OPTION_FILTER]),
                                .refuses_all = given[OPTION_REJECT] != NULL,
                                .takes_bare_c_files = mode == MODE_WRITE_EXPECTED};
  return options;
}
