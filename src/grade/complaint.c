// Tools' messages have no common form, so they are known by the phrases in these tables.
#include "grade/complaint.h"

#include "grade/files.h"
#include "grade/ir_text.h"

#include <errno.h>
#include <signal.h>

enum {
  MOST_LINES = 5,
  MOST_CHARACTERS = 200, // of each line
  LOG_HEAD_LINES = 20,
  LOG_TAIL_LINES = 40,
  // What a shell exits with.
  STATUS_NOT_EXECUTABLE = 126,
  STATUS_NOT_FOUND = 127,
  STATUS_SIGNAL_BASE = 128,
};

// Where the lines that matter begin.
static const char *const FAULT[] = {
    "error:",    "Error:",    "ERROR:",    "undefined reference", "Assertion",
    "assertion", "Exception", "panicked ", "terminate called",    nullptr};

// What LLVM's verifier says after its reasons.
static const char *const VERIFIER_END[] = {"Bad module", "module is broken", nullptr};

// Nothing from here on is of use.
static const char *const NOISE[] = {"PLEASE submit a bug report",   "Stack dump",
                                    "Failed to materialize",        "collect2: ",
                                    "qemu: uncaught target signal", nullptr};

// How runtimes start to report an exception that nothing caught.
static const char *const UNCAUGHT[] = {"Exception in thread ",               // Java, Kotlin, Scala
                                       "Error: Could not find or load main", // Java again
                                       "Traceback (most recent call last)",  // Python
                                       "terminate called ",                  // C++
                                       "libc++abi: terminating",             // C++
                                       "Unhandled exception",                // .NET
                                       "Unhandled Exception",                // Mono
                                       "Fatal error: exception ",            // OCaml
                                       "panic: ",                            // Go
                                       "CallStack (from HasCallStack)",      // Haskell
                                       "Node.js v",                          // JavaScript
                                       nullptr};

static Text messages_of(const Run *run) {
  return text_of(run->errors.length ? &run->errors : &run->output);
}

// Takes the path of a scratch folder or of a submission's copy, which would mean nothing to a
// reader.
static bool take_scratch_folder(Text *text) {
  if (text->bytes[0] != '/' || !take_prefix(text, scratch_root()) || !take_prefix(text, "/"))
    return false;
  const char *slash = memchr(text->bytes, '/', text->length);
  if (slash) *text = text_after(*text, (size_t)(slash - text->bytes) + 1);
  return true;
}

// Tabs become spaces, and the program's names are as the student wrote them.
static void add_line(Arena *arena, Buffer *out, Text line) {
  Buffer plain = {};
  while (line.length && plain.length <= 4 * (size_t)MOST_CHARACTERS) {
    if (take_prefix(&line, OWN_NAME_SUFFIX) || take_scratch_folder(&line) || !line.length) continue;
    buffer_char(&plain, line.bytes[0] == '\t' ? ' ' : line.bytes[0]);
    line = text_after(line, 1);
  }
  if (out->length) buffer_char(out, '\n');
  buffer_string(out, printable(arena, text_of(&plain), MOST_CHARACTERS));
  buffer_free(&plain);
}

static Text from_first_fault(Text messages) {
  for (Text rest = messages; rest.length;) {
    Text from_here = rest, line = take_line(&rest);
    if (text_contains_any(line, VERIFIER_END) || text_contains_any(line, NOISE)) break;
    // Python quotes the lines of its source first, indented.
    if (line.length && line.bytes[0] != ' ' && text_contains_any(line, FAULT)) return from_here;
  }
  return messages;
}

static void add_useful_lines(Arena *arena, Buffer *out, Text messages) {
  Text rest = from_first_fault(messages);
  for (int count = 0; rest.length && count < MOST_LINES;) {
    Text line = take_line(&rest);
    if (text_contains_any(line, NOISE) || (count && text_contains_any(line, VERIFIER_END))) break;
    if (!line.length || (!count && rest.length && text_contains(line, "warning: "))) continue;
    add_line(arena, out, line);
    count++;
  }
}

const char *useful_lines(Arena *arena, const Run *run) {
  Buffer lines = {};
  add_useful_lines(arena, &lines, messages_of(run));
  return finish_text(arena, &lines);
}

// ---- The line at fault.

// These return the number of a line, or 0.

static long first_line_with(Text output, const char *part) {
  for (long number = 1; output.length; number++)
    if (text_contains(take_line(&output), part)) return number;
  return 0;
}

static long only_line_starting_with(Text output, const char *start) {
  long found = 0;
  for (long number = 1; output.length; number++) {
    Text line = without_leading_space(take_line(&output));
    if (!take_prefix(&line, start)) continue;
    if (found) return 0;
    found = number;
  }
  return found;
}

// The verifier prints the instructions at fault, the guilty one last, in LLVM's own spelling. That
// may differ from the student's towards the end of the line, so ever less of it is looked for.
static long find_instruction(Arena *arena, Text lines, Text output) {
  Text instruction = {"", 0};
  for (take_line(&lines); lines.length;) {
    Text line = take_line(&lines);
    if (take_prefix(&line, "  "))
      instruction = line;
    else if (instruction.length)
      break;
  }
  while (instruction.length) {
    long number = only_line_starting_with(output, text_copy(arena, instruction));
    if (number) return number;
    do instruction.length--;
    while (instruction.length && instruction.bytes[instruction.length] != ',');
  }
  return 0;
}

static long find_missing_name(Arena *arena, const char *lines, Text output) {
  static const char *const BEFORE_NAME[] = {"Symbols not found: [ ", "undefined reference to `"};
  for (size_t i = 0; i < ARRAY_LENGTH(BEFORE_NAME); i++) {
    const char *name = strstr(lines, BEFORE_NAME[i]);
    if (!name) continue;
    name += strlen(BEFORE_NAME[i]);
    int length = (int)strcspn(name, " ,'");
    return first_line_with(output, arena_format(arena, "%s%.*s", i ? "" : "@", length, name));
  }
  return 0;
}

const char *explain_bad_output(Arena *arena, const Run *run, const char *name, Text output) {
  const char *lines = useful_lines(arena, run);
  const char *place = strstr(lines, arena_format(arena, "%s:", name));
  Text rest = text_from(place ? place + strlen(name) + 1 : "");
  long number = take_number(&rest);
  Buffer text = {};
  if (number > 0) {
    // The tool's column and its own quotation are of the text with the names changed.
    if (take_prefix(&rest, ":") && take_number(&rest) >= 0) take_prefix(&rest, ":");
    buffer_format(&text, "%s:%ld:%s", name, number, text_copy(arena, take_line(&rest)));
  } else {
    buffer_string(&text, lines);
    number = lacks_symbol(run) ? find_missing_name(arena, lines, output)
                               : find_instruction(arena, text_from(lines), output);
  }
  for (long skipped = 1; skipped < number && output.length; skipped++) take_line(&output);
  if (number > 0 && output.length) {
    Text line = without_leading_space(take_line(&output));
    add_line(arena, &text,
             text_from(arena_format(arena, "%ld | %s", number, text_copy(arena, line))));
  }
  return finish_text(arena, &text);
}

// ---- Kinds of failure.

static bool reports_uncaught(Text messages) {
  while (messages.length) {
    Text line = take_line(&messages);
    if (text_starts_with_any(line, UNCAUGHT)) return true;
    if (take_prefix(&line, "thread '") && text_contains(line, " panicked at ")) return true; // Rust
    // A leak, which the sanitizer counts in bytes, is reported after a proper refusal.
    if (take_prefix(&line, "SUMMARY: AddressSanitizer: ") && take_number(&line) < 0) return true;
  }
  return false;
}

bool has_crashed(const Run *run) {
  static const int FATAL[] = {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV};
  if (run->code == STATUS_NOT_EXECUTABLE || run->code == STATUS_NOT_FOUND) return true;
  for (size_t i = 0; i < ARRAY_LENGTH(FATAL); i++)
    if (run->code == STATUS_SIGNAL_BASE + FATAL[i]) return true;
  return reports_uncaught(text_of(&run->errors)) || reports_uncaught(text_of(&run->output));
}

// lli's own failures are exit statuses too, so they are known by their messages. A SysY program
// writes nothing like these on standard error.
bool has_runner_complained(Arena *arena, const Run *run, const char *runner) {
  Text errors = text_of(&run->errors);
  if (run->ending == END_SIGNALLED) return text_contains(errors, "LLVM ERROR: ");
  const char *const signs[] = {arena_format(arena, "%s: ", runner), "lli: ", "Bad module",
                               "JIT session error", nullptr};
  return run->ending == END_EXITED && run->code != 0 && text_contains_any(errors, signs);
}

bool lacks_symbol(const Run *run) {
  static const char *const SIGNS[] = {"Symbols not found", "undefined reference",
                                      "undefined symbol", "could not be resolved", nullptr};
  return text_contains_any(text_of(&run->errors), SIGNS);
}

static void add_log(Arena *arena, Buffer *out, Text log) {
  size_t count = 0;
  for (Text rest = log; rest.length; count++) take_line(&rest);
  for (size_t number = 0; number < count; number++) {
    Text line = take_line(&log);
    if (number < LOG_HEAD_LINES || number + LOG_TAIL_LINES >= count)
      add_line(arena, out, line);
    else if (number == LOG_HEAD_LINES)
      buffer_format(out, "\n[%zu lines left out]", count - LOG_HEAD_LINES - LOG_TAIL_LINES);
  }
}

const char *abridged_log(Arena *arena, const Run *run) {
  Buffer log = {};
  add_log(arena, &log, text_of(&run->output));
  add_log(arena, &log, text_of(&run->errors));
  return finish_text(arena, &log);
}

Result result_of_ending(Arena *arena, const Run *run, const char *who, Limits limits,
                        Verdict for_crash) {
  int code = run->code;
  // A program's own output says nothing of why it died.
  const char *said = run->errors.length ? useful_lines(arena, run) : "";
  switch (run->ending) {
  case END_SIGNALLED:
    return make_result(for_crash, arena_format(arena, "%s was killed by signal %d (%s)%s%s", who,
                                               code, strsignal(code), *said ? ": " : "", said));
  case END_NOT_STARTED:
    return make_result(
        for_crash, arena_format(arena, "%s could not be started: %s%s", who, strerror(code),
                                code == ENOENT || code == ENOEXEC
                                    ? "; a script needs a right #! line, without a CR at its end"
                                    : ""));
  case END_TIME_LIMIT:
    return make_result(VERDICT_TIME_OUT,
                       arena_format(arena, "%s ran for more than %g s", who, limits.seconds));
  case END_MEMORY_LIMIT:
    return make_result(VERDICT_MEMORY_LIMIT, arena_format(arena, "%s used more than %g MiB", who,
                                                          (double)limits.memory_bytes / MIB));
  case END_OUTPUT_LIMIT:
    return make_result(VERDICT_OUTPUT_LIMIT, arena_format(arena, "%s wrote more than %g MiB", who,
                                                          (double)limits.output_bytes / MIB));
  case END_NO_SANDBOX:
    return make_result(VERDICT_NOT_RUN, arena_format(arena, "the sandbox failed: %s", said));
  case END_EXITED:
  case END_INTERRUPTED: break;
  }
  return make_result(VERDICT_NOT_RUN, "the grader was interrupted");
}
