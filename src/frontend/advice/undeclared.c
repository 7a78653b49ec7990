// Works out what a student meant by a name that is not declared.
#include "frontend/checker.h"

#include <ctype.h>

enum {
  LONGEST_SUGGESTION = 40,
  // A search visits every name in scope, so it is made for the first errors alone.
  MOST_SEARCHES = 2 * DEFAULT_ERROR_LIMIT,
};

static const struct {
  const char *name, *advice;
} c_names[] = {
    {"true", "write 1"},
    {"false", "write 0"},
    {"sizeof", "keep an array's length in a constant"},
    {"scanf", "read with 'x = getint();'"},

    {"malloc", "declare an array of the largest size that is needed"},
    {"exit", "return from 'main'"},
};

static uint32_t smaller(uint32_t left, uint32_t right) {
  return left < right ? left : right;
}

// The fewest insertions, deletions, replacements and swaps of neighbours, ignoring case.
static uint32_t edit_distance(const Name *from, const Name *to) {
  uint8_t cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
  const char *a = from->text, *b = to->text;
  for (uint32_t i = 0; i <= from->length; i++) cost[i][0] = i;
  for (uint32_t j = 0; j <= to->length; j++) cost[0][j] = j;
  for (uint32_t i = 1; i <= from->length; i++)
    for (uint32_t j = 1; j <= to->length; j++) {
      bool differs = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
      uint32_t best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
      best = smaller(best, cost[i - 1][j - 1] + differs);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        best = smaller(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = best;
    }
  return cost[from->length][to->length];
}

// As in clang, a third of the letters may be wrong.
static const Symbol *near_miss(const Checker *checker, const Name *name, bool is_call) {
  if (name->length > LONGEST_SUGGESTION || checker->diagnostics->error_count > MOST_SEARCHES)
    return NULL;
  const Symbol *best = NULL;
  uint32_t best_distance = name->length / 3 + 1;
  for (uint32_t id = 0; id < checker->parser->names.count; id++) {
    const Meaning *meaning = &checker->meanings[id];
    const Symbol *symbol = meaning->variable ? meaning->variable->symbol : NULL;
    if (is_call) symbol = meaning->function;
    if (!symbol || symbol == checker->initialised || symbol->name->length > LONGEST_SUGGESTION)
      continue;
    uint32_t distance = edit_distance(name, symbol->name);
    if (distance >= best_distance) continue;
    best = symbol;
    best_distance = distance;
  }
  return best;
}

static const Dialect *dialect_with_function(const char *name) {
  for (uint32_t i = 0; i < dialect_count; i++)
    if (dialect_function(&dialects[i], name)) return &dialects[i];
  return NULL;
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

static void report_unknown(Checker *checker, const Name *name, Span span, bool is_call) {
  Diagnostics *diagnostics = checker->diagnostics;
  const char *what = is_call ? "function" : "variable", *advice = NULL;
  for (size_t i = 0; i < ARRAY_LENGTH(c_names); i++)
    if (strcmp(name->text, c_names[i].name) == 0) advice = c_names[i].advice;
  const Symbol *meant = advice ? NULL : near_miss(checker, name, is_call);

  Diagnostic *error;
  if (meant) {
    error = diagnose(diagnostics, ERROR_UNDECLARED, span, "undeclared %s '%s'; did you mean '%s'?",
                     what, name->text, meant->name->text);
    diagnostic_fix(error, span, meant->name->text);
    note_declaration(checker, error, meant);
  } else {
    error = diagnose(diagnostics, ERROR_UNDECLARED, span, "undeclared %s '%s'", what, name->text);
  }
  if (advice) diagnostic_advise(diagnostics, error, "SysY has no '%s'; %s", name->text, advice);
  const Dialect *other = is_call ? dialect_with_function(name->text) : NULL;
  if (other)
    diagnostic_advise(diagnostics, error, "'%s' is in the runtime of --std=%s", name->text,
                      other->name);
}

void report_undeclared(Checker *checker, const Name *name, uint32_t offset, bool is_call) {
  if (map_get(&checker->parser->doubtful_names, name)) return;
  Meaning *meaning = &checker->meanings[name->id];
  uint32_t line = source_position(checker->diagnostics->source, offset).line;
  if (meaning->reported_line == line) return;
  meaning->reported_line = line;

  Span span = {offset, offset + name->length};
  if (report_misuse(checker, name, span, is_call)) return;
  if (is_call && strcmp(name->text, "printf") == 0) {
    Diagnostic *error = report_other_dialect(checker->diagnostics, checker->language.dialect, span,
                                             "'printf'", FEATURE_PRINTF);
    bool has_putf = dialect_link_name(checker->language.dialect, BUILTIN_PUT_FORMAT);
    diagnostic_advise(checker->diagnostics, error, "print with %s'putint' or 'putch'",
                      has_putf ? "'putf', " : "");
    return;
  }
  report_unknown(checker, name, span, is_call);
}
