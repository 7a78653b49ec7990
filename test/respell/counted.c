// Matches a loop's test and its last statement, and then surveys the rest of the body, callees
// included, for anything that would upset the count.
#include "counted.h"

typedef struct {
  Arena *arena;
  const Program *program;
  CountedLoops loops;
} Finder;

typedef struct {
  Arena *arena;
  CountedLoop *counted;
  const Stmt *advance; // the body's last statement
  bool *is_surveyed;   // functions, by symbol id
  uint32_t loop_depth, call_depth;
  bool is_upset;
} Survey;

static bool is_name_of(const Expr *expr, const Symbol *symbol) {
  return expr->kind == EXPR_NAME && expr->symbol == symbol;
}

// Whether the expression is int arithmetic on constants and on scalars other than `excluded`.
static bool is_plain_without(const Expr *expr, const Symbol *excluded) {
  if (expr->type != &type_int) return false;
  if (expr->is_constant) return true;
  if (expr->kind == EXPR_NAME) return expr->symbol != excluded;
  if (expr->kind == EXPR_PLUS || expr->kind == EXPR_NEGATE)
    return is_plain_without(expr->operand, excluded);
  return expr->kind == EXPR_BINARY && is_plain_without(expr->left, excluded) &&
         is_plain_without(expr->right, excluded);
}

// ---- The survey of a body ----

static void survey_statements(Survey *survey, const Stmt *first);

static void survey_callee(Survey *survey, const Symbol *callee) {
  if (callee->kind != SYMBOL_FUNCTION || survey->is_surveyed[callee->id]) return;
  survey->is_surveyed[callee->id] = true;
  survey->call_depth++;
  survey_statements(survey, callee->body);
  survey->call_depth--;
}

// A recursive call has locals of its own.
static bool is_shared(const Survey *survey, const Symbol *variable) {
  return survey->call_depth == 0 || variable->kind == SYMBOL_GLOBAL;
}

static void survey_expression(Survey *survey, const Expr *expr) {
  if (!expr || expr->is_constant) return;
  CountedLoop *counted = survey->counted;
  switch (expr->kind) {
  case EXPR_NAME:
    if (expr->symbol != counted->counter || !is_shared(survey, expr->symbol)) break;
    if (survey->call_depth)
      counted->is_watched = true;
    else
      VECTOR_PUSH(survey->arena, counted->counter_reads, expr->offset);
    break;
  case EXPR_CALL:
    for (uint32_t i = 0; i < expr->call->arguments.count; i++)
      survey_expression(survey, expr->call->arguments.items[i]);
    survey_callee(survey, expr->call->callee);
    break;
  case EXPR_PRINT:
    for (uint32_t i = 0; i < expr->format->piece_count; i++)
      if (expr->format->pieces[i].kind != PIECE_TEXT)
        survey_expression(survey, expr->format->pieces[i].argument);
    break;
  case EXPR_INDEX:
  case EXPR_BINARY:
  case EXPR_AND:
  case EXPR_OR:
    survey_expression(survey, expr->left);
    survey_expression(survey, expr->right);
    break;
  default: survey_expression(survey, expr->operand);
  }
}

static void survey_target(Survey *survey, const Expr *target) {
  const CountedLoop *counted = survey->counted;
  if (target->kind != EXPR_NAME)
    survey_expression(survey, target);
  else if (is_shared(survey, target->symbol))
    survey->is_upset |=
        target->symbol == counted->counter || !is_plain_without(counted->bound, target->symbol);
}

static void survey_jump(Survey *survey, StmtKind kind) {
  CountedLoop *counted = survey->counted;
  if (survey->call_depth || (survey->loop_depth && kind != STMT_RETURN)) return;
  survey->is_upset |= kind == STMT_CONTINUE;
  counted->has_side_exit = true;
  counted->is_watched |= kind == STMT_RETURN && counted->counter->kind == SYMBOL_GLOBAL;
}

static void survey_statements(Survey *survey, const Stmt *first) {
  for (const Stmt *stmt = first; stmt; stmt = stmt->next) {
    if (stmt == survey->advance && survey->call_depth == 0) return;
    switch (stmt->kind) {
    case STMT_DECLARE:
      for (uint32_t i = 0; i < stmt->symbol->element_count; i++)
        survey_expression(survey, stmt->symbol->elements[i].value);
      break;
    case STMT_ASSIGN:
      survey_target(survey, stmt->target);
      survey_expression(survey, stmt->value);
      break;
    case STMT_EXPRESSION: survey_expression(survey, stmt->value); break;
    case STMT_BLOCK: survey_statements(survey, stmt->first); break;
    case STMT_IF:
      survey_expression(survey, stmt->condition);
      survey_statements(survey, stmt->then);
      survey_statements(survey, stmt->otherwise);
      break;
    case STMT_WHILE:
      survey_expression(survey, stmt->condition);
      survey->loop_depth++;
      survey_statements(survey, stmt->body);
      survey->loop_depth--;
      break;
    case STMT_RETURN:
      survey_expression(survey, stmt->value);
      survey_jump(survey, stmt->kind);
      break;
    case STMT_BREAK:
    case STMT_CONTINUE: survey_jump(survey, stmt->kind); break;
    default: break;
    }
  }
}

// ---- The outline of a loop ----

static bool match_advance(CountedLoop *counted, const Stmt *stmt) {
  if (stmt->kind != STMT_ASSIGN || stmt->target->kind != EXPR_NAME) return false;
  const Expr *sum = stmt->value;
  if (sum->kind != EXPR_BINARY || sum->type != &type_int) return false;
  counted->counter = stmt->target->symbol;
  counted->counts_up = sum->operation == ARITH_ADD;
  if (is_name_of(sum->left, counted->counter) &&
      (counted->counts_up || sum->operation == ARITH_SUB))
    counted->step = sum->right;
  else if (counted->counts_up && is_name_of(sum->right, counted->counter))
    counted->step = sum->left;
  return counted->step && counted->step->is_constant && counted->step->value.integer > 0;
}

static bool match_test(CountedLoop *counted, const Expr *test, Source *source) {
  if (test->kind != EXPR_BINARY) return false;
  bool is_less = test->operation == ARITH_LT || test->operation == ARITH_LE;
  if (!is_less && test->operation != ARITH_GT && test->operation != ARITH_GE) return false;
  bool is_counter_left = is_less == counted->counts_up;
  counted->bound = is_counter_left ? test->right : test->left;
  counted->includes_bound = test->operation == ARITH_LE || test->operation == ARITH_GE;
  return is_name_of(is_counter_left ? test->left : test->right, counted->counter) &&
         is_plain_without(counted->bound, counted->counter) &&
         source_position(source, counted->bound->span.begin).line ==
             source_position(source, counted->bound->span.end).line;
}

static int32_t start_given(const Stmt *stmt, const Symbol *counter) {
  const Expr *value = nullptr;
  if (stmt && stmt->kind == STMT_ASSIGN && is_name_of(stmt->target, counter)) value = stmt->value;
  if (stmt && stmt->kind == STMT_DECLARE && stmt->symbol == counter && counter->element_count)
    value = counter->elements[0].value;
  return value && value->is_constant ? value->value.integer : -1;
}

static void consider_loop(Finder *finder, const Stmt *loop, const Stmt *previous) {
  if (loop->body->kind != STMT_BLOCK || !loop->body->first) return;
  const Stmt *advance = loop->body->first;
  while (advance->next) advance = advance->next;
  CountedLoop counted = {.loop = loop};
  if (!match_advance(&counted, advance) ||
      !match_test(&counted, loop->condition, finder->program->source))
    return;
  counted.start = start_given(previous, counted.counter);

  Survey survey = {.arena = finder->arena,
                   .counted = &counted,
                   .advance = advance,
                   .is_surveyed = ARENA_ARRAY(finder->arena, bool, finder->program->symbol_count)};
  survey_statements(&survey, loop->body);
  if (!survey.is_upset) VECTOR_PUSH(finder->arena, finder->loops, counted);
}

static void search(Finder *finder, const Stmt *first) {
  for (const Stmt *stmt = first, *previous = nullptr; stmt; previous = stmt, stmt = stmt->next) {
    if (stmt->kind == STMT_DECLARE && stmt->symbol->kind == SYMBOL_FUNCTION) {
      search(finder, stmt->symbol->body);
    } else if (stmt->kind == STMT_BLOCK) {
      search(finder, stmt->first);
    } else if (stmt->kind == STMT_IF) {
      search(finder, stmt->then);
      search(finder, stmt->otherwise);
    } else if (stmt->kind == STMT_WHILE) {
      consider_loop(finder, stmt, previous);
      search(finder, stmt->body);
    }
  }
}

CountedLoops find_counted_loops(Arena *arena, const Program *program) {
  Finder finder = {.arena = arena, .program = program};
  search(&finder, program->declarations);
  return finder.loops;
}
