// Packing moves a function and changes nothing else.
#include "frontend/frontend.h"
#include "ir/pack.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "irgen/irgen.h"
#include "opt/optimiser.h"

#include "unit.h"

static const char program_text[] = "int main() {\n"
                                   "  int a[9] = {}, i = 0, x = getint(), y = 1;\n"
                                   "  while (i < x) {\n"
                                   "    if (a[i] > y || i == 7) break;\n"
                                   "    if (x % 3) y = y + getch(); else a[i] = y * x;\n"
                                   "    i = i + 1;\n"
                                   "  }\n"
                                   "  return y + a[x];\n"
                                   "}\n";

static void packing_keeps_the_text_and_closes_the_gaps(void **state) {
  Diagnostics diagnostics = {
      .arena = *state,
      .source = source_from_text(*state, "t.sy", program_text, strlen(program_text))};
  const Program *program =
      frontend_analyse(*state, (Language){.dialect = dialect_named("sysy2022")}, &diagnostics);
  Module *module = generate_ir(*state, program, &(IrgenSettings){});
  optimise(module, &(OptimiserSettings){.passes = "promote,simplify"});
  assert_true(is_scattered(module->main));

  Buffer before = {}, after = {};
  ir_print(module, &before);
  pack_function(module, module->main);
  ir_print(module, &after);
  assert_null(ir_verify(module));
  assert_string_equal(buffer_text(&before), buffer_text(&after));
  assert_false(is_scattered(module->main));
  buffer_free(&before);
  buffer_free(&after);
}

int main() {
  const struct CMUnitTest tests[] = {ARENA_TEST(packing_keeps_the_text_and_closes_the_gaps)};
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
