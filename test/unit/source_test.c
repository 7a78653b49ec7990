// Sources, positions, and how source text is shown.
#include "support/diagnostics.h"
#include "support/excerpt.h"

#include "unit.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static Source *source_of(void **state, const char *text) {
  return source_from_text(*state, "t.sy", text, strlen(text));
}

static void assert_position(Source *source, uint32_t offset, uint32_t line, uint32_t column) {
  Position position = source_position(source, offset);
  assert_int_equal(position.line, line);
  assert_int_equal(position.column, column);
}

static void every_kind_of_line_end_counts_once(void **state) {
  Source *source = source_of(state, "\xEF\xBB\xBFx\r\ny\rz\n\nw");
  assert_int_equal(source_line_count(source), 5);
  assert_position(source, 3, 1, 1);
  assert_position(source, 6, 2, 1);
  assert_position(source, 8, 3, 1);
  assert_position(source, source->length, 5, 2);
  assert_int_equal(source_line(source, 1).end, 4);
  assert_int_equal(source_line(source, 4).begin, source_line(source, 4).end);
}

static void a_pipe_is_read_to_its_end(void **state) {
  enum { LENGTH = 300000 };
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  if (fork() == 0) _exit(dprintf(ends[1], "%*s", LENGTH, "end") != LENGTH);
  close(ends[1]);
  const Source *source = source_read(*state, "pipe", ends[0]);
  close(ends[0]);
  assert_int_equal(source->length, LENGTH);
  assert_memory_equal(source->text + LENGTH - 3, "end\0", 3 + SOURCE_PADDING);
}

static void a_file_past_the_limit_is_refused(void **state) {
  FILE *file = tmpfile();
  if (!file) abort();
  assert_int_equal(ftruncate(fileno(file), SOURCE_SIZE_LIMIT + 1), 0);
  assert_null(source_read(*state, "large", fileno(file)));
  assert_int_equal(errno, EFBIG);
  fclose(file);
}

static void unsafe_bytes_are_spelled_out(void **state) {
  (void)state;
  static const char text[] = "a\33\xC2\x9B\xE4\xB8\xAD\xE4\xB8";
  Buffer out = {};
  write_visible_text(&out, text, strlen(text));
  assert_string_equal(buffer_text(&out), "a<1B><U+009B>\xE4\xB8\xAD<E4><B8>");
  buffer_free(&out);
}

static void the_limit_keeps_the_first_errors_of_the_file(void **state) {
  Diagnostics diagnostics = {
      .arena = *state, .source = source_of(state, "a\nb\n"), .settings.error_limit = 1};
  diagnose(&diagnostics, ERROR_SYNTAX, (Span){2, 3}, "later");
  diagnose(&diagnostics, ERROR_UNDECLARED, (Span){0, 1}, "earlier");
  Buffer out = {};
  diagnostics_render(&diagnostics, &out);
  assert_string_equal(buffer_text(&out), "t.sy:1:1: error: earlier [undeclared]\n"
                                         "    1 | a\n"
                                         "      | ^\n"
                                         "sysyc: too many errors; stopped after 1\n");
  buffer_free(&out);
}

static void only_warnings_have_switches(void **state) {
  (void)state;
  Diagnostics diagnostics = {};
  assert_false(diagnostic_is_enabled(&diagnostics, WARN_UNUSED_VARIABLE));
  assert_true(diagnostic_settings_apply(&diagnostics.settings, "unused-variable"));
  assert_true(diagnostic_is_enabled(&diagnostics, WARN_UNUSED_VARIABLE));
  assert_true(diagnostic_settings_apply(&diagnostics.settings, "no-missing-return"));
  assert_false(diagnostic_is_enabled(&diagnostics, WARN_MISSING_RETURN));
  assert_false(diagnostic_settings_apply(&diagnostics.settings, "no-undeclared"));
}

int main() {
  const struct CMUnitTest tests[] = {
      ARENA_TEST(every_kind_of_line_end_counts_once),
      ARENA_TEST(a_pipe_is_read_to_its_end),
      ARENA_TEST(a_file_past_the_limit_is_refused),
      ARENA_TEST(unsafe_bytes_are_spelled_out),
      ARENA_TEST(the_limit_keeps_the_first_errors_of_the_file),
      ARENA_TEST(only_warnings_have_switches),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
