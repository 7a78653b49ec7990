// How a program starts and ends: on which stack main runs, and what runs before and after it.
//
// A program that recurses, or whose frames are large, runs on a stack of its own. Its need is
// summed up as the functions are written, callees first.
#include "codegen/flatten.h"
#include "codegen/runtime.h"

#include <math.h>

enum {
  // A generous guess at what a frame holds besides its variables.
  FRAME_OVERHEAD = 128,
  SPILL_BYTES_PER_INSTRUCTION = 8,
  // A program that needs no more than this is safe under the usual limit of 8 MB.
  SMALL_STACK_BYTES = 2 << 20,
  // Address space, not memory: a page is only backed once the stack has grown into it.
  ROOM_FOR_RECURSION = 1 << 30,
  ROOM_FOR_LIBC = 8 << 20,
  MOST_GROWTH_BY_CHECKS = 3, // a mark for each char doubles a frame, and spills come on top
};

// ---- The need of stack.

static void add_callee_stack(Writer *writer, FunctionRecord *caller, const Function *callee) {
  if (callee->is_external) return;
  const FunctionRecord *record = function_record(writer, callee);
  // Callees come first, so one that is not written yet closes a cycle.
  caller->recurses |= record->recurses || !record->is_written;
  if (record->stack_bytes > caller->stack_bytes) caller->stack_bytes = record->stack_bytes;
}

// How many bytes the frame takes for each byte of the source's own variables.
static double frame_growth(const FlatFunction *flat, uint64_t frame_bytes) {
  uint64_t own_bytes = 1;
  VECTOR_EACH (const Inst *, inst, flat->allocas)
    if ((*inst)->variable->shown == SHOWN_ITSELF) own_bytes += (*inst)->variable->type->size;
  return (double)frame_bytes / (double)own_bytes;
}

void measure_stack(Writer *writer, const FlatFunction *flat) {
  FunctionRecord *record = function_record(writer, writer->function);
  bool calls_itself = false;
  VECTOR_EACH (const Inst *, call, flat->calls) {
    calls_itself |= (*call)->callee == writer->function;
    add_callee_stack(writer, record, (*call)->callee);
    if ((*call)->operand_count && ir_operand(*call, 0)->op == OP_FUNCTION)
      add_callee_stack(writer, record, ir_operand(*call, 0)->callee);
  }
  uint64_t frame_bytes = FRAME_OVERHEAD + (uint64_t)flat->code.count * SPILL_BYTES_PER_INSTRUCTION +
                         flat->variable_bytes;
  record->stack_bytes += frame_bytes;
  record->is_written = true;
  if (calls_itself)
    writer->frame_growth = fmax(writer->frame_growth, frame_growth(flat, frame_bytes));
}

static FunctionRecord *main_record(Writer *writer) {
  return function_record(writer, writer->module->main);
}

static bool needs_big_stack(Writer *writer) {
  return main_record(writer)->recurses || main_record(writer)->stack_bytes > SMALL_STACK_BYTES;
}

// The checks of --sanitize enlarge each frame, and must not fill a stack that the program fits in.
static uint64_t spare_stack_bytes(Writer *writer) {
  if (!main_record(writer)->recurses) return ROOM_FOR_LIBC;
  if (!is_named(writer, OWN_PREFIX "is_stack_full")) return ROOM_FOR_RECURSION;
  double growth = fmin(fmax(writer->frame_growth, 1), MOST_GROWTH_BY_CHECKS);
  return (uint64_t)(ROOM_FOR_RECURSION * growth);
}

// The runtime adds the two sizes, and their sum must fit in a size_t.
static void define_size(Writer *writer, const char *name, uint64_t bytes) {
  uint32_t bits = writer->target->pointer_bytes * 8;
  if (bits == 32 && bytes > INT32_MAX) bytes = INT32_MAX;
  if (is_named(writer, name))
    emit_to(writer, &writer->declarations, "@$s = internal constant i$u $d\n", name, bits,
            (int64_t)bytes);
}

// ---- Start and exit.

// The C library's `main` is then a stub that changes stacks. A debugger, though, expects the
// program's own function under that name, so with -g the stub is a constructor instead.
void name_main(Writer *writer) {
  if (needs_big_stack(writer) && !writer->debug)
    main_record(writer)->name = new_global_name(writer, ir_name(writer->module, "main.body"));
}

#define LIST_ENTRY "{ i32, void ()*, i8* }"

static void list_function(Writer *writer, const char *list, const char *function) {
  emit_to(writer, &writer->declarations,
          "@llvm.$s = appending global [1 x " LIST_ENTRY "] [" LIST_ENTRY
          " { i32 65535, void ()* @$s, i8* null }]\n",
          list, function);
}

// By a destructor, because atexit fails under lli 14.
void write_exit(Writer *writer) {
  if (write_finish(writer)) list_function(writer, "global_dtors", OWN_PREFIX "finish");
}

#define CALL_MAIN "  %status = call i32 @" OWN_PREFIX "call_on_big_stack(i32 ()* $n)\n"

static void write_stub_as_main(Writer *writer) {
  EMIT(writer, "\ndefine i32 @main() #0 {\n" CALL_MAIN "  ret i32 %status\n}\n",
       main_record(writer)->name);
}

// Under lli no destructor runs after a call of exit, so the stub finishes by itself.
static void write_stub_as_constructor(Writer *writer) {
  emit_to(writer, &writer->start_code, CALL_MAIN, main_record(writer)->name);
  if (write_finish(writer))
    buffer_string(&writer->start_code, "  call void @" OWN_PREFIX "finish()\n");
  buffer_string(&writer->start_code, "  call void @exit(i32 %status)\n");
  buffer_string(&writer->declarations, "declare void @exit(i32 signext)\n");
}

void write_start_and_exit(Writer *writer) {
  if (writer->settings->finishes_on_crash) {
    write_piece(writer, OWN_PREFIX "watch_for_crashes");
    buffer_string(&writer->start_code, "  call void @" OWN_PREFIX "watch_for_crashes()\n");
  }
  bool has_stub = needs_big_stack(writer);
  if (has_stub) write_piece(writer, OWN_PREFIX "call_on_big_stack");
  if (has_stub && !writer->debug) write_stub_as_main(writer);
  if (has_stub && writer->debug)
    write_stub_as_constructor(writer);
  else
    write_exit(writer);

  if (writer->start_code.length) {
    EMIT(writer, "\ndefine internal void @" OWN_PREFIX "start() #0 {\n$s  ret void\n}\n",
         buffer_text(&writer->start_code));
    list_function(writer, "global_ctors", OWN_PREFIX "start");
  }
  define_size(writer, OWN_PREFIX "frame_bytes", main_record(writer)->stack_bytes);
  define_size(writer, OWN_PREFIX "spare_stack_bytes", spare_stack_bytes(writer));
}
