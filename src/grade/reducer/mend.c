// Undefined behaviour is cut out where it happens, one place at a time. Failing that, main returns
// before it has done anything, which is enough for a failure that comes before the run.
#include "grade/reducer/mend.h"

#include "grade/reducer/edits.h"

enum { MOST_MENDS = 32 };

static Sample with_edit(Arena *arena, const Editor *editor) {
  Sample sample = editor->study->sample;
  return (Sample){edited(arena, sample.source, (Span){0, strlen(sample.source)},
                         editor->edits.items, editor->edits.count),
                  sample.input};
}

static const char *zero_like(const Study *study, const Type *type) {
  bool is_exact = dialect_has(study->program->dialect, FEATURE_EXACT_TYPES);
  return type == &type_char && is_exact ? "(char)0" : "0";
}

// A value becomes zero. A store, or a call whose value is not wanted, goes.
static void cut_out_fault(Editor *editor) {
  const Study *study = editor->study;
  const Term *culprit = nullptr;
  VECTOR_EACH (Term *, each, study->terms) {
    const Expr *expr = (*each)->expr;
    if (expr->span.begin <= study->fault_offset && study->fault_offset < expr->span.end &&
        expr->type && !expr->type->rank && !is_implicit(expr))
      culprit = *each;
  }
  if (!culprit) return;
  if (type_is_scalar(culprit->expr->type) && (culprit->parent || culprit->use != USE_TARGET))
    propose(editor, culprit->expr->span, zero_like(study, culprit->expr->type));
  else
    propose(editor, culprit->node->span, culprit->node->seat == SEAT_AS_CLAUSE ? "" : ";");
}

static Specimen without_faults(Arena *arena, const Dialect *dialect, const Study *study,
                               Patience patience) {
  for (int i = 0; i < MOST_MENDS && study->program && study->fault_offset; i++) {
    Editor editor = {.study = study};
    cut_out_fault(&editor);
    if (!editor.edits.count) break;
    study = study_sample(arena, dialect, with_edit(arena, &editor), patience);
  }
  return (Specimen){study->sample, study->findings};
}

static Sample starting_with(Arena *arena, const Study *study, const char *statement,
                            const char *input) {
  Editor editor = {.study = study};
  uint32_t start = study->program->main->body->offset + 1;
  propose(&editor, (Span){start, start}, statement);
  return (Sample){with_edit(arena, &editor).source, input};
}

Specimens mended_forms(Arena *arena, const Dialect *dialect, const Specimen *specimen,
                       Patience patience) {
  const Study *study = study_sample(arena, dialect, specimen->sample,
                                    specimen->findings.is_too_long ? (Patience){} : patience);
  Specimens forms = {};
  if (!study->program) return forms;
  // The compiler may never look at what follows a plain return.
  const char *reader = dialect_source_name(dialect, BUILTIN_GET_LINE_AS_INT);
  const char *guard = arena_format(arena, "{ int stop; stop = %s(); if (stop) return 0; }",
                                   reader ? reader : library_name(study, BUILTIN_GET_INT));
  const Specimen attempts[] = {
      without_faults(arena, dialect, study, patience),
      examine(arena, dialect, starting_with(arena, study, "return 0;", ""), patience),
      examine(arena, dialect, starting_with(arena, study, guard, "1\n"), patience)};
  for (size_t i = 0; i < ARRAY_LENGTH(attempts); i++)
    if (!attempts[i].findings.fault) VECTOR_PUSH(arena, forms, attempts[i]);
  return forms;
}
