// Base cases: a recursive function tests for its base case before it calls itself.
//
//   sort(l, r) { if (l >= r) return; ... sort(l, m); ... }
//   becomes   sort(l, r) { if (l >= r) return; ... if (l < m) sort(l, m); ... }
//
// Most calls in a tree are its leaves, and each would set up a whole frame only to leave it.
#include "opt/pass.h"

typedef struct {
  InstList lead_in; // what the test and the base case may use
  Inst *test;
  Region *base;
  Map is_local; // the function's arrays, and what is worked out from them
} Entry;

static bool uses_local(const Entry *entry, const Inst *inst) {
  for (uint32_t i = 0; i < inst->operand_count; i++)
    if (map_get(&entry->is_local, ir_operand(inst, i))) return true;
  return inst->op == OP_ALLOCA;
}

static bool only_reads(const Inst *inst) {
  return ir_has_trait(inst, IS_PURE) || inst->op == OP_LOAD;
}

static bool is_base_case(const Entry *entry, const Region *arm) {
  if (!ends_normally(arm) || region_size(arm, BASE_CASE_SIZE) > BASE_CASE_SIZE) return false;
  for (const Inst *inst = arm->first; inst; inst = inst->next)
    if ((inst != arm->last && !only_reads(inst)) || uses_local(entry, inst)) return false;
  return true;
}

// The body must read, set up its own arrays, test, and return what the test gives.
static bool is_legal(Arena *arena, const Function *function, Entry *entry) {
  Inst *inst = function->body.first;
  const Inst *end = function->body.last;
  for (; inst != end && inst->op != OP_IF; inst = inst->next) {
    bool sets_local =
        ir_has_trait(inst, WRITES_MEMORY) && root_of(ir_operand(inst, 0))->op == OP_ALLOCA;
    if (!sets_local && !only_reads(inst) && inst->op != OP_ALLOCA) return false;
    if (uses_local(entry, inst))
      map_put(&entry->is_local, inst, inst);
    else
      VECTOR_PUSH(arena, entry->lead_in, inst);
  }
  entry->test = inst;
  if (inst->next != end || end->op != OP_RETURN || uses_local(entry, inst) ||
      uses_local(entry, end))
    return false;
  EACH_REGION (arm, inst)
    if (is_base_case(entry, arm)) entry->base = arm;
  return entry->base;
}

static void rewrite_call(Context *context, const Entry *entry, Inst *call) {
  Module *module = context->module;
  const Function *function = call->callee;
  Cloner cloner = new_cloner(context);
  for (uint32_t i = 0; i < call->operand_count; i++)
    clone_bind(&cloner, function->params.items[i], ir_operand(call, i));
  Builder builder = builder_before(module, call);
  VECTOR_EACH (Inst *, inst, entry->lead_in) clone_inst(&cloner, &builder, *inst);
  Inst *condition = clone_operand(&cloner, entry->test, 0);
  Branch branch = build_branch(
      &builder, entry->base == ir_body(entry->test) ? condition : build_not(&builder, condition));
  clone_contents(&cloner, &branch.then, entry->base);
  for (uint32_t i = 0; i < entry->base->last->operand_count; i++)
    clone_bind(&cloner, result_of(entry->test, i), clone_operand(&cloner, entry->base->last, i));
  Inst *value = build_call(&branch.otherwise, call->callee, call->operands, call->operand_count);
  if (call->type == &ir_void)
    ir_remove(call);
  else
    ir_replace(call, join_branch(&branch, clone_operand(&cloner, function->body.last, 0), value));
}

bool test_base_cases_first(Context *context, Function *function) {
  InstList calls = call_node(get_call_graph(context), function)->own_calls;
  Entry entry = {.is_local = {.arena = context->scratch}};
  if (!calls.count || !is_legal(context->scratch, function, &entry) ||
      entry.lead_in.count > BASE_CASE_SIZE || !may_grow_by(context, calls.count * BASE_CASE_SIZE))
    return false;
  VECTOR_EACH (Inst *, call, calls) {
    remark_done(context, *call, "tested for the base case of '%s' before the call", function->name);
    rewrite_call(context, &entry, *call);
  }
  return true;
}
