// Runs the compiler over one text and checks what must hold for any text at all.
#include "fuzz.h"

#include "driver/pipeline.h"

#include <stdlib.h>

static void require(bool holds, const char *promise) {
  if (holds) return;
  fprintf(stderr, "broken promise: %s\n", promise);
  abort();
}

static void check_messages(Diagnostics *diagnostics) {
  Buffer text = {};
  diagnostics_render(diagnostics, &text);
  for (size_t i = 0; i < text.length; i++)
    require(text.bytes[i] == '\n' || (unsigned char)text.bytes[i] >= ' ',
            "messages hold no control bytes");
  buffer_free(&text);
}

// Returns whether the program was accepted. The caller frees `output`, unless it passes null.
static bool run(const char *text, size_t length, const Options *options, Buffer *output) {
  Arena arena = {};
  Compilation compilation = {.arena = &arena,
                             .options = options,
                             .source = source_from_text(&arena, "fuzz.sy", text, length)};
  Outcome outcome = compile(&compilation);
  require(outcome == OUTCOME_DONE || outcome == OUTCOME_REFUSED, "the IR is valid");
  require((outcome == OUTCOME_REFUSED) == (compilation.diagnostics.error_count > 0),
          "a program is refused just when it has an error");
  require(memcmp(compilation.source->text, text, length) == 0, "the source is left as it was");
  check_messages(&compilation.diagnostics);
  if (output)
    *output = compilation.output;
  else
    buffer_free(&compilation.output);
  arena_free(&arena);
  return outcome == OUTCOME_DONE;
}

static void exercise_back_end(const char *text, size_t length, Options options) {
  static const Emit views[] = {EMIT_TOKENS, EMIT_AST, EMIT_C, EMIT_LOOPS, EMIT_DOT, EMIT_IR};
  // The length chooses among the rarer settings, so that a finding repeats from its file alone.
  options.emit = views[length % ARRAY_LENGTH(views)];
  run(text, length, &options, nullptr);

  options.emit = EMIT_LLVM;
  options.irgen.has_debug_info = length % 5 == 0;
  options.irgen.sanitize = length % 7 == 0 ? SANITIZE_ALL : SANITIZE_NONE;
  run(text, length, &options, nullptr);

  options.level = 2;
  Buffer first, second;
  run(text, length, &options, &first);
  options.verifies_each = false;
  run(text, length, &options, &second);
  require(strcmp(buffer_text(&first), buffer_text(&second)) == 0,
          "the same input gives the same output");
  buffer_free(&first);
  buffer_free(&second);
}

bool exercise_compiler(const char *text, size_t length) {
  Options options = default_options();
  options.emit = EMIT_NOTHING;
  options.verifies_each = true;
  options.diagnostics.all_warnings = true;
  options.diagnostics.colour = false;
  for (uint32_t i = 0; i < dialect_count; i++) {
    options.language = (Language){&dialects[i], .pedantic = length % 11 == 0};
    options.diagnostics.format = (length + i) % (DIAGNOSTICS_BUAA + 1);
    if (!run(text, length, &options, nullptr)) continue;
    exercise_back_end(text, length, options);
    return true;
  }
  return false;
}
