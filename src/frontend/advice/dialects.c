// Names another dialect only where that would help: the program is tried in each, in silence.
#include "frontend/advice.h"

static bool may_be_of_dialect(const Diagnostic *diagnostic) {
  return diagnostic->kind == ERROR_OTHER_DIALECT || diagnostic->kind == ERROR_NOT_IN_SYSY ||
         diagnostic->kind == ERROR_UNDECLARED;
}

static bool compiles_in(Language language, Source *source) {
  Arena arena = {};
  Source copy = *source; // a trial may add line markers
  copy.arena = &arena;
  copy.markers.capacity = copy.markers.count;
  Diagnostics diagnostics = {.arena = &arena, .source = &copy, .settings.no_warnings = true};
  bool compiles = is_correct(&arena, language, &diagnostics);
  arena_free(&arena);
  return compiles;
}

void suggest_dialects(Language language, Diagnostics *diagnostics) {
  Diagnostic *first = nullptr;
  VECTOR_EACH (Diagnostic *, each, diagnostics->list)
    if (may_be_of_dialect(*each) && (!first || (*each)->caret < first->caret)) first = *each;
  if (!first) return;
  Buffer names = {};
  for (const Dialect *other = dialects; other < dialects + dialect_count; other++)
    if (other != language.dialect &&
        compiles_in((Language){other, language.pedantic}, diagnostics->source))
      buffer_format(&names, "%s--std=%s", names.length ? " or " : "", other->name);
  if (names.length)
    diagnostic_advise(diagnostics, first, "the program compiles as it is with %s",
                      buffer_text(&names));
  buffer_free(&names);
}
