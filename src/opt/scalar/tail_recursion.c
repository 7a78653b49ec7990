// Tail recursion: a function that ends by calling itself starts over instead.
//
//   f(a, b) { if (!b) return a; return f(b, a % b); }
//   becomes   loop (a, b) { if (!b) exit a; repeat b, a % b }
//
// A call is in tail position when nothing but exits that hand its value on lie between it and
// the return.
#include "opt/pass.h"

typedef struct {
  Arena *arena;
  const Function *function;
  SideTable *jumps;
  InstList calls;
} Search;

// An array of this frame must outlive the call.
static bool passes_local_array(const Inst *call) {
  for (uint32_t i = 0; i < call->operand_count; i++) {
    if (ir_operand(call, i)->type->kind != IR_POINTER) continue;
    const Inst *root = root_of(ir_operand(call, i));
    if (root->op != OP_GLOBAL && (root->op != OP_PARAM || root->owner)) return true;
  }
  return false;
}

// `terminator` leads straight to the return of `value`, which is null in a void function.
static void find_tail_calls(Search *search, const Inst *terminator, const Inst *value) {
  Inst *last = terminator->previous;
  if (!last) return;
  if (last->op == OP_CALL && last->callee == search->function && (!value || value == last) &&
      !passes_local_array(last))
    VECTOR_PUSH(search->arena, search->calls, last);

  if (!ir_has_trait(last, IS_CONSTRUCT)) return;
  if (value && (value->op != OP_RESULT || value->owner != last)) return;
  InstList jumps = jumps_to(search->jumps, last);
  VECTOR_EACH (Inst *, jump, jumps)
    if ((*jump)->op == OP_EXIT)
      find_tail_calls(search, *jump, value ? ir_operand(*jump, value->position) : nullptr);
}

// The params of the function become those of a loop round its body.
static Inst *wrap_body_in_loop(Module *module, Function *function) {
  Inst *old_return = function->body.last;
  Builder builder = builder_before(module, function->body.first);
  Inst *loop = build_loop(&builder, ROLE_PLAIN);
  builder = builder_at_end(module, ir_body(loop));
  while (loop->next != old_return) move_inst(&builder, loop->next);
  build_exit(&builder, loop, old_return->operands, old_return->operand_count);
  if (old_return->operand_count)
    old_return->operands[0] = ir_add_result(module, loop, function->result_type);

  InstList old_params = function->params;
  function->params = (InstList){};
  VECTOR_EACH (Inst *, old, old_params) {
    Inst *param = add_carried(module, loop, ir_add_function_param(module, function, (*old)->type));
    ir_replace(*old, param);
  }
  return loop;
}

bool remove_tail_recursion(Context *context, Function *function) {
  const Inst *end = function->body.last;
  if (end->op != OP_RETURN || !is_recursive(context, function)) return false;
  Search search = {
      context->scratch, function, collect_jumps(context->scratch, &function->body), {}};
  find_tail_calls(&search, end, end->operand_count ? ir_operand(end, 0) : nullptr);
  if (!search.calls.count) return false;

  Inst *loop = wrap_body_in_loop(context->module, function);
  loop->origin = search.calls.items[0]->origin;
  VECTOR_EACH (Inst *, call, search.calls) {
    remark_done(context, *call, "turned the tail call of '%s' into a jump", function->name);
    ir_remove((*call)->next);
    (*call)->op = OP_REPEAT;
    (*call)->type = &ir_void;
    (*call)->target = loop;
  }
  return true;
}
