// --emit=buaa-symbols: `SCOPE name Kind` for each symbol. Scopes are numbered as they are entered,
// so a walk that writes a scope's own symbols before it goes into its blocks has them in order.
#include "views/buaa.h"

typedef struct {
  const Program *program;
  Buffer *out;
  uint32_t scope; // the one that was entered last
} SymbolWriter;

static void write_symbol(SymbolWriter *writer, const Symbol *symbol) {
  static const char *const types[] = {
      [TYPE_VOID] = "Void", [TYPE_CHAR] = "Char", [TYPE_INT] = "Int"};
  Buffer *out = writer->out;
  buffer_integer(out, writer->scope);
  buffer_char(out, ' ');
  buffer_bytes(out, symbol->name->text, symbol->name->length);
  buffer_string(out, symbol->is_const ? " Const" : symbol->is_static ? " Static" : " ");
  buffer_string(out, types[symbol->type->scalar->kind]);
  if (symbol->kind == SYMBOL_FUNCTION) buffer_string(out, "Func");
  buffer_string(out, symbol->type->rank ? "Array\n" : "\n");
}

static void write_inner_scopes(SymbolWriter *writer, const Stmt *first);

// `function` is the one whose body this is, if any.
static void write_scope(SymbolWriter *writer, const Stmt *first, const Symbol *function) {
  writer->scope++;
  for (uint32_t i = 0; function && i < function->parameter_count; i++)
    write_symbol(writer, function->parameters[i]);
  for (const Stmt *stmt = first; stmt; stmt = stmt->next)
    if (stmt->kind == STMT_DECLARE && stmt->symbol != writer->program->main)
      write_symbol(writer, stmt->symbol);
  write_inner_scopes(writer, first);
}

static void write_inner_scopes(SymbolWriter *writer, const Stmt *first) {
  for (const Stmt *stmt = first; stmt; stmt = stmt->next) {
    switch (stmt->kind) {
    case STMT_DECLARE:
      if (stmt->symbol->kind == SYMBOL_FUNCTION)
        write_scope(writer, stmt->symbol->body->first, stmt->symbol);
      break;
    case STMT_BLOCK: write_scope(writer, stmt->first, nullptr); break;
    case STMT_IF:
      write_inner_scopes(writer, stmt->then);
      write_inner_scopes(writer, stmt->otherwise);
      break;
    case STMT_WHILE:
    case STMT_FOR:
    case STMT_SWITCH: // its braces are no block
    case STMT_CASE: write_inner_scopes(writer, stmt->body); break;
    default: break;
    }
  }
}

void write_buaa_symbols(const Program *program, Buffer *out) {
  SymbolWriter writer = {.program = program, .out = out};
  write_scope(&writer, program->declarations, nullptr);
}
