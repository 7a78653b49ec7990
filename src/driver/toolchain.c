// Everything but running goes through clang, which knows each target's data layout. Its
// input and output are nameless files, so an interrupted run leaves nothing.
#include "driver/toolchain.h"

#include "driver/command.h"
#include "driver/link.h"
#include "driver/messages.h"
#include "support/process.h"
#include "support/strings.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

enum {
  OLDEST_LLVM = 12,
  OLDEST_LLVM_FOR_O3 = 13,
  NEWEST_LLVM_SOUGHT = 40,
  FIRST_LLVM_WITH_SOUND_OVERLAP_TESTS = 19,
  FIRST_LLVM_THAT_COSTS_OVERLAP_TESTS = 15,
  AVX2_VECTOR_BYTES = 32,
  AVX512_VECTOR_BYTES = 64,
};

static bool has_architecture(const Options *options, const char *name) {
  return starts_with(target_of(options)->triple, name);
}

static bool is_x86_64(const Options *options) {
  return has_architecture(options, "x86_64");
}

static bool is_native(const Options *options) {
  return options->processor && strcmp(options->processor, "native") == 0;
}

// The processors with VBMI2 are those that keep their clock speed on such wide vectors.
static bool host_suits_avx512() {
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

static const char *clang_beside_lli(Arena *arena) {
  const char *lli = find_program(arena, "lli");
  char folder[PATH_MAX];
  if (!lli || !realpath(lli, folder)) return nullptr;
  *strrchr(folder, '/') = '\0';
  return find_program(arena, arena_format(arena, "%s/clang", folder));
}

static const char *versioned(Arena *arena, const char *name, unsigned version) {
  return version ? arena_format(arena, "%s-%u", name, version) : name;
}

static const char *require_version(Arena *arena, const char *name, const char *package,
                                   unsigned version) {
  return require_tool(arena, versioned(arena, name, version), versioned(arena, package, version));
}

static const char *newest_clang(Arena *arena) {
  const char *path = nullptr;
  for (unsigned version = NEWEST_LLVM_SOUGHT; !path && version >= OLDEST_LLVM; version--)
    path = find_program(arena, versioned(arena, "clang", version));
  return path;
}

static const char *find_clang(Arena *arena, const Options *options) {
  const char *path = nullptr;
  if (!options->llvm_version)
    path = options->emit == EMIT_LLVM ? clang_beside_lli(arena) : newest_clang(arena);
  return path ? path : require_version(arena, "clang", "clang", options->llvm_version);
}

// From the name where that tells, since asking takes as long as a small compile.
static unsigned version_of(const char *clang) {
  const char *dash = strrchr(clang, '-');
  if (dash && dash[1] && !dash[1 + strspn(dash + 1, "0123456789")])
    return (unsigned)strtoul(dash + 1, nullptr, 10);
  Buffer answer = {};
  run_filter((const char *[]){clang, "-dumpversion", nullptr}, &(Buffer){}, &answer);
  unsigned version = (unsigned)strtoul(buffer_text(&answer), nullptr, 10);
  buffer_free(&answer);
  return version;
}

// ---- Calling clang.

static Command clang_command(Arena *arena, const char *clang, const Options *options) {
  Command command = {.arena = arena};
  add_argument(&command, clang);
  add_argument(&command, "-w");
  add_argument(&command, "-fno-crash-diagnostics");
  if (options->target) {
    add_argument(&command, arena_format(arena, "--target=%s", options->target->triple));
    for (const char *const *flag = options->target->clang_flags; *flag; flag++)
      add_argument(&command, *flag);
  }
  return command;
}

// A select stays one: LLVM would turn it back into a branch that data makes unpredictable.
static const char keep_x86_selects[] = "-x86-cmov-converter=false";

// Each of these gained a quarter or more on some benchmark, and lost little on any.
static void add_x86_tuning(Command *command) {
  add_argument(command, "-mllvm");
  add_argument(command, keep_x86_selects);
  // Unrolling for an unknown trip count adds branches to short loops and little to long ones.
  add_argument(command, "-mllvm");
  add_argument(command, "-unroll-runtime=false");
  add_argument(command, "-falign-loops=64"); // a cache line
}

// When two accesses of a loop lie an unknown distance apart, LLVM drops all that it knows of the
// loop's dependences and tests at run time that different addresses do not overlap. Before LLVM 19
// that forgets an address that meets itself in a later round, as those of a histogram do. So those
// versions may vectorise no loop that needs such tests.
static void avoid_unsound_vectors(Command *command, unsigned version) {
  if (version >= FIRST_LLVM_WITH_SOUND_OVERLAP_TESTS) return;
  add_argument(command, "-mllvm");
  add_argument(command, version >= FIRST_LLVM_THAT_COSTS_OVERLAP_TESTS
                            ? "-vectorize-memory-check-threshold=0"
                            : "-runtime-memory-check-threshold=0");
}

// x86 has one option for a processor and an instruction set. The others have one for each.
static const char *processor_option(const Options *options) {
  return is_x86_64(options) || names_instruction_set(options->processor) ? "-march" : "-mcpu";
}

static void add_optimisation(Command *command, const Options *options) {
  add_argument(command, arena_format(command->arena, "-O%d", options->level));
  add_argument(command, "-ffp-contract=off");
  if (options->level < LLVM_OPTIMISER_LEVEL) {
    // The level then steers code generation alone.
    add_argument(command, "-Xclang");
    add_argument(command, "-disable-llvm-passes");
  }
  if (options->level >= 2 && is_x86_64(options)) add_x86_tuning(command);
  if (options->processor)
    add_argument(command, arena_format(command->arena, "%s=%s", processor_option(options),
                                       options->processor));
}

// With fixed addresses, x86-64 indexes a global array without a register for its base. Assembly
// and objects stay position-independent, which is what a plain `gcc` links.
static bool has_fixed_addresses(const Options *options) {
  return options->emit == EMIT_EXE && is_x86_64(options) && !target_of(options)->is_macos;
}

static bool translate(Command command, const Options *options, Buffer *data) {
  add_optimisation(&command, options);
  if (options->level >= LLVM_OPTIMISER_LEVEL) {
    unsigned version = version_of(command.words.items[0]);
    if (version && version < OLDEST_LLVM_FOR_O3)
      return complain("-O3 needs clang %d or later, and this is %u; use -O2", OLDEST_LLVM_FOR_O3,
                      version);
    avoid_unsound_vectors(&command, version);
  }
  add_argument(&command, options->emit == EMIT_LLVM || options->emit == EMIT_ASM ? "-S" : "-c");
  if (options->emit == EMIT_LLVM) {
    add_argument(&command, "-emit-llvm");
    add_argument(&command, "-fno-discard-value-names");
  } else if (is_x86_64(options)) {
    add_argument(&command, has_fixed_addresses(options) ? "-fno-pic" : "-fPIE");
  }
  if (options->emit == EMIT_ASM && !target_of(options)->is_macos)
    add_argument(&command, "-fno-integrated-as"); // write for GNU as
  add_argument(&command, "-xir");
  add_argument(&command, "-");
  add_argument(&command, "-o-");
  return run_command(&command, data);
}

// Replaces what lies between the first `marker` and the next double quote.
static void replace_quoted(Buffer *text, const char *marker, const char *replacement) {
  const char *start = buffer_text(text), *old = strstr(start, marker);
  if (!old) return;
  old += strlen(marker);
  Buffer changed = {};
  buffer_bytes(&changed, start, (size_t)(old - start));
  buffer_string(&changed, replacement);
  buffer_string(&changed, old + strcspn(old, "\""));
  buffer_free(text);
  *text = changed;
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
  return options->emit != EMIT_EXE ||
         link_executable(arena, clang, options, has_fixed_addresses(options), text);
}

const char *find_lli(Arena *arena, const Options *options) {
  return find_program(arena, versioned(arena, "lli", options->llvm_version));
}

void become_lli(Arena *arena, const Options *options, const Buffer *text, bool hurries) {
  const char *lli = require_version(arena, "lli", "llvm", options->llvm_version);
  if (!lli) return;
  Command command = {.arena = arena};
  add_argument(&command, lli);
  if (hurries) {
    add_argument(&command, "--jit-kind=mcjit"); // the default one ignores -O0
    add_argument(&command, "-O0");
  }
  if (options->level >= LLVM_OPTIMISER_LEVEL && is_x86_64(options))
    add_argument(&command, keep_x86_selects);
  int descriptor = open_memory_file(text->bytes, text->length);
  add_argument(&command, arena_format(arena, "/dev/fd/%d", descriptor));
  add_argument(&command, nullptr);
  if (descriptor >= 0) execv(lli, (char *const *)command.words.items);
  complain("cannot run %s: %s", lli, strerror(errno));
}
