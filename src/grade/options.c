// Reads the command line with getopt_long, then settles what follows from it.
#include "grade/options.h"

#include "grade/files.h"
#include "support/process.h"
#include "support/system.h"
#include "support/version.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
  DEFAULT_SECONDS = 60,
  DEFAULT_BUILD_SECONDS = 600,
  DEFAULT_MEMORY_MIB = 2048,
  DEFAULT_OUTPUT_MIB = 64,
  SEEDS = 1000000,
  // Under a memory quota: what is set aside for the grader, and the least that a further job needs.
  GRADER_MIB = 128,
  LEAST_JOB_MIB = 1024,
};

// Keeps every product with a unit inside its type.
static const double LARGEST_NUMBER = 1e9;

// The fourth column says whether the option can change a verdict.
#define OPTIONS(X)                                                                                 \
  X(COMPILER, "compiler", "COMMAND", true, "test this compiler, called as the preset says")        \
  X(BUILD, "build", "COMMAND", true, "first build it with this shell command")                     \
  X(PRESET, "preset", "NAME", true, "how the compiler is called, and what it writes")              \
  X(STAGE, "stage", "NAME", true, "grade BUAA's file of the lexer, parser or symbols")             \
  X(COMPILE, "compile", "TEMPLATE", true, "the whole command that compiles")                       \
  X(LINK, "link", "TEMPLATE", true, "the command that links")                                      \
  X(RUN, "run", "TEMPLATE", true, "the command that runs the program")                             \
  X(RUNTIME, "runtime", "FILE", true, "link the course's library (C, IR or binary), not sysyc's")  \
  X(FLAGS, "flags", "WORDS", true, "flags for the compiler under test")                            \
  X(STD, "std", "DIALECT", true, "the dialect of the cases, for sysyc and its runtime")            \
  X(SYSYC, "sysyc", "PATH", true, "which sysyc to use")                                            \
  X(LLVM, "llvm-version", "N", true, "use this LLVM alone (any that can read the IR)")             \
  X(NO_CHECK, "no-check", "", true, "do not try the set-up on sysyc's own output")                 \
  X(FILTER, "filter", "REGEX", false, "only the cases whose path matches")                         \
  X(RERUN, "rerun-failed", "", false, "run again what failed, as --keep or --results recorded it") \
  X(REJECT, "reject", "", true, "every case must be refused")                                      \
  X(ERROR_LINE, "error-line", "REGEX", true, "check the line numbers that this finds in messages") \
  X(CLASS, "class", "FOLDER", false, "grade each folder or archive in it, confined")               \
  X(RESULTS, "results", "FOLDER", false, "where the class's marks, feedback and page go")          \
  X(ALLOW, "allow", "PATH", true, "let submissions read this too; may be repeated")                \
  X(NO_SANDBOX, "no-sandbox", "", true, "do not confine submissions, as inside a container")       \
  X(JOBS, "jobs", "N", false, "cases at a time (one for each CPU; one when timing)")               \
  X(TIMEOUT, "timeout", "SECONDS", true, "for each command (60)")                                  \
  X(BUILD_TIMEOUT, "build-timeout", "SECONDS", true, "for each build (600)")                       \
  X(TIME_LIMIT, "time-limit", "SECONDS", false, "for the whole run")                               \
  X(MEMORY, "memory", "MIB", true, "resident memory for each command (2048)")                      \
  X(OUTPUT, "output-limit", "MIB", true, "output of each command (64)")                            \
  X(KEEP, "keep", "FOLDER", false, "leave each failure's files there")                             \
  X(REDUCE, "reduce", "", false, "cut each distinct failure down to a few lines")                  \
  X(FUZZ, "fuzz", "SECONDS", false, "try generated programs, and reduce those that fail")          \
  X(GENERATE, "generate", "N", false, "write so many generated cases into the folder")             \
  X(COVERAGE, "coverage", "", false, "list what the cases leave out of the language")              \
  X(WITHOUT, "without", "PARTS", false, "parts of the language to leave out of those three")       \
  X(SEED, "seed", "N", false, "which programs are generated")                                      \
  X(JUNIT, "junit", "FILE", false, "also write JUnit XML")                                         \
  X(GRADESCOPE, "gradescope", "FILE", false, "also write Gradescope's results.json")               \
  X(POINTS, "points", "N", false, "Gradescope points for all cases together")                      \
  X(TIMING, "timing", "", true, "score the programs' speed against sysyc -O3")                     \
  X(BASELINE, "baseline", "COMMAND", true, "score it against this compiler")                       \
  X(TIMINGS, "timings", "FILE", false, "also write the programs' times as CSV")                    \
  X(WRITE, "write-expected", "", false, "write the missing expected files, with sysyc --sanitize") \
  X(REFERENCE, "reference", "COMMAND", false, "write them, and .errors files, with this compiler") \
  X(OVERWRITE, "overwrite", "", false, "also replace the expected files that exist")               \
  X(VERBOSE, "verbose", "", false, "also list the cases that pass")                                \
  X(HELP, "help", "", false, "print this text")                                                    \
  X(VERSION, "version", "", false, "print the version")

#define AS_ENUMERATOR(id, name, value, is_decisive, summary) OPTION_##id,
#define AS_ROW(id, name, value, is_decisive, summary) {name, value, summary, is_decisive},
#define AS_GETOPT(id, name, value, is_decisive, summary)                                           \
  {name, sizeof(value) > 1 ? required_argument : no_argument, nullptr, OPTION_##id},

enum { OPTIONS(AS_ENUMERATOR) OPTION_COUNT };

static_assert(OPTION_COUNT <= '?', "getopt_long's own results must be no option's");

static const struct {
  const char *name, *value, *summary;
  bool is_decisive;
} ROWS[] = {OPTIONS(AS_ROW)};

// The last value of each option: null if it was not given, and "" if it takes none.
typedef const char *Given[OPTION_COUNT];

static const char *spell_option(Arena *arena, int id, const char *value) {
  return arena_format(arena, "--%s%s%s", ROWS[id].name, *ROWS[id].value ? "=" : "", value);
}

static const char *list_of_parts(Arena *arena) {
  Buffer list = {};
  for (int i = 0; i < PART_COUNT; i++)
    if (is_optional_part(i)) buffer_format(&list, "%s%s", i ? ", " : "", part_name(i));
  return finish_text(arena, &list);
}

[[noreturn]] static void print_help(Arena *arena) {
  puts("usage: sysy-grade [OPTION]... FOLDER...\n"
       "       sysy-grade [OPTION]... --fuzz=SECONDS\n"
       "Compiles and runs the SysY test cases in the folders, and checks what they print.\n"
       "Without --compiler or --compile, it tests sysyc.\n\n"
       "Options:");
  for (int id = 0; id < OPTION_COUNT; id++)
    printf("  %-23s %s\n", spell_option(arena, id, ROWS[id].value), ROWS[id].summary);
  puts("\nPresets (by default lli for sysyc, and llvm for another compiler):");
  for (size_t i = 0; preset_at(i); i++)
    printf("  %-23s %s\n", preset_at(i)->name, preset_at(i)->summary);
  printf("\nParts: %s\n", list_of_parts(arena));
  puts("\nTemplates may use {source}, {output}, {runtime}, {library}, {program}, {flags},\n"
       "{compiler}, {sysyc} and {here}. Only --class confines a compiler; else it runs as you.");
  exit(EXIT_SUCCESS);
}

// The shell leaves a tilde after `=` as it is.
static const char *allowed_path(Arena *arena, const char *path) {
  const char *home = getenv("HOME");
  if (home && lies_within(path, "~")) path = arena_format(arena, "%s%s", home, path + 1);
  if (!real_path(arena, path)) cannot_grade("--allow: there is no '%s'", path);
  return without_final_slashes(arena, path);
}

static Parts parts_named(Arena *arena, const char *list) {
  Parts parts = 0;
  for (size_t length = 0; *(list += strspn(list, ", ")); list += length) {
    length = strcspn(list, ", ");
    int i = 0;
    while (i < PART_COUNT &&
           !(is_optional_part(i) && text_equals((Text){list, length}, part_name(i))))
      i++;
    if (i == PART_COUNT)
      cannot_grade("--without: there is no part '%.*s'; the parts are %s", (int)length, list,
                   list_of_parts(arena));
    parts |= 1U << i;
  }
  return parts;
}

static void read_options(Arena *arena, int count, char **arguments, Given given, Options *options) {
  static const struct option TABLE[] = {OPTIONS(AS_GETOPT){}};
  for (int id; (id = getopt_long(count, arguments, "j:v", TABLE, nullptr)) != -1;) {
    if (id == '?') cannot_grade("see 'sysy-grade --help'");
    if (id == 'j') id = OPTION_JOBS;
    if (id == 'v') id = OPTION_VERBOSE;
    given[id] = optarg ? optarg : "";
    if (!*given[id] && *ROWS[id].value && id != OPTION_FLAGS && id != OPTION_FILTER)
      cannot_grade("--%s needs a value", ROWS[id].name);
    if (id == OPTION_ALLOW) add_word(arena, &options->allowed, allowed_path(arena, given[id]));
    if (id == OPTION_WITHOUT) options->without |= parts_named(arena, given[id]);
    if (ROWS[id].is_decisive)
      add_word(arena, &options->decisive, spell_option(arena, id, given[id]));
  }
  for (int i = optind; i < count; i++) add_word(arena, &options->paths, arguments[i]);
}

double positive_number(const char *name, const char *text) {
  char *end = nullptr;
  double number = strtod(text, &end);
  if (*end || !(number > 0 && number <= LARGEST_NUMBER))
    cannot_grade("--%s needs a number above zero, not '%s'", name, text);
  return number;
}

static double number_option(Given given, int id, double otherwise) {
  return given[id] ? positive_number(ROWS[id].name, given[id]) : otherwise;
}

static uint32_t whole_option(Given given, int id, uint32_t otherwise) {
  if (!given[id]) return otherwise;
  Text rest = text_from(given[id]);
  long number = take_number(&rest);
  if (number < 0 || rest.length || (double)number > LARGEST_NUMBER)
    cannot_grade("--%s needs a whole number up to %.0f, not '%s'", ROWS[id].name, LARGEST_NUMBER,
                 given[id]);
  return (uint32_t)number;
}

// POSIX has no \d, and would quietly match the letter.
static const regex_t *pattern_option(Arena *arena, Given given, int id) {
  if (!given[id]) return nullptr;
  Buffer text = {};
  for (const char *next = given[id]; *next;) {
    size_t length = next[0] == '\\' && next[1] ? 2 : 1;
    if (starts_with(next, "\\d"))
      buffer_string(&text, "[0-9]");
    else
      buffer_bytes(&text, next, length);
    next += length;
  }
  regex_t *pattern = ARENA_NEW(arena, regex_t);
  if (regcomp(pattern, finish_text(arena, &text), REG_EXTENDED) != 0)
    cannot_grade("--%s needs an extended regular expression, not '%s'", ROWS[id].name, given[id]);
  return pattern;
}

const char *default_sysyc(Arena *arena, const char *grader) {
  const char *named = getenv("SYSYC");
  if (named && *named) return named;
  const char *beside = path_in(arena, folder_of(arena, grader), "sysyc");
  return find_program(arena, beside) ? beside : "sysyc";
}

static void check_clash(Given given, int one, int other) {
  if (one != other && given[one] && given[other])
    cannot_grade("--%s does not go with --%s", ROWS[one].name, ROWS[other].name);
}

// Each of these does a job of its own, with none of the options that are for another.
static void check_job(Given given, int job) {
  static const int OTHERS[] = {OPTION_FUZZ,      OPTION_GENERATE, OPTION_COVERAGE,
                               OPTION_CLASS,     OPTION_WRITE,    OPTION_TIMING,
                               OPTION_REFERENCE, OPTION_BASELINE, OPTION_REJECT};
  static const int FOR_GRADES[] = {OPTION_JUNIT, OPTION_GRADESCOPE, OPTION_TIMINGS, OPTION_RERUN};
  static const int FOR_COMPILERS[] = {OPTION_COMPILER, OPTION_COMPILE, OPTION_KEEP, OPTION_REDUCE};
  for (size_t i = 0; i < ARRAY_LENGTH(OTHERS); i++)
    if (job != OPTION_REDUCE || OTHERS[i] != OPTION_FUZZ) check_clash(given, job, OTHERS[i]);
  if (job == OPTION_REDUCE) return;
  for (size_t i = 0; i < ARRAY_LENGTH(FOR_GRADES); i++) check_clash(given, job, FOR_GRADES[i]);
  if (job == OPTION_FUZZ) return;
  for (size_t i = 0; i < ARRAY_LENGTH(FOR_COMPILERS); i++)
    check_clash(given, job, FOR_COMPILERS[i]);
}

static void check_paths(Given given, Words paths) {
  if (given[OPTION_FUZZ] && paths.count)
    cannot_grade("--fuzz makes its own programs, and takes no folder; --keep=FOLDER keeps them");
  if (given[OPTION_GENERATE] && paths.count != 1)
    cannot_grade("--generate needs one folder to fill");
  if (!given[OPTION_FUZZ] && !paths.count)
    cannot_grade("name a folder of cases; see 'sysy-grade --help'");
}

static void check_combinations(Given given) {
  // Each needs one of the two after it.
  static const int NEEDS[][3] = {
      {OPTION_OVERWRITE, OPTION_WRITE, OPTION_REFERENCE},
      {OPTION_CLASS, OPTION_RESULTS, OPTION_RESULTS},
      {OPTION_CLASS, OPTION_COMPILER, OPTION_COMPILE},
      {OPTION_RESULTS, OPTION_CLASS, OPTION_CLASS},
      {OPTION_ALLOW, OPTION_CLASS, OPTION_CLASS},
      {OPTION_BUILD, OPTION_COMPILER, OPTION_COMPILE},
      {OPTION_RERUN, OPTION_KEEP, OPTION_CLASS},
      {OPTION_SEED, OPTION_FUZZ, OPTION_GENERATE},
  };
  static const int CLASHES[][2] = {
      {OPTION_WRITE, OPTION_COMPILER},     {OPTION_WRITE, OPTION_COMPILE},
      {OPTION_WRITE, OPTION_TIMING},       {OPTION_WRITE, OPTION_BASELINE},
      {OPTION_WRITE, OPTION_KEEP},         {OPTION_REFERENCE, OPTION_COMPILER},
      {OPTION_REFERENCE, OPTION_COMPILE},  {OPTION_REFERENCE, OPTION_TIMING},
      {OPTION_REFERENCE, OPTION_BASELINE}, {OPTION_REFERENCE, OPTION_KEEP},
      {OPTION_CLASS, OPTION_JUNIT},        {OPTION_CLASS, OPTION_GRADESCOPE},
      {OPTION_CLASS, OPTION_POINTS},
  };
  static const int NOT_FOR_STAGES[] = {OPTION_LINK,      OPTION_RUN,        OPTION_RUNTIME,
                                       OPTION_REJECT,    OPTION_ERROR_LINE, OPTION_TIMING,
                                       OPTION_BASELINE,  OPTION_TIMINGS,    OPTION_WRITE,
                                       OPTION_REFERENCE, OPTION_GENERATE,   OPTION_COVERAGE};
  for (size_t i = 0; i < ARRAY_LENGTH(NEEDS); i++) {
    const int *row = NEEDS[i];
    if (row[0] == OPTION_OVERWRITE && given[OPTION_GENERATE]) continue;
    if (given[row[0]] && !given[row[1]] && !given[row[2]])
      cannot_grade("--%s needs --%s%s%s", ROWS[row[0]].name, ROWS[row[1]].name,
                   row[1] == row[2] ? "" : " or --", row[1] == row[2] ? "" : ROWS[row[2]].name);
  }
  for (size_t i = 0; i < ARRAY_LENGTH(CLASHES); i++)
    check_clash(given, CLASHES[i][0], CLASHES[i][1]);
  for (int job = OPTION_COVERAGE; job >= OPTION_REDUCE; job--) check_job(given, job);
  for (size_t i = 0; i < ARRAY_LENGTH(NOT_FOR_STAGES); i++)
    check_clash(given, OPTION_STAGE, NOT_FOR_STAGES[i]);
  if (given[OPTION_WITHOUT] && !given[OPTION_FUZZ] && !given[OPTION_GENERATE] &&
      !given[OPTION_COVERAGE])
    cannot_grade("--without needs --fuzz, --generate or --coverage");
  if (given[OPTION_WRITE] && !given[OPTION_REFERENCE] &&
      (given[OPTION_RUNTIME] || given[OPTION_REJECT]))
    cannot_grade("--write-expected takes --runtime and --reject only with --reference");
}

static Mode choose_mode(Given given) {
  if (given[OPTION_FUZZ]) return MODE_FUZZ;
  if (given[OPTION_GENERATE]) return MODE_GENERATE;
  if (given[OPTION_COVERAGE]) return MODE_COVERAGE;
  if (given[OPTION_WRITE] || given[OPTION_REFERENCE]) return MODE_WRITE_EXPECTED;
  return given[OPTION_TIMING] || given[OPTION_BASELINE] ? MODE_TIMING : MODE_GRADE;
}

static bool names_a_way_to_run(Given given) {
  return given[OPTION_PRESET] || given[OPTION_LINK] || given[OPTION_RUN] || given[OPTION_RUNTIME] ||
         given[OPTION_LLVM];
}

static void choose_tools(Arena *arena, Given given, Options *options) {
  bool is_sysyc = !given[OPTION_COMPILER] && !given[OPTION_COMPILE] && !given[OPTION_REFERENCE];
  const Preset *usual = preset_at(is_sysyc && !given[OPTION_RUNTIME] ? 0 : 1);
  if (given[OPTION_STAGE]) usual = find_preset("buaa");
  options->choice = (ToolchainChoice){
      .sysyc = given[OPTION_SYSYC] ? given[OPTION_SYSYC] : default_sysyc(arena, options->grader),
      .preset = given[OPTION_PRESET] ? find_preset(given[OPTION_PRESET]) : usual,
      .stage = given[OPTION_STAGE] ? find_stage(given[OPTION_STAGE]) : nullptr,
      .compiler = given[OPTION_COMPILER],
      .compile = given[OPTION_COMPILE],
      .link = given[OPTION_LINK],
      .run = given[OPTION_RUN],
      .runtime = given[OPTION_RUNTIME] ? absolute_path(arena, given[OPTION_RUNTIME]) : nullptr,
      .is_timed = options->mode == MODE_TIMING || given[OPTION_TIMINGS],
  };
  if (given[OPTION_RUNTIME] && !is_regular_file(given[OPTION_RUNTIME]))
    cannot_grade("cannot read the runtime '%s'", given[OPTION_RUNTIME]);
  if (is_sysyc && options->mode == MODE_WRITE_EXPECTED) {
    add_word(arena, &options->flags, "--sanitize");
    if (!names_a_way_to_run(given)) options->choice.run = "{sysyc} {flags} -w --run {source}";
  }
  if (given[OPTION_FLAGS])
    add_words(arena, &options->flags, split_words(arena, given[OPTION_FLAGS]));
  if (given[OPTION_STD])
    add_word(arena, &options->dialect, spell_option(arena, OPTION_STD, given[OPTION_STD]));
  options->build = given[OPTION_BUILD];
  options->reference = given[OPTION_REFERENCE];
  options->baseline = given[OPTION_BASELINE];
  options->llvm_version = (int)ceil(number_option(given, OPTION_LLVM, 0));
  options->error_line = pattern_option(arena, given, OPTION_ERROR_LINE);
  options->checks_set_up = !given[OPTION_NO_CHECK];
}

// The defaults stay inside a container's quotas, so that the kernel never has to kill the grader.
static void choose_limits(Given given, Options *options) {
  double quota_mib = (double)memory_quota() / MIB;
  double spare_mib = fmax(quota_mib - GRADER_MIB, quota_mib / 2);
  double job_mib = number_option(given, OPTION_MEMORY, LEAST_JOB_MIB);
  double jobs = fmax(1, fmin(usable_cpus(), floor(spare_mib / job_mib)));
  jobs = ceil(number_option(given, OPTION_JOBS, options->mode == MODE_TIMING ? 1 : jobs));
  options->jobs = (unsigned)jobs;
  double memory_mib = fmin(DEFAULT_MEMORY_MIB, floor(spare_mib / jobs));
  options->limits =
      (Limits){number_option(given, OPTION_TIMEOUT, DEFAULT_SECONDS),
               (size_t)(number_option(given, OPTION_MEMORY, memory_mib) * MIB),
               (size_t)(number_option(given, OPTION_OUTPUT, DEFAULT_OUTPUT_MIB) * MIB)};
  options->build_seconds = number_option(given, OPTION_BUILD_TIMEOUT, DEFAULT_BUILD_SECONDS);
  options->total_seconds = number_option(given, OPTION_TIME_LIMIT, 0);
}

Options parse_grader_options(Arena *arena, int count, char **arguments) {
  Given given = {};
  Options options = {.grader = own_path(arena, arguments[0])};
  read_options(arena, count, arguments, given, &options);
  if (given[OPTION_HELP]) print_help(arena);
  if (given[OPTION_VERSION]) {
    puts("sysy-grade " SYSYC_VERSION);
    exit(EXIT_SUCCESS);
  }
  check_paths(given, options.paths);
  check_combinations(given);

  options.mode = choose_mode(given);
  options.search = (CaseSearch){.filter = pattern_option(arena, given, OPTION_FILTER),
                                .refuses_all = given[OPTION_REJECT] != nullptr,
                                .takes_bare_c_files = options.mode == MODE_WRITE_EXPECTED};
  choose_tools(arena, given, &options);
  choose_limits(given, &options);
  options.class_folder = given[OPTION_CLASS];
  options.results_folder = given[OPTION_RESULTS];
  options.is_confined = given[OPTION_CLASS] && !given[OPTION_NO_SANDBOX];
  options.keep_folder = given[OPTION_KEEP];
  options.junit_path = given[OPTION_JUNIT];
  options.gradescope_path = given[OPTION_GRADESCOPE];
  options.timings_path = given[OPTION_TIMINGS];
  options.points = number_option(given, OPTION_POINTS, 0);
  options.overwrites = given[OPTION_OVERWRITE] != nullptr;
  options.reruns_failed = given[OPTION_RERUN] != nullptr;
  options.is_verbose = given[OPTION_VERBOSE] != nullptr;
  options.reduces = given[OPTION_REDUCE] || given[OPTION_FUZZ];
  options.fuzz_seconds = number_option(given, OPTION_FUZZ, 0);
  options.generated_count = whole_option(given, OPTION_GENERATE, 0);
  // Each hunt tries new programs, and a set of tests is always the same.
  options.seed =
      whole_option(given, OPTION_SEED, given[OPTION_FUZZ] ? (uint32_t)(time(nullptr) % SEEDS) : 1);
  return options;
}

void options_free(Options *options) {
  if (options->search.filter) regfree((regex_t *)options->search.filter);
  if (options->error_line) regfree((regex_t *)options->error_line);
}
