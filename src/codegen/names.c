// Names for functions, variables and constants in LLVM text.
//
// A name keeps its spelling the first time that it is asked for, and gets `.1`, `.2`, ... after
// that. Reserved names start out as used, so a program's own `memset` is written `@memset.1`.
#include "codegen/flatten.h"

// LLVM refuses local names of more than 1,024 bytes.
enum { LONGEST_LOCAL_NAME = 256 };

// What LLVM's passes and code generators may call on their own, or treat specially. The runtime's
// names are reserved too, and so is all that starts with an underscore.
static const char *const llvm_library_names[] = {
    "main",   "exit",   "abort",  "bcmp",    "calloc",  "free",   "malloc",
    "memchr", "memcmp", "memcpy", "memmove", "memset",  "strchr", "strlen",
    "wcslen", "fputc",  "fputs",  "fwrite",  "putchar", "puts",   "fabs",
    "fabsf",  "fmaxf",  "fminf",  "ldexpf",  "sqrtf",   "trunc",  "truncf",
};

const void *name_key(const char *name, size_t length) {
  uint64_t hash = length, word;
  for (; length >= sizeof word; name += sizeof word, length -= sizeof word) {
    memcpy(&word, name, sizeof word);
    hash = hash_combine(hash, word);
  }
  for (word = 0; length; length--) word = word << 8 | (unsigned char)*name++;
  return map_key_of_hash(hash_combine(hash_combine(hash, word), 0));
}

FunctionRecord *function_record(Writer *writer, const Function *function) {
  VECTOR_COVER(&writer->arena, writer->function_records, writer->module->function_count);
  return &writer->function_records.items[function->id];
}

static NameUses *uses_of(Writer *writer, const Name *name) {
  VECTOR_COVER(&writer->arena, writer->name_uses, writer->module->names->count);
  return &writer->name_uses.items[name->id];
}

void reserve_names(Writer *writer) {
  for (size_t i = 0; i < ARRAY_LENGTH(llvm_library_names); i++)
    uses_of(writer, ir_name(writer->module, llvm_library_names[i]))->as_global = 1;
  const Dialect *dialect = writer->settings->dialect;
  for (uint32_t i = 0; i < dialect->runtime_count; i++)
    uses_of(writer, ir_name(writer->module, dialect->runtime[i].link_name))->as_global = 1;
}

Spelling keep_scratch(Writer *writer) {
  Buffer *scratch = &writer->scratch;
  Spelling spelling = {arena_copy_text(&writer->arena, scratch->bytes, scratch->length),
                       (uint32_t)scratch->length};
  scratch->length = 0;
  return spelling;
}

// Such a name could be taken for another name with its number.
static bool ends_in_number(const Name *name) {
  uint32_t end = name->length;
  while (end > 0 && name->text[end - 1] >= '0' && name->text[end - 1] <= '9') end--;
  return end > 0 && end < name->length && name->text[end - 1] == '.';
}

static Spelling spell_name(Writer *writer, char sigil, const Name *name, uint32_t earlier_uses) {
  Buffer *text = &writer->scratch;
  buffer_char(text, sigil);
  buffer_bytes(text, name->text, name->length);
  if (earlier_uses || ends_in_number(name)) {
    buffer_char(text, '.');
    buffer_integer(text, earlier_uses);
  }
  return keep_scratch(writer);
}

Spelling new_global_name(Writer *writer, const Name *name) {
  NameUses *uses = uses_of(writer, name);
  if (!uses->as_global)
    uses->as_global =
        name->text[0] == '_' || map_get(&writer->pieces, name_key(name->text, name->length));
  return spell_name(writer, '@', name, uses->as_global++);
}

Spelling function_name(Writer *writer, const Function *function) {
  FunctionRecord *record = function_record(writer, function);
  if (record->name.text) return record->name;
  if (function->is_external || function == writer->module->main)
    record->name = spell_name(
        writer, '@', ir_name(writer->module, function->is_external ? function->name : "main"), 0);
  else
    record->name = new_global_name(writer, ir_name(writer->module, function->name));
  return record->name;
}

void set_spelling(Writer *writer, const Inst *value, Spelling spelling) {
  writer->value_names.items[value->id] = (ValueName){SPELT, writer->spellings.count};
  VECTOR_PUSH(&writer->arena, writer->spellings, spelling);
}

// Returns how often the function had used the name before.
static uint32_t use_local_name(Writer *writer, const Name *name) {
  NameUses *uses = uses_of(writer, name);
  if (uses->function_id != writer->function->id || !uses->as_local) {
    uses->function_id = writer->function->id;
    // Labels share the name space. All others have a dot in them, or are keywords of SysY.
    uses->as_local = name->text[0] == 'e' && strcmp(name->text, "entry") == 0;
  }
  return uses->as_local++;
}

static void name_local(Writer *writer, const Inst *value, const Name *name, const char *ending) {
  if (ending || name->length > LONGEST_LOCAL_NAME) {
    Buffer *text = &writer->scratch;
    buffer_bytes(text, name->text, strnlen(name->text, LONGEST_LOCAL_NAME));
    if (ending) buffer_string(text, ending);
    name = intern(writer->module->names, text->bytes, (uint32_t)text->length);
    text->length = 0;
  }
  set_spelling(writer, value, spell_name(writer, '%', name, use_local_name(writer, name)));
}

void name_params(Writer *writer, const Function *function) {
  for (uint32_t i = 0; i < function->params.count; i++) {
    const Name *name = function->param_names ? function->param_names[i] : nullptr;
    name_local(writer, function->params.items[i], name ? name : ir_name(writer->module, "argument"),
               nullptr);
  }
}

static void number_value(Writer *writer, const Inst *value, uint32_t *count) {
  if (value->type != &ir_void && value->op != OP_REPLACED)
    writer->value_names.items[value->id] = (ValueName){NUMBERED, (*count)++};
}

void name_values(Writer *writer, const FlatFunction *flat) {
  VECTOR_EACH (const Inst *, inst, flat->allocas) {
    const Variable *variable = (*inst)->variable;
    name_local(writer, *inst, variable->name, variable->parameter_number ? ".addr" : nullptr);
  }
  uint32_t count = 0;
  VECTOR_EACH (BasicBlock *, each, flat->blocks) {
    const BasicBlock *block = *each;
    for (uint32_t i = 0; block->phis && i < block->phis->count; i++)
      number_value(writer, block->phis->items[i], &count);
    for (uint32_t i = block->first; i < block->limit; i++)
      number_value(writer, flat->code.items[i], &count);
  }
  VECTOR_EACH (const Copy, copy, flat->copies)
    writer->value_names.items[copy->phi->id] = name_of_value(writer, copy->value);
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

void put_function_address(Writer *writer, Buffer *out, const Function *function) {
  Spelling name = function_name(writer, function);
  emit_to(writer, out, "bitcast ($t (", function->result_type);
  for (uint32_t i = 0; i < function->params.count; i++)
    emit_to(writer, out, i ? ", $t" : "$t", function->params.items[i]->type);
  emit_to(writer, out, "$s)* $n to i8*)", function->is_variadic ? ", ..." : "", name);
}

ValueName name_of_value(Writer *writer, const Inst *value) {
  if (writer->value_names.items[value->id].form != UNNAMED)
    return writer->value_names.items[value->id];
  if (value->op == OP_FUNCTION)
    put_function_address(writer, &writer->scratch, value->callee);
  else if (value->type->kind == IR_VECTOR)
    put_vector(&writer->scratch, value);
  else
    put_scalar(&writer->scratch, value);
  set_spelling(writer, value, keep_scratch(writer));
  return writer->value_names.items[value->id];
}
