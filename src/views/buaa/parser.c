// --emit=buaa-parser: the tokens, with `<Name>` after each nonterminal of the course's grammar.
//
// The tree says where each nonterminal ends, and the scanner runs alongside to supply the tokens
// that the tree has dropped. What the course spells as a ladder of unit rules is precedence here:
//
//   a + 1    a <LVal> <PrimaryExp> <UnaryExp> <MulExp> <AddExp> + 1 <Number> ... <AddExp> <Exp>
#include "views/buaa.h"
#include "views/token_lines.h"

// The rungs of the ladder, from the tightest.
typedef enum { PRIMARY, UNARY, PRODUCT, SUM, RELATION, EQUALITY, CONJUNCTION, DISJUNCTION } Rung;

static const Spelling rung_names[] = {SPELLING("<PrimaryExp>\n"), SPELLING("<UnaryExp>\n"),
                                      SPELLING("<MulExp>\n"),     SPELLING("<AddExp>\n"),
                                      SPELLING("<RelExp>\n"),     SPELLING("<EqExp>\n"),
                                      SPELLING("<LAndExp>\n"),    SPELLING("<LOrExp>\n")};

#define END(lines, name) buffer_string((lines)->out, "<" name ">\n")

static bool has_feature(const TokenLines *lines, Feature feature) {
  return dialect_has(lines->parser.language.dialect, feature);
}

// Writes the tokens up to the next of this kind, and that one.
static void write_through(TokenLines *lines, int kind) {
  while (lines->kind != kind) write_next_token(lines);
  write_next_token(lines);
}

// ---- Expressions.

static void write_as(TokenLines *lines, const Expr *expr, Rung rung);

static void write_exp(TokenLines *lines, const Expr *expr) {
  write_as(lines, expr, SUM);
  END(lines, "Exp");
}

// Looks through what the checker has added.
static const Expr *as_written(const Expr *expr) {
  while (expr->kind == EXPR_CONVERT || expr->kind == EXPR_DECAY) expr = expr->operand;
  return expr;
}

static void write_subscripted(TokenLines *lines, const Expr *expr) {
  if (expr->kind == EXPR_INDEX) {
    write_subscripted(lines, expr->left);
    write_exp(lines, expr->right);
  }
  write_next_token(lines); // the name, or a `]`
}

static void write_lval(TokenLines *lines, const Expr *expr) {
  write_subscripted(lines, expr);
  END(lines, "LVal");
}

static void write_call(TokenLines *lines, ExprList arguments) {
  for (uint32_t i = 0; i < arguments.count; i++) write_exp(lines, arguments.items[i]);
  if (arguments.count) END(lines, "FuncRParams");
  write_through(lines, ')');
}

static Rung rung_of_infix(const Expr *expr) {
  static const Rung rungs[] = {[ARITH_MUL] = PRODUCT, [ARITH_DIV] = PRODUCT, [ARITH_REM] = PRODUCT,
                               [ARITH_ADD] = SUM,     [ARITH_SUB] = SUM,     [ARITH_LT] = RELATION,
                               [ARITH_LE] = RELATION, [ARITH_GT] = RELATION, [ARITH_GE] = RELATION,
                               [ARITH_EQ] = EQUALITY, [ARITH_NE] = EQUALITY};
  if (expr->kind == EXPR_BINARY) return rungs[expr->operation];
  return expr->kind == EXPR_AND ? CONJUNCTION : DISJUNCTION;
}

// Writes an expression without any parentheses round it, and returns the rung that it stands on.
static Rung write_bare(TokenLines *lines, const Expr *expr) {
  switch (expr->kind) {
  case EXPR_NUMBER:
    write_next_token(lines);
    if (expr->type == &type_char && has_feature(lines, FEATURE_CHRCON))
      END(lines, "Character");
    else
      END(lines, "Number");
    return PRIMARY;
  case EXPR_NAME:
  case EXPR_INDEX: write_lval(lines, expr); return PRIMARY;
  case EXPR_CALL: write_call(lines, expr->call->arguments); return UNARY;
  case EXPR_PLUS:
  case EXPR_NEGATE:
  case EXPR_NOT:
    write_next_token(lines);
    END(lines, "UnaryOp");
    write_as(lines, expr->operand, UNARY);
    return UNARY;
  case EXPR_CAST: write_as(lines, expr->operand, UNARY); return UNARY;
  default:
    write_as(lines, expr->left, rung_of_infix(expr));
    write_as(lines, expr->right, rung_of_infix(expr) - 1);
    return rung_of_infix(expr);
  }
}

// Where an expression starts, inside any parentheses of its own.
static uint32_t bare_start(const Expr *expr) {
  bool is_infix = expr->kind == EXPR_BINARY || expr->kind == EXPR_AND || expr->kind == EXPR_OR;
  return is_infix || expr->kind == EXPR_INDEX ? expr->left->span.begin : expr->offset;
}

// A condition where the course has only a sum stands above its rung already.
static void climb(TokenLines *lines, Rung from, Rung to) {
  do buffer_spelling(lines->out, rung_names[from]);
  while (from++ < to);
}

static void write_as(TokenLines *lines, const Expr *expr, Rung rung) {
  expr = as_written(expr);
  write_tokens_before(lines, expr->span.begin);
  uint32_t parentheses = 0;
  for (; lines->next.span.begin < bare_start(expr); parentheses++) write_next_token(lines);
  Rung reached = write_bare(lines, expr);
  for (; parentheses; parentheses--, reached = PRIMARY) {
    climb(lines, reached, SUM);
    END(lines, "Exp");
    write_next_token(lines);
  }
  climb(lines, reached, rung);
}

static void write_const_exp(TokenLines *lines, const Expr *expr) {
  write_as(lines, expr, SUM);
  END(lines, "ConstExp");
}

static void write_cond(TokenLines *lines, const Expr *expr) {
  write_as(lines, expr, DISJUNCTION);
  END(lines, "Cond");
}

// ---- Declarations.

static void write_initialiser(TokenLines *lines, const Expr *expr, bool is_const, bool is_item) {
  if (expr->kind == EXPR_LIST) {
    for (uint32_t i = 0; i < expr->list.count; i++)
      write_initialiser(lines, expr->list.items[i], is_const, true);
  } else if (expr->kind != EXPR_STRING) {
    (is_const ? write_const_exp : write_exp)(lines, expr);
    // Where arrays have one dimension, a list holds plain expressions.
    if (is_item && lines->parser.language.dialect->official_rank == 1) return;
  }
  write_tokens_before(lines, expr->span.end);
  if (is_const)
    END(lines, "ConstInitVal");
  else
    END(lines, "InitVal");
}

static void write_declarator(TokenLines *lines, const Symbol *variable) {
  write_tokens_before(lines, variable->offset + 1);
  for (uint32_t i = 0; i < variable->dimensions.count; i++) {
    if (variable->dimensions.items[i]) write_const_exp(lines, variable->dimensions.items[i]);
    write_through(lines, ']');
  }
}

static void write_variable(TokenLines *lines, const Symbol *variable) {
  write_declarator(lines, variable);
  if (variable->initialiser)
    write_initialiser(lines, variable->initialiser, variable->is_const, false);
  buffer_string(lines->out, variable->is_const ? "<ConstDef>\n" : "<VarDef>\n");
  if (lines->kind != ';') return;
  write_next_token(lines);
  buffer_string(lines->out, variable->is_const ? "<ConstDecl>\n" : "<VarDecl>\n");
}

// ---- Statements.

static void write_stmt(TokenLines *lines, const Stmt *stmt);

static void write_items(TokenLines *lines, const Stmt *first) {
  for (const Stmt *stmt = first; stmt; stmt = stmt->next) {
    if (stmt->kind == STMT_DECLARE)
      write_variable(lines, stmt->symbol);
    else
      write_stmt(lines, stmt);
  }
}

static void write_block(TokenLines *lines, const Stmt *block) {
  write_items(lines, block->first);
  write_tokens_before(lines, block->end_offset + 1);
  END(lines, "Block");
}

// In `x = getint();`, where that is a statement of its own, there is no expression.
static bool is_input(const TokenLines *lines, const Expr *value) {
  value = as_written(value);
  return value->kind == EXPR_CALL && value->call->callee->kind == SYMBOL_RUNTIME &&
         has_feature(lines, FEATURE_INPUT_STATEMENT);
}

static void write_assignment(TokenLines *lines, const Stmt *stmt) {
  write_tokens_before(lines, stmt->target->span.begin);
  write_lval(lines, stmt->target);
  if (!is_input(lines, stmt->value)) write_exp(lines, stmt->value);
  write_tokens_before(lines, stmt->value->span.end);
}

static void write_clauses(TokenLines *lines, const Stmt *first) {
  for (const Stmt *clause = first; clause; clause = clause->next) write_assignment(lines, clause);
  if (first) END(lines, "ForStmt");
}

static void write_cases(TokenLines *lines, const Stmt *first) {
  for (const Stmt *each = first; each; each = each->next) {
    write_tokens_before(lines, each->offset + 1);
    if (each->condition) write_bare(lines, as_written(each->condition));
    write_through(lines, ':');
    write_items(lines, each->body);
    END(lines, "CaseStmt");
  }
  write_through(lines, '}');
}

static void write_simple_stmt(TokenLines *lines, const Stmt *stmt) {
  if (stmt->kind == STMT_ASSIGN) {
    write_assignment(lines, stmt);
  } else if (stmt->value && stmt->value->kind == EXPR_PRINT) {
    const Format *format = stmt->value->format;
    for (uint32_t i = 0; i < format->piece_count; i++)
      if (format->pieces[i].argument) write_exp(lines, format->pieces[i].argument);
  } else if (stmt->value) {
    write_exp(lines, stmt->value);
  }
  write_tokens_before(lines, stmt->offset);
  write_through(lines, ';');
}

static void write_stmt(TokenLines *lines, const Stmt *stmt) {
  switch (stmt->kind) {
  case STMT_BLOCK: write_block(lines, stmt); break;
  case STMT_IF:
    write_cond(lines, stmt->condition);
    write_stmt(lines, stmt->then);
    if (stmt->otherwise) write_stmt(lines, stmt->otherwise);
    break;
  case STMT_WHILE:
  case STMT_FOR:
    write_clauses(lines, stmt->start);
    if (stmt->condition) write_cond(lines, stmt->condition);
    write_clauses(lines, stmt->step);
    write_stmt(lines, stmt->body);
    break;
  case STMT_SWITCH:
    write_exp(lines, stmt->condition);
    write_cases(lines, stmt->body);
    break;
  default: write_simple_stmt(lines, stmt); break;
  }
  END(lines, "Stmt");
}

// ---- The program.

static void write_function(TokenLines *lines, const Symbol *function) {
  write_next_token(lines);
  END(lines, "FuncType");
  for (uint32_t i = 0; i < function->parameter_count; i++) {
    write_declarator(lines, function->parameters[i]);
    END(lines, "FuncFParam");
  }
  if (function->parameter_count) END(lines, "FuncFParams");
  write_block(lines, function->body);
  END(lines, "FuncDef");
}

void write_buaa_parser(const Program *program, Buffer *out) {
  TokenLines lines;
  open_token_lines(&lines, program, out);
  for (const Stmt *stmt = program->declarations; stmt; stmt = stmt->next) {
    if (stmt->symbol == program->main) {
      write_block(&lines, stmt->symbol->body);
      END(&lines, "MainFuncDef");
    } else if (stmt->symbol->kind == SYMBOL_FUNCTION) {
      write_function(&lines, stmt->symbol);
    } else {
      write_variable(&lines, stmt->symbol);
    }
  }
  END(&lines, "CompUnit");
  close_token_lines(&lines);
}
