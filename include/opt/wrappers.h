// For passes that move the work of a recursive function into variants of it, and leave the function
// itself as a wrapper that callers can inline.
#ifndef SYSYC_OPT_WRAPPERS_H
#define SYSYC_OPT_WRAPPERS_H

#include "opt/pass.h"

// A copy that calls itself instead, just in front of the function.
static inline Function *add_variant(Context *context, const Function *function,
                                    const char *suffix) {
  Module *module = context->module;
  Function *copy = clone_function(module, context->scratch, function,
                                  ir_name_after(module, function->name, suffix)->text);
  insert_function_before(module, copy, function);
  return copy;
}

// Removes all but the return, whose value the caller then sets, and gives a builder in front of it.
static inline Builder empty_body(Module *module, Function *function) {
  Inst *end = function->body.last;
  while (end->previous) ir_remove(end->previous);
  // What stood for a replaced param may just have gone, so the wrapper gets a real one to pass on.
  InstList params = function->params;
  function->params.count = 0;
  VECTOR_EACH (Inst *, param, params) {
    if ((*param)->op == OP_REPLACED)
      ir_add_function_param(module, function, (*param)->type);
    else
      function->params.count++;
  }
  return builder_before(module, end);
}

#endif
