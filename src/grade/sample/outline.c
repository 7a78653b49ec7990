// Flattens the tree into nodes and terms. The tree keeps one offset for a statement, so its text is
// found among the lexemes.
#include "grade/sample/study.h"

// What has no code of its own, such as a constant, ran if its surroundings say so.
static bool has_run(const Study *study, Span span, bool by_surroundings) {
  if (study->code_before[span.begin] == study->code_before[span.end]) return by_surroundings;
  return study->run_before[span.begin] != study->run_before[span.end];
}

// ---- Expressions.

static bool add_term(Study *study, const Expr *expr, Term term) {
  Term *added = ARENA_NEW(study->arena, Term);
  *added = term;
  added->expr = expr;
  added->has_call = expr->kind == EXPR_CALL;
  VECTOR_PUSH(study->arena, study->terms, added);
  map_put(&study->term_of, expr, added);
  const Symbol *used = expr->kind == EXPR_NAME   ? expr->symbol
                       : expr->kind == EXPR_CALL ? expr->call->callee
                                                 : nullptr;
  Node *declaration = used ? study->declarations[used->id] : nullptr;
  if (declaration) VECTOR_PUSH(study->arena, declaration->uses, added);

  term.parent = added;
  const Expr *operand = nullptr;
  for (uint32_t i = 0; (operand = operand_of(expr, i)); i++) {
    if (i && (expr->kind == EXPR_AND || expr->kind == EXPR_OR))
      term.is_reached &= has_run(study, operand->span, true);
    added->has_call |= add_term(study, operand, term);
  }
  return added->has_call;
}

static void add_expression(Study *study, const Node *node, const Expr *expr, Use use) {
  if (expr) add_term(study, expr, (Term){.use = use, .node = node, .is_reached = node->is_reached});
}

// ---- The text of statements.

// The first of these signs that is in no further bracket.
static const Lexeme *next_sign(const Lexeme *lexeme, const char *signs) {
  while (lexeme->kind != LEXEME_END && !is_sign_among(lexeme, signs))
    lexeme = (is_sign_among(lexeme, "([{") ? lexeme->partner : lexeme) + 1;
  return lexeme;
}

static bool is_specifier(const Lexeme *lexeme) {
  return lexeme->kind == LEXEME_KEYWORD; // no other keyword can stand before a declaration
}

static void place_declaration(const Study *study, Node *node) {
  const Symbol *symbol = node->stmt->symbol;
  const Lexeme *name = lexeme_from(study->lexemes, symbol->offset), *first = name;
  while (is_specifier(first - 1)) first--;
  node->specifiers =
      first < name ? (Span){first->span.begin, name[-1].span.end} : node->previous->specifiers;
  if (symbol->kind == SYMBOL_FUNCTION) {
    node->span = (Span){first->span.begin, symbol->body->end_offset + 1};
    return;
  }
  const Lexeme *follower = next_sign(name, ",;)");
  node->declarator = (Span){name->span.begin, follower[-1].span.end};
  if (node->seat == SEAT_AS_PARAMETER)
    node->span = with_a_comma(first, follower);
  else if (first < name && is_spelt(follower, ";"))
    node->span = (Span){first->span.begin, follower->span.end};
  else
    node->span = with_a_comma(name, follower);
}

static void place_simple_statement(const Study *study, Node *node) {
  const Stmt *stmt = node->stmt;
  uint32_t begin = stmt->kind == STMT_ASSIGN ? stmt->target->span.begin : stmt->offset;
  const Lexeme *first = lexeme_from(study->lexemes, begin);
  node->span = node->seat == SEAT_AS_CLAUSE ? with_a_comma(first, next_sign(first, ",;)"))
                                            : (Span){begin, next_sign(first, ";")->span.end};
}

// The end of an if, a loop or a case is that of its last statement, and is not known yet.
static void place(const Study *study, Node *node) {
  const Stmt *stmt = node->stmt;
  const Lexeme *after_keyword = lexeme_from(study->lexemes, stmt->offset) + 1;
  switch (stmt->kind) {
  case STMT_DECLARE: place_declaration(study, node); break;
  case STMT_BLOCK: node->span = (Span){stmt->offset, stmt->end_offset + 1}; break;
  case STMT_IF:
  case STMT_WHILE:
  case STMT_FOR: node->span = (Span){stmt->offset, after_keyword->partner->span.end}; break;
  case STMT_SWITCH:
    node->span = (Span){stmt->offset, (after_keyword->partner + 1)->partner->span.end};
    break;
  case STMT_CASE: node->span = (Span){stmt->offset, next_sign(after_keyword, ":")->span.end}; break;
  default: place_simple_statement(study, node);
  }
}

// ---- Statements.

static const Node *add_node(Study *study, const Stmt *stmt, Node node);

static Node inside(const Node *parent, Seat seat, bool is_reached) {
  return (Node){.seat = seat,
                .parent = parent,
                .function = parent->function,
                .loop = is_loop(parent) ? parent : parent->loop,
                .depth = parent->depth + 1,
                .is_reached = is_reached};
}

// Returns the last, or null.
static const Node *add_list(Study *study, const Stmt *first, Node next) {
  for (const Stmt *stmt = first; stmt; stmt = stmt->next) {
    next.previous = add_node(study, stmt, next);
    if (next.parent) next.is_reached = next.previous->is_reached && !is_jump(stmt);
  }
  return next.previous;
}

static void add_body(Study *study, Node *node, const Stmt *body, bool is_for_truth) {
  const Expr *condition = node->stmt->condition;
  bool can_run = !condition || !condition->is_constant || is_true(condition) == is_for_truth;
  if (body)
    node->span.end =
        add_node(study, body, inside(node, SEAT_AS_BODY, node->is_reached && can_run))->span.end;
}

static void add_declared(Study *study, Node *node) {
  const Symbol *symbol = node->stmt->symbol;
  study->declarations[symbol->id] = node;
  if (symbol->kind != SYMBOL_FUNCTION) {
    for (uint32_t i = 0; i < symbol->dimensions.count; i++)
      add_expression(study, node, symbol->dimensions.items[i], USE_LENGTH);
    add_expression(study, node, symbol->initialiser, USE_INITIALISER);
    return;
  }
  node->function = node;
  Stmt *parameters = ARENA_ARRAY(study->arena, Stmt, symbol->parameter_count + 1);
  for (uint32_t i = 0; i < symbol->parameter_count; i++)
    parameters[i] = (Stmt){.kind = STMT_DECLARE,
                           .symbol = symbol->parameters[i],
                           .next = i + 1 < symbol->parameter_count ? &parameters[i + 1] : nullptr};
  if (symbol->parameter_count)
    add_list(study, parameters, inside(node, SEAT_AS_PARAMETER, node->is_reached));
  add_node(study, symbol->body, inside(node, SEAT_AS_BODY, node->is_reached));
}

// A label is tested whether or not its case is taken, so only the statements tell.
static void add_case(Study *study, Node *node) {
  const Node *last =
      add_list(study, node->stmt->body, inside(node, SEAT_IN_LIST, node->is_reached));
  if (!last) return;
  node->is_reached = has_run(study, (Span){node->span.end, last->span.end}, node->is_reached);
  node->span.end = last->span.end;
}

static void add_contents(Study *study, Node *node) {
  const Stmt *stmt = node->stmt;
  switch (stmt->kind) {
  case STMT_DECLARE: add_declared(study, node); break;
  case STMT_ASSIGN:
    add_expression(study, node, stmt->target, USE_TARGET);
    add_expression(study, node, stmt->value, USE_VALUE);
    break;
  case STMT_EXPRESSION:
  case STMT_RETURN: add_expression(study, node, stmt->value, USE_VALUE); break;
  case STMT_BLOCK:
    add_list(study, stmt->first, inside(node, SEAT_IN_LIST, node->is_reached));
    break;
  case STMT_IF:
    add_expression(study, node, stmt->condition, USE_CONDITION);
    add_body(study, node, stmt->then, true);
    add_body(study, node, stmt->otherwise, false);
    break;
  case STMT_WHILE:
  case STMT_FOR:
    add_list(study, stmt->start, inside(node, SEAT_AS_CLAUSE, node->is_reached));
    add_expression(study, node, stmt->condition, USE_CONDITION);
    add_list(study, stmt->step, inside(node, SEAT_AS_CLAUSE, node->is_reached));
    add_body(study, node, stmt->body, true);
    break;
  case STMT_SWITCH:
    add_expression(study, node, stmt->condition, USE_VALUE);
    add_list(study, stmt->body, inside(node, SEAT_IN_LIST, node->is_reached));
    break;
  case STMT_CASE: add_case(study, node); break;
  default: break;
  }
}

static const Node *add_node(Study *study, const Stmt *stmt, Node node) {
  Node *added = ARENA_NEW(study->arena, Node);
  *added = node;
  added->stmt = stmt;
  VECTOR_PUSH(study->arena, study->nodes, added);
  place(study, added);
  if (!declares(added, SYMBOL_GLOBAL) && !declares(added, SYMBOL_PARAMETER))
    added->is_reached = has_run(study, added->span, node.is_reached);
  add_contents(study, added);
  return added;
}

void outline(Study *study) {
  study->declarations = ARENA_ARRAY(study->arena, Node *, study->program->symbol_count);
  add_list(study, study->program->declarations, (Node){.is_reached = true});
}
