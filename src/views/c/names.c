// Names in the C view. A name is kept unless C would read it otherwise; then it gets a prefix.
// Names that start with `sysy_` get one too, so that a changed name cannot meet another.
#include "views/c_writer.h"

enum { NAME_IS_FREE = 1, NAME_IS_TAKEN };

// The output includes no header, so these few are all that a program must keep away from.
static const char taken_names[] =
    // Keywords, up to C23 and with GNU's, and the macros that compilers define outside ISO mode.
    " alignas alignof asm auto bool case char constexpr default do double enum extern false float"
    " for goto inline long nullptr register restrict short signed sizeof static static_assert"
    " struct switch thread_local true typedef typeof typeof_unqual union unsigned volatile while"
    " i386 linux main unix"
    // What the runtime calls.
    " TIME_UTC dprintf fflush getchar printf pthread_attr_init pthread_attr_setstacksize"
    " pthread_create pthread_join putchar realloc scanf timespec_get"
    // What a C compiler may call on its own.
    " bcmp memchr memcmp memcpy memmove memset puts strlen ";

static bool is_taken(CWriter *writer, const Name *name) {
  intptr_t known = map_get_number(&writer->reserved_names, name);
  if (known) return known == NAME_IS_TAKEN;
  const char *text = name->text;
  bool taken = (text[0] == '_' && (text[1] == '_' || (text[1] >= 'A' && text[1] <= 'Z'))) ||
               strncmp(text, "sysy_", strlen("sysy_")) == 0;
  for (const char *found = taken_names; !taken && (found = strstr(found + 1, text));)
    taken = found[-1] == ' ' && found[name->length] == ' ';
  map_put_number(&writer->reserved_names, name, taken ? NAME_IS_TAKEN : NAME_IS_FREE);
  return taken;
}

static const char *prefix_of(CWriter *writer, const Symbol *symbol) {
  const Symbol *function = map_get(&writer->function_names, symbol->name);
  if (symbol == writer->program->main) return writer->needs_deep_stack ? "sysy_function_" : "";
  // SysY looks variables and functions up apart, and C does not.
  bool clashes = function ? function != symbol
                          : symbol->kind != SYMBOL_RUNTIME &&
                                dialect_function(writer->program->dialect, symbol->name->text);
  if (!clashes && !is_taken(writer, symbol->name)) return "";
  if (symbol->kind == SYMBOL_RUNTIME) return "sysy_runtime_";
  return symbol->kind == SYMBOL_FUNCTION ? "sysy_function_" : "sysy_variable_";
}

void write_c_name(CWriter *writer, const Symbol *symbol) {
  buffer_string(writer->out, prefix_of(writer, symbol));
  buffer_bytes(writer->out, symbol->name->text, symbol->name->length);
}

const char *c_scalar_type(const CWriter *writer, const Type *type) {
  switch (type->scalar->kind) {
  case TYPE_CHAR:
    return dialect_has(writer->program->dialect, FEATURE_UNSIGNED_CHAR) ? "unsigned char"
                                                                        : "signed char";
  case TYPE_INT: return "int";
  case TYPE_FLOAT: return "float";
  default: return "void";
  }
}
