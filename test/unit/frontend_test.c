// What a checked tree promises to those who walk it, and the repair of missing tokens.
#include "frontend/frontend.h"

#include "unit.h"

static const Program *analyse(void **state, const char *dialect, const char *text,
                              Diagnostics *diagnostics) {
  *diagnostics = (Diagnostics){.arena = *state,
                               .source = source_from_text(*state, "t.sy", text, strlen(text))};
  return frontend_analyse(*state, (Language){.dialect = dialect_named(dialect)}, diagnostics);
}

// The statements of a valid main.
static const Stmt *main_of(void **state, const char *dialect, const char *body) {
  Diagnostics diagnostics;
  const char *text = arena_format(*state, "int main() { %s return 0; }", body);
  const Program *program = analyse(state, dialect, text, &diagnostics);
  assert_non_null(program);
  return program->main->body->first;
}

static Scalar value_of(void **state, const char *type, const char *expression) {
  const char *body =
      arena_format(*state, "const int t[2][2] = {{1}, 3}; const %s x = %s;", type, expression);
  return main_of(state, "sysy2022", body)->next->symbol->elements->value->value;
}

static void constants_fold_as_they_would_run(void **state) {
  assert_int_equal(value_of(state, "int", "2147483647 + 1").integer, INT32_MIN);
  assert_int_equal(value_of(state, "int", "0xFFFFFFFF * 010").integer, -8);
  assert_int_equal(value_of(state, "int", "1 - 2 - 3 * 4 % 5 < 0 == !0 || 1 / 0").integer, 1);
  assert_int_equal(value_of(state, "int", "t[0][1] + t[1][0] * 10 + t[0][2] * 100").integer, 330);
  assert_int_equal(value_of(state, "int", "-2.9").integer, -2);
  assert_int_equal(bits_of_float(value_of(state, "float", "-0.0").real), 0x80000000);
  // By way of a double, this would round twice and land on 1.
  assert_int_equal(bits_of_float(value_of(state, "float", "1.00000005960464477540").real),
                   0x3F800001);
}

static void initialisers_are_flat_and_sparse(void **state) {
  static const uint32_t indices[] = {0, 1, 2, 6, 8, 9, 12};
  const Symbol *array =
      main_of(state, "sysy2022", "int a[1000000][3][2] = {1, 2, {3}, {}, {{4}, 5, 6}, 7};")->symbol;
  assert_int_equal(array->element_count, ARRAY_LENGTH(indices));
  for (uint32_t i = 0; i < ARRAY_LENGTH(indices); i++) {
    assert_int_equal(array->elements[i].index, indices[i]);
    assert_int_equal(array->elements[i].value->value.integer, i + 1);
  }
}

static void names_resolve_to_the_innermost_declaration(void **state) {
  const Stmt *outer = main_of(state, "sysy2022", "int a; { a = 1; float a; a = 2; } a = 3;");
  const Stmt *inside = outer->next->first;
  assert_ptr_equal(inside->target->symbol, outer->symbol);
  assert_ptr_equal(inside->next->next->target->symbol, inside->next->symbol);
  assert_ptr_equal(outer->next->next->target->symbol, outer->symbol);
}

static void conversions_are_nodes(void **state) {
  const Expr *value = main_of(state, "sysy2022", "int i = 1; i = i * 0.5;")->next->value;
  assert_true(value->kind == EXPR_CONVERT && value->type == &type_int);
  const Expr *product = value->operand;
  assert_true(product->left->kind == EXPR_CONVERT && product->left->type == &type_float);
  assert_int_equal(
      main_of(state, "buaa2024", "char c = 456;")->symbol->elements->value->value.integer, -56);
}

static void formats_are_split(void **state) {
  const Format *format = main_of(state, "sysy2022", "putf(\"%d%%\\n%f\", 1, 2);")->value->format;
  assert_int_equal(format->piece_count, 3);
  assert_int_equal(format->pieces[0].kind, PIECE_INT);
  assert_string_equal(format->pieces[1].text.bytes, "%\n");
  assert_ptr_equal(format->pieces[2].argument->type, &type_float);
}

// Takes each closer out of a valid program in turn. The one letter must be that it is missing.
static void any_missing_closer_is_the_only_error(void **state) {
  static const char valid[] =
      "const int N = 2;\nint m[2][3], k;\n"
      "int f(int a[], int b[][3]) {\nif (a[0] > 1) return b[1][2];\nreturn 0;\n}\n"
      "int main() {\nint i;\nfor (i = 0; i < N; i = i + 1) {\n"
      "m[1][i] = getint();\nif (!k) continue;\nelse break;\n}\n"
      "k = (1 + f(m[0], m));\nprintf(\"%d\", k);\nreturn 0;\n}\n";
  for (const char *closer = valid; (closer = strpbrk(closer + 1, ";)]"));) {
    const char *text = arena_format(*state, "%.*s %s", (int)(closer - valid), valid, closer + 1);
    Diagnostics diagnostics;
    assert_null(analyse(state, "buaa2023", text, &diagnostics));
    char letter = (char)(*closer == ';' ? 'i' : 'j' + (*closer == ']'));
    const char *expected = arena_format(
        *state, "%u %c\n", source_position(diagnostics.source, closer - valid).line, letter);
    Buffer letters = {};
    diagnostics.settings.format = DIAGNOSTICS_BUAA;
    diagnostics_render(&diagnostics, &letters);
    assert_string_equal(buffer_text(&letters), expected);
    buffer_free(&letters);
  }
}

int main() {
  const struct CMUnitTest tests[] = {
      ARENA_TEST(constants_fold_as_they_would_run),
      ARENA_TEST(initialisers_are_flat_and_sparse),
      ARENA_TEST(names_resolve_to_the_innermost_declaration),
      ARENA_TEST(conversions_are_nodes),
      ARENA_TEST(formats_are_split),
      ARENA_TEST(any_missing_closer_is_the_only_error),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
