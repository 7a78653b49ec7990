// Choosing and writing the pieces of the runtime.
//
// A piece needs every piece whose `@name` occurs in its text. A few things that the text cannot
// know are written here: the type %size_t, the program's need of stack, how main is started, and
// the list of what must run at exit.
#include "codegen/runtime.h"

#include <math.h>

#define OWN_PREFIX "__sysy_"
#define FINISHER_PREFIX "__sysy_finish_" // a piece with such a name runs at exit

enum {
  // A program that needs no more than this is safe under the usual limit of 8 MB.
  SMALL_STACK_BYTES = 2 << 20,
  // Address space, not memory: a page is only backed once the stack has grown into it.
  ROOM_FOR_RECURSION = 1 << 30,
  ROOM_FOR_LIBC = 8 << 20,
  MOST_GROWTH_BY_CHECKS = 3, // a mark for each char doubles a frame, and spills come on top
};

// The files under runtime/variants/ replace pieces of the others, where they apply.
static bool applies(const Writer *writer, const char *file) {
  if (strcmp(file, "getint_takes_line") == 0)
    return dialect_has(writer->settings->dialect, FEATURE_GETINT_TAKES_LINE);
  if (strcmp(file, "va_list_is_pointer") == 0) return writer->target->va_list_is_pointer;
  return true;
}

void index_runtime(Writer *writer) {
  for (const RuntimePiece *piece = runtime_pieces; piece < runtime_pieces + runtime_piece_count;
       piece++)
    if (applies(writer, piece->file))
      map_put(&writer->pieces, name_key(piece->name, strlen(piece->name)), piece);
}

static bool is_written(Writer *writer, const char *name) {
  return map_get_number(&writer->written, name_key(name, strlen(name)));
}

// ---- Pieces.

static void write_piece(Writer *writer, const char *name, size_t length) {
  const RuntimePiece *piece = map_get(&writer->pieces, name_key(name, length));
  if (!is_first_writing(writer, name, length) || !piece) return;

  const char *text = piece->text;
  if (!writer->has_runtime) {
    EMIT(writer, "\n; The runtime.\n%size_t = type i$u\n", writer->target->pointer_bytes * 8);
    writer->has_runtime = true;
  }
  // Declarations and variables are one line each, and are kept together.
  if (starts_with(text, "define"))
    EMIT(writer, "\n$s", text);
  else
    buffer_string(&writer->declarations, text);
  for (const char *use = strchr(text, '@'); use; use = strchr(use, '@')) {
    use++;
    write_piece(writer, use, strcspn(use, " ,()\n"));
  }
}

static void require(Writer *writer, const char *name) {
  write_piece(writer, name, strlen(name));
}

void need_piece(Writer *writer, const char *name) {
  VECTOR_PUSH(&writer->arena, writer->needed_pieces, name);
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

// ---- Start and exit.

static const FunctionRecord *main_record(Writer *writer) {
  return function_record(writer, writer->module->main);
}

static bool needs_big_stack(Writer *writer) {
  return main_record(writer)->recurses || main_record(writer)->stack_bytes > SMALL_STACK_BYTES;
}

// The C library's `main` is then a stub that changes stacks. A debugger, though, expects the
// program's own function under that name, so with -g the stub is a constructor instead.
void name_main(Writer *writer) {
  if (needs_big_stack(writer) && !writer->debug)
    function_record(writer, writer->module->main)->name =
        new_global_name(writer, ir_name(writer->module, "main.body"));
}

// Formats the name of each finisher that the module has into the pattern. Returns their number.
static uint32_t put_finishers(Writer *writer, Buffer *out, const char *pattern,
                              const char *between) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < runtime_piece_count; i++) {
    const char *name = runtime_pieces[i].name;
    if (!starts_with(name, FINISHER_PREFIX) || !is_written(writer, name)) continue;
    if (count++) buffer_string(out, between);
    emit_to(writer, out, pattern, name);
  }
  return count;
}

#define LIST_ENTRY "{ i32, void ()*, i8* }"

// atexit fails under lli 14, and destructors do not run there after a call of exit.
static void write_destructors(Writer *writer) {
  Buffer *list = &writer->scratch;
  uint32_t count =
      put_finishers(writer, list, LIST_ENTRY " { i32 65535, void ()* @$s, i8* null }", ", ");
  if (!count) return;
  emit_to(writer, &writer->declarations,
          "@llvm.global_dtors = appending global [$u x " LIST_ENTRY "] [$s]\n", count,
          buffer_text(list));
  list->length = 0;
}

static void call_main_on_big_stack(Writer *writer) {
  const char *call = "  %status = call i32 @__sysy_call_on_big_stack(i32 ()* $n)\n";
  require(writer, "__sysy_call_on_big_stack");
  if (!writer->debug) {
    EMIT(writer, "\ndefine i32 @main() #0 {\n");
    EMIT(writer, call, main_record(writer)->name);
    EMIT(writer, "  ret i32 %status\n}\n");
    return;
  }
  require(writer, "exit");
  emit_to(writer, &writer->start_code, call, main_record(writer)->name);
  put_finishers(writer, &writer->start_code, "  call void @$s()\n", "");
  buffer_string(&writer->start_code, "  call void @exit(i32 %status)\n");
}

static void write_constructor(Writer *writer) {
  if (!writer->start_code.length) return;
  EMIT(writer, "\ndefine internal void @__sysy_start() #0 {\n$s  ret void\n}\n",
       buffer_text(&writer->start_code));
  buffer_string(&writer->declarations,
                "@llvm.global_ctors = appending global [1 x " LIST_ENTRY "] [" LIST_ENTRY
                " { i32 65535, void ()* @__sysy_start, i8* null }]\n");
}

static void define_size_if_used(Writer *writer, const char *name, uint64_t bytes) {
  if (is_written(writer, name))
    emit_to(writer, &writer->declarations, "@$s = internal constant i64 $d\n", name,
            (int64_t)bytes);
}

// The checks of --sanitize enlarge each frame, and must not fill a stack that the program fits in.
static uint64_t spare_stack_bytes(Writer *writer) {
  if (!main_record(writer)->recurses) return ROOM_FOR_LIBC;
  if (!is_written(writer, "__sysy_is_stack_full")) return ROOM_FOR_RECURSION;
  return (uint64_t)(ROOM_FOR_RECURSION *
                    fmin(fmax(writer->frame_growth, 1), MOST_GROWTH_BY_CHECKS));
}

void write_used_runtime(Writer *writer) {
  VECTOR_EACH (Function *, external, writer->module->externals) {
    const char *name = (*external)->name;
    if (!function_record(writer, *external)->name.text) continue; // never called
    bool has_piece = map_get(&writer->pieces, name_key(name, strlen(name)));
    if (has_piece && (!writer->settings->declares_runtime || starts_with(name, OWN_PREFIX)))
      require(writer, name);
    else
      declare_external(writer, *external);
  }
  VECTOR_EACH (const char *, name, writer->needed_pieces) require(writer, *name);
  if (needs_big_stack(writer)) call_main_on_big_stack(writer);
  write_constructor(writer);
  if (!needs_big_stack(writer) || !writer->debug) write_destructors(writer);

  const FunctionRecord *record = main_record(writer);
  define_size_if_used(writer, "__sysy_frame_bytes", record->stack_bytes);
  define_size_if_used(writer, "__sysy_spare_stack_bytes", spare_stack_bytes(writer));
}

void write_whole_runtime(Writer *writer) {
  const Dialect *dialect = writer->settings->dialect;
  for (uint32_t i = 0; i < dialect->runtime_count; i++) {
    const RuntimeName *function = &dialect->runtime[i];
    require(writer, function->link_name);
    if (builtin_signature(function->builtin)->takes_line) require(writer, function->name);
  }
  write_destructors(writer);
}
