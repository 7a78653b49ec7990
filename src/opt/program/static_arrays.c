// A big local array of main that is declared only once becomes a global. It then needs no
// clearing and no big stack, and functions can be specialised on it.
#include "opt/pass.h"

static void make_global(Module *module, Inst *alloca) {
  const Variable *local = alloca->variable;
  Variable *global = ir_new_global(module, local->name, local->type);
  global->offset = local->offset;
  Inst *first_write = alloca->next;
  while (ir_has_trait(first_write, IS_PURE)) first_write = first_write->next;
  if (first_write->op == OP_CLEAR && is_initialised(alloca)) ir_remove(first_write);
  ir_replace(alloca, global->address);
}

static bool make_static_in(Module *module, Region *region) {
  bool changed = false;
  for (Inst *done = NULL, *inst; (inst = done ? done->next : region->first);) {
    if (inst->op == OP_ALLOCA && inst->variable->type->size >= SMALLEST_STATIC_BYTES) {
      make_global(module, inst);
      changed = true;
      continue;
    }
    if (!ir_is_loop(inst))
      EACH_REGION (inner, inst) changed |= make_static_in(module, inner);
    done = inst;
  }
  return changed;
}

bool make_arrays_static(PassContext *context) {
  Function *main = context->module->main;
  return !call_node(get_call_graph(context), main)->own_calls.count &&
         make_static_in(context->module, &main->body);
}
