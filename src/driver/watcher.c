// The optimiser calls back after each pass and for each remark. Remarks and times are gathered and
// printed at the end; the rest is done at once, so that it is not lost if a later pass crashes.
#include "driver/watcher.h"

#include "driver/files.h"
#include "driver/messages.h"
#include "driver/toolchain.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "support/clock.h"
#include "views/source.h"

#include <stdlib.h>

void log_text(const Compilation *compilation, Buffer *text) {
  if (compilation->log && text->length) fwrite(text->bytes, 1, text->length, compilation->log);
  buffer_free(text);
}

// ---- Times.

static void restart_clock(Watcher *watcher) {
  if (watcher->compilation->options->times_passes) watcher->stage_start = seconds_now();
}

static void add_time(Watcher *watcher, const char *name, bool changed, double seconds) {
  uint32_t position = 0;
  while (position < watcher->times.count && strcmp(watcher->times.items[position].name, name) != 0)
    position++;
  if (position == watcher->times.count)
    VECTOR_PUSH(watcher->compilation->arena, watcher->times, (StageTime){.name = name});
  StageTime *time = &watcher->times.items[position];
  time->runs++;
  time->changes += changed;
  time->seconds += seconds;
}

void watch_stage(Watcher *watcher, const char *name) {
  if (watcher->compilation->options->times_passes)
    add_time(watcher, name, true, seconds_now() - watcher->stage_start);
  restart_clock(watcher);
}

static void write_times(const Watcher *watcher, Buffer *out) {
  double total = 0;
  VECTOR_EACH (const StageTime, time, watcher->times) total += time->seconds;
  buffer_format(out, "%-24s %5s %8s %10s %6s\n", "stage", "runs", "changed", "ms", "share");
  VECTOR_EACH (const StageTime, time, watcher->times)
    buffer_format(out, "%-24s %5u %8u %10.3f %5.1f%%\n", time->name, time->runs, time->changes,
                  time->seconds * 1e3, total > 0 ? time->seconds / total * 100 : 0);
  buffer_format(out, "%-24s %25.3f\n", "total", total * 1e3);
}

// ---- Dumps.

static void dump(Watcher *watcher, const char *stage, const char *suffix, const Buffer *text) {
  const Options *options = watcher->compilation->options;
  const char *path = arena_format(watcher->compilation->arena, "%s/%03u-%s.%s",
                                  options->dump_folder, watcher->dump_count, stage, suffix);
  if (watcher->outcome == OUTCOME_DONE &&
      !(spares_input(path, options->input) && write_file(path, text, FILE_PLAIN)))
    watcher->outcome = OUTCOME_FAILED;
}

static void dump_front_end(Watcher *watcher, const Program *program) {
  const Compilation *compilation = watcher->compilation;
  if (!make_folder(compilation->options->dump_folder)) watcher->outcome = OUTCOME_FAILED;
  Buffer text = {};
  Diagnostics already_shown = {.arena = compilation->arena, .source = compilation->source};
  write_tokens(compilation->arena, compilation->options->language, &already_shown, &text);
  watcher->dump_count++;
  dump(watcher, "tokens", "txt", &text);
  text.length = 0;
  write_tree(program, &text);
  watcher->dump_count++;
  dump(watcher, "ast", "txt", &text);
  buffer_free(&text);
}

static void dump_module(Watcher *watcher, const char *stage) {
  Buffer text = {};
  watcher->dump_count++;
  ir_print(watcher->module, &text);
  dump(watcher, stage, "ir", &text);
  text.length = 0;
  write_llvm(watcher->module, &watcher->llvm, &text);
  dump(watcher, stage, "ll", &text);
  buffer_free(&text);
}

// ---- Remarks.

static void on_remark(void *observer, const Remark *remark) {
  Watcher *watcher = observer;
  Arena *arena = watcher->compilation->arena;
  Remark kept = *remark;
  kept.text = arena_copy_text(arena, remark->text, strlen(remark->text));
  VECTOR_PUSH(arena, watcher->remarks, kept);
}

static int compare_remarks(const void *left, const void *right) {
  const Remark *one = left, *other = right;
  if (one->origin.offset != other->origin.offset)
    return one->origin.offset < other->origin.offset ? -1 : 1;
  if (one->is_done != other->is_done) return one->is_done ? -1 : 1;
  return strcmp(one->pass, other->pass);
}

static void sort_remarks(Watcher *watcher) {
  if (watcher->remarks.count)
    qsort(watcher->remarks.items, watcher->remarks.count, sizeof(Remark), compare_remarks);
}

static void write_remarks(const Watcher *watcher, Buffer *out) {
  Source *source = watcher->compilation->source;
  char *name = arena_format(watcher->compilation->arena, "%s", source_main_name(source));
  mask_control_bytes(name);
  VECTOR_EACH (const Remark, remark, watcher->remarks) {
    PresumedPlace position = source_location(source, remark->origin.offset);
    buffer_format(out, "%s:%u:%u: %s: %s [%s]\n", name, position.line, position.column,
                  remark->is_done ? "remark" : "missed", remark->text, remark->pass);
  }
}

// ---- The stages.

static void verify(Watcher *watcher, const char *stage) {
  const char *fault = ir_verify(watcher->module);
  if (!fault) return;
  complain("internal error: the IR is invalid after %s: %s", stage, fault);
  watcher->outcome = OUTCOME_BUG;
}

static void watch_module(Watcher *watcher, const char *stage, bool changed) {
  const Options *options = watcher->compilation->options;
  if (options->verifies_each) verify(watcher, stage);
  if (watcher->outcome != OUTCOME_DONE) return;
  if (options->dump_folder) dump_module(watcher, stage);
  if (changed && watcher->compilation->on_change)
    watcher->compilation->on_change(watcher->compilation->observer, watcher->module, stage);
  if (options->emit == EMIT_HTML) page_add_stage(&watcher->page, stage, watcher->module, changed);
  restart_clock(watcher);
}

static bool after_pass(void *observer, const char *pass, bool changed, double seconds) {
  Watcher *watcher = observer;
  const Options *options = watcher->compilation->options;
  if (options->times_passes) add_time(watcher, pass, changed, seconds);
  if (list_has_name(options->print_after, pass) || list_has_name(options->print_after, "all")) {
    Buffer text = {};
    buffer_format(&text, "; after %s%s\n", pass, changed ? "" : " (no change)");
    ir_print(watcher->module, &text);
    log_text(watcher->compilation, &text);
  }
  watch_module(watcher, pass, changed);
  return watcher->outcome == OUTCOME_DONE;
}

Watcher start_watching(Compilation *compilation, LlvmSettings llvm) {
  Watcher watcher = {.compilation = compilation, .llvm = llvm};
  watcher.page = (Page){.arena = compilation->arena, .llvm = llvm};
  restart_clock(&watcher);
  return watcher;
}

void watch_front_end(Watcher *watcher, const Program *program) {
  watch_stage(watcher, "front-end");
  const Options *options = watcher->compilation->options;
  if (options->dump_folder) dump_front_end(watcher, program);
  if (options->emit == EMIT_HTML) page_add_front_end(&watcher->page, options->language, program);
  restart_clock(watcher);
}

void watch_lowering(Watcher *watcher, const Module *module) {
  watcher->module = module;
  watch_stage(watcher, "lowering");
  watch_module(watcher, "lowering", true);
}

void watch_optimiser(Watcher *watcher, OptimiserSettings *settings) {
  const Options *options = watcher->compilation->options;
  settings->observer = watcher;
  settings->after_pass = after_pass;
  if (options->prints_remarks || options->emit == EMIT_HTML) settings->on_remark = on_remark;
}

Outcome finish_watching(Watcher *watcher) {
  Compilation *compilation = watcher->compilation;
  const Options *options = compilation->options;
  sort_remarks(watcher);
  if (options->emit == EMIT_HTML && watcher->outcome == OUTCOME_DONE) {
    write_page(&watcher->page, watcher->module, watcher->remarks.items, watcher->remarks.count,
               &compilation->output);
    watch_stage(watcher, "writing");
  }
  if (options->dump_folder && options->emit == EMIT_LLVM && needs_llvm(options)) {
    watcher->dump_count++;
    dump(watcher, "llvm", "ll", &compilation->output);
  }
  Buffer report = {};
  if (options->prints_remarks) write_remarks(watcher, &report);
  if (options->times_passes) write_times(watcher, &report);
  log_text(compilation, &report);
  return watcher->outcome;
}
