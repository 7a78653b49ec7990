// Texts are compared a line at a time, in place, since they may be large and may hold any bytes.
#include "grade/compare.h"

#include "grade/files.h"
#include "support/escape.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

enum {
  SHOWN_OF_OUTPUT = 60,     // characters of a line that differs
  SHOWN_BEFORE_CHANGE = 30, // bytes of it before the first that differs
  SHOWN_OF_COMPLAINT = 200,
  HIGHEST_EXIT_STATUS = 255,
};

Text text_of(const Buffer *buffer) {
  return (Text){buffer->length ? buffer->bytes : "", buffer->length};
}

bool text_contains(Text text, const char *part) {
  return memmem(text.bytes, text.length, part, strlen(part)) != NULL;
}

static Text after(Text text, size_t count) {
  return (Text){text.bytes + count, text.length - count};
}

static bool take_prefix(Text *text, const char *prefix) {
  size_t length = strlen(prefix);
  if (text->length < length || memcmp(text->bytes, prefix, length) != 0) return false;
  *text = after(*text, length);
  return true;
}

static bool is_line_end(char byte) {
  return byte == '\n' || byte == '\r';
}

static Text without_trailing_space(Text text) {
  while (text.length && isspace((unsigned char)text.bytes[text.length - 1])) text.length--;
  return text;
}

Text take_line(Text *text) {
  Text line = {text->bytes, 0};
  while (line.length < text->length && !is_line_end(line.bytes[line.length])) line.length++;
  *text = after(*text, line.length);
  take_prefix(text, "\r");
  take_prefix(text, "\n");
  return without_trailing_space(line);
}

static Text take_last_line(Text *text) {
  Text whole = *text = without_trailing_space(*text);
  while (text->length && !is_line_end(text->bytes[text->length - 1])) text->length--;
  return after(whole, text->length);
}

const char *printable(Arena *arena, Text text, size_t most_characters) {
  Buffer shown = {0};
  for (size_t count = 0; text.length && count < most_characters; count++) {
    uint32_t character;
    size_t size = decode_utf8(text.bytes, text.length, &character);
    bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
    if (is_control || character == REPLACEMENT_CHARACTER) {
      buffer_format(&shown, "\\x%02X", (unsigned char)text.bytes[0]);
      size = 1;
    } else {
      buffer_bytes(&shown, text.bytes, size);
    }
    text = after(text, size);
  }
  const char *result = arena_format(arena, "%s%s", buffer_text(&shown), text.length ? "..." : "");
  buffer_free(&shown);
  return result;
}

const char *main_complaint(Arena *arena, const Run *run) {
  Text rest = text_of(run->errors.length ? &run->errors : &run->output), chosen = {"", 0};
  while (rest.length) {
    Text line = take_line(&rest);
    bool names_error = text_contains(line, "error:") || text_contains(line, "Error:") ||
                       text_contains(line, "undefined reference");
    if (names_error || !chosen.length) chosen = line;
    if (names_error) break;
  }
  return printable(arena, chosen, SHOWN_OF_COMPLAINT);
}

static const char *show_line(Arena *arena, Text line, size_t column, bool is_past_end) {
  if (is_past_end) return "no more lines";
  size_t skipped = column > SHOWN_BEFORE_CHANGE ? column - SHOWN_BEFORE_CHANGE : 0;
  return arena_format(arena, "\"%s%s\"", skipped ? "..." : "",
                      printable(arena, after(line, skipped), SHOWN_OF_OUTPUT));
}

static Text significant_part(Text text) {
  take_prefix(&text, "\xEF\xBB\xBF");
  return without_trailing_space(text);
}

const char *first_difference(Arena *arena, Text expected, Text actual) {
  expected = significant_part(expected);
  actual = significant_part(actual);
  for (size_t number = 1; expected.length || actual.length; number++) {
    bool has_expected_ended = !expected.length, has_actual_ended = !actual.length;
    Text wanted = take_line(&expected), got = take_line(&actual);
    size_t column = 0;
    while (column < wanted.length && column < got.length &&
           wanted.bytes[column] == got.bytes[column])
      column++;
    if (column == wanted.length && column == got.length) continue;
    return arena_format(arena, "line %zu: expected %s, got %s", number,
                        show_line(arena, wanted, column, has_expected_ended),
                        show_line(arena, got, column, has_actual_ended));
  }
  return NULL;
}

// Takes the exit status off the end of an expected file; -1 if that is something else.
static int take_exit_status(Arena *arena, Text *expected) {
  Text line = take_last_line(expected);
  const char *digits = arena_copy_text(arena, line.bytes, line.length);
  char *end = NULL;
  long status = strtol(digits, &end, 10);
  bool is_number = line.length > 0 && end == digits + line.length;
  return is_number && status >= 0 && status <= HIGHEST_EXIT_STATUS ? (int)status : -1;
}

static bool check_against(Arena *arena, const Case *test, Text expected, const Run *run,
                          Result *result) {
  if (take_prefix(&expected, "\xFF\xFE") || take_prefix(&expected, "\xFE\xFF"))
    return give_verdict(result, VERDICT_BROKEN_CASE,
                        "the expected file is UTF-16; save it as UTF-8");
  expected = significant_part(expected);
  int status = test->has_exit_status ? take_exit_status(arena, &expected) : run->code;
  if (status < 0)
    return give_verdict(result, VERDICT_BROKEN_CASE,
                        "the expected file must end with a line that holds the exit status");
  const char *difference = first_difference(arena, expected, text_of(&run->output));
  if (difference) return give_verdict(result, VERDICT_WRONG_OUTPUT, "%s", difference);
  if (status != run->code)
    return give_verdict(result, VERDICT_WRONG_EXIT_STATUS, "expected %d, got %d", status,
                        run->code);
  return true;
}

bool check_output(Arena *arena, const Case *test, const Run *run, Result *result) {
  Buffer expected = {0};
  bool is_right = load_file(test->expected, &expected)
                      ? check_against(arena, test, text_of(&expected), run, result)
                      : give_verdict(result, VERDICT_BROKEN_CASE, "cannot read %s: %s",
                                     basename(test->expected), strerror(errno));
  buffer_free(&expected);
  return is_right;
}

// Reads a line like "TOTAL: 0H-0M-1S-250us".
static bool read_total(Text line, double *total) {
  static const struct {
    const char *unit;
    double seconds;
  } FIELDS[] = {{"H-", 3600}, {"M-", 60}, {"S-", 1}, {"us", 1e-6}};
  if (!take_prefix(&line, "TOTAL: ")) return false;
  *total = 0;
  for (size_t i = 0; i < ARRAY_LENGTH(FIELDS); i++) {
    double count = 0;
    for (; line.length && isdigit((unsigned char)line.bytes[0]); line = after(line, 1))
      count = count * 10 + (line.bytes[0] - '0');
    if (!take_prefix(&line, FIELDS[i].unit)) return false;
    *total += count * FIELDS[i].seconds;
  }
  return true;
}

double timed_seconds(const Run *run) {
  double total = 0;
  // The contest's library also prints a total of zero for a program that never started its timer.
  static const char timer[] = "Timer@";
  bool has_timer =
      run->errors.length && memmem(run->errors.bytes, run->errors.length, timer, strlen(timer));
  for (Text rest = text_of(&run->errors); rest.length;)
    if (read_total(take_last_line(&rest), &total) && (total > 0 || has_timer))
      return fmin(total, run->seconds);
  return run->seconds;
}
