// The report of a run that cannot go on. A crash reads just like a failed check of --sanitize:
//
//   bug.sy:3:12: runtime error: division by zero
//     in mean, called at bug.sy:8:10
//     in main
#include "../../runtime/runtime.h"
#include "run/machine.h"

// Of a longer chain, only so many calls at each end are shown, as in runtime/checks.c.
enum { CALLS_AT_EACH_END = 10 };

// Of `depth` calls, the next to show after number `call`. The outermost is number 1.
static int64_t next_call(FILE *errors, int64_t depth, int64_t call) {
  call--;
  if (call != depth - CALLS_AT_EACH_END || call <= CALLS_AT_EACH_END + 1) return call;
  fprintf(errors, "  ... %lld more calls\n", (long long)call - CALLS_AT_EACH_END);
  return CALLS_AT_EACH_END;
}

static FILE *end_run(Machine *machine, Ending ending, int status) {
  close_library();
  machine->result = (RunResult){ending, status, machine->step->inst->origin.offset};
  return machine->settings->errors;
}

// ---- Crashes.

static void print_place(const Machine *machine, Origin origin) {
  Source *source = machine->settings->source;
  PresumedPlace position = source_location(source, origin.offset);
  fprintf(machine->settings->errors, "%s:%u:%u", position.name, position.line, position.column);
}

static void print_call(const Machine *machine, const Function *callee, Origin origin) {
  fprintf(machine->settings->errors, "  in %s, called at ", callee->name);
  print_place(machine, origin);
  fputc('\n', machine->settings->errors);
}

static void print_inlined_calls(const Machine *machine, Origin origin) {
  while (origin.inline_site) {
    InlineSite site = machine->module->inline_sites.items[origin.inline_site - 1];
    print_call(machine, site.callee, site.call);
    origin = site.call;
  }
}

bool crash(Machine *machine, int status, const char *message) {
  FILE *errors = end_run(machine, ENDED_BY_CRASH, status);
  print_place(machine, machine->step->inst->origin);
  fprintf(errors, ": runtime error: %s\n", message);
  print_inlined_calls(machine, machine->step->inst->origin);

  const Frame *of_main = machine->frames_end - 1;
  int64_t depth = of_main - machine->frame;
  for (int64_t call = depth; call > 0; call = next_call(errors, depth, call)) {
    const Step *step = of_main[-call].call;
    print_call(machine, step->routine->function, step->inst->origin);
    print_inlined_calls(machine, step->inst->origin);
  }
  fputs("  in main\n", errors);
  return false;
}

bool crash_in_division(Machine *machine, Word divisor) {
  return crash(machine, STATUS_OF_SIGFPE,
               divisor ? "-2147483648 is divided by -1" : "division by zero");
}

bool crash_in_access(Machine *machine, Word address, bool is_write) {
  bool is_constant = ~(uint64_t)address < machine->constant_bytes - MEMORY_MARGIN;
  const char *write = is_constant ? "a write to a constant array" : "a write far outside its array";
  return crash(machine, STATUS_OF_SIGSEGV, is_write ? write : "a read far outside its array");
}

bool crash_on_full_stack(Machine *machine) {
  const RunSettings *settings = machine->settings;
  if (settings->on_exhaustion) settings->on_exhaustion(settings->observer);
  return crash(machine, STATUS_OF_SIGSEGV, "the stack is full");
}

// ---- Checks: what sysy_fault does for a compiled program.

// A call's line is a format that takes the file's name, which is the first of the texts.
static bool print_site(Machine *machine, Word texts, Word address) {
  Word site;
  if (!load_word(machine, address, &ir_int, &site)) return false;
  const char *line = readable_text(machine, texts + site / 2);
  const char *hole = line ? strstr(line, "%s") : nullptr;
  if (hole)
    fprintf(machine->settings->errors, "%.*s%s%s", (int)(hole - line), line,
            source_main_name(machine->settings->source), hole + 2);
  return hole != nullptr;
}

bool fail_check(Machine *machine, const Word *arguments) {
  enum { TEXTS, SITES, DEPTH, MESSAGE, FIRST_VALUE };
  FILE *errors = end_run(machine, ENDED_BY_CHECK, SYSY_FAULT_STATUS);
  const char *format = readable_text(machine, arguments[TEXTS] + arguments[MESSAGE]);
  if (!format) return false;
  fputs(source_main_name(machine->settings->source), errors);
  if (!print_format(machine, errors, format, arguments, FIRST_VALUE)) return false;
  for (Word call = arguments[DEPTH]; call > 0; call = next_call(errors, arguments[DEPTH], call))
    if (!print_site(machine, arguments[TEXTS], arguments[SITES] + (call - 1) * (Word)ir_int.size))
      return false;
  fputs("  in main\n", errors);
  return false;
}
