// A module as LLVM text, from top to bottom: target, globals, functions, runtime, declarations,
// attributes and metadata.
#include "codegen/debug.h"
#include "codegen/runtime.h"

// A usual figure, so that the output seldom has to move.
enum { BYTES_PER_INSTRUCTION = 24 };

static void start_writer(Writer *writer, const Module *module, const LlvmSettings *settings,
                         Buffer *out) {
  *writer = (Writer){.module = module,
                     .settings = settings,
                     .target = settings->target ? settings->target : target_host(),
                     .out = *out,
                     .listed_length = out->length};
  if (module) writer->arena.lender = writer->function_arena.lender = module->arena;
  writer->pieces.arena = writer->link_names.arena = writer->written.arena = &writer->arena;
  writer->far_globals.arena = writer->alias_tags.arena = &writer->arena;
  index_runtime(writer);
  if (settings->target) EMIT(writer, "target triple = $q\n", settings->target->triple);
}

// Every function has the attributes #0. `nobuiltin` keeps LLVM from taking a program's own `abs`
// for libc's.
static void write_attributes(Writer *writer) {
  const Target *target = writer->settings->target;
  EMIT(writer, "\nattributes #0 = { nobuiltin nounwind");
  if (writer->debug) EMIT(writer, " uwtable");
  // SysY has no `switch`, and a chain of `if`s is better predicted as branches than as one jump.
  if (writer->settings->is_optimised) EMIT(writer, " \"no-jump-tables\"=\"true\"");
  // gdb finds the end of a prologue, and so the first line of a function, by its frame pointer.
  if (writer->debug && !writer->settings->is_optimised) EMIT(writer, " \"frame-pointer\"=\"all\"");
  if (target && target->features) EMIT(writer, " \"target-features\"=$q", target->features);
  EMIT(writer, " }\n");
}

static uint32_t add_module_flag(Writer *writer, Buffer *flags) {
  uint32_t node = new_metadata(writer);
  emit_to(writer, flags, flags->length ? ", !$u" : "!$u", node);
  return node;
}

static void write_module_flags(Writer *writer) {
  const Target *target = writer->settings->target;
  Buffer *flags = &writer->scratch;
  if (target && target->abi)
    EMIT_METADATA(writer, "!$u = !{i32 1, !\"target-abi\", !$q}\n", add_module_flag(writer, flags),
                  target->abi);
  if (writer->debug) {
    EMIT_METADATA(writer, "!$u = !{i32 7, !\"Dwarf Version\", i32 4}\n",
                  add_module_flag(writer, flags));
    EMIT_METADATA(writer, "!$u = !{i32 2, !\"Debug Info Version\", i32 3}\n",
                  add_module_flag(writer, flags));
  }
  if (flags->length) EMIT_METADATA(writer, "!llvm.module.flags = !{$s}\n", buffer_text(flags));
}

static void append_section(Writer *writer, Buffer *section) {
  if (section->length) {
    buffer_char(&writer->out, '\n');
    buffer_bytes(&writer->out, section->bytes, section->length);
  }
  buffer_free(section);
}

static void finish_writer(Writer *writer, Buffer *out) {
  if (writer->debug) debug_finish(writer);
  write_module_flags(writer);
  append_section(writer, &writer->declarations);
  write_attributes(writer);
  append_section(writer, &writer->metadata);
  if (writer->settings->has_opaque_pointers) make_pointers_opaque(&writer->out);
  *out = writer->out;
  buffer_free(&writer->scratch);
  buffer_free(&writer->start_code);
  arena_free(&writer->function_arena);
  arena_free(&writer->arena);
}

Writer *start_llvm(const Module *module, const LlvmSettings *settings, size_t likely_inst_count,
                   Buffer *out) {
  Writer *writer = ARENA_NEW(module->arena, Writer);
  start_writer(writer, module, settings, out);
  buffer_reserve(&writer->out, likely_inst_count * BYTES_PER_INSTRUCTION);
  VECTOR_COVER(&writer->arena, writer->value_names, likely_inst_count);
  reserve_names(writer);
  if (settings->has_debug_info) debug_start(writer);
  list_lines(writer, NO_SOURCE_OFFSET);
  return writer;
}

static void swap_buffers(Buffer *one, Buffer *other) {
  Buffer first = *one;
  *one = *other;
  *other = first;
}

// Catches up with the module. All globals stand above the first function.
static void write_new_globals(Writer *writer) {
  const Module *module = writer->module;
  VECTOR_COVER(&writer->arena, writer->value_names, module->inst_count);
  bool is_late = writer->function != nullptr;
  if (is_late) swap_buffers(&writer->out, &writer->late_globals);
  while (writer->global_count < module->globals.count)
    write_global(writer, module->globals.items[writer->global_count++]);
  if (is_late)
    swap_buffers(&writer->out, &writer->late_globals);
  else
    writer->globals_end = writer->out.length;
}

void write_llvm_function(Writer *writer, const Function *function) {
  write_new_globals(writer);
  write_function(writer, function);
}

void finish_llvm(Writer *writer, Buffer *out) {
  write_new_globals(writer);
  if (writer->late_globals.length && !writer->globals_end) buffer_char(&writer->late_globals, '\n');
  buffer_insert(&writer->out, writer->globals_end, &writer->late_globals);
  buffer_free(&writer->late_globals);
  write_used_runtime(writer);
  finish_writer(writer, out);
}

void write_llvm(const Module *module, const LlvmSettings *settings, Buffer *out) {
  Writer *writer = start_llvm(module, settings, module->inst_count, out);
  VECTOR_EACH (Function *, function, module->functions) write_llvm_function(writer, *function);
  finish_llvm(writer, out);
}

void write_llvm_runtime(const LlvmSettings *settings, Buffer *out) {
  Writer writer;
  start_writer(&writer, nullptr, settings, out);
  write_whole_runtime(&writer);
  finish_writer(&writer, out);
}
