// Ablation: build the program without one pass at a time, and see how much slower it gets.
//
// A pass has fired if the LLVM text changes without it. Each variant is an executable, since under
// lli the time of generating code would count as the program's.
#include "driver/ablate.h"

#include "driver/files.h"
#include "driver/messages.h"
#include "driver/stopwatch.h"
#include "opt/optimiser.h"
#include "support/process.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// A variant is cut off after so many times the full program's time, and so many seconds more.
enum { PATIENCE_FACTOR = 20, PATIENCE_SECONDS = 1 };

// Below this, starting a process is much of what is measured.
static const double shortest_telling_seconds = 0.02;

typedef struct {
  const char *pass;
  Timing timing;
} Variant;

typedef struct {
  const Compilation *compilation;
  int input;
  Timing full, full_again; // before the variants and after them
  VECTOR(Variant) variants;
} Ablation;

// ---- Measuring.

// `pass` is null for the full program. The caller frees `output`.
static bool build_without(const Ablation *ablation, const char *pass, Emit emit, Buffer *output) {
  Arena arena = {};
  Options options = *ablation->compilation->options;
  options.emit = emit;
  options.dump_folder = nullptr;
  if (emit == EMIT_LLVM && options.level == LLVM_OPTIMISER_LEVEL) options.level--;
  if (pass) disable_passes(&arena, &options, pass);
  Compilation variant = {
      .arena = &arena, .options = &options, .source = ablation->compilation->source};
  bool is_built = compile(&variant) == OUTCOME_DONE;
  *output = variant.output;
  arena_free(&arena);
  return is_built;
}

static bool time_without(const Ablation *ablation, const char *pass, Timing *timing) {
  double limit = pass ? ablation->full.seconds * PATIENCE_FACTOR + PATIENCE_SECONDS : INFINITY;
  Buffer executable;
  bool is_timed =
      build_without(ablation, pass, EMIT_EXE, &executable) &&
      time_executable(ablation->compilation->arena, &executable, ablation->input, limit, timing);
  buffer_free(&executable);
  return is_timed;
}

static bool has_fired(const Ablation *ablation, const char *pass, Buffer *full_text) {
  Buffer text;
  build_without(ablation, pass, EMIT_LLVM, &text);
  bool differs = strcmp(buffer_text(&text), buffer_text(full_text)) != 0;
  buffer_free(&text);
  return differs;
}

static bool time_variants(Ablation *ablation) {
  Buffer full_text;
  bool is_well = build_without(ablation, nullptr, EMIT_LLVM, &full_text);
  for (uint32_t i = 0; is_well && pass_description(i); i++) {
    Variant variant = {.pass = pass_description(i)->name};
    if (!has_fired(ablation, variant.pass, &full_text)) continue;
    is_well = time_without(ablation, variant.pass, &variant.timing);
    VECTOR_PUSH(ablation->compilation->arena, ablation->variants, variant);
  }
  buffer_free(&full_text);
  return is_well;
}

static bool measure(Ablation *ablation) {
  if (!time_without(ablation, nullptr, &ablation->full)) return false;
  if (WIFSIGNALED(ablation->full.status))
    return complain("the program crashes on this input (%s); --sanitize --run shows where",
                    strsignal(WTERMSIG(ablation->full.status)));
  return time_variants(ablation) && time_without(ablation, nullptr, &ablation->full_again);
}

// ---- The table.

static bool behaves_alike(const Timing *one, const Timing *other) {
  return one->status == other->status && one->output.length == other->output.length &&
         one->output.hash == other->output.hash;
}

static int compare_variants(const void *left, const void *right) {
  const Variant *one = left, *other = right;
  return (one->timing.seconds < other->timing.seconds) -
         (one->timing.seconds > other->timing.seconds);
}

static const char *note_on(const Timing *timing, const Timing *full) {
  if (timing->is_cut_off) return "  or more: cut off";
  if (WIFSIGNALED(timing->status)) return "  but it crashes";
  return behaves_alike(timing, full) ? "" : "  but its output or status differs";
}

static void write_table(const Ablation *ablation, Buffer *out) {
  double first = ablation->full.seconds, last = ablation->full_again.seconds;
  double full = (first + last) / 2;
  buffer_format(out, "%-20s %10s %9s\n%-20s %10.1f\n", "without", "ms", "worth", "(nothing)",
                full * 1e3);
  VECTOR_EACH (const Variant, variant, ablation->variants)
    buffer_format(out, "%-20s %10.1f %8.2fx%s\n", variant->pass, variant->timing.seconds * 1e3,
                  variant->timing.seconds / full, note_on(&variant->timing, &ablation->full));
  buffer_format(out, "\nThe full program's time moved by %.0f%% from the start to the end.\n",
                fabs(last - first) / full * 100);
  if (full < shortest_telling_seconds)
    buffer_string(out, "It is too short to tell much: give it a larger input.\n");
  if (!behaves_alike(&ablation->full, &ablation->full_again))
    buffer_string(out, "Its own output differs from run to run; --sanitize --run may show why.\n");
}

// A file that each run reads anew, or -1 after a complaint.
static int keep_input() {
  if (isatty(STDIN_FILENO)) fputs("sysyc: type the program's input, and then Ctrl-D\n", stderr);
  Buffer input = {};
  int file =
      read_all(STDIN_FILENO, &input, SIZE_MAX) ? open_memory_file(input.bytes, input.length) : -1;
  if (file < 0) complain("cannot keep the program's input: %s", strerror(errno));
  buffer_free(&input);
  return file;
}

bool ablate(const Compilation *compilation) {
  Ablation ablation = {.compilation = compilation, .input = keep_input()};
  if (ablation.input < 0) return false;
  bool is_measured = measure(&ablation);
  close(ablation.input);
  if (!is_measured) return false;
  if (ablation.variants.count)
    qsort(ablation.variants.items, ablation.variants.count, sizeof(Variant), compare_variants);
  Buffer table = {};
  write_table(&ablation, &table);
  bool is_written = write_file("-", &table, FILE_PLAIN);
  buffer_free(&table);
  return is_written;
}
