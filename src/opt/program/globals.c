// Globals that need not be: one that is never written becomes a constant, and a scalar that only
// main mentions becomes a local of main, which SSA construction can then take out of memory.
#include "opt/pass.h"

enum { IS_WRITTEN = 1, IS_SHARED = 2, IS_IN_MAIN = 4 };

static bool may_write_through(MemoryAnalysis *memory, const Inst *inst, uint32_t position) {
  switch (inst->op) {
  case OP_ELEMENT:
  case OP_OFFSET:
  case OP_BITCAST:
  case OP_ADDRESS: return false; // the address's own users tell
  case OP_CALL: return writes_argument(memory, inst->callee, position);
  case OP_COPY: return position == 0;
  default: return ir_has_trait(inst, WRITES_MEMORY) || !ir_has_trait(inst, READS_MEMORY);
  }
}

static Map find_usage(PassContext *context) {
  Map usage = {.arena = context->scratch};
  const Function *main = context->module->main;
  bool main_runs_once = !call_node(get_call_graph(context), main)->own_calls.count;
  VECTOR_EACH (Function *, function, context->module->functions) {
    int place = *function == main && main_runs_once ? IS_IN_MAIN : IS_SHARED;
    EACH_NESTED_INST (inst, &(*function)->body) {
      for (uint32_t i = 0; i < inst->operand_count; i++) {
        if (ir_operand(inst, i)->type->kind != IR_POINTER) continue;
        const Inst *root = root_of(ir_operand(inst, i));
        if (root->op != OP_GLOBAL) continue;
        int access = may_write_through(get_memory(context), inst, i) ? IS_WRITTEN : 0;
        map_put_number(&usage, root, map_get_number(&usage, root) | place | access);
      }
    }
  }
  return usage;
}

static void make_local(Module *module, Variable *global) {
  Builder builder = builder_before(module, module->main->body.first);
  Inst *start = initial_element(module, global, 0);
  Inst *local = build_alloca(&builder, global);
  build_store(&builder, local, start);
  ir_replace(global->address, local);
  global->address = NULL;
  global->initial.count = 0;
}

bool simplify_globals(PassContext *context) {
  Module *module = context->module;
  Map usage = find_usage(context);
  bool changed = false;
  uint32_t kept = 0;
  VECTOR_EACH (Variable *, each, module->globals) {
    Variable *global = *each;
    intptr_t use = map_get_number(&usage, global->address);
    if (global->type->kind != IR_ARRAY && use == (IS_WRITTEN | IS_IN_MAIN)) {
      make_local(module, global);
      changed = true;
      continue;
    }
    // A big array of zeros takes no room in the executable as long as it is not a constant.
    bool is_mostly_zeros = global->type->size > LARGEST_CONSTANT_BYTES && !global->initial.count;
    // A constant array may be passed to code that could write it. Passes may then write back what
    // was there, so it must not be in read-only memory.
    bool is_constant = !(use & IS_WRITTEN) && (global->is_constant || !is_mostly_zeros);
    changed |= is_constant != global->is_constant;
    global->is_constant = is_constant;
    module->globals.items[kept++] = global;
  }
  module->globals.count = kept;
  return changed;
}
