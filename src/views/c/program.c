// --emit=c: the checked tree as C, block for block and name for name.
//
// What comes first in the file depends on what comes later: the runtime on the calls, and a
// function's temporaries on its body. So each part is written aside and then put in its place.
#include "views/c_writer.h"

// Local arrays up to this total fit in any stack.
enum { MODEST_LOCAL_BYTES = 1 << 20, VALUES_ON_A_LINE = 12 };

static void write_statement(CWriter *writer, const Stmt *stmt, uint32_t depth);

static void put(CWriter *writer, const char *text) {
  buffer_string(writer->out, text);
}

// The constant elements, naming an index only after a gap.
static void write_constant_elements(CWriter *writer, const Symbol *array, uint32_t depth) {
  uint32_t written = 0, expected = 0;
  put(writer, "{");
  for (uint32_t i = 0; i < array->element_count; i++) {
    const Element *element = &array->elements[i];
    if (!element->value->is_constant) continue;
    if (written) put(writer, written % VALUES_ON_A_LINE ? ", " : ",\n");
    if (written && written % VALUES_ON_A_LINE == 0) write_indent(writer->out, depth + 2);
    if (element->index != expected) buffer_format(writer->out, "[%u] = ", element->index);
    write_c_constant(writer, element->value);
    expected = element->index + 1;
    written++;
  }
  put(writer, written ? "}" : "0}");
}

// C leaves the order inside braces open, so these are assignments.
static void write_computed_elements(CWriter *writer, const Symbol *array, uint32_t depth) {
  for (uint32_t i = 0; i < array->element_count; i++) {
    const Element *element = &array->elements[i];
    if (element->value->is_constant) continue;
    put(writer, ";\n");
    write_indent(writer->out, depth);
    write_c_name(writer, array);
    buffer_format(writer->out, "[%u] = ", element->index);
    write_c_value(writer, element->value);
  }
}

static void write_array(CWriter *writer, const Symbol *array, uint32_t depth) {
  if (!array->type->scalar_count) {
    put(writer, "[1]"); // C has no empty arrays
    return;
  }
  put(writer, "[");
  for (const Type *type = array->type; type->rank; type = type->element) {
    buffer_integer(writer->out, type->length);
    put(writer, type->rank > 1 ? " * " : "]");
  }
  if (!array->initialiser) return;
  put(writer, " = ");
  write_constant_elements(writer, array, depth);
  write_computed_elements(writer, array, depth);
}

static void write_variable(CWriter *writer, const Symbol *variable, uint32_t depth) {
  bool is_static = variable->kind == SYMBOL_GLOBAL || variable->kind == SYMBOL_STATIC;
  if (is_static) put(writer, "static ");
  // A constant array may be passed where C would not take a pointer to const.
  if (variable->is_const && !variable->type->rank) put(writer, "const ");
  put(writer, c_scalar_type(writer, variable->type));
  put(writer, variable->type->kind == TYPE_POINTER ? " *" : " ");
  write_c_name(writer, variable);
  if (variable->type->kind == TYPE_ARRAY) {
    write_array(writer, variable, depth);
  } else if (variable->element_count) {
    put(writer, " = ");
    (is_static ? write_c_constant : write_c_value)(writer, variable->elements->value);
  } else if (variable->kind == SYMBOL_LOCAL) {
    put(writer, " = 0"); // unspecified in SysY, but undefined in C
  }
}

static void write_statements(CWriter *writer, const Stmt *first, uint32_t depth) {
  for (const Stmt *stmt = first; stmt; stmt = stmt->next) {
    write_indent(writer->out, depth);
    write_statement(writer, stmt, depth);
    put(writer, "\n");
  }
}

// Always in braces, so that no `else` can change its `if`.
static void write_body(CWriter *writer, const Stmt *body, uint32_t depth) {
  put(writer, "{\n");
  write_statements(writer, body->kind == STMT_BLOCK ? body->first : body, depth + 1);
  write_indent(writer->out, depth);
  put(writer, "}");
}

static void write_clauses(CWriter *writer, const Stmt *first) {
  for (const Stmt *clause = first; clause; clause = clause->next) {
    write_c_assignment(writer, clause);
    if (clause->next) put(writer, ", ");
  }
}

static void write_if(CWriter *writer, const Stmt *stmt, uint32_t depth) {
  for (; stmt->kind == STMT_IF; stmt = stmt->otherwise) {
    put(writer, "if (");
    write_c_value(writer, stmt->condition);
    put(writer, ") ");
    write_body(writer, stmt->then, depth);
    if (!stmt->otherwise) return;
    put(writer, " else ");
  }
  write_body(writer, stmt, depth);
}

static void write_loop(CWriter *writer, const Stmt *loop, uint32_t depth) {
  bool is_for = loop->kind == STMT_FOR;
  put(writer, is_for ? "for (" : "while (");
  write_clauses(writer, loop->start);
  if (is_for) put(writer, "; ");
  if (loop->condition) write_c_value(writer, loop->condition);
  if (is_for) put(writer, "; ");
  write_clauses(writer, loop->step);
  put(writer, ") ");
  write_body(writer, loop->body, depth);
}

static void write_switch(CWriter *writer, const Stmt *stmt, uint32_t depth) {
  put(writer, "switch (");
  write_c_value(writer, stmt->condition);
  put(writer, ") {\n");
  for (const Stmt *each = stmt->body; each; each = each->next) {
    write_indent(writer->out, depth);
    put(writer, each->condition ? "case " : "default");
    if (each->condition) write_c_constant(writer, each->condition);
    put(writer, each->body || each->next ? ":\n" : ":;\n"); // C11 wants a statement after a label
    write_statements(writer, each->body, depth + 1);
  }
  write_indent(writer->out, depth);
  put(writer, "}");
}

static void write_statement(CWriter *writer, const Stmt *stmt, uint32_t depth) {
  switch (stmt->kind) {
  case STMT_BLOCK: write_body(writer, stmt, depth); return;
  case STMT_IF: write_if(writer, stmt, depth); return;
  case STMT_WHILE:
  case STMT_FOR: write_loop(writer, stmt, depth); return;
  case STMT_SWITCH: write_switch(writer, stmt, depth); return;
  case STMT_DECLARE: write_variable(writer, stmt->symbol, depth); break;
  case STMT_ASSIGN: write_c_assignment(writer, stmt); break;
  case STMT_EXPRESSION: write_c_value(writer, stmt->value); break;
  case STMT_BREAK: put(writer, "break"); break;
  case STMT_CONTINUE: put(writer, "continue"); break;
  case STMT_RETURN:
    put(writer, stmt->value ? "return " : "return");
    if (stmt->value) write_c_value(writer, stmt->value);
    break;
  default: break;
  }
  put(writer, ";");
}

static void write_function_head(CWriter *writer, const Symbol *function) {
  bool is_entry = function == writer->program->main && !writer->needs_deep_stack;
  buffer_format(writer->out, "\n%s%s ", is_entry ? "" : "static ",
                c_scalar_type(writer, function->type));
  write_c_name(writer, function);
  put(writer, function->parameter_count ? "(" : "(void");
  for (uint32_t i = 0; i < function->parameter_count; i++) {
    if (i) put(writer, ", ");
    write_variable(writer, function->parameters[i], 0);
  }
  put(writer, ") {\n");
  for (uint32_t i = 0; i < writer->temporaries.count; i++) {
    const Type *type = writer->temporaries.items[i];
    buffer_format(writer->out, "  %s %ssysy_%u;\n", c_scalar_type(writer, type),
                  type->rank ? "*" : "", i + 1);
  }
}

static void write_function(CWriter *writer, const Symbol *function) {
  Buffer body = {}, *out = writer->out;
  writer->temporaries.count = 0;
  writer->out = &body;
  write_statements(writer, function->body->first, 1);
  if (function->type != &type_void && !ends_in_return(function->body)) put(writer, "  return 0;\n");
  put(writer, "}\n");

  writer->out = out;
  write_function_head(writer, function);
  buffer_bytes(out, body.bytes, body.length);
  buffer_free(&body);
}

void write_as_c(const Program *program, Buffer *out) {
  Arena arena = {};
  Buffer text = {};
  Map empty = {.arena = &arena};
  CWriter writer = {.program = program,
                    .arena = &arena,
                    .out = &text,
                    .needs_deep_stack =
                        program->has_recursion || program->local_array_bytes > MODEST_LOCAL_BYTES,
                    .function_names = empty,
                    .reserved_names = empty,
                    .is_called = empty,
                    .has_call = empty,
                    .temporary_of = empty};
  for (const Stmt *stmt = program->declarations; stmt; stmt = stmt->next)
    if (stmt->symbol->kind == SYMBOL_FUNCTION)
      map_put(&writer.function_names, stmt->symbol->name, stmt->symbol);
  put(&writer, "\n");
  for (const Stmt *stmt = program->declarations; stmt; stmt = stmt->next) {
    if (stmt->symbol->kind == SYMBOL_FUNCTION) {
      write_function(&writer, stmt->symbol);
    } else {
      write_statement(&writer, stmt, 0);
      put(&writer, "\n");
    }
  }
  writer.out = out;
  write_c_prelude(&writer);
  buffer_bytes(out, text.bytes, text.length);
  write_c_ending(&writer);
  buffer_free(&text);
  arena_free(&arena);
}
