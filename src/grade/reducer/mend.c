// Undefined behaviour is cut out where it happens, one place at a time. A long run gets smaller
// numbers. Failing that, main returns before it has done anything, which is enough for a failure
// that comes before the run.
#include "grade/reducer/mend.h"

#include "grade/reducer/edits.h"

enum {
  MOST_MENDS = 32,
  SIZES_IN_INPUT = 3, // the words at its start that are taken for sizes
  LARGE_LITERAL = 256,
};

typedef struct {
  Arena *arena;
  const Dialect *dialect;
  Patience patience;
  const Study *original;
  Specimens forms;
} Mender;

static const char *with_edits(const Editor *editor, const char *text) {
  return edited(editor->study->arena, text, (Span){0, strlen(text)}, editor->edits.items,
                editor->edits.count);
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
  const Type *type = culprit->expr->type;
  bool needs_cast = type == &type_char && dialect_has(study->program->dialect, FEATURE_EXACT_TYPES);
  if (type_is_scalar(type) && (culprit->parent || culprit->use != USE_TARGET))
    propose(editor, culprit->expr->span, needs_cast ? "(char)0" : "0");
  else
    propose(editor, culprit->node->span, culprit->node->seat == SEAT_AS_CLAUSE ? "" : ";");
}

static void add_form(Mender *mender, Sample sample) {
  for (int i = 0; i < MOST_MENDS; i++) {
    Editor editor = {.study =
                         study_sample(mender->arena, mender->dialect, sample, mender->patience)};
    if (!editor.study->findings.fault)
      VECTOR_PUSH(mender->arena, mender->forms, (Specimen){sample, editor.study->findings});
    if (editor.study->fault_offset) cut_out_fault(&editor);
    if (!editor.edits.count) return;
    sample.source = with_edits(&editor, sample.source);
  }
}

static void add_smaller_forms(Mender *mender, int most) {
  const Study *study = mender->original;
  const char *input = study->sample.input, *number = arena_format(mender->arena, "%d", most);
  Editor of_input = {.study = study}, of_source = {.study = study};
  Span word = {};
  for (int i = 0; i < SIZES_IN_INPUT && next_word(input, &word); i++)
    if (strtol(input + word.begin, nullptr, 10) > most) propose(&of_input, word, number);
  VECTOR_EACH (Term *, term, study->terms) {
    const Expr *expr = (*term)->expr;
    if (expr->kind == EXPR_NUMBER && expr->type == &type_int && (*term)->use != USE_LENGTH &&
        expr->value.integer > LARGE_LITERAL)
      propose(&of_source, expr->span, number);
  }
  Sample sample = {study->sample.source, with_edits(&of_input, input)};
  if (of_input.edits.count) add_form(mender, sample);
  sample.source = with_edits(&of_source, sample.source);
  if (of_source.edits.count) add_form(mender, sample);
}

static void add_form_that_starts(Mender *mender, const char *statement, const char *input) {
  Editor editor = {.study = mender->original};
  uint32_t start = editor.study->program->main->body->offset + 1;
  propose(&editor, (Span){start, start}, statement);
  add_form(mender, (Sample){with_edits(&editor, editor.study->sample.source), input});
}

Specimens mended_forms(Arena *arena, const Dialect *dialect, const Specimen *specimen,
                       Patience patience) {
  static const int SMALLER_SIZES[] = {5, 20, 70};
  const Study *original = study_sample(arena, dialect, specimen->sample, (Patience){});
  Mender mender = {arena, dialect, patience, .original = original};
  if (!original->program) return mender.forms;
  if (!specimen->findings.is_too_long) add_form(&mender, specimen->sample);
  for (size_t i = 0; i < ARRAY_LENGTH(SMALLER_SIZES) && specimen->findings.is_too_long; i++)
    add_smaller_forms(&mender, SMALLER_SIZES[i]);
  add_form_that_starts(&mender, "return 0;", "");
  // The compiler may never look at what follows a plain return.
  const char *reader = library_name(original, BUILTIN_GET_INT);
  if (!reader) reader = library_name(original, BUILTIN_GET_LINE_AS_INT);
  add_form_that_starts(
      &mender, arena_format(arena, "{ int stop; stop = %s(); if (stop) return 0; }", reader),
      "1\n");
  return mender.forms;
}
