// sysyc as the playground starts it, in place of driver/main.c. It takes the same options, and:
//
//   --version    prints the version and the dialects, as JSON
//   --emit=html  prints the page's data alone, with each graph left to be drawn
//   --profile    runs the program, and writes how it ended and its counts to REPORT_FILE
//
// ../sysyc.ts is the other side.
#include "driver/files.h"
#include "driver/pipeline.h"
#include "run/interpreter.h"
#include "run/profile.h"
#include "support/escape.h"
#include "support/version.h"
#include "views/html.h"

#include <inttypes.h>

#define REPORT_FILE "report.json"

enum {
  STEPS_BETWEEN_LOOKS = 4000000,
  // Endless recursion fills all of it, and a phone's browser must live through that.
  STACK_BYTES = 256 << 20,
};

// The page shows what has been printed so far, and says whether the run may go on.
[[clang::import_module("playground"), clang::import_name("mayGoOn")]] bool may_go_on();

static void write_outlines(const Page *page, Buffer *out) {
  for (uint32_t i = 0; i < page->graphs.count; i++) {
    const char *outline = page->graphs.items[i].outline;
    buffer_string(out, i ? ",{\"dot\":" : "{\"dot\":");
    write_json_string(out, outline, strlen(outline));
    buffer_char(out, '}');
  }
}

// In place of views/html.c.
void write_page(Page *page, const Module *module, const Remark *remarks, uint32_t remark_count,
                Buffer *out) {
  write_page_data(page, module, remarks, remark_count, write_outlines, out);
}

static int describe() {
  printf("{\"version\":\"%s\",\"dialects\":[", SYSYC_VERSION);
  for (uint32_t i = 0; i < dialect_count; i++) printf("%s\"%s\"", i ? "," : "", dialects[i].name);
  puts("]}");
  return EXIT_SUCCESS;
}

// ---- Running.

static uint64_t grant_steps(void *, size_t) {
  fflush(stdout);
  return may_go_on() ? STEPS_BETWEEN_LOOKS : 0;
}

static const char *name_of(Ending ending) {
  switch (ending) {
  case ENDED_BY_RETURN: return "return";
  case ENDED_BY_CHECK:
  case ENDED_BY_CRASH: return "fault";
  case ENDED_BY_STEPS: return "stop";
  case ENDED_FOR_MEMORY: return "memory";
  }
  abort();
}

static bool write_report(const Compilation *compilation, RunResult result, const uint64_t *counts) {
  FILE *report = fopen(REPORT_FILE, "w");
  if (!report) return false;
  Source *source = compilation->source;
  Position end = source_position(source, result.offset);
  fprintf(report, "{\"ending\":\"%s\",\"status\":%d,\"line\":%u,\"column\":%u,\"counts\":[",
          name_of(result.ending), result.status, end.line, end.column);
  const LineCount *lines = count_lines(compilation->arena, compilation->module, source, counts);
  for (uint32_t line = 1; line <= source_line_count(source); line++) {
    if (line > 1) fputc(',', report);
    if (lines[line].has_code)
      fprintf(report, "{\"times\":%" PRIu64 ",\"instructions\":%" PRIu64 "}", lines[line].times,
              lines[line].instructions);
    else
      fputs("null", report);
  }
  fputs("]}", report);
  return fclose(report) == 0;
}

static bool run(const Compilation *compilation) {
  RunSettings settings = {
      .dialect = compilation->options->language.dialect,
      .source = compilation->source,
      .input = stdin,
      .output = stdout,
      .errors = stderr,
      .stack_bytes = STACK_BYTES,
      .more_steps = grant_steps,
      .counts = ARENA_ARRAY(compilation->arena, uint64_t, compilation->module->inst_count)};
  setvbuf(stdout, nullptr, _IOFBF, 0);
  return write_report(compilation, interpret(compilation->module, &settings), settings.counts);
}

int main(int count, char **arguments) {
  Arena arena = {};
  Options options;
  if (!parse_options(&arena, count, arguments, &options)) return EXIT_FAILURE;
  if (options.action == ACTION_VERSION) return describe();

  Source *source = read_source(&arena, options.input);
  Compilation compilation = {.arena = &arena, .options = &options, .source = source, .log = stderr};
  if (!source) return EXIT_FAILURE;
  bool is_done = compile(&compilation) == OUTCOME_DONE;
  fwrite(compilation.output.bytes, 1, compilation.output.length, stdout);
  if (is_done && options.profiles) is_done = run(&compilation);
  return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
