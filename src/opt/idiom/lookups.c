// Lookups: chains of tests become tables, and regular tables become arithmetic.
//
//   n == 1 ? x / 2 : n == 2 ? x / 4 : ... : y   becomes   1 <= n <= 8 ? x / table[n - 1] : y
//   {1, 2, 4, 8, ...}[i]                        becomes   1 << i
//
// A chain compares one int with neighbouring constants, and its arms differ in one constant.
#include "opt/formulas.h"
#include "opt/pass.h"

typedef struct {
  PassContext *context;
  SideTable *jumps;
  Map is_link; // choices that an outer one has looked at
  bool changed;
} Finder;

// ---- Chains.

// key == label ? chosen : other
typedef struct {
  Inst *key, *chosen, *other;
  int64_t label;
} Link;

// An arm is `operand op entry`, or the entry alone if there is no operand.
typedef struct {
  Inst *key, *operand, *fallback;
  Opcode op;
  int32_t labels[LONGEST_CHAIN], entries[LONGEST_CHAIN];
  uint32_t count;
} Chain;

static bool match_link(const Finder *finder, const Inst *value, Link *link) {
  const Inst *choice = value->op == OP_RESULT ? value->owner : value;
  Inst *arms[2];
  if (value->op == OP_SELECT) {
    arms[0] = ir_operand(value, 1);
    arms[1] = ir_operand(value, 2);
  } else if (choice->op == OP_IF && ends_normally(ir_body(choice)) &&
             ends_normally(ir_else(choice)) && jumps_to(finder->jumps, choice).count == 2) {
    arms[0] = ir_operand(ir_body(choice)->last, value->position);
    arms[1] = ir_operand(ir_else(choice)->last, value->position);
  } else {
    return false;
  }
  const Inst *condition = ir_operand(choice, 0);
  bool is_negated = condition->op == OP_NE;
  link->chosen = arms[is_negated];
  link->other = arms[!is_negated];
  return match_with_constant(condition, is_negated ? OP_NE : OP_EQ, &link->key, &link->label) &&
         link->key->type == &ir_int;
}

static bool add_link(Chain *chain, const Link *link) {
  Inst *arm = link->chosen, *operand = NULL;
  int64_t entry = is_constant(arm) ? arm->integer : 0;
  if (!is_constant(arm) && !(opcode_info[arm->op].arithmetic && is_speculatable(arm) &&
                             match_with_constant(arm, arm->op, &operand, &entry)))
    return false;
  if (!chain->count) {
    chain->key = link->key;
    chain->op = arm->op;
    chain->operand = operand;
  }
  if (link->key != chain->key || arm->op != chain->op || operand != chain->operand ||
      chain->count == LONGEST_CHAIN)
    return false;
  chain->labels[chain->count] = (int32_t)link->label;
  chain->entries[chain->count++] = (int32_t)entry;
  chain->fallback = link->other;
  return true;
}

// Puts the entries in the order of their labels. Fails unless those are all neighbours.
static bool sort_entries(const Chain *chain, int32_t *sorted, int32_t *lowest) {
  bool is_filled[LONGEST_CHAIN] = {0};
  *lowest = INT32_MAX;
  for (uint32_t i = 0; i < chain->count; i++)
    if (chain->labels[i] < *lowest) *lowest = chain->labels[i];
  for (uint32_t i = 0; i < chain->count; i++) {
    uint32_t place = (uint32_t)chain->labels[i] - (uint32_t)*lowest;
    if (place >= chain->count || is_filled[place]) return false;
    is_filled[place] = true;
    sorted[place] = chain->entries[i];
  }
  return true;
}

// `choice` is the select or the `if` that gives the value.
static void replace_chain(Finder *finder, Inst *value, Inst *choice) {
  if (value->type != &ir_int || map_get(&finder->is_link, value)) return;
  Chain chain = {0};
  Link link;
  for (Inst *next = value; !map_get(&finder->is_link, next) && match_link(finder, next, &link) &&
                           add_link(&chain, &link);
       next = link.other)
    map_put(&finder->is_link, next, next);

  int32_t entries[LONGEST_CHAIN], lowest;
  if (chain.count < SHORTEST_CHAIN || !sort_entries(&chain, entries, &lowest) ||
      (chain.operand && !lift_value(chain.operand, choice)) || !lift_value(chain.fallback, choice))
    return;
  Builder builder = builder_before(finder->context->module, choice);
  Inst *place = build_with_constant(&builder, OP_SUB, chain.key, lowest);
  Inst *is_listed = build_with_constant(&builder, OP_ULT, place, chain.count);
  Inst *index = build_select(&builder, is_listed, place, build_int(&builder, 0));
  Inst *arm = build_entry(&builder, entries, chain.count, index);
  if (chain.operand) arm = build_binary(&builder, chain.op, chain.operand, arm);
  finder->changed =
      remark_done(finder->context, choice, "replaced %u tests by a lookup", chain.count);
  ir_replace(value, build_select(&builder, is_listed, arm, chain.fallback));
}

// ---- Regular tables.

static void replace_load(Finder *finder, Inst *load) {
  const Inst *root = root_of(ir_operand(load, 0));
  if (load->type != &ir_int || root->op != OP_GLOBAL || !root->variable->is_constant) return;
  const Variable *table = root->variable;
  uint32_t length = (uint32_t)scalar_count(table->type), count = 0;
  if (length > LONGEST_CHAIN || !table->initial.count) return;
  int32_t entries[LONGEST_CHAIN] = {0};
  VECTOR_EACH (InitialValue, initial, table->initial) {
    entries[initial->index] = initial->bits;
    if (initial->bits) count = initial->index + 1;
  }
  Address address = address_of(ir_operand(load, 0));
  if (count < SHORTEST_CHAIN || address.offset.is_too_big || !is_regular(entries, count)) return;

  // Programs often declare a little more room than they fill.
  Builder builder = builder_before(finder->context->module, load);
  Inst *index = build_polynomial(&builder, &address.offset);
  Inst *entry = build_entry(&builder, entries, count, index);
  if (count < length)
    entry = build_select(&builder, build_with_constant(&builder, OP_ULT, index, count), entry,
                         build_int(&builder, 0));
  finder->changed = remark_done(finder->context, load, "replaced the table '%s' by arithmetic",
                                table->name->text);
  ir_replace(load, entry);
}

// Backwards and from the outside in, so that a chain is met at its first link.
static void replace_in(Finder *finder, Region *region) {
  EACH_INST_BACKWARDS (inst, region) {
    if (inst->op == OP_IF)
      VECTOR_EACH (Inst *, result, inst->construct->results)
        if ((*result)->op == OP_RESULT) replace_chain(finder, *result, inst);
    EACH_REGION (inner, inst) replace_in(finder, inner);
    if (inst->op == OP_SELECT) replace_chain(finder, inst, inst);
    if (inst->op == OP_LOAD) replace_load(finder, inst);
  }
}

bool simplify_lookups(PassContext *context, Function *function) {
  Finder finder = {.context = context,
                   .jumps = collect_jumps(context->scratch, &function->body),
                   .is_link = {.arena = context->scratch}};
  replace_in(&finder, &function->body);
  return finder.changed;
}
