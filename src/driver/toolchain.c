// Everything but running goes through clang, which knows each target's data layout and how to
// link for it. Its input and output are nameless files, so an interrupted run leaves nothing.
#include "driver/toolchain.h"

#include "driver/messages.h"
#include "support/process.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

enum {
  OLDEST_LLVM = 14,
  NEWEST_LLVM_SOUGHT = 40,
  FIRST_LLVM_WITH_SOUND_OVERLAP_TESTS = 19,
  FIRST_LLVM_THAT_COSTS_OVERLAP_TESTS = 15,
  AVX2_VECTOR_BYTES = 32,
  AVX512_VECTOR_BYTES = 64,
};

typedef struct {
  Arena *arena;
  VECTOR(const char *) words;
} Command;

static void add(Command *command, const char *word) {
  VECTOR_PUSH(command->arena, command->words, word);
}

static const Target *target_of(const Options *options) {
  return options->target ? options->target : target_host();
}

static bool has_architecture(const Options *options, const char *name) {
  return strncmp(target_of(options)->triple, name, strlen(name)) == 0;
}

static bool is_x86_64(const Options *options) {
  return has_architecture(options, "x86_64");
}

static bool is_native(const Options *options) {
  return options->processor && strcmp(options->processor, "native") == 0;
}

// The processors with VBMI2 are those that keep their clock speed on such wide vectors.
static bool host_suits_avx512(void) {
#ifdef __x86_64__
  unsigned eax, ebx, ecx, edx;
  return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && ecx & bit_AVX512VBMI2;
#else
  return false;
#endif
}

unsigned vector_width(const Options *options) {
  if (is_x86_64(options) && is_native(options) && host_suits_avx512()) return AVX512_VECTOR_BYTES;
  // lli always uses the whole of the host's vector unit, and LLVM splits what is too wide for one.
  if (is_x86_64(options) && (!options->target || is_native(options))) return AVX2_VECTOR_BYTES;
  return target_of(options)->vector_bytes;
}

// ---- Finding the tools.

static const char *versioned(Arena *arena, const char *name, unsigned version) {
  return version ? arena_format(arena, "%s-%u", name, version) : name;
}

static const char *require_tool(Arena *arena, const char *name, const char *package,
                                unsigned version) {
  const char *path = find_program(arena, versioned(arena, name, version));
  if (!path)
    complain("%s is not on PATH; on Debian and Ubuntu it is in the package %s",
             versioned(arena, name, version), versioned(arena, package, version));
  return path;
}

static const char *clang_beside_lli(Arena *arena) {
  const char *lli = find_program(arena, "lli");
  char folder[PATH_MAX];
  if (!lli || !realpath(lli, folder)) return NULL;
  *strrchr(folder, '/') = '\0';
  return find_program(arena, arena_format(arena, "%s/clang", folder));
}

static const char *newest_clang(Arena *arena) {
  const char *path = NULL;
  for (unsigned version = NEWEST_LLVM_SOUGHT; !path && version >= OLDEST_LLVM; version--)
    path = find_program(arena, versioned(arena, "clang", version));
  return path;
}

static const char *find_clang(Arena *arena, const Options *options) {
  const char *path = NULL;
  if (!options->llvm_version)
    path = options->emit == EMIT_LLVM ? clang_beside_lli(arena) : newest_clang(arena);
  return path ? path : require_tool(arena, "clang", "clang", options->llvm_version);
}

// From the name where that tells, since asking takes as long as a small compile.
static unsigned version_of(const char *clang) {
  const char *dash = strrchr(clang, '-');
  if (dash && dash[1] && !dash[1 + strspn(dash + 1, "0123456789")])
    return (unsigned)strtoul(dash + 1, NULL, 10);
  Buffer answer = {0};
  run_filter((const char *[]){clang, "-dumpversion", NULL}, &(Buffer){0}, &answer);
  unsigned version = (unsigned)strtoul(buffer_text(&answer), NULL, 10);
  buffer_free(&answer);
  return version;
}

// ---- Calling clang.

static Command clang_command(Arena *arena, const char *clang, const Options *options) {
  Command command = {.arena = arena};
  add(&command, clang);
  add(&command, "-w");
  add(&command, "-fno-crash-diagnostics");
  if (options->target) {
    add(&command, arena_format(arena, "--target=%s", options->target->triple));
    for (const char *const *flag = options->target->clang_flags; *flag; flag++)
      add(&command, *flag);
  }
  return command;
}

// A select stays one: LLVM would turn it back into a branch that data makes unpredictable.
static const char keep_x86_selects[] = "-x86-cmov-converter=false";

// Each of these gained a quarter or more on some benchmark, and lost little on any.
static void add_x86_tuning(Command *command) {
  add(command, "-mllvm");
  add(command, keep_x86_selects);
  // Unrolling for an unknown trip count adds branches to short loops and little to long ones.
  add(command, "-mllvm");
  add(command, "-unroll-runtime=false");
  add(command, "-falign-loops=64"); // a cache line
}

// When two accesses of a loop lie an unknown distance apart, LLVM drops all that it knows of the
// loop's dependences and tests at run time that different addresses do not overlap. Before LLVM 19
// that forgets an address that meets itself in a later round, as in `count[a[i]] = count[a[i]] +
// 1`. So those versions may vectorise no loop that needs such tests.
static void avoid_unsound_vectors(Command *command) {
  unsigned version = version_of(command->words.items[0]);
  if (version >= FIRST_LLVM_WITH_SOUND_OVERLAP_TESTS) return;
  add(command, "-mllvm");
  add(command, version >= FIRST_LLVM_THAT_COSTS_OVERLAP_TESTS
                   ? "-vectorize-memory-check-threshold=0"
                   : "-runtime-memory-check-threshold=0");
}

// x86 has one option for a processor and an instruction set. The others have one for each.
static const char *processor_option(const Options *options) {
  return is_x86_64(options) || names_instruction_set(options->processor) ? "-march" : "-mcpu";
}

static void add_optimisation(Command *command, const Options *options) {
  add(command, arena_format(command->arena, "-O%d", options->level));
  add(command, "-ffp-contract=off");
  if (options->level < LLVM_OPTIMISER_LEVEL) {
    // The level then steers code generation alone.
    add(command, "-Xclang");
    add(command, "-disable-llvm-passes");
  } else {
    avoid_unsound_vectors(command);
  }
  if (options->level >= 2 && is_x86_64(options)) add_x86_tuning(command);
  if (options->processor)
    add(command,
        arena_format(command->arena, "%s=%s", processor_option(options), options->processor));
}

// With fixed addresses, x86-64 indexes a global array without a register for its base. Assembly
// and objects stay position-independent, which is what a plain `gcc` links.
static bool has_fixed_addresses(const Options *options) {
  return options->emit == EMIT_EXE && is_x86_64(options);
}

// Runs the command on `data`, which it replaces.
static bool filter(Command *command, Buffer *data) {
  add(command, NULL);
  Buffer result = {0};
  int status = run_filter(command->words.items, data, &result);
  if (status < 0) complain("cannot run %s: %s", command->words.items[0], strerror(errno));
  if (status > 0) complain("%s failed with status %d", command->words.items[0], status);
  buffer_free(data);
  *data = result;
  return status == 0;
}

static bool translate(Command command, const Options *options, Buffer *data) {
  add_optimisation(&command, options);
  add(&command, options->emit == EMIT_LLVM || options->emit == EMIT_ASM ? "-S" : "-c");
  if (options->emit == EMIT_LLVM) {
    add(&command, "-emit-llvm");
    add(&command, "-fno-discard-value-names");
  } else if (is_x86_64(options)) {
    add(&command, has_fixed_addresses(options) ? "-fno-pic" : "-fPIE");
  }
  if (options->emit == EMIT_ASM) add(&command, "-fno-integrated-as"); // write for GNU as
  add(&command, "-xir");
  add(&command, "-");
  add(&command, "-o-");
  return filter(&command, data);
}

// Replaces what lies between the first `marker` and the next double quote.
static void replace_quoted(Buffer *text, const char *marker, const char *replacement) {
  const char *start = buffer_text(text), *old = strstr(start, marker);
  if (!old) return;
  old += strlen(marker);
  Buffer changed = {0};
  buffer_bytes(&changed, start, (size_t)(old - start));
  buffer_string(&changed, replacement);
  buffer_string(&changed, strchrnul(old, '"'));
  buffer_free(text);
  *text = changed;
}

// Another machine's executable is linked by the gcc that comes with its libc, and is static so that
// it runs on a board or under qemu without that libc.
static bool choose_linker(Command *command, const char *clang, const Options *options) {
  if (targets_host(options)) {
    add(command, clang);
    if (has_fixed_addresses(options)) add(command, "-no-pie");
    return true;
  }
  const char *name = options->target->name;
  const char *gcc = require_tool(command->arena, arena_format(command->arena, "%s-gcc", name),
                                 arena_format(command->arena, "gcc-%s", name), 0);
  add(command, gcc);
  add(command, "-static");
  return gcc != NULL;
}

// A weak definition draws no member out of an archive, so each archive is linked whole.
static void add_libraries(Command *command, const Options *options) {
  add(command, "-Wl,--whole-archive");
  VECTOR_EACH (const char *, path, options->libraries)
    add(command, **path == '/' ? *path : arena_format(command->arena, "./%s", *path));
  add(command, "-Wl,--no-whole-archive");
}

static bool link_executable(Arena *arena, const char *clang, const Options *options, Buffer *data) {
  Command command = {.arena = arena};
  if (!choose_linker(&command, clang, options)) return false;
  // Other linkers make a temporary file beside their output, which here has no folder.
  add(&command, "-fuse-ld=bfd");
  add(&command, "-pthread");
  add(&command, "/proc/self/fd/0");
  add_libraries(&command, options);
  add(&command, "-o/proc/self/fd/1");
  return filter(&command, data);
}

bool needs_llvm(const Options *options) {
  if (options->emit == EMIT_LLVM) return options->level >= LLVM_OPTIMISER_LEVEL;
  return options->emit == EMIT_ASM || options->emit == EMIT_OBJ || options->emit == EMIT_EXE;
}

bool finish_with_llvm(Arena *arena, const Options *options, Buffer *text) {
  const char *clang = find_clang(arena, options);
  if (!clang || !translate(clang_command(arena, clang, options), options, text)) return false;
  // RISC-V assembly opens by listing each extension that rv64gc implies, and GNU as refuses the
  // names that are newer than itself. The short spelling means the same.
  if (options->emit == EMIT_ASM && has_architecture(options, "riscv64"))
    replace_quoted(text, "\t.attribute\t5, \"",
                   options->processor && names_instruction_set(options->processor)
                       ? options->processor
                       : "rv64gc");
  // Given a triple, lli generates code for its oldest processor and not for the host's.
  if (options->emit == EMIT_LLVM && !options->target)
    replace_quoted(text, "\ntarget triple = \"", "");
  return options->emit != EMIT_EXE || link_executable(arena, clang, options, text);
}

// Replacing this process gives the program our streams, and our caller its status and signals.
void run_with_lli(Arena *arena, const Options *options, const Buffer *text) {
  const char *lli = require_tool(arena, "lli", "llvm", options->llvm_version);
  if (!lli) return;
  Command command = {.arena = arena};
  add(&command, lli);
  if (options->level >= LLVM_OPTIMISER_LEVEL && is_x86_64(options)) add(&command, keep_x86_selects);
  int descriptor = open_memory_file(text->bytes, text->length);
  add(&command, arena_format(arena, "/proc/self/fd/%d", descriptor));
  add(&command, NULL);
  if (descriptor >= 0) execv(lli, (char *const *)command.words.items);
  complain("cannot run %s: %s", lli, strerror(errno));
}
