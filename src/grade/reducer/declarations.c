// The passes over variables, parameters and functions.
#include "grade/reducer/edits.h"

#include "support/buffer.h"

static void drop_item(Editor *editor, const Expr *item) {
  Lexemes lexemes = editor->study->lexemes;
  change(editor,
         with_a_comma(lexeme_from(lexemes, item->span.begin), lexeme_from(lexemes, item->span.end)),
         "");
}

// ---- What is not needed.

static const Expr *argument_for(const Node *parameter, const Term *call) {
  Expr **argument = call->expr->call->arguments.items;
  for (const Node *earlier = parameter->previous; earlier; earlier = earlier->previous) argument++;
  return *argument;
}

static void drop_parameter(Editor *editor, const Node *parameter) {
  propose(editor, parameter->span, "");
  VECTOR_EACH (const Term *, call, parameter->function->uses)
    drop_item(editor, argument_for(parameter, *call));
}

static bool is_used(const Node *declaration) {
  VECTOR_EACH (const Term *, use, declaration->uses)
    if ((*use)->node->function != declaration) return true;
  return false;
}

// Of `int a, b;`, both can go only together with the `int` and the `;`.
static void drop_whole_declaration(Editor *editor, const Node *last) {
  const Lexeme *follower = lexeme_from(editor->study->lexemes, last->declarator.end);
  if (!is_spelt(follower, ";") || last->span.end == follower->span.end) return;
  for (const Node *node = last; node && node->specifiers.end == last->specifiers.end;
       node = node->previous)
    if (is_used(node)) return;
  propose(editor, (Span){last->specifiers.begin, follower->span.end}, "");
}

void drop_unused(Editor *editor) {
  for (uint32_t i = editor->study->nodes.count; i-- > 0;) {
    const Node *node = editor->study->nodes.items[i];
    if (node->stmt->kind != STMT_DECLARE || is_used(node) ||
        node->stmt->symbol == editor->study->program->main ||
        (node->parent && !is_used(node->function) && !node->function->is_reached))
      continue;
    if (node->seat == SEAT_AS_PARAMETER) {
      drop_parameter(editor, node);
      continue;
    }
    if (node != node->function) drop_whole_declaration(editor, node);
    propose(editor, node->span, "");
  }
}

void drop_list_items(Editor *editor) {
  for (uint32_t i = editor->study->terms.count; i-- > 0;) {
    const Term *term = editor->study->terms.items[i];
    if (!term->parent || term->parent->expr->kind != EXPR_LIST) continue;
    start_edit(editor);
    drop_item(editor, term->expr);
  }
}

// ---- Inlining.

// An edit that gives the callee's variables names that the caller does not have. An array
// parameter takes the text of its argument, and any other is declared in `out`.
static Edit bind_names(const Study *study, const Node *callee, const Call *call, Buffer *out) {
  Editor renamer = {.study = study};
  start_edit(&renamer);
  Expr **argument = call->arguments.items;
  VECTOR_EACH (Node *, each, study->nodes) {
    const Node *node = *each;
    if (node->function != callee || node == callee || node->stmt->kind != STMT_DECLARE) continue;
    const Symbol *symbol = node->stmt->symbol;
    const char *name = arena_format(study->arena, "%s_%u", symbol->name->text, symbol->offset);
    if (node->seat != SEAT_AS_PARAMETER)
      rename_declared(&renamer, node, name);
    else if (symbol->type->rank)
      name = text_in(study, (*argument++)->span);
    else
      buffer_format(out, "%s %s = %s;", text_in(study, node->specifiers), name,
                    text_in(study, (*argument++)->span));
    rewrite_uses(&renamer, node, name);
  }
  return renamer.edits.items[0];
}

//   int f(int a) { S return a + 1; }  ...  x = f(2);     becomes     int a_6 = 2; S x = (a_6 + 1);
static void inline_call(Editor *editor, const Node *callee, const Term *call) {
  const Study *study = editor->study;
  const Node *caller = call->node;
  const Stmt *body = callee->stmt->symbol->body, *last = body->first;
  while (last && last->next) last = last->next;
  bool returns = last && last->kind == STMT_RETURN;
  bool is_body = caller->seat == SEAT_AS_BODY;

  Buffer before = {};
  buffer_string(&before, is_body ? "{" : "");
  Edit renaming = bind_names(study, callee, call->expr->call, &before);
  Span statements = {body->offset + 1, returns ? last->offset : body->end_offset};
  buffer_string(&before, edited(study->arena, study->sample.source, statements, &renaming, 1));
  const char *result = returns && last->value
                           ? arena_format(study->arena, "(%s)",
                                          edited(study->arena, study->sample.source,
                                                 last->value->span, &renaming, 1))
                           : "";

  uint32_t start =
      caller->stmt->kind == STMT_DECLARE ? caller->specifiers.begin : caller->span.begin;
  propose(editor, callee->span, "");
  change(editor, (Span){start, start},
         arena_copy_text(study->arena, buffer_text(&before), before.length));
  change(editor, call->expr->span, result);
  if (is_body) change(editor, (Span){caller->span.end, caller->span.end}, "}");
  buffer_free(&before);
}

void expand_calls(Editor *editor) {
  for (uint32_t i = editor->study->nodes.count; i-- > 0;) {
    const Node *node = editor->study->nodes.items[i];
    if (node == node->function && node->uses.count == 1 && is_used(node))
      inline_call(editor, node, node->uses.items[0]);
  }
}

// ---- Variables.

static void substitute_initialiser(Editor *editor, const Node *node) {
  const Study *study = editor->study;
  const Expr *value = node->stmt->symbol->initialiser;
  const char *text = value ? text_in(study, value->span) : "0";
  bool is_compound = value && as_written(value)->kind == EXPR_BINARY;
  propose(editor, node->span, "");
  rewrite_uses(editor, node, is_compound ? arena_format(study->arena, "(%s)", text) : text);
}

// The variable that was declared last before the node, in its own list or in one round it.
static const Node *variable_before(const Node *node) {
  do node = node->previous ? node->previous : node->parent;
  while (node && !node->declarator.end);
  return node;
}

// One variable does the work of two.
static void merge_with_previous(Editor *editor, const Node *node) {
  const Node *other = variable_before(node);
  while (other && !type_equals(other->stmt->symbol->type, node->stmt->symbol->type))
    other = variable_before(other);
  if (!other) return;
  propose(editor, node->span, "");
  rewrite_uses(editor, node, other->stmt->symbol->name->text);
}

//   int a; ... a = 1;     becomes     ... int a = 1;
static void declare_at_first_assignment(Editor *editor, const Node *node) {
  const Term *first = node->uses.items[0];
  if (first->use != USE_TARGET || first->parent || first->node->seat != SEAT_IN_LIST) return;
  propose(editor, node->span, "");
  change(editor, (Span){first->node->span.begin, first->node->span.begin},
         text_in(editor->study, node->specifiers));
}

static void make_local(Editor *editor, const Node *global) {
  const Study *study = editor->study;
  const Node *function = global->uses.items[0]->node->function;
  if (!function || function != VECTOR_LAST(global->uses)->node->function) return;
  const Symbol *variable = global->stmt->symbol;
  const char *zero = variable->type->rank ? " = {}" : " = 0";
  uint32_t start = function->stmt->symbol->body->offset + 1;
  propose(editor, global->span, "");
  change(editor, (Span){start, start},
         arena_format(study->arena, "%s %s%s;", text_in(study, global->specifiers),
                      text_in(study, global->declarator), variable->initialiser ? "" : zero));
}

static Span brackets_after(const Study *study, uint32_t name_offset) {
  const Lexeme *open = lexeme_from(study->lexemes, name_offset) + 1;
  return (Span){open->span.begin, is_spelt(open, "[") ? open->partner->span.end : open->span.begin};
}

// The array becomes its first row or element.
static void drop_dimension(Editor *editor, const Node *node) {
  const Study *study = editor->study;
  const Symbol *array = node->stmt->symbol;
  const Expr *list = array->initialiser;
  propose(editor, brackets_after(study, array->offset), "");
  VECTOR_EACH (const Term *, use, node->uses)
    change(editor, brackets_after(study, (*use)->expr->offset), "");
  if (!list || list->kind != EXPR_LIST) return;
  if (list->list.count && (array->type->rank == 1 || list->list.items[0]->kind == EXPR_LIST))
    keep_only(editor, list->span, list->list.items[0]->span);
  else if (array->type->rank == 1)
    change(editor, list->span, "0");
}

static void drop_initialiser(Editor *editor, const Node *node) {
  const Lexeme *first =
      lexeme_from(editor->study->lexemes, node->stmt->symbol->initialiser->span.begin);
  propose(editor, (Span){first[-1].span.begin, node->declarator.end}, "");
}

static void simplify_variable(Editor *editor, const Node *node) {
  const Symbol *variable = node->stmt->symbol;
  // Wrong code that reads such a scalar should not print another number each time.
  if (variable->initialiser && (variable->type->rank || editor->outlet == OUTLET_NONE))
    drop_initialiser(editor, node);
  if (variable->type->rank) drop_dimension(editor, node);
  if (!node->uses.count) return;
  if (!variable->type->rank && !variable->is_written) substitute_initialiser(editor, node);
  if (!variable->type->rank) declare_at_first_assignment(editor, node);
  if (variable->kind == SYMBOL_GLOBAL) make_local(editor, node);
  merge_with_previous(editor, node);
}

// The parameter becomes a local, with the value of one of its arguments.
static void fix_parameter(Editor *editor, const Node *parameter) {
  const Study *study = editor->study;
  uint32_t start = parameter->function->stmt->symbol->body->offset + 1;
  VECTOR_EACH (const Term *, call, parameter->function->uses) {
    const Expr *argument = argument_for(parameter, *call);
    if (!argument->is_constant && !argument->type->rank) continue;
    drop_parameter(editor, parameter);
    if (argument->type->rank)
      rewrite_uses(editor, parameter, text_in(study, argument->span));
    else
      change(editor, (Span){start, start},
             arena_format(study->arena, "%s %s = %s;", text_in(study, parameter->specifiers),
                          parameter->stmt->symbol->name->text, text_in(study, argument->span)));
  }
}

static void make_void(Editor *editor, const Node *function) {
  propose(editor, function->specifiers, "void");
  VECTOR_EACH (Node *, each, editor->study->nodes)
    if ((*each)->function == function && (*each)->stmt->kind == STMT_RETURN)
      change(editor, (*each)->span, (*each)->parent->parent == function ? "" : "return;");
}

void simplify_variables(Editor *editor) {
  const Study *study = editor->study;
  for (uint32_t i = study->nodes.count; i-- > 0;) {
    const Node *node = study->nodes.items[i];
    if (node->stmt->kind != STMT_DECLARE) continue;
    if (node == node->function)
      make_void(editor, node);
    else if (node->seat == SEAT_AS_PARAMETER)
      fix_parameter(editor, node);
    else
      simplify_variable(editor, node);
    if (node->stmt->symbol->type->scalar == &type_float) propose(editor, node->specifiers, "float");
    propose(editor, node->specifiers, "int");
  }
}

// A short program is easier to read with one on each line.
void join_declarations(Editor *editor) {
  enum { FEW_LINES = 10 };
  const Study *study = editor->study;
  if (source_line_count(study->program->source) <= FEW_LINES) return;
  VECTOR_EACH (Node *, each, study->nodes) {
    const Node *node = *each, *earlier = node->declarator.end ? variable_before(node) : nullptr;
    if (!earlier || node->seat != SEAT_IN_LIST || earlier->seat != SEAT_IN_LIST ||
        earlier->function != node->function || earlier->specifiers.end == node->specifiers.end ||
        strcmp(text_in(study, node->specifiers), text_in(study, earlier->specifiers)) != 0)
      continue;
    propose(editor, node->span, "");
    change(editor, (Span){earlier->declarator.end, earlier->declarator.end},
           arena_format(study->arena, ", %s", text_in(study, node->declarator)));
  }
}
