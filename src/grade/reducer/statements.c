// The passes over statements.
#include "grade/reducer/edits.h"

enum { MOST_TIMES_TRACED = 2000 };

static bool is_function_body(const Node *node) {
  return node->parent == node->function;
}

static bool is_final_return(const Node *node) {
  return node->stmt->kind == STMT_RETURN && node->stmt->value && !node->stmt->next &&
         is_function_body(node->parent);
}

// Declarations go when nothing uses them any more.
static bool can_be_dropped(const Node *node) {
  StmtKind kind = node->stmt->kind;
  return kind != STMT_DECLARE && !is_function_body(node) && !is_final_return(node) &&
         !(kind == STMT_EMPTY && node->seat == SEAT_AS_BODY);
}

static void drop(Editor *editor, const Node *node) {
  propose(editor, node->span, node->seat == SEAT_AS_BODY ? ";" : "");
}

void drop_unreached(Editor *editor) {
  VECTOR_EACH (Node *, node, editor->study->nodes)
    if (!(*node)->is_reached && can_be_dropped(*node) && (*node)->parent->is_reached)
      drop(editor, *node);
}

// Outer ones first; and of those the last, which no other can depend on.
static int compare_ranks(const void *left, const void *right) {
  const Node *a = *(const Node *const *)left, *b = *(const Node *const *)right;
  if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
  return a->span.begin > b->span.begin ? -1 : 1;
}

void drop_statements(Editor *editor) {
  VECTOR(const Node *) ranked = {};
  VECTOR_EACH (Node *, node, editor->study->nodes)
    if (can_be_dropped(*node)) VECTOR_PUSH(editor->study->arena, ranked, *node);
  if (ranked.count) qsort(ranked.items, ranked.count, sizeof *ranked.items, compare_ranks);
  VECTOR_EACH (const Node *, node, ranked) drop(editor, *node);
}

// Otherwise candidates could go on leaving returns out, and fail for that.
void complete_returns(Editor *editor) {
  if (!editor->study->findings.traits.of[TRAIT_OPEN_END]) return;
  start_edit(editor);
  VECTOR_EACH (Node *, node, editor->study->nodes) {
    const Symbol *function = declares(*node, SYMBOL_FUNCTION) ? (*node)->stmt->symbol : nullptr;
    if (function && function->type != &type_void && !ends_in_return(function->body))
      change(editor, (Span){function->body->end_offset, function->body->end_offset}, "return 0;");
  }
}

// ---- Unwrapping.

static Span within_braces(const Node *block) {
  return (Span){block->span.begin + 1, block->span.end - 1};
}

static void replace_by_part(Editor *editor, const Node *node, Span part) {
  start_edit(editor);
  keep_only(editor, node->span, part);
}

// The loop becomes an if. Where the bug needs a loop, it still needs no counter.
static void run_at_most_once(Editor *editor, const Node *body) {
  const Study *study = editor->study;
  const Node *loop = body->parent;
  Span condition = loop->stmt->condition->span;
  propose(editor, (Span){loop->span.begin, body->span.begin},
          arena_format(study->arena, "if (%s) ", text_in(study, condition)));
  Span statements = body->stmt->kind == STMT_BLOCK ? within_braces(body) : body->span;
  propose(editor, condition, "1");
  change(editor, (Span){body->span.begin, statements.begin}, "{");
  change(editor, (Span){statements.end, body->span.end}, "break;}");
}

static void unwrap_body(Editor *editor, const Node *body) {
  const Study *study = editor->study;
  const Node *owner = body->parent;
  const Stmt *stmt = owner->stmt;
  const Lexeme *first = lexeme_from(study->lexemes, body->span.begin);
  replace_by_part(editor, owner, body->span);
  if (is_spelt(first - 1, "else"))
    propose(editor, (Span){first[-1].span.begin, body->span.end}, "");
  if (is_loop(owner) && stmt->condition) run_at_most_once(editor, body);
}

// The statements of one case stand in for the whole switch.
static void unwrap_case(Editor *editor, const Node *node) {
  const Lexeme *colon = lexeme_from(editor->study->lexemes, node->span.begin);
  while (!is_spelt(colon, ":")) colon++;
  replace_by_part(editor, node->parent, (Span){colon->span.end, node->span.end});
  propose(editor, (Span){node->span.begin, colon->span.end}, "");
}

void unwrap_statements(Editor *editor) {
  VECTOR_EACH (Node *, each, editor->study->nodes) {
    const Node *node = *each;
    const Stmt *stmt = node->stmt;
    if (is_function_body(node)) continue;
    if (node->seat == SEAT_AS_BODY) unwrap_body(editor, node);
    if (stmt->kind == STMT_CASE) unwrap_case(editor, node);
    if (stmt->kind != STMT_BLOCK) continue;
    if (node->seat == SEAT_IN_LIST || (stmt->first && !stmt->first->next))
      replace_by_part(editor, node, within_braces(node));
  }
}

// ---- Showing a wrong value where it arises, so that all that carries it onwards can go.

static const char *statement_to_show(const Editor *editor, const Type *type, const char *value) {
  const Study *study = editor->study;
  const Dialect *dialect = study->program->dialect;
  if (editor->outlet == OUTLET_STATUS) return arena_format(study->arena, "return %s;", value);
  if (!dialect_has(dialect, FEATURE_PRINTF))
    return arena_format(
        study->arena, "%s(%s);",
        library_name(study, type == &type_float ? BUILTIN_PUT_FLOAT : BUILTIN_PUT_INT), value);
  bool needs_cast = type == &type_char && dialect_has(dialect, FEATURE_EXACT_TYPES);
  return arena_format(study->arena,
                      needs_cast ? "printf(\"%%d\", (int)(%s));" : "printf(\"%%d\", %s);", value);
}

static bool can_show(const Editor *editor, const Node *node) {
  if (!node->is_reached || !node->function || node->seat == SEAT_AS_CLAUSE) return false;
  return editor->outlet == OUTLET_OUTPUT ||
         (editor->outlet == OUTLET_STATUS &&
          node->function->stmt->symbol == editor->study->program->main);
}

void show_values_sooner(Editor *editor) {
  const Study *study = editor->study;
  VECTOR_EACH (Term *, each, study->terms) {
    const Term *term = *each;
    const Node *node = term->node;
    if (!term->times || term->expr->is_constant || is_implicit(term->expr) ||
        !can_show(editor, node) || node->stmt->kind == STMT_DECLARE)
      continue;
    const char *shown =
        statement_to_show(editor, term->expr->type, text_in(study, term->expr->span));
    bool must_return = is_final_return(node) && editor->outlet == OUTLET_OUTPUT;
    propose(editor, node->span,
            arena_format(study->arena, "%s%s", shown, must_return ? "return 0;" : ""));
  }
  // A wrong decision shows as a mark in one arm.
  VECTOR_EACH (Node *, each, study->nodes)
    if ((*each)->seat == SEAT_AS_BODY && !is_function_body(*each) &&
        can_show(editor, (*each)->parent))
      propose(editor, (*each)->span, statement_to_show(editor, &type_int, "1"));
}

// ---- Tracing: an edit for each function, which makes it show what it assigns.

static void show_assigned(Editor *editor, const Node *node) {
  const Study *study = editor->study;
  const Expr *target = node->stmt->target;
  const Term *value = map_get(&study->term_of, as_written(node->stmt->value));
  const Term *place = map_get(&study->term_of, target);
  if (value->times > MOST_TIMES_TRACED || place->has_call) return;
  const char *shown = statement_to_show(editor, target->type, text_in(study, target->span));
  bool is_body = node->seat == SEAT_AS_BODY;
  if (is_body) change(editor, (Span){node->span.begin, node->span.begin}, "{");
  change(editor, (Span){node->span.end, node->span.end},
         arena_format(study->arena, "%s%s", shown, is_body ? "}" : ""));
}

// It prints less than it assigns.
static bool is_reticent(const Study *study) {
  int balance = 0;
  VECTOR_EACH (Node *, node, study->nodes) {
    const Stmt *stmt = (*node)->stmt;
    balance += stmt->kind == STMT_ASSIGN;
    balance -= stmt->kind == STMT_EXPRESSION && builtin_of(stmt->value) != BUILTIN_COUNT;
  }
  return balance > 0;
}

void trace_functions(Editor *editor) {
  if (editor->outlet != OUTLET_OUTPUT || !is_reticent(editor->study)) return;
  VECTOR_EACH (Node *, each, editor->study->nodes) {
    const Node *node = *each;
    if (!node->function || !node->function->is_reached) continue;
    if (node == node->function) start_edit(editor);
    if (node->stmt->kind == STMT_ASSIGN && can_show(editor, node)) show_assigned(editor, node);
  }
}
