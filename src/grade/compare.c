// Texts are compared a line at a time, in place, since they may be large and may hold any bytes.
#include "grade/compare.h"

#include "grade/files.h"

#include <errno.h>
#include <math.h>

enum {
  SHOWN_OF_OUTPUT = 60,     // characters of a line that differs
  SHOWN_BEFORE_CHANGE = 30, // bytes of it before the first that differs
  HIGHEST_EXIT_STATUS = 255,
};

size_t first_differing_line(Text expected, Text actual) {
  expected = significant_part(expected);
  actual = significant_part(actual);
  for (size_t number = 1; expected.length || actual.length; number++) {
    Text wanted = take_line(&expected), got = take_line(&actual);
    if (wanted.length != got.length ||
        (got.length && memcmp(wanted.bytes, got.bytes, got.length) != 0))
      return number;
  }
  return 0;
}

static const char *show_line(Arena *arena, Text rest, size_t column) {
  if (!rest.length) return "no more lines";
  size_t skipped = column > SHOWN_BEFORE_CHANGE ? column - SHOWN_BEFORE_CHANGE : 0;
  return arena_format(arena, "\"%s%s\"", skipped ? "..." : "",
                      printable(arena, text_after(take_line(&rest), skipped), SHOWN_OF_OUTPUT));
}

const char *first_difference(Arena *arena, Text expected, Text actual) {
  size_t number = first_differing_line(expected, actual), column = 0;
  if (!number) return nullptr;
  expected = from_line(expected, number);
  actual = from_line(actual, number);
  Text wanted = first_line(expected), got = first_line(actual);
  while (column < wanted.length && column < got.length && wanted.bytes[column] == got.bytes[column])
    column++;
  return arena_format(arena, "line %zu: expected %s, got %s", number,
                      show_line(arena, expected, column), show_line(arena, actual, column));
}

void write_significant(Buffer *out, Text text) {
  for (text = significant_part(text); text.length; buffer_char(out, '\n')) {
    Text line = take_line(&text);
    buffer_bytes(out, line.bytes, line.length);
  }
}

void write_as_expected(Buffer *out, const Case *test, Text output, int status) {
  buffer_bytes(out, output.bytes, output.length);
  if (!test->has_exit_status) return;
  if (output.length && output.bytes[output.length - 1] != '\n') buffer_char(out, '\n');
  buffer_format(out, "%d\n", status);
}

typedef struct {
  Buffer file;
  Text output;
  long status; // -1 if it is not checked
} Expected;

// Returns what is wrong with the file, or null.
static const char *load_expected(Arena *arena, const Case *test, Expected *expected) {
  const char *name = printable_name(arena, base_name(test->expected));
  if (!is_regular_file(test->expected))
    return arena_format(arena, "there is no %s; --write-expected makes it", name);
  if (!load_file(test->expected, &expected->file))
    return arena_format(arena, "cannot read %s: %s", name, strerror(errno));
  expected->output = significant_part(text_of(&expected->file));
  if (text_starts_with_any(expected->output, (const char *[]){"\xFF\xFE", "\xFE\xFF", nullptr}))
    return "the expected file is UTF-16; save it as UTF-8";
  expected->status = -1;
  if (!test->has_exit_status) return nullptr;
  Text line = without_leading_space(take_last_line(&expected->output));
  expected->status = take_number(&line);
  bool is_status = !line.length && expected->status >= 0 && expected->status <= HIGHEST_EXIT_STATUS;
  return is_status ? nullptr : "the expected file must end with a line that holds the exit status";
}

const char *fault_of_expected(Arena *arena, const Case *test) {
  Expected expected = {};
  const char *fault = load_expected(arena, test, &expected);
  buffer_free(&expected.file);
  return fault;
}

Result check_output(Arena *arena, const Case *test, const Run *run) {
  Expected expected = {};
  const char *fault = load_expected(arena, test, &expected);
  const char *difference =
      fault ? nullptr : first_difference(arena, expected.output, text_of(&run->output));
  buffer_free(&expected.file);
  if (fault) return make_result(VERDICT_BROKEN_CASE, fault);
  if (difference) return make_result(VERDICT_WRONG_OUTPUT, difference);
  if (expected.status < 0 || expected.status == run->code)
    return make_result(VERDICT_PASSED, nullptr);
  return make_result(VERDICT_WRONG_EXIT_STATUS,
                     arena_format(arena, "expected %ld, got %d", expected.status, run->code));
}

// Reads the end of a line like "TOTAL: 0H-0M-1S-250us"; -1 if it is something else.
static double read_duration(Text line) {
  static const struct {
    const char *unit;
    double seconds;
  } FIELDS[] = {{"H-", 3600}, {"M-", 60}, {"S-", 1}, {"us", 1e-6}};
  while (line.length && !take_prefix(&line, ": ")) line = text_after(line, 1);
  double seconds = 0;
  for (size_t i = 0; i < ARRAY_LENGTH(FIELDS); i++) {
    long count = take_number(&line);
    if (count < 0 || !take_prefix(&line, FIELDS[i].unit)) return -1;
    seconds += (double)count * FIELDS[i].seconds;
  }
  return seconds;
}

// The contest's library drops whole seconds from its TOTAL, and prints one of zero for a program
// that never started a timer. So that line counts only where there are no others.
double timed_seconds(const Run *run) {
  double timers = -1, total = 0;
  for (Text rest = text_of(&run->errors); rest.length;) {
    Text line = take_line(&rest);
    double seconds = read_duration(line);
    if (seconds >= 0 && take_prefix(&line, "Timer")) timers = fmax(timers, 0) + seconds;
    if (take_prefix(&line, "TOTAL: ")) total = seconds;
  }
  if (timers < 0 && total <= 0) return run->seconds;
  return fmin(timers < 0 ? total : timers, run->seconds);
}
