// Any bytes become valid JSON and valid XML.
#include "support/escape.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define REPLACED "\xEF\xBF\xBD"

#define ASSERT_WRITES(write, text, expected)                                                       \
  do {                                                                                             \
    Buffer out = {};                                                                               \
    write(&out, text, sizeof(text) - 1);                                                           \
    assert_string_equal(buffer_text(&out), expected);                                              \
    buffer_free(&out);                                                                             \
  } while (0)

static void json_escapes_what_would_end_a_string_or_a_script(void **state) {
  (void)state;
  ASSERT_WRITES(write_json_string, "a\"\\\n\t\0\x1B</b>",
                "\"a\\\"\\\\\\n\\t\\u0000\\u001b\\u003c/b>\"");
}

static void markup_escapes_tags_and_replaces_control_bytes(void **state) {
  (void)state;
  ASSERT_WRITES(write_markup_text, "<a b=\"&\">\x01\n",
                "&lt;a b=&quot;&amp;&quot;&gt;" REPLACED "\n");
  ASSERT_WRITES(write_markup_text, "\xEF\xBF\xBF", REPLACED);
}

static void valid_utf8_is_kept(void **state) {
  (void)state;
  ASSERT_WRITES(write_markup_text, "é中\xF0\x9F\x98\x80", "é中\xF0\x9F\x98\x80");
}

static void each_invalid_byte_is_replaced(void **state) {
  (void)state;
  ASSERT_WRITES(write_markup_text, "\xD6\xD0", REPLACED REPLACED);              // GBK
  ASSERT_WRITES(write_markup_text, "\xC0\xBC", REPLACED REPLACED);              // an overlong <
  ASSERT_WRITES(write_markup_text, "\xED\xA0\x80", REPLACED REPLACED REPLACED); // a surrogate
  ASSERT_WRITES(write_json_string, "\xE4\xB8", "\"" REPLACED REPLACED "\"");    // cut short
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(json_escapes_what_would_end_a_string_or_a_script),
      cmocka_unit_test(markup_escapes_tags_and_replaces_control_bytes),
      cmocka_unit_test(valid_utf8_is_kept),
      cmocka_unit_test(each_invalid_byte_is_replaced),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
