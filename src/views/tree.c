// --emit=ast: the checked tree, a node to a line, with its children indented below it.
//
//   Assign <3:5>
//     Name x: float <3:3> declared <2:9>
//     Convert: float = 2.0 <3:7>
//       Number: int = 2 <3:7>
#include "views/spelling.h"

typedef struct {
  Source *source;
  Buffer *out;
  uint32_t depth;
} TreeWriter;

static void write_expr(TreeWriter *writer, const char *role, const Expr *expr);
static void write_stmt(TreeWriter *writer, const char *role, const Stmt *stmt);

// Opens a node's line; `role` says what the node is to its parent. Close the node with `depth--`.
static void open_node(TreeWriter *writer, const char *role, const char *kind) {
  write_indent(writer->out, writer->depth);
  if (writer->depth > DEEPEST_INDENT) buffer_format(writer->out, "(%u) ", writer->depth);
  buffer_string(writer->out, role);
  buffer_string(writer->out, kind);
  writer->depth++;
}

static void write_word(TreeWriter *writer, const char *word) {
  buffer_char(writer->out, ' ');
  buffer_string(writer->out, word);
}

static void write_place(TreeWriter *writer, const char *before, uint32_t offset) {
  Position position = source_position(writer->source, offset);
  buffer_string(writer->out, before);
  buffer_string(writer->out, " <");
  buffer_integer(writer->out, position.line);
  buffer_char(writer->out, ':');
  buffer_integer(writer->out, position.column);
  buffer_char(writer->out, '>');
}

static void end_line(TreeWriter *writer) {
  buffer_char(writer->out, '\n');
}

static void write_typed(TreeWriter *writer, const Type *type) {
  buffer_string(writer->out, ": ");
  write_type(writer->out, type);
}

static void write_string(TreeWriter *writer, Text text) {
  buffer_string(writer->out, " \"");
  write_escaped(writer->out, text);
  buffer_char(writer->out, '"');
}

static void write_expr_line(TreeWriter *writer, const Expr *expr) {
  const Symbol *symbol = nullptr;
  switch (expr->kind) {
  case EXPR_NAME: symbol = expr->symbol; break;
  case EXPR_CALL: symbol = expr->call->callee; break;
  case EXPR_PRINT: write_string(writer, expr->format->text); break;
  case EXPR_NUMBER:
  case EXPR_INDEX:
  case EXPR_CAST:
  case EXPR_CONVERT:
  case EXPR_DECAY: break;
  default: write_word(writer, operator_text(expr)); break;
  }
  if (symbol) write_word(writer, symbol->name->text);
  write_typed(writer, expr->type);
  if (expr->is_constant) {
    buffer_string(writer->out, " = ");
    if (expr->type == &type_float)
      write_float(writer->out, expr->value.real);
    else
      buffer_integer(writer->out, expr->value.integer);
  }
  write_place(writer, "", expr->offset);
  if (symbol && symbol->kind == SYMBOL_RUNTIME)
    write_word(writer, "runtime");
  else if (symbol)
    write_place(writer, " declared", symbol->offset);
  end_line(writer);
}

static void write_expr(TreeWriter *writer, const char *role, const Expr *expr) {
  static const char *const kinds[] = {
      [EXPR_NUMBER] = "Number", [EXPR_NAME] = "Name",       [EXPR_INDEX] = "Index",
      [EXPR_CALL] = "Call",     [EXPR_PRINT] = "Print",     [EXPR_PLUS] = "Unary",
      [EXPR_NEGATE] = "Unary",  [EXPR_NOT] = "Unary",       [EXPR_BINARY] = "Binary",
      [EXPR_AND] = "Logical",   [EXPR_OR] = "Logical",      [EXPR_CONVERT] = "Convert",
      [EXPR_DECAY] = "Decay",   [EXPR_ADVANCE] = "Advance", [EXPR_CAST] = "Cast"};
  if (!expr) return;
  open_node(writer, role, kinds[expr->kind]);
  write_expr_line(writer, expr);
  if (expr->kind == EXPR_CALL) {
    for (uint32_t i = 0; i < expr->call->arguments.count; i++)
      write_expr(writer, "", expr->call->arguments.items[i]);
  } else if (expr->kind == EXPR_PRINT) {
    for (uint32_t i = 0; i < expr->format->piece_count; i++)
      write_expr(writer, "", expr->format->pieces[i].argument);
  } else if (expr->kind != EXPR_NUMBER && expr->kind != EXPR_NAME) {
    write_expr(writer, "", expr->left);
    write_expr(writer, "", expr->right);
  }
  writer->depth--;
}

// An array's initialiser is shown flat, each value with its place among the scalars.
static void write_elements(TreeWriter *writer, const Symbol *variable) {
  Buffer role = {};
  for (uint32_t i = 0; i < variable->element_count; i++) {
    role.length = 0;
    if (variable->type->rank) {
      buffer_char(&role, '[');
      buffer_integer(&role, variable->elements[i].index);
      buffer_string(&role, "] ");
    }
    write_expr(writer, buffer_text(&role), variable->elements[i].value);
  }
  buffer_free(&role);
}

static void write_symbol(TreeWriter *writer, const Symbol *symbol) {
  static const char *const kinds[] = {[SYMBOL_GLOBAL] = "Global",
                                      [SYMBOL_STATIC] = "Static",
                                      [SYMBOL_LOCAL] = "Local",
                                      [SYMBOL_PARAMETER] = "Parameter",
                                      [SYMBOL_FUNCTION] = "Function"};
  open_node(writer, "", kinds[symbol->kind]);
  if (symbol->is_const) write_word(writer, "const");
  write_word(writer, symbol->name->text);
  write_typed(writer, symbol->type);
  write_place(writer, "", symbol->offset);
  if (symbol->kind == SYMBOL_FUNCTION) {
    end_line(writer);
    for (uint32_t i = 0; i < symbol->parameter_count; i++)
      write_symbol(writer, symbol->parameters[i]);
    write_stmt(writer, "", symbol->body);
  } else {
    if (symbol->initialiser && symbol->element_count < symbol->type->scalar_count)
      write_word(writer, "zero-filled");
    end_line(writer);
    write_elements(writer, symbol);
  }
  writer->depth--;
}

static void write_stmts(TreeWriter *writer, const char *role, const Stmt *first) {
  for (const Stmt *stmt = first; stmt; stmt = stmt->next) write_stmt(writer, role, stmt);
}

static void write_stmt(TreeWriter *writer, const char *role, const Stmt *stmt) {
  static const char *const kinds[] = {
      [STMT_EMPTY] = "Empty",       [STMT_ASSIGN] = "Assign", [STMT_EXPRESSION] = "Evaluate",
      [STMT_BLOCK] = "Block",       [STMT_IF] = "If",         [STMT_WHILE] = "While",
      [STMT_FOR] = "For",           [STMT_SWITCH] = "Switch", [STMT_CASE] = "Case",
      [STMT_CONTINUE] = "Continue", [STMT_BREAK] = "Break",   [STMT_RETURN] = "Return"};
  if (stmt->kind == STMT_DECLARE) {
    write_symbol(writer, stmt->symbol);
    return;
  }
  open_node(writer, role,
            stmt->kind == STMT_CASE && !stmt->condition ? "Default" : kinds[stmt->kind]);
  write_place(writer, "", stmt->offset);
  if (stmt->kind == STMT_BLOCK) write_place(writer, " to", stmt->end_offset);
  end_line(writer);
  switch (stmt->kind) {
  case STMT_BLOCK: write_stmts(writer, "", stmt->first); break;
  case STMT_IF:
    write_expr(writer, "condition: ", stmt->condition);
    write_stmts(writer, "then: ", stmt->then);
    write_stmts(writer, "else: ", stmt->otherwise);
    break;
  case STMT_WHILE:
  case STMT_FOR:
    write_stmts(writer, "start: ", stmt->start);
    write_expr(writer, "condition: ", stmt->condition);
    write_stmts(writer, "step: ", stmt->step);
    write_stmts(writer, "body: ", stmt->body);
    break;
  case STMT_SWITCH:
  case STMT_CASE:
    write_expr(writer, stmt->kind == STMT_CASE ? "label: " : "value: ", stmt->condition);
    write_stmts(writer, "", stmt->body);
    break;
  default:
    write_expr(writer, "", stmt->target);
    write_expr(writer, "", stmt->value);
    break;
  }
  writer->depth--;
}

void write_tree(const Program *program, Buffer *out) {
  TreeWriter writer = {.source = program->source, .out = out};
  write_stmts(&writer, "", program->declarations);
}
