// Names for functions, variables and constants in LLVM text.
//
// A name keeps its spelling the first time that it is asked for, and gets `.1`, `.2`, ... after
// that. Reserved names start out as used, so a program's own `memset` is written `@memset.1`.
#include "codegen/writer.h"

#include <ctype.h>

// LLVM refuses local names of more than 1,024 bytes.
enum { LONGEST_LOCAL_NAME = 256 };

// What LLVM's passes and code generators may call on their own, or treat specially. The runtime's
// names are reserved too, and so is all that starts with an underscore.
static const char *const llvm_library_names[] = {
    "main",    "abort",  "bcmp",   "calloc", "free",   "malloc", "memchr", "memcmp", "memcpy",
    "memmove", "memset", "strchr", "strlen", "wcslen", "fputc",  "fputs",  "fwrite", "putchar",
    "puts",    "fabs",   "fabsf",  "fmaxf",  "fminf",  "ldexpf", "sqrtf",  "trunc",  "truncf",
};

const void *name_key(const char *name, size_t length) {
  uint64_t hash = length, word = 0;
  for (size_t i = 0; i < length; i++) {
    word = word << 8 | (unsigned char)name[i];
    if (i % sizeof word == sizeof word - 1) hash = hash_combine(hash, word);
  }
  return map_key_of_hash(hash_combine(hash_combine(hash, word), 0));
}

// Returns how often the name had been used before. `is_reserved` counts as once.
static uint32_t use_global_name(Writer *writer, const char *name, size_t length, bool is_reserved) {
  const void *key = name_key(name, length);
  intptr_t count = map_get_number(&writer->global_names, key);
  if (!count) count = is_reserved;
  map_put_number(&writer->global_names, key, count + 1);
  return (uint32_t)count;
}

FunctionRecord *function_record(Writer *writer, const Function *function) {
  FunctionRecord *record = map_get(&writer->function_records, function);
  if (!record) {
    record = ARENA_NEW(&writer->arena, FunctionRecord);
    map_put(&writer->function_records, function, record);
  }
  return record;
}

static void reserve_name(Writer *writer, const char *name) {
  map_put_number(&writer->global_names, name_key(name, strlen(name)), 1);
}

void reserve_names(Writer *writer) {
  for (size_t i = 0; i < ARRAY_LENGTH(llvm_library_names); i++)
    reserve_name(writer, llvm_library_names[i]);
  VECTOR_EACH (Function *, external, writer->module->externals)
    reserve_name(writer, (*external)->name);
}

Spelling keep_scratch(Writer *writer) {
  Buffer *scratch = &writer->scratch;
  Spelling spelling = {arena_copy_text(&writer->arena, scratch->bytes, scratch->length),
                       (uint32_t)scratch->length};
  scratch->length = 0;
  return spelling;
}

// Such a name could be taken for another name with its number.
static bool ends_in_number(const char *name, size_t length) {
  size_t end = length;
  while (end > 0 && isdigit((unsigned char)name[end - 1])) end--;
  return end > 0 && end < length && name[end - 1] == '.';
}

// Completes the name in `scratch`, which starts with its sigil.
static Spelling number_name(Writer *writer, uint32_t earlier_uses) {
  Buffer *name = &writer->scratch;
  if (earlier_uses || ends_in_number(name->bytes, name->length)) {
    buffer_char(name, '.');
    buffer_integer(name, earlier_uses);
  }
  return keep_scratch(writer);
}

Spelling new_global_name(Writer *writer, const char *name) {
  if (!name) name = "global";
  size_t length = strlen(name);
  bool is_reserved = name[0] == '_' || map_get(&writer->pieces, name_key(name, length));
  buffer_char(&writer->scratch, '@');
  buffer_bytes(&writer->scratch, name, length);
  return number_name(writer, use_global_name(writer, name, length, is_reserved));
}

Spelling new_local_name(Writer *writer, const char *name, const char *ending) {
  Buffer *text = &writer->scratch;
  if (!name) name = "local";
  buffer_char(text, '%');
  buffer_bytes(text, name, strnlen(name, LONGEST_LOCAL_NAME));
  if (ending) buffer_string(text, ending);
  // Labels share the name space. All others have a dot in them, or are keywords of SysY.
  bool is_label = !ending && name[0] == 'e' && strcmp(name, "entry") == 0;
  const Name *plain = intern(&writer->local_names, text->bytes, (uint32_t)text->length);
  if (plain->id == writer->local_name_uses.count)
    VECTOR_PUSH(&writer->arena, writer->local_name_uses, (NameUses){0});
  NameUses *uses = &writer->local_name_uses.items[plain->id];
  if (uses->function != writer->function) *uses = (NameUses){writer->function, is_label};
  if (uses->count++ || ends_in_number(plain->text, plain->length))
    return number_name(writer, uses->count - 1);
  text->length = 0;
  return (Spelling){plain->text, plain->length};
}

Spelling function_name(Writer *writer, const Function *function) {
  FunctionRecord *record = function_record(writer, function);
  if (record->name.text) return record->name;
  if (function->is_external || function == writer->module->main) {
    emit_to(writer, &writer->scratch, "@$s", function->is_external ? function->name : "main");
    record->name = keep_scratch(writer);
  } else {
    record->name = new_global_name(writer, function->name);
  }
  return record->name;
}

void set_spelling(Writer *writer, const Inst *value, Spelling spelling) {
  writer->value_names[value->id] = writer->spellings.count * 2;
  VECTOR_PUSH(&writer->arena, writer->spellings, spelling);
}

void name_alloca(Writer *writer, const Inst *inst) {
  const Variable *variable = inst->variable;
  const char *ending = variable->parameter_number ? ".addr" : NULL;
  set_spelling(writer, inst, new_local_name(writer, variable->name, ending));
}

// ---- Constants.

static void put_scalar(Buffer *out, const Inst *constant) {
  const IrType *type = ir_lane_type(constant->type);
  if (type == &ir_bool)
    buffer_string(out, constant->integer ? "true" : "false");
  else if (type->kind == IR_POINTER)
    buffer_string(out, "null");
  else if (ir_is_floating(type))
    put_floating(out, constant->real);
  else
    buffer_integer(out, constant->integer);
}

static void put_vector(Buffer *out, const Inst *constant) {
  if (constant->op == OP_CONSTANT && !constant->integer) {
    buffer_string(out, "zeroinitializer");
    return;
  }
  for (uint32_t lane = 0; lane < constant->type->length; lane++) {
    buffer_string(out, lane ? ", " : "<");
    put_type(out, constant->type->element);
    buffer_char(out, ' ');
    if (constant->op == OP_LANE_NUMBERS)
      buffer_integer(out, lane);
    else
      put_scalar(out, constant);
  }
  buffer_char(out, '>');
}

static void spell_function_address(Writer *writer, const Function *function) {
  Spelling name = function_name(writer, function);
  Buffer *out = &writer->scratch;
  emit_to(writer, out, "bitcast ($t (", function->result_type);
  for (uint32_t i = 0; i < function->params.count; i++)
    emit_to(writer, out, i ? ", $t" : "$t", function->params.items[i]->type);
  emit_to(writer, out, ")* $n to i8*)", name);
}

uint32_t name_of_value(Writer *writer, const Inst *value) {
  if (writer->value_names[value->id]) return writer->value_names[value->id];
  if (value->op == OP_FUNCTION)
    spell_function_address(writer, value->callee);
  else if (value->type->kind == IR_VECTOR)
    put_vector(&writer->scratch, value);
  else
    put_scalar(&writer->scratch, value);
  set_spelling(writer, value, keep_scratch(writer));
  return writer->value_names[value->id];
}
