// Notes the traits that the text shows. Those that take values to see are in watch.c.
#include "grade/sample/study.h"

#include "support/strings.h"

enum {
  REGISTER_ARGUMENTS = 8, // on RISC-V and AArch64, which have the most
  LARGE_ARRAY = 500,      // its elements lie beyond RISC-V's 12-bit offsets
  SHORT_IMMEDIATE = 2047,
  LONG_IMMEDIATE = 65535,
};

// One place in the program.
typedef struct {
  Study *study;
  bool is_reached;
} Census;

static void note(Census census, Trait trait) {
  note_trait(census.study, trait, census.is_reached);
}

static void note_if(Census census, bool is_so, Trait trait) {
  if (is_so) note(census, trait);
}

// The traits for 0, 1 and more of something stand in a row.
static void note_by_count(Census census, uint32_t count, Trait for_none) {
  note(census, for_none + (count < 2 ? count : 2));
}

// ---- Declarations.

static void count_hiding(Census census, const Node *node) {
  const Name *name = node->stmt->symbol->name;
  for (const Node *level = node->parent; level; level = level->parent) {
    const Symbol *function = declares(level, SYMBOL_FUNCTION) ? level->stmt->symbol : nullptr;
    for (uint32_t i = 0; function && i < function->parameter_count; i++)
      note_if(census, node->parent != level && function->parameters[i]->name == name,
              TRAIT_SHADOWED_LOCAL);
    for (const Node *outer = level->previous; outer; outer = outer->previous)
      if (outer->stmt->kind == STMT_DECLARE && outer->stmt->symbol->name == name)
        note(census, outer->function ? TRAIT_SHADOWED_LOCAL : TRAIT_SHADOWED_GLOBAL);
  }
}

static void count_rows(Census census, const Type *type, const Expr *list) {
  note_if(census, !list->list.count, TRAIT_EMPTY_BRACES);
  for (uint32_t i = 0; i < list->list.count && type->rank > 1; i++) {
    const Expr *item = list->list.items[i];
    if (item->kind != EXPR_LIST) {
      note(census, TRAIT_ELIDED_BRACES);
      continue;
    }
    note_if(census, item->list.count < type->element->length, TRAIT_PARTIAL_ROW);
    count_rows(census, type->element, item);
  }
}

static void count_array(Census census, const Symbol *array) {
  bool is_global = array->kind == SYMBOL_GLOBAL;
  note(census, is_global ? TRAIT_GLOBAL_ARRAY : TRAIT_LOCAL_ARRAY);
  note_if(census, array->type->rank > 2, TRAIT_CUBE);
  note_if(census, array->type->scalar_count > LARGE_ARRAY, TRAIT_LARGE_ARRAY);
  note_if(census, array->type->scalar == &type_float, TRAIT_FLOAT_ARRAY);
  if (!array->type->scalar_count) take_liberty(census.study, LIBERTY_DOUBTFUL_CODE);
  if (!array->initialiser) return;
  if (array->initialiser->kind == EXPR_STRING) {
    note(census, TRAIT_STRING_INITIALISER);
    return;
  }
  count_rows(census, array->type, array->initialiser);
  note_if(census, array->element_count < array->type->scalar_count,
          is_global ? TRAIT_PARTIAL_GLOBAL : TRAIT_PARTIAL_LOCAL);
  for (uint32_t i = 0; i < array->element_count; i++)
    note_if(census, !array->elements[i].value->is_constant, TRAIT_COMPUTED_ELEMENT);
}

static void count_variable(Census census, const Node *node) {
  const Symbol *variable = node->stmt->symbol;
  uint32_t rank = variable->type->rank < 2 ? variable->type->rank : 2;
  note_if(census, variable->type->scalar == &type_float, TRAIT_FLOAT_VARIABLE);
  note_if(census, variable->type->scalar == &type_char, TRAIT_CHAR_VARIABLE);
  count_hiding(census, node);
  if (variable->kind == SYMBOL_PARAMETER) {
    note_by_count(census, rank, TRAIT_SCALAR_PARAMETER);
    return;
  }
  static const Trait CONSTANTS[] = {TRAIT_CONSTANT, TRAIT_CONSTANT_ARRAY, TRAIT_CONSTANT_MATRIX};
  bool is_set = variable->initialiser != nullptr;
  note(census, variable->is_const ? CONSTANTS[rank] : TRAIT_BARE_VARIABLE + 2 * rank + is_set);
  note_if(census, node->previous && node->previous->specifiers.end == node->specifiers.end,
          variable->is_const ? TRAIT_CONSTANT_LIST : TRAIT_VARIABLE_LIST);
  note_if(census, variable->kind == SYMBOL_GLOBAL, TRAIT_GLOBAL_DECLARATION);
  note_if(census, variable->kind == SYMBOL_GLOBAL && !is_set, TRAIT_ZEROED_GLOBAL);
  note_if(census, variable->kind == SYMBOL_STATIC, TRAIT_STATIC);
  note_if(census, node->loop, TRAIT_DECLARATION_IN_LOOP);
  if (rank) count_array(census, variable);
}

static void count_function(Census census, const Symbol *function) {
  static const Trait RESULTS[] = {[TYPE_VOID] = TRAIT_VOID_FUNCTION,
                                  [TYPE_CHAR] = TRAIT_CHAR_FUNCTION,
                                  [TYPE_INT] = TRAIT_INT_FUNCTION,
                                  [TYPE_FLOAT] = TRAIT_FLOAT_FUNCTION};
  bool is_open = !ends_in_return(function->body);
  note_if(census, is_open,
          function->type == &type_void ? TRAIT_VOID_WITHOUT_RETURN : TRAIT_OPEN_END);
  if (function == census.study->program->main) return;
  note(census, TRAIT_FUNCTION);
  note(census, RESULTS[function->type->kind]);
  note_by_count(census, function->parameter_count, TRAIT_NO_PARAMETER);
}

// ---- Statements.

static void count_assignment(Census census, const Expr *target) {
  SymbolKind kind = variable_of(target)->kind;
  note(census, target->kind == EXPR_NAME ? TRAIT_ASSIGNMENT : TRAIT_ELEMENT_ASSIGNMENT);
  note_if(census, kind == SYMBOL_PARAMETER && target->kind == EXPR_NAME, TRAIT_ASSIGNED_PARAMETER);
  note_if(census, kind == SYMBOL_GLOBAL, TRAIT_ASSIGNED_GLOBAL);
}

static void count_if(Census census, const Node *node) {
  const Stmt *stmt = node->stmt, *outer = node->parent->stmt;
  note(census, stmt->otherwise ? TRAIT_IF_ELSE : TRAIT_IF);
  if (outer->kind != STMT_IF) return;
  note_if(census, outer->otherwise == stmt, TRAIT_ELSE_IF);
  note_if(census, !outer->otherwise && stmt->otherwise, TRAIT_DANGLING_ELSE);
}

static void count_loop(Census census, const Node *node) {
  // By start, test and step.
  static const Trait FORS[2][2][2] = {
      {{TRAIT_FOR_EMPTY, TRAIT_FOR_STEP_ALONE}, {TRAIT_FOR_TEST_ALONE, TRAIT_FOR_NO_START}},
      {{TRAIT_FOR_START_ALONE, TRAIT_FOR_NO_TEST}, {TRAIT_FOR_NO_STEP, TRAIT_FOR_ALL}}};
  const Stmt *stmt = node->stmt;
  note(census, stmt->kind == STMT_WHILE ? TRAIT_WHILE
                                        : FORS[!!stmt->start][!!stmt->condition][!!stmt->step]);
  note_if(census, node->loop, TRAIT_NESTED_LOOP);
}

static void count_case(Census census, const Stmt *stmt) {
  const Stmt *last = stmt->body;
  while (last && last->next) last = last->next;
  if (stmt->condition)
    note(census,
         as_written(stmt->condition)->type == &type_char ? TRAIT_CHAR_LABEL : TRAIT_INT_LABEL);
  else
    note(census, TRAIT_DEFAULT);
  note_if(census, !stmt->condition && stmt->next, TRAIT_EARLY_DEFAULT);
  note_if(census, !last, TRAIT_EMPTY_CASE);
  note_if(census, last && !is_jump(last) && stmt->next, TRAIT_FALL_THROUGH);
}

// `latest_loop` is the last that has begun.
static void count_jump(Census census, const Node *node, const Node *latest_loop) {
  const Stmt *stmt = node->stmt;
  note_if(census, stmt->next, TRAIT_AFTER_JUMP);
  if (stmt->kind == STMT_RETURN) {
    note(census, stmt->value ? TRAIT_RETURN_VALUE : TRAIT_RETURN_NOTHING);
    note_if(census, node->loop, TRAIT_RETURN_IN_LOOP);
    note_if(census, node->parent->parent != node->function, TRAIT_EARLY_RETURN);
    return;
  }
  bool is_break = stmt->kind == STMT_BREAK;
  const Node *nearest = node->parent;
  while (nearest != node->loop && nearest->stmt->kind != STMT_SWITCH) nearest = nearest->parent;
  note_if(census, node->loop && nearest != node->loop, TRAIT_JUMP_IN_SWITCH_IN_LOOP);
  if (is_break && nearest != node->loop) {
    note(census, TRAIT_BREAK_IN_SWITCH);
  } else if (node->loop) {
    note(census, is_break ? TRAIT_BREAK : TRAIT_CONTINUE);
    note_if(census, node->loop->loop, is_break ? TRAIT_NESTED_BREAK : TRAIT_NESTED_CONTINUE);
    note_if(census, latest_loop != node->loop, TRAIT_JUMP_AFTER_LOOP);
  }
}

static void count_node(Census census, const Node *node, const Node *latest_loop) {
  const Stmt *stmt = node->stmt;
  note_if(census, node->seat == SEAT_AS_CLAUSE && node->previous, TRAIT_FOR_LIST);
  switch (stmt->kind) {
  case STMT_DECLARE:
    if (declares(node, SYMBOL_FUNCTION))
      count_function(census, stmt->symbol);
    else
      count_variable(census, node);
    break;
  case STMT_ASSIGN: count_assignment(census, stmt->target); break;
  case STMT_EXPRESSION:
    if (builtin_of(stmt->value) == BUILTIN_COUNT)
      note(census, stmt->value->kind == EXPR_CALL ? TRAIT_CALL_STATEMENT : TRAIT_DROPPED_VALUE);
    break;
  case STMT_BLOCK:
    note_if(census, !stmt->first, TRAIT_EMPTY_BLOCK);
    note_if(census, node->seat == SEAT_IN_LIST, TRAIT_INNER_BLOCK);
    break;
  case STMT_SWITCH: note(census, stmt->body ? TRAIT_SWITCH : TRAIT_EMPTY_SWITCH); break;
  case STMT_CASE: count_case(census, stmt); break;
  case STMT_IF: count_if(census, node); break;
  case STMT_WHILE:
  case STMT_FOR: count_loop(census, node); break;
  case STMT_BREAK:
  case STMT_CONTINUE:
  case STMT_RETURN: count_jump(census, node, latest_loop); break;
  default: note(census, TRAIT_EMPTY_STATEMENT);
  }
}

// ---- Expressions.

static void count_literal(Census census, const Expr *expr) {
  const char *text = lexeme_from(census.study->lexemes, expr->offset)->text;
  bool is_hexadecimal = starts_with(text, "0x") || starts_with(text, "0X");
  if (is_macro(census.study, expr)) return;
  if (*text == '\'') {
    note(census, text[1] == '\\' ? TRAIT_ESCAPE : TRAIT_CHARACTER);
  } else if (expr->type == &type_float) {
    note(census, is_hexadecimal ? TRAIT_FLOAT_HEXADECIMAL : TRAIT_FLOAT_LITERAL);
    note_if(census, !is_hexadecimal && strpbrk(text, "eE"), TRAIT_FLOAT_EXPONENT);
    note_if(census, *text == '.' || text[strlen(text) - 1] == '.', TRAIT_FLOAT_BARE_POINT);
  } else {
    note_if(census, text[0] == '0' && text[1], is_hexadecimal ? TRAIT_HEXADECIMAL : TRAIT_OCTAL);
    note_if(census, expr->value.integer > SHORT_IMMEDIATE, TRAIT_LARGE_LITERAL);
    note_if(census, expr->value.integer > LONG_IMMEDIATE, TRAIT_HUGE_LITERAL);
    if (expr->value.integer < 0) take_liberty(census.study, LIBERTY_WRAPPING);
  }
}

static void count_print(Census census, const Expr *expr) {
  if (expr->format->callee) return;
  note_by_count(census, !!operand_of(expr, 0) + !!operand_of(expr, 1), TRAIT_PRINTF_TEXT);
  for (uint32_t i = 0; i < expr->format->piece_count; i++) {
    note_if(census, expr->format->pieces[i].kind == PIECE_CHAR, TRAIT_PRINTF_CHAR);
    note_if(census, expr->format->pieces[i].kind == PIECE_STRING, TRAIT_PRINTF_STRING);
  }
}

static void count_library_call(Census census, Builtin builtin) {
  bool is_buaa = dialect_has(census.study->program->dialect, FEATURE_PRINTF);
  switch (builtin) {
  case BUILTIN_GET_STRING: note(census, TRAIT_GET_STRING); break;
  case BUILTIN_PUT_STRING: note(census, TRAIT_PUT_STRING); break;
  case BUILTIN_GET_BYTE: note(census, TRAIT_GET_CHAR); break;
  case BUILTIN_PUT_BYTE: note(census, TRAIT_PUT_CHAR); break;
  case BUILTIN_GET_LINE_AS_INT:
  case BUILTIN_GET_INT: note(census, TRAIT_GET_INT); break;
  case BUILTIN_GET_CHAR: note(census, is_buaa ? TRAIT_GET_CHAR : TRAIT_GET_BYTE); break;
  case BUILTIN_GET_FLOAT: note(census, TRAIT_GET_FLOAT); break;
  case BUILTIN_GET_INT_ARRAY: note(census, TRAIT_GET_ARRAY); break;
  case BUILTIN_GET_FLOAT_ARRAY: note(census, TRAIT_GET_FLOATS); break;
  case BUILTIN_PUT_INT: note(census, is_buaa ? TRAIT_PRINTF_VALUE : TRAIT_PUT_INT); break;
  case BUILTIN_PUT_CHAR: note(census, TRAIT_PUT_BYTE); break;
  case BUILTIN_PUT_FLOAT: note(census, TRAIT_PUT_FLOAT); break;
  case BUILTIN_PUT_INT_ARRAY: note(census, TRAIT_PUT_ARRAY); break;
  case BUILTIN_PUT_FLOAT_ARRAY: note(census, TRAIT_PUT_FLOATS); break;
  default: break;
  }
}

static const Term *term_of(Census census, const Expr *expr) {
  return map_get(&census.study->term_of, expr);
}

static void count_call(Census census, const Term *term) {
  const Call *call = term->expr->call;
  bool converts = !dialect_has(census.study->program->dialect, FEATURE_EXACT_TYPES);
  note_by_count(census, call->arguments.count, TRAIT_CALL_WITH_NONE);
  note_if(census, call->arguments.count > REGISTER_ARGUMENTS, TRAIT_MANY_ARGUMENTS);
  note_if(census, call->callee == term->node->function->stmt->symbol, TRAIT_RECURSION);
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    const Expr *argument = call->arguments.items[i], *written = as_written(argument);
    note_if(census, term_of(census, argument)->has_call, TRAIT_CALL_IN_ARGUMENT);
    note_if(census, converts && argument->kind == EXPR_CONVERT, TRAIT_CONVERTED_ARGUMENT);
    if (!written->type->rank) continue;
    note_if(census, written->kind == EXPR_INDEX, TRAIT_ROW_ARGUMENT);
    note_if(census, variable_of(written)->kind == SYMBOL_PARAMETER, TRAIT_PASSED_ON);
  }
}

static bool is_power_of_two(const Expr *expr) {
  int32_t value = expr->value.integer;
  return expr->is_constant && expr->type == &type_int && value > 1 && !(value & (value - 1));
}

static void count_binary(Census census, const Expr *expr) {
  // Operators that bind alike have one trait for a chain of them.
  static const struct {
    Trait trait, chain;
  } OPERATORS[] = {
      [ARITH_ADD] = {TRAIT_ADD, TRAIT_ADD_CHAIN},    [ARITH_SUB] = {TRAIT_SUB, TRAIT_ADD_CHAIN},
      [ARITH_MUL] = {TRAIT_MUL, TRAIT_MUL_CHAIN},    [ARITH_DIV] = {TRAIT_DIV, TRAIT_MUL_CHAIN},
      [ARITH_REM] = {TRAIT_REM, TRAIT_MUL_CHAIN},    [ARITH_EQ] = {TRAIT_EQ, TRAIT_EQUALITY_CHAIN},
      [ARITH_NE] = {TRAIT_NE, TRAIT_EQUALITY_CHAIN}, [ARITH_LT] = {TRAIT_LT, TRAIT_RELATION_CHAIN},
      [ARITH_LE] = {TRAIT_LE, TRAIT_RELATION_CHAIN}, [ARITH_GT] = {TRAIT_GT, TRAIT_RELATION_CHAIN},
      [ARITH_GE] = {TRAIT_GE, TRAIT_RELATION_CHAIN}};
  const Expr *left = as_written(expr->left), *right = as_written(expr->right);
  Trait chain = OPERATORS[expr->operation].chain;
  note(census, OPERATORS[expr->operation].trait);
  note_if(census,
          left->kind == EXPR_BINARY && !left->is_parenthesised &&
              OPERATORS[left->operation].chain == chain,
          chain);
  note_if(census, expr->is_constant, TRAIT_CONSTANT_OPERANDS);
  note_if(census,
          !left->is_constant && right->kind == EXPR_CALL && builtin_of(right) == BUILTIN_COUNT,
          TRAIT_VALUE_ACROSS_CALL);
  if (expr->left->type == &type_float) {
    note(census, is_comparing(expr) ? TRAIT_FLOAT_COMPARISON : TRAIT_FLOAT_ARITHMETIC);
    note_if(census, left->type != right->type, TRAIT_CONVERTED_OPERAND);
  } else if (is_power_of_two(right)) {
    note_if(census, expr->operation == ARITH_MUL, TRAIT_MUL_BY_POWER);
    note_if(census, expr->operation == ARITH_DIV, TRAIT_DIV_BY_POWER);
    note_if(census, expr->operation == ARITH_REM, TRAIT_REM_BY_POWER);
  }
}

static void count_truth(Census census, const Expr *expr) {
  if (is_comparing(expr) || expr->kind == EXPR_AND || expr->kind == EXPR_OR) return;
  note_if(census, expr->kind != EXPR_NOT, TRAIT_NUMBER_AS_CONDITION);
  note_if(census, expr->type == &type_float, TRAIT_FLOAT_TRUTH);
  note_if(census, expr->is_constant, TRAIT_CONSTANT_CONDITION);
}

static void count_logic(Census census, const Expr *expr) {
  bool is_or = expr->kind == EXPR_OR;
  const Term *right = term_of(census, expr->right);
  note(census, is_or ? TRAIT_OR : TRAIT_AND);
  note_if(census, is_or && (expr->left->kind == EXPR_AND || expr->right->kind == EXPR_AND),
          TRAIT_AND_IN_OR);
  note_if(census, right->has_call, is_or ? TRAIT_CALL_AFTER_OR : TRAIT_CALL_AFTER_AND);
  count_truth(census, expr->left);
  count_truth(census, expr->right);
}

static void count_conversion(Census census, const Term *term) {
  const Type *from = term->expr->operand->type, *to = term->expr->type;
  note_if(census, to == &type_float, TRAIT_INT_TO_FLOAT);
  note_if(census, from == &type_float, TRAIT_FLOAT_TO_INT);
  note_if(census, to == &type_char, TRAIT_INT_TO_CHAR);
  note_if(census, from == &type_char, TRAIT_CHAR_TO_INT);
  if (dialect_has(census.study->program->dialect, FEATURE_EXACT_TYPES)) {
    bool is_cast = term->parent && term->parent->expr->kind == EXPR_CAST;
    note_if(census, to == &type_char && !is_cast, TRAIT_CHAR_ARITHMETIC);
    return;
  }
  note_if(census,
          !term->parent && term->node->stmt->kind == STMT_RETURN &&
              term->node->function->stmt->symbol != census.study->program->main,
          TRAIT_CONVERTED_RESULT);
}

static void count_whole_expression(Census census, const Term *term) {
  if (term->use == USE_CONDITION) count_truth(census, term->expr);
  const Expr *written = as_written(term->expr);
  if (written->kind == EXPR_NEGATE) written = written->operand;
  if (written->kind == EXPR_NUMBER || written->kind == EXPR_LIST || written->kind == EXPR_STRING)
    return;
  note_if(census, term->use == USE_LENGTH, TRAIT_COMPUTED_LENGTH);
  if (term->use != USE_INITIALISER) return;
  note_if(census, term->node->stmt->symbol->is_const, TRAIT_COMPUTED_CONSTANT);
  note_if(census, declares(term->node, SYMBOL_GLOBAL), TRAIT_COMPUTED_GLOBAL);
}

static void count_term(Census census, const Term *term) {
  const Expr *expr = term->expr;
  if (!term->parent) count_whole_expression(census, term);
  note_if(census, expr->is_parenthesised, TRAIT_PARENTHESES);
  switch (expr->kind) {
  case EXPR_NUMBER: count_literal(census, expr); break;
  case EXPR_NAME: note_if(census, !expr->type->rank, TRAIT_NAME); break;
  case EXPR_INDEX:
    note(census, expr->left->kind == EXPR_NAME ? TRAIT_ELEMENT : TRAIT_MATRIX_ELEMENT);
    note_if(census, variable_of(expr)->is_const && !expr->right->is_constant,
            TRAIT_CONSTANT_AT_VARIABLE);
    break;
  case EXPR_CALL:
    if (builtin_of(expr) == BUILTIN_COUNT)
      count_call(census, term);
    else
      count_library_call(census, builtin_of(expr));
    break;
  case EXPR_PRINT: count_print(census, expr); break;
  case EXPR_PLUS:
  case EXPR_NEGATE:
    note(census, expr->kind == EXPR_PLUS ? TRAIT_PLUS : TRAIT_NEGATION);
    note_if(census, expr->operand->kind == EXPR_PLUS || expr->operand->kind == EXPR_NEGATE,
            TRAIT_SIGNS);
    break;
  case EXPR_NOT:
    note(census, TRAIT_NOT);
    count_truth(census, expr->operand);
    break;
  case EXPR_BINARY: count_binary(census, expr); break;
  case EXPR_AND:
  case EXPR_OR: count_logic(census, expr); break;
  case EXPR_CAST:
    note(census, expr->type == &type_char ? TRAIT_CAST_TO_CHAR : TRAIT_CAST_TO_INT);
    break;
  case EXPR_CONVERT: count_conversion(census, term); break;
  default: break;
  }
}

static void count_comments(Study *study) {
  Lexemes lexemes = split_code_and_remarks(study->arena, study->sample.source);
  for (const Lexeme *lexeme = lexemes.items; lexeme->kind != LEXEME_END; lexeme++)
    if (lexeme->kind == LEXEME_REMARK && lexeme->text[0] == '/')
      note_trait(study, lexeme->text[1] == '/' ? TRAIT_LINE_COMMENT : TRAIT_BLOCK_COMMENT, true);
}

// Where the header has been expanded, a name's first place is its prototype.
static void check_prototypes(Study *study) {
  const Dialect *dialect = study->program->dialect;
  if (!dialect_has(dialect, FEATURE_DIRECTIVES) || strstr(study->sample.source, "#include")) return;
  for (uint32_t i = 0; i < dialect->runtime_count; i++) {
    const Lexeme *first = study->lexemes.items;
    while (first->kind != LEXEME_END && !is_spelt(first, dialect->runtime[i].name)) first++;
    if (first->kind != LEXEME_END && !is_type(first - 1)) take_liberty(study, LIBERTY_NO_PROTOTYPE);
  }
}

void take_census(Study *study) {
  const Node *latest_loop = nullptr;
  VECTOR_EACH (Node *, node, study->nodes) {
    if (is_loop(*node)) latest_loop = *node;
    count_node((Census){study, (*node)->is_reached}, *node, latest_loop);
  }
  VECTOR_EACH (Term *, term, study->terms) count_term((Census){study, (*term)->is_reached}, *term);
  count_comments(study);
  check_prototypes(study);
}
