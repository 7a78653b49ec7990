// Drops every store to a variable that nothing in the program reads. The loops that filled it
// are then dead code.
#include "opt/pass.h"

bool drop_unread_stores(PassContext *context) {
  MemoryAnalysis *memory = get_memory(context);
  Objects read = {0};
  VECTOR_EACH (Function *, function, context->module->functions)
    EACH_INST (inst, &(*function)->body) objects_add(&read, footprint_of(memory, inst).reads);

  InstList unread = {0};
  VECTOR_EACH (Function *, function, context->module->functions)
    EACH_NESTED_INST (inst, &(*function)->body)
      if (ir_has_trait(inst, WRITES_MEMORY) &&
          !objects_overlap(read, objects_of(memory, ir_operand(inst, 0))))
        VECTOR_PUSH(context->scratch, unread, inst);

  VECTOR_EACH (Inst *, store, unread) {
    remark_done(context, *store, "dropped a store to a variable that is never read");
    ir_remove(*store);
  }
  return unread.count;
}
