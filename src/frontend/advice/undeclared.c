// Works out what a student meant by a name that is not declared.
#include "frontend/checker.h"
#include "parser.h"

#include <strings.h>

// A search visits every name in scope, so it is made for the first errors alone.
enum { MOST_SEARCHES = 2 * DEFAULT_ERROR_LIMIT };

static const struct {
  const char *name, *value, *advice;
} c_names[] = {
    {"true", "1", nullptr},
    {"false", "0", nullptr},
    {"EOF", "-1", nullptr},
    {"INT_MAX", "2147483647", nullptr},
    {"INT_MIN", "-2147483648", nullptr},
    {"sizeof", nullptr, "keep an array's length in a constant"},
    {"malloc", nullptr, "declare an array of the largest size that is needed"},
    {"exit", nullptr, "return from 'main'"},
};

// As in clang, a third of the letters may be wrong.
static const Symbol *near_miss(const Checker *checker, const Name *name, bool is_call) {
  if (name->length > LONGEST_SUGGESTION || checker->diagnostics->error_count > MOST_SEARCHES)
    return nullptr;
  const Symbol *best = nullptr;
  uint32_t best_distance = name->length / 3 + 1;
  for (uint32_t id = 0; id < checker->parser->names.count; id++) {
    const Meaning *meaning = &checker->meanings[id];
    const Symbol *symbol = meaning->variable ? meaning->variable->symbol : nullptr;
    if (is_call) symbol = meaning->function;
    if (!symbol || symbol == checker->initialised) continue;
    uint32_t distance = edit_distance(name->text, symbol->name->text);
    if (distance >= best_distance) continue;
    best = symbol;
    best_distance = distance;
  }
  return best;
}

// The name exists, but as another kind of thing or further down.
static bool report_misuse(Checker *checker, const Name *name, Span span, bool is_call) {
  Diagnostics *diagnostics = checker->diagnostics;
  const Meaning *meaning = &checker->meanings[name->id];
  DiagnosticKind misuse = type_fault(checker, ERROR_UNDECLARED);
  if (is_call && meaning->definition && !(meaning->variable && misuse == ERROR_TYPE_MISMATCH)) {
    Diagnostic *error = diagnose(diagnostics, ERROR_CALL_BEFORE_DEFINITION, span,
                                 "'%s' is called before its definition", name->text);
    diagnostic_note(diagnostics, error, symbol_span(meaning->definition),
                    "move this definition above the function that calls it");
  } else if (is_call && meaning->variable) {
    note_declaration(
        checker,
        diagnose(diagnostics, misuse, span, "'%s' is a variable, not a function", name->text),
        meaning->variable->symbol);
  } else if (!is_call && meaning->function) {
    diagnose(diagnostics, misuse, span, "'%s' is a function; call it as '%s(...)'", name->text,
             name->text);
  } else {
    return false;
  }
  return true;
}

// `retrun (x);` and `brek;` parse, as a call and as a variable.
static bool report_keyword(Checker *checker, const Name *name, Span span) {
  if (span.begin != checker->statement_start) return false;
  const Dialect *dialect = checker->language.dialect;
  for (const Keyword *keyword = nullptr; (keyword = next_keyword(dialect, keyword));) {
    // Too many names are near the short ones: `foo`, `elem`, `base`.
    bool is_candidate = keyword->token >= TOKEN_IF && strlen(keyword->word) >= strlen("break");
    if (!is_candidate || !is_misspelt(name->text, keyword)) continue;
    report_misspelt(checker->parser, ERROR_UNDECLARED, span, keyword);
    checker->had_syntax_errors = true;
    return true;
  }
  return false;
}

static bool report_c_name(Checker *checker, const Name *name, Span span) {
  for (size_t i = 0; i < ARRAY_LENGTH(c_names); i++) {
    if (strcasecmp(name->text, c_names[i].name) != 0) continue;
    const char *value = c_names[i].value;
    Diagnostic *error =
        diagnose(checker->diagnostics, ERROR_UNDECLARED, span, "SysY has no '%s'; %s%s", name->text,
                 value ? "write " : "", value ? value : c_names[i].advice);
    if (value) diagnostic_fix(error, span, value);
    return true;
  }
  return false;
}

// What a function of C's or of some dialect's library is for; BUILTIN_COUNT for any other name.
static Builtin purpose_of(const char *name) {
  if (strcmp(name, "putchar") == 0) return BUILTIN_PUT_CHAR;
  if (strcmp(name, "printf") == 0 || strcmp(name, "puts") == 0) return BUILTIN_PUT_STRING;
  if (strcmp(name, "scanf") == 0) return BUILTIN_GET_STRING;
  for (uint32_t i = 0; i < dialect_count; i++)
    if (dialect_function(&dialects[i], name)) return dialect_function(&dialects[i], name)->builtin;
  return BUILTIN_COUNT;
}

static const char *advice_for(const Checker *checker, Builtin purpose) {
  if (builtin_signature(purpose)->takes_line) return "leave the call out";
  return purpose >= BUILTIN_PUT_INT ? printing_advice(checker->parser)
                                    : reading_advice(checker->parser);
}

// This dialect's function for the purpose, or null.
static const char *twin_for(const Dialect *dialect, Builtin purpose) {
  // C's functions for strings take other arguments than ours.
  if (purpose == BUILTIN_PUT_STRING || purpose == BUILTIN_GET_STRING) return nullptr;
  const char *twin = dialect_source_name(dialect, purpose);
  if (!twin && purpose == BUILTIN_GET_CHAR) return dialect_source_name(dialect, BUILTIN_GET_BYTE);
  if (!twin && purpose == BUILTIN_PUT_CHAR) return dialect_source_name(dialect, BUILTIN_PUT_BYTE);
  return twin;
}

static bool report_foreign_function(Checker *checker, const Name *name, Span span) {
  const Dialect *dialect = checker->language.dialect;
  Builtin purpose = purpose_of(name->text);
  if (purpose == BUILTIN_COUNT) return false;
  const char *twin = twin_for(dialect, purpose);
  Diagnostic *error = diagnose(
      checker->diagnostics,
      strcmp(name->text, "printf") == 0 ? ERROR_OTHER_DIALECT : ERROR_UNDECLARED, span,
      "%s has no '%s'; %s", dialect->name, name->text,
      twin ? arena_format(checker->arena, "write '%s'", twin) : advice_for(checker, purpose));
  if (twin) diagnostic_fix(error, span, twin);
  return true;
}

static void report_unknown(Checker *checker, const Name *name, Span span, bool is_call) {
  const char *what = is_call ? "function" : "variable";
  const Symbol *meant = near_miss(checker, name, is_call);
  if (!meant) {
    if (!report_keyword(checker, name, span))
      diagnose(checker->diagnostics, ERROR_UNDECLARED, span, "undeclared %s '%s'", what,
               name->text);
    return;
  }
  Diagnostic *error =
      diagnose(checker->diagnostics, ERROR_UNDECLARED, span,
               "undeclared %s '%s'; did you mean '%s'?", what, name->text, meant->name->text);
  diagnostic_fix(error, span, meant->name->text);
  note_declaration(checker, error, meant);
}

void report_undeclared(Checker *checker, const Name *name, uint32_t offset, bool is_call) {
  if (map_get(&checker->parser->doubtful_names, name)) return;
  Meaning *meaning = &checker->meanings[name->id];
  uint32_t line = source_position(checker->diagnostics->source, offset).line;
  if (meaning->reported_line == line) return;
  meaning->reported_line = line;

  Span span = {offset, offset + name->length};
  if (report_misuse(checker, name, span, is_call) || report_c_name(checker, name, span)) return;
  if (!is_call || !report_foreign_function(checker, name, span))
    report_unknown(checker, name, span, is_call);
}
