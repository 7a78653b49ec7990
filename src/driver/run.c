// Who runs the program. The interpreter starts at once, and LLVM takes 30 ms or more to make code
// that is ten times as fast. So the interpreter gets about as long as LLVM would need, and a
// program that is still running then starts again under lli.
#include "driver/run.h"

#include "driver/relay.h"
#include "driver/toolchain.h"
#include "run/interpreter.h"
#include "run/profile.h"

#include <sys/resource.h>

enum {
  // What starting again costs, in the interpreter's steps: once, and for each instruction.
  STEPS_TO_START_LLVM = 32000000,
  STEPS_PER_INSTRUCTION = 800,
  STEPS_BETWEEN_LOOKS = 1000000,
  // Recursion that is this deep and still growing is most likely endless. The interpreter will say
  // where, while the optimiser might make an endless loop of it.
  SUSPECT_DEPTH = 100000,

  // Our own optimiser pays for itself: it takes less time than it saves LLVM.
  LEVEL_FOR_LONG_RUNS = 2,
  // Beyond so many bytes of text, LLVM's careful code generator takes a fifth of a second.
  LARGE_TEXT = 256 << 10,

  // Under a cap on address space, the compiler and the program's globals get the greater part.
  CAP_DIVISOR = 4,
};

static constexpr size_t FULL_STACK_BYTES = (size_t)2 << 30;

typedef struct {
  const Compilation *compilation;
  Transcript transcript;
  int64_t steps_before_llvm;
  size_t call_depth; // at the last look
  bool is_exhausted; // the interpreter has no more memory or stack
  bool stays;        // in the interpreter, to its end
} Run;

// ---- lli.

static void become_lli_on_output(const void *argument) {
  const Compilation *compilation = argument;
  become_lli(compilation->arena, compilation->options, &compilation->output, false);
}

static int run_under_lli(const Compilation *compilation) {
  Successor successor = {become_lli_on_output, compilation,
                         find_lli(compilation->arena, compilation->options),
                         compilation->source->name, .reads_input = true};
  if (!successor.lli) {
    become_lli_on_output(compilation); // which says what is missing
    return EXIT_FAILURE;
  }
  Buffer errors = {};
  hand_over(&(Transcript){}, &successor, &errors);
  fputs(buffer_text(&errors), stderr);
  buffer_free(&errors);
  return EXIT_FAILURE;
}

// The user has seen this compile's messages and dumps already.
static void compile_again_and_become_lli(const void *argument) {
  const Run *run = argument;
  const Compilation *first = run->compilation;
  Options options = *first->options;
  options.emit = EMIT_LLVM;
  options.dump_folder = nullptr;
  if (!options.has_level && !options.passes && !run->is_exhausted) {
    options.level = LEVEL_FOR_LONG_RUNS;
    options.irgen.lowers_conditions_to_jumps = false;
  }
  Compilation second = {.arena = first->arena, .options = &options, .source = first->source};
  if (compile(&second) != OUTCOME_DONE) return;
  bool hurries = second.output.length > LARGE_TEXT && !first->options->level;
  become_lli(second.arena, &options, &second.output, hurries);
}

static bool reads_input(const Module *module, const Dialect *dialect) {
  VECTOR_EACH (Function *, external, module->externals) {
    for (Builtin builtin = BUILTIN_GET_INT; builtin < BUILTIN_PUT_INT; builtin++) {
      const char *name = dialect_link_name(dialect, builtin);
      if (name && strcmp(name, (*external)->name) == 0) return true;
    }
  }
  return false;
}

// There is one try. If this returns, the interpreter goes on.
static void go_over_to_llvm(Run *run) {
  if (run->stays) return;
  run->stays = true;
  const Compilation *compilation = run->compilation;
  const Options *options = compilation->options;
  Successor successor = {compile_again_and_become_lli, run, find_lli(compilation->arena, options),
                         run->is_exhausted ? nullptr : compilation->source->name,
                         reads_input(compilation->module, options->language.dialect)};
  if (!successor.lli || run->transcript.is_incomplete) return;
  fflush(run->transcript.output);
  Buffer errors = {};
  hand_over(&run->transcript, &successor, &errors);
  buffer_free(&errors);
}

// ---- The interpreter.

// Compiled code may need less room. If it crashes too, the interpreter's report is the better one.
static void on_exhaustion(void *observer) {
  Run *run = observer;
  run->is_exhausted = true;
  go_over_to_llvm(run);
}

static uint64_t grant_steps(void *observer, size_t call_depth) {
  Run *run = observer;
  bool is_running_away = call_depth > SUSPECT_DEPTH && call_depth > run->call_depth;
  run->call_depth = call_depth;
  if ((run->steps_before_llvm <= 0 && !is_running_away) ||
      run->transcript.kept_input.length > MOST_KEPT_INPUT / 2)
    go_over_to_llvm(run);
  run->steps_before_llvm -= STEPS_BETWEEN_LOOKS;
  return run->stays ? ENDLESS_STEPS : STEPS_BETWEEN_LOOKS;
}

static size_t stack_bytes() {
  struct rlimit cap;
  bool is_capped = getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur / CAP_DIVISOR < FULL_STACK_BYTES;
  return is_capped ? cap.rlim_cur / CAP_DIVISOR : FULL_STACK_BYTES;
}

static void print_profile(const Compilation *compilation, const uint64_t *counts) {
  Buffer text = {};
  buffer_char(&text, '\n'); // the program's last line may be unfinished
  write_profile(compilation->module, compilation->source, counts, &text);
  fwrite(text.bytes, 1, text.length, stderr);
  buffer_free(&text);
}

int run_program(const Compilation *compilation) {
  const Options *options = compilation->options;
  if (options->runner == RUNNER_LLI) return run_under_lli(compilation);

  const Module *module = compilation->module;
  Run run = {.compilation = compilation,
             .steps_before_llvm =
                 STEPS_TO_START_LLVM + (int64_t)module->inst_count * STEPS_PER_INSTRUCTION,
             .stays = options->runner == RUNNER_INTERPRETER};
  open_transcript(&run.transcript);
  RunSettings settings = {.dialect = options->language.dialect,
                          .source = compilation->source,
                          .input = run.transcript.input,
                          .output = run.transcript.output,
                          .errors = stderr,
                          .stack_bytes = stack_bytes(),
                          .more_steps = grant_steps,
                          .on_exhaustion = on_exhaustion,
                          .observer = &run};
  if (options->profiles)
    settings.counts = ARENA_ARRAY(compilation->arena, uint64_t, module->inst_count);
  RunResult result = interpret(module, &settings);
  close_transcript(&run.transcript);
  if (options->profiles) print_profile(compilation, settings.counts);
  return result.status;
}
