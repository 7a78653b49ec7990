// What surrounds a program in the C view: the helpers and the library's functions that it uses.
//
// The library is quoted from runtime/plain.c and runtime/timers.c. No header is included, since any
// would take names that a SysY program is free to use.
#include "codegen/runtime_text.h"
#include "support/strings.h"
#include "views/c_writer.h"

#include <ctype.h>
#include <inttypes.h>

// Enough for a recursion some millions deep.
static constexpr uint64_t RECURSION_STACK_SIZE = 1 << 30;

static const char opening[] =
    "// Written by sysyc. Ints wrap, floats are never fused, and arrays are flat.\n"
    "#if defined __GNUC__ && !defined __clang__\n"
    "#pragma GCC optimize(\"fp-contract=off\")\n"
    "#pragma GCC diagnostic ignored \"-Wbuiltin-declaration-mismatch\"\n"
    "#else\n"
    "#pragma STDC FP_CONTRACT OFF\n"
    "#endif\n\n"
    "int scanf(const char *, ...), printf(const char *, ...), getchar(void), putchar(int);\n"
    "int fflush(void *);\n\n";

static const char before_timers[] =
    "struct timespec { long tv_sec, tv_nsec; };\n"
    "enum { TIME_UTC = 1 };\n"
    "int timespec_get(struct timespec *, int), dprintf(int, const char *, ...);\n"
    "void *realloc(void *, __SIZE_TYPE__);\n"
    "__attribute__((destructor)) static void sysy_finish_timers(void);\n\n";

static const struct {
  const char *name, *definition;
} helpers[HELPER_COUNT] = {
    [HELPER_ADD] = {"sysy_add", "(int a, int b) { return (int)((unsigned)a + (unsigned)b); }"},
    [HELPER_SUBTRACT] = {"sysy_sub", "(int a, int b) { return (int)((unsigned)a - (unsigned)b); }"},
    [HELPER_MULTIPLY] = {"sysy_mul", "(int a, int b) { return (int)((unsigned)a * (unsigned)b); }"},
    [HELPER_NEGATE] = {"sysy_neg", "(int a) { return (int)-(unsigned)a; }"},
};

const char *use_helper(CWriter *writer, Helper helper) {
  writer->helpers |= 1U << helper;
  return helpers[helper].name;
}

// ---- The library.

static bool mentions(const char *text, const char *name) {
  for (size_t length = strlen(name); (text = strstr(text, name)); text += length)
    if (text[length] != '_' && !isalnum((unsigned char)text[length])) return true;
  return false;
}

// Appends the pieces that `uses` mentions. A piece uses only those above it, so the later ones are
// settled first.
static void quote_library(const RuntimePiece *piece, Buffer *uses, Buffer *out) {
  if (!piece->name) return;
  Buffer later = {};
  quote_library(piece + 1, uses, &later);
  if (mentions(buffer_text(uses), piece->name)) {
    buffer_string(uses, piece->text);
    bool is_marked = strstr(piece->text, "static ") || starts_with(piece->text, "struct ");
    buffer_format(out, "%s%s\n", is_marked ? "" : "static ", piece->text);
  }
  buffer_bytes(out, later.bytes, later.length);
  buffer_free(&later);
}

static void write_library(CWriter *writer) {
  Buffer *out = writer->out, uses = {};
  bool has_timers = false;
  VECTOR_EACH (const Symbol *, function, writer->runtime) {
    Builtin builtin = (*function)->runtime->builtin;
    const char *name = dialect_library_function(writer->program->dialect, builtin);
    has_timers |= builtin_signature(builtin)->takes_line;
    buffer_format(&uses, "sysy_%s ", name);
  }
  if (writer->prints_floats) buffer_string(&uses, "sysy_printable ");
  if (has_timers) {
    buffer_string(&uses, before_timers);
    buffer_string(out, before_timers);
  }
  quote_library(runtime_source, &uses, out);
  buffer_free(&uses);

  VECTOR_EACH (const Symbol *, function, writer->runtime) {
    buffer_string(out, "#define ");
    write_c_name(writer, *function);
    buffer_format(
        out, " sysy_%s\n",
        dialect_library_function(writer->program->dialect, (*function)->runtime->builtin));
  }
}

// ---- Before and after the program.

static void write_clang_pragma(CWriter *writer, const char *text) {
  buffer_format(writer->out, "\n#ifdef __clang__\n#pragma clang attribute %s\n#endif\n", text);
}

void write_c_prelude(CWriter *writer) {
  buffer_string(writer->out, opening);
  write_library(writer);
  for (Helper helper = 0; helper < HELPER_COUNT; helper++)
    if (writer->helpers & 1U << helper)
      buffer_format(writer->out, "static inline int %s%s\n", helpers[helper].name,
                    helpers[helper].definition);
  // Or clang would take a program's own `abs` for the C library's.
  write_clang_pragma(writer, "push(__attribute__((no_builtin)), apply_to = function)");
}

// A thread is the portable way to a stack larger than the process was given.
static void write_deep_entry(CWriter *writer) {
  buffer_format(
      writer->out,
      "\n// Recursion or large local arrays need more than the usual stack.\n"
      "int pthread_attr_init(void *), pthread_attr_setstacksize(void *, __SIZE_TYPE__),\n"
      "    pthread_create(void **, const void *, void *(*)(void *), void *),\n"
      "    pthread_join(void *, void **);\n"
      "static void *sysy_run(void *status) {\n"
      "  *(int *)status = sysy_function_main();\n"
      "  return 0;\n"
      "}\n"
      "int main(void) {\n"
      "  long long attributes[16];\n"
      "  void *thread;\n"
      "  int status;\n"
      "  if (pthread_attr_init(attributes) || pthread_attr_setstacksize(attributes, %" PRIu64
      ") ||\n"
      "      pthread_create(&thread, attributes, sysy_run, &status))\n"
      "    return sysy_function_main();\n"
      "  pthread_join(thread, 0);\n"
      "  return status;\n"
      "}\n",
      RECURSION_STACK_SIZE + writer->program->local_array_bytes);
}

void write_c_ending(CWriter *writer) {
  write_clang_pragma(writer, "pop");
  if (writer->needs_deep_stack) write_deep_entry(writer);
}
