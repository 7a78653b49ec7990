// first-change [sysyc's options] FILE < INPUTS
//
// Interprets the IR after lowering and after each pass, and names the first pass after which the
// program behaves in another way. An empty line stands between two inputs.
#include "driver/files.h"
#include "driver/pipeline.h"
#include "driver/stack.h"
#include "run/interpreter.h"
#include "support/process.h"

#include <unistd.h>

enum { STACK_BYTES = 1 << 30, STATUS_CHANGED = 1, STATUS_TROUBLE = 2 };

// A pass that makes a loop endless has changed the result too.
static const uint64_t MOST_STEPS = UINT64_C(5000000000);

typedef struct {
  Compilation compilation;
  Buffer inputs, first_behaviour;
  uint32_t change_count;
} Search;

static void run_once(const Search *search, const Module *module, const char *input, size_t length,
                     FILE *behaviour) {
  RunSettings settings = {.dialect = search->compilation.options->language.dialect,
                          .source = search->compilation.source,
                          .input = length ? fmemopen((char *)input, length, "r")
                                          : fopen("/dev/null", "r"),
                          .output = behaviour,
                          .errors = fopen("/dev/null", "w"),
                          .stack_bytes = STACK_BYTES,
                          .steps = MOST_STEPS};
  if (!settings.input || !settings.errors) out_of_memory();
  RunResult result = interpret(module, &settings);
  fprintf(behaviour, "\nending %d, status %d\n", (int)result.ending, result.status);
  fclose(settings.input);
  fclose(settings.errors);
}

static Buffer behaviour_of(Search *search, const Module *module) {
  Buffer behaviour = {};
  FILE *stream = open_memstream(&behaviour.bytes, &behaviour.length);
  if (!stream) out_of_memory();
  const char *input = buffer_text(&search->inputs);
  do {
    const char *gap = strstr(input, "\n\n");
    size_t length = gap ? (size_t)(gap + 1 - input) : strlen(input);
    run_once(search, module, input, length, stream);
    input += length + (gap != nullptr);
  } while (*input);
  fclose(stream);
  return behaviour;
}

static void on_change(void *observer, const Module *module, const char *stage) {
  Search *search = observer;
  Buffer behaviour = behaviour_of(search, module), *first = &search->first_behaviour;
  if (!search->change_count++) {
    *first = behaviour;
    return;
  }
  if (behaviour.length != first->length ||
      memcmp(behaviour.bytes, first->bytes, first->length) != 0) {
    printf("the result first changes after %s, which made change %u\n", stage,
           search->change_count - 1);
    fflush(stdout);
    _exit(STATUS_CHANGED);
  }
  free(behaviour.bytes);
}

static void compile_and_exit(void *argument) {
  Search *search = argument;
  if (compile(&search->compilation) != OUTCOME_DONE) _exit(STATUS_TROUBLE);
  puts("no pass changes the result in the interpreter");
  fflush(stdout);
  _exit(EXIT_SUCCESS);
}

int main(int count, char **arguments) {
  Arena arena = {};
  Options options;
  if (!parse_options(&arena, count, arguments, &options)) return STATUS_TROUBLE;
  options.emit = EMIT_MODULE;
  Search search = {.compilation = {.arena = &arena,
                                   .options = &options,
                                   .source = read_source(&arena, options.input),
                                   .log = stderr,
                                   .on_change = on_change,
                                   .observer = &search}};
  if (search.compilation.source && read_all(STDIN_FILENO, &search.inputs, SIZE_MAX))
    call_on_deep_stack(compile_and_exit, &search);
  return STATUS_TROUBLE;
}
