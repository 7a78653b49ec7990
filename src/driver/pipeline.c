// The pipeline, at the end of this file, and the kinds of output that leave it at each stage:
//
//   source -> tokens -> checked tree -> IR -> optimised IR -> LLVM text -> LLVM's tools
//               |            |          |          |              |             |
//             tokens   ast, c, buaa-* loops   ir, dot, html      llvm    -O3, asm, obj, exe
#include "driver/pipeline.h"

#include "driver/toolchain.h"
#include "driver/watcher.h"
#include "ir/print.h"
#include "views/buaa.h"
#include "views/dot.h"
#include "views/loops.h"
#include "views/source.h"

#include <limits.h>
#include <unistd.h>

// clang is told the instruction set on its command line, which features in the text would override.
static const Target *target_for_text(Arena *arena, const Options *options) {
  if (!options->target || options->emit == EMIT_LLVM || !needs_llvm(options))
    return options->target;
  Target *target = ARENA_NEW(arena, Target);
  *target = *options->target;
  target->features = nullptr;
  return target;
}

static LlvmSettings llvm_settings(const Compilation *compilation) {
  const Options *options = compilation->options;
  LlvmSettings settings = {.dialect = options->language.dialect,
                           .target = target_for_text(compilation->arena, options),
                           .declares_runtime = options->declares_runtime,
                           .has_opaque_pointers =
                               options->has_opaque_pointers && !needs_llvm(options),
                           .has_fences = options->level >= LLVM_OPTIMISER_LEVEL,
                           .finishes_on_crash = options->action == ACTION_RUN,
                           .has_fast_library = options->level >= 1,
                           .is_optimised = options->level >= 2,
                           // At -O3, lli is to keep the selects that an executable keeps.
                           .marks_selects = options->emit == EMIT_LLVM && needs_llvm(options),
                           .has_debug_info = options->irgen.has_debug_info,
                           .source = compilation->source};
  if (settings.has_debug_info) {
    const char *directory = getcwd(arena_allocate(compilation->arena, PATH_MAX), PATH_MAX);
    settings.directory = directory ? directory : ".";
  }
  return settings;
}

static void show_diagnostics(Compilation *compilation) {
  Buffer text = {};
  diagnostics_render(&compilation->diagnostics, &text);
  log_text(compilation, &text);
}

static const bool *disabled_flags(Arena *arena, const Options *options) {
  VECTOR(bool) flags = {};
  for (uint32_t i = 0; options->disabled_passes && pass_description(i); i++)
    VECTOR_PUSH(arena, flags, list_has_name(options->disabled_passes, pass_description(i)->name));
  return flags.items;
}

static void run_optimiser(Module *module, const Options *options, Watcher *watcher) {
  OptimiserSettings settings = {
      .level = options->level < LLVM_OPTIMISER_LEVEL ? options->level : LLVM_OPTIMISER_LEVEL - 1,
      .passes = options->passes,
      .is_disabled = disabled_flags(watcher->compilation->arena, options),
      .vector_bytes = vector_width(options),
      .uses_threads = options->uses_threads};
  watch_optimiser(watcher, &settings);
  if (settings.level || settings.passes) optimise(module, &settings);
}

static void lower_and_write(Compilation *compilation, const Program *program, Watcher *watcher) {
  const Options *options = compilation->options;
  Buffer *out = &compilation->output;

  Module *module = generate_ir(compilation->arena, program, &options->irgen);
  watch_lowering(watcher, module);
  if (watcher->outcome == OUTCOME_DONE && options->emit != EMIT_LOOPS)
    run_optimiser(module, options, watcher);
  if (watcher->outcome != OUTCOME_DONE) return;

  switch (options->emit) {
  case EMIT_LOOPS: write_loops(module, compilation->source, out); break;
  case EMIT_IR: ir_print(module, out); break;
  case EMIT_DOT: write_dot(module, &watcher->llvm, out); break;
  case EMIT_MODULE: compilation->module = module; break;
  case EMIT_HTML: break; // the watcher has the page
  default: write_llvm(module, &watcher->llvm, out);
  }
}

static void run_back_end(Compilation *compilation, const Program *program, Watcher *watcher) {
  const Options *options = compilation->options;
  if (can_go_by_functions(options))
    lower_and_write_by_functions(compilation, program, &watcher->llvm);
  else
    lower_and_write(compilation, program, watcher);
  if (watcher->outcome != OUTCOME_DONE || options->emit == EMIT_HTML) return;
  watch_stage(watcher, "writing");

  if (!needs_llvm(options)) return;
  if (!finish_with_llvm(compilation->arena, options, &compilation->output))
    watcher->outcome = OUTCOME_FAILED;
  else if (options->has_opaque_pointers && options->emit == EMIT_LLVM)
    make_pointers_opaque(&compilation->output);
  watch_stage(watcher, "llvm");
}

Outcome compile(Compilation *compilation) {
  const Options *options = compilation->options;
  Arena *arena = compilation->arena;
  Buffer *out = &compilation->output;
  Diagnostics *diagnostics = &compilation->diagnostics;
  *diagnostics = (Diagnostics){
      .arena = arena, .source = compilation->source, .settings = options->diagnostics};

  if (options->emit == EMIT_TOKENS) {
    bool is_scanned = write_tokens(arena, options->language, diagnostics, out);
    show_diagnostics(compilation);
    return is_scanned ? OUTCOME_DONE : OUTCOME_REFUSED;
  }

  Watcher watcher = start_watching(compilation, llvm_settings(compilation));
  const Program *program = frontend_analyse(arena, options->language, diagnostics);
  show_diagnostics(compilation);
  if (!program) return OUTCOME_REFUSED;
  watch_front_end(&watcher, program);

  switch (options->emit) {
  case EMIT_NOTHING: break;
  case EMIT_AST: write_tree(program, out); break;
  case EMIT_BUAA_LEXER: write_buaa_lexer(program, out); break;
  case EMIT_BUAA_PARSER: write_buaa_parser(program, out); break;
  case EMIT_BUAA_SYMBOLS: write_buaa_symbols(program, out); break;
  case EMIT_C: write_as_c(program, out); break;
  default: run_back_end(compilation, program, &watcher);
  }
  return finish_watching(&watcher);
}
