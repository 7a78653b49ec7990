// Choosing and writing the pieces of the runtime. A piece needs every piece whose `@name` occurs in
// its text.
//
// Pieces are internal, but for the library's functions that the program calls. Those take the
// dialect's link names and become weak, so that a course's own library can replace them.
#include "codegen/runtime.h"

#include "../../runtime/runtime.h"
#include "codegen/runtime_text.h"
#include "support/strings.h"

#define FAST_PREFIX "fast_" // of the files and the functions of the fast library
#define FINISHER_PREFIX OWN_PREFIX "finish_"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

static_assert(SYSY_MOST_LINKED - BUILTIN_COUNT > 0, "the list of linked functions is too short");

static const RuntimePiece *all_pieces(const Writer *writer) {
  return writer->target->pointer_bytes == 4 ? runtime_text_32 : runtime_text_64;
}

static const void *key_of(const char *name) {
  return name_key(name, strlen(name));
}

void index_runtime(Writer *writer) {
  for (const RuntimePiece *piece = all_pieces(writer); piece->name; piece++) {
    if (!writer->settings->has_fast_library && starts_with(piece->file, FAST_PREFIX)) break;
    map_put(&writer->pieces, key_of(piece->name), piece);
  }
}

bool is_named(Writer *writer, const char *name) {
  return map_get_number(&writer->written, key_of(name));
}

void need_piece(Writer *writer, const char *name) {
  VECTOR_PUSH(&writer->arena, writer->needed_pieces, name);
}

// ---- Pieces.

static void put_with_link_names(Writer *writer, Buffer *out, const char *text, const char *end) {
  for (const char *name; (name = memchr(text, '@', (size_t)(end - text)));) {
    size_t length = strspn(++name, NAME_CHARACTERS);
    const char *link_name = map_get(&writer->link_names, name_key(name, length));
    buffer_bytes(out, text, (size_t)(name - text) + (link_name ? 0 : length));
    if (link_name) buffer_string(out, link_name);
    text = name + length;
  }
  buffer_bytes(out, text, (size_t)(end - text));
}

// The signature lets the fast library tell its own functions from a course's.
static void put_library_function(Writer *writer, const char *text) {
  const char *body = strstr(text, " {\n");
  EMIT(writer, "define weak");
  put_with_link_names(writer, &writer->out, text + strlen("define internal"), body);
  if (writer->settings->has_fast_library)
    EMIT(writer, " align $u prefix i64 $d", SYSY_FUNCTION_ALIGNMENT, (int64_t)SYSY_SIGNATURE);
  put_with_link_names(writer, &writer->out, body, strchr(body, '\0'));
}

static void write_named_piece(Writer *writer, const char *name, size_t length) {
  const RuntimePiece *piece = map_get(&writer->pieces, name_key(name, length));
  if (!is_first_writing(writer, name, length) || !piece) return;

  const char *text = piece->text;
  bool is_function = starts_with(text, "define");
  if (is_function) EMIT(writer, writer->has_runtime ? "\n" : "\n; The runtime.\n");
  writer->has_runtime |= is_function;
  // Declarations and variables are one line each, and are kept together.
  if (map_get(&writer->link_names, key_of(piece->name)))
    put_library_function(writer, text);
  else
    put_with_link_names(writer, is_function ? &writer->out : &writer->declarations, text,
                        strchr(text, '\0'));
  for (const char *use = text; (use = strchr(use, '@'));) {
    use++;
    write_named_piece(writer, use, strspn(use, NAME_CHARACTERS));
  }
}

void write_piece(Writer *writer, const char *name) {
  write_named_piece(writer, name, strlen(name));
}

// ---- Finishers. A file's finisher runs at exit if the program uses any of the file's variables.

static bool uses_variables_of(Writer *writer, const char *file) {
  for (const RuntimePiece *piece = all_pieces(writer); piece->name; piece++)
    if (piece->text[0] == '@' && strcmp(piece->file, file) == 0 && is_named(writer, piece->name))
      return true;
  return false;
}

// The last file's comes first, so that output is out before anything waits for a thread.
bool write_finish(Writer *writer) {
  Buffer calls = {};
  for (const RuntimePiece *piece = all_pieces(writer); piece->name; piece++) {
    if (!starts_with(piece->name, FINISHER_PREFIX) || !uses_variables_of(writer, piece->file))
      continue;
    write_piece(writer, piece->name);
    Buffer call = {};
    emit_to(writer, &call, "  call void @$s()\n", piece->name);
    buffer_insert(&calls, 0, &call);
    buffer_free(&call);
  }
  bool has_finishers = calls.length;
  if (has_finishers || is_named(writer, OWN_PREFIX "finish"))
    EMIT(writer, "\ndefine internal void @" OWN_PREFIX "finish() #0 {\n$s  ret void\n}\n",
         buffer_text(&calls));
  buffer_free(&calls);
  return has_finishers;
}

// ---- The library.

// Returns the name of the piece that is to stand under the link name. That may be libc's own
// declaration, as BUAA's `getchar` is.
static const char *link_as(Writer *writer, const char *link_name, const char *function) {
  if (map_get(&writer->pieces, key_of(link_name))) return link_name;
  const char *name = arena_format(&writer->arena, OWN_PREFIX FAST_PREFIX "%s", function);
  if (!map_get(&writer->pieces, key_of(name)))
    name = arena_format(&writer->arena, OWN_PREFIX "%s", function);
  map_put(&writer->link_names, key_of(name), link_name);
  return name;
}

static const char *library_piece(Writer *writer, const char *link_name) {
  const Dialect *dialect = writer->settings->dialect;
  const RuntimeName *row = dialect->runtime;
  while (strcmp(row->link_name, link_name) != 0) row++;
  return link_as(writer, link_name, dialect_library_function(dialect, row->builtin));
}

static void declare_external(Writer *writer, const Function *function) {
  Buffer *out = &writer->declarations;
  if (!is_first_writing(writer, function->name, strlen(function->name))) return;
  emit_to(writer, out, "declare $t @$s(", function->result_type, function->name);
  for (uint32_t i = 0; i < function->params.count; i++) {
    const IrType *type = function->params.items[i]->type;
    bool is_extended = type == &ir_int && writer->target->extends_ints;
    emit_to(writer, out, "$s$t$s", i ? ", " : "", type, is_extended ? " signext" : "");
  }
  buffer_string(out, function->is_variadic ? ", ...)\n" : ")\n");
}

static bool is_called(Writer *writer, const Function *external) {
  return function_record(writer, external)->name.text != nullptr;
}

static void list_linked_functions(Writer *writer) {
  Buffer *out = &writer->declarations;
  uint32_t count = 0;
  emit_to(writer, out, "@" OWN_PREFIX "linked_functions = internal global [$u x i8*] [",
          SYSY_MOST_LINKED);
  VECTOR_EACH (Function *, external, writer->module->externals) {
    if (!is_called(writer, *external) || starts_with((*external)->name, OWN_PREFIX)) continue;
    buffer_string(out, "i8* ");
    put_function_address(writer, out, *external);
    buffer_string(out, ", ");
    count++;
  }
  while (++count < SYSY_MOST_LINKED) buffer_string(out, "i8* null, ");
  buffer_string(out, "i8* null]\n");
}

// Every link name is settled before any piece is written, since they call each other.
static void write_needed_pieces(Writer *writer) {
  VECTOR_EACH (const char *, name, writer->needed_pieces) write_piece(writer, *name);
}

void write_used_runtime(Writer *writer) {
  VECTOR_EACH (Function *, external, writer->module->externals) {
    const char *name = (*external)->name;
    if (!is_called(writer, *external)) continue;
    if (starts_with(name, OWN_PREFIX))
      need_piece(writer, name);
    else if (writer->settings->declares_runtime)
      declare_external(writer, *external);
    else
      need_piece(writer, library_piece(writer, name));
  }
  write_needed_pieces(writer);
  write_start_and_exit(writer);
  if (is_named(writer, OWN_PREFIX "linked_functions")) list_linked_functions(writer);
  if (is_named(writer, OWN_PREFIX "is_linux"))
    emit_to(writer, &writer->declarations, "@" OWN_PREFIX "is_linux = internal constant i8 $u\n",
            !writer->target->is_macos);
}

void write_whole_runtime(Writer *writer) {
  const Dialect *dialect = writer->settings->dialect;
  for (const RuntimeName *row = dialect->runtime; row < dialect->runtime + dialect->runtime_count;
       row++) {
    need_piece(writer, library_piece(writer, row->link_name));
    if (!builtin_signature(row->builtin)->takes_line || runtime_parameter_count(row)) continue;
    const char *function = dialect_library_function(dialect, row->builtin);
    need_piece(writer, link_as(writer, row->name,
                               arena_format(&writer->arena, "%s_without_line", function)));
  }
  write_needed_pieces(writer);
  write_exit(writer);
}
