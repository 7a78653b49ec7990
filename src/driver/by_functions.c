// A shortcut for a plain -O0 compile, which gives the same text as generate_ir and write_llvm.
//
// Fresh memory is the dearest thing in a large compile. So each function is written as soon as it
// has been lowered, while it is in the cache, and its memory then serves for the next.
#include "driver/pipeline.h"
#include "driver/toolchain.h"

// On the high side, so that the writer seldom needs more room than it has taken.
enum { INSTRUCTIONS_PER_OPERATION = 3 };

bool can_go_by_functions(const Options *options) {
  bool is_llvm_text = options->emit == EMIT_LLVM || needs_llvm(options);
  return is_llvm_text && !options->level && !options->passes && !options->irgen.has_debug_info &&
         options->irgen.sanitize == SANITIZE_NONE && !options->verifies_each &&
         !options->dump_folder && !options->times_passes;
}

void lower_and_write_by_functions(Compilation *compilation, const Program *program,
                                  const LlvmSettings *llvm) {
  Arena bodies = {.lender = compilation->arena};
  Module *module = ir_new_module(compilation->arena, program->names);
  module->body_arena = &bodies;
  Lowering *lowering = start_lowering(module, program, &compilation->options->irgen);
  size_t likely_inst_count = (size_t)program->operation_count * INSTRUCTIONS_PER_OPERATION;
  Writer *writer = start_llvm(module, llvm, likely_inst_count, &compilation->output);
  for (const Function *function; (function = lower_next_function(lowering));) {
    write_llvm_function(writer, function);
    arena_reset(&bodies);
  }
  finish_llvm(writer, &compilation->output);
  arena_free(&bodies);
}
