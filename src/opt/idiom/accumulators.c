// Accumulators: a recursion whose result is linear in its one call becomes a tail recursion.
//
//   f(n) = n ? 2 * f(n / 2) + n % 2 : 0
//   becomes   g(n, scale, sum) = n ? g(n / 2, 2 * scale, sum + scale * (n % 2)) : sum
//
// g(n, scale, sum) is scale * f(n) + sum, and wrapping ints obey the laws that this needs. What
// followed the call now comes before it, so it must have no effect and see none of the call's.
#include "opt/wrappers.h"

// Where a value is handed straight on to the return.
typedef struct {
  Inst *terminator;
  Inst *call; // in which it is linear, or NULL
  Polynomial slope, rest;
  Map dependents; // of the call
} Leaf;

typedef struct {
  Arena *arena;
  const Function *function;
  bool has_side_effects;
  SideTable *jumps;
  VECTOR(Leaf) leaves;
  uint32_t call_count;
  bool needs_accumulator; // some call is not yet in tail position
} Search;

// The last call of the region, if all that follows it may come first.
static Inst *find_last_call(const Search *search, const Inst *terminator) {
  Inst *inst = terminator->previous;
  while (inst &&
         (ir_has_trait(inst, IS_PURE) || (inst->op == OP_LOAD && !search->has_side_effects)))
    inst = inst->previous;
  return inst && inst->op == OP_CALL && inst->callee == search->function ? inst : NULL;
}

static bool has_factor_in(const Polynomial *p, const Map *set) {
  for (const Term *term = p->terms; term < p->terms + p->count; term++)
    for (uint32_t i = 0; i < term->degree; i++)
      if (map_get(set, term->factors[i])) return true;
  return false;
}

// The call, and what is worked out from it.
static Map find_dependents(Arena *arena, const Inst *call) {
  Map dependents = {.arena = arena};
  map_put(&dependents, call, call);
  for (const Inst *inst = call->next; inst; inst = inst->next)
    for (uint32_t i = 0; i < inst->operand_count; i++)
      if (map_get(&dependents, ir_operand(inst, i))) map_put(&dependents, inst, inst);
  return dependents;
}

static void find_leaves(Search *search, Inst *terminator) {
  Inst *value = ir_operand(terminator, 0);
  if (value->op == OP_RESULT && value->owner == terminator->previous &&
      value->owner->op != OP_FOR && value->owner->construct->results.count == 1) {
    InstList jumps = jumps_to(search->jumps, value->owner);
    VECTOR_EACH (Inst *, jump, jumps)
      if ((*jump)->op == OP_EXIT) find_leaves(search, *jump);
    return;
  }
  Leaf leaf = {.terminator = terminator};
  Inst *call = find_last_call(search, terminator);
  if (call) {
    Polynomial whole = polynomial_of(value);
    polynomial_split(&whole, call, &leaf.slope, &leaf.rest);
    leaf.dependents = find_dependents(search->arena, call);
    if (!has_factor_in(&leaf.slope, &leaf.dependents) &&
        !has_factor_in(&leaf.rest, &leaf.dependents))
      leaf.call = call;
  }
  search->needs_accumulator |= leaf.call && leaf.call != value;
  search->call_count += leaf.call != NULL;
  VECTOR_PUSH(search->arena, search->leaves, leaf);
}

static Search search_function(PassContext *context, const Function *function, bool has_effects) {
  Search search = {.arena = context->scratch,
                   .function = function,
                   .has_side_effects = has_effects,
                   .jumps = collect_jumps(context->scratch, &function->body)};
  find_leaves(&search, function->body.last);
  return search;
}

static void rewrite_leaf(Module *module, const Leaf *leaf, Inst *scale, Inst *sum) {
  Builder builder = builder_before(module, leaf->terminator);
  Inst *added =
      leaf->call ? build_polynomial(&builder, &leaf->rest) : ir_operand(leaf->terminator, 0);
  Inst *value = build_binary(&builder, OP_ADD, sum, build_binary(&builder, OP_MUL, scale, added));
  if (leaf->call) {
    Inst *slope = build_polynomial(&builder, &leaf->slope);
    Inst *next_scale = build_binary(&builder, OP_MUL, scale, slope);
    Inst *call =
        build_call(&builder, leaf->call->callee, leaf->call->operands, leaf->call->operand_count);
    ir_add_operand(module, call, next_scale);
    ir_add_operand(module, call, value);
    value = call;
    for (Inst *inst = leaf->call, *next; inst != call; inst = next) {
      next = inst->next;
      if (map_get(&leaf->dependents, inst)) ir_remove(inst);
    }
  }
  leaf->terminator->operands[0] = value;
}

bool add_accumulators(PassContext *context, Function *function) {
  InstList own_calls = call_node(get_call_graph(context), function)->own_calls;
  if (!own_calls.count || function->result_type != &ir_int || function->body.last->op != OP_RETURN)
    return false;
  Footprint footprint = function_footprint(get_memory(context), function);
  EACH_NESTED_INST (inst, &function->body)
    if (inst->op == OP_ALLOCA) return false; // the call could be given it, or write it
  bool has_effects = has_side_effects(&footprint);
  Search search = search_function(context, function, has_effects);
  if (search.call_count != own_calls.count || !search.needs_accumulator) return false;
  remark_done(context, own_calls.items[0], "gave '%s' an accumulator", function->name);

  Module *module = context->module;
  Function *copy = add_variant(context, function, "accumulating");
  Inst *scale = ir_add_function_param(module, copy, &ir_int);
  Inst *sum = ir_add_function_param(module, copy, &ir_int);
  copy->param_names = NULL;
  search = search_function(context, copy, has_effects);
  VECTOR_EACH (Leaf, leaf, search.leaves) rewrite_leaf(module, leaf, scale, sum);

  Builder builder = empty_body(module, function);
  Inst *call = build_call(&builder, copy, function->params.items, function->params.count);
  ir_add_operand(module, call, build_int(&builder, 1));
  ir_add_operand(module, call, build_int(&builder, 0));
  function->body.last->operands[0] = call;
  return true;
}
