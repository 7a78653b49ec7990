// What surrounds a program in the C view: the helpers and the runtime functions that it uses.
//
// These are the plainest possible, on scanf and printf, and share nothing with runtime/: the C view
// is the second opinion against which that is tested. No header is included, since any would take
// names that a SysY program is free to use.
#include "frontend/views.h"

// Enough for a recursion some millions deep.
#define RECURSION_STACK_SIZE (UINT64_C(1) << 30)

static const char opening[] =
    "// Written by sysyc. Ints wrap, floats are never fused, and arrays are flat.\n"
    "#if defined __GNUC__ && !defined __clang__\n"
    "#pragma GCC optimize(\"fp-contract=off\")\n"
    "#pragma GCC diagnostic ignored \"-Wbuiltin-declaration-mismatch\"\n"
    "#else\n"
    "#pragma STDC FP_CONTRACT OFF\n"
    "#endif\n\n"
    "int scanf(const char *, ...), printf(const char *, ...), getchar(void), putchar(int);\n\n";

static const struct {
  const char *name, *definition;
} helpers[HELPER_COUNT] = {
    [HELPER_ADD] = {"sysy_add", "(int a, int b) { return (int)((unsigned)a + (unsigned)b); }"},
    [HELPER_SUBTRACT] = {"sysy_sub", "(int a, int b) { return (int)((unsigned)a - (unsigned)b); }"},
    [HELPER_MULTIPLY] = {"sysy_mul", "(int a, int b) { return (int)((unsigned)a * (unsigned)b); }"},
    [HELPER_NEGATE] = {"sysy_neg", "(int a) { return (int)-(unsigned)a; }"},
};

static const char timers[] =
    "int atexit(void (*)(void)), dprintf(int, const char *, ...), clock_gettime(int, void *);\n"
    "void *realloc(void *, __SIZE_TYPE__);\n"
    "static struct sysy_timer { int first, last; long long time; } sysy_running, *sysy_timers;\n"
    "static int sysy_timer_count, sysy_timers_are_used;\n"
    "static void sysy_print_time(long long t) {\n"
    "  dprintf(2, \"%lldH-%lldM-%lldS-%lldus\\n\", t / 3600000000, t / 60000000 % 60,\n"
    "          t / 1000000 % 60, t % 1000000);\n"
    "}\n"
    "static void sysy_print_timers(void) {\n"
    "  long long total = 0;\n"
    "  for (int i = 0; i < sysy_timer_count; i++) {\n"
    "    dprintf(2, \"Timer@%04d-%04d: \", sysy_timers[i].first, sysy_timers[i].last);\n"
    "    sysy_print_time(sysy_timers[i].time);\n"
    "    total += sysy_timers[i].time;\n"
    "  }\n"
    "  dprintf(2, \"TOTAL: \");\n"
    "  sysy_print_time(total);\n"
    "}\n"
    "static long long sysy_now(void) {\n"
    "  if (!sysy_timers_are_used) sysy_timers_are_used = !atexit(sysy_print_timers);\n"
    "  long time[2];\n"
    "  clock_gettime(0, time);\n"
    "  return time[0] * 1000000LL + time[1] / 1000;\n"
    "}\n";

#define READ(Type, format)                                                                         \
  "(void) {\n  " Type " x = 0;\n  return scanf(\"" format "\", &x) == 1 ? x : 0;\n}"
#define READ_ARRAY(Type, format)                                                                   \
  "(" Type " *a) {\n  int n = 0;\n  if (scanf(\"%d\", &n) != 1) return 0;\n"                       \
  "  for (int i = 0; i < n; i++)\n    if (scanf(\"" format                                         \
  "\", &a[i]) != 1) a[i] = 0;\n  return n;\n}"
#define PRINT(Type, format) "(" Type " x) { printf(\"" format "\", x); }"
#define PRINT_ARRAY(Type, format)                                                                  \
  "(int n, " Type " *a) {\n  printf(\"%d:\", n);\n"                                                \
  "  for (int i = 0; i < n; i++) printf(\" " format "\", a[i]);\n  putchar('\\n');\n}"

// Each follows the function's name. The first row that suits the dialect is taken.
static const struct {
  Builtin builtin;
  uint32_t feature; // that the dialect must have, or 0
  const char *definition;
} functions[] = {
    {BUILTIN_GET_INT, FEATURE_GETINT_TAKES_LINE,
     "(void) {\n  int x = 0, c;\n  if (scanf(\"%d\", &x) != 1) x = 0;\n"
     "  do c = getchar(); while (c != '\\n' && c != -1);\n  return x;\n}"},
    {BUILTIN_GET_INT, 0, READ("int", "%d")},
    {BUILTIN_GET_CHAR, 0, "(void) { return getchar(); }"},
    {BUILTIN_GET_FLOAT, 0, READ("float", "%f")},
    {BUILTIN_GET_INT_ARRAY, 0, READ_ARRAY("int", "%d")},
    {BUILTIN_GET_FLOAT_ARRAY, 0, READ_ARRAY("float", "%f")},
    {BUILTIN_PUT_INT, 0, PRINT("int", "%d")},
    {BUILTIN_PUT_CHAR, 0, "(int x) { putchar(x); }"},
    {BUILTIN_PUT_FLOAT, FEATURE_DECIMAL_FLOATS, PRINT("float", "%f")},
    {BUILTIN_PUT_FLOAT, 0, PRINT("float", "%a")},
    {BUILTIN_PUT_INT_ARRAY, 0, PRINT_ARRAY("int", "%d")},
    {BUILTIN_PUT_FLOAT_ARRAY, FEATURE_DECIMAL_FLOATS, PRINT_ARRAY("float", "%f")},
    {BUILTIN_PUT_FLOAT_ARRAY, 0, PRINT_ARRAY("float", "%a")},
    {BUILTIN_START_TIME, 0,
     "(int line) { sysy_running = (struct sysy_timer){line, 0, sysy_now()}; }"},
    {BUILTIN_STOP_TIME, 0,
     "(int line) {\n"
     "  struct sysy_timer timer = {sysy_running.first, line, sysy_now() - sysy_running.time};\n"
     "  void *grown = realloc(sysy_timers, (sysy_timer_count + 1) * sizeof timer);\n"
     "  if (grown) (sysy_timers = grown)[sysy_timer_count++] = timer;\n}"},
};

const char *use_helper(CWriter *writer, Helper helper) {
  writer->helpers |= 1U << helper;
  return helpers[helper].name;
}

static void write_runtime_function(CWriter *writer, const Symbol *function) {
  size_t row = 0;
  while (functions[row].builtin != function->runtime->builtin ||
         (functions[row].feature & ~writer->program->dialect->features))
    row++;
  buffer_format(writer->out, "static %s ", c_scalar_type(function->type));
  write_c_name(writer, function);
  buffer_format(writer->out, "%s\n", functions[row].definition);
}

static void write_clang_pragma(CWriter *writer, const char *text) {
  buffer_format(writer->out, "\n#ifdef __clang__\n#pragma clang attribute %s\n#endif\n", text);
}

void write_c_prelude(CWriter *writer) {
  buffer_string(writer->out, opening);
  for (Helper helper = 0; helper < HELPER_COUNT; helper++)
    if (writer->helpers & 1U << helper)
      buffer_format(writer->out, "static inline int %s%s\n", helpers[helper].name,
                    helpers[helper].definition);
  bool has_timers = false;
  VECTOR_EACH (const Symbol *, function, writer->runtime) {
    if (!has_timers && builtin_signature((*function)->runtime->builtin)->takes_line) {
      buffer_string(writer->out, timers);
      has_timers = true;
    }
    write_runtime_function(writer, *function);
  }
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
      "  if (pthread_attr_init(attributes) || pthread_attr_setstacksize(attributes, %llu) ||\n"
      "      pthread_create(&thread, attributes, sysy_run, &status))\n"
      "    return sysy_function_main();\n"
      "  pthread_join(thread, 0);\n"
      "  return status;\n"
      "}\n",
      (unsigned long long)(RECURSION_STACK_SIZE + writer->program->local_array_bytes));
}

void write_c_ending(CWriter *writer) {
  write_clang_pragma(writer, "pop");
  if (writer->needs_deep_stack) write_deep_entry(writer);
}
